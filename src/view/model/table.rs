//! A run for programs to read: every round as CSV, or the end as JSON.

use std::io::{self, Write};
use std::time::{Duration, Instant};

use serde::Serialize;

use super::{Description, History, View};
use crate::model::Run;
use crate::study::rows::cell;
use crate::view::{Halt, json_line};

/// The rows of a slow run appear as they come, and a fast run is not held up by writing.
const FLUSH_INTERVAL: Duration = Duration::from_millis(100);

pub struct Csv<W> {
    out: W,
    flushed: Instant,
}

impl<W: Write> Csv<W> {
    pub fn new(run: &Description, mut out: W) -> io::Result<Self> {
        write!(out, "round")?;
        run.measures.iter().try_for_each(|name| write!(out, ",{}", cell(name)))?;
        writeln!(out)?;
        Ok(Self { out, flushed: Instant::now() })
    }
}

impl<W: Write> View for Csv<W> {
    fn round(&mut self, history: &History, _: Option<&dyn Run>) -> Result<(), Halt> {
        let row = history.last();
        write!(self.out, "{}", row.rounds)?;
        for value in &row.measures {
            match value {
                Some(value) => write!(self.out, ",{value}")?,
                None => write!(self.out, ",")?,
            }
        }
        writeln!(self.out)?;
        if self.flushed.elapsed() > FLUSH_INTERVAL {
            self.out.flush()?;
            self.flushed = Instant::now();
        }
        Ok(())
    }

    fn end(&mut self, _: &History, _: &dyn Run) -> Result<(), Halt> {
        Ok(self.out.flush()?)
    }
}

pub struct Json<'a, W> {
    pub run: &'a Description,
    pub out: W,
}

#[derive(Serialize)]
struct Summary {
    seed: u64,
    rounds: u64,
    turns: u64,
    #[serde(serialize_with = "in_order")]
    measures: Vec<(&'static str, Option<f64>)>,
}

fn in_order<S: serde::Serializer>(pairs: &[(&str, Option<f64>)], to: S) -> Result<S::Ok, S::Error> {
    to.collect_map(pairs.iter().copied())
}

impl<W: Write> View for Json<'_, W> {
    fn end(&mut self, history: &History, _: &dyn Run) -> Result<(), Halt> {
        let row = history.last();
        let measures = self.run.measures.iter().copied().zip(row.measures.clone()).collect();
        let summary =
            Summary { seed: self.run.seed, rounds: row.rounds, turns: row.turns, measures };
        json_line(&mut self.out, &summary)?;
        Ok(self.out.flush()?)
    }
}
