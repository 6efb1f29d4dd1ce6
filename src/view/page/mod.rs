//! Self-contained pages. Rust gathers what a page shows as JSON; the files in `web/` draw it.

mod bench;
mod shell;
mod tournament;

use std::io::{self, Write};

pub use bench::bench;
pub use tournament::tournament;

/// Writes the page of a study that `command` repeats. `report` is what `--format json` prints.
pub fn study(_report: &impl serde::Serialize, _command: &str, _out: impl Write) -> io::Result<()> {
    Err(io::Error::other("pages are not built yet"))
}
