//! A tournament's audience is itself a view of it.

use super::{Totals, View};
use crate::dome::{Event, Summary};
use crate::view::Halt;

pub type Audience<'a> = crate::view::Audience<dyn View + 'a>;

impl View for Audience<'_> {
    fn begin(&mut self) -> Result<(), Halt> {
        self.show(|view| view.begin())
    }

    fn wants_events(&self, living: u32) -> bool {
        self.live.iter().chain(&self.views).any(|view| view.wants_events(living))
    }

    #[inline]
    fn event(&mut self, round: u64, event: &Event) -> Result<(), Halt> {
        self.show(|view| view.event(round, event))
    }

    fn round_ended(&mut self, totals: &Totals) -> Result<(), Halt> {
        self.show(|view| view.round_ended(totals))
    }

    fn end(&mut self, summary: &Summary) -> Result<(), Halt> {
        self.show_last(|view| view.end(summary))
    }
}
