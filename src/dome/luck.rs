//! What a roll of luck means.

use std::ops::RangeInclusive;

use super::pools::Pool;
use super::rules::Luck;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Action {
    TakeFrom(Pool),
    Attack,
}

/// The action for each roll from 0 to 99, worked out once.
pub(super) struct Actions([Action; 100]);

impl Actions {
    /// By default 0 to 9 is medicine, 10 to 19 a weapon and 21 to 30 a skin. The rest are attacks,
    /// including 20: one roll is always left between the weapons' band and the skins'.
    pub fn new(shares: Luck) -> Self {
        let medicine_end = shares.medicine;
        let weapon_end = medicine_end + shares.weapon;
        Self(std::array::from_fn(|luck| match luck as u8 {
            luck if luck < medicine_end => Action::TakeFrom(Pool::Medicine),
            luck if luck < weapon_end => Action::TakeFrom(Pool::Weapons),
            luck if weapon_end < luck && luck <= weapon_end + shares.skin => {
                Action::TakeFrom(Pool::Skins)
            }
            _ => Action::Attack,
        }))
    }

    pub fn count(&self, action: Action) -> usize {
        self.0.iter().filter(|&&own| own == action).count()
    }

    /// The rolls next to `luck` that mean the same.
    pub fn band_of(&self, luck: u8) -> RangeInclusive<u8> {
        let luck = luck.min(99);
        let means_the_same = |&other: &u8| self.of(other) == self.of(luck);
        let low = (0..luck).rev().take_while(means_the_same).last().unwrap_or(luck);
        low..=(luck..100).take_while(means_the_same).last().unwrap_or(luck)
    }

    #[inline(always)]
    pub fn of(&self, luck: u8) -> Action {
        self.0[usize::from(luck)]
    }
}
