//! The engines. Each plays one round at a time and reports it to the simulation.

pub mod free;
mod packed;
mod spawned;
mod sync;
pub mod tasks;
mod workers;

use std::sync::Arc;

pub use packed::Packed;
pub use spawned::Spawned;

use super::turn::Notes;
use super::{Census, Error, Facilitator, Seating, Settings};

/// All that an engine needs to start, beside the agents.
pub struct Launch<'a, F: Facilitator> {
    pub facilitator: F,
    pub rules: Arc<F::Rules>,
    pub seating: Seating,
    pub census: Census,
    pub settings: &'a Settings,
}

/// What one round came to.
pub struct Report<Event> {
    pub turns: u64,
    pub present: u32,
    pub progressed: bool,
    /// The events in order, in the batches they were gathered in.
    pub events: Vec<Vec<Event>>,
}

impl<Event> Report<Event> {
    #[inline(always)]
    fn new(turns: u64, present: u32, notes: impl IntoIterator<Item = Notes<Event>>) -> Self {
        let mut report = Self { turns, present, progressed: false, events: Vec::new() };
        for notes in notes {
            report.progressed |= notes.progressed;
            if !notes.events.is_empty() {
                report.events.push(notes.events);
            }
        }
        report
    }

    /// Joins the parts of a round that were played side by side, given in seat order. Everyone is
    /// served before anyone meets.
    fn of_parts(turns: u64, present: u32, parts: impl Iterator<Item = Minutes<Event>>) -> Self {
        let (serving, meeting): (Vec<_>, Vec<_>) =
            parts.map(|minutes| (minutes.serving, minutes.meeting)).unzip();
        Self::new(turns, present, serving.into_iter().chain(meeting))
    }
}

/// What was reported from a run of neighbouring seats, in the two halves of a round.
struct Minutes<Event> {
    serving: Notes<Event>,
    meeting: Notes<Event>,
}

impl<Event> Default for Minutes<Event> {
    fn default() -> Self {
        Self { serving: Notes::default(), meeting: Notes::default() }
    }
}

/// Why a round was given up.
pub enum Setback {
    Stopped,
    Fault(Error),
}

impl Setback {
    pub fn into_error(self, census: Census) -> Error {
        match self {
            Self::Stopped => Error::Stopped { census },
            Self::Fault(error) => error,
        }
    }
}

impl From<Error> for Setback {
    fn from(error: Error) -> Self {
        Self::Fault(error)
    }
}
