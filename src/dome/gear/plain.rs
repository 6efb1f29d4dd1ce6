//! Gear as the patterns have it: a weapon strategy, and skins that decorate a shield.

use std::mem::take;

use super::{Gear, Inventory};
use crate::agency::{AgentId, Dice};
use crate::dome::armoury::Outfit;
use crate::dome::facilitator::Venue;
use crate::dome::{Armour, Strike, Weapon};

pub(in crate::dome) struct Plain {
    weapon: Box<dyn Weapon>,
    armour: Armour,
    weapon_kind: u8,
    layers: Vec<u64>,
    kills: u64,
}

impl Plain {
    fn stretch(&mut self, skin: u8, venue: &Venue) {
        let skin = usize::from(skin);
        self.armour = venue.armoury.rules.skins[skin].stretch_over(take(&mut self.armour));
        if self.layers.len() <= skin {
            self.layers.resize(skin + 1, 0);
        }
        self.layers[skin] += 1;
    }
}

impl Gear for Plain {
    type Blow = Strike;

    fn new(outfit: &Outfit, venue: &Venue) -> Self {
        let rules = &venue.armoury.rules;
        let mut gear = Self {
            weapon: rules.weapons[usize::from(outfit.weapon)].forge(),
            armour: rules.basic_armour(),
            weapon_kind: outfit.weapon,
            layers: Vec::new(),
            kills: 0,
        };
        outfit.skins.iter().for_each(|&skin| gear.stretch(skin, venue));
        gear
    }

    fn heap_bytes(skins: usize) -> usize {
        160 + 80 * skins
    }

    fn wield_if(&mut self, condition: bool, weapon: u8, venue: &Venue) {
        if condition {
            self.weapon = venue.armoury.rules.weapons[usize::from(weapon)].forge();
            self.weapon_kind = weapon;
        }
    }

    fn stretch_if(&mut self, condition: bool, skin: u8, _: AgentId, venue: &Venue) {
        if condition {
            self.stretch(skin, venue);
        }
    }

    fn notch(&mut self, _: AgentId, _: &Venue) {
        self.kills += 1;
    }

    fn strike(&mut self, health: u8, dice: &mut Dice, _: &Venue) -> Strike {
        let face = dice.below(self.weapon.faces(health));
        let strike = self.weapon.strike(health, face);
        Strike { strength: strike.strength.min(health - 1), ..strike }
    }

    fn damage(&mut self, strike: Strike, _: &Venue) -> u8 {
        self.armour.damage(strike)
    }

    fn describe(strike: Strike, _: &Venue) -> Strike {
        strike
    }

    fn inventory(&self, _: AgentId, _: &Venue) -> Inventory {
        Inventory { weapon: self.weapon_kind, layers: self.layers.clone(), kills: self.kills }
    }
}
