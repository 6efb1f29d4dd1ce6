//! `run --checkpoint`: when to save, and whether a file is this run's.

pub mod format;
mod origin;
mod rehearsal;

use std::fs::File;
use std::io::{BufReader, ErrorKind};
use std::path::Path;
use std::time::{Duration, Instant};

use self::format::{Checkpoint, Identity, ReadError};
pub use self::origin::{FromFlag, OriginFile};
use self::rehearsal::Rehearsals;
use crate::agency::Settings;
use crate::app::output::{self, OutputFile};
use crate::app::{Failure, diagnostics};
use crate::input::number::grouped;
use crate::input::parameters::listed;
use crate::input::{Parameters, Problem, Producer};
use crate::model::future::OriginId;
use crate::model::{self, AnyModel, AnyRun, Definition, Row};
use crate::study::folder::Lock;

const SHORTEST_INTERVAL: Duration = Duration::from_secs(1);
/// A large run is saved less often, so that saving takes about a twentieth of its time.
const WORK_PER_SAVE: u32 = 20;

pub struct CheckpointFile<'a> {
    path: &'a Path,
    model: &'a AnyModel,
    content: Checkpoint,
    /// The run's state as the file had it, until it is resumed.
    state: Option<Vec<u8>>,
    next_save: Instant,
    /// Whether the file is one that this process has written.
    has_saved: bool,
    producer: Producer,
    rehearsals: Rehearsals,
    _lock: Lock,
}

impl<'a> CheckpointFile<'a> {
    /// Reads the file if it is there. Unless `seed_is_given`, its seed replaces that of `wanted`.
    pub fn open(
        path: &'a Path,
        model: &'a AnyModel,
        defaults: &Parameters,
        mut wanted: Identity,
        seed_is_given: bool,
        producer: Producer,
    ) -> Result<Self, Problem> {
        if path.exists() && !path.is_file() {
            return Err(refusal(path, "cannot be read: it is not a plain file"));
        }
        OutputFile::check(path)?;
        let lock = lock(path)?;
        let (content, state) = match read(path) {
            Ok(None) => (Checkpoint::new(wanted), None),
            Ok(Some((mut content, state))) => {
                let stored = &mut content.identity.parameters;
                *stored = defaults.completing(stored);
                if !seed_is_given {
                    wanted.seed = content.identity.seed;
                }
                if let Some(difference) = difference(&content.identity, &wanted) {
                    return Err(refusal(path, format_args!("is another run's: {difference}")));
                }
                producer.ensure_continues(&content.provenance, path.display())?;
                (content, Some(state))
            }
            Err(error) => return Err(refusal(path, error)),
        };
        let (next_save, rehearsals) = (Instant::now(), Rehearsals::new(&Settings::new(0)));
        let has_saved = false;
        Ok(Self {
            path,
            model,
            content,
            state,
            next_save,
            has_saved,
            producer,
            rehearsals,
            _lock: lock,
        })
    }

