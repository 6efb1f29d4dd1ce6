//! Another agent, as a turn sees it.

use std::marker::PhantomData;
use std::ops::Deref;

use crate::space::index::Found;
use crate::space::{Offset, Place, Rules};

/// An agent nearby. It dereferences to that agent's state.
pub struct Neighbour<'a, 'turn, R: Rules>(
    pub(super) Found<'a, R::Space, R::Agent>,
    pub(super) PhantomData<&'turn ()>,
);

/// Names a neighbour for the rest of the turn, to [remove](super::Here::remove) or
/// [change](super::Here::neighbour_mut) it.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Handle<'turn> {
    pub(super) slot: u32,
    turn: PhantomData<&'turn ()>,
}

impl<'turn, R: Rules> Neighbour<'_, 'turn, R> {
    /// Where it is.
    #[inline(always)]
    pub fn place(&self) -> Place<R> {
        self.0.place
    }

    /// The shortest way to it.
    #[inline(always)]
    pub fn offset(&self) -> Offset<R> {
        self.0.offset
    }

    /// A name for it that outlasts the search.
    #[inline(always)]
    pub fn handle(&self) -> Handle<'turn> {
        Handle { slot: self.0.slot, turn: PhantomData }
    }
}

impl<R: Rules> Deref for Neighbour<'_, '_, R> {
    type Target = R::Agent;

    #[inline(always)]
    fn deref(&self) -> &R::Agent {
        self.0.agent
    }
}
