//! A run of seats, taken through the steps of a round.

use std::any::Any;
use std::panic::{AssertUnwindSafe, catch_unwind};

use super::buckets::Sorter;
use super::chunk::{CHUNK, PlanBits};
use super::current::FACILITATOR;
use super::steps::{self, in_mode};
use crate::agency::agent::Member;
use crate::agency::engine::Abort;
use crate::agency::output::StepOutput;
use crate::agency::seating::SeatingPlan;
use crate::agency::turn::RoundContext;
use crate::agency::{Agent, AgentId, Culprit, RulesOf};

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
    ) -> Result<T, Abort> {
        catch_unwind(AssertUnwindSafe(|| steps(self)))
            .map_err(|panic| self.blame(context.round, panic))
    }

    #[cold]
    fn blame(&self, round: u64, panic: Box<dyn Any + Send>) -> Abort {
        let culprit = match self.current {
            FACILITATOR => Culprit::Facilitator,
            id => Culprit::agent::<A>(id),
        };
        culprit.blame(round, &*panic).into()
    }

    /// Plans, serves, acts and meets. The first `paired` seats have a partner.
    #[inline(always)]
    pub fn play(
        &mut self,
        facilitator: &mut A::Facilitator,
        rules: &RulesOf<A>,
        context: RoundContext,
        paired: usize,
        output: &mut StepOutput<A>,
    ) {
        if self.seats.len() <= CHUNK && !context.recording {
            let Self { seats, current, .. } = self;
            let play_chunk = in_mode!(play_chunk, rules, false);
            return play_chunk(seats, paired, facilitator, rules, context, output, current);
        }
        self.plan(rules, context);
        self.serve(facilitator, rules, context, output);
        self.act(rules, context, output);
        self.meet(rules, context, paired, output);
    }

    #[inline]
    pub fn plan(&mut self, rules: &RulesOf<A>, context: RoundContext) {
        let plan = in_mode!(plan, rules, false);
        plan(&self.seats, &mut self.plans, rules, context, &mut self.current);
    }

    #[inline]
    pub fn serve(
        &mut self,
        facilitator: &mut A::Facilitator,
        rules: &RulesOf<A>,
        context: RoundContext,
        output: &mut StepOutput<A>,
    ) {
        let serve = in_mode!(serve, rules, context.recording);
        serve(&mut self.seats, &self.plans, facilitator, rules, context, output, &mut self.current);
    }

    /// How many have planned to ask for something.
    pub fn requests(&self) -> u32 {
        self.plans.iter().map(|bits| bits.asks.count_ones()).sum()
    }

    #[inline(always)]
    pub fn act(&mut self, rules: &RulesOf<A>, context: RoundContext, output: &mut StepOutput<A>) {
        steps::act(&mut self.seats, rules, context, output, &mut self.current);
    }

    #[inline]
    pub fn meet(
        &mut self,
        rules: &RulesOf<A>,
        context: RoundContext,
        paired: usize,
        output: &mut StepOutput<A>,
    ) {
        let meet = in_mode!(meet, rules, context.recording);
        meet(&mut self.seats, &self.plans, paired, rules, context, output, &mut self.current);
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
