//! Events in, something to look at out: text, JSON, a live terminal or a page. No view knows a rule.

mod audience;
pub mod bench;
pub mod dome;
pub mod duel;
pub mod page;
pub mod study;
pub mod style;
pub mod watch;

use std::io;
use std::time::{Duration, Instant};

pub use self::audience::Audience;
use crate::agency::{self, Stop};

/// Why a view takes no more events.
#[derive(Debug)]
pub enum Halt {
    Write(io::Error),
    /// Such as memory being short.
    Engine(agency::Error),
    /// The viewer has seen enough. Other views of the same game go on.
    Quit,
    /// Ctrl-C.
    Interrupted,
}

impl From<io::Error> for Halt {
    fn from(error: io::Error) -> Self {
        Self::Write(error)
    }
}

impl From<agency::Error> for Halt {
    fn from(error: agency::Error) -> Self {
        Self::Engine(error)
    }
}

/// Sleeps for `length`, or until a stop is requested.
pub fn pause(length: Duration, stop: &Stop) -> Result<(), Halt> {
    const NAP: Duration = Duration::from_millis(50);
    let end = Instant::now() + length;
    while !stop.is_requested() {
        match end.checked_duration_since(Instant::now()) {
            Some(left) => std::thread::sleep(left.min(NAP)),
            None => return Ok(()),
        }
    }
    Err(Halt::Interrupted)
}

/// Writes `value` as JSON on a line of its own.
pub fn json_line(out: &mut impl io::Write, value: &impl serde::Serialize) -> io::Result<()> {
    serde_json::to_writer(&mut *out, value)?;
    out.write_all(b"\n")
}
