//! A tournament's record: a `start` event, a line for each turn and death, and an `end` event.

mod check;
mod line;
mod playback;
mod start;

pub use check::check;
pub use line::Line;
pub use playback::{Frame, Playback};
pub use start::Start;
