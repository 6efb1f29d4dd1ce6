//! Everyone's health and gear, as the events tell them.

use serde::Serialize;

use crate::agency::{AgentId, Error, memory};
use crate::dome::{Entry, Event, Tournament};

/// A list for each property, so that the commonest event, a strike, touches one byte a gladiator.
pub struct Field {
    pub weapon_names: Vec<&'static str>,
    pub skin_names: Vec<&'static str>,
    pub strike_types: Vec<&'static str>,
    health: Vec<u8>,
    /// `None` for the dead.
    weapon: Vec<Option<u8>>,
    kills: Vec<u32>,
    /// For each gladiator, its layers of each kind of skin.
    layers: Vec<u32>,
    /// How many of the living hold each weapon.
    held: Vec<u32>,
}

/// One gladiator at one moment.
#[derive(Serialize)]
pub struct Condition {
    health: u8,
    weapon: Option<u8>,
    skins: Vec<u32>,
    kills: u32,
}

/// The place of `name` in a list of kinds.
pub fn number_of(name: &str, names: &[&str]) -> Option<u8> {
    names.iter().position(|&known| known == name).map(|number| number as u8)
}

impl Field {
    pub fn new(tournament: &Tournament) -> Result<Self, Error> {
        let (rules, roster) = (tournament.rules(), tournament.roster());
        let (count, skins) = (roster.len() as usize, rules.skin_names().count());
        memory::ensure(count as u64 * (7 + 4 * skins as u64))?;
        let mut field = Self {
            weapon_names: rules.weapon_names().collect(),
            skin_names: rules.skin_names().collect(),
            strike_types: rules.strike_types(),
            health: Vec::with_capacity(count),
            weapon: Vec::with_capacity(count),
            kills: vec![0; count],
            layers: Vec::with_capacity(count * skins),
            held: vec![0; rules.weapon_names().count()],
        };
        let generated = [Entry::group(String::new(), roster.len())];
        let entries = if roster.entries().is_empty() { &generated } else { roster.entries() };
        entries.iter().for_each(|entry| field.admit(entry, rules.starting_weapon));
        Ok(field)
    }

    fn admit(&mut self, entry: &Entry, starting_weapon: &str) {
        let weapon = entry.weapon.unwrap_or(starting_weapon);
        let weapon = number_of(weapon, &self.weapon_names).unwrap_or_default();
        let worn = |name| entry.skins.iter().filter(|&skin| skin == name).count() as u32;
        let layers: Vec<_> = self.skin_names.iter().map(worn).collect();
        self.held[usize::from(weapon)] += entry.size();
        for _ in 0..entry.size() {
            self.health.push(entry.health.unwrap_or(crate::dome::FULL_HEALTH));
            self.weapon.push(Some(weapon));
            self.layers.extend(&layers);
        }
    }

    /// An edited record may name gladiators and gear that do not exist; that changes nothing.
    #[inline]
    pub fn apply(&mut self, event: &Event) -> Option<()> {
        match *event {
            Event::Attack { hit, .. } => {
                *self.health.get_mut(hit?.target.index())? = hit?.target_health;
            }
            Event::Medicine { gladiator, health, .. } => {
                *self.health.get_mut(gladiator.index())? = health;
            }
            Event::Weapon { gladiator, weapon, .. } => {
                let taken = number_of(weapon?, &self.weapon_names)?;
                let weapon = self.weapon.get_mut(gladiator.index())?.as_mut()?;
                self.held[usize::from(std::mem::replace(weapon, taken))] -= 1;
                self.held[usize::from(taken)] += 1;
            }
            Event::Skin { gladiator, skin, .. } => {
                let kind = usize::from(number_of(skin?, &self.skin_names)?);
                let layers =
                    self.layers.get_mut(gladiator.index() * self.skin_names.len() + kind)?;
                *layers = layers.saturating_add(1);
            }
            Event::Death { gladiator, by } => {
                self.held[usize::from(self.weapon.get_mut(gladiator.index())?.take()?)] -= 1;
                *self.kills.get_mut(by.index())? += 1;
            }
        }
        Some(())
    }

    pub fn weapons_held(&self) -> &[u32] {
        &self.held
    }

    pub fn living(&self) -> u32 {
        self.held.iter().sum()
    }

    pub fn survivors(&self) -> impl Iterator<Item = AgentId> {
        (0..self.weapon.len() as u32).map(AgentId).filter(|id| self.weapon[id.index()].is_some())
    }

    pub fn condition(&self, gladiator: AgentId) -> Condition {
        let (index, kinds) = (gladiator.index(), self.skin_names.len());
        Condition {
            health: self.health[index],
            weapon: self.weapon[index],
            skins: self.layers[index * kinds..][..kinds].to_vec(),
            kills: self.kills[index],
        }
    }
}
