//! A tournament's rules and roster, with all that can be worked out from them before play. It is
//! built once and shared by every seed.

use super::gear::Tables;
use super::luck::Actions;
use super::pools::Lotteries;
use super::{Loadout, Pools, Roster, Rules};
use crate::input::Problem;

pub(super) struct Setup {
    pub rules: Rules,
    pub roster: Roster,
    /// How each row of the roster starts.
    pub loadouts: Vec<Loadout>,
    pub full_pools: Pools,
    pub actions: Actions,
    pub lotteries: Lotteries,
    /// Empty if some weapon or skin is defined in code.
    pub tables: Tables,
}

impl Setup {
    pub fn new(rules: Rules, roster: Roster) -> Result<Self, Problem> {
        Ok(Self {
            loadouts: Loadout::all(&rules, &roster)?,
            full_pools: rules.full_pools(roster.len()),
            actions: Actions::new(rules.luck),
            lotteries: Lotteries::new(&rules),
            tables: Tables::new(&rules).unwrap_or_default(),
            rules,
            roster,
        })
    }
}
