//! What the usher and an agent tell each other, and what the agent does in between.

use crate::agency::dice::Purpose;
use crate::agency::turn::{Notes, Stage};
use crate::agency::{Agent, AgentId, Culprit, Error, EventOf, GrantOf, Plan, RequestOf, RulesOf};

pub enum Letter<A: Agent> {
    /// Plan this round's turn.
    RollCall {
        seat: u32,
    },
    Cue(Cue<A>),
    /// The agent has left: drop it and end its task.
    Farewell,
}

/// Take every step that can be taken now. Only one of a pair has a cue at a time.
pub struct Cue<A: Agent> {
    pub seat: u32,
    pub partner: Option<AgentId>,
    pub grant: Option<GrantOf<A>>,
    pub heard: Option<Words<A>>,
    pub yet_to_speak: bool,
}

pub enum Words<A: Agent> {
    Message(A::Message),
    Reply(A::Reply),
}

pub struct Receipt<A: Agent> {
    pub seat: u32,
    pub said: Option<Words<A>>,
    pub yet_to_speak: bool,
    pub has_left: bool,
    pub plan: Option<Plan<RequestOf<A>>>,
}

/// The round being played, and the next, for which agents plan ahead.
#[derive(Clone, Copy)]
pub struct Agenda {
    pub stage: Stage,
    pub upcoming: Stage,
}

/// What agents have handed in during a sweep.
pub struct Tray<A: Agent> {
    pub receipts: Vec<Receipt<A>>,
    pub notes: Notes<EventOf<A>>,
    /// Where each event of the notes belongs in its round.
    pub ranks: Vec<Rank>,
}

/// Events of one rank keep the order in which they were emitted.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Rank {
    Serving { seat: u32 },
    Meeting { pair: u32 },
}

impl<A: Agent> Default for Tray<A> {
    fn default() -> Self {
        Self { receipts: Vec::new(), notes: Notes::default(), ranks: Vec::new() }
    }
}

/// An agent that has been woken by a letter.
pub struct Reader<'a, A: Agent> {
    pub id: AgentId,
    pub rules: &'a RulesOf<A>,
    pub agenda: Agenda,
    pub tray: &'a mut Tray<A>,
}

impl<A: Agent> Reader<'_, A> {
    pub fn read(mut self, letter: Letter<A>, holding: &mut Option<A>) -> Result<(), Error> {
        let Self { id, rules, agenda: Agenda { stage, upcoming }, .. } = self;
        let (culprit, round) = (Culprit::agent::<A>(id), stage.round);
        let _span = tracing::trace_span!("task", noun = A::NOUN, id = id.0, round).entered();
        tracing::trace!("woken");

        let agent = holding.as_mut().expect("a task ends with its agent");
        let receipt = match letter {
            Letter::Farewell => return culprit.watch(round, || drop(holding.take())),
            Letter::RollCall { seat } => {
                let plan = Some(culprit.watch(round, || agent.plan(&stage.preview(rules, id)))?);
                Receipt { seat, said: None, yet_to_speak: false, has_left: false, plan }
            }
            Letter::Cue(cue) => {
                let mut receipt = culprit.watch(round, || self.act(cue, agent))?;
                // Planning now saves waking the task for it. A panic is no fault yet, since that
                // round may never start; if it does, a roll call asks again.
                if !receipt.has_left {
                    let plan = || agent.plan(&upcoming.preview(rules, id));
                    receipt.plan = culprit.watch(round, plan).ok();
                }
                receipt
            }
        };
        self.tray.receipts.push(receipt);
        Ok(())
    }

    fn act(&mut self, cue: Cue<A>, agent: &mut A) -> Receipt<A> {
        let Cue { seat, partner, grant, heard, mut yet_to_speak } = cue;
        let (id, rules, stage) = (self.id, self.rules, self.agenda.stage);
        let Tray { notes, ranks, .. } = self.tray;

        if let Some(grant) = grant {
            agent.accept(grant, &mut stage.turn(rules, id, None, Purpose::Accept, notes));
            ranks.resize(notes.events.len(), Rank::Serving { seat });
        }
        let mut said = match heard {
            Some(Words::Message(message)) => {
                let turn = &mut stage.turn(rules, id, partner, Purpose::Hear, notes);
                agent.hear(message, turn).map(Words::Reply)
            }
            Some(Words::Reply(reply)) => {
                let turn = &mut stage.turn(rules, id, partner, Purpose::HearReply, notes);
                agent.hear_reply(reply, turn);
                None
            }
            None => None,
        };
        // A reply is delivered before its sender speaks in turn.
        if said.is_none() && std::mem::take(&mut yet_to_speak) && !agent.has_left() {
            let turn = &mut stage.turn(rules, id, partner, Purpose::Speak, notes);
            match partner {
                Some(_) => said = agent.speak(turn).map(Words::Message),
                None => agent.find_nobody(turn),
            }
        }
        ranks.resize(notes.events.len(), Rank::Meeting { pair: seat / 2 });
        Receipt { seat, said, yet_to_speak, has_left: agent.has_left(), plan: None }
    }
}
