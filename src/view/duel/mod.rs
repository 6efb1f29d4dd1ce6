//! Views of a duel, whether it is being played or read from a record, and of leagues and the coach.

pub mod feedback;
pub mod file_names;
pub mod league;
pub mod odds;
pub mod story;
mod text;
mod trace;

pub use text::{Detail, Log};
pub use trace::Trace;

use super::style::Tone;
use crate::duel::Side;

/// Whose script each side plays, if that is known: the orc's first.
pub type Names = [Option<String>; 2];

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
