//! How gladiators start: a roster's row, with what it leaves out filled in from the rules.

use super::{Entry, FULL_HEALTH, Roster, Rules};
use crate::input::{Problem, spelling};

/// The health and gear of one row's gladiators. Kinds are numbered as the rules list them.
pub(crate) struct Loadout {
    /// How many gladiators start like this.
    pub count: u32,
    pub health: u8,
    /// How far medicine heals.
    pub max_health: u8,
    pub weapon: u8,
    /// Innermost first.
    pub skins: Box<[u8]>,
    /// The same skins, as the number of layers of each kind up to the last one worn.
    pub layers: Box<[u32]>,
}

impl Loadout {
    /// One for each row of the roster, or one for everybody if the names are generated.
    pub(super) fn all(rules: &Rules, roster: &Roster) -> Result<Vec<Self>, Problem> {
        let everybody = [Entry::group(String::new(), roster.len())];
        let entries = if roster.entries().is_empty() { &everybody } else { roster.entries() };
        entries.iter().map(|entry| Self::new(entry, rules)).collect()
    }

    fn new(entry: &Entry, rules: &Rules) -> Result<Self, Problem> {
        let weapon = entry.weapon.unwrap_or(rules.starting_weapon);
        let weapon = number_of("weapon", weapon, rules.weapon_names())?;
        let skins = entry.skins.iter().map(|skin| number_of("skin", skin, rules.skin_names()));
        let skins: Box<[u8]> = skins.collect::<Result<_, _>>()?;
        let mut layers = vec![0; skins.iter().max().map_or(0, |&last| usize::from(last) + 1)];
        skins.iter().for_each(|&skin| layers[usize::from(skin)] += 1);
        let (count, health) = (entry.size(), entry.health);
        Ok(Self { count, health, max_health: FULL_HEALTH, weapon, skins, layers: layers.into() })
    }
}

fn number_of<'a>(
    noun: &str,
    name: &str,
    names: impl Iterator<Item = &'a str> + Clone,
) -> Result<u8, Problem> {
    names.clone().position(|known| known == name).map(|number| number as u8).ok_or_else(|| {
        Problem::new(format!("the roster's {noun} `{name}` is not in the rules"))
            .help(spelling::advice(name, names))
    })
}
