//! Refuses a world that would not fit, before it is built or grows.

use super::geometry::Geometry;
use super::index::Slot;
use super::{Cell, Rules};
use crate::agency::{Engine, Error, memory};

/// The most that an index and the order of turns need for an agent.
const INDEX_BYTES_AN_AGENT: usize = 40;
const INDEX_BYTES_A_CELL: usize = 4;

pub fn ensure_cells<R: Rules>(space: &R::Space) -> Result<(), Error> {
    let occupant = if R::Space::ONE_TO_A_CELL { size_of::<Option<R::Agent>>() } else { 0 };
    let each = size_of::<Cell<R>>() + occupant + INDEX_BYTES_A_CELL;
    memory::ensure((space.cell_count() as u64).saturating_mul(each as u64))
}

/// Fails unless there may be `population` agents, and there is memory for `more` than there are.
pub fn ensure_agents<R: Rules>(population: usize, more: usize) -> Result<(), Error> {
    let engine = Engine::Packed;
    if population > engine.limit() as usize {
        return Err(Error::TooManyAgents { population, noun: R::NOUN, engine });
    }
    let each = size_of::<Slot<R::Space, R::Agent>>() + INDEX_BYTES_AN_AGENT;
    memory::ensure((more as u64).saturating_mul(each as u64))
}
