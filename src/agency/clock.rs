//! Times a run from inside, to tell how much of its work more cores could not share.

use std::ops::{Deref, DerefMut};
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::sync::{Arc, MutexGuard};
use std::time::Instant;

/// What a stretch of time is spent on. Each kind lies within the one before it, except that
/// `Waiting` and `Ordered` both lie within `Parallel`.
#[derive(Debug, Clone, Copy)]
pub(crate) enum Work {
    /// Setting up a run or playing a round, as its caller sees it.
    Run,
    /// From handing work to the threads until all have finished.
    ParallelSection,
    /// One thread's part in such a section, even if it is the only thread.
    Parallel,
    /// Waiting for other threads to be done with the facilitator.
    Waiting,
    /// Work that only one thread can do at a time.
    Ordered,
}

/// Adds up the times of the runs that are [timed by](super::Settings::timed_by) it.
#[derive(Debug, Clone, Default)]
pub(crate) struct WorkClock(Arc<[AtomicU64; 5]>);

impl WorkClock {
    /// Serial time over the time of all threads together; `None` if nothing has been timed.
    pub fn serial_share(&self) -> Option<f64> {
        let total = |work: Work| self.0[work as usize].load(Relaxed) as f64;
        let serial =
            (total(Work::Run) - total(Work::ParallelSection)).max(0.0) + total(Work::Ordered);
        let parallel =
            (total(Work::Parallel) - total(Work::Waiting) - total(Work::Ordered)).max(0.0);
        (serial + parallel > 0.0).then(|| serial / (serial + parallel))
    }
}

/// An engine's access to the clock. Without one, nothing is timed.
#[derive(Debug, Clone, Default)]
pub(crate) struct Timers(pub(super) Option<WorkClock>);

impl Timers {
    /// Times `work` until the result is dropped.
    #[inline]
    pub fn time(&self, work: Work) -> Timer<'_> {
        Timer { timers: self, work, started: self.start() }
    }

    #[inline]
    pub fn start(&self) -> Option<Instant> {
        self.0.as_ref().map(|_| Instant::now())
    }

    /// Counts the time since [`start`](Self::start) as `work`.
    #[inline]
    pub fn add(&self, work: Work, started: Option<Instant>) {
        if let (Some(started), Some(clock)) = (started, &self.0) {
            clock.0[work as usize].fetch_add(started.elapsed().as_nanos() as u64, Relaxed);
        }
    }
}

#[must_use]
pub(crate) struct Timer<'a> {
    timers: &'a Timers,
    work: Work,
    started: Option<Instant>,
}

impl Drop for Timer<'_> {
    #[inline]
    fn drop(&mut self) {
        self.timers.add(self.work, self.started);
    }
}

/// A lock's guard that counts the time it is held as [`Work::Ordered`].
pub(super) struct TimedGuard<'a, T> {
    _timer: Timer<'a>,
    guard: MutexGuard<'a, T>,
}

impl<'a, T> TimedGuard<'a, T> {
    #[inline]
    pub fn new(guard: MutexGuard<'a, T>, timers: &'a Timers) -> Self {
        Self { _timer: timers.time(Work::Ordered), guard }
    }
}

impl<T> Deref for TimedGuard<'_, T> {
    type Target = T;

    fn deref(&self) -> &T {
        &self.guard
    }
}

impl<T> DerefMut for TimedGuard<'_, T> {
    fn deref_mut(&mut self) -> &mut T {
        &mut self.guard
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_share_counts_ordered_work_as_serial_and_leaves_out_waiting() {
        assert_eq!(WorkClock::default().serial_share(), None);
        // 5 outside the section and 15 in order, beside 80 side by side.
        let clock = WorkClock(Arc::new([60, 55, 105, 10, 15].map(AtomicU64::new)));
        assert_eq!(clock.serial_share(), Some(0.2));
    }
}
