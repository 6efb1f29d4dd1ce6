//! Gear in a few bytes: the number of a weapon, and a counter for kills and for each kind of skin.
//!
//! They index the [`Tables`](super::Tables) of what plain weapons and skins would answer.

use std::collections::HashMap;
use std::hint::select_unpredictable;
use std::sync::{Mutex, MutexGuard, PoisonError};

use super::counters::Counters;
use super::tables::StrikeId;
use super::{Gear, Inventory};
use crate::agency::{AgentId, Dice};
use crate::dome::context::RunContext;
use crate::dome::pools::{Grant, Pool};
use crate::dome::setup::Setup;
use crate::dome::{Loadout, Strike};

pub(in crate::dome) struct Compact<C>(pub(super) C);

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Counter {
    Kills,
    Layers(u8),
}

/// What the small counters could not hold, kept so that the winner's figures are exact.
#[derive(Default)]
pub(in crate::dome) struct Overflow(Mutex<HashMap<(AgentId, Counter), u64>>);

impl Overflow {
    fn entries(&self) -> MutexGuard<'_, HashMap<(AgentId, Counter), u64>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    #[cold]
    #[inline(never)]
    fn add(&self, owner: AgentId, counter: Counter, amount: u8) {
        *self.entries().entry((owner, counter)).or_default() += u64::from(amount);
    }
}

impl<C: Counters> Compact<C> {
    /// Whether its counters can stand for all gear under these rules.
    pub(super) fn fits(Setup { rules, tables, .. }: &Setup) -> bool {
        rules.weapons.len() <= C::MOST_WEAPONS
            && rules.skins.len() <= C::MOST_SKINS
            && tables.most_layers_that_matter <= C::SATURATED
    }

    #[inline(always)]
    fn add_skin_if(&mut self, got: bool, skin: u8, owner: AgentId, context: &RunContext) {
        let spill = |amount| context.overflow().add(owner, Counter::Layers(skin), amount);
        self.0.add_layer_if(got, skin, spill);
    }
}

impl<C: Counters> Gear for Compact<C> {
    type Strike = StrikeId;

    #[inline]
    fn new(loadout: &Loadout, _: &RunContext) -> Self {
        Self(C::new(loadout.weapon, &loadout.layers))
    }

    fn heap_bytes(_: usize) -> usize {
        0
    }

    #[inline(always)]
    fn take_weapon(&mut self, weapon: u8, _: &RunContext) {
        self.0.set_weapon(weapon);
    }

    #[inline(always)]
    fn add_skin(&mut self, skin: u8, owner: AgentId, context: &RunContext) {
        self.add_skin_if(true, skin, owner, context);
    }

    #[inline(always)]
    fn take_without_branching(
        &mut self,
        grant: Grant,
        health: &mut u8,
        owner: AgentId,
        context: &RunContext,
    ) -> bool {
        *health += select_unpredictable(grant.pool == Pool::Medicine, grant.amount, 0);
        let got = |pool| (grant.pool == pool) & !grant.was_empty;
        self.0.set_weapon(select_unpredictable(got(Pool::Weapons), grant.weapon, self.0.weapon()));
        self.add_skin_if(got(Pool::Skins), grant.skin, owner, context);
        true
    }

    #[inline(always)]
    fn add_kill_if(&mut self, killed: bool, owner: AgentId, context: &RunContext) {
        self.0.add_kill_if(killed, |amount| context.overflow().add(owner, Counter::Kills, amount));
    }

    #[inline(always)]
    fn strike(&mut self, health: u8, dice: &mut Dice, context: &RunContext) -> StrikeId {
        context.setup.tables.weapons.roll(self.0.weapon(), health, dice)
    }

    #[inline(always)]
    fn strike_without_branching(
        &mut self,
        spares: bool,
        health: u8,
        dice: &mut Dice,
        context: &RunContext,
    ) -> Option<StrikeId> {
        Some(select_unpredictable(spares, StrikeId::HARMLESS, self.strike(health, dice, context)))
    }

    #[inline(always)]
    fn defend(&mut self, strike: StrikeId, context: &RunContext) -> u8 {
        context.setup.tables.strikes.damage(strike, self.0.layers(strike.skin()))
    }

    #[inline(always)]
    fn describe(strike: StrikeId, context: &RunContext) -> Strike {
        context.setup.tables.strikes.strike(strike)
    }

    fn inventory(&self, owner: AgentId, context: &RunContext) -> Inventory {
        let overflow = context.overflow().entries();
        let spilled = |counter| overflow.get(&(owner, counter)).copied().unwrap_or(0);
        let at_start = &context.setup.loadouts[context.setup.roster.entry_of(owner)].layers;
        let layers = (0..C::MOST_SKINS as u8).map(|skin| {
            let at_start = at_start.get(usize::from(skin)).copied().unwrap_or(0);
            let never_held = at_start.saturating_sub(C::SATURATED.into());
            u64::from(self.0.layers(skin)) + u64::from(never_held) + spilled(Counter::Layers(skin))
        });
        Inventory {
            weapon: self.0.weapon(),
            layers: layers.collect(),
            kills: u64::from(self.0.kills()) + spilled(Counter::Kills),
        }
    }
}
