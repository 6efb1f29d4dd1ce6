//! `ultradome study`.

mod results;
mod session;

use std::io::Write;
use std::path::{Path, PathBuf};

use clap::{Args, ValueEnum};

pub(super) use self::results::ResultFlags;
use self::session::Session;
use super::flags::{CommandLine, RosterFlags, RulesFlags, SeedFlag, ThreadsFlag};
use super::output::{self, OutputFile};
use super::{Console, Failure};
use crate::input::{Problem, number};
use crate::study::{
    self, Design, Effort, Entrants, GLADIATORS, MOST_RUNS, NO_SWAPPING, Plan, Precision, Report,
    Shard, folder,
};

const DEFAULT_RUNS: u64 = 1000;

/// Play many tournaments, and tell who wins how often
#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub struct Study {
    #[command(flatten)]
    roster: RosterFlags,

    #[command(flatten)]
    rules: RulesFlags,

    /// Tournaments for each point, such as 5000 or 1M [default: 1000]
    #[arg(long, value_name = "R", allow_negative_numbers = true)]
    #[arg(value_parser = |text: &str| number::whole(text, 1..=MOST_RUNS))]
    runs: Option<u64>,

    /// Go on until every win share is known to within P percentage points
    #[arg(long, value_name = "P", conflicts_with = "runs", allow_negative_numbers = true)]
    precision: Option<Precision>,

    /// Try a rule or `gladiators` at KEY=a,b,c or KEY=10..40:5; several make a grid of points
    #[arg(long, value_name = "KEY=VALUES")]
    vary: Vec<String>,

    /// Hold a fair trial
    #[arg(long, value_name = "WHAT", conflicts_with_all = ["roster", "name_column"])]
    compare: Option<Trial>,

    #[command(flatten)]
    seed: SeedFlag,

    #[command(flatten)]
    threads: ThreadsFlag,

    #[command(flatten)]
    results: ResultFlags,

    /// Write the groups of --compare as a roster, with which `run` replays a tournament
    #[arg(long, value_name = "FILE", requires = "compare")]
    save_roster: Option<PathBuf>,

    /// Keep progress in this folder; the same command again resumes
    #[arg(long, value_name = "DIR", value_parser = output::stored_path())]
    out: Option<PathBuf>,

    /// With --out and --seed: play only part I (from 0) of N, for `ultradome merge` to join
    #[arg(long, value_name = "I/N", allow_hyphen_values = true)]
    shard: Option<Shard>,
}

#[derive(Clone, Copy, ValueEnum)]
enum Trial {
    /// One equal group for each weapon, named after it, and no swapping
    Weapons,
}

const EXAMPLES: &str = "\
Examples:
  ultradome study --compare weapons --precision 1           which weapon wins most
  ultradome study --roster teams.csv --runs 10k             who wins how often
  ultradome study --vary skins.fire.reduction=10..40:5      one rule at seven values
  ultradome study --runs 1e8 --out progress --each all.csv  can be stopped and resumed";

impl Study {
    pub fn execute(self, console: &Console) -> Result<(), Failure> {
        self.check_shard()?;
        let plan = self.plan(console)?;
        let design = &plan.design;
        let command = self.repeat(design);

        self.out.as_deref().map(folder::create).transpose()?;
        let inputs = self.rules.file().into_iter().chain(self.roster.file());
        self.results.check(inputs, self.save_roster.as_deref(), self.out.as_deref())?;
        let shard = self.shard.unwrap_or(Shard::WHOLE);
        let (out, each) = (self.out.as_deref(), self.results.each.as_deref());
        let session = Session::open(design, &command, shard, out, each, console)?;
        let tallies = session.play(&plan, self.threads.count())?;

        self.save_roster.as_deref().map(|path| save_roster(design, path)).transpose()?;
        self.results.show(&Report::new(design, self.shard, &tallies), &command, console)?;
        if each.is_some() || self.save_roster.is_some() {
            console.note(&self.how_to_replay(design));
        }
        Ok(())
    }

