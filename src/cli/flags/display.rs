//! The flags that choose how a game is shown, shared by `run`, `duel` and `replay`.

use std::path::PathBuf;
use std::time::Duration;

use clap::builder::{PossibleValuesParser, TypedValueParser};
use clap::{Arg, Args, ValueEnum};

use super::WatchFlags;
use crate::cli::{Console, output};
use crate::input::number;

const MAX_PACE: f64 = 3600.0;

#[derive(Debug, Clone, Copy, PartialEq, Eq, ValueEnum)]
pub enum Format {
    /// The log, for people
    Text,
    /// Every event, one a line
    Jsonl,
    /// The summary alone
    Json,
    /// A tournament's --standings, for a spreadsheet
    Csv,
}

impl Format {
    /// Restricts `--format` for a game without standings.
    pub fn without_csv(flag: Arg) -> Arg {
        let names = [Self::Text, Self::Jsonl, Self::Json]
            .into_iter()
            .filter_map(|it| it.to_possible_value());
        flag.value_parser(
            PossibleValuesParser::new(names).try_map(|name| Self::from_str(&name, false)),
        )
    }
}

#[derive(Args)]
pub struct DisplayFlags {
    /// What to print
    #[arg(long, default_value = "text")]
    pub format: Format,

    /// Pause after each round of the text (each command, in a duel), for an audience
    #[arg(long, value_name = "SECONDS", value_parser = pace, allow_negative_numbers = true)]
    pub pace: Option<Duration>,

    #[command(flatten)]
    pub watch: WatchFlags,

    /// Also write a page that plays it back in any browser, offline
    #[arg(long, value_name = "FILE")]
    pub html: Option<PathBuf>,
}

impl DisplayFlags {
    /// What keeps the text from being printed, if anything does.
    pub fn hides_text(&self) -> Option<&'static str> {
        match self.format {
            _ if !output::is_printing() => Some("an output of `-`"),
            Format::Text => None,
            Format::Jsonl => Some("--format jsonl"),
            Format::Json => Some("--format json"),
            Format::Csv => Some("--format csv"),
        }
    }

    pub fn warn_of_ignored(&self, console: &Console) {
        let Some(cause) = self.hides_text() else { return };
        if self.pace.is_some() {
            console.warn_ignored("--pace", cause);
        }
        if self.format != Format::Text && !output::is_printing() {
            console.warn_ignored("--format", cause);
        }
    }
}

fn pace(text: &str) -> Result<Duration, String> {
    let seconds = number::decimal(text)?;
    if !(0.0..=MAX_PACE).contains(&seconds) {
        return Err(format!("a pause is from 0 to {MAX_PACE} seconds"));
    }
    Ok(Duration::from_secs_f64(seconds.abs()))
}
