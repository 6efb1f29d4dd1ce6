//! A tournament's rules and roster, with all that can be worked out from them before play. It is
//! built once and shared by every seed.

use super::gear::Tables;
use super::pools::Lotteries;
use super::profile::Profiles;
use super::{Loadout, Pools, Roster, Rules, Teams};
use crate::input::Problem;

pub(super) struct Setup {
    pub rules: Rules,
    pub roster: Roster,
    /// How each row of the roster starts.
    pub loadouts: Vec<Loadout>,
    pub full_pools: Pools,
    pub profiles: Profiles,
    /// `None` if the rules have no teams.
    pub teams: Option<Teams>,
    pub lotteries: Lotteries,
    pub tables: Tables,
}

impl Setup {
    pub fn new(rules: Rules, roster: Roster) -> Result<Self, Problem> {
        let loadouts = Loadout::all(&rules, &roster)?;
        Ok(Self {
            full_pools: rules.full_pools(roster.len()),
            profiles: Profiles::new(&rules, &loadouts),
            teams: rules.teams.then(|| Teams::new(&roster)),
            lotteries: Lotteries::new(&rules),
            tables: Tables::new(&rules, &loadouts),
            loadouts,
            rules,
            roster,
        })
    }
}
