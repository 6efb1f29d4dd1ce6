//! Every gladiator's health and gear, kept from the events in a few bytes each.

use std::sync::Arc;

use super::kinds::{Kinds, place};
use crate::agency::{AgentId, Error, memory};
use crate::dome::{Entry, Event, FULL_HEALTH, Tournament};

/// How many of a shield's outermost layers are remembered.
pub const LAYERS_KEPT: usize = 8;
/// The bars of the health histogram: 1 to 10, 11 to 20, and so on.
pub const BANDS: usize = 10;

#[derive(Clone, Copy)]
pub struct Gear {
    pub health: u8,
    /// Its place among the weapons.
    pub weapon: u8,
    pub depth: u16,
    /// Places among the skins, the outermost first.
    layers: [u8; LAYERS_KEPT],
}

impl Gear {
    fn add_layer(&mut self, skin: u8) {
        self.layers.rotate_right(1);
        self.layers[0] = skin;
        self.depth = self.depth.saturating_add(1);
    }

    /// The outermost first.
    pub fn layers(&self) -> &[u8] {
        &self.layers[..LAYERS_KEPT.min(self.depth.into())]
    }
}

pub struct Ledger {
    kinds: Arc<Kinds>,
    gear: Vec<Gear>,
    /// The living, by band of health and by weapon.
    pub healths: [u64; BANDS],
    pub wielders: Vec<u64>,
}

impl Ledger {
    pub fn new(tournament: &Tournament, kinds: Arc<Kinds>) -> Result<Self, Error> {
        let (rules, roster) = (tournament.rules(), tournament.roster());
        memory::ensure(u64::from(roster.len()) * size_of::<Gear>() as u64)?;
        let gear = Vec::with_capacity(roster.len() as usize);
        let wielders = vec![0; kinds.weapons.len()];
        let mut ledger = Self { kinds, gear, healths: [0; BANDS], wielders };
        let generated = [Entry::group(String::new(), roster.len())];
        for entry in if roster.entries().is_empty() { &generated } else { roster.entries() } {
            let weapon =
                place(&ledger.kinds.weapons, entry.weapon.unwrap_or(rules.starting_weapon));
            let mut gear = Gear {
                health: entry.health.unwrap_or(FULL_HEALTH),
                weapon,
                depth: 0,
                layers: [0; LAYERS_KEPT],
            };
            entry.skins.iter().for_each(|skin| gear.add_layer(place(&ledger.kinds.skins, skin)));
            ledger.gear.extend(std::iter::repeat_n(gear, entry.size() as usize));
            ledger.count(gear, entry.size().into());
        }
        Ok(ledger)
    }

    pub fn of(&self, id: AgentId) -> Gear {
        self.gear[id.index()]
    }

    pub fn living(&self) -> impl Iterator<Item = AgentId> {
        (0..).zip(&self.gear).filter(|(_, gear)| gear.health > 0).map(|(id, _)| AgentId(id))
    }

    #[inline]
    pub fn note(&mut self, event: &Event) {
        match *event {
            Event::Medicine { gladiator, health, .. } => {
                self.change(gladiator, |gear| gear.health = health);
            }
            Event::Weapon { gladiator, weapon: Some(weapon), .. } => {
                let weapon = place(&self.kinds.weapons, weapon);
                self.change(gladiator, |gear| gear.weapon = weapon);
            }
            Event::Skin { gladiator, skin: Some(skin), .. } => {
                self.gear[gladiator.index()].add_layer(place(&self.kinds.skins, skin));
            }
            Event::Attack { hit: Some(hit), .. } => {
                self.change(hit.target, |gear| gear.health = hit.target_health);
            }
            _ => {}
        }
    }

    fn change(&mut self, id: AgentId, change: impl FnOnce(&mut Gear)) {
        self.count(self.of(id), -1);
        change(&mut self.gear[id.index()]);
        self.count(self.of(id), 1);
    }

    fn count(&mut self, gear: Gear, gladiators: i64) {
        let Some(above_one) = gear.health.min(FULL_HEALTH).checked_sub(1) else { return };
        let band = usize::from(above_one) * BANDS / usize::from(FULL_HEALTH);
        for total in [&mut self.healths[band], &mut self.wielders[usize::from(gear.weapon)]] {
            *total = total.saturating_add_signed(gladiators);
        }
    }
}
