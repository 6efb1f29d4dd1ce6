//! Who is available, who is busy, and how far the round has come: a plain state machine.
//!
//! It cannot deadlock, because a caller waits only for a partner that was available, and an
//! available agent waits for nobody.

use std::mem::take;
use std::task::{Poll, Waker};

use tokio::sync::mpsc::UnboundedSender;

use super::Played;
use crate::agency::dice::Purpose;
use crate::agency::engine::{Report, Setback};
use crate::agency::turn::{Notes, Stage};
use crate::agency::{Agent, AgentId, Dice, EventOf};

/// Bounds a round's events when the system keeps some thread waiting while the others run on.
const MOST_TURNS_IN_A_ROUND: u8 = 8;

/// What an agent is to do next.
pub enum Errand<A: Agent> {
    TakeTurn(Stage),
    Hear(Stage, AgentId, A::Message),
    Retire,
}

#[derive(Clone, Copy, PartialEq)]
enum Status {
    /// May be made a partner; the number is its place in `Floor::available`.
    Available(u32),
    /// Someone's partner, waiting for the message.
    Claimed,
    /// Taking a turn, or owed one after hearing a message.
    Busy,
}

#[derive(Clone, Copy, PartialEq)]
enum Gate {
    Open,
    /// No turn may begin; those under way are finishing.
    Closing,
    Closed,
    Disbanded,
}

struct Desk<A: Agent> {
    status: Status,
    turns_this_round: u8,
    message: Option<(AgentId, A::Message)>,
    answer: Option<Option<A::Reply>>,
    waker: Option<Waker>,
}

pub struct Floor<A: Agent> {
    desks: Vec<Desk<A>>,
    available: Vec<AgentId>,
    /// Everyone who was present when the round opened.
    roll: Vec<AgentId>,
    departed: Vec<bool>,
    gate: Gate,
    stage: Stage,
    partner_dice: Dice,
    present: u32,
    yet_to_act: u32,
    turns_under_way: u32,
    turns: u64,
    pub notes: Notes<EventOf<A>>,
    round_ends: UnboundedSender<Played<A>>,
}

impl<A: Agent> Floor<A> {
    pub fn new(population: u32, round_ends: UnboundedSender<Played<A>>) -> Self {
        let desk = |place| Desk {
            status: Status::Available(place),
            turns_this_round: 0,
            message: None,
            answer: None,
            waker: None,
        };
        let everyone: Vec<_> = (0..population).map(AgentId).collect();
        Self {
            desks: (0..population).map(desk).collect(),
            available: everyone.clone(),
            roll: everyone,
            departed: vec![false; population as usize],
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

    /// Starts a round, and returns those to wake for it.
    pub fn open(&mut self, stage: Stage) -> Vec<Waker> {
        self.roll.retain(|id| !self.departed[id.index()]);
        // Those woken first act first, which must not favour a number.
        stage.key.dice(Purpose::Shuffle, 0).shuffle(&mut self.roll);
        for id in &self.roll {
            self.desks[id.index()].turns_this_round = 0;
        }
        self.gate = Gate::Open;
        self.stage = stage;
        self.partner_dice = stage.key.dice(Purpose::Partner, 0);
        self.yet_to_act = self.present;
        self.sleepers()
    }

    /// Ends the run, and returns those to wake for it.
    pub fn disband(&mut self) -> Vec<Waker> {
        self.gate = Gate::Disbanded;
        self.sleepers()
    }

    fn sleepers(&mut self) -> Vec<Waker> {
        self.roll.iter().filter_map(|id| self.desks[id.index()].waker.take()).collect()
    }

    /// Gives the round up. The actor then disbands.
    pub fn abandon(&mut self, setback: Setback) {
        if matches!(self.gate, Gate::Open | Gate::Closing) {
            self.end_round(Err(setback));
        }
    }

    pub fn poll_errand(&mut self, id: AgentId, waker: &Waker) -> Poll<Errand<A>> {
        let desk = &mut self.desks[id.index()];
        if self.gate == Gate::Disbanded {
            return Poll::Ready(Errand::Retire);
        }
        if let Some((speaker, message)) = desk.message.take() {
            return Poll::Ready(Errand::Hear(self.stage, speaker, message));
        }
        let may_act = self.gate == Gate::Open && desk.turns_this_round < MOST_TURNS_IN_A_ROUND;
        if may_act && desk.status != Status::Claimed {
            self.withdraw(id, Status::Busy);
            self.turns_under_way += 1;
            self.turns += 1;
            return Poll::Ready(Errand::TakeTurn(self.stage));
        }
        desk.waker = Some(waker.clone());
        if desk.status == Status::Busy {
            self.offer(id);
        }
        Poll::Pending
    }

    /// Takes a random available agent as an exclusive partner.
    pub fn claim_partner(&mut self) -> Option<AgentId> {
        let place = self.partner_dice.below(self.available.len() as u32);
        let partner = *self.available.get(place as usize)?;
        self.withdraw(partner, Status::Claimed);
        Some(partner)
    }

    /// Passes a message to a claimed partner, or lets the partner go if there is none.
    pub fn tell(&mut self, partner: AgentId, speaker: AgentId, message: Option<A::Message>) {
        let desk = &mut self.desks[partner.index()];
        desk.status = Status::Busy;
        desk.message = message.map(|message| (speaker, message));
        self.wake(partner);
    }

    pub fn answer(&mut self, speaker: AgentId, reply: Option<A::Reply>) {
        self.desks[speaker.index()].answer = Some(reply);
        self.wake(speaker);
    }

    pub fn poll_answer(&mut self, id: AgentId, waker: &Waker) -> Poll<Option<A::Reply>> {
        let desk = &mut self.desks[id.index()];
        match desk.answer.take() {
            Some(reply) => Poll::Ready(reply),
            None if self.gate == Gate::Disbanded => Poll::Ready(None),
            None => {
                desk.waker = Some(waker.clone());
                Poll::Pending
            }
        }
    }

    pub fn hand_in(&mut self, mut notes: Notes<EventOf<A>>) {
        self.notes.events.append(&mut notes.events);
        self.notes.progressed |= notes.progressed;
    }

    pub fn finish_turn(&mut self, id: AgentId, has_left: bool) {
        let desk = &mut self.desks[id.index()];
        self.yet_to_act -= u32::from(desk.turns_this_round == 0);
        desk.turns_this_round += 1;
        self.turns_under_way -= 1;
        if has_left {
            self.depart(id);
        } else {
            self.offer(id);
            self.close_if_due(false);
        }
    }

    pub fn depart(&mut self, id: AgentId) {
        self.yet_to_act -= u32::from(self.desks[id.index()].turns_this_round == 0);
        self.departed[id.index()] = true;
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
        // The actor outlives the agents unless the whole runtime is shutting down.
        let _ = self.round_ends.send(played);
    }

    fn offer(&mut self, id: AgentId) {
        self.desks[id.index()].status = Status::Available(self.available.len() as u32);
        self.available.push(id);
    }

    fn withdraw(&mut self, id: AgentId, status: Status) {
        if let Status::Available(place) = self.desks[id.index()].status {
            self.available.swap_remove(place as usize);
            if let Some(moved) = self.available.get(place as usize) {
                self.desks[moved.index()].status = Status::Available(place);
            }
        }
        self.desks[id.index()].status = status;
    }

    fn wake(&mut self, id: AgentId) {
        if let Some(waker) = self.desks[id.index()].waker.take() {
            waker.wake();
        }
    }
}
