//! Who is available, who is busy, and how far the round has come: a plain state machine.
//!
//! It cannot deadlock, because a speaker waits only for a partner that was available, and an
//! available agent waits for nobody.

use std::mem::take;

use tokio::sync::mpsc::UnboundedSender;

use super::Played;
use crate::agency::dice::Purpose;
use crate::agency::engine::{Report, Setback};
use crate::agency::turn::{Notes, Stage};
use crate::agency::{Agent, AgentId, Dice, EventOf};

/// Bounds a round's events when the system keeps some thread waiting while the others run on.
const MOST_TURNS_IN_A_ROUND: u8 = 8;

/// What an agent is to do next.
pub enum Errand {
    TakeTurn(Stage),
    /// Whoever ends the wait will wake the agent.
    Wait,
    Retire,
}

#[derive(Clone, Copy, PartialEq)]
enum Status {
    /// May be made a partner; the number is its place in `Floor::available`.
    Available(u32),
    /// Taking a turn, or someone's partner.
    Busy,
    /// Has been a partner, and is nobody's again before it has had the chance of a turn.
    Owed,
    Departed,
}

#[derive(Clone, Copy, PartialEq)]
enum Gate {
    Open,
    /// No turn may begin; those under way are finishing.
    Closing,
    Closed,
    Disbanded,
}

struct Standing {
    status: Status,
    turns_this_round: u8,
}

pub struct Floor<A: Agent> {
    standings: Vec<Standing>,
    available: Vec<AgentId>,
    gate: Gate,
    stage: Stage,
    partner_dice: Dice,
    present: u32,
    yet_to_act: u32,
    turns_under_way: u32,
    turns: u64,
    notes: Notes<EventOf<A>>,
    round_ends: UnboundedSender<Played<A>>,
}

impl<A: Agent> Floor<A> {
    pub fn new(population: u32, round_ends: UnboundedSender<Played<A>>) -> Self {
        let standing = |place| Standing { status: Status::Available(place), turns_this_round: 0 };
        Self {
            standings: (0..population).map(standing).collect(),
            available: (0..population).map(AgentId).collect(),
            gate: Gate::Closed,
            stage: Stage::new(0, 0, false),
            partner_dice: Dice::new(0),
            present: population,
            yet_to_act: 0,
            turns_under_way: 0,
            turns: 0,
            notes: Notes::default(),
            round_ends,
        }
    }

    /// Starts a round, and strikes those who have left off the `roll`. The rest must be woken.
    pub fn open(&mut self, stage: Stage, roll: &mut Vec<AgentId>) {
        roll.retain(|id| {
            let standing = &mut self.standings[id.index()];
            standing.turns_this_round = 0;
            standing.status != Status::Departed
        });
        self.gate = Gate::Open;
        self.stage = stage;
        self.partner_dice = stage.key.dice(Purpose::Partner, 0);
        self.yet_to_act = self.present;
    }

    /// Ends the run. Everyone must be woken.
    pub fn disband(&mut self) {
        self.gate = Gate::Disbanded;
    }

    /// Gives the round up. The run is then disbanded.
    pub fn abandon(&mut self, setback: Setback) {
        if matches!(self.gate, Gate::Open | Gate::Closing) {
            self.end_round(Err(setback));
        }
    }

    /// Begins a turn, if the agent may take one.
    pub fn errand(&mut self, id: AgentId) -> Errand {
        let Standing { status, turns_this_round } = self.standings[id.index()];
        let may_act = self.gate == Gate::Open && turns_this_round < MOST_TURNS_IN_A_ROUND;
        match status {
            _ if self.gate == Gate::Disbanded => Errand::Retire,
            Status::Available(_) | Status::Owed if may_act => {
                self.engage(id);
                self.turns_under_way += 1;
                self.turns += 1;
                Errand::TakeTurn(self.stage)
            }
            Status::Owed => {
                self.offer(id);
                Errand::Wait
            }
            _ => Errand::Wait,
        }
    }

    /// Takes a random available agent as an exclusive partner.
    pub fn claim_partner(&mut self) -> Option<AgentId> {
        let place = self.partner_dice.below(self.available.len() as u32);
        let partner = *self.available.get(place as usize)?;
        self.engage(partner);
        Some(partner)
    }

    /// Ends an agent's part as a partner. One that stays must then ask for an errand.
    pub fn release(&mut self, partner: AgentId, has_left: bool) {
        if has_left {
            self.depart(partner);
        } else {
            self.standings[partner.index()].status = Status::Owed;
        }
    }

    pub fn hand_in(&mut self, notes: &mut Notes<EventOf<A>>) {
        self.notes.events.append(&mut notes.events);
        self.notes.progressed |= take(&mut notes.progressed);
    }

    /// Ends a turn. An agent that stays must then ask for an errand.
    pub fn finish_turn(&mut self, id: AgentId, has_left: bool) {
        let standing = &mut self.standings[id.index()];
        self.yet_to_act -= u32::from(standing.turns_this_round == 0);
        standing.turns_this_round += 1;
        self.turns_under_way -= 1;
        if has_left {
            self.depart(id);
        } else {
            self.offer(id);
            self.close_if_due(false);
        }
    }

    fn depart(&mut self, id: AgentId) {
        let standing = &mut self.standings[id.index()];
        standing.status = Status::Departed;
        self.yet_to_act -= u32::from(standing.turns_this_round == 0);
        self.present -= 1;
        self.close_if_due(self.present <= 1);
    }

    fn close_if_due(&mut self, nobody_to_meet: bool) {
        if self.gate == Gate::Open && (self.yet_to_act == 0 || nobody_to_meet) {
            self.gate = Gate::Closing;
        }
        if self.gate == Gate::Closing && self.turns_under_way == 0 {
            let report = Report::new(take(&mut self.turns), self.present, [take(&mut self.notes)]);
            self.end_round(Ok(report));
        }
    }

    fn end_round(&mut self, played: Played<A>) {
        self.gate = Gate::Closed;
        // Fails only once the actor has given the run up.
        let _ = self.round_ends.send(played);
    }

    fn offer(&mut self, id: AgentId) {
        self.standings[id.index()].status = Status::Available(self.available.len() as u32);
        self.available.push(id);
    }

    fn engage(&mut self, id: AgentId) {
        if let Status::Available(place) = self.standings[id.index()].status {
            self.available.swap_remove(place as usize);
            if let Some(moved) = self.available.get(place as usize) {
                self.standings[moved.index()].status = Status::Available(place);
            }
        }
        self.standings[id.index()].status = Status::Busy;
    }
}
