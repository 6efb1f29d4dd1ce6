//! A duel's record.

use super::{Fault, Lines};

/// Holds a record, whose `start` event is the current line, against the rules, and returns how many
/// events it has.
pub fn check(lines: &mut Lines) -> Result<u64, Fault> {
    Err(lines.broken("duels are not built yet"))
}
