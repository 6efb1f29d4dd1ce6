//! The terminal: colour, messages, progress bars and diagnostics.

use std::io::{self, Write};

use anstream::AutoStream;
use clap::ColorChoice;
use indicatif::{ProgressBar, ProgressDrawTarget, ProgressFinish, ProgressStyle};
use tracing_subscriber::EnvFilter;

use super::interrupt;
use crate::agency::Stop;
use crate::input::{Error, Problem};
use crate::view::style::Palette;

pub struct Console {
    /// For standard output.
    pub palette: Palette,
    /// Requested by a signal.
    pub stop: Stop,
    coloured_messages: bool,
    diagnosing: bool,
}

impl Console {
    pub fn open(colour: ColorChoice, verbosity: u8) -> Self {
        let coloured = |detected| match colour {
            ColorChoice::Auto => detected != anstream::ColorChoice::Never,
            ColorChoice::Always => true,
            ColorChoice::Never => false,
        };
        let (out, errors) = (io::stdout(), io::stderr());
        let coloured_messages = coloured(AutoStream::choice(&errors));
        let diagnosing = start_diagnostics(verbosity, coloured_messages);
        let palette = Palette::new(coloured(AutoStream::choice(&out)));
        Self { palette, stop: interrupt::listen(), coloured_messages, diagnosing }
    }

    /// Writes a line to standard error.
    pub fn note(&self, message: &str) {
        // A message that cannot be shown must not change the result.
        let _ = writeln!(AutoStream::always(io::stderr()), "{message}");
    }

    pub fn warn(&self, problem: &Problem) {
        self.note(&problem.render_warning(self.coloured_messages));
    }

    pub fn error(&self, error: &Error) {
        self.note(&error.render(self.coloured_messages));
    }

    /// A bar with a message and the time left. It shows only on a terminal, and goes when dropped.
    pub fn progress(&self, length: u64) -> ProgressBar {
        let target = match self.diagnosing {
            true => ProgressDrawTarget::hidden(),
            false => ProgressDrawTarget::stderr(),
        };
        let style = ProgressStyle::with_template("{bar:24} {percent:>3}%  {eta} left  {wide_msg}");
        ProgressBar::with_draw_target(Some(length), target)
            .with_style(style.expect("the template is valid"))
            .with_finish(ProgressFinish::AndClear)
    }
}

/// Sends `tracing` to standard error if `-v` or `RUST_LOG` asks for it, and says whether one did.
fn start_diagnostics(verbosity: u8, coloured: bool) -> bool {
    let asked = std::env::var("RUST_LOG").ok().filter(|filter| !filter.is_empty());
    let filter = match (verbosity, asked) {
        (0, None) => return false,
        (0, Some(filter)) => filter,
        (1, _) => "ultradome=debug".to_owned(),
        _ => "ultradome=trace".to_owned(),
    };
    tracing_subscriber::fmt()
        .with_env_filter(EnvFilter::new(filter))
        .with_writer(io::stderr)
        .with_ansi(coloured)
        .log_internal_errors(false)
        .init();
    true
}
