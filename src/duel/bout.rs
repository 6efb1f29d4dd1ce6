//! A duel under way on the agency platform.

use super::arena::Arena;
use super::{Side, Summary, Turn};
use crate::agency::{self, Simulation};

/// Why a duel did not start or did not finish.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// A turn called for a die after the last of the [loaded](super::Duel::dice) ones.
    #[error("too few dice: turn {turn} calls for roll {}, and the list holds {given}", given + 1)]
    #[non_exhaustive]
    TooFewDice {
        /// The turn that could not be played.
        turn: u64,
        /// How many dice were loaded.
        given: usize,
    },
    /// The engine refused the duel, a stop was requested, or a command or potion panicked.
    #[error(transparent)]
    Engine(#[from] agency::Error),
}

/// A duel that the caller steps turn by turn. [`Duel::start`](super::Duel::start) makes one.
pub struct Bout {
    simulation: Simulation<Arena>,
    first: Side,
}

impl Bout {
    pub(super) fn new(mut simulation: Simulation<Arena>, first: Side) -> Self {
        simulation.record_events(true);
        Self { simulation, first }
    }

    /// Who acts first.
    pub fn first(&self) -> Side {
        self.first
    }

    /// Plays one turn, or returns `None` if both scripts have run out.
    ///
    /// # Errors
    ///
    /// If the loaded dice run out, a stop is requested, or a command or potion of your own panics.
    pub fn step(&mut self) -> Result<Option<Turn>, Error> {
        self.simulation.step()?;
        self.played()
    }

    /// [`step`](Self::step) for async code.
    ///
    /// # Errors
    ///
    /// As for [`step`](Self::step).
    pub async fn step_async(&mut self) -> Result<Option<Turn>, Error> {
        self.simulation.step_async().await?;
        self.played()
    }

    /// Plays the remaining turns.
    ///
    /// # Errors
    ///
    /// As for [`step`](Self::step).
    pub fn finish(mut self) -> Result<Summary, Error> {
        while self.step()?.is_some() {}
        Ok(self.simulation.run()?)
    }

    /// [`finish`](Self::finish) for async code.
    ///
    /// # Errors
    ///
    /// As for [`step`](Self::step).
    pub async fn finish_async(mut self) -> Result<Summary, Error> {
        while self.step_async().await?.is_some() {}
        Ok(self.simulation.run_async().await?)
    }

    fn played(&mut self) -> Result<Option<Turn>, Error> {
        match self.simulation.inspect(Arena::too_few_dice) {
            Some(given) => Err(Error::TooFewDice { turn: self.simulation.census().rounds, given }),
            None => Ok(self.simulation.events().next()),
        }
    }
}
