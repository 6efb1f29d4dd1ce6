//! What a facilitator is, and what it is told about the population.

use std::sync::Arc;

use super::agent::Member;
use super::{Agent, AgentId, Dice, Seating};

/// The one who runs a model: it owns what the agents share, serves their requests, says when to
/// halt and what happens at the end. It never sees a meeting.
pub trait Facilitator: Sized + Send + 'static {
    /// The agents it serves.
    type Agent: Agent<Facilitator = Self>;
    /// What every agent may read and nobody changes.
    type Rules: Send + Sync + 'static;
    /// What an agent may ask for.
    type Request: Send + 'static;
    /// The answer to a request.
    type Grant: Send + 'static;
    /// What agents report through [`Turn::emit`](super::Turn::emit).
    type Event: Send + 'static;
    /// The result of a whole run.
    type Outcome;

    /// The rules. Asked once, before the first round.
    fn rules(&self) -> Arc<Self::Rules>;

    /// How agents are paired. Asked once, before the first round.
    fn seating(&self) -> Seating {
        Seating::Shuffled
    }

    /// Answers one request. Requests come one at a time, each with dice of its own.
    fn serve(&mut self, request: Self::Request, asker: AgentId, dice: &mut Dice) -> Self::Grant;

    /// Whether the run is over. Asked before each round; a run with no agent left ends anyway.
    fn should_halt(&self, census: &Census) -> bool;

    /// Makes the result, once the run has halted.
    fn conclude(self, census: &Census, survivors: Survivors<Self::Agent>) -> Self::Outcome;
}

/// Where a run stands between two rounds.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub struct Census {
    /// Rounds played.
    pub rounds: u64,
    /// Turns planned in those rounds.
    pub turns: u64,
    /// Agents at the start.
    pub population: u32,
    /// Agents that have not left.
    pub present: u32,
    /// Rounds in a row, up to now, in which no agent
    /// [noted progress](super::Turn::note_progress).
    pub quiet_rounds: u64,
}

impl Census {
    /// Before the first round.
    pub(crate) fn at_start(population: u32) -> Self {
        Self { rounds: 0, turns: 0, population, present: population, quiet_rounds: 0 }
    }
}

/// The agents present at the end. Iterating gives them by ascending number.
pub struct Survivors<A> {
    // Left as the engine held them, so that a facilitator that does not look pays nothing.
    pub(super) groups: Vec<Vec<Member<A>>>,
}

impl<A> IntoIterator for Survivors<A> {
    type Item = (AgentId, A);
    type IntoIter = std::vec::IntoIter<(AgentId, A)>;

    fn into_iter(self) -> Self::IntoIter {
        let members = self.groups.into_iter().flatten();
        let mut survivors: Vec<_> = members.map(|member| (member.id, member.agent)).collect();
        survivors.sort_unstable_by_key(|&(id, _)| id);
        survivors.into_iter()
    }
}
