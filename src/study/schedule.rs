//! Cuts the work into batches, and puts their results back in order.

use std::collections::BTreeMap;
use std::ops::Range;
use std::time::Duration;

use super::progress::first_goal;
use super::{Design, Progress, Tally};

/// Long enough that handing out a batch costs nothing, short enough that threads end together.
const BATCH_TIME: Duration = Duration::from_millis(10);
/// How many results a thread may leave waiting behind a slow batch. This keeps memory flat.
const LEAD: usize = 16;
/// A tournament shares its work well among threads that have this many gladiators each.
const GLADIATORS_A_THREAD: u32 = 200_000;

/// A point and a run.
type Place = (usize, u64);

pub struct Batch {
    pub point: usize,
    pub runs: Range<u64>,
    /// For each of its tournaments.
    pub threads: usize,
}

/// The first runs of a batch: all of them, unless it took much longer than expected.
pub struct Played {
    pub batch: Batch,
    pub tally: Tally,
    pub rows: Vec<u8>,
    pub took: Duration,
}

pub struct Schedule<'a> {
    design: &'a Design,
    threads: usize,
    /// Where each stretch of runs that nobody has yet starts, and the run it ends before.
    open: BTreeMap<Place, u64>,
    waiting: BTreeMap<Place, Played>,
    /// Seconds a run and gladiator, in the last batch.
    pace: f64,
}

impl<'a> Schedule<'a> {
    pub fn new(design: &'a Design, progress: &Progress, threads: usize) -> Self {
        let (open, waiting) = Default::default();
        let mut schedule = Self { design, threads, open, waiting, pace: f64::INFINITY };
        let (current, run) = progress.next();
        for point in current..design.grid.points() {
            let later = || first_goal(design, progress.shard, point);
            schedule.reopen(point, if point == current { run..progress.goal.end } else { later() });
        }
        schedule
    }

    /// The earliest open runs, if this worker is to play them now.
    pub fn assign(&mut self, worker: usize) -> Option<Batch> {
        let (&(point, start), &end) = self.open.first_key_value()?;
        let gladiators = self.design.gladiators_at(point);
        // Huge tournaments get many threads each, so few of them are in memory at once.
        let workers = (self.threads / (gladiators / GLADIATORS_A_THREAD).max(1) as usize).max(1);
        let lead = LEAD * self.threads;
        let is_far_ahead =
            self.waiting.len() > lead && self.waiting.range(..(point, start)).nth(lead).is_some();
        if worker >= workers || is_far_ahead {
            return None;
        }
        self.open.pop_first();
        let timely = BATCH_TIME.as_secs_f64() / (self.pace * f64::from(gladiators));
        let runs = start..start + (timely as u64).clamp(1, end - start);
        self.reopen(point, runs.end..end);
        Some(Batch { point, runs, threads: self.threads / workers })
    }

    pub fn take_back(&mut self, played: Played) {
        let Batch { point, ref runs, .. } = played.batch;
        let work = played.tally.runs as f64 * f64::from(self.design.gladiators_at(point));
        self.pace = played.took.as_secs_f64() / work;
        self.reopen(point, runs.start + played.tally.runs..runs.end);
        self.waiting.insert((point, runs.start), played);
    }

    /// Counts the next result in order, if it is in, and returns its rows.
    pub fn count_next(&mut self, progress: &mut Progress) -> Option<Vec<u8>> {
        let played = self.waiting.remove(&progress.next())?;
        if let Some(more) = progress.count(&played.tally, self.design) {
            self.reopen(played.batch.point, more);
        }
        Some(played.rows)
    }

    fn reopen(&mut self, point: usize, runs: Range<u64>) {
        if !runs.is_empty() {
            self.open.insert((point, runs.start), runs.end);
        }
    }
}
