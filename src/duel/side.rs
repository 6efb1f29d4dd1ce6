//! The two sides.

use std::fmt;

use serde::{Deserialize, Serialize};

/// One of the two who fight.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Side {
    /// Frail, with a long and heavy blow.
    Orc,
    /// Sturdy, with a short and light one.
    Knight,
}

impl Side {
    /// The orc, then the knight. `side as usize` is the place in this list.
    pub(crate) const BOTH: [Self; 2] = [Self::Orc, Self::Knight];

    /// The opponent.
    #[must_use]
    pub fn other(self) -> Self {
        match self {
            Self::Orc => Self::Knight,
            Self::Knight => Self::Orc,
        }
    }

    /// Its name in rules, records and file names.
    pub(crate) fn key(self) -> &'static str {
        ["orc", "knight"][self as usize]
    }

    /// This side's value and the opponent's, with the orc's first.
    pub(crate) fn orc_first<T>(self, own: T, opponents: T) -> [T; 2] {
        if self == Self::Orc { [own, opponents] } else { [opponents, own] }
    }

    /// Whose turn `number` is, counted from 1, if this side goes first.
    pub(super) fn side_of_turn(self, number: u64) -> Self {
        if number % 2 == 1 { self } else { self.other() }
    }
}

impl fmt::Display for Side {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Orc => "Orc",
            Self::Knight => "Knight",
        })
    }
}
