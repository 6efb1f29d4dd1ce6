//! A run of seats, taken through the steps of a round.

use std::panic::{AssertUnwindSafe, catch_unwind};

use super::buckets::Sorter;
use super::steps::{self, FACILITATOR, PlanBits};
use crate::agency::agent::Member;
use crate::agency::engine::RoundEvents;
use crate::agency::seating::SeatingPlan;
use crate::agency::turn::{RoundContext, StepOutput};
use crate::agency::{Agent, AgentId, Culprit, Error, EventOf, RulesOf};

pub struct Batch<A> {
    pub seats: Vec<Member<A>>,
    plans: Vec<PlanBits>,
    /// Whose code ran last.
    current: AgentId,
}

impl<A> Default for Batch<A> {
    fn default() -> Self {
        Self { seats: Vec::new(), plans: Vec::new(), current: FACILITATOR }
    }
}

impl<A: Agent> Batch<A> {
    /// Runs steps of this batch, turning a panic into an error that names who was current.
    #[inline]
    pub fn catch_panic<T>(
        &mut self,
        context: RoundContext,
        steps: impl FnOnce(&mut Self) -> T,
    ) -> Result<T, Error> {
        catch_unwind(AssertUnwindSafe(|| steps(self))).map_err(|panic| {
            let culprit = match self.current {
                FACILITATOR => Culprit::Facilitator,
                id => Culprit::agent::<A>(id),
            };
            culprit.blame(context.round, &*panic)
        })
    }

    #[inline]
    pub fn play(
        &mut self,
        facilitator: &mut A::Facilitator,
        rules: &RulesOf<A>,
        context: RoundContext,
    ) -> RoundEvents<EventOf<A>> {
        self.plan(rules, context);
        RoundEvents {
            serving: self.serve(facilitator, rules, context),
            meeting: self.meet(rules, context),
        }
    }

    #[inline]
    pub fn plan(&mut self, rules: &RulesOf<A>, context: RoundContext) {
        steps::plan(&self.seats, &mut self.plans, rules, context, &mut self.current);
    }

    #[inline]
    pub fn serve(
        &mut self,
        facilitator: &mut A::Facilitator,
        rules: &RulesOf<A>,
        context: RoundContext,
    ) -> StepOutput<EventOf<A>> {
        let serve =
            if context.recording { steps::serve::<A, true> } else { steps::serve::<A, false> };
        serve(&mut self.seats, &self.plans, facilitator, rules, context, &mut self.current)
    }

    #[inline]
    pub fn meet(&mut self, rules: &RulesOf<A>, context: RoundContext) -> StepOutput<EventOf<A>> {
        let meet = if context.recording { steps::meet::<A, true> } else { steps::meet::<A, false> };
        meet(&mut self.seats, &self.plans, rules, context, &mut self.current)
    }

    #[inline]
    pub fn drop_leavers(&mut self) {
        steps::drop_leavers(&mut self.seats, &mut self.current);
    }

    #[inline]
    pub fn sort_survivors(&mut self, sorter: &mut Sorter<A>, seating_plan: SeatingPlan) {
        steps::sort_survivors(&mut self.seats, sorter, seating_plan, &mut self.current);
    }
}
