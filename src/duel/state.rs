//! One side of a duel, and the rules of a turn. A played duel and the odds both go through here.

use super::command::BoundCommand;
use super::fighter::BaseFighter;
use super::{Action, Fighter, Opponent, Rules, Side, Square, Status};

/// A fighter and its score.
#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub(super) struct FighterState {
    pub fighter: Box<dyn Fighter>,
    pub hits: u32,
}

/// What a fighter did with its turn.
pub(super) struct TurnResult {
    pub action: Action,
    pub worn_off: Vec<String>,
}

impl FighterState {
    pub fn new(side: Side, rules: &Rules) -> Self {
        Self { fighter: Box::new(BaseFighter::new(side, rules)), hits: 0 }
    }

    /// The lowest roll with which the command succeeds, if it calls for a die.
    pub fn roll_needed(&self, bound: Option<&BoundCommand>, opponent: Opponent) -> Option<u8> {
        let bound = bound.filter(|_| !self.fighter.is_dead())?;
        bound.command.roll_needed(&*self.fighter, opponent)
    }

    /// Plays a turn. One without a command, or of a dead fighter, still ages the potions.
    pub fn act(
        &mut self,
        bound: Option<&BoundCommand>,
        opponent: Opponent,
        success: Option<bool>,
    ) -> TurnResult {
        let action = match bound {
            None => Action::Idle,
            Some(_) if self.fighter.is_dead() => Action::Dead,
            Some(bound) => bound.command.execute(&mut self.fighter, opponent, success),
        };
        self.hits += u32::from(matches!(action, Action::Hit { .. }));
        let mut worn_off = Vec::new();
        if let Some(unwrapped) = self.fighter.end_turn(&mut worn_off) {
            self.fighter = unwrapped;
        }
        TurnResult { action, worn_off }
    }

    /// Applies what the opponent did, and returns the damage if it was a hit.
    pub fn receive(&mut self, action: &Action) -> Option<u32> {
        match *action {
            Action::Hit { strength } => Some(self.fighter.take_damage(strength)),
            _ => None,
        }
    }

    pub fn as_opponent(&self) -> Opponent {
        Opponent { square: self.fighter.square(), is_dead: self.fighter.is_dead() }
    }

    pub fn status(&self) -> Status {
        let Square { x, y } = self.fighter.square();
        let (hp, potions) = (self.fighter.hit_points(), self.fighter.doses());
        Status { hp, hits: self.hits, x, y, potions }
    }
}