    fn check_shard(&self) -> Result<(), Problem> {
        let (message, help) = match self.shard {
            Some(_) if self.precision.is_some() => (
                "--precision cannot go with --shard: when to stop depends on all the runs so far, \
                 and a shard sees only its own",
                "give --runs; 10,000 know any share to within 1 point, and 1,000,000 to within 0.1",
            ),
            Some(_) if self.out.is_none() => (
                "--shard needs --out",
                "name the folder in which `ultradome merge` finds the shards",
            ),
            Some(_) if self.seed.seed.is_none() => (
                "--shard needs --seed",
                "give every shard the same one, so that they play one study",
            ),
            _ => return Ok(()),
        };
        Err(Problem::new(message).help(help.to_owned()))
    }

    fn plan(&self, console: &Console) -> Result<Plan, Failure> {
        let draft = self.rules.draft()?;
        let grid = study::parse_grid(&self.vary, &draft, &mut |warning| console.warn(&warning))?;
        if grid.varies(GLADIATORS) && self.roster.gladiators.is_some() {
            console.warn(&Problem::new("--vary gladiators takes the place of -n"));
        }
        if grid.varies(GLADIATORS) && self.save_roster.is_some() {
            let problem = Problem::new("--save-roster needs one number of gladiators, not several");
            return Err(problem.help("save the roster of one point with -n".to_owned()).into());
        }
        let stored = || self.out.as_deref().and_then(folder::stored_seed);
        let seed = self.seed.seed.or_else(stored).map_or_else(|| self.seed.given_or_drawn(), Ok)?;
        let runs = Effort::Runs(self.runs.unwrap_or(DEFAULT_RUNS));
        let effort = self.precision.map_or(runs, Effort::Precision);
        Ok(Plan::new(seed, effort, grid, draft, |rules| {
            rules.warnings.iter().for_each(|warning| console.warn(warning));
            match self.compare {
                Some(Trial::Weapons) => Ok(Entrants::WeaponTrial(self.roster.gladiators)),
                None => self.roster.roster(rules, console).map(Entrants::Roster),
            }
        })?)
    }

    /// The command for the same result, wherever and however it is worked out.
    fn repeat(&self, design: &Design) -> String {
        let mut command = CommandLine::new("study");
        self.roster.repeat(&mut command);
        self.rules.repeat(&mut command);
        self.compare.iter().for_each(|Trial::Weapons| command.flag("--compare", "weapons"));
        self.vary.iter().for_each(|axis| command.flag("--vary", axis));
        match design.effort {
            Effort::Runs(runs) => command.flag("--runs", runs),
            Effort::Precision(Precision(points)) => command.flag("--precision", points),
        }
        command.flag("--seed", design.seed);
        command.finish()
    }

    fn how_to_replay(&self, design: &Design) -> String {
        let mut command = CommandLine::new("run");
        let mut advice = "";
        if design.compares_weapons {
            let roster = self.save_roster.as_deref().unwrap_or_else(|| {
                advice =
                    "\nAdd `--save-roster trial.csv` to this study, at one size, for that roster.";
                Path::new("trial.csv")
            });
            command.file_flag("--roster", roster);
        } else if design.grid.varies(GLADIATORS) {
            command.flag("-n", "VALUE");
        } else {
            self.roster.repeat(&mut command);
        }
        self.rules.repeat(&mut command);
        if design.compares_weapons {
            command.flag("--set", format!("{}={}", NO_SWAPPING.0, NO_SWAPPING.1));
        }
        for key in design.grid.keys().filter(|&key| key != GLADIATORS) {
            command.flag("--set", format!("{key}=VALUE"));
        }
        command.flag("--seed", "SEED");
        format!("Replay a row of --each with: {}{advice}", command.finish())
    }
}

fn save_roster(design: &Design, path: &Path) -> Result<(), Failure> {
    let mut file = OutputFile::create(path)?;
    output::start_csv(&mut file)?;
    writeln!(file, "count, name, weapon")?;
    for group in &design.groups {
        // A weapon's name holds no separator, and the space keeps it from being read as a formula.
        writeln!(file, "{}, {name}, {name}", group.count, name = group.name)?;
    }
    Ok(file.commit()?)
}

impl From<study::Error> for Failure {
    fn from(error: study::Error) -> Self {
        match error {
            study::Error::Input(error) => Self::Input(error),
            study::Error::Write(problem) => Self::Running(problem.into()),
            study::Error::Engine(error) => error.into(),
            study::Error::Interrupted => Self::Interrupted,
        }
    }
}
