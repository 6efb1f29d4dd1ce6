//! Views of a tournament, whether it is being played or read from a record.

use super::Halt;
use crate::dome::{Event, Pools, Summary, Tournament};

/// All that is known before the first round.
#[derive(Clone)]
pub struct Opening {
    pub tournament: Tournament,
    pub seed: u64,
    /// `false` on the `free` engine, which has no seats and cannot be repeated.
    pub lockstep: bool,
    /// The command that plays it again.
    pub command: String,
}

/// Where a tournament stands after a round.
#[derive(Debug, Clone, Copy)]
pub struct Totals {
    pub round: u64,
    pub living: u32,
    pub pools: Pools,
}

impl Opening {
    /// The totals before the first round.
    pub fn totals(&self) -> Totals {
        let (living, pools) = (self.tournament.roster().len(), self.tournament.full_pools());
        Totals { round: 0, living, pools }
    }
}

/// Is shown each round's events and then its totals, and last the summary.
pub trait View {
    /// Whether it needs the events of a round that starts with this many alive. Rounds without
    /// events are much faster, but a view that declines them may be shown them anyway.
    fn wants_events(&self, _living: u32) -> bool {
        true
    }

    fn event(&mut self, round: u64, event: &Event) -> Result<(), Halt>;

    fn round_ended(&mut self, _totals: &Totals) -> Result<(), Halt> {
        Ok(())
    }

    /// A view that writes must flush here.
    fn end(&mut self, summary: &Summary) -> Result<(), Halt>;
}
