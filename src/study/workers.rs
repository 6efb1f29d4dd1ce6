//! The threads that play a study. The caller's thread only hands out batches and counts results.

use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::thread;
use std::time::{Duration, Instant};

use super::rows::Rows;
use super::schedule::{Batch, BatchResult, Schedule};
use super::{Error, Plan, Progress, Tally};
use crate::agency::{self, Engine, Settings, Stop};
use crate::dome::Tournament;

/// The batches queued for each worker, so that it never waits for the next.
const QUEUE_LENGTH: usize = 3;
/// A batch that takes longer is handed back unfinished, so that progress keeps being saved.
const BATCH_TIME_LIMIT: Duration = Duration::from_millis(100);
const TICK: Duration = Duration::from_millis(50);

pub struct RunOptions<'a> {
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

struct WorkerQueue {
    batches: Sender<Batch>,
    queued: usize,
}

/// A worker's number and what came of its batch.
type Reply = (usize, Result<BatchResult, Error>);

/// Plays until `progress` is complete. After an error it still holds all that was counted.
pub fn play(
    plan: &Plan,
    progress: &mut Progress,
    options: &RunOptions<'_>,
    observer: &mut impl Observer,
) -> Result<(), Error> {
    let cancel = &Stop::new();
    let (reply, replies) = mpsc::channel();
    thread::scope(|scope| {
        let spawn = |number| {
            let (batches, inbox) = mpsc::channel();
            let mut worker =
                Worker { plan, writes_rows: options.writes_rows, cancel, set_up: None };
            let reply = reply.clone();
            let work = move || {
                for batch in inbox {
                    // Nobody waits for the last answers if the study has ended early.
                    let _ = reply.send((number, worker.play(batch)));
                }
            };
            let spawned = thread::Builder::new().name(format!("study-{number}"));
            spawned
                .spawn_scoped(scope, work)
                .map(|thread| (WorkerQueue { batches, queued: 0 }, thread))
        };
        let spawned: Result<(Vec<_>, Vec<_>), _> = (0..options.threads).map(spawn).collect();
        let (mut workers, threads) =
            spawned.map_err(|cause| agency::Error::Threads(cause.to_string()))?;
        let has_failed = || threads.iter().any(|thread| thread.is_finished());
        let result =
            coordinate(plan, progress, options, &mut workers, &replies, has_failed, observer);
        cancel.request();
        result
    })
}

fn coordinate(
    plan: &Plan,
    progress: &mut Progress,
    options: &RunOptions<'_>,
    workers: &mut [WorkerQueue],
    replies: &Receiver<Reply>,
    has_failed: impl Fn() -> bool,
    observer: &mut impl Observer,
) -> Result<(), Error> {
    let lost = || Error::from(agency::Error::Threads("one of them has ended".to_owned()));
    let mut schedule = Schedule::new(&plan.design, progress, workers.len());
    let mut last_tick = Instant::now();
    while !progress.is_complete(&plan.design) {
        if options.stop.is_requested() {
            return Err(Error::Interrupted);
        }
        dispatch(&mut schedule, workers).map_err(|_| lost())?;
        match replies.recv_timeout(TICK) {
            Ok((worker, played)) => {
                workers[worker].queued -= 1;
                schedule.receive(played?);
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

/// Fills the shortest queues first.
fn dispatch(
    schedule: &mut Schedule<'_>,
    workers: &mut [WorkerQueue],
) -> Result<(), mpsc::SendError<Batch>> {
    for queued in 0..QUEUE_LENGTH {
        for (number, worker) in workers.iter_mut().enumerate() {
            if worker.queued == queued
                && let Some(batch) = schedule.assign(number)
            {
                worker.batches.send(batch)?;
                worker.queued += 1;
            }
        }
    }
    Ok(())
}

/// What a worker's thread owns. Each sets a point up for itself, so that threads share no counter.
struct Worker<'a> {
    plan: &'a Plan,
    writes_rows: bool,
    cancel: &'a Stop,
    set_up: Option<(usize, Tournament)>,
}

impl Worker<'_> {
    fn play(&mut self, batch: Batch) -> Result<BatchResult, Error> {
        if self.cancel.is_requested() {
            return Err(Error::Interrupted);
        }
        let design = &self.plan.design;
        let tournament = match self.set_up.take().filter(|(point, _)| *point == batch.point) {
            Some((_, tournament)) => tournament,
            None => self.plan.tournament(batch.point)?,
        };
        let mut settings =
            Settings::new(0).engine(Engine::Packed).threads(batch.threads).stop_on(self.cancel);
        let mut tally = Tally::default();
        let mut rows = self.writes_rows.then(|| Rows::new(&design.grid, batch.point));
        let started = Instant::now();
        for run in batch.runs.clone() {
            settings.seed = design.seed_of(run);
            let summary = tournament.play(&settings)?;
            tally.count(&summary, &tournament);
            rows.iter_mut().for_each(|rows| rows.push(&summary));
            if started.elapsed() > BATCH_TIME_LIMIT {
                break;
            }
        }
        self.set_up = Some((batch.point, tournament));
        let rows = rows.map(Rows::into_bytes).unwrap_or_default();
        Ok(BatchResult { batch, tally, rows, took: started.elapsed() })
    }
}
