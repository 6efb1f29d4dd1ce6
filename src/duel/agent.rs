//! A fighter as an agent. One round of the platform is one fighter's turn: it asks the arena for a
//! die if its command needs one, tells the opponent what it did, and hears what that cost.

use std::collections::VecDeque;

use super::arena::{Arena, RollRequest};
use super::command::BoundCommand;
use super::state::{FighterState, TurnResult};
use super::{Action, Opponent, Rules, Side, Status, Turn, Verdict};
use crate::agency::{self, Agent, Plan};

/// The platform's turn, as opposed to the duel's event of that name.
type Context<'a> = agency::Turn<'a, FighterAgent>;

pub(super) struct FighterAgent {
    side: Side,
    pub state: FighterState,
    queue: VecDeque<BoundCommand>,
    /// The other fighter, as last seen.
    opponent: Opponent,
    die: Option<u8>,
    /// The turn under way, until the opponent has answered.
    pending: Option<(Option<BoundCommand>, TurnResult)>,
    pub had_opponent_in_reach: bool,
    /// Set by the first death.
    pub verdict: Option<Verdict>,
}

/// What a fighter did, and how it looks afterwards.
pub(super) struct ActionMessage {
    action: Action,
    sender: Opponent,
}

/// What a message cost, and how its receiver looks afterwards.
pub(super) struct ActionReply {
    damage: Option<u32>,
    sender: Opponent,
    status: Status,
}

impl FighterAgent {
    pub fn new(side: Side, commands: &[BoundCommand], rules: &Rules) -> Self {
        let state = FighterState::new(side, rules);
        let opponent = FighterState::new(side.other(), rules).as_opponent();
        Self {
            side,
            had_opponent_in_reach: state.fighter.reaches(opponent.square),
            state,
            queue: commands.iter().cloned().collect(),
            opponent,
            die: None,
            pending: None,
            verdict: None,
        }
    }

    fn roll_needed(&self) -> Option<u8> {
        self.state.roll_needed(self.queue.front(), self.opponent)
    }

    fn see(&mut self, opponent: Opponent) {
        self.opponent = opponent;
        self.had_opponent_in_reach |= self.state.fighter.reaches(opponent.square);
        let dead = self.side.orc_first(self.state.fighter.is_dead(), opponent.is_dead);
        self.verdict = self.verdict.or(Verdict::by_death(dead));
    }
}

impl Agent for FighterAgent {
    type Facilitator = Arena;
    type Message = ActionMessage;
    type Reply = ActionReply;

    const NOUN: &'static str = "fighter";

    fn plan(&self, context: &Context<'_>) -> Plan<RollRequest> {
        if context.rules().first.side_of_turn(context.round()) != self.side {
            Plan::rest()
        } else if self.roll_needed().is_some() {
            Plan::ask(RollRequest).and_meet()
        } else {
            Plan::meet()
        }
    }

    fn accept(&mut self, die: Option<u8>, _: &mut Context<'_>) {
        self.die = die;
    }

    fn speak(&mut self, _: &mut Context<'_>) -> Option<ActionMessage> {
        let success = match self.roll_needed() {
            // An arena that has run out of loaded dice ends the duel.
            Some(needed) => Some(self.die? >= needed),
            None => None,
        };
        let bound = self.queue.pop_front();
        let result = self.state.act(bound.as_ref(), self.opponent, success);
        let action = result.action.clone();
        self.pending = Some((bound, result));
        Some(ActionMessage { action, sender: self.state.as_opponent() })
    }

    fn hear(&mut self, message: ActionMessage, _: &mut Context<'_>) -> Option<ActionReply> {
        let damage = self.state.receive(&message.action);
        self.see(message.sender);
        Some(ActionReply { damage, sender: self.state.as_opponent(), status: self.state.status() })
    }

    fn hear_reply(&mut self, reply: ActionReply, context: &mut Context<'_>) {
        self.see(reply.sender);
        let Some((bound, TurnResult { action, worn_off })) = self.pending.take() else { return };
        let [orc, knight] = self.side.orc_first(self.state.status(), reply.status);
        context.emit(Turn {
            number: context.round(),
            side: self.side,
            line: bound.as_ref().map(|bound| bound.line),
            command: bound.map(|bound| bound.command.to_string()),
            die: self.die.take(),
            action,
            damage: reply.damage,
            worn_off,
            orc,
            knight,
        });
    }
}
