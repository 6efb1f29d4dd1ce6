//! `ultradome rules`.

use std::io::Write;

use clap::Args;

use super::flags::RulesFlags;
use super::{Console, Failure, output};

/// Print the rules in effect, as a commented rules file
#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub struct ShowRules {
    #[command(flatten)]
    rules: RulesFlags,
}

const EXAMPLES: &str = "\
Examples:
  ultradome rules > mine.toml                     start a rules file of your own
  ultradome rules --set skins.fire.reduction=35   see what a change comes to";

impl ShowRules {
    pub fn execute(self, console: &Console) -> Result<(), Failure> {
        let mut out = output::stdout();
        write!(out, "{}", self.rules.rules(console)?)?;
        Ok(out.flush()?)
    }
}
