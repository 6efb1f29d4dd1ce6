//! `ultradome bench`.

mod job;
mod peak;

use std::path::PathBuf;

use clap::{Args, ValueEnum};

use self::job::{Job, Measured};
use super::flags::{self, CommandLine, RulesFlags, SeedFlag};
use super::output::{self, OutputFile};
use super::{Console, Failure};
use crate::agency::Engine;
use crate::input::Problem;
use crate::input::number::{self, grouped};
use crate::view::bench::{Format, Sheet};
use crate::view::page;

/// Sizes that take a few seconds together. `packed` goes on to a million.
const DEFAULT_SIZES: [u64; 5] = [100, 1000, 10_000, 100_000, 1_000_000];

/// Measure speed and memory, by population and engine
#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub struct Bench {
    /// The populations, such as 1k,100k,1M [default: 100 to 100k, and 1M on packed]
    #[arg(short = 'n', long, value_name = "N,...", value_delimiter = ',', value_parser = size)]
    gladiators: Vec<u64>,

    /// The engines
    #[arg(long, value_name = "ENGINE,...", value_delimiter = ',', default_value = "tasks,packed")]
    engine: Vec<OneEngine>,

    /// The thread counts [default: the available cores]
    #[arg(long, value_name = "T,...", value_delimiter = ',', value_parser = flags::threads)]
    threads: Vec<usize>,

    /// Timed runs of each row, after one to warm up
    #[arg(long, value_name = "R", default_value = "3", value_parser = repeats)]
    repeats: u64,

    #[command(flatten)]
    seed: SeedFlag,

    #[command(flatten)]
    rules: RulesFlags,

    /// What to print
    #[arg(long, default_value = "text")]
    format: Format,

    /// Also write a page with the curves
    #[arg(long, value_name = "FILE")]
    html: Option<PathBuf>,

    /// Measure the one job on standard input, for a parent `bench`
    #[arg(long, hide = true)]
    serve_job: bool,
}

const EXAMPLES: &str = "\
Examples:
  ultradome bench
  ultradome bench -n 1k,1M,10M --engine packed --threads 1,2 --format csv
  ultradome bench --repeats 5 --html speed.html";

/// Without `auto`, which would mix two engines in one curve.
#[derive(Clone, Copy, PartialEq, Eq, ValueEnum, serde::Serialize, serde::Deserialize)]
enum OneEngine {
    Tasks,
    Packed,
    Free,
}

impl From<OneEngine> for Engine {
    fn from(engine: OneEngine) -> Self {
        match engine {
            OneEngine::Tasks => Self::Tasks,
            OneEngine::Packed => Self::Packed,
            OneEngine::Free => Self::Free,
        }
    }
}

fn size(text: &str) -> Result<u64, String> {
    if text.trim().starts_with('0') {
        return Err("a size is at least 1, and commas part the sizes: write 1000 or 1k".to_owned());
    }
    number::whole(text, 1..=1 << 50)
}

fn repeats(text: &str) -> Result<u64, String> {
    number::whole(text, 1..=1_000_000)
}

impl Bench {
    pub fn execute(self, console: &Console) -> Result<(), Failure> {
        if self.serve_job {
            return job::serve(console);
        }
        output::ensure_distinct(self.rules.file(), self.html.as_deref())?;
        let (rules, seed) = (self.rules.rules(console)?, self.seed.given_or_drawn()?);
        let html = OutputFile::create_if(self.html.as_deref())?;
        let jobs = self.jobs(&serde_json::json!(rules), seed);
        let bar = console.progress(jobs.iter().map(|job| job.effort() * (job.repeats + 1)).sum());
        let mut out = output::stdout();
        if self.format == Format::Csv {
            output::start_csv(&mut out)?;
        }
        let mut sheet = Sheet::new(self.format, console.palette, out);
        bar.suspend(|| sheet.begin(seed, self.repeats))?;
        let mut rows = Vec::new();
        for job in jobs {
            let (engine, size) = (Engine::from(job.engine), grouped(job.gladiators));
            bar.set_message(format!("{size} on {engine}"));
            match job.measure(|| bar.inc(job.effort()))? {
                Measured::Row(row) => {
                    bar.suspend(|| sheet.row(&row))?;
                    rows.push(row);
                }
                Measured::Skipped(why) => {
                    let skipped = Problem::new(format!("skipped {size} on {engine}: {why}"));
                    bar.suspend(|| console.warn(&skipped));
                }
            }
        }
        drop(bar);
        sheet.end(&rows)?;
        let Some(mut html) = html else { return Ok(()) };
        page::bench(&rows, &page::RepeatCommand::new(&self.command(seed)), &mut html)?;
        Ok(html.commit()?)
    }

    fn jobs(&self, rules: &serde_json::Value, seed: u64) -> Vec<Job> {
        let cores = [flags::available_cores()];
        let thread_counts = if self.threads.is_empty() { &cores[..] } else { &self.threads };
        let mut jobs = Vec::new();
        for &engine in &self.engine {
            let sizes = match (self.gladiators.is_empty(), engine) {
                (false, _) => &self.gladiators[..],
                (true, OneEngine::Packed) => &DEFAULT_SIZES,
                (true, _) => &DEFAULT_SIZES[..4],
            };
            for &threads in thread_counts {
                jobs.extend(sizes.iter().map(|&gladiators| {
                    let (repeats, rules) = (self.repeats, rules.clone());
                    Job { engine, gladiators, threads, repeats, seed, rules }
                }));
            }
        }
        jobs
    }

    fn command(&self, seed: u64) -> String {
        fn list(items: impl Iterator<Item = impl ToString>) -> String {
            items.map(|item| item.to_string()).collect::<Vec<_>>().join(",")
        }
        let mut command = CommandLine::new("bench");
        let lists = [
            ("-n", list(self.gladiators.iter())),
            ("--engine", list(self.engine.iter().map(|&engine| Engine::from(engine)))),
            ("--threads", list(self.threads.iter())),
        ];
        for (flag, list) in lists.iter().filter(|(_, list)| !list.is_empty()) {
            command.flag(flag, list);
        }
        command.flag("--repeats", self.repeats);
        command.flag("--seed", seed);
        self.rules.repeat(&mut command);
        command.finish()
    }
}
