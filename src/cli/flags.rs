//! The flags that several subcommands share.

use std::path::{Path, PathBuf};

use clap::{Args, ValueEnum};

pub use super::command_line::CommandLine;
use super::{Console, Failure};
use crate::agency::Engine;
use crate::dome::{ColumnMapping, Draft, Duplicates, Roster, RosterOptions, Rules};
use crate::input::{Error, Problem, Text, number};

const DEFAULT_GLADIATORS: u32 = 20;
const MOST_THREADS: u64 = 1024;
/// Spreadsheets and JavaScript keep seeds below this whole.
pub const SEED_CEILING: u64 = 1_000_000_000_000_000;

#[derive(Args)]
pub struct RulesFlags {
    /// A rules file; it changes only the keys it names (see `ultradome rules`)
    #[arg(long, value_name = "FILE")]
    rules: Option<PathBuf>,

    /// Change one rule, such as skins.fire.reduction=35; repeats, and wins over the file
    #[arg(long, value_name = "KEY=VALUE")]
    set: Vec<String>,
}

impl RulesFlags {
    /// The rules as far as the flags change them, not yet checked against each other.
    pub fn draft(&self) -> Result<Draft, Error> {
        let draft = self
            .rules
            .iter()
            .try_fold(Rules::draft().on_long_run(mention_max_rounds), Draft::read)?;
        self.settings("skins.fire.reduction=35").try_fold(draft, |draft, setting| {
            let (key, value) = setting?;
            draft.set(key, value)
        })
    }

    /// The key and the value of each `--set`. One without `=` is shown the `example`.
    pub fn settings(&self, example: &str) -> impl Iterator<Item = Result<(&str, &str), Problem>> {
        self.set.iter().map(move |setting| {
            setting.split_once('=').ok_or_else(|| {
                Problem::new(format!("--set {setting}: there is no `=`"))
                    .help(format!("write KEY=VALUE, such as {example}"))
            })
        })
    }

    /// The valid rules, after showing any warnings.
    pub fn rules(&self, console: &Console) -> Result<Rules, Error> {
        let rules = self.draft()?.finish()?;
        rules.warnings.iter().for_each(|warning| console.warn(warning));
        Ok(rules)
    }

    pub fn file(&self) -> Option<&Path> {
        self.rules.as_deref()
    }

    pub fn append_to(&self, command: &mut CommandLine) {
        self.rules.iter().for_each(|path| command.file_flag("--rules", path));
        self.set.iter().for_each(|setting| command.flag("--set", setting));
    }
}

/// Once, however many tournaments of a study run long.
fn mention_max_rounds(rounds: u64) {
    static MENTIONED: std::sync::Once = std::sync::Once::new();
    MENTIONED.call_once(|| {
        let rounds = crate::input::number::grouped(rounds);
        super::console::note(&format!(
            "note: a tournament has reached {rounds} rounds; --set max_rounds=N ends one as a stalemate"
        ));
    });
}

#[derive(Args)]
pub struct RosterFlags {
    /// How many fight, such as 500, 1e6 or 1M [default: 20]
    #[arg(short = 'n', long, value_name = "N", value_parser = gladiators)]
    #[arg(allow_negative_numbers = true)]
    pub gladiators: Option<u32>,

    /// Who fights: a list of names, or a CSV with name, health, weapon, skins, count, build and team
    #[arg(long, value_name = "FILE", conflicts_with = "gladiators")]
    roster: Option<PathBuf>,

    /// Take the names from this column of the roster; repeat it to join several
    #[arg(long, value_name = "HEADER", requires = "roster", conflicts_with = "gladiators")]
    name_column: Vec<String>,

    /// Read one of our columns from another header of the roster, such as health=hp; repeats
    #[arg(long, value_name = "COLUMN=HEADER", requires = "roster", conflicts_with = "gladiators")]
    column: Vec<ColumnMapping>,

    /// What to do with a name that the roster has twice [default: refuse it]
    #[arg(long, value_name = "HOW", requires = "roster", conflicts_with = "gladiators")]
    duplicates: Option<Duplicates>,
}