    pub fn path(&self) -> &'a Path {
        self.path
    }

    pub fn seed(&self) -> u64 {
        self.content.identity.seed
    }

    /// With the rows that the file had, and those added since.
    pub fn content(&self) -> &Checkpoint {
        &self.content
    }

    fn rows(&self) -> impl ExactSizeIterator<Item = Row> {
        self.content.rows()
    }

    /// Takes the rows that precede a future, unless the file has them.
    pub fn inherit(&mut self, past: &Checkpoint) -> Result<(), Failure> {
        if self.state.is_some() { Ok(()) } else { past.rows().try_for_each(|row| self.push(&row)) }
    }

    /// The run that the file holds, if there was a file.
    pub fn resume(&mut self, settings: &Settings) -> Result<Option<Box<dyn AnyRun>>, Failure> {
        self.rehearsals = Rehearsals::new(settings);
        let Some(state) = self.state.take() else { return Ok(None) };
        let run = self.model.resume(&mut state.as_slice(), settings).map_err(|error| {
            match error.downcast::<crate::agency::Error>() {
                Ok(error) => Failure::from(*error),
                Err(error) => refusal(self.path, format_args!("cannot be resumed: {error}")).into(),
            }
        })?;
        if run.census().rounds + 1 != self.rows().len() as u64 {
            return Err(refusal(self.path, ReadError::Damaged).into());
        }
        self.next_save = Instant::now() + SHORTEST_INTERVAL;
        Ok(Some(run))
    }

    /// Plays a round, and now and then proves that a checkpoint would have played the same.
    pub fn step(&mut self, run: &mut dyn AnyRun) -> Result<bool, Failure> {
        let round = run.census().rounds;
        let predicted = diagnostics::muted(|| self.rehearsals.predict(self.model, run));
        let prediction = predicted.map_err(|why| self.disown(round, &why))?;
        let goes_on = run.step()?;
        let confirmed = prediction.map(|it| it.confirm(run, goes_on));
        confirmed.transpose().map_err(|why| self.disown(round, &why))?;
        Ok(goes_on)
    }

    /// Removes a file that would resume to another result.
    fn disown(&self, round: u64, why: &model::Error) -> Failure {
        if self.has_saved {
            // If it stays, the message still says that it is of no use.
            let _ = output::resolved(self.path).and_then(std::fs::remove_file);
        }
        let round = grouped(round);
        let message =
            format!("a checkpoint after round {round} does not hold the whole run: {why}");
        let help = "save all state: look for `#[serde(skip)]`, a static, or chance that does not \
                    come from the dice";
        Failure::Running(Problem::new(message).help(help.to_owned()).into())
    }

    /// Takes the row of the round that `run` has just played, and saves if it is time to.
    pub fn add(&mut self, row: &Row, run: &dyn AnyRun) -> Result<(), Failure> {
        self.push(row)?;
        if Instant::now() >= self.next_save { self.save(run) } else { Ok(()) }
    }

    fn push(&mut self, row: &Row) -> Result<(), Failure> {
        let no_room = |_| Failure::running("memory is short: a checkpoint keeps every round's row");
        self.content.push(row).map_err(no_room)
    }

    pub fn save(&mut self, run: &dyn AnyRun) -> Result<(), Failure> {
        // A future may be stopped while its past is shown, before it has a row of its own.
        if self.rows().len() as u64 <= run.census().rounds {
            return Ok(());
        }
        let started = Instant::now();
        if !self.has_saved && self.rows().len() == 1 {
            self.producer
                .inputs
                .ensure_unchanged(true)
                .map_err(|it| Failure::Running(it.into()))?;
        }
        self.content.provenance = self.producer.provenance();
        let mut file = OutputFile::create_checked(self.path)?;
        let written = self.content.write(&mut file, |out| run.save(out));
        written.map_err(|error| Failure::running(format!("cannot save the run: {error}")))?;
        file.commit()?;
        self.has_saved = true;
        self.next_save = Instant::now() + SHORTEST_INTERVAL.max(started.elapsed() * WORK_PER_SAVE);
        Ok(())
    }
}

pub fn ensure_has_checkpoints(model: &Definition) -> Result<(), Problem> {
    if model.has_checkpoints {
        return Ok(());
    }
    let help = "its `main` must call `ultradome::main`, not `main_without_checkpoints`";
    Err(Problem::new(format!("{} has no checkpoints", model.name)).help(help.to_owned()))
}

/// Beside the file, since each save replaces that.
fn lock(path: &Path) -> Result<Lock, Problem> {
    let acquired = output::resolved(path).and_then(|file| {
        let name = file.file_name().unwrap_or_default().as_encoded_bytes();
        Lock::acquire(&file.with_file_name(format!(".run-{:08x}.lock", crc32fast::hash(name))))
    });
    let path = path.display();
    acquired.map_err(|cause| Problem::new(format!("cannot write {path}: {cause}")))?.ok_or_else(
        || {
            Problem::new(format!("another process is playing {path}"))
                .help("let it end first".to_owned())
        },
    )
}

/// Nothing if there is no file, or an empty one such as `mktemp` leaves.
fn read(path: &Path) -> Result<Option<(Checkpoint, Vec<u8>)>, ReadError> {
    match path.metadata() {
        Err(cause) if cause.kind() == ErrorKind::NotFound => Ok(None),
        Err(cause) => Err(cause.into()),
        Ok(found) if found.len() == 0 => Ok(None),
        Ok(_) => Checkpoint::read(BufReader::new(File::open(path)?)).map(Some),
    }
}

fn refusal(path: &Path, why: impl std::fmt::Display) -> Problem {
    let help = "it is left as it is; name another file, or remove it to start again";
    Problem::new(format!("{} {why}", path.display())).help(help.to_owned())
}

fn difference(saved: &Identity, wanted: &Identity) -> Option<String> {
    let facts = |run: &Identity| {
        let mut facts = vec![("the model".to_owned(), run.model.clone())];
        facts.push(("the list of measures".to_owned(), run.measures.join(", ")));
        let from = run.from.map_or("not given".to_owned(), |OriginId { round, crc32 }| {
            format!("a state after round {} (checksum {crc32:08x})", grouped(round))
        });
        facts.push(("--from".to_owned(), from));
        facts.push(("the seed".to_owned(), run.seed.to_string()));
        facts.into_iter().chain(listed(&run.parameters)).collect::<Vec<_>>()
    };
    let mut pairs = facts(saved).into_iter().zip(facts(wanted));
    match pairs.find(|(saved, wanted)| saved != wanted) {
        Some(((key, saved), (same, wanted))) if key == same => {
            Some(format!("there {key} is {saved}, and here {wanted}"))
        }
        _ if saved.parameters != wanted.parameters => Some("it has other parameters".to_owned()),
        _ => (saved != wanted).then(|| "a file that a parameter names has changed".to_owned()),
    }
}
