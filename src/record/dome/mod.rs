//! A tournament's record: a `start` event, a line for each turn and death, and an `end` event.

mod check;
mod game;
mod line;
mod playback;
mod start;
mod state;
mod write;

pub use check::check;
pub use game::{Setup, Totals, TurnOrder};
use line::Line;
pub use playback::{Frame, Playback};
use start::Start;
pub use state::{State, number_of};
pub use write::{SummaryWriter, Writer};
