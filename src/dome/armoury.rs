//! A tournament's rules and roster, worked into the form that play reads. It is built once and
//! shared by every seed.

use super::gear::Tables;
use super::pools::{Action, Lottery};
use super::{Entry, Pools, Roster, Rules};
use crate::input::{Problem, spelling};

pub(super) struct Armoury {
    pub rules: Rules,
    pub roster: Roster,
    /// How each entry of the roster starts.
    pub outfits: Vec<Outfit>,
    pub full_pools: Pools,
    /// What each roll of luck asks for. A power of two long, so that looking up needs no check.
    pub actions: [Action; 128],
    /// The kinds in each pool, by [`Action`].
    pub lotteries: [Lottery; 4],
    /// Empty if some weapon or skin is a library user's own.
    pub tables: Tables,
}

/// How the gladiators of one roster entry start. Kinds are numbered as the rules list them.
pub(super) struct Outfit {
    pub count: u32,
    pub health: u8,
    pub weapon: u8,
    /// Innermost first.
    pub skins: Box<[u8]>,
    /// The same skins, as the number of layers of each kind up to the last one worn.
    pub layers: Box<[u32]>,
}

impl Armoury {
    pub fn new(rules: Rules, roster: Roster) -> Result<Self, Problem> {
        let outfits = if roster.entries().is_empty() {
            vec![Outfit::new(&Entry::group(String::new(), roster.len()), &rules)?]
        } else {
            roster
                .entries()
                .iter()
                .map(|entry| Outfit::new(entry, &rules))
                .collect::<Result<_, _>>()?
        };
        let lotteries = [
            Lottery::new(std::iter::empty()),
            Lottery::new(rules.weapons.iter().map(|kind| kind.weight)),
            Lottery::new(rules.skins.iter().map(|kind| kind.weight)),
            Lottery::default(),
        ];
        Ok(Self {
            outfits,
            full_pools: rules.full_pools(roster.len()),
            actions: std::array::from_fn(|luck| action(&rules, luck as u8)),
            lotteries,
            tables: Tables::new(&rules).unwrap_or_default(),
            rules,
            roster,
        })
    }
}

/// The luck between the weapons' and the skins' is an attack, so that the default shares are
/// exactly 10% each.
fn action(rules: &Rules, luck: u8) -> Action {
    let medicine_end = rules.luck.medicine;
    let weapon_end = medicine_end + rules.luck.weapon;
    if luck < medicine_end {
        Action::Medicine
    } else if luck < weapon_end {
        Action::Weapon
    } else if weapon_end < luck && luck <= weapon_end + rules.luck.skin {
        Action::Skin
    } else {
        Action::Attack
    }
}

impl Outfit {
    fn new(entry: &Entry, rules: &Rules) -> Result<Self, Problem> {
        let weapon = entry.weapon.unwrap_or(rules.starting_weapon);
        let weapon = number_of("weapon", weapon, rules.weapon_names())?;
        let skins = entry.skins.iter().map(|skin| number_of("skin", skin, rules.skin_names()));
        let skins: Box<[u8]> = skins.collect::<Result<_, _>>()?;
        let mut layers = vec![0; skins.iter().max().map_or(0, |&last| usize::from(last) + 1)];
        skins.iter().for_each(|&skin| layers[usize::from(skin)] += 1);
        Ok(Self { count: entry.size(), health: entry.health, weapon, skins, layers: layers.into() })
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
