//! The steps of a round: the hottest loops of the platform.
//!
//! Plans are random, so a branch on one would be mispredicted, which costs as much as a whole turn.
//! Planning therefore only sets bits for who asks and who meets, and the later loops walk the bits.
//!
//! Each loop is a function of its own so that the compiler knows its arguments do not overlap, and
//! `RECORDING` is a constant so that a silent round builds no event.

use std::num::NonZeroU64;

use super::buckets::Sorter;
use crate::agency::agent::Member;
use crate::agency::dice::Purpose;
use crate::agency::seating::SeatingPlan;
use crate::agency::turn::{RoundContext, StepOutput};
use crate::agency::{Agent, AgentId, EventOf, Facilitator, RulesOf};

/// No agent has this number.
pub const FACILITATOR: AgentId = AgentId(u32::MAX);

/// Whose code is running, in case it panics. It reaches memory only when a loop ends or unwinds.
struct CurrentAgent<'a> {
    now: AgentId,
    last: &'a mut AgentId,
}

impl<'a> CurrentAgent<'a> {
    #[inline(always)]
    fn stored_in(last: &'a mut AgentId) -> Self {
        Self { now: FACILITATOR, last }
    }
}

impl Drop for CurrentAgent<'_> {
    #[inline(always)]
    fn drop(&mut self) {
        *self.last = self.now;
    }
}

/// How many seats have their plans in one word.
const CHUNK: usize = 64;
const LOWER_SEATS: u64 = 0x5555_5555_5555_5555;

/// What the seats of one chunk have planned, as a bit for each.
#[derive(Clone, Copy)]
pub struct PlanBits {
    asks: u64,
    meets: u64,
}

/// The places of the bits that are set, from the lowest.
#[inline(always)]
fn places(mut bits: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let place = NonZeroU64::new(bits)?.trailing_zeros();
        bits &= bits - 1;
        Some(place as usize)
    })
}

#[inline(never)]
pub fn plan<A: Agent>(
    seats: &[Member<A>],
    plans: &mut Vec<PlanBits>,
    rules: &RulesOf<A>,
    context: RoundContext,
    culprit: &mut AgentId,
) {
    let current = &mut CurrentAgent::stored_in(culprit);
    plans.clear();
    for chunk in seats.chunks(CHUNK) {
        let (mut asks, mut meets) = (0, 0);
        for member in chunk.iter().rev() {
            current.now = member.id;
            let plan = member.agent.plan(&context.planning_turn(rules, member.id));
            asks = 2 * asks + u64::from(plan.request.is_some());
            meets = 2 * meets + u64::from(plan.meets);
        }
        plans.push(PlanBits { asks, meets });
    }
}

#[inline(never)]
pub fn serve<A: Agent, const RECORDING: bool>(
    seats: &mut [Member<A>],
    plans: &[PlanBits],
    facilitator: &mut A::Facilitator,
    rules: &RulesOf<A>,
    context: RoundContext,
    culprit: &mut AgentId,
) -> StepOutput<EventOf<A>> {
    let current = &mut CurrentAgent::stored_in(culprit);
    let context = RoundContext { recording: RECORDING, ..context };
    let mut output = StepOutput::default();
    for (chunk, bits) in seats.chunks_mut(CHUNK).zip(plans) {
        for seat in places(bits.asks) {
            let Member { id, ref mut agent } = chunk[seat];
            current.now = id;
            // Planning again is cheaper than keeping every request.
            let Some(request) = agent.plan(&context.planning_turn(rules, id)).request else {
                continue;
            };
            current.now = FACILITATOR;
            let grant = facilitator.serve(request, id, &mut context.key.dice(Purpose::Serve, id.0));
            current.now = id;
            agent.accept(grant, &mut context.turn(rules, id, None, Purpose::Accept, &mut output));
        }
    }
    output
}

#[inline(never)]
pub fn meet<A: Agent, const RECORDING: bool>(
    seats: &mut [Member<A>],
    plans: &[PlanBits],
    rules: &RulesOf<A>,
    context: RoundContext,
    culprit: &mut AgentId,
) -> StepOutput<EventOf<A>> {
    let current = &mut CurrentAgent::stored_in(culprit);
    let context = RoundContext { recording: RECORDING, ..context };
    let mut output = StepOutput::default();
    for (chunk, bits) in seats.chunks_mut(CHUNK).zip(plans) {
        let (pairs, odd_seat) = chunk.as_chunks_mut::<2>();
        let alone = if odd_seat.is_empty() { 0 } else { bits.meets & 1 << (2 * pairs.len()) };
        let paired = bits.meets ^ alone;
        if RECORDING {
            for seat in places(paired) {
                let [lower, upper] = &mut pairs[seat / 2];
                let (speaker, hearer) = if seat % 2 == 0 { (lower, upper) } else { (upper, lower) };
                exchange(speaker, hearer, rules, context, &mut output, current);
            }
        } else {
            // Pairs share nothing, so all lower seats may go first. Then no step waits for the one
            // before it, and the processor overlaps them.
            for seat in places(paired & LOWER_SEATS) {
                let [lower, upper] = &mut pairs[seat / 2];
                exchange(lower, upper, rules, context, &mut output, current);
            }
            for seat in places(paired & !LOWER_SEATS) {
                let [lower, upper] = &mut pairs[seat / 2];
                exchange(upper, lower, rules, context, &mut output, current);
            }
        }
        if let ([Member { id, agent }], 1..) = (odd_seat, alone) {
            current.now = *id;
            if !agent.has_left() {
                agent.find_nobody(&mut context.turn(rules, *id, None, Purpose::Speak, &mut output));
            }
        }
    }
    output
}

#[inline(always)]
fn exchange<A: Agent>(
    speaker: &mut Member<A>,
    hearer: &mut Member<A>,
    rules: &RulesOf<A>,
    context: RoundContext,
    output: &mut StepOutput<EventOf<A>>,
    current: &mut CurrentAgent,
) {
    let (id, partner) = (speaker.id, hearer.id);
    current.now = id;
    if speaker.agent.has_left() {
        return;
    }
    let turn = &mut context.turn(rules, id, Some(partner), Purpose::Speak, output);
    let Some(message) = speaker.agent.speak(turn) else { return };

    current.now = partner;
    let turn = &mut context.turn(rules, partner, Some(id), Purpose::Hear, output);
    let Some(reply) = hearer.agent.hear(message, turn) else { return };

    current.now = id;
    let turn = &mut context.turn(rules, id, Some(partner), Purpose::HearReply, output);
    speaker.agent.hear_reply(reply, turn);
}

/// Empties the seats, sender those who stay to their buckets in the next round's `seating_plan`.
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
