//! The steps of a round for a whole batch, [chunk](super::chunk) by chunk.
//!
//! Each is a function of its own so that the compiler knows its arguments do not overlap, and is
//! compiled once for each [mode](in_mode).

use super::buckets::Sorter;
use super::chunk::{CHUNK, PlanBits, Steps};
use super::current::{CurrentAgent, FACILITATOR};
use crate::agency::agent::Member;
use crate::agency::output::{Effects, StepOutput};
use crate::agency::seating::SeatingPlan;
use crate::agency::turn::RoundContext;
use crate::agency::{Agent, AgentId, RulesOf};

/// The copy of a step that suits a round. Unless it is `RECORDING` it builds no event, and if it is
/// `USUAL` it knows that the rules [are](Agent::has_usual_rules).
macro_rules! in_mode {
    ($step:ident, $rules:expr, $recording:expr) => {
        match A::has_usual_rules($rules) {
            true if $recording => steps::$step::<A, true, true>,
            true => steps::$step::<A, false, true>,
            false if $recording => steps::$step::<A, true, false>,
            false => steps::$step::<A, false, false>,
        }
    };
}
pub(super) use in_mode;

/// Runs `work` with all that the mode tells the compiler.
#[inline(always)]
fn with_steps<A: Agent, const RECORDING: bool, const USUAL: bool>(
    rules: &RulesOf<A>,
    context: RoundContext,
    output: &mut StepOutput<A>,
    culprit: &mut AgentId,
    work: impl FnOnce(&mut Steps<'_, A>),
) {
    assert!(!USUAL || A::has_usual_rules(rules), "the rules changed during a round");
    // A local output stays in registers, where the caller's would be written after every step.
    let mut local = StepOutput::default();
    let mut steps = Steps {
        rules,
        context: RoundContext { recording: RECORDING, messages_are_free: !RECORDING, ..context },
        output: if RECORDING { output } else { &mut local },
        current: CurrentAgent::stored_in(culprit),
    };
    work(&mut steps);
    steps.current.now = FACILITATOR;
    drop(steps);
    output.progressed |= local.progressed;
    Effects::append(&mut output.effects, local.effects);
}

#[inline(never)]
pub fn plan<A: Agent, const RECORDING: bool, const USUAL: bool>(
    seats: &[Member<A>],
    plans: &mut Vec<PlanBits>,
    rules: &RulesOf<A>,
    context: RoundContext,
    culprit: &mut AgentId,
) {
    plans.clear();
    with_steps::<A, RECORDING, USUAL>(
        rules,
        context,
        &mut StepOutput::default(),
        culprit,
        |steps| {
            for chunk in seats.chunks(CHUNK) {
                plans.push(steps.plan(chunk));
            }
        },
    );
}

#[inline(never)]
pub fn serve<A: Agent, const RECORDING: bool, const USUAL: bool>(
    seats: &mut [Member<A>],
    plans: &[PlanBits],
    facilitator: &mut A::Facilitator,
    rules: &RulesOf<A>,
    context: RoundContext,
    output: &mut StepOutput<A>,
    culprit: &mut AgentId,
) {
    with_steps::<A, RECORDING, USUAL>(rules, context, output, culprit, |steps| {
        for (chunk, &plans) in seats.chunks_mut(CHUNK).zip(plans) {
            steps.serve(chunk, plans, facilitator);
        }
    });
}

/// Inlined, so that it vanishes for agents that do not act alone.
#[inline(always)]
pub fn act<A: Agent>(
    seats: &mut [Member<A>],
    rules: &RulesOf<A>,
    context: RoundContext,
    output: &mut StepOutput<A>,
    culprit: &mut AgentId,
) {
    let mut steps = Steps { rules, context, output, current: CurrentAgent::stored_in(culprit) };
    steps.act(seats);
    steps.current.now = FACILITATOR;
}

/// The first `paired` seats have a partner.
#[inline(never)]
pub fn meet<A: Agent, const RECORDING: bool, const USUAL: bool>(
    seats: &mut [Member<A>],
    plans: &[PlanBits],
    mut paired: usize,
    rules: &RulesOf<A>,
    context: RoundContext,
    output: &mut StepOutput<A>,
    culprit: &mut AgentId,
) {
    with_steps::<A, RECORDING, USUAL>(rules, context, output, culprit, |steps| {
        let mut later = seats;
        for &plans in plans {
            let chunk;
            (chunk, later) = later.split_at_mut(CHUNK.min(later.len()));
            for depth in 0..A::PREFETCH_DEPTH {
                let ahead = later.chunks(CHUNK).nth(A::PREFETCH_DEPTH - 1 - depth);
                ahead.unwrap_or_default().iter().for_each(|member| member.agent.prefetch(depth));
            }
            steps.meet(chunk, plans, paired);
            paired = paired.saturating_sub(CHUNK);
        }
    });
}

/// All four steps for a single chunk, whose round is so short that each call would show.
#[inline(never)]
pub fn play_chunk<A: Agent, const RECORDING: bool, const USUAL: bool>(
    seats: &mut [Member<A>],
    paired: usize,
    facilitator: &mut A::Facilitator,
    rules: &RulesOf<A>,
    context: RoundContext,
    output: &mut StepOutput<A>,
    culprit: &mut AgentId,
) {
    with_steps::<A, RECORDING, USUAL>(rules, context, output, culprit, |steps| {
        let plans = steps.plan(seats);
        steps.serve(seats, plans, facilitator);
        steps.act(seats);
        steps.meet(seats, plans, paired);
    });
}

/// Empties the seats, sending those who stay to their buckets in the next round's `seating_plan`.
#[inline(never)]
pub fn sort_survivors<A: Agent>(
    seats: &mut Vec<Member<A>>,
    sorter: &mut Sorter<A>,
    seating_plan: SeatingPlan,
    culprit: &mut AgentId,
) {
    let current = &mut CurrentAgent::stored_in(culprit);
    let mut send = sorter.sender(seating_plan);
    let mut members = seats.drain(..);
    // Looking first lets a member be moved whole, where the compiler would take it apart.
    while let [Member { id, agent }, ..] = members.as_slice() {
        current.now = *id;
        let bucket = (!agent.has_left()).then(|| seating_plan.bucket_of(*id));
        if let (Some(member), Some(bucket)) = (members.next(), bucket) {
            send(member, bucket);
        }
    }
}

#[inline]
pub fn drop_leavers<A: Agent>(seats: &mut Vec<Member<A>>, culprit: &mut AgentId) {
    let current = &mut CurrentAgent::stored_in(culprit);
    seats.retain(|member| {
        current.now = member.id;
        !member.agent.has_left()
    });
}
