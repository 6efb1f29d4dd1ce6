//! Gear as the patterns have it: a weapon strategy, and skins that decorate a shield.

use std::mem::take;

use super::{Gear, Inventory};
use crate::agency::{AgentId, Dice};
use crate::dome::Loadout;
use crate::dome::context::RunContext;
use crate::dome::weapon::roll_strike;
use crate::dome::{Armour, Strike, Weapon};

pub(in crate::dome) struct Plain {
    weapon: Box<dyn Weapon>,
    armour: Armour,
    weapon_kind: u8,
    skin_counts: Vec<u64>,
    kills: u64,
}

impl Plain {
    fn wrap(&mut self, skin: u8, context: &RunContext) {
        let skin = usize::from(skin);
        self.armour = context.setup.rules.skins[skin].wrap(take(&mut self.armour));
        if self.skin_counts.len() <= skin {
            self.skin_counts.resize(skin + 1, 0);
        }
        self.skin_counts[skin] += 1;
    }
}

impl Gear for Plain {
    type Strike = Strike;

    fn new(loadout: &Loadout, context: &RunContext) -> Self {
        let rules = &context.setup.rules;
        let mut gear = Self {
            weapon: rules.weapons[usize::from(loadout.weapon)].create(),
            armour: rules.basic_armour(),
            weapon_kind: loadout.weapon,
            skin_counts: Vec::new(),
            kills: 0,
        };
        loadout.skins.iter().for_each(|&skin| gear.wrap(skin, context));
        gear
    }

    fn heap_bytes(skins: usize) -> usize {
        160 + 80 * skins
    }

    fn take_weapon(&mut self, weapon: u8, context: &RunContext) {
        self.weapon = context.setup.rules.weapons[usize::from(weapon)].create();
        self.weapon_kind = weapon;
    }

    fn add_skin(&mut self, skin: u8, _: AgentId, context: &RunContext) {
        self.wrap(skin, context);
    }

    fn add_kill_if(&mut self, killed: bool, _: AgentId, _: &RunContext) {
        self.kills += u64::from(killed);
    }

    fn strike(&mut self, health: u8, dice: &mut Dice, _: &RunContext) -> Strike {
        roll_strike(&mut *self.weapon, health, dice)
    }

    fn defend(&mut self, strike: Strike, _: &RunContext) -> u8 {
        self.armour.damage(strike)
    }

    fn describe(strike: Strike, _: &RunContext) -> Strike {
        strike
    }

    fn inventory(&self, _: AgentId, _: &RunContext) -> Inventory {
        Inventory { weapon: self.weapon_kind, layers: self.skin_counts.clone(), kills: self.kills }
    }
}
