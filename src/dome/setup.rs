//! A tournament's rules and roster, worked into the form that play reads. It is built once and
//! shared by every seed.

use super::gear::Tables;
use super::pools::{Action, Lottery};
use super::{Loadout, Pools, Roster, Rules};
use crate::input::Problem;

pub(super) struct Setup {
    pub rules: Rules,
    pub roster: Roster,
    /// How each entry of the roster starts.
    pub loadouts: Vec<Loadout>,
    pub full_pools: Pools,
    /// What each roll of luck asks for. A power of two long, so that looking up needs no check.
    pub actions: [Action; 128],
    /// The kinds in each pool, by [`Action`].
    pub lotteries: [Lottery; 4],
    /// Empty if some weapon or skin is a library user's own.
    pub tables: Tables,
}

impl Setup {
    pub fn new(rules: Rules, roster: Roster) -> Result<Self, Problem> {
        let loadouts = Loadout::all(&rules, &roster)?;
        let lotteries = [
            Lottery::new(std::iter::empty()),
            Lottery::new(rules.weapons.iter().map(|kind| kind.weight)),
            Lottery::new(rules.skins.iter().map(|kind| kind.weight)),
            Lottery::default(),
        ];
        Ok(Self {
            loadouts,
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
