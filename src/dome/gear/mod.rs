//! How a gladiator carries its weapon, its shield and its kills.
//!
//! [`Plain`] gear is the definition: a boxed strategy and a chain of decorators. [`Compact`] gear
//! is a few counters that index [`Tables`] of that definition's answers. The `packed` engine and
//! large crowds of tasks use it, unless a library user has added a weapon or skin, which may keep
//! state.

mod compact;
mod plain;
mod tables;

pub(super) use compact::{Compact, Ledger};
pub(super) use plain::Plain;
pub(super) use tables::Tables;

use super::Loadout;
use super::Strike;
use super::facilitator::RunContext;
use crate::agency::{AgentId, Dice};

/// Weapons and skins are numbered as the rules list them. The `_if` methods take their condition
/// as an argument so that compact gear need not branch on it.
pub(super) trait Gear: Send + 'static {
    /// A strike in flight.
    type Blow: Copy + Send + 'static;

    fn new(loadout: &Loadout, context: &RunContext) -> Self;

    /// About how much heap a gladiator with this many skins needs.
    fn heap_bytes(skins: usize) -> usize;

    fn wield_if(&mut self, condition: bool, weapon: u8, context: &RunContext);

    fn stretch_if(&mut self, condition: bool, skin: u8, owner: AgentId, context: &RunContext);

    /// Counts a kill.
    fn record_kill(&mut self, owner: AgentId, context: &RunContext);

    fn strike(&mut self, health: u8, dice: &mut Dice, context: &RunContext) -> Self::Blow;

    fn damage(&mut self, blow: Self::Blow, context: &RunContext) -> u8;

    fn describe(blow: Self::Blow, context: &RunContext) -> Strike;

    fn inventory(&self, owner: AgentId, context: &RunContext) -> Inventory;
}

pub(super) struct Inventory {
    pub weapon: u8,
    /// The number of layers of each kind of skin, up to the last kind worn at least.
    pub layers: Vec<u64>,
    pub kills: u64,
}
