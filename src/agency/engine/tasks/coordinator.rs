//! The phases of a round, as the facilitator's actor leads the agents through them.

use std::mem::take;
use std::sync::Arc;
use std::vec::Drain;

use super::Shared;
use super::messages::{Message, PartnerMessage, PhasedOutput, StepRequest, StepResult};
use crate::agency::engine::actor_engine::{RoundRequest, serve};
use crate::agency::engine::actor_population::Actor;
use crate::agency::engine::mailbox::Outbox;
use crate::agency::engine::{Abort, RoundReport};
use crate::agency::output::StepOutput;
use crate::agency::{Agent, EventOf, GrantOf, prefetch};

/// How many replies ahead of its own a pair of seats is fetched.
const LOOK_AHEAD: usize = 12;

pub struct RoundCoordinator<A: Agent> {
    shared: Arc<Shared<A>>,
    round: Round<A>,
    /// The messages for the next delivery.
    outbox: Outbox<Message<A>>,
}

struct Round<A: Agent> {
    seats: Vec<Seat<A>>,
    /// How many seats, from the start, have a partner.
    paired: usize,
    events: Vec<(Position, EventOf<A>)>,
    /// All output but the events.
    output: StepOutput<A>,
}

impl<A: Agent> Default for Round<A> {
    fn default() -> Self {
        Self { seats: Vec::new(), paired: 0, events: Vec::new(), output: StepOutput::default() }
    }
}

/// What the coordinator knows of one agent during a round.
struct Seat<A: Agent> {
    actor: Actor<A>,
    grant: Option<GrantOf<A>>,
    yet_to_act: bool,
    yet_to_speak: bool,
    has_left: bool,
}

/// Where an event belongs in its round. Events of one position keep their order.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Position {
    Serving { seat: u32 },
    Acting { seat: u32 },
    Meeting { first_seat: u32 },
}

impl<A: Agent> RoundCoordinator<A> {
    pub fn new(shared: Arc<Shared<A>>) -> Self {
        Self { shared, round: Round::default(), outbox: Outbox::new() }
    }

    pub fn seat(
        &mut self,
        RoundRequest { context, actors, seating_plan, paired }: RoundRequest<A>,
    ) {
        self.shared.set_context(context);
        self.round.seats =
            seating_plan.seat(actors.into_iter().map(Seat::new), |seat| seat.actor.id);
        self.round.paired = paired;
        if self.shared.tracer.tells() {
            let id = |seat: usize| self.round.seats[seat].actor.id;
            for seat in 0..self.round.seats.len() {
                self.shared.tracer.seated(id(seat), self.round.partner_of(seat).map(id));
            }
        }
    }

    /// Asks those who have not planned ahead.
    pub async fn collect_plans(&mut self) -> Result<(), Abort> {
        self.exchange(|round, seat| {
            round.seats[seat].actor.plan.is_none().then_some(Message::Plan { seat: seat as u32 })
        })
        .await
    }

    pub fn serve_requests(&mut self, facilitator: &mut A::Facilitator) -> Result<(), Abort> {
        let (context, tracer) = (self.shared.context(), &self.shared.tracer);
        for seat in &mut self.round.seats {
            if self.shared.stop.cuts_short() {
                return Err(Abort::Stopped);
            }
            let plan = seat.actor.plan.take().expect("every plan has been collected");
            if let Some(request) = plan.request {
                seat.grant = Some(serve(facilitator, request, seat.actor.id, context, tracer)?);
            }
            (seat.yet_to_act, seat.yet_to_speak) = (true, plan.meets);
        }
        Ok(())
    }

    /// The lower seat starts, unless only the upper one will speak: that saves waking the lower twice.
    pub async fn hold_meetings(&mut self) -> Result<(), Abort> {
        self.exchange(|round, seat| {
            let speaks = |seat: usize| round.seats.get(seat).is_some_and(|seat| seat.yet_to_speak);
            let (lower, upper) = (seat & !1, seat | 1);
            let starter = if speaks(upper) && !speaks(lower) { upper } else { lower };
            (seat == starter || seat >= round.paired).then(|| round.step_request(seat, None))
        })
        .await
    }

    pub async fn remove_leavers(&mut self) -> Result<(), Abort> {
        self.exchange(|round, seat| {
            round.seats[seat].has_left.then_some(Message::Leave { seat: seat as u32 })
        })
        .await
    }

