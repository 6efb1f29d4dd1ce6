//! A fighter as an agent. One round of the platform is one fighter's turn: it asks the arena for a
//! die if its command needs one, tells the opponent what it did, and hears what that cost.

use std::collections::VecDeque;

use super::arena::{Arena, RollPlease};
use super::command::Order;
use super::corner::{Corner, Deed};
use super::{Action, Opponent, Side, Status, Turn, Verdict};
use crate::agency::{self, Agent, Plan};

type Step<'a> = agency::Turn<'a, Duelist>;

pub(super) struct Duelist {
    side: Side,
    pub corner: Corner,
    queue: VecDeque<Order>,
    /// The other fighter, as last seen.
    opponent: Opponent,
    die: Option<u8>,
    /// The turn under way, until the opponent has answered.
    unanswered: Option<(Option<Order>, Deed)>,
    pub had_opponent_in_reach: bool,
    /// Set by the first death.
    pub verdict: Option<Verdict>,
}

/// What a fighter did, and how it looks afterwards.
pub(super) struct Gesture {
    action: Action,
    sender: Opponent,
}

/// What a gesture cost, and how its receiver looks afterwards.
pub(super) struct Answer {
    damage: Option<u32>,
    sender: Opponent,
    status: Status,
}

impl Duelist {
    pub fn new(side: Side, orders: &[Order]) -> Self {
        Self {
            side,
            corner: Corner::new(side),
            queue: orders.iter().cloned().collect(),
            opponent: Corner::new(side.other()).as_opponent(),
            die: None,
            unanswered: None,
            had_opponent_in_reach: false,
            verdict: None,
        }
    }

    fn roll_needed(&self) -> Option<u8> {
        self.corner.roll_needed(self.queue.front(), self.opponent)
    }

    fn see(&mut self, opponent: Opponent) {
        self.opponent = opponent;
        self.had_opponent_in_reach |= self.corner.fighter.reaches(opponent.square);
        let dead = self.orc_first(self.corner.fighter.is_dead(), opponent.is_dead);
        self.verdict = self.verdict.or(Verdict::by_death(dead));
    }

    fn orc_first<T>(&self, own: T, opponents: T) -> [T; 2] {
        if self.side == Side::Orc { [own, opponents] } else { [opponents, own] }
    }
}

impl Agent for Duelist {
    type Facilitator = Arena;
    type Message = Gesture;
    type Reply = Answer;

    const NOUN: &'static str = "fighter";

    fn plan(&self, step: &Step<'_>) -> Plan<RollPlease> {
        if step.rules().first.alternate(step.round()) != self.side {
            Plan::rest()
        } else if self.roll_needed().is_some() {
            Plan::ask(RollPlease).and_meet()
        } else {
            Plan::meet()
        }
    }

    fn accept(&mut self, die: Option<u8>, _: &mut Step<'_>) {
        self.die = die;
    }

    fn speak(&mut self, _: &mut Step<'_>) -> Option<Gesture> {
        let success = match self.roll_needed() {
            // An arena that has run out of loaded dice ends the duel.
            Some(needed) => Some(self.die? >= needed),
            None => None,
        };
        let order = self.queue.pop_front();
        let deed = self.corner.act(order.as_ref(), self.opponent, success);
        let action = deed.action.clone();
        self.unanswered = Some((order, deed));
        Some(Gesture { action, sender: self.corner.as_opponent() })
    }

    fn hear(&mut self, gesture: Gesture, _: &mut Step<'_>) -> Option<Answer> {
        let damage = self.corner.suffer(&gesture.action);
        self.see(gesture.sender);
        Some(Answer { damage, sender: self.corner.as_opponent(), status: self.corner.status() })
    }

    fn hear_reply(&mut self, answer: Answer, step: &mut Step<'_>) {
        self.see(answer.sender);
        let Some((order, Deed { action, worn_off })) = self.unanswered.take() else { return };
        let [orc, knight] = self.orc_first(self.corner.status(), answer.status);
        step.emit(Turn {
            number: step.round(),
            side: self.side,
            line: order.as_ref().map(|order| order.line),
            command: order.map(|order| order.command.to_string()),
            die: self.die.take(),
            action,
            damage: answer.damage,
            worn_off,
            orc,
            knight,
        });
    }
}
