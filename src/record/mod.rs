//! Records: a game's events as lines of JSON. They are written, read back, and held against a
//! second, plain reading of the rules.

pub mod dome;
pub mod duel;
mod lines;
#[cfg(test)]
mod swarm;

pub use lines::{Fault, Game, Lines};

/// The version of the records that this release writes, and the newest that it reads.
pub const FORMAT: u64 = 1;

/// Holds a record of either game against its rules, and returns how many events it has.
pub fn check(lines: &mut Lines) -> Result<u64, Fault> {
    match lines.start()? {
        Game::Dome => dome::check(lines),
        Game::Duel => duel::check(lines),
    }
}
