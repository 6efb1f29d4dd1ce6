//! `ultradome rules`.

use std::io::Write;

use clap::{Args, ValueEnum};

use super::flags::RulesFlags;
use super::{Console, Failure, output};

/// Print the rules in effect, as a commented rules file
#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub struct ShowRules {
    /// Whose rules
    #[arg(long, default_value = "dome", ignore_case = true)]
    game: Game,

    #[command(flatten)]
    rules: RulesFlags,
}

#[derive(Clone, Copy, ValueEnum)]
enum Game {
    /// The gladiators' tournament
    #[value(alias = "tournament")]
    Dome,
    /// The orc against the knight
    Duel,
}

const EXAMPLES: &str = "\
Examples:
  ultradome rules > mine.toml                     start a rules file of your own
  ultradome rules --set skins.fire.reduction=35   see what a change comes to
  ultradome rules --game duel                     the rules of duel, league and coach";

impl ShowRules {
    pub fn execute(self, console: &Console) -> Result<(), Failure> {
        output::ensure_distinct(self.rules.file(), None)?;
        let mut out = output::stdout();
        match self.game {
            Game::Dome => write!(out, "{}", self.rules.dome(console)?)?,
            Game::Duel => write!(out, "{}", self.rules.duel()?)?,
        }
        Ok(out.flush()?)
    }
}
