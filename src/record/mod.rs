//! Records: a game's events as lines of JSON. They are written, read back, and held against a
//! second, plain reading of the rules.

pub mod duel;
mod lines;

pub use lines::{Fault, Game, Lines};

/// The version of the records that this release writes, and the newest that it reads.
pub const FORMAT: u64 = 1;
