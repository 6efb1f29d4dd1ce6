//! How long each agent of the `free` engine waits, and for what. It serves diagnostics.

use std::collections::BTreeMap;
use std::sync::{Arc, Mutex, PoisonError};
use std::time::{Duration, Instant};

use super::AgentId;

#[derive(Debug, Clone, Copy)]
pub(super) enum Wait {
    /// To be woken for a turn, or spoken to.
    Turn,
    /// For its partner to hear what it said.
    Partner,
    /// For the facilitator's lock.
    Facilitator,
}

/// For each agent, the total time of each kind of [`Wait`], in that order.
type Totals = BTreeMap<AgentId, [Duration; 3]>;

/// By default it is off, and reads no clock. Clones share the log.
#[derive(Debug, Clone, Default)]
pub(crate) struct WaitLog(Option<Arc<Mutex<Totals>>>);

impl WaitLog {
    pub fn on() -> Self {
        Self(Some(Arc::default()))
    }

    #[inline]
    pub(super) fn start(&self) -> Option<Instant> {
        self.0.as_ref().map(|_| Instant::now())
    }

    /// Counts the time since [`start`](Self::start).
    #[inline]
    pub(super) fn add(&self, id: AgentId, wait: Wait, started: Option<Instant>) {
        if let (Some(started), Some(totals)) = (started, &self.0) {
            let length = started.elapsed();
            let mut totals = totals.lock().unwrap_or_else(PoisonError::into_inner);
            totals.entry(id).or_default()[wait as usize] += length;
        }
    }

    /// The waits since the last call.
    pub fn take(&self) -> Totals {
        let totals = self.0.as_ref().and_then(|totals| totals.lock().ok());
        totals.map(|mut totals| std::mem::take(&mut *totals)).unwrap_or_default()
    }
}
