//! All the views of one game, which together are a view of it.

use super::{Game, Halt, View};

pub struct Views<'a, G: Game> {
    /// It holds the terminal, so it ends before the others print; and its viewer may quit.
    pub live: Option<Box<dyn View<G>>>,
    pub others: Vec<Box<dyn View<G> + 'a>>,
    /// Whether the game goes on when the viewer quits, as it must while a file is written.
    pub outlasts_viewer: bool,
}

impl<G: Game> Views<'_, G> {
    #[inline]
    fn each(&mut self, show: impl Fn(&mut dyn View<G>) -> Result<(), Halt>) -> Result<(), Halt> {
        if let Some(live) = &mut self.live {
            match show(&mut **live) {
                Err(Halt::Quit) if self.outlasts_viewer => self.live = None,
                shown => shown?,
            }
        }
        self.others.iter_mut().try_for_each(|view| show(&mut **view))
    }
}

impl<G: Game> View<G> for Views<'_, G> {
    fn begin(&mut self) -> Result<(), Halt> {
        self.each(|view| view.begin())
    }

    fn wants_events(&self, living: u32) -> bool {
        self.live.iter().any(|view| view.wants_events(living))
            || self.others.iter().any(|view| view.wants_events(living))
    }

    fn wants_every_turn(&self, living: u32) -> bool {
        self.live.iter().any(|view| view.wants_every_turn(living))
            || self.others.iter().any(|view| view.wants_every_turn(living))
    }

    #[inline]
    fn event(&mut self, round: u64, event: &G::Event) -> Result<(), Halt> {
        self.each(|view| view.event(round, event))
    }

    fn round_ended(&mut self, totals: &G::Totals) -> Result<(), Halt> {
        self.each(|view| view.round_ended(totals))
    }

    /// The others get the ending even if the viewer quits at it.
    fn end(&mut self, summary: &G::Summary) -> Result<(), Halt> {
        match self.live.take().map(|mut live| live.end(summary)) {
            None | Some(Ok(()) | Err(Halt::Quit)) => self.each(|view| view.end(summary)),
            Some(Err(halt)) => Err(halt),
        }
    }
}
