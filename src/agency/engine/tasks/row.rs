//! A row of neighbouring seats, handed from task to task. Only its holder touches it, and the
//! holder touches only its own agent, so the steps of a pair happen in the promised order.

use std::mem::{replace, take};

use crate::agency::dice::Purpose;
use crate::agency::engine::Minutes;
use crate::agency::turn::Stage;
use crate::agency::{Agent, AgentId, Error, EventOf, GrantOf, Plan, RequestOf, RulesOf};

/// What the facilitator and one agent tell each other about a round.
pub struct Seat<A: Agent> {
    pub id: AgentId,
    pub has_left: bool,
    visited: bool,
    grant: Option<GrantOf<A>>,
    yet_to_speak: bool,
    upcoming: Plan<RequestOf<A>>,
}

impl<A: Agent> Seat<A> {
    pub fn new(id: AgentId) -> Self {
        let upcoming = Plan::rest();
        Self { id, has_left: false, visited: false, grant: None, yet_to_speak: false, upcoming }
    }

    /// Makes the upcoming plan the present one, and has its request served.
    pub fn begin_round(
        &mut self,
        serve: impl FnOnce(RequestOf<A>, AgentId) -> Result<GrantOf<A>, Error>,
    ) -> Result<(), Error> {
        let plan = replace(&mut self.upcoming, Plan::rest());
        self.grant = plan.request.map(|request| serve(request, self.id)).transpose()?;
        self.yet_to_speak = plan.meets;
        self.visited = false;
        Ok(())
    }
}

pub struct Row<A: Agent> {
    pub index: usize,
    pub seats: Vec<Seat<A>>,
    pub minutes: Minutes<EventOf<A>>,
    stage: Stage,
    upcoming: Stage,
    /// The seat whose agent holds the row.
    holder: usize,
    message: Option<A::Message>,
    reply: Option<A::Reply>,
}

impl<A: Agent> Row<A> {
    pub fn new(index: usize, seats: Vec<Seat<A>>, stage: Stage, upcoming: Stage) -> Self {
        let minutes = Minutes::default();
        Self { index, seats, minutes, stage, upcoming, holder: 0, message: None, reply: None }
    }

    pub fn first(&self) -> AgentId {
        self.seats[0].id
    }

    /// The round to name in a fault; the roll call before the first counts as the first.
    pub fn round(&self) -> u64 {
        self.stage.round.max(1)
    }

    /// Takes every step that the holder's agent can take now, and says who gets the row next.
    pub fn visit(&mut self, agent: &mut A, rules: &RulesOf<A>) -> Option<AgentId> {
        let partner = self.seats.get(self.holder ^ 1).map(|seat| seat.id);
        let seat = &mut self.seats[self.holder];
        let (id, stage) = (seat.id, self.stage);
        let Minutes { serving, meeting } = &mut self.minutes;

        if let Some(grant) = seat.grant.take() {
            agent.accept(grant, &mut stage.turn(rules, id, None, Purpose::Accept, serving));
        }
        if let Some(reply) = self.reply.take() {
            agent.hear_reply(
                reply,
                &mut stage.turn(rules, id, partner, Purpose::HearReply, meeting),
            );
        }
        if let Some(message) = self.message.take() {
            self.reply =
                agent.hear(message, &mut stage.turn(rules, id, partner, Purpose::Hear, meeting));
        }
        // A reply is delivered before its sender speaks in turn.
        if self.reply.is_none() && take(&mut seat.yet_to_speak) && !agent.has_left() {
            let turn = &mut stage.turn(rules, id, partner, Purpose::Speak, meeting);
            match partner {
                Some(_) => self.message = agent.speak(turn),
                None => agent.find_nobody(turn),
            }
        }

        // Planning now saves waking the task for it. A later visit plans again.
        seat.visited = true;
        seat.has_left = stage.round > 0 && agent.has_left();
        if !seat.has_left {
            seat.upcoming = agent.plan(&self.upcoming.preview(rules, id));
        }
        self.pass_on()
    }

    fn pass_on(&mut self) -> Option<AgentId> {
        let in_flight = self.message.is_some() || self.reply.is_some();
        let partner = self.seats.get(self.holder ^ 1);
        let partner_is_due =
            partner.is_some_and(|seat| in_flight || !seat.visited || seat.yet_to_speak);
        self.holder = if partner_is_due { self.holder ^ 1 } else { (self.holder | 1) + 1 };
        self.seats.get(self.holder).map(|seat| seat.id)
    }
}
