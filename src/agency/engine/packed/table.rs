//! A run of seats, taken through the steps of a round.

use std::panic::{AssertUnwindSafe, catch_unwind};

use super::lobby::Sorter;
use super::steps::{self, FACILITATOR, Plans};
use crate::agency::agent::Member;
use crate::agency::engine::Minutes;
use crate::agency::seating::Chart;
use crate::agency::turn::{Notes, Stage};
use crate::agency::{Agent, AgentId, Culprit, Error, EventOf, RulesOf};

pub struct Table<A> {
    pub seats: Vec<Member<A>>,
    agenda: Vec<Plans>,
    /// Whose code ran last.
    acting: AgentId,
}

impl<A> Default for Table<A> {
    fn default() -> Self {
        Self { seats: Vec::new(), agenda: Vec::new(), acting: FACILITATOR }
    }
}

impl<A: Agent> Table<A> {
    /// Runs steps of this table, turning a panic into an error that names who was acting.
    #[inline]
    pub fn guarded<T>(
        &mut self,
        stage: Stage,
        steps: impl FnOnce(&mut Self) -> T,
    ) -> Result<T, Error> {
        catch_unwind(AssertUnwindSafe(|| steps(self))).map_err(|panic| {
            let culprit = match self.acting {
                FACILITATOR => Culprit::Facilitator,
                id => Culprit::agent::<A>(id),
            };
            culprit.blame(stage.round, &*panic)
        })
    }

    #[inline]
    pub fn play(
        &mut self,
        facilitator: &mut A::Facilitator,
        rules: &RulesOf<A>,
        stage: Stage,
    ) -> Minutes<EventOf<A>> {
        self.plan(rules, stage);
        Minutes { serving: self.serve(facilitator, rules, stage), meeting: self.meet(rules, stage) }
    }

    #[inline]
    pub fn plan(&mut self, rules: &RulesOf<A>, stage: Stage) {
        steps::plan(&self.seats, &mut self.agenda, rules, stage, &mut self.acting);
    }

    #[inline]
    pub fn serve(
        &mut self,
        facilitator: &mut A::Facilitator,
        rules: &RulesOf<A>,
        stage: Stage,
    ) -> Notes<EventOf<A>> {
        let serve =
            if stage.recording { steps::serve::<A, true> } else { steps::serve::<A, false> };
        serve(&mut self.seats, &self.agenda, facilitator, rules, stage, &mut self.acting)
    }

    #[inline]
    pub fn meet(&mut self, rules: &RulesOf<A>, stage: Stage) -> Notes<EventOf<A>> {
        let meet = if stage.recording { steps::meet::<A, true> } else { steps::meet::<A, false> };
        meet(&mut self.seats, &self.agenda, rules, stage, &mut self.acting)
    }

    #[inline]
    pub fn drop_leavers(&mut self) {
        steps::drop_leavers(&mut self.seats, &mut self.acting);
    }

    #[inline]
    pub fn send_on(&mut self, sorter: &mut Sorter<A>, chart: Chart) {
        steps::send_on(&mut self.seats, sorter, chart, &mut self.acting);
    }
}
