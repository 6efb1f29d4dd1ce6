//! Self-contained pages.

use std::io::{self, Write};

use super::dome::{Opening, View};
use super::{Halt, bench};

/// A view that writes a tournament's page to `out` when the tournament ends.
pub fn tournament<'a>(
    _opening: &Opening,
    _out: impl Write + 'a,
) -> Result<Box<dyn View + 'a>, Halt> {
    Err(io::Error::other("pages are not built yet").into())
}

/// Writes the page of a benchmark that `command` repeats.
pub fn bench(_rows: &[bench::Row], _command: &str, _out: impl Write) -> io::Result<()> {
    Err(io::Error::other("pages are not built yet"))
}

/// Writes the page of a study that `command` repeats. `report` is what `--format json` prints.
pub fn study(_report: &impl serde::Serialize, _command: &str, _out: impl Write) -> io::Result<()> {
    Err(io::Error::other("pages are not built yet"))
}
