//! A run of seats, taken through the steps of a round.

use std::any::Any;
use std::panic::{AssertUnwindSafe, catch_unwind};

use super::buckets::Sorter;
use super::chunk::{PlanBits, Running};
use super::steps;
use super::traced::TracedBatch;
use crate::agency::agent::Member;
use crate::agency::batch_step::Phase;
use crate::agency::cpu::InstructionSet;
use crate::agency::engine::Abort;
use crate::agency::output::StepOutput;
use crate::agency::seating::SeatingPlan;
use crate::agency::trace::{Activity, Party, TracedSteps};
use crate::agency::turn::RoundContext;
use crate::agency::{Agent, Batching, CHUNK, Chunk, RulesOf, Settings, Tracer};

/// The steps are those of the model's kernel if it has one, and otherwise the agents' own.
pub struct Batch<A> {
    pub seats: Vec<Member<A>>,
    /// How many seats, from the first, have a partner.
    paired: usize,
    plans: Vec<PlanBits>,
    running: Running,
    batching: Batching,
    instructions: InstructionSet,
    tracer: Tracer,
    /// Which bucket of the round it holds.
    pub bucket: Party,
    /// Whether it holds an agent whose steps are traced.
    is_traced: bool,
}

impl<A: Agent> Batch<A> {
    pub fn new(&Settings { batching, ref tracer, .. }: &Settings) -> Self {
        Self {
            seats: Vec::new(),
            paired: 0,
            plans: Vec::new(),
            running: Running::FACILITATOR,
            batching,
            instructions: batching.instructions(),
            tracer: tracer.clone(),
            bucket: Party::Bucket(0),
            is_traced: false,
        }
    }

