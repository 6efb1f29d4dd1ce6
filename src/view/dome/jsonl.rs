//! Every event as a line of JSON, which is also what a record holds.

use std::io::Write;

use super::{Json, Opening, Totals, View};
use crate::dome::{Event, Summary};
use crate::record::dome::{Line, Start};
use crate::view::{Halt, json_line};

pub struct Jsonl<W> {
    opening: Opening,
    ending: Json<W>,
}

impl<W: Write> Jsonl<W> {
    pub fn new(opening: &Opening, standings: bool, out: W) -> Result<Self, Halt> {
        Ok(Self { opening: opening.clone(), ending: Json::new(opening, standings, out)? })
    }
}

impl<W: Write> View for Jsonl<W> {
    fn begin(&mut self) -> Result<(), Halt> {
        json_line(&mut self.ending.out, &Start::of(&self.opening))?;
        Ok(self.ending.out.flush()?)
    }

    fn event(&mut self, round: u64, event: &Event) -> Result<(), Halt> {
        json_line(&mut self.ending.out, &Line::of(round, event))?;
        self.ending.event(round, event)
    }

    fn round_ended(&mut self, _: &Totals) -> Result<(), Halt> {
        Ok(self.ending.out.flush()?)
    }

    fn end(&mut self, summary: &Summary) -> Result<(), Halt> {
        self.ending.end(summary)
    }
}
