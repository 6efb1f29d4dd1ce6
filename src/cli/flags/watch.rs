//! The flags of the live terminal view.

use std::io::IsTerminal;
use std::time::Duration;

use clap::Args;

use crate::cli::{Console, Failure, interrupt, output};
use crate::input::Problem;
use crate::view::watch;

#[derive(Args)]
pub struct WatchFlags {
    /// Show it live in the terminal: space pauses, n steps, + and - change the speed, q quits
    #[arg(long, conflicts_with = "format")]
    pub watch: bool,

    /// Start the live view paused
    #[arg(long, requires = "watch", conflicts_with = "format")]
    paused: bool,
}

impl WatchFlags {
    /// What a live view needs, if one was asked for.
    pub fn options(
        &self,
        pace: Option<Duration>,
        console: &Console,
    ) -> Result<Option<watch::LiveOptions>, Failure> {
        let refuse = |why: &str| {
            let help = "leave --watch out for the text, or use --html FILE for a page".to_owned();
            Err(Problem::new(format!("--watch needs a terminal, and {why}")).help(help).into())
        };
        if !self.watch {
            Ok(None)
        } else if !std::io::stdout().is_terminal() {
            refuse("standard output is not one")
        } else if output::stdout_has_a_file() {
            refuse("an output flag names this one")
        } else if std::env::var_os("TERM").is_some_and(|kind| kind == "dumb") {
            refuse("this one cannot move its cursor (TERM=dumb)")
        } else {
            interrupt::end_with_the_terminal(console.stop.clone())?;
            let (coloured, stop) = (console.palette.is_coloured(), console.stop.clone());
            Ok(Some(watch::LiveOptions { paused: self.paused, coloured, pace, stop }))
        }
    }
}
