//! The threads that play a study. The caller's thread only deals out batches and counts results.

use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::thread;
use std::time::{Duration, Instant};

use super::rows::Rows;
use super::schedule::{Batch, Played, Schedule};
use super::{Error, Plan, Progress, Tally};
use crate::agency::{self, Engine, Settings, Stop};
use crate::dome::Tournament;

/// The batches that a worker holds, so that it never waits for the next.
const HAND: usize = 3;
/// A batch that takes longer is handed back unfinished, so that progress keeps being saved.
const OVERTIME: Duration = Duration::from_millis(100);
const TICK: Duration = Duration::from_millis(50);

pub struct Crew<'a> {
    pub threads: usize,
    pub writes_rows: bool,
    pub stop: &'a Stop,
}

pub trait Observer {
    /// Takes the rows of the runs just counted. They come in order.
    fn rows(&mut self, rows: &[u8]) -> Result<(), Error>;

    /// Called many times a second, with the progress that the rows so far belong to.
    fn tick(&mut self, progress: &Progress) -> Result<(), Error>;
}

struct Worker {
    batches: Sender<Batch>,
    held: usize,
}

/// A worker's number and what came of its batch.
type Reply = (usize, Result<Played, Error>);

/// Plays until `progress` is complete. After an error it still holds all that was counted.
pub fn play(
    plan: &Plan,
    progress: &mut Progress,
    crew: &Crew<'_>,
    observer: &mut impl Observer,
) -> Result<(), Error> {
    let halt = &Stop::new();
    let (reply, replies) = mpsc::channel();
    thread::scope(|scope| {
        let hire = |number| {
            let (batches, inbox) = mpsc::channel();
            let mut player = Player { plan, writes_rows: crew.writes_rows, halt, set_up: None };
            let reply = reply.clone();
            let work = move || {
                for batch in inbox {
                    // Nobody waits for the last answers if the study has ended early.
                    let _ = reply.send((number, player.play(batch)));
                }
            };
            let hired = thread::Builder::new().name(format!("study-{number}"));
            hired.spawn_scoped(scope, work).map(|thread| (Worker { batches, held: 0 }, thread))
        };
        let hired: Result<(Vec<_>, Vec<_>), _> = (0..crew.threads).map(hire).collect();
        let (mut workers, threads) =
            hired.map_err(|cause| agency::Error::Threads(cause.to_string()))?;
        let has_failed = || threads.iter().any(|thread| thread.is_finished());
        let result = direct(plan, progress, crew, &mut workers, &replies, has_failed, observer);
        halt.request();
        result
    })
}

fn direct(
    plan: &Plan,
    progress: &mut Progress,
    crew: &Crew<'_>,
    workers: &mut [Worker],
    replies: &Receiver<Reply>,
    has_failed: impl Fn() -> bool,
    observer: &mut impl Observer,
) -> Result<(), Error> {
    let lost = || Error::from(agency::Error::Threads("one of them has ended".to_owned()));
    let mut schedule = Schedule::new(&plan.design, progress, workers.len());
    let mut last_tick = Instant::now();
    while !progress.is_complete(&plan.design) {
        if crew.stop.is_requested() {
            return Err(Error::Interrupted);
        }
        deal(&mut schedule, workers).map_err(|_| lost())?;
        match replies.recv_timeout(TICK) {
            Ok((worker, played)) => {
                workers[worker].held -= 1;
                schedule.take_back(played?);
            }
            Err(RecvTimeoutError::Timeout) if !has_failed() => {}
            Err(_) => return Err(lost()),
        }
        while let Some(rows) = schedule.count_next(progress) {
            observer.rows(&rows)?;
        }
        if last_tick.elapsed() >= TICK {
            observer.tick(progress)?;
            last_tick = Instant::now();
        }
    }
    Ok(())
}

/// Fills the emptiest hands first.
fn deal(schedule: &mut Schedule<'_>, workers: &mut [Worker]) -> Result<(), mpsc::SendError<Batch>> {
    for held in 0..HAND {
        for (number, worker) in workers.iter_mut().enumerate() {
            if worker.held == held
                && let Some(batch) = schedule.assign(number)
            {
                worker.batches.send(batch)?;
                worker.held += 1;
            }
        }
    }
    Ok(())
}

/// What a worker's thread owns. Each sets a point up for itself, so that threads share no counter.
struct Player<'a> {
    plan: &'a Plan,
    writes_rows: bool,
    halt: &'a Stop,
    set_up: Option<(usize, Tournament)>,
}

impl Player<'_> {
    fn play(&mut self, batch: Batch) -> Result<Played, Error> {
        if self.halt.is_requested() {
            return Err(Error::Interrupted);
        }
        let design = &self.plan.design;
        let tournament = match self.set_up.take().filter(|(point, _)| *point == batch.point) {
            Some((_, tournament)) => tournament,
            None => self.plan.tournament(batch.point)?,
        };
        let mut settings =
            Settings::new(0).engine(Engine::Packed).threads(batch.threads).stop_on(self.halt);
        let mut tally = Tally::default();
        let mut rows = self.writes_rows.then(|| Rows::new(&design.grid, batch.point));
        let started = Instant::now();
        for run in batch.runs.clone() {
            settings.seed = design.seed_of(run);
            let summary = tournament.play(&settings)?;
            tally.count(&summary, &tournament);
            rows.iter_mut().for_each(|rows| rows.push(&summary));
            if started.elapsed() > OVERTIME {
                break;
            }
        }
        self.set_up = Some((batch.point, tournament));
        let rows = rows.map(Rows::into_bytes).unwrap_or_default();
        Ok(Played { batch, tally, rows, took: started.elapsed() })
    }
}
