//! The phases of a round, as the facilitator's actor leads the agents through them.

use std::mem::take;
use std::sync::Arc;

use super::Shared;
use super::messages::{Message, PhasedOutput, Speech, StepRequest, StepResult};
use crate::agency::engine::actor_engine::{Actor, RoundRequest, serve};
use crate::agency::engine::{Abort, RoundReport};
use crate::agency::seating::SeatingPlan;
use crate::agency::turn::StepOutput;
use crate::agency::{Agent, EventOf, GrantOf, Seating};

pub struct RoundCoordinator<A: Agent> {
    shared: Arc<Shared<A>>,
    seating: Seating,
    /// How many the last round to begin seated.
    crowd: u32,
    round: Round<A>,
}

struct Round<A: Agent> {
    seats: Vec<Seat<A>>,
    events: Vec<(Position, EventOf<A>)>,
    progressed: bool,
}

/// What the coordinator knows of one agent during a round.
struct Seat<A: Agent> {
    actor: Actor<A>,
    grant: Option<GrantOf<A>>,
    yet_to_wake: bool,
    yet_to_speak: bool,
    has_left: bool,
}

/// Where an event belongs in its round. Events of one position keep their order.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Position {
    Serving { seat: u32 },
    Meeting { pair: u32 },
}

impl<A: Agent> RoundCoordinator<A> {
    pub fn new(shared: Arc<Shared<A>>, seating: Seating, crowd: u32) -> Self {
        let round = Round { seats: Vec::new(), events: Vec::new(), progressed: false };
        Self { shared, seating, crowd, round }
    }

    pub fn seat(&mut self, RoundRequest { context, actors }: RoundRequest<A>) {
        self.shared.set_context(context);
        let plan = SeatingPlan::new(self.seating, context.key, self.crowd);
        self.crowd = actors.len() as u32;
        self.round.seats = plan.seat(actors.into_iter().map(Seat::new), |seat| seat.actor.id);
    }

    /// Asks those who have not planned ahead.
    pub async fn collect_plans(&mut self) -> Result<(), Abort> {
        self.exchange(|round, seat| {
            round.seats[seat].actor.plan.is_none().then_some(Message::Plan { seat: seat as u32 })
        })
        .await
    }

    pub fn serve_requests(&mut self, facilitator: &mut A::Facilitator) -> Result<(), Abort> {
        let context = self.shared.context();
        for seat in &mut self.round.seats {
            if self.shared.stop.is_requested() {
                return Err(Abort::Stopped);
            }
            let plan = seat.actor.plan.take().expect("every plan has been collected");
            if let Some(request) = plan.request {
                seat.grant = Some(serve(facilitator, request, seat.actor.id, context)?);
            }
            (seat.yet_to_wake, seat.yet_to_speak) = (true, plan.meets);
        }
        Ok(())
    }

    /// The lower seat starts, unless only the upper one will speak: that saves waking the lower twice.
    pub async fn hold_meetings(&mut self) -> Result<(), Abort> {
        self.exchange(|round, seat| {
            let speaks = |seat: usize| round.seats.get(seat).is_some_and(|seat| seat.yet_to_speak);
            let (lower, upper) = (seat & !1, seat | 1);
            let starter = if speaks(upper) && !speaks(lower) { upper } else { lower };
            (seat == starter).then(|| round.step_request(seat, None))
        })
        .await
    }

    pub async fn dismiss_leavers(&mut self) -> Result<(), Abort> {
        self.exchange(|round, seat| {
            round.seats[seat].has_left.then_some(Message::Leave { seat: seat as u32 })
        })
        .await
    }

    pub fn report(&mut self) -> (RoundReport<EventOf<A>>, Vec<Actor<A>>) {
        let staying = take(&mut self.round.seats).into_iter().filter(|seat| !seat.has_left);
        let actors: Vec<_> = staying.map(|seat| seat.actor).collect();
        let mut events = take(&mut self.round.events);
        events.sort_by_cached_key(|&(position, _)| position);
        let events = events.into_iter().map(|(_, event)| event).collect();
        let output = StepOutput { events, progressed: take(&mut self.round.progressed) };
        (RoundReport::new(self.crowd.into(), actors.len() as u32, [output]), actors)
    }

    /// Sends each seat the message that `write` has for it, and then passes on what partners say
    /// until nobody has more to do.
    async fn exchange(
        &mut self,
        write: impl Fn(&mut Round<A>, usize) -> Option<Message<A>>,
    ) -> Result<(), Abort> {
        let (mailboxes, round) = (&self.shared.mailboxes, &mut self.round);
        let first = mailboxes.deliver(|shards| {
            for seat in 0..round.seats.len() {
                if let Some(message) = write(round, seat) {
                    shards.post(round.seats[seat].actor.address, message);
                }
            }
        });
        let mut has_replies = first.await?;
        while has_replies {
            let next = mailboxes.deliver(|shards| {
                shards.drain_replies(|shards, result| {
                    if let Some((partner, message)) = round.record(result) {
                        shards.post(round.seats[partner].actor.address, message);
                    }
                });
            });
            has_replies = next.await?;
        }
        Ok(())
    }
}

impl<A: Agent> Round<A> {
    /// Notes a reply, and returns a message for the partner if it has something to hear or to do.
    #[inline]
    fn record(&mut self, result: StepResult<A>) -> Option<(usize, Message<A>)> {
        let StepResult { seat, said, yet_to_speak, has_left, progressed, plan, output } = result;
        self.progressed |= progressed;
        if let Some(output) = output {
            self.add_output(seat, *output);
        }
        let (own, opposite) = (&mut self.seats[seat as usize], seat as usize ^ 1);
        (own.yet_to_speak, own.has_left, own.actor.plan) = (yet_to_speak, has_left, plan);
        let partner = self.seats.get(opposite)?;
        let is_due = said.is_some() || partner.yet_to_wake || partner.yet_to_speak;
        is_due.then(|| (opposite, self.step_request(opposite, said)))
    }

    fn add_output(&mut self, seat: u32, PhasedOutput { output, after_serving }: PhasedOutput<A>) {
        let position = |index| {
            if index < after_serving {
                Position::Serving { seat }
            } else {
                Position::Meeting { pair: seat / 2 }
            }
        };
        self.events.extend((0..).map(position).zip(output.events));
    }

    #[inline]
    fn step_request(&mut self, seat: usize, heard: Option<Speech<A>>) -> Message<A> {
        let partner = self.seats.get(seat ^ 1).map(|partner| partner.actor.id);
        let own = &mut self.seats[seat];
        own.yet_to_wake = false;
        let (grant, yet_to_speak) = (own.grant.take(), own.yet_to_speak);
        Message::Step(StepRequest { seat: seat as u32, partner, grant, heard, yet_to_speak })
    }
}

impl<A: Agent> Seat<A> {
    fn new(actor: Actor<A>) -> Self {
        Self { actor, grant: None, yet_to_wake: false, yet_to_speak: false, has_left: false }
    }
}
