//! The command line: flags become validated settings, one file a subcommand.

mod balance;
pub(crate) mod bench;
mod coach;
mod command_line;
mod completions;
mod console;
mod duel;
mod failure;
mod flags;
mod global;
mod interrupt;
mod league;
mod merge;
pub mod model;
mod output;
mod presenter;
mod replay;
mod rules;
mod run;
mod study;

use std::process::ExitCode;

use clap::{CommandFactory, Parser, Subcommand};

use self::command_line::CommandLine;
use self::console::Console;
use self::failure::Failure;
use self::global::GlobalFlags;

/// Gladiator tournaments and scripted duels on a fast, repeatable agent simulator
#[derive(Parser)]
#[command(name = "ultradome", bin_name = "ultradome", version, max_term_width = 100)]
#[command(args_override_self = true, after_help = EXAMPLES)]
struct Cli {
    #[command(subcommand)]
    command: Command,

    #[command(flatten)]
    global: GlobalFlags,
}

const EXAMPLES: &str = "\
Examples:
  ultradome run                        a tournament of 20 gladiators
  ultradome duel                       an orc against a knight
  ultradome study --compare weapons    which weapon wins most";

#[derive(Subcommand)]
enum Command {
    Run(run::Run),
    Rules(rules::ShowRules),
    Duel(duel::Duel),
    League(league::League),
    Coach(coach::Coach),
    Replay(replay::Replay),
    Study(study::Study),
    Merge(merge::Merge),
    Balance(balance::Balance),
    Bench(bench::Bench),
    Completions(completions::Completions),
}

impl Command {
    fn execute(self, console: &Console) -> Result<(), Failure> {
        match self {
            Self::Run(command) => command.execute(console),
            Self::Rules(command) => command.execute(console),
            Self::Duel(command) => command.execute(console),
            Self::League(command) => command.execute(console),
            Self::Coach(command) => command.execute(console),
            Self::Replay(command) => command.execute(console),
            Self::Study(command) => command.execute(console),
            Self::Merge(command) => command.execute(console),
            Self::Balance(command) => command.execute(console),
            Self::Bench(command) => command.execute(console),
            Self::Completions(command) => command.execute(console),
        }
    }
}

/// Runs the program and returns its exit status.
pub fn main() -> ExitCode {
    let Cli { command, global } = global::parse(Cli::command());
    global.run(|console| command.execute(console))
}

#[cfg(test)]
mod tests {
    use clap::CommandFactory;

    #[test]
    fn the_flags_are_consistent_and_every_subcommand_has_examples() {
        let cli = super::Cli::command();
        for subcommand in cli.get_subcommands() {
            let examples = subcommand.get_after_help().map(ToString::to_string).unwrap_or_default();
            assert!(examples.contains(&format!("ultradome {subcommand}")), "{subcommand}");
        }
        cli.debug_assert();
    }

    #[test]
    fn a_study_defaults_to_packed_and_a_run_to_auto() {
        let cli = super::Cli::command();
        for (subcommand, default) in [("run", "auto"), ("study", "packed")] {
            let mut flags = cli.find_subcommand(subcommand).unwrap().get_arguments();
            let engine = flags.find(|flag| flag.get_id() == "engine").unwrap();
            assert_eq!(engine.get_default_values(), [default]);
        }
    }
}
