//! The decorator pattern. Drinking wraps a fighter in a [`WithPotion`], which is a fighter too; some
//! rounds later the wrapper is taken out of the chain, wherever in it it sits.

use std::fmt::Debug;
use std::hash::Hash;

use super::fighter::{BaseFighter, DecoratorChain};
use super::{Action, Blow, Direction, Dose, Fighter, Square};

/// What a potion changes in its drinker. Each method gets the fighter inside the wrapper, and by
/// default only passes the call on.
///
/// A potion may keep state in its fields, but nowhere else: the odds clone and compare it.
/// [`Language::potion`](super::Language::potion) gives each fighter one flask of it.
pub trait Potion: Clone + Eq + Hash + Debug + Send + Sync + 'static {
    /// The word in `drink(NAME)`.
    const NAME: &'static str;
    /// It comes off at the end of this many of the drinker's turns after the drink.
    const ROUNDS: u16 = 5;

    /// See [`Fighter::move_towards`].
    fn move_towards(
        &mut self,
        drinker: &mut dyn Fighter,
        direction: Direction,
        opponent: Square,
    ) -> Action {
        drinker.move_towards(direction, opponent)
    }

    /// See [`Fighter::attack`].
    fn attack(&self, drinker: &dyn Fighter) -> Blow {
        drinker.attack()
    }

    /// See [`Fighter::take_damage`].
    fn take_damage(&mut self, drinker: &mut dyn Fighter, strength: u32) -> u32 {
        drinker.take_damage(strength)
    }

    /// See [`Fighter::is_dead`].
    fn is_dead(&self, drinker: &dyn Fighter) -> bool {
        drinker.is_dead()
    }
}

#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub(super) struct Power {
    pub strength: u32,
}

impl Potion for Power {
    const NAME: &'static str = "power";

    fn attack(&self, drinker: &dyn Fighter) -> Blow {
        let blow = drinker.attack();
        Blow { strength: blow.strength.saturating_add(self.strength), ..blow }
    }
}

#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub(super) struct Defense {
    pub strength: u32,
}

impl Potion for Defense {
    const NAME: &'static str = "defense";

    fn take_damage(&mut self, drinker: &mut dyn Fighter, strength: u32) -> u32 {
        drinker.take_damage(strength.saturating_sub(self.strength))
    }
}

/// `drinker` wrapped in `potion` for `rounds`, or `None` if that flask is empty.
pub(super) fn drink<P: Potion>(
    mut drinker: Box<dyn Fighter>,
    potion: P,
    rounds: u16,
) -> Option<Box<dyn Fighter>> {
    let drunk = &mut drinker.base_mut().drunk;
    if drunk.contains(&P::NAME) {
        return None;
    }
    drunk.push(P::NAME);
    // The turn of the drink has yet to end, and is not one of the rounds.
    Some(Box::new(WithPotion { potion, turns_left: u32::from(rounds) + 1, inner: drinker }))
}

/// The decorator: a fighter under one potion.
#[derive(Debug, Clone, PartialEq, Eq, Hash)]
struct WithPotion<P> {
    potion: P,
    turns_left: u32,
    inner: Box<dyn Fighter>,
}

impl<P: Potion> Fighter for WithPotion<P> {
    fn move_towards(&mut self, direction: Direction, opponent: Square) -> Action {
        self.potion.move_towards(&mut *self.inner, direction, opponent)
    }

    fn attack(&self) -> Blow {
        self.potion.attack(&*self.inner)
    }

    fn take_damage(&mut self, strength: u32) -> u32 {
        self.potion.take_damage(&mut *self.inner, strength)
    }

    fn is_dead(&self) -> bool {
        self.potion.is_dead(&*self.inner)
    }
}

impl<P: Potion> DecoratorChain for WithPotion<P> {
    fn base(&self) -> &BaseFighter {
        self.inner.base()
    }

    fn base_mut(&mut self) -> &mut BaseFighter {
        self.inner.base_mut()
    }

    fn doses(&self) -> Vec<Dose> {
        let mut doses = self.inner.doses();
        doses.push(Dose { potion: P::NAME.to_owned(), rounds_left: self.turns_left });
        doses
    }

    fn end_turn(&mut self, worn_off: &mut Vec<String>) -> Option<Box<dyn Fighter>> {
        if let Some(unwrapped) = self.inner.end_turn(worn_off) {
            self.inner = unwrapped;
        }
        self.turns_left -= 1;
        (self.turns_left == 0).then(|| {
            worn_off.push(P::NAME.to_owned());
            self.inner.clone()
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::duel::{Rules, Side};

    fn after_turns(mut fighter: Box<dyn Fighter>, turns: u32) -> Box<dyn Fighter> {
        for _ in 0..turns {
            fighter = fighter.end_turn(&mut Vec::new()).unwrap_or(fighter);
        }
        fighter
    }

    #[test]
    fn the_inner_wrapper_is_really_removed_and_then_the_outer() {
        let defended =
            after_turns(BaseFighter::new(Side::Orc, &Rules::default()).drink_defense().unwrap(), 1);
        let both = after_turns(defended.drink_power().unwrap(), 1);

        let drunk = vec!["defense", "power"];
        let mut base = BaseFighter::new(Side::Orc, &Rules::default());
        base.drunk = drunk;
        let bare: Box<dyn Fighter> = Box::new(base);
        let powered: Box<dyn Fighter> = Box::new(WithPotion {
            potion: Power { strength: 1 },
            turns_left: 1,
            inner: bare.clone(),
        });
        assert_eq!(after_turns(both.clone(), 3).doses().len(), 2);
        assert_eq!(&after_turns(both.clone(), 4), &powered);
        assert_eq!(&after_turns(both, 5), &bare);
        assert_ne!(&powered, &bare);
    }
}
