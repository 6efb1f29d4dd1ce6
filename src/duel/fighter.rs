//! The one interface of a fighter, and the base fighter that potions decorate.

use std::any::Any;
use std::fmt::Debug;
use std::hash::{Hash, Hasher};

use super::potion::{self, Defense, Power};
use super::rules::{FighterRules, PotionRules};
use super::{Action, Direction, Dose, Rules, Side, Square};

/// What a fighter's attack does if it hits.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub struct Blow {
    /// How many squares it carries along a compass ray.
    pub reach: u8,
    /// The damage before the opponent's potions.
    pub strength: u32,
}

/// An orc or a knight, bare or wrapped in potions: a caller cannot tell which.
///
/// A boxed fighter can be cloned, compared and hashed with all its potions, which is how the odds
/// tell states apart. The trait is sealed; to change what a fighter does, write a
/// [`Potion`](super::Potion).
#[allow(private_bounds)]
pub trait Fighter: DecoratorChain + DynValue + Debug + Send + Sync {
    /// Goes one square, unless the wall or the `opponent` is there.
    fn move_towards(&mut self, direction: Direction, opponent: Square) -> Action;

    /// The blow that an attack would land now.
    fn attack(&self) -> Blow;

    /// Suffers a blow of this strength, and returns the hit points it cost.
    fn take_damage(&mut self, strength: u32) -> u32;

    /// This fighter wrapped in its defense potion, or `None` if that is gone.
    fn drink_defense(&self) -> Option<Box<dyn Fighter>> {
        let PotionRules { strength, rounds } = self.base().rules.defense;
        potion::drink(self.boxed(), Defense { strength }, rounds)
    }

    /// This fighter wrapped in its power potion, or `None` if that is gone.
    fn drink_power(&self) -> Option<Box<dyn Fighter>> {
        let PotionRules { strength, rounds } = self.base().rules.power;
        potion::drink(self.boxed(), Power { strength }, rounds)
    }

    /// Whether it is dead.
    fn is_dead(&self) -> bool;

    /// Where it stands.
    fn square(&self) -> Square {
        self.base().square
    }

    /// Its hit points, which may be negative.
    fn hit_points(&self) -> i32 {
        self.base().hit_points
    }

    /// Whether its attack carries to `square`.
    fn reaches(&self, square: Square) -> bool {
        self.square().reaches(square, self.attack().reach)
    }
}

/// Reaches through the decorators, and removes those that wear off.
pub(super) trait DecoratorChain {
    fn base(&self) -> &BaseFighter;

    fn base_mut(&mut self) -> &mut BaseFighter;

    /// The potions in effect, innermost first.
    fn doses(&self) -> Vec<Dose>;

    /// Ages every potion, adding those that end to `worn_off`. If this layer is one of them, it
    /// returns the fighter that takes its place.
    #[must_use]
    fn end_turn(&mut self, worn_off: &mut Vec<String>) -> Option<Box<dyn Fighter>>;
}

/// A fighter without potions. It knows which it has drunk, and nothing of what they did.
#[derive(Debug, Clone, PartialEq, Eq)]
pub(super) struct BaseFighter {
    side: Side,
    pub rules: Rules,
    square: Square,
    hit_points: i32,
    pub drunk: Vec<&'static str>,
}

impl BaseFighter {
    pub fn new(side: Side, rules: &Rules) -> Self {
        let FighterRules { start, hit_points, .. } = rules.fighter(side);
        Self { side, rules: *rules, square: start, hit_points, drunk: Vec::new() }
    }
}

// The rules are left out, since they are the same throughout a duel.
impl Hash for BaseFighter {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        (self.side, self.square, self.hit_points, &self.drunk).hash(hasher);
    }
}

impl Fighter for BaseFighter {
    fn move_towards(&mut self, direction: Direction, opponent: Square) -> Action {
        match self.rules.arena.neighbour(self.square, direction) {
            None => Action::Wall { direction },
            Some(square) if square == opponent => Action::Blocked { direction },
            Some(square) => {
                self.square = square;
                Action::Moved { direction }
            }
        }
    }

    fn attack(&self) -> Blow {
        self.rules.fighter(self.side).blow
    }

    fn take_damage(&mut self, strength: u32) -> u32 {
        self.hit_points = self.hit_points.saturating_sub_unsigned(strength);
        strength
    }

    fn is_dead(&self) -> bool {
        self.hit_points <= 0
    }
}

impl DecoratorChain for BaseFighter {
    fn base(&self) -> &BaseFighter {
        self
    }

    fn base_mut(&mut self) -> &mut BaseFighter {
        self
    }

    fn doses(&self) -> Vec<Dose> {
        Vec::new()
    }

    fn end_turn(&mut self, _: &mut Vec<String>) -> Option<Box<dyn Fighter>> {
        None
    }
}

/// `Clone`, `Eq` and `Hash`, in a form that a trait object can have.
pub(super) trait DynValue: Any {
    fn boxed(&self) -> Box<dyn Fighter>;

    fn equals(&self, other: &dyn Any) -> bool;

    fn hash_into(&self, hasher: &mut dyn Hasher);
}

impl<F: Fighter + Clone + Eq + Hash> DynValue for F {
    fn boxed(&self) -> Box<dyn Fighter> {
        Box::new(self.clone())
    }

    fn equals(&self, other: &dyn Any) -> bool {
        other.downcast_ref() == Some(self)
    }

    fn hash_into(&self, mut hasher: &mut dyn Hasher) {
        self.hash(&mut hasher);
    }
}

impl Clone for Box<dyn Fighter> {
    fn clone(&self) -> Self {
        (**self).boxed()
    }
}

impl PartialEq for dyn Fighter {
    fn eq(&self, other: &Self) -> bool {
        self.equals(other)
    }
}

// Without it, `derive(PartialEq)` on a struct with a boxed fighter tries to move the box.
impl PartialEq<&Self> for Box<dyn Fighter> {
    fn eq(&self, other: &&Self) -> bool {
        **self == ***other
    }
}

impl Eq for dyn Fighter {}

impl Hash for dyn Fighter {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        self.hash_into(hasher);
    }
}
