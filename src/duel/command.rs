//! The command pattern. A script line becomes a [`Command`], which is bound to its fighter as a
//! [`BoundCommand`] and queued. The duel executes commands, and never learns what a line said.

use std::fmt;
use std::sync::Arc;

use super::potion::{self, Defense, Power};
use super::{Action, Direction, Fighter, Potion, Side, Square};

/// What a command may know of the other fighter.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub struct Opponent {
    /// Where it stands.
    pub square: Square,
    /// Whether it is dead.
    pub is_dead: bool,
}

/// One thing that a script can say. It displays as its line: `verb` or `verb(argument)`.
///
/// What it does must follow from its arguments alone. It learns whether its roll succeeded and not
/// the face of the die, so the odds need to follow only two branches. A dead fighter's commands
/// are never called.
#[allow(unused_variables)]
pub trait Command: fmt::Display + Send + Sync + 'static {
    /// The lowest d20 roll that succeeds, if the command calls for a die here.
    fn roll_needed(&self, fighter: &dyn Fighter, opponent: Opponent) -> Option<u8> {
        None
    }

    /// Acts. `success` is `None` if no die was called for. Returning [`Action::Hit`] lands a blow
    /// on the opponent and scores a hit.
    fn execute(
        &self,
        fighter: &mut Box<dyn Fighter>,
        opponent: Opponent,
        success: Option<bool>,
    ) -> Action;
}

/// A command bound to its fighter.
#[derive(Clone)]
pub(super) struct BoundCommand {
    pub side: Side,
    /// Its place in the script, from 1.
    pub line: u32,
    pub command: Arc<dyn Command>,
}

impl fmt::Debug for BoundCommand {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} {}: {}", self.side, self.line, self.command)
    }
}

pub(super) struct Move(pub Direction);

impl Command for Move {
    fn execute(
        &self,
        fighter: &mut Box<dyn Fighter>,
        opponent: Opponent,
        _: Option<bool>,
    ) -> Action {
        fighter.move_towards(self.0, opponent.square)
    }
}

impl fmt::Display for Move {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "move({})", self.0)
    }
}

pub(super) struct Attack;

impl Command for Attack {
    fn roll_needed(&self, fighter: &dyn Fighter, opponent: Opponent) -> Option<u8> {
        let can_strike = !opponent.is_dead && fighter.reaches(opponent.square);
        can_strike.then_some(fighter.base().rules.hit_roll)
    }

    fn execute(
        &self,
        fighter: &mut Box<dyn Fighter>,
        opponent: Opponent,
        success: Option<bool>,
    ) -> Action {
        match success {
            Some(true) => Action::Hit { strength: fighter.attack().strength },
            Some(false) => Action::Missed,
            None if opponent.is_dead => Action::OpponentDead,
            None => Action::OutOfReach,
        }
    }
}

impl fmt::Display for Attack {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("attack")
    }
}

pub(super) struct Wait;

impl Command for Wait {
    fn execute(&self, _: &mut Box<dyn Fighter>, _: Opponent, _: Option<bool>) -> Action {
        Action::Waited
    }
}

impl fmt::Display for Wait {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("wait")
    }
}

type Wrap = dyn Fn(&dyn Fighter) -> Option<Box<dyn Fighter>> + Send + Sync;

pub(super) struct Drink {
    potion: &'static str,
    wrap: Box<Wrap>,
}

impl Drink {
    pub fn defense() -> Self {
        Self { potion: Defense::NAME, wrap: Box::new(|fighter| fighter.drink_defense()) }
    }

    pub fn power() -> Self {
        Self { potion: Power::NAME, wrap: Box::new(|fighter| fighter.drink_power()) }
    }

    pub fn other<P: Potion>(potion: P) -> Self {
        let wrap =
            move |fighter: &dyn Fighter| potion::drink(fighter.boxed(), potion.clone(), P::ROUNDS);
        Self { potion: P::NAME, wrap: Box::new(wrap) }
    }
}

impl Command for Drink {
    fn execute(&self, fighter: &mut Box<dyn Fighter>, _: Opponent, _: Option<bool>) -> Action {
        let potion = self.potion.to_owned();
        match (self.wrap)(&**fighter) {
            Some(wrapped) => {
                *fighter = wrapped;
                Action::Drank { potion }
            }
            None => Action::PotionGone { potion },
        }
    }
}

impl fmt::Display for Drink {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "drink({})", self.potion)
    }
}
