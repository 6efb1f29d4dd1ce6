//! A duel's record: a `start` event with both scripts, a `turn` event for each turn, and an `end`.

mod check;
mod game;
mod read;
mod write;

use serde::{Deserialize, Serialize};

pub use check::check;
pub use game::Opening;
pub use read::Reader;
pub use write::{Writer, write_end};

use crate::duel::Side;

/// The fields of the `start` event, after its `event`, `format` and `game`.
#[derive(Serialize, Deserialize)]
struct Start {
    /// `None` if nothing was left to chance.
    seed: Option<u64>,
    first: Side,
    /// Whether the coin chose `first`.
    coin: bool,
    /// The loaded dice, if any.
    dice: Option<Vec<u8>>,
    scripts: Scripts,
}

/// Each command in its standard spelling.
#[derive(Serialize, Deserialize)]
struct Scripts {
    orc: Vec<String>,
    knight: Vec<String>,
}
