//! The two sides, and how each is built.

use std::fmt;

use serde::{Deserialize, Serialize};

use super::{Blow, Square};

/// One of the two who fight.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Side {
    /// Frail, with a long and heavy blow.
    Orc,
    /// Sturdy, with a short and light one.
    Knight,
}

/// What a fighter is before any potion or wound.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Build {
    pub start: Square,
    pub hit_points: i32,
    pub blow: Blow,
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

    pub(crate) fn build(self) -> Build {
        let (x, hit_points, reach, strength) = match self {
            Self::Orc => (0, 5, 2, 2),
            Self::Knight => (9, 10, 1, 1),
        };
        Build { start: Square { x, y: 5 }, hit_points, blow: Blow { reach, strength } }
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
