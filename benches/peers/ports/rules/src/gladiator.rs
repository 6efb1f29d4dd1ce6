//! One gladiator: its luck, its strikes and its shield.

use crate::{Action, Dice, Item};

const FULL_HEALTH: u8 = 100;
const SKIN_REDUCTION: u32 = 20;
const BASIC_REDUCTION: u32 = 10;

/// A strike type. Each has one weapon and one skin, so it names those too.
#[derive(Clone, Copy)]
pub enum Kind {
    Iron,
    Magic,
    Chemical,
    Fire,
}

impl Kind {
    #[inline]
    pub(crate) fn random(dice: &mut Dice) -> Self {
        [Self::Iron, Self::Magic, Self::Chemical, Self::Fire][dice.below(4) as usize]
    }

    #[inline]
    fn max_damage(self) -> u8 {
        match self {
            Self::Iron => 20,
            Self::Magic => 14,
            Self::Chemical => 18,
            Self::Fire => 26,
        }
    }
}

#[derive(Clone, Copy)]
pub struct Strike {
    kind: Kind,
    strength: u32,
}

#[derive(Clone, Copy)]
pub struct Gladiator {
    /// Stands for the name: a tournament has to know who won.
    pub id: u32,
    health: u8,
    weapon: Kind,
    attacking: bool,
    /// Layers of each kind. Their order cannot matter, since all take off the same share.
    skins: [u16; 4],
}

impl Gladiator {
    pub fn new(id: u32) -> Self {
        Self { id, health: FULL_HEALTH, weapon: Kind::Iron, attacking: false, skins: [0; 4] }
    }

    #[inline]
    pub fn is_alive(&self) -> bool {
        self.health > 0
    }

    #[inline]
    pub fn roll_luck(&mut self, dice: &mut Dice) -> Action {
        let action = match dice.below(100) {
            0..=9 => Action::Drink { thirst: FULL_HEALTH - self.health },
            10..=19 => Action::TakeWeapon,
            21..=30 => Action::TakeSkin,
            _ => Action::Attack,
        };
        self.attacking = action == Action::Attack;
        action
    }

    #[inline]
    pub fn accept(&mut self, item: Option<Item>) {
        match item {
            Some(Item::Medicine(amount)) => self.health += amount,
            Some(Item::Weapon(kind)) => self.weapon = kind,
            Some(Item::Skin(kind)) => self.skins[kind as usize] += 1,
            None => {}
        }
    }

    /// This round's strike, if the gladiator rolled an attack and still lives.
    #[inline]
    pub fn strike(&self, dice: &mut Dice) -> Option<Strike> {
        if !(self.attacking && self.is_alive()) {
            return None;
        }
        let kind = self.weapon;
        let cap = u32::from(self.health.min(kind.max_damage()));
        let strength = match kind {
            Kind::Iron | Kind::Fire => dice.below(cap),
            Kind::Chemical => dice.below(cap).max(dice.below(cap)),
            Kind::Magic => (u32::from(self.health) * dice.below(100) / 100).min(cap - 1),
        };
        Some(Strike { kind, strength })
    }

    #[inline]
    pub fn suffer(&mut self, strike: Option<Strike>) {
        if let Some(Strike { kind, strength }) = strike {
            let under_skins = (0..self.skins[kind as usize])
                .fold(strength, |left, _| reduce(left, SKIN_REDUCTION));
            let damage = reduce(under_skins, BASIC_REDUCTION);
            self.health = self.health.saturating_sub(damage as u8);
        }
    }

    /// Both strikes of a pair, with `self` in the lower seat.
    #[inline]
    pub fn fight(&mut self, partner: &mut Self, dice: &mut Dice) {
        partner.suffer(self.strike(dice));
        self.suffer(partner.strike(dice));
    }
}

#[inline]
fn reduce(strength: u32, percent: u32) -> u32 {
    (strength * (100 - percent) + 50) / 100
}
