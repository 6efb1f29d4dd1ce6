//! The loop of one free-running agent. Each waking of its task reads a letter or asks the floor for
//! an errand, and takes at most one turn, so that the agent is available in between.

use std::future::poll_fn;
use std::sync::Arc;
use std::task::{Poll, Waker};

use super::Commons;
use super::floor::Errand;
use crate::agency::agent::Member;
use crate::agency::dice::Purpose;
use crate::agency::engine::Setback;
use crate::agency::turn::{Notes, Stage};
use crate::agency::{Agent, AgentId, Culprit, Error, EventOf, RequestOf, Turn};

pub struct Letter<A: Agent> {
    stage: Stage,
    from: AgentId,
    words: Words<A>,
}

enum Words<A: Agent> {
    /// A speaker that is leaving must be answered, since only its own task can drop it.
    Message {
        message: A::Message,
        is_leaving: bool,
    },
    Answer(Option<A::Reply>),
}

/// An agent's whole life. An `async fn` would keep room for the agent twice, and for a turn.
pub fn live<A: Agent>(member: Member<A>, commons: Arc<Commons<A>>) -> impl Future<Output = ()> {
    let mut life = Life { id: member.id, agent: Some(member.agent), errands: 0 };
    poll_fn(move |context| {
        let notes = Notes::default();
        let mut waking = Waking { life: &mut life, commons: &commons, notes, has_left: false };
        match waking.advance(context.waker()) {
            Ok(()) if life.agent.is_some() => return Poll::Pending,
            Ok(()) => {}
            Err(setback) => commons.floor().abandon(setback),
        }
        commons.mailbox(life.id).vacate();
        Poll::Ready(())
    })
}

struct Life<A> {
    id: AgentId,
    agent: Option<A>,
    /// Keys the dice, since an agent may act many times in a round.
    errands: u32,
}

struct Waking<'a, A: Agent> {
    life: &'a mut Life<A>,
    commons: &'a Commons<A>,
    /// What is yet to be handed in.
    notes: Notes<EventOf<A>>,
    has_left: bool,
}