impl RosterFlags {
    /// The valid roster, after showing any warnings.
    pub fn roster(&self, rules: &Rules, console: &Console) -> Result<Roster, Error> {
        let Some(path) = &self.roster else {
            return Ok(Roster::generated(self.gladiators.unwrap_or(DEFAULT_GLADIATORS)));
        };
        let names = self.name_column.iter().cloned();
        let names = names.map(|header| ColumnMapping { column: "name", header });
        let columns = names.chain(self.column.iter().cloned()).collect();
        let options = RosterOptions { columns, duplicates: self.duplicates };
        let roster = Roster::parse_with(&Text::read(path)?, rules, &options)?;
        roster.warnings.iter().for_each(|warning| console.warn(warning));
        Ok(roster)
    }

    pub fn file(&self) -> Option<&Path> {
        self.roster.as_deref()
    }

    pub fn append_to(&self, command: &mut CommandLine) {
        let unusual = self.gladiators.filter(|&count| count != DEFAULT_GLADIATORS);
        unusual.iter().for_each(|count| command.flag("-n", count));
        self.roster.iter().for_each(|path| command.file_flag("--roster", path));
        self.name_column.iter().for_each(|header| command.flag("--name-column", header));
        for ColumnMapping { column, header } in &self.column {
            command.flag("--column", format!("{column}={header}"));
        }
        if let Some(remedy) = self.duplicates.and_then(|remedy| remedy.to_possible_value()) {
            command.flag("--duplicates", remedy.get_name());
        }
    }
}

#[derive(Args)]
pub struct SeedFlag {
    /// The same seed gives the same result [default: drawn at random, and shown]
    #[arg(long, value_name = "S", allow_negative_numbers = true)]
    pub seed: Option<u64>,
}

impl SeedFlag {
    pub fn given_or_drawn(&self) -> Result<u64, Failure> {
        let drawn = || getrandom::u64().map(|word| word % SEED_CEILING);
        self.seed.map_or_else(drawn, Ok).map_err(|cause| {
            Failure::running(format!("cannot draw a seed ({cause}); give one with --seed"))
        })
    }
}

#[derive(Args)]
pub struct ThreadsFlag {
    /// How many threads to use; it never changes a result [default: the available cores]
    #[arg(long, value_name = "T", value_parser = threads, allow_negative_numbers = true)]
    threads: Option<usize>,
}

impl ThreadsFlag {
    pub fn count(&self) -> usize {
        self.threads.unwrap_or_else(available_cores)
    }
}

pub fn available_cores() -> usize {
    std::thread::available_parallelism().map_or(1, usize::from)
}

#[derive(Args)]
pub struct EngineFlag {
    /// What plays a run; only `free` changes the result
    #[arg(long, value_name = "ENGINE", default_value = "auto")]
    engine: EngineName,
}

impl EngineFlag {
    pub fn engine(&self) -> Engine {
        self.engine.into()
    }

    pub fn is_free(&self) -> bool {
        self.engine == EngineName::Free
    }

    /// The other engines give one result, so a repeat command need not name them.
    pub fn append_to(&self, command: &mut CommandLine) {
        if self.is_free() {
            command.flag("--engine", "free");
        }
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, ValueEnum)]
pub enum EngineName {
    /// `tasks` up to 10,000 agents, `packed` above
    Auto,
    /// A tokio task for each agent, in rounds
    Tasks,
    /// Agents side by side in memory: the same result, much faster
    Packed,
    /// A tokio task for each agent, each at its own pace; not repeatable
    Free,
}

impl From<EngineName> for Engine {
    fn from(name: EngineName) -> Self {
        match name {
            EngineName::Auto => Self::Auto,
            EngineName::Tasks => Self::Tasks,
            EngineName::Packed => Self::Packed,
            EngineName::Free => Self::Free,
        }
    }
}

pub fn gladiators(text: &str) -> Result<u32, String> {
    number::whole(text, 1..=Engine::Packed.limit().into()).map(|count| count as u32)
}

pub fn threads(text: &str) -> Result<usize, String> {
    number::whole(text, 1..=MOST_THREADS).map(|count| count as usize)
}
