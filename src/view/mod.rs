//! Events in, something to look at out: text, a live terminal or a page. No view knows a rule.

pub mod bench;
pub mod dome;
pub mod duel;
pub mod model;
pub mod page;
mod samples;
pub mod study;
pub mod style;
mod table;
pub mod watch;

use std::time::{Duration, Instant};

use crate::agency::Stop;
pub use crate::record::{Halt, View, json_line};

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
