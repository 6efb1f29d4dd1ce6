//! One side of a duel, and the rules of a turn. A played duel and the odds both go through here.

use super::command::Order;
use super::fighter::Body;
use super::{Action, Fighter, Opponent, Side, Square, Status};

/// A fighter and its score.
#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub(super) struct Corner {
    pub fighter: Box<dyn Fighter>,
    pub hits: u32,
}

/// What a fighter did with its turn.
pub(super) struct Deed {
    pub action: Action,
    pub worn_off: Vec<String>,
}

impl Corner {
    pub fn new(side: Side) -> Self {
        Self { fighter: Box::new(Body::new(side)), hits: 0 }
    }

    /// The lowest roll with which `order` succeeds, if it calls for a die.
    pub fn roll_needed(&self, order: Option<&Order>, opponent: Opponent) -> Option<u8> {
        let order = order.filter(|_| !self.fighter.is_dead())?;
        order.command.roll_needed(&*self.fighter, opponent)
    }

    /// Plays a turn. One without an order, or of a dead fighter, still ages the potions.
    pub fn act(
        &mut self,
        order: Option<&Order>,
        opponent: Opponent,
        success: Option<bool>,
    ) -> Deed {
        let action = match order {
            None => Action::Idle,
            Some(_) if self.fighter.is_dead() => Action::Dead,
            Some(order) => order.command.execute(&mut self.fighter, opponent, success),
        };
        self.hits += u32::from(matches!(action, Action::Hit { .. }));
        let mut worn_off = Vec::new();
        if let Some(unwrapped) = self.fighter.end_turn(&mut worn_off) {
            self.fighter = unwrapped;
        }
        Deed { action, worn_off }
    }

    /// Takes what the opponent did, and returns the damage if it was a hit.
    pub fn suffer(&mut self, action: &Action) -> Option<u32> {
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
