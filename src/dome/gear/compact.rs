//! Gear in a few bytes: the number of a weapon, and a counter for kills and for each kind of skin.
//!
//! They index the [`Tables`](super::Tables) of what plain weapons and skins would answer.

use std::collections::HashMap;
use std::hint::select_unpredictable;
use std::sync::{Mutex, MutexGuard, PoisonError};

use super::{Gear, Inventory};
use crate::agency::{AgentId, Dice};
use crate::dome::Loadout;
use crate::dome::Strike;
use crate::dome::facilitator::RunContext;
use crate::dome::pools::{Grant, Pool};

/// The counter for kills. Those of the skins follow it.
pub(super) const KILLS: usize = 0;
/// What a full counter falls back to. Skins are counted only if more layers protect no better.
pub(super) const SATURATED: u8 = 192;

#[inline(always)]
pub(super) fn counter_of(skin: u8) -> usize {
    KILLS + 1 + usize::from(skin)
}

pub(in crate::dome) struct Compact<const COUNTERS: usize> {
    weapon: u8,
    counters: [u8; COUNTERS],
}

/// What has overflowed the one-byte counters, kept so that the winner's figures are exact.
// Boxed because a mutex inside the context would make the compiler reload its other fields.
#[derive(Default)]
pub(in crate::dome) struct Overflow(Box<Mutex<HashMap<(AgentId, usize), u64>>>);

impl Overflow {
    fn entries(&self) -> MutexGuard<'_, HashMap<(AgentId, usize), u64>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Takes over part of a counter that has reached 256, and returns the part that stays.
    #[cold]
    fn spill(&self, owner: AgentId, counter: usize) -> u8 {
        *self.entries().entry((owner, counter)).or_default() += 256 - u64::from(SATURATED);
        SATURATED
    }
}

impl<const COUNTERS: usize> Compact<COUNTERS> {
    pub const MOST_SKINS: usize = COUNTERS - 1;

    #[inline(always)]
    pub(super) fn weapon(&self) -> u8 {
        self.weapon
    }

    /// The counters of the first skins.
    #[inline(always)]
    pub(super) fn layers<const SKINS: usize>(&self) -> [u8; SKINS] {
        std::array::from_fn(|skin| self.counters[counter_of(skin as u8)])
    }

    #[inline(always)]
    fn add(&mut self, counter: usize, amount: u8, owner: AgentId, context: &RunContext) {
        let count = &mut self.counters[counter];
        *count =
            count.checked_add(amount).unwrap_or_else(|| context.overflow.spill(owner, counter));
    }
}

impl<const COUNTERS: usize> Gear for Compact<COUNTERS> {
    /// Its number in the tables.
    type Strike = u16;

    #[inline]
    fn new(loadout: &Loadout, _: &RunContext) -> Self {
        let mut counters = [0; COUNTERS];
        for (counter, &layers) in counters[KILLS + 1..].iter_mut().zip(&*loadout.layers) {
            *counter = layers.min(SATURATED.into()) as u8;
        }
        Self { weapon: loadout.weapon, counters }
    }

    fn heap_bytes(_: usize) -> usize {
        0
    }

    #[inline(always)]
    fn take_weapon(&mut self, weapon: u8, _: &RunContext) {
        self.weapon = weapon;
    }

    #[inline(always)]
    fn add_skin(&mut self, skin: u8, owner: AgentId, context: &RunContext) {
        self.add(counter_of(skin), 1, owner, context);
    }

    #[inline(always)]
    fn take_without_branching(
        &mut self,
        grant: Grant,
        health: &mut u8,
        owner: AgentId,
        context: &RunContext,
    ) -> bool {
        let got = |pool| select_unpredictable(grant.pool == pool, grant.amount, 0);
        *health += got(Pool::Medicine);
        self.weapon = select_unpredictable(got(Pool::Weapons) > 0, grant.kind, self.weapon);
        // Without a skin, this adds 0 to the kills.
        let skins = got(Pool::Skins);
        let counter = select_unpredictable(skins > 0, counter_of(grant.kind), KILLS);
        self.add(counter, skins, owner, context);
        true
    }

    #[inline(always)]
    fn record_kill(&mut self, owner: AgentId, context: &RunContext) {
        self.add(KILLS, 1, owner, context);
    }

    #[inline(always)]
    fn strike(&mut self, health: u8, dice: &mut Dice, context: &RunContext) -> u16 {
        context.setup.tables.roll(self.weapon, health, dice)
    }

    #[inline(always)]
    fn defend(&mut self, strike: u16, context: &RunContext) -> u8 {
        let table = context.setup.tables.strike(strike);
        table.damages[usize::from(self.counters[usize::from(table.counter)])]
    }

    #[inline(always)]
    fn describe(strike: u16, context: &RunContext) -> Strike {
        context.setup.tables.strike(strike).strike
    }

    fn inventory(&self, owner: AgentId, context: &RunContext) -> Inventory {
        let overflow = context.overflow.entries();
        let exact = |counter: usize| {
            u64::from(self.counters[counter]) + overflow.get(&(owner, counter)).unwrap_or(&0)
        };
        let mut layers: Vec<u64> = (KILLS + 1..COUNTERS).map(exact).collect();
        let loadout = &context.setup.loadouts[context.setup.roster.entry_of(owner)];
        for (layers, &at_start) in layers.iter_mut().zip(&*loadout.layers) {
            *layers += u64::from(at_start.saturating_sub(SATURATED.into()));
        }
        Inventory { weapon: self.weapon, layers, kills: exact(KILLS) }
    }
}