    pub fn report(&mut self) -> (RoundReport<A>, Vec<Actor<A>>) {
        let Round { seats, mut events, mut output, .. } = take(&mut self.round);
        let turns = seats.len() as u64;
        let actors: Vec<_> =
            seats.into_iter().filter(|seat| !seat.has_left).map(|seat| seat.actor).collect();
        events.sort_by_cached_key(|&(position, _)| position);
        output.events = events.into_iter().map(|(_, event)| event).collect();
        (RoundReport::new(turns, actors.len() as u32, [output]), actors)
    }

    /// Sends each seat the message that `write` has for it, and then passes on what partners say
    /// until nobody has more to do.
    async fn exchange(
        &mut self,
        write: impl Fn(&mut Round<A>, usize) -> Option<Message<A>>,
    ) -> Result<(), Abort> {
        let Self { shared, round, outbox } = self;
        for seat in 0..round.seats.len() {
            if let Some(message) = write(round, seat) {
                outbox.push(round.seats[seat].actor.address, message);
            }
        }
        let mut is_first = true;
        while !outbox.is_empty() {
            shared.trace_delivery(take(&mut is_first));
            let read = |replies: Drain<'_, _>, outbox: &mut _| round.read_replies(replies, outbox);
            shared.mailboxes.deliver(outbox, read).await?;
        }
        Ok(())
    }
}

impl<A: Agent> Round<A> {
    fn read_replies(
        &mut self,
        mut replies: Drain<'_, StepResult<A>>,
        outbox: &mut Outbox<Message<A>>,
    ) {
        while let Some(reply) = replies.next() {
            // Replies come by shard, so their seats are all over the memory.
            if let Some(later) = replies.as_slice().get(LOOK_AHEAD) {
                self.prefetch_pair(later.seat as usize);
            }
            if let Some((partner, message)) = self.handle_reply(reply) {
                outbox.push(self.seats[partner].actor.address, message);
            }
        }
    }

    /// Notes a reply, and returns a message for the partner if it has something to hear or to do.
    #[inline(always)]
    fn handle_reply(&mut self, result: StepResult<A>) -> Option<(usize, Message<A>)> {
        let StepResult { seat, said, yet_to_speak, has_left, progressed, plan, output } = result;
        self.output.progressed |= progressed;
        if let Some(output) = output {
            self.add_output(seat, *output);
        }
        let own = &mut self.seats[seat as usize];
        (own.yet_to_speak, own.has_left, own.actor.plan) = (yet_to_speak, has_left, plan);
        let opposite = self.partner_of(seat as usize)?;
        let partner = &self.seats[opposite];
        let is_due = said.is_some() || partner.yet_to_act || partner.yet_to_speak;
        is_due.then(|| (opposite, self.step_request(opposite, said)))
    }

    fn add_output(&mut self, seat: u32, phased: PhasedOutput<A>) {
        let PhasedOutput { mut output, after_serving, after_acting } = phased;
        let first_seat = self.partner_of(seat as usize).map_or(seat, |_| seat & !1);
        let position = |index| match index {
            _ if index < after_serving => Position::Serving { seat },
            _ if index < after_acting => Position::Acting { seat },
            _ => Position::Meeting { first_seat },
        };
        self.events.extend((0..).map(position).zip(output.events.drain(..)));
        self.output.append(&mut output);
    }

    #[inline]
    fn prefetch_pair(&self, seat: usize) {
        let pair = self.seats.as_ptr().wrapping_add(seat & !1);
        prefetch(pair);
        prefetch(pair.wrapping_add(2).wrapping_byte_sub(1));
    }

    #[inline]
    fn partner_of(&self, seat: usize) -> Option<usize> {
        (seat < self.paired).then_some(seat ^ 1)
    }

    #[inline(always)]
    fn step_request(&mut self, seat: usize, heard: Option<PartnerMessage<A>>) -> Message<A> {
        let partner = self.partner_of(seat).map(|partner| self.seats[partner].actor.id);
        let own = &mut self.seats[seat];
        let yet_to_act = take(&mut own.yet_to_act);
        let (grant, yet_to_speak) = (own.grant.take(), own.yet_to_speak);
        Message::Step(StepRequest {
            seat: seat as u32,
            partner,
            grant,
            yet_to_act,
            heard,
            yet_to_speak,
        })
    }
}

impl<A: Agent> Seat<A> {
    fn new(actor: Actor<A>) -> Self {
        Self { actor, grant: None, yet_to_act: false, yet_to_speak: false, has_left: false }
    }
}
