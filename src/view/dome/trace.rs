//! Events as `tracing` diagnostics, each in the span of its gladiator.

use tracing::{Level, debug, enabled, trace, trace_span};

use crate::dome::{Event, Summary, Tournament};
use crate::record::View;
use crate::record::dome::{Opening, Totals};
use crate::view::Halt;

pub struct Trace {
    tournament: Tournament,
    traces_turns: bool,
}

impl Trace {
    /// `None` if nobody listens.
    pub fn new(opening: &Opening) -> Option<Self> {
        let (tournament, traces_turns) = (opening.game.clone(), enabled!(Level::TRACE));
        enabled!(Level::DEBUG).then_some(Self { tournament, traces_turns })
    }
}

impl View<Tournament> for Trace {
    fn wants_events(&self, _: u32) -> bool {
        self.traces_turns
    }

    fn event(&mut self, _: u64, event: &Event) -> Result<(), Halt> {
        let (id, roster) = (event.gladiator(), self.tournament.roster());
        trace_span!("gladiator", id = id.0, name = roster.name(id)).in_scope(|| trace!(?event));
        Ok(())
    }

    fn round_ended(&mut self, totals: &Totals) -> Result<(), Halt> {
        debug!(living = totals.living, pools = ?totals.pools, "round played");
        Ok(())
    }

    fn end(&mut self, _: &Summary) -> Result<(), Halt> {
        Ok(())
    }
}
