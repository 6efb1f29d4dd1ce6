//! The engines. Each plays one round at a time and reports it to the simulation.

mod actor_engine;
pub mod free;
mod mailbox;
mod packed;
mod runtime;
mod sync;
pub mod tasks;

use std::sync::Arc;

pub use actor_engine::ActorEngine;
pub use packed::Packed;

use super::turn::StepOutput;
use super::{Census, Error, Facilitator, Seating, Settings};

/// All that an engine needs to start, beside the agents.
pub struct EngineSetup<'a, F: Facilitator> {
    pub facilitator: F,
    pub rules: Arc<F::Rules>,
    pub seating: Seating,
    pub census: Census,
    pub settings: &'a Settings,
}

/// What one round came to.
pub struct RoundReport<Event> {
    pub turns: u64,
    pub present: u32,
    pub progressed: bool,
    /// The events in order, in the batches they were gathered in.
    pub events: Vec<Vec<Event>>,
}

impl<Event> RoundReport<Event> {
    #[inline(always)]
    fn new(turns: u64, present: u32, output: impl IntoIterator<Item = StepOutput<Event>>) -> Self {
        let mut report = Self { turns, present, progressed: false, events: Vec::new() };
        for output in output {
            report.progressed |= output.progressed;
            if !output.events.is_empty() {
                report.events.push(output.events);
            }
        }
        report
    }

    /// Joins the parts of a round that were played side by side, given in seat order. Everyone is
    /// served before anyone meets.
    fn of_parts(turns: u64, present: u32, parts: impl Iterator<Item = RoundEvents<Event>>) -> Self {
        let (serving, meeting): (Vec<_>, Vec<_>) =
            parts.map(|events| (events.serving, events.meeting)).unzip();
        Self::new(turns, present, serving.into_iter().chain(meeting))
    }
}

/// What was reported from a run of neighbouring seats, in the two halves of a round.
struct RoundEvents<Event> {
    serving: StepOutput<Event>,
    meeting: StepOutput<Event>,
}

impl<Event> Default for RoundEvents<Event> {
    fn default() -> Self {
        Self { serving: StepOutput::default(), meeting: StepOutput::default() }
    }
}

/// Why a round was given up.
pub enum Abort {
    Stopped,
    Fault(Error),
}

impl Abort {
    pub fn into_error(self, census: Census) -> Error {
        match self {
            Self::Stopped => Error::Stopped { census },
            Self::Fault(error) => error,
        }
    }
}

impl From<Error> for Abort {
    fn from(error: Error) -> Self {
        Self::Fault(error)
    }
}