    #[inline(always)]
    fn has_kernel(&self) -> bool {
        A::KERNEL.is_some() && self.batching != Batching::Off
    }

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
        self.running.culprit(A::NOUN).blame(round, &*panic).into()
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
        if self.seats.len() <= CHUNK && !context.recording && !self.tracer.is_on() {
            let Self { ref mut seats, ref mut running, batching, instructions, .. } = *self;
            return match A::KERNEL.filter(|_| batching != Batching::Off) {
                Some(kernel) => {
                    // Copied whole, it would have to wait until its parts are written.
                    let context = RoundContext::with_key(context.key, context.round, false);
                    let chunk = Chunk {
                        members: seats,
                        paired,
                        rules,
                        context,
                        instructions,
                        output,
                        running,
                    };
                    (kernel.play_chunk)(chunk, facilitator);
                    self.running = Running::FACILITATOR;
                }
                None => {
                    steps::play_chunk(seats, paired, facilitator, rules, context, output, running)
                }
            };
        }
        self.play_phases(facilitator, rules, context, paired, output);
    }

    /// [`play`](Self::play) phase by phase.
    #[inline(never)]
    fn play_phases(
        &mut self,
        facilitator: &mut A::Facilitator,
        rules: &RulesOf<A>,
        context: RoundContext,
        paired: usize,
        output: &mut StepOutput<A>,
    ) {
        let tracer = self.tracer.clone();
        let _section = tracer.section();
        let start = tracer.now();
        self.plan(rules, context, paired);
        self.serve_alone(facilitator, rules, context, output);
        self.act(rules, context, output);
        self.meet(rules, context, output);
        tracer.record(start, self.bucket, self.as_activity());
    }

    pub fn as_activity(&self) -> Activity {
        Activity::Play { job: "plays", agents: Some(self.seats.len() as u32) }
    }

    /// [`serve`](Self::serve), while no other bucket is being played.
    #[inline]
    pub fn serve_alone(
        &mut self,
        facilitator: &mut A::Facilitator,
        rules: &RulesOf<A>,
        context: RoundContext,
        output: &mut StepOutput<A>,
    ) {
        let start = self.tracer.now();
        self.serve(facilitator, rules, context, output);
        self.tracer.record(start, self.bucket, Activity::Hold { is_locked: false });
    }

    fn traced<'a>(
        &'a mut self,
        rules: &'a RulesOf<A>,
        context: RoundContext,
        output: &'a mut StepOutput<A>,
    ) -> TracedBatch<'a, A> {
        let Self { seats, paired, plans, running, tracer, .. } = self;
        let steps = TracedSteps { tracer, rules, context, output };
        TracedBatch { seats, paired: *paired, plans, running, steps }
    }

    /// Comes before the other steps. A kernel, or a traced batch, makes its plans only as it serves.
    #[inline(always)]
    pub fn plan(&mut self, rules: &RulesOf<A>, context: RoundContext, paired: usize) {
        self.paired = paired;
        self.plans.resize(self.seats.len().div_ceil(CHUNK), PlanBits::default());
        let holds = |id| Member::is_among(id, &self.seats);
        self.is_traced = self.tracer.is_on() && self.tracer.must_trace(Some(self.bucket), &holds);
        if !self.has_kernel() && !self.is_traced {
            steps::plan(&self.seats, &mut self.plans, rules, context, &mut self.running);
        }
    }

    /// At most how many ask for something.
    pub fn requests(&self) -> u32 {
        let planned = || self.plans.iter().map(|bits| bits.asks.len()).sum();
        (if self.has_kernel() || self.is_traced { self.seats.len() } else { planned() }) as u32
    }

    #[inline]
    pub fn serve(
        &mut self,
        facilitator: &mut A::Facilitator,
        rules: &RulesOf<A>,
        context: RoundContext,
        output: &mut StepOutput<A>,
    ) {
        if self.is_traced {
            return self.traced(rules, context, output).plan_and_serve(facilitator);
        } else if self.has_kernel() {
            return self.run_kernel(Phase::Serve(facilitator), rules, context, output);
        }
        let serve =
            if context.recording { steps::serve::<A, true> } else { steps::serve::<A, false> };
        serve(&mut self.seats, &self.plans, facilitator, rules, context, output, &mut self.running);
    }

    #[inline(always)]
    pub fn act(&mut self, rules: &RulesOf<A>, context: RoundContext, output: &mut StepOutput<A>) {
        if self.is_traced {
            return self.traced(rules, context, output).act();
        } else if self.has_kernel() {
            return self.run_kernel(Phase::Act, rules, context, output);
        }
        steps::act(&mut self.seats, rules, context, output, &mut self.running);
    }

    #[inline]
    pub fn meet(&mut self, rules: &RulesOf<A>, context: RoundContext, output: &mut StepOutput<A>) {
        if self.is_traced {
            return self.traced(rules, context, output).meet();
        } else if self.has_kernel() {
            return self.run_kernel(Phase::Meet, rules, context, output);
        }
        let meet = if context.recording { steps::meet::<A, true> } else { steps::meet::<A, false> };
        meet(&mut self.seats, &self.plans, self.paired, rules, context, output, &mut self.running);
    }

    fn run_kernel(
        &mut self,
        phase: Phase<'_, A::Facilitator>,
        rules: &RulesOf<A>,
        context: RoundContext,
        output: &mut StepOutput<A>,
    ) {
        let Some(kernel) = A::KERNEL else { return };
        let Self { seats: ref mut members, paired, instructions, ref mut running, .. } = *self;
        let batch = Chunk { members, paired, rules, context, instructions, output, running };
        (kernel.play_phase)(batch, phase, &mut self.plans);
        self.running = Running::FACILITATOR;
    }

    #[inline]
    pub fn drop_leavers(&mut self) {
        steps::drop_leavers(&mut self.seats, &mut self.running);
    }

    #[inline]
    pub fn sort_survivors(&mut self, sorter: &mut Sorter<A>, seating_plan: SeatingPlan) {
        steps::sort_survivors(&mut self.seats, sorter, seating_plan, &mut self.running);
    }
}
