//! Every answer that the weapons and skins without state can give, asked of them once.

mod skins;
mod weapons;

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::OnceLock;

use self::skins::SkinTables;
use self::weapons::{StrikeNumbers, WeaponTable};
use super::compact::{KILLS, counter_of};
use crate::agency::Dice;
use crate::dome::rules::Kind;
use crate::dome::unboxed::Reductions;
use crate::dome::{Loadout, Rules, Strike};

pub(in crate::dome) struct Tables {
    /// As the rules number them. Empty for one that is not tabulated.
    weapons: Box<[WeaponTable]>,
    /// Every strike that those weapons can make.
    strikes: Box<[StrikeTable]>,
    pub(super) skins: SkinTables,
    reductions: OnceLock<&'static Reductions>,
    /// Whether they hold every weapon and skin that a gladiator can come by.
    pub(super) are_complete: bool,
}

/// One strike, and what it does to a shield of counted skins.
#[repr(C)] // Keeps the counter in the same cache line as the damages behind few layers.
pub(super) struct StrikeTable {
    /// The target's counter of the layers that touch it.
    pub counter: u8,
    /// By the value of that counter.
    pub damages: [u8; 256],
    pub strike: Strike,
}

impl Tables {
    pub fn new(rules: &Rules, loadouts: &[Loadout]) -> Self {
        let held = loadouts.iter().map(|loadout| loadout.weapon.into());
        let weapons_in_play = in_play(&rules.weapons, rules.pools.weapons, held);
        let worn = loadouts.iter().flat_map(|loadout| loadout.layers.iter().enumerate());
        let worn = worn.filter(|&(_, &layers)| layers > 0).map(|(skin, _)| skin);
        let skins_in_play = in_play(&rules.skins, rules.pools.skins, worn);

        let mut numbers = StrikeNumbers::default();
        let weapons = rules.weapons.iter().zip(&weapons_in_play).map(|(kind, &is_in_play)| {
            let table =
                is_in_play.then(|| unless_it_panics(|| WeaponTable::new(kind, &mut numbers)));
            table.flatten().unwrap_or_default()
        });
        let weapons: Box<[_]> = weapons.collect();
        let has_weapons = weapons
            .iter()
            .zip(weapons_in_play)
            .all(|(table, is_in_play)| !is_in_play || !table.is_empty());

        let strikes = numbers.into_strikes();
        let mut skins = SkinTables::of_configured(rules, &skins_in_play);
        let has_skins = skins_in_play.into_iter().enumerate().all(|(skin, is_in_play)| {
            !is_in_play || unless_it_panics(|| skins.include(skin, rules, &strikes)).is_some()
        });
        Self {
            weapons,
            strikes: strikes.into_iter().map(|strike| StrikeTable::new(strike, &skins)).collect(),
            skins,
            reductions: OnceLock::new(),
            are_complete: has_weapons && has_skins,
        }
    }

    /// Made only when first needed, as they are never freed.
    pub(super) fn reductions(&self, rules: &Rules) -> &'static Reductions {
        self.reductions.get_or_init(|| Reductions::of(rules))
    }

    #[inline(always)]
    pub(super) fn has_weapon(&self, weapon: u8) -> bool {
        !self.weapons[usize::from(weapon)].is_empty()
    }

    /// Rolls a weapon's die, and returns the number of its strike.
    #[inline(always)]
    pub(super) fn roll(&self, weapon: u8, health: u8, dice: &mut Dice) -> u16 {
        self.weapons[usize::from(weapon)].roll(health, dice)
    }

    #[inline(always)]
    pub(super) fn strike(&self, number: u16) -> &StrikeTable {
        &self.strikes[usize::from(number)]
    }
}

impl StrikeTable {
    fn new(strike: Strike, skins: &SkinTables) -> Self {
        let guard = skins.against(strike.kind);
        let damages = std::array::from_fn(|layers| {
            let behind = guard.map(|guard| guard.behind(layers as u8, strike.strength));
            skins.behind_basic_shield(behind.unwrap_or(strike.strength))
        });
        // Without a skin all damages are alike, so any counter will do.
        let counter = guard.map_or(KILLS, |guard| counter_of(guard.skin)) as u8;
        Self { counter, damages, strike }
    }
}

/// For each kind, whether its pool may hand it out or somebody starts with it.
fn in_play<D>(
    kinds: &[Kind<D>],
    pool_size: f64,
    at_start: impl Iterator<Item = usize>,
) -> Vec<bool> {
    let mut in_play: Vec<_> = kinds.iter().map(|kind| kind.weight > 0 && pool_size > 0.0).collect();
    at_start.for_each(|kind| in_play[kind] = true);
    in_play
}

/// A table asks questions that play might never ask. A kind that panics at one is left out, so that
/// it fails only in a real turn, where the error can name the gladiator.
fn unless_it_panics<T>(tabulate: impl FnOnce() -> Option<T>) -> Option<T> {
    catch_unwind(AssertUnwindSafe(tabulate)).ok().flatten()
}