impl<A: Agent> Waking<'_, A> {
    fn advance(&mut self, waker: &Waker) -> Result<(), Setback> {
        let (id, commons) = (self.life.id, self.commons);
        let errand = match commons.mailbox(id).take(waker) {
            None => commons.floor().errand(id),
            Some(Letter { stage, from, words: Words::Message { message, is_leaving } }) => {
                self.hear(stage, from, message, is_leaving)?
            }
            Some(Letter { stage, from, words: Words::Answer(reply) }) => {
                self.step(stage, Some(from), Purpose::HearReply, |agent, turn| {
                    reply.map(|reply| agent.hear_reply(reply, turn))
                })?;
                return Ok(self.finish_turn(stage, waker)?);
            }
        };
        match errand {
            Errand::Wait => {}
            Errand::TakeTurn(_) if commons.stop.is_requested() => return Err(Setback::Stopped),
            Errand::TakeTurn(stage) => self.take_turn(stage, waker)?,
            Errand::Retire => {
                if let Some(agent) = self.life.agent.take() {
                    // Fails only once the actor has given the run up.
                    let _ = commons.retirees.send(Member { id, agent });
                }
            }
        }
        Ok(())
    }

    fn take_turn(&mut self, stage: Stage, waker: &Waker) -> Result<(), Error> {
        self.life.errands = self.life.errands.wrapping_add(1);
        let preview = self.own(stage).preview(&*self.commons.rules, self.life.id);
        let plan = self.step(stage, None, Purpose::Luck, |agent, _| agent.plan(&preview))?;
        if let Some(request) = plan.request {
            self.ask(stage, request)?;
        }
        let is_waiting = plan.meets && !self.has_left && self.speak(stage)?;
        if is_waiting { Ok(()) } else { self.finish_turn(stage, waker) }
    }

    fn ask(&mut self, stage: Stage, request: RequestOf<A>) -> Result<(), Error> {
        let commons = self.commons;
        // Held over both steps, so that the events tell grants in the order they were made.
        let floor = stage.recording.then(|| commons.floor());
        let grant = commons.host.serve(request, self.life.id, self.own(stage))?;
        self.step(stage, None, Purpose::Accept, |agent, turn| agent.accept(grant, turn))?;
        if let Some(mut floor) = floor {
            floor.hand_in(&mut self.notes);
        }
        Ok(())
    }

    /// Returns whether a partner has been sent a message, and so will see to the end of the turn.
    fn speak(&mut self, stage: Stage) -> Result<bool, Error> {
        let commons = self.commons;
        let Some(partner) = commons.floor().claim_partner() else {
            return self.step(stage, None, Purpose::Speak, A::find_nobody).map(|()| false);
        };
        let message = self.step(stage, Some(partner), Purpose::Speak, A::speak)?;
        if !self.notes.events.is_empty() || self.notes.progressed {
            commons.floor().hand_in(&mut self.notes);
        }
        let Some(message) = message else {
            commons.floor().release(partner, false);
            commons.mailbox(partner).knock();
            return Ok(false);
        };
        let words = Words::Message { message, is_leaving: self.has_left };
        commons.mailbox(partner).put(Letter { stage, from: self.life.id, words });
        Ok(true)
    }

    /// Hears a message, and returns what to do next.
    fn hear(
        &mut self,
        stage: Stage,
        speaker: AgentId,
        message: A::Message,
        is_leaving: bool,
    ) -> Result<Errand, Error> {
        let (id, commons) = (self.life.id, self.commons);
        self.life.errands = self.life.errands.wrapping_add(1);
        let reply = self
            .step(stage, Some(speaker), Purpose::Hear, |agent, turn| agent.hear(message, turn))?;
        self.drop_if_left(stage)?;
        let answers = reply.is_some() || is_leaving;

        let mut floor = commons.floor();
        floor.hand_in(&mut self.notes);
        floor.release(id, self.has_left);
        if !answers {
            floor.finish_turn(speaker, false);
        }
        let errand = floor.errand(id);
        drop(floor);
        if answers {
            commons.mailbox(speaker).put(Letter { stage, from: id, words: Words::Answer(reply) });
        } else {
            commons.mailbox(speaker).knock();
        }
        Ok(errand)
    }

    fn finish_turn(&mut self, stage: Stage, waker: &Waker) -> Result<(), Error> {
        self.drop_if_left(stage)?;
        let mut floor = self.commons.floor();
        floor.hand_in(&mut self.notes);
        floor.finish_turn(self.life.id, self.has_left);
        drop(floor);
        // The next turn comes after the other tasks have had the thread.
        waker.wake_by_ref();
        Ok(())
    }

    fn drop_if_left(&mut self, stage: Stage) -> Result<(), Error> {
        let leaver = self.life.agent.take_if(|_| self.has_left);
        Culprit::agent::<A>(self.life.id).watch(stage.round, || drop(leaver))
    }

    fn own(&self, stage: Stage) -> Stage {
        Stage { key: stage.key.branch(self.life.errands.into()), ..stage }
    }

    /// Runs one step of the model's code, and notes whether the agent has left with it.
    fn step<T>(
        &mut self,
        stage: Stage,
        partner: Option<AgentId>,
        purpose: Purpose,
        act: impl FnOnce(&mut A, &mut Turn<'_, A>) -> T,
    ) -> Result<T, Error> {
        let (id, rules) = (self.life.id, &*self.commons.rules);
        let mut turn = self.own(stage).turn(rules, id, partner, purpose, &mut self.notes);
        let agent = self.life.agent.as_mut().expect("a task ends with its agent");
        Culprit::agent::<A>(id).watch(stage.round, || {
            let result = act(agent, &mut turn);
            self.has_left = agent.has_left();
            result
        })
    }
}
