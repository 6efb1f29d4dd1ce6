//! A run of seats, taken through the steps of a round.

use std::panic::{AssertUnwindSafe, catch_unwind};

use super::buckets::Sorter;
use super::current::FACILITATOR;
use super::serving::{self, Requests};
use super::steps::{self, PlanBits};
use crate::agency::agent::Member;
use crate::agency::output::StepOutput;
use crate::agency::seating::SeatingPlan;
use crate::agency::turn::RoundContext;
use crate::agency::{Agent, AgentId, Culprit, Demand, Error, RulesOf};

/// The outputs of serving, of acting alone and of meeting.
pub type RoundOutputs<A> = [StepOutput<A>; 3];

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
    /// Runs steps of this batch, turning a panic into an error that names whose code it was.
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

    /// All the steps at once. The first `paired` seats have a partner.
    #[inline(always)]
    pub fn play(
        &mut self,
        facilitator: &mut A::Facilitator,
        rules: &RulesOf<A>,
        context: RoundContext,
        paired: usize,
    ) -> RoundOutputs<A> {
        self.plan(rules, context);
        let serve =
            if context.recording { serving::serve::<A, true> } else { serving::serve::<A, false> };
        let serving =
            serve(&mut self.seats, &self.plans, facilitator, rules, context, &mut self.current);
        [serving, self.act(rules, context), self.meet(rules, context, paired)]
    }

    #[inline]
    pub fn plan(&mut self, rules: &RulesOf<A>, context: RoundContext) {
        steps::plan(&self.seats, &mut self.plans, rules, context, &mut self.current);
    }

    pub fn collect_requests(
        &mut self,
        requests: &mut Requests<A>,
        rules: &RulesOf<A>,
        context: RoundContext,
    ) -> Demand {
        serving::collect(&self.seats, &self.plans, requests, rules, context, &mut self.current)
    }

    pub fn serve_collected(
        &mut self,
        requests: &mut Requests<A>,
        facilitator: &mut A::Facilitator,
        rules: &RulesOf<A>,
        context: RoundContext,
    ) -> StepOutput<A> {
        let serve = if context.recording {
            serving::serve_collected::<A, true>
        } else {
            serving::serve_collected::<A, false>
        };
        serve(&mut self.seats, requests, facilitator, rules, context, &mut self.current)
    }

    #[inline(always)]
    pub fn act(&mut self, rules: &RulesOf<A>, context: RoundContext) -> StepOutput<A> {
        steps::act(&mut self.seats, rules, context, &mut self.current)
    }

    #[inline]
    pub fn meet(
        &mut self,
        rules: &RulesOf<A>,
        context: RoundContext,
        paired: usize,
    ) -> StepOutput<A> {
        let meet = if context.recording { steps::meet::<A, true> } else { steps::meet::<A, false> };
        meet(&mut self.seats, &self.plans, paired, rules, context, &mut self.current)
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
