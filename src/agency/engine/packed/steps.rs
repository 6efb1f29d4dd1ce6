//! The steps of a round: the hottest loops of the platform.
//!
//! A plan is a coin toss to the processor, and a wrong guess costs as much as a whole turn. So
//! planning only marks who asks and who meets, without a branch, and the later loops walk the marks.
//!
//! Each loop is a function of its own so that the compiler knows its arguments do not overlap, and
//! `RECORDING` is a constant so that a silent round builds no event.

use std::num::NonZeroU64;

use super::lobby::Sorter;
use crate::agency::agent::Member;
use crate::agency::dice::Purpose;
use crate::agency::seating::Chart;
use crate::agency::turn::{Notes, Stage};
use crate::agency::{Agent, AgentId, EventOf, Facilitator, RulesOf};

/// No agent has this number.
pub const FACILITATOR: AgentId = AgentId(u32::MAX);

/// Whose code is running, in case it panics. It reaches memory only when a loop ends or unwinds.
struct Acting<'a> {
    now: AgentId,
    last: &'a mut AgentId,
}

impl<'a> Acting<'a> {
    #[inline(always)]
    fn noted_in(last: &'a mut AgentId) -> Self {
        Self { now: FACILITATOR, last }
    }
}

impl Drop for Acting<'_> {
    #[inline(always)]
    fn drop(&mut self) {
        *self.last = self.now;
    }
}

/// The seats of a bench, whose plans fit one word.
const BENCH: usize = 64;
const LOWER_SEATS: u64 = 0x5555_5555_5555_5555;

/// What the seats of one bench have planned, as a bit for each.
#[derive(Clone, Copy)]
pub struct Plans {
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
    agenda: &mut Vec<Plans>,
    rules: &RulesOf<A>,
    stage: Stage,
    culprit: &mut AgentId,
) {
    let acting = &mut Acting::noted_in(culprit);
    agenda.clear();
    for bench in seats.chunks(BENCH) {
        let (mut asks, mut meets) = (0, 0);
        for member in bench.iter().rev() {
            acting.now = member.id;
            let plan = member.agent.plan(&stage.preview(rules, member.id));
            asks = 2 * asks + u64::from(plan.request.is_some());
            meets = 2 * meets + u64::from(plan.meets);
        }
        agenda.push(Plans { asks, meets });
    }
}

#[inline(never)]
pub fn serve<A: Agent, const RECORDING: bool>(
    seats: &mut [Member<A>],
    agenda: &[Plans],
    facilitator: &mut A::Facilitator,
    rules: &RulesOf<A>,
    stage: Stage,
    culprit: &mut AgentId,
) -> Notes<EventOf<A>> {
    let acting = &mut Acting::noted_in(culprit);
    let stage = Stage { recording: RECORDING, ..stage };
    let mut notes = Notes::default();
    for (bench, plans) in seats.chunks_mut(BENCH).zip(agenda) {
        for seat in places(plans.asks) {
            let Member { id, ref mut agent } = bench[seat];
            acting.now = id;
            // Planning again is cheaper than keeping every request.
            let Some(request) = agent.plan(&stage.preview(rules, id)).request else { continue };
            acting.now = FACILITATOR;
            let grant = facilitator.serve(request, id, &mut stage.key.dice(Purpose::Serve, id.0));
            acting.now = id;
            agent.accept(grant, &mut stage.turn(rules, id, None, Purpose::Accept, &mut notes));
        }
    }
    notes
}

#[inline(never)]
pub fn meet<A: Agent, const RECORDING: bool>(
    seats: &mut [Member<A>],
    agenda: &[Plans],
    rules: &RulesOf<A>,
    stage: Stage,
    culprit: &mut AgentId,
) -> Notes<EventOf<A>> {
    let acting = &mut Acting::noted_in(culprit);
    let stage = Stage { recording: RECORDING, ..stage };
    let mut notes = Notes::default();
    for (bench, plans) in seats.chunks_mut(BENCH).zip(agenda) {
        let (pairs, odd_seat) = bench.as_chunks_mut::<2>();
        let alone = if odd_seat.is_empty() { 0 } else { plans.meets & 1 << (2 * pairs.len()) };
        let paired = plans.meets ^ alone;
        if RECORDING {
            for seat in places(paired) {
                let [lower, upper] = &mut pairs[seat / 2];
                let (speaker, hearer) = if seat % 2 == 0 { (lower, upper) } else { (upper, lower) };
                converse(speaker, hearer, rules, stage, &mut notes, acting);
            }
        } else {
            // Pairs share nothing, so all lower seats may go first. Then no step waits for the one
            // before it, and the processor overlaps them.
            for seat in places(paired & LOWER_SEATS) {
                let [lower, upper] = &mut pairs[seat / 2];
                converse(lower, upper, rules, stage, &mut notes, acting);
            }
            for seat in places(paired & !LOWER_SEATS) {
                let [lower, upper] = &mut pairs[seat / 2];
                converse(upper, lower, rules, stage, &mut notes, acting);
            }
        }
        if let ([Member { id, agent }], 1..) = (odd_seat, alone) {
            acting.now = *id;
            if !agent.has_left() {
                agent.find_nobody(&mut stage.turn(rules, *id, None, Purpose::Speak, &mut notes));
            }
        }
    }
    notes
}

#[inline(always)]
fn converse<A: Agent>(
    speaker: &mut Member<A>,
    hearer: &mut Member<A>,
    rules: &RulesOf<A>,
    stage: Stage,
    notes: &mut Notes<EventOf<A>>,
    acting: &mut Acting,
) {
    let (id, partner) = (speaker.id, hearer.id);
    acting.now = id;
    if speaker.agent.has_left() {
        return;
    }
    let turn = &mut stage.turn(rules, id, Some(partner), Purpose::Speak, notes);
    let Some(message) = speaker.agent.speak(turn) else { return };

    acting.now = partner;
    let turn = &mut stage.turn(rules, partner, Some(id), Purpose::Hear, notes);
    let Some(reply) = hearer.agent.hear(message, turn) else { return };

    acting.now = id;
    let turn = &mut stage.turn(rules, id, Some(partner), Purpose::HearReply, notes);
    speaker.agent.hear_reply(reply, turn);
}

/// Empties the seats, sending those who stay to their buckets in the next round's `chart`.
#[inline(never)]
pub fn send_on<A: Agent>(
    seats: &mut Vec<Member<A>>,
    sorter: &mut Sorter<A>,
    chart: Chart,
    culprit: &mut AgentId,
) {
    let acting = &mut Acting::noted_in(culprit);
    let mut send = sorter.sending(chart);
    let mut members = seats.drain(..);
    // Looking first lets a member be moved whole, where the compiler would take it apart.
    while let [Member { id, agent }, ..] = members.as_slice() {
        acting.now = *id;
        let bucket = (!agent.has_left()).then(|| chart.bucket_of(*id));
        if let (Some(member), Some(bucket)) = (members.next(), bucket) {
            send(member, bucket);
        }
    }
}

#[inline]
pub fn drop_leavers<A: Agent>(seats: &mut Vec<Member<A>>, culprit: &mut AgentId) {
    let acting = &mut Acting::noted_in(culprit);
    seats.retain(|member| {
        acting.now = member.id;
        !member.agent.has_left()
    });
}
