//! The loop of one free-running agent.

use std::future::poll_fn;
use std::sync::{Arc, MutexGuard};

use super::Commons;
use super::floor::{Errand, Floor};
use crate::agency::agent::Member;
use crate::agency::dice::Purpose;
use crate::agency::engine::Setback;
use crate::agency::engine::sync::contend;
use crate::agency::turn::{Notes, Stage};
use crate::agency::{Agent, AgentId, Culprit, Error, EventOf, Turn};

pub async fn live<A: Agent>(member: Member<A>, commons: Arc<Commons<A>>) {
    let mut life = Life { member, errands: 0, has_left: false };
    let id = life.member.id;
    while !life.has_left {
        let errand = poll_fn(|context| commons.floor().poll_errand(id, context.waker())).await;
        life.errands += 1;
        let done = match errand {
            Errand::Retire => {
                // The actor outlives the agents unless the whole runtime is shutting down.
                let _ = commons.retirees.send(life.member);
                return;
            }
            _ if commons.stop.is_requested() => Err(Setback::Stopped),
            Errand::TakeTurn(stage) => life.take_turn(stage, &commons).await,
            Errand::Hear(stage, speaker, message) => life.hear(stage, speaker, message, &commons),
        };
        if let Err(setback) = done {
            return commons.floor().abandon(setback);
        }
        tokio::task::yield_now().await;
    }
}

impl<A: Agent> Commons<A> {
    fn floor(&self) -> MutexGuard<'_, Floor<A>> {
        contend(&self.floor)
    }
}

struct Life<A> {
    member: Member<A>,
    /// Keys the dice, since an agent may act many times in a round.
    errands: u64,
    has_left: bool,
}

impl<A: Agent> Life<A> {
    async fn take_turn(&mut self, stage: Stage, commons: &Commons<A>) -> Result<(), Setback> {
        let stage = self.own(stage);
        let id = self.member.id;
        let meets = self.plan_and_ask(stage, commons)?;
        let mut notes = Notes::default();
        if meets
            && !self.has_left
            && let Some(partner) = self.speak(stage, commons, &mut notes)?
            && let Some(reply) = poll_fn(|cx| commons.floor().poll_answer(id, cx.waker())).await
        {
            let turn =
                stage.turn(&*commons.rules, id, Some(partner), Purpose::HearReply, &mut notes);
            self.step(turn, |agent, turn| agent.hear_reply(reply, turn))?;
        }
        let mut floor = commons.floor();
        floor.hand_in(notes);
        floor.finish_turn(id, self.has_left);
        Ok(())
    }

    /// Returns whether the agent plans a meeting.
    fn plan_and_ask(&mut self, stage: Stage, commons: &Commons<A>) -> Result<bool, Error> {
        let id = self.member.id;
        let plan = self.step(stage.preview(&*commons.rules, id), |agent, turn| agent.plan(turn))?;
        if let Some(request) = plan.request {
            // One lock over both steps, so that the events tell grants in the order they were made.
            let mut floor = commons.floor();
            let grant = commons.host.serve(request, id, stage)?;
            let turn = stage.turn(&*commons.rules, id, None, Purpose::Accept, &mut floor.notes);
            self.step(turn, |agent, turn| agent.accept(grant, turn))?;
        }
        Ok(plan.meets)
    }

    /// Returns the partner, if there is one and it was told something.
    fn speak(
        &mut self,
        stage: Stage,
        commons: &Commons<A>,
        notes: &mut Notes<EventOf<A>>,
    ) -> Result<Option<AgentId>, Error> {
        let id = self.member.id;
        let partner = commons.floor().claim_partner();
        let turn = stage.turn(&*commons.rules, id, partner, Purpose::Speak, notes);
        let Some(partner) = partner else {
            return self.step(turn, A::find_nobody).map(|()| None);
        };
        let message = self.step(turn, A::speak)?;
        let told = message.is_some().then_some(partner);
        let mut floor = commons.floor();
        floor.hand_in(std::mem::take(notes));
        floor.tell(partner, id, message);
        Ok(told)
    }

    fn hear(
        &mut self,
        stage: Stage,
        speaker: AgentId,
        message: A::Message,
        commons: &Commons<A>,
    ) -> Result<(), Setback> {
        let id = self.member.id;
        let mut notes = Notes::default();
        let turn =
            self.own(stage).turn(&*commons.rules, id, Some(speaker), Purpose::Hear, &mut notes);
        let reply = self.step(turn, |agent, turn| agent.hear(message, turn))?;
        let mut floor = commons.floor();
        floor.hand_in(notes);
        floor.answer(speaker, reply);
        if self.has_left {
            floor.depart(id);
        }
        Ok(())
    }

    fn own(&self, stage: Stage) -> Stage {
        Stage { key: stage.key.branch(self.errands), ..stage }
    }

    /// Runs one step of the model's code, and notes whether the agent has left with it.
    fn step<'a, T>(
        &mut self,
        mut turn: Turn<'a, A>,
        act: impl FnOnce(&mut A, &mut Turn<'a, A>) -> T,
    ) -> Result<T, Error> {
        Culprit::agent::<A>(self.member.id).watch(turn.round(), || {
            let result = act(&mut self.member.agent, &mut turn);
            self.has_left = self.member.agent.has_left();
            result
        })
    }
}
