//! Views of a duel, whether it is being played or read from a record.

pub mod odds;
pub mod story;
mod text;

pub use text::Log;

use super::Halt;
use super::style::Tone;
use crate::duel::{Duel, Forecast, Side, Summary, Turn};

/// All that is known before the first turn.
#[derive(Clone)]
pub struct Opening {
    pub duel: Duel,
    /// `None` if neither the coin nor the dice were left to chance.
    pub seed: Option<u64>,
    pub first: Side,
}

impl Opening {
    /// Whether the coin chose who goes first.
    pub fn tossed(&self) -> bool {
        self.duel.fixed_first.is_none()
    }

    /// How many turns there will be.
    pub fn turns(&self) -> u64 {
        self.duel.turns(self.first)
    }

    /// The odds before the first turn. Show it each turn to get the odds after that one.
    pub fn forecast(&self) -> Forecast {
        Forecast::new(&self.duel, self.first)
    }
}

/// Is shown each turn, those of a script that has run out included, and last the summary.
pub trait View {
    fn turn(&mut self, turn: &Turn) -> Result<(), Halt>;

    /// A view that writes must flush here.
    fn end(&mut self, summary: &Summary) -> Result<(), Halt>;
}

pub fn tone_of(side: Side) -> Tone {
    match side {
        Side::Orc => Tone::Colour(64),
        Side::Knight => Tone::Colour(33),
    }
}

/// The letter that stands for a side on a grid.
pub fn initial(side: Side) -> char {
    match side {
        Side::Orc => 'O',
        Side::Knight => 'K',
    }
}
