//! Views of a tournament, whether it is being played or read from a record.

mod audience;
mod json;
mod jsonl;
mod text;
mod trace;

pub use audience::Audience;
pub use json::Json;
pub use jsonl::Jsonl;
pub use text::{Detail, Telling, Text};
pub use trace::Trace;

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

impl Totals {
    /// Counts what an event took from the pools or from the living.
    #[inline]
    pub fn note(&mut self, event: &Event) {
        let take = |pool: &mut u64, amount: u8| *pool = pool.saturating_sub(amount.into());
        match *event {
            Event::Medicine { amount, .. } => take(&mut self.pools.medicine, amount.unwrap_or(0)),
            Event::Weapon { weapon, .. } => take(&mut self.pools.weapons, weapon.is_some().into()),
            Event::Skin { skin, .. } => take(&mut self.pools.skins, skin.is_some().into()),
            Event::Death { .. } => self.living = self.living.saturating_sub(1),
            Event::Attack { .. } => {}
        }
    }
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
    /// Comes once the gladiators are in, so that a run that is refused shows nothing.
    fn begin(&mut self) -> Result<(), Halt> {
        Ok(())
    }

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
