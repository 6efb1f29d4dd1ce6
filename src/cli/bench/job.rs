//! One row of a benchmark, measured in a process of its own so that its peak memory is its own.

use std::io::{self, BufRead, BufReader, Write};
use std::process::{Child, Command, Stdio};
use std::time::Instant;

use serde::{Deserialize, Serialize};

use super::{OneEngine, peak};
use crate::agency::{Engine, Error, Settings};
use crate::cli::{Console, Failure, output};
use crate::dome::{Roster, Rules, Tournament};
use crate::input::Problem;
use crate::input::number::grouped;
use crate::view::bench::Row;
use crate::view::json_line;

#[derive(Serialize, Deserialize)]
pub struct Job {
    pub engine: OneEngine,
    pub gladiators: u64,
    pub threads: usize,
    pub repeats: u64,
    pub seed: u64,
    pub rules: serde_json::Value,
}

#[derive(Serialize, Deserialize)]
pub enum Measured {
    Row(Row),
    Skipped(String),
}

impl Job {
    /// Roughly how long one run takes, for the progress bar.
    pub fn effort(&self) -> u64 {
        let cost = if self.engine == OneEngine::Packed { 1 } else { 60 };
        if self.is_within_limit() { cost * self.gladiators } else { 0 }
    }

    fn is_within_limit(&self) -> bool {
        self.gladiators <= Engine::from(self.engine).limit().into()
    }

    /// Has a child process do the job, calling `tick` after each of its runs.
    pub fn measure(&self, tick: impl FnMut()) -> Result<Measured, Failure> {
        if !self.is_within_limit() {
            let limit = grouped(Engine::from(self.engine).limit());
            return Ok(Measured::Skipped(format!("it is above the engine's limit of {limit}")));
        }
        let failed = |cause| Failure::running(format!("cannot run a measurement: {cause}"));
        let mut child = spawn().map_err(failed)?;
        let measured = self.converse(&mut child, tick);
        let ended = child.wait_with_output().map_err(failed)?;
        match (measured, ended.status.code()) {
            (Ok(Some(measured)), _) => Ok(measured),
            (_, Some(130)) => Err(Failure::Interrupted),
            _ => {
                let said = String::from_utf8_lossy(&ended.stderr);
                let why = format!("its process ended early ({}) {}", ended.status, said.trim());
                Ok(Measured::Skipped(why))
            }
        }
    }

    /// The child answers with an empty line for each run, and then its result.
    fn converse(&self, child: &mut Child, mut tick: impl FnMut()) -> io::Result<Option<Measured>> {
        let pipes = child.stdin.as_mut().zip(child.stdout.as_mut());
        let (to_child, from_child) = pipes.expect("both were piped");
        json_line(to_child, self)?;
        for line in BufReader::new(from_child).lines() {
            match line?.as_str() {
                "" => tick(),
                result => return Ok(Some(serde_json::from_str(result)?)),
            }
        }
        Ok(None)
    }

    fn time(&self, console: &Console, out: &mut impl Write) -> Result<Measured, Failure> {
        let rules = Rules::draft().parse_json(&self.rules)?.finish()?;
        let gladiators = u32::try_from(self.gladiators).unwrap_or(u32::MAX);
        let tournament = Tournament::new(rules, Roster::generated(gladiators))?;
        let (engine, threads, seed) = (Engine::from(self.engine), self.threads, self.seed);
        let settings = Settings::new(seed).engine(engine).threads(threads).stop_on(&console.stop);

        // The run that warms up gives the peak, before later ones can fragment the heap.
        let peak_bytes = match peak::of_playing(&tournament, &settings) {
            Err(short @ Error::MemoryShort { .. }) => {
                return Ok(Measured::Skipped(short.to_string()));
            }
            peak => peak?,
        };
        let mut runs = Vec::new();
        for _ in 0..self.repeats.max(1) {
            writeln!(out).and_then(|()| out.flush())?;
            let started = Instant::now();
            let turns = tournament.play(&settings)?.turns;
            runs.push((started.elapsed(), turns));
        }
        writeln!(out)?;
        runs.sort_unstable();
        let seconds = |place: usize| runs[place].0.as_secs_f64().max(1e-9);
        let median = (runs.len() - 1) / 2;
        Ok(Measured::Row(Row {
            engine: engine.to_string(),
            gladiators,
            threads,
            turns: runs[median].1,
            seconds: seconds(median),
            seconds_min: seconds(0),
            seconds_max: seconds(runs.len() - 1),
            turns_per_second: runs[median].1 as f64 / seconds(median),
            peak_bytes,
            seed,
        }))
    }
}

fn spawn() -> io::Result<Child> {
    Command::new(std::env::current_exe()?)
        .args(["bench", "--serve-job"])
        .env_remove("RUST_LOG")
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .stderr(Stdio::piped())
        .spawn()
}

/// The child's side of [`Job::measure`].
pub fn serve(console: &Console) -> Result<(), Failure> {
    let mut line = String::new();
    io::stdin().read_line(&mut line)?;
    let job: Job = serde_json::from_str(&line).map_err(|cause| Problem::new(cause.to_string()))?;
    // The parent keeps the pipe open, so its end means that the parent is gone.
    let orphaned = console.stop.clone();
    std::thread::Builder::new().spawn(move || {
        io::stdin().lines().map_while(Result::ok).for_each(drop);
        orphaned.request();
    })?;
    let mut out = output::stdout();
    let measured = job.time(console, &mut out)?;
    json_line(&mut out, &measured)?;
    Ok(out.flush()?)
}
