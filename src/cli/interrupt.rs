//! Ctrl-C: ask the work to stop, and end the process if it has not done so within a second.

use std::io::{self, Write};
use std::sync::{Mutex, PoisonError};
use std::time::Duration;

use super::output;
use crate::agency::Stop;

/// Work that is blocked, on a full pipe for one, never sees the request.
const GRACE: Duration = Duration::from_millis(700);

static LAST_WORDS: Mutex<String> = Mutex::new(String::new());

/// The switch that Ctrl-C throws.
pub fn listen() -> Stop {
    let stop = Stop::new();
    let switch = stop.clone();
    let listening = ctrlc::set_handler(move || {
        switch.request();
        std::thread::sleep(GRACE);
        exit();
    });
    if let Err(cause) = listening {
        tracing::warn!(%cause, "Ctrl-C will end the program without a word");
    }
    stop
}

/// Says where the work stands, in a phrase that follows "Interrupted".
pub fn if_interrupted_say(words: String) {
    *LAST_WORDS.lock().unwrap_or_else(PoisonError::into_inner) = words;
}

/// Ends the process with status 130. Of two threads that come here, only the first speaks.
pub fn exit() -> ! {
    let words = LAST_WORDS.lock().unwrap_or_else(PoisonError::into_inner);
    output::discard_unfinished();
    let gap = if words.is_empty() { "" } else { " " };
    // Nothing more can be done if standard error is gone too.
    let _ = writeln!(io::stderr(), "\nInterrupted{gap}{words}.");
    std::process::exit(130)
}
