//! The steps of a round for a run of seats. These are the hottest loops of the platform.
//!
//! A plan is a coin toss to the processor, and a wrong guess costs as much as a whole turn. So
//! planning only lists who asks and who meets, without a branch, and the later loops walk the lists.

use std::panic::{AssertUnwindSafe, catch_unwind};

use crate::agency::agent::Member;
use crate::agency::dice::Purpose;
use crate::agency::engine::Minutes;
use crate::agency::turn::{Notes, Stage};
use crate::agency::{Agent, AgentId, Culprit, Error, EventOf, Facilitator, RulesOf};

pub struct Table<A> {
    pub seats: Vec<Member<A>>,
    askers: SeatList,
    meeters: SeatList,
    acting: Acting,
}

impl<A> Default for Table<A> {
    fn default() -> Self {
        let (askers, meeters) = Default::default();
        Self { seats: Vec::new(), askers, meeters, acting: FACILITATOR }
    }
}

/// Whose code is running, in case it panics. No agent has the facilitator's number.
type Acting = AgentId;
const FACILITATOR: Acting = AgentId(u32::MAX);

#[derive(Default)]
struct SeatList {
    slots: Vec<u32>,
    length: usize,
}

impl SeatList {
    #[inline]
    fn room_for(&mut self, seats: usize) -> &mut [u32] {
        if self.slots.len() < seats {
            self.slots.resize(seats, 0);
        }
        &mut self.slots[..seats]
    }

    #[inline]
    fn seats(&self) -> &[u32] {
        &self.slots[..self.length]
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
        let askers = self.askers.room_for(self.seats.len());
        let meeters = self.meeters.room_for(self.seats.len());
        (self.askers.length, self.meeters.length) =
            plan(&self.seats, askers, meeters, rules, stage, &mut self.acting);
    }

    #[inline]
    pub fn serve(
        &mut self,
        facilitator: &mut A::Facilitator,
        rules: &RulesOf<A>,
        stage: Stage,
    ) -> Notes<EventOf<A>> {
        let serve = if stage.recording { serve::<A, true> } else { serve::<A, false> };
        serve(&mut self.seats, self.askers.seats(), facilitator, rules, stage, &mut self.acting)
    }

    #[inline]
    pub fn meet(&mut self, rules: &RulesOf<A>, stage: Stage) -> Notes<EventOf<A>> {
        let meet = if stage.recording { meet::<A, true> } else { meet::<A, false> };
        meet(&mut self.seats, self.meeters.seats(), rules, stage, &mut self.acting)
    }

    #[inline]
    pub fn drop_leavers(&mut self) {
        self.seats.retain(|member| stays(member, &mut self.acting));
    }

    /// Empties the table, handing on those who stay.
    #[inline]
    pub fn clear(&mut self, mut hand_on: impl FnMut(Member<A>)) {
        for member in self.seats.drain(..) {
            if stays(&member, &mut self.acting) {
                hand_on(member);
            }
        }
    }
}

#[inline]
fn stays<A: Agent>(member: &Member<A>, acting: &mut Acting) -> bool {
    *acting = member.id;
    !member.agent.has_left()
}

// The loops are functions of their own so that the compiler knows their arguments do not overlap,
// and `RECORDING` is a constant so that a silent round builds no event.

#[inline(never)]
fn plan<A: Agent>(
    seats: &[Member<A>],
    askers: &mut [u32],
    meeters: &mut [u32],
    rules: &RulesOf<A>,
    stage: Stage,
    acting: &mut Acting,
) -> (usize, usize) {
    let (mut asking, mut meeting) = (0, 0);
    for (seat, member) in seats.iter().enumerate() {
        *acting = member.id;
        let plan = member.agent.plan(&stage.preview(rules, member.id));
        askers[asking] = seat as u32;
        meeters[meeting] = seat as u32;
        asking += usize::from(plan.request.is_some());
        meeting += usize::from(plan.meets);
    }
    (asking, meeting)
}

#[inline(never)]
fn serve<A: Agent, const RECORDING: bool>(
    seats: &mut [Member<A>],
    askers: &[u32],
    facilitator: &mut A::Facilitator,
    rules: &RulesOf<A>,
    stage: Stage,
    acting: &mut Acting,
) -> Notes<EventOf<A>> {
    let stage = Stage { recording: RECORDING, ..stage };
    let mut notes = Notes::default();
    for &seat in askers {
        let Member { id, ref mut agent } = seats[seat as usize];
        *acting = id;
        // Planning again is cheaper than keeping every request.
        let Some(request) = agent.plan(&stage.preview(rules, id)).request else { continue };
        *acting = FACILITATOR;
        let grant = facilitator.serve(request, id, &mut stage.key.dice(Purpose::Serve, id.0));
        *acting = id;
        agent.accept(grant, &mut stage.turn(rules, id, None, Purpose::Accept, &mut notes));
    }
    notes
}

#[inline(never)]
fn meet<A: Agent, const RECORDING: bool>(
    seats: &mut [Member<A>],
    meeters: &[u32],
    rules: &RulesOf<A>,
    stage: Stage,
    acting: &mut Acting,
) -> Notes<EventOf<A>> {
    let stage = Stage { recording: RECORDING, ..stage };
    let mut notes = Notes::default();
    for &seat in meeters {
        let (seat, opposite) = (seat as usize, seat as usize ^ 1);
        let id = seats[seat].id;
        *acting = id;
        if seats[seat].agent.has_left() {
            continue;
        }
        let Some(partner) = seats.get(opposite).map(|member| member.id) else {
            let turn = &mut stage.turn(rules, id, None, Purpose::Speak, &mut notes);
            seats[seat].agent.find_nobody(turn);
            continue;
        };
        let turn = &mut stage.turn(rules, id, Some(partner), Purpose::Speak, &mut notes);
        let Some(message) = seats[seat].agent.speak(turn) else { continue };

        *acting = partner;
        let turn = &mut stage.turn(rules, partner, Some(id), Purpose::Hear, &mut notes);
        let Some(reply) = seats[opposite].agent.hear(message, turn) else { continue };

        *acting = id;
        let turn = &mut stage.turn(rules, id, Some(partner), Purpose::HearReply, &mut notes);
        seats[seat].agent.hear_reply(reply, turn);
    }
    notes
}
