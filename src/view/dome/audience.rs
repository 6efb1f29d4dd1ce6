//! All the views of one tournament, shown the same things.

use super::{Totals, View};
use crate::dome::{Event, Summary};
use crate::view::Halt;

#[derive(Default)]
pub struct Audience<'a> {
    /// It holds the terminal, so it ends before the others print; and its viewer may quit.
    pub live: Option<Box<dyn View>>,
    pub views: Vec<Box<dyn View + 'a>>,
    /// Whether the tournament goes on when the viewer quits, as it must while a file is written.
    pub outlasts_viewer: bool,
}

impl Audience<'_> {
    #[inline]
    fn show(
        &mut self,
        mut show: impl FnMut(&mut dyn View) -> Result<(), Halt>,
    ) -> Result<(), Halt> {
        if let Some(live) = &mut self.live {
            match show(live.as_mut()) {
                Err(Halt::Quit) if self.outlasts_viewer => self.live = None,
                shown => shown?,
            }
        }
        self.views.iter_mut().try_for_each(|view| show(view.as_mut()))
    }
}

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
        match self.live.take().map(|mut live| live.end(summary)) {
            None | Some(Ok(()) | Err(Halt::Quit)) => self.show(|view| view.end(summary)),
            Some(Err(halt)) => Err(halt),
        }
    }
}
