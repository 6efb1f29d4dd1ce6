//! Records: a game's events as lines of JSON. They are written, read back, and held against a
//! second, plain reading of the rules.

pub mod checkpoint;
pub mod dome;
pub mod duel;
mod lines;
#[cfg(test)]
mod swarm;
mod view;
mod views;

use std::io;

pub use lines::{Fault, GameKind, Lines};
pub use view::{Game, Halt, Setup, View};
pub use views::{GameViews, Views};

/// The version of a record that uses nothing added since the first release, which can read it.
const FORMAT: u64 = 1;
/// The version of any other record, and the newest that this release reads.
const EXTENDED_FORMAT: u64 = 2;

/// Holds a record of either game against its rules, and returns how many events it has.
pub fn check(lines: &mut Lines) -> Result<u64, Fault> {
    match lines.start()? {
        GameKind::Dome => dome::check(lines),
        GameKind::Duel => duel::check(lines),
    }
}

/// Writes `value` as JSON on a line of its own.
pub fn json_line(out: &mut impl io::Write, value: &impl serde::Serialize) -> io::Result<()> {
    serde_json::to_writer(&mut *out, value)?;
    out.write_all(b"\n")
}
