//! What a gladiator can ask of the dome, and what the dome has to give.

use crate::{Dice, Kind};

/// What a roll of luck makes a gladiator do.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Action {
    Drink { thirst: u8 },
    TakeWeapon,
    TakeSkin,
    Attack,
}

#[derive(Clone, Copy)]
pub enum Item {
    Medicine(u8),
    Weapon(Kind),
    Skin(Kind),
}

/// Counts are enough: drawing a kind when it is taken equals filling the pool at random first.
pub struct Pools {
    weapons: u64,
    skins: u64,
    medicine: u64,
}

impl Pools {
    pub fn for_gladiators(count: u32) -> Self {
        let count = u64::from(count);
        Self { weapons: 3 * count, skins: 3 * count, medicine: 50 * count }
    }

    #[inline]
    pub fn serve(&mut self, action: Action, dice: &mut Dice) -> Option<Item> {
        match action {
            Action::Drink { thirst } => {
                let amount = self.medicine.min(thirst.into());
                self.medicine -= amount;
                Some(Item::Medicine(amount as u8))
            }
            Action::TakeWeapon => {
                self.weapons = self.weapons.checked_sub(1)?;
                Some(Item::Weapon(Kind::random(dice)))
            }
            Action::TakeSkin => {
                self.skins = self.skins.checked_sub(1)?;
                Some(Item::Skin(Kind::random(dice)))
            }
            Action::Attack => None,
        }
    }
}
