//! The arena as the facilitator: it says who starts, rolls the d20, and decides the end and the result.

use std::sync::Arc;

use super::agent::FighterAgent;
use super::{D20, Reason, Side, Status, Summary, Turn, Verdict};
use crate::agency::{AgentId, Census, Dice, Facilitator, Seating, Survivors};

/// A fighter's request for a d20.
pub(super) struct RollRequest;

#[derive(Clone, Copy)]
pub(super) struct Schedule {
    pub first: Side,
    pub turns: u64,
}

pub(super) struct Arena {
    schedule: Schedule,
    /// Rolls to use in place of the seed's.
    loaded: Option<Arc<[u8]>>,
    rolls: usize,
}

impl Arena {
    pub fn new(schedule: Schedule, loaded: Option<Arc<[u8]>>) -> Self {
        Self { schedule, loaded, rolls: 0 }
    }

    /// How many dice were loaded, if more than that have been asked for.
    pub fn too_few_dice(&self) -> Option<usize> {
        self.loaded.as_deref().map(<[u8]>::len).filter(|&loaded| self.rolls > loaded)
    }
}

impl Facilitator for Arena {
    type Agent = FighterAgent;
    type Rules = Schedule;
    type Request = RollRequest;
    type Grant = Option<u8>;
    type Event = Turn;
    type Outcome = Summary;

    fn rules(&self) -> Arc<Schedule> {
        Arc::new(self.schedule)
    }

    fn seating(&self) -> Seating {
        Seating::Fixed
    }

    fn serve(&mut self, _: RollRequest, _: AgentId, dice: &mut Dice) -> Option<u8> {
        self.rolls += 1;
        match &self.loaded {
            Some(loaded) => loaded.get(self.rolls - 1).copied(),
            None => Some(1 + dice.below(D20.into()) as u8),
        }
    }

    fn should_halt(&self, census: &Census) -> bool {
        census.rounds >= self.schedule.turns || self.too_few_dice().is_some()
    }

    fn conclude(self, census: &Census, survivors: Survivors<FighterAgent>) -> Summary {
        let mut agents = survivors.into_iter().map(|(_, agent)| agent);
        let [orc, knight] = Side::BOTH.map(|_| agents.next().expect("the dead stay seated"));
        let (result, reason) = match orc.verdict {
            Some(verdict) => (verdict, Reason::Death),
            None => (Verdict::by_hits([orc.state.hits, knight.state.hits]), Reason::Hits),
        };
        let met = orc.had_opponent_in_reach || knight.had_opponent_in_reach;
        let [orc, knight] =
            [orc, knight].map(|agent| Status { potions: Vec::new(), ..agent.state.status() });
        let first = self.schedule.first;
        Summary { result, first, orc, knight, reason, met, turns: census.rounds }
    }
}
