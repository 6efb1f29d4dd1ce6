//! The engines. Each plays one round at a time and reports it to the simulation.

mod actor_engine;
mod actor_population;
mod backend;
mod free;
mod mailbox;
mod packed;
mod runtime;
mod sync;
mod tasks;

pub use backend::Backend;

use super::output::{Effects, StepOutput};
use super::seating::SeatingPlan;
use super::{Agent, Census, Error, EventOf, Key, Seating};

/// What decides the next round's buckets.
#[derive(Clone, Copy)]
pub struct NextSeating {
    pub seating: Seating,
    pub seed: u64,
    pub round: u64,
    /// How many the last round seated, or how many there are at the start.
    pub crowd: u32,
}

impl NextSeating {
    #[inline]
    fn plan(self) -> SeatingPlan {
        SeatingPlan::new(self.seating, Key::new(self.seed, self.round), self.crowd)
    }

    /// Moves on from a round that seats `crowd` agents.
    #[inline]
    fn advance(&mut self, crowd: usize) {
        (self.round, self.crowd) = (self.round + 1, crowd as u32);
    }
}

/// What one round came to.
pub struct RoundReport<A: Agent> {
    pub turns: u64,
    pub present: u32,
    pub progressed: bool,
    /// The events in order, in the batches they were gathered in.
    pub events: Vec<Vec<EventOf<A>>>,
    pub effects: Option<Box<Effects<A>>>,
}

impl<A: Agent> RoundReport<A> {
    #[inline(always)]
    fn new(turns: u64, present: u32, outputs: impl IntoIterator<Item = StepOutput<A>>) -> Self {
        let mut report =
            Self { turns, present, progressed: false, events: Vec::new(), effects: None };
        for output in outputs {
            report.progressed |= output.progressed;
            if !output.events.is_empty() {
                report.events.push(output.events);
            }
            Effects::append(&mut report.effects, output.effects);
        }
        report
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
