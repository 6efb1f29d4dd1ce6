//! `stopwatch COMMAND...` runs a command, then adds its wall time and peak memory to standard
//! error as a line of JSON.
//!
//! A child's `ru_maxrss` starts at its parent's high-water mark. Started from Python, every small
//! program would seem as big as the interpreter; started from here, the floor is this tiny process.

use std::error::Error;
use std::process::Command;
use std::time::Instant;

use nix::sys::resource::{UsageWho, getrusage};

const MAXRSS_UNIT: u64 = if cfg!(target_os = "macos") { 1 } else { 1024 };

fn main() -> Result<(), Box<dyn Error>> {
    let mut words = std::env::args_os().skip(1);
    let program = words.next().ok_or("usage: stopwatch COMMAND...")?;

    let start = Instant::now();
    let status = Command::new(program).args(words).status()?;
    let seconds = start.elapsed().as_secs_f64();
    if !status.success() {
        return Err(status.to_string().into());
    }

    let usage = getrusage(UsageWho::RUSAGE_CHILDREN)?;
    let peak_bytes = u64::try_from(usage.max_rss())? * MAXRSS_UNIT;
    eprintln!("\n{{\"seconds\":{seconds},\"peak_bytes\":{peak_bytes}}}");
    Ok(())
}
