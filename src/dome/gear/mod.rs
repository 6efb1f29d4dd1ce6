//! How a gladiator carries its weapon, its shield and its kills.
//!
//! [`Plain`] gear is the definition: a boxed strategy and a chain of decorators. [`Compact`] gear
//! is a few counters that index [`Tables`] of that definition's answers. [`Mixed`] gear is compact
//! but for a library user's weapons and skins that keep state. [`GearKind`] chooses among them.

mod choice;
mod compact;
mod counters;
mod mixed;
mod objects;
mod plain;
mod tables;

pub(super) use choice::{GearKind, Medium, Narrow, Tiny, Wide};
pub(super) use compact::Overflow;
pub(super) use mixed::Mixed;
pub(super) use plain::Plain;
pub(super) use tables::Tables;

use super::Loadout;
use super::Strike;
use super::context::RunContext;
use super::pools::Grant;
use crate::agency::{AgentId, Dice};

/// Weapons and skins are numbered as the rules list them.
pub(super) trait Gear: Send + 'static {
    /// A strike, in the form in which this gear sends it.
    type Strike: Copy + Send + 'static;

    const PREFETCH_DEPTH: usize = 0;

    fn new(loadout: &Loadout, context: &RunContext) -> Self;

    /// About how much heap a gladiator with this many skins needs.
    fn heap_bytes(skins: usize) -> usize;

    fn take_weapon(&mut self, weapon: u8, context: &RunContext);

    fn add_skin(&mut self, skin: u8, owner: AgentId, context: &RunContext);

    /// Gear that can do all that a grant asks without a branch does so, and returns `true`. The
    /// pool is random, so a branch on it would often be mispredicted.
    #[inline(always)]
    fn take_without_branching(
        &mut self,
        _: Grant,
        _health: &mut u8,
        _: AgentId,
        _: &RunContext,
    ) -> bool {
        false
    }

    fn add_kill_if(&mut self, killed: bool, owner: AgentId, context: &RunContext);

    /// See [`Agent::prefetch`](crate::agency::Agent::prefetch).
    fn prefetch(&self, _depth: usize) {}

    /// Rolls the weapon's die and asks it for a strike, which stays below `health`.
    fn strike(&mut self, health: u8, dice: &mut Dice, context: &RunContext) -> Self::Strike;

    /// Gear whose strikes change nothing in it can make one that is harmless if it `spares` the
    /// target. Who meets a team-mate is random too.
    #[inline(always)]
    fn strike_without_branching(
        &mut self,
        _spares: bool,
        _health: u8,
        _: &mut Dice,
        _: &RunContext,
    ) -> Option<Self::Strike> {
        None
    }

    /// Passes a strike through the shield, and returns the damage.
    fn defend(&mut self, strike: Self::Strike, context: &RunContext) -> u8;

    fn describe(strike: Self::Strike, context: &RunContext) -> Strike;

    fn inventory(&self, owner: AgentId, context: &RunContext) -> Inventory;
}

pub(super) struct Inventory {
    pub weapon: u8,
    /// The number of layers of each kind of skin, up to the last kind worn at least.
    pub layers: Vec<u64>,
    pub kills: u64,
}
