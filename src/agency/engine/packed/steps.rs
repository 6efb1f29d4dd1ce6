//! The steps of a round: the hottest loops of the platform.
//!
//! Plans are random, so a branch on one would be mispredicted, which costs as much as a whole turn.
//! Planning therefore only sets bits for who asks and who meets, and the later loops walk the bits.
//!
//! Each loop is a function of its own so that the compiler knows its arguments do not overlap, and
//! `RECORDING` is a constant so that a silent round builds no event.

use std::num::NonZeroU64;

use super::buckets::Sorter;
use super::current::{CurrentAgent, FACILITATOR};
use crate::agency::agent::Member;
use crate::agency::output::StepOutput;
use crate::agency::seating::SeatingPlan;
use crate::agency::turn::{Meeting, RoundContext};
use crate::agency::{Agent, AgentId, Facilitator, Purpose, RulesOf};

/// How many seats have their plans in one word.
const CHUNK: usize = 64;
const LOWER_SEATS: u64 = 0x5555_5555_5555_5555;

/// What the seats of one chunk have planned, as a bit for each.
#[derive(Clone, Copy)]
pub struct PlanBits {
    pub asks: u64,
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
        let mut bits = PlanBits { asks: 0, meets: 0 };
        for half in chunk.chunks(CHUNK / 2).rev() {
            // One word for both, since the compiler would move two to a slower vector register.
            let mut both = 0;
            for member in half.iter().rev() {
                current.now = member.id;
                let plan = member.agent.plan(&context.planning_turn(rules, member.id));
                both = 2 * both + (u64::from(plan.request.is_some()) | u64::from(plan.meets) << 32);
            }
            bits.asks = bits.asks << 32 | both & u64::from(u32::MAX);
            bits.meets = bits.meets << 32 | both >> 32;
        }
        plans.push(bits);
    }
    current.now = FACILITATOR;
}

#[inline(never)]
pub fn serve<A: Agent, const RECORDING: bool>(
    seats: &mut [Member<A>],
    plans: &[PlanBits],
    facilitator: &mut A::Facilitator,
    rules: &RulesOf<A>,
    context: RoundContext,
    output: &mut StepOutput<A>,
    culprit: &mut AgentId,
) {
    let current = &mut CurrentAgent::stored_in(culprit);
    let context = RoundContext { recording: RECORDING, ..context };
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
            agent.accept(grant, &mut context.turn(rules, id, None, Purpose::Accept, output));
        }
    }
    current.now = FACILITATOR;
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
    let current = &mut CurrentAgent::stored_in(culprit);
    for Member { id, agent } in seats {
        current.now = *id;
        if !agent.has_left() {
            agent.act(&mut context.turn(rules, *id, None, Purpose::Act, output));
        }
    }
    current.now = FACILITATOR;
}

/// The first `paired` seats have a partner.
#[inline(never)]
pub fn meet<A: Agent, const RECORDING: bool>(
    seats: &mut [Member<A>],
    plans: &[PlanBits],
    mut paired: usize,
    rules: &RulesOf<A>,
    context: RoundContext,
    output: &mut StepOutput<A>,
    culprit: &mut AgentId,
) {
    let current = &mut CurrentAgent::stored_in(culprit);
    let context = RoundContext { recording: RECORDING, ..context };
    let mut later = seats;
    for bits in plans {
        let chunk;
        (chunk, later) = later.split_at_mut(CHUNK.min(later.len()));
        for depth in 0..A::PREFETCH_DEPTH {
            let ahead = later.chunks(CHUNK).nth(A::PREFETCH_DEPTH - 1 - depth);
            ahead.unwrap_or_default().iter().for_each(|member| member.agent.prefetch(depth));
        }
        let (pairs, unpaired) = chunk.split_at_mut(paired.min(chunk.len()));
        let alone = bits.meets.unbounded_shr(pairs.len() as u32);
        let speakers = bits.meets ^ alone.unbounded_shl(pairs.len() as u32);
        paired -= pairs.len();
        let (pairs, _) = pairs.as_chunks_mut::<2>();
        if RECORDING {
            for seat in places(speakers) {
                let ([lower, upper], is_first) = (&mut pairs[seat / 2], seat % 2 == 0);
                let (speaker, hearer) = if is_first { (lower, upper) } else { (upper, lower) };
                exchange(speaker, hearer, is_first, rules, context, output, current);
            }
        } else {
            // Pairs share nothing, so all lower seats may go first. Then no step waits for the one
            // before it, and the processor overlaps them.
            for seat in places(speakers & LOWER_SEATS) {
                let [lower, upper] = &mut pairs[seat / 2];
                exchange(lower, upper, true, rules, context, output, current);
            }
            for seat in places(speakers & !LOWER_SEATS) {
                let [lower, upper] = &mut pairs[seat / 2];
                exchange(upper, lower, false, rules, context, output, current);
            }
        }
        for (place, Member { id, agent }) in unpaired.iter_mut().enumerate() {
            current.now = *id;
            if alone >> place & 1 == 1 && !agent.has_left() {
                agent.find_nobody(&mut context.turn(rules, *id, None, Purpose::Speak, output));
            }
        }
    }
    current.now = FACILITATOR;
}

#[inline(always)]
fn exchange<A: Agent>(
    speaker: &mut Member<A>,
    hearer: &mut Member<A>,
    is_first: bool,
    rules: &RulesOf<A>,
    context: RoundContext,
    output: &mut StepOutput<A>,
    current: &mut CurrentAgent,
) {
    let (id, partner) = (speaker.id, hearer.id);
    let speaking = Some(Meeting { partner, is_first });
    let hearing = Some(Meeting { partner: id, is_first: !is_first });
    current.now = id;
    if speaker.agent.has_left() {
        return;
    }
    let turn = &mut context.turn(rules, id, speaking, Purpose::Speak, output);
    let Some(message) = speaker.agent.speak(turn) else { return };

    current.now = partner;
    let turn = &mut context.turn(rules, partner, hearing, Purpose::Hear, output);
    let Some(reply) = hearer.agent.hear(message, turn) else { return };

    current.now = id;
    let turn = &mut context.turn(rules, id, speaking, Purpose::HearReply, output);
    speaker.agent.hear_reply(reply, turn);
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
