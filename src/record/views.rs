//! All the views of one run, which together are a view of it.

use super::{Game, Halt, View};

pub struct Views<V: ?Sized> {
    /// It holds the terminal, so it ends before the others print; and its viewer may quit.
    pub live: Option<Box<V>>,
    pub others: Vec<Box<V>>,
    /// Whether the run goes on when the viewer quits, as it must while a file is written.
    pub outlasts_viewer: bool,
}

pub type GameViews<'a, G> = Views<dyn View<G> + 'a>;

impl<V: ?Sized> Views<V> {
    #[inline]
    pub fn each(&mut self, show: impl Fn(&mut V) -> Result<(), Halt>) -> Result<(), Halt> {
        if let Some(live) = &mut self.live {
            match show(live) {
                Err(Halt::Quit) if self.outlasts_viewer => self.live = None,
                shown => shown?,
            }
        }
        self.others.iter_mut().try_for_each(|view| show(view))
    }

    /// The others get the ending even if the viewer quits at it.
    pub fn end_each(&mut self, end: impl Fn(&mut V) -> Result<(), Halt>) -> Result<(), Halt> {
        match self.live.take().map(|mut live| end(&mut live)) {
            None | Some(Ok(()) | Err(Halt::Quit)) => self.each(end),
            Some(Err(halt)) => Err(halt),
        }
    }
}

impl<G: Game> View<G> for GameViews<'_, G> {
    fn begin(&mut self) -> Result<(), Halt> {
        self.each(|view| view.begin())
    }

    fn wants_events(&self, living: u32) -> bool {
        self.live.iter().chain(&self.others).any(|view| view.wants_events(living))
    }

    fn wants_every_turn(&self, living: u32) -> bool {
        self.live.iter().chain(&self.others).any(|view| view.wants_every_turn(living))
    }

    #[inline]
    fn event(&mut self, round: u64, event: &G::Event) -> Result<(), Halt> {
        self.each(|view| view.event(round, event))
    }

    fn round_ended(&mut self, totals: &G::Totals) -> Result<(), Halt> {
        self.each(|view| view.round_ended(totals))
    }

    fn end(&mut self, summary: &G::Summary) -> Result<(), Halt> {
        self.end_each(|view| view.end(summary))
    }
}
