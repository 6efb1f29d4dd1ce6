//! How long each gladiator waited in a round of the `free` engine. No record holds that.

use tracing::trace;

use super::{Subjects, round_span};
use crate::agency::{AgentId, WaitLog};
use crate::dome::{Event, Summary, Tournament};
use crate::record::View;
use crate::record::dome::{Setup, Totals};
use crate::view::Halt;

pub struct WaitTrace {
    subjects: Subjects,
    log: WaitLog,
}

impl WaitTrace {
    pub fn new(setup: &Setup, followed: &[AgentId], log: &WaitLog) -> Self {
        Self { subjects: Subjects::new(setup, followed), log: log.clone() }
    }
}

impl View<Tournament> for WaitTrace {
    fn event(&mut self, _: u64, _: &Event) -> Result<(), Halt> {
        Ok(())
    }

    fn round_ended(&mut self, totals: &Totals) -> Result<(), Halt> {
        let _round = round_span(totals.round).entered();
        for (id, [for_turn, for_partner, for_dome]) in self.log.take() {
            self.subjects.about(id, || trace!(?for_turn, ?for_partner, ?for_dome, "waited"));
        }
        Ok(())
    }

    fn end(&mut self, _: &Summary) -> Result<(), Halt> {
        Ok(())
    }
}
