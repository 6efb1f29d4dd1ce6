//! The events of a game as a stream, and whoever takes them in: a record, a log, a screen, a page.

use std::io;

use crate::agency;

/// A game that is ready to play, and the types of its events.
pub trait Game: Clone {
    type Seed: Copy;
    /// What is known beforehand of the order of turns.
    type TurnOrder: Copy;
    type Event;
    /// Where the game stands after a round.
    type Totals;
    type Summary;
}

/// All that is known before the first turn.
#[derive(Clone)]
pub struct Setup<G: Game> {
    pub game: G,
    pub seed: G::Seed,
    pub turn_order: G::TurnOrder,
    /// The command that plays it again.
    pub command: String,
}

/// Is shown each round's events and then its totals, and last the summary. It cannot tell whether
/// the game is being played or read from a record.
pub trait View<G: Game> {
    /// Comes once the run has started, so that a run that is refused shows nothing.
    fn begin(&mut self) -> Result<(), Halt> {
        Ok(())
    }

    /// Whether it needs the events of a round that starts with this many alive. Rounds without
    /// events are much faster, but a view that declines them may be shown them anyway.
    fn wants_events(&self, _living: u32) -> bool {
        true
    }

    /// Whether it needs more of those than the deaths and the turns of whoever is followed.
    fn wants_every_turn(&self, living: u32) -> bool {
        self.wants_events(living)
    }

    fn event(&mut self, round: u64, event: &G::Event) -> Result<(), Halt>;

    fn round_ended(&mut self, _totals: &G::Totals) -> Result<(), Halt> {
        Ok(())
    }

    /// A view that writes must flush here.
    fn end(&mut self, summary: &G::Summary) -> Result<(), Halt>;
}

/// Why a view takes no more events.
#[derive(Debug)]
pub enum Halt {
    Write(io::Error),
    /// Such as memory being short.
    Engine(agency::Error),
    /// The viewer has seen enough. Other views of the same game go on.
    Quit,
    /// Ctrl-C, or another signal.
    Interrupted,
}

impl From<io::Error> for Halt {
    fn from(error: io::Error) -> Self {
        Self::Write(error)
    }
}

impl From<agency::Error> for Halt {
    fn from(error: agency::Error) -> Self {
        Self::Engine(error)
    }
}
