//! `ultradome completions`.

use std::io::Write;

use clap::{Args, CommandFactory};
use clap_complete::Shell;

use super::{Cli, Console, Failure, output};

/// Print a script that lets your shell complete subcommands and flags
#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub struct Completions {
    /// Your shell
    shell: Shell,
}

const EXAMPLES: &str = "\
Examples:
  ultradome completions bash > ultradome.bash   then source it from ~/.bashrc
  ultradome completions zsh > _ultradome        then move it to a folder on your fpath";

impl Completions {
    pub fn execute(self, _: &Console) -> Result<(), Failure> {
        // Through memory, because the generator panics when a write fails.
        let mut script = Vec::new();
        clap_complete::generate(self.shell, &mut Cli::command(), "ultradome", &mut script);
        let mut out = output::stdout();
        out.write_all(&script)?;
        Ok(out.flush()?)
    }
}
