//! The flags of the live terminal view.

use std::time::Duration;

use clap::Args;

use super::{Console, Failure};
use crate::view::dome::{Opening, View};

#[derive(Args)]
pub struct WatchFlags {
    /// Show it live in the terminal
    #[arg(long, conflicts_with = "format")]
    pub watch: bool,
}

impl WatchFlags {
    /// The live view of a tournament, if it was asked for.
    pub fn tournament(
        &self,
        _opening: &Opening,
        _pace: Option<Duration>,
        _console: &Console,
    ) -> Result<Option<Box<dyn View>>, Failure> {
        Ok(None)
    }
}
