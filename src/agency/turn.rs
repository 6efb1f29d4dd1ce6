//! What an agent can see and do during one step of its turn.

use super::{Agent, AgentId, Dice, EventOf, RulesOf};
use super::{Key, Purpose};

/// What an agent may know and do in one step: its rules, its dice and its way to report.
pub struct Turn<'a, A: Agent> {
    id: AgentId,
    partner: Option<AgentId>,
    rules: &'a RulesOf<A>,
    context: RoundContext,
    dice: Dice,
    output: Option<&'a mut StepOutput<EventOf<A>>>,
}

impl<A: Agent> Turn<'_, A> {
    /// The agent's own number.
    #[inline]
    pub fn id(&self) -> AgentId {
        self.id
    }

    /// The other party while speaking or hearing; `None` in the other steps.
    #[inline]
    pub fn partner(&self) -> Option<AgentId> {
        self.partner
    }

    /// The round, counted from 1.
    #[inline]
    pub fn round(&self) -> u64 {
        self.context.round
    }

    /// The agent's luck for this turn: dice that roll the same each time they are asked for, so a
    /// later step can see again what the plan was made from.
    #[inline]
    pub fn luck(&self) -> Dice {
        self.context.key.dice(Purpose::Luck, self.id.0)
    }

    /// This step's own dice.
    #[inline]
    pub fn dice(&mut self) -> &mut Dice {
        &mut self.dice
    }

    /// Reports an event. It is dropped, at no cost, when nobody
    /// [records](super::Simulation::record_events).
    #[inline]
    pub fn emit(&mut self, event: EventOf<A>) {
        if let (true, Some(output)) = (self.context.recording, &mut self.output) {
            output.events.push(event);
        }
    }

    /// Says whether this step moved the model towards its end. Rounds in which no step did are
    /// counted in [`Census::quiet_rounds`](super::Census::quiet_rounds).
    #[inline]
    pub fn note_progress(&mut self, progressed: bool) {
        if let Some(output) = &mut self.output {
            output.progressed |= progressed;
        }
    }
}

impl<'a, A: Agent> Turn<'a, A> {
    /// The model's read-only rules.
    #[inline]
    pub fn rules(&self) -> &'a RulesOf<A> {
        self.rules
    }
}

/// The facts of one round that all its turns share.
#[derive(Debug, Clone, Copy)]
pub(super) struct RoundContext {
    pub round: u64,
    pub key: Key,
    pub recording: bool,
}

impl RoundContext {
    #[inline]
    pub fn new(seed: u64, round: u64, recording: bool) -> Self {
        Self { round, key: Key::new(seed, round), recording }
    }

    /// The read-only turn from which an agent plans.
    #[inline]
    pub fn planning_turn<A: Agent>(self, rules: &RulesOf<A>, id: AgentId) -> Turn<'_, A> {
        let dice = self.key.dice(Purpose::Luck, id.0);
        Turn { id, partner: None, rules, context: self, dice, output: None }
    }

    #[inline]
    pub fn turn<'a, A: Agent>(
        self,
        rules: &'a RulesOf<A>,
        id: AgentId,
        partner: Option<AgentId>,
        purpose: Purpose,
        output: &'a mut StepOutput<EventOf<A>>,
    ) -> Turn<'a, A> {
        let dice = self.key.dice(purpose, id.0);
        Turn { id, partner, rules, context: self, dice, output: Some(output) }
    }
}

/// What agents reported in a run of steps.
pub(super) struct StepOutput<Event> {
    pub events: Vec<Event>,
    pub progressed: bool,
}

impl<Event> Default for StepOutput<Event> {
    fn default() -> Self {
        Self { events: Vec::new(), progressed: false }
    }
}
