//! How agents are stored, and how a space finds them by place.

use super::geometry::{Geometry, Strips};
use crate::agency::{Dice, prefetch};

/// The number of an agent born in the pass or the sweep that is under way.
pub const UNNUMBERED: u32 = u32::MAX;

/// An agent and what the world knows about it.
pub struct Slot<S: Geometry, A> {
    pub id: u32,
    pub place: S::Place,
    pub state: State,
    /// `None` while it acts, once it is gone, or while an index holds it.
    pub agent: Option<A>,
}

impl<S: Geometry, A: Clone> Clone for Slot<S, A> {
    fn clone(&self) -> Self {
        Self { agent: self.agent.clone(), ..*self }
    }
}

/// Every agent acts in every round, so the parity of its last round tells if it has yet to act.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum State {
    ActedInEvenRound,
    ActedInOddRound,
    /// It is due in this pass, but must wait for others.
    Waiting,
    Gone,
}

impl State {
    #[inline]
    pub fn acted_in(round: u64) -> Self {
        if round.is_multiple_of(2) { Self::ActedInEvenRound } else { Self::ActedInOddRound }
    }
}

/// Fetches the item of a cell, and those of the cells above and below it.
#[inline(always)]
pub fn prefetch_around<T>(items: &[T], cell: usize, row_length: usize) {
    let own = items.as_ptr().wrapping_add(cell);
    [own.wrapping_sub(row_length), own, own.wrapping_add(row_length)]
        .into_iter()
        .for_each(prefetch);
}

/// An agent that a search came upon.
pub struct Found<'a, S: Geometry, A> {
    pub slot: u32,
    pub agent: &'a A,
    pub place: S::Place,
    pub offset: S::Offset,
}

/// Finds agents by place while a band plays. It is built afresh from the slots each time, so it is
/// no part of a world's state.
pub trait Index<S: Geometry, A>: Default + Send {
    /// Takes in `slots`, which are all the agents of `strips`.
    fn open(&mut self, space: &S, strips: Strips, slots: &mut [Slot<S, A>]);

    /// Leaves every living agent in its slot.
    fn close(&mut self, space: &S, slots: &mut [Slot<S, A>]);

    /// Takes out a living agent, so that no search finds it.
    fn take(&mut self, space: &S, number: u32, slot: &mut Slot<S, A>) -> Option<A>;

    /// Puts an agent at `to`, after its turn or in a new last slot.
    fn put(&mut self, space: &S, number: u32, slot: &mut Slot<S, A>, to: S::Place, agent: A);

    /// Told before it is [given](Self::put) an agent of another kind than the pass's.
    #[inline(always)]
    fn note_other_kind(&mut self) {}

    /// Whether it is too large for the cache, and so should [prepare](Self::prepare) each turn.
    fn is_large(&self, _space: &S) -> bool {
        false
    }

    /// A hint that a turn at `place`, which is in the cell of that number, comes soon.
    #[inline(always)]
    fn prepare(&self, _space: &S, _place: S::Place, _cell: usize) {}

    /// The agent of a slot that is not gone.
    #[inline]
    fn agent_mut<'a>(&'a mut self, slot: &'a mut Slot<S, A>) -> Option<&'a mut A> {
        slot.agent.as_mut()
    }

    /// Everyone within `radius` of `centre`.
    fn search<'a>(
        &'a self,
        space: &'a S,
        slots: &'a [Slot<S, A>],
        centre: S::Place,
        radius: S::Distance,
    ) -> impl Iterator<Item = Found<'a, S, A>>
    where
        A: 'a;

    /// A [search](Self::search) that may leave out those of other kinds than the first of
    /// `kinds`. The second is the one whose pass it is.
    #[inline(always)]
    fn search_for_kind<'a>(
        &'a self,
        (space, slots): (&'a S, &'a [Slot<S, A>]),
        centre: S::Place,
        radius: S::Distance,
        _kinds: [u8; 2],
        _is_of_kind: impl Fn(&A) -> bool,
    ) -> impl Iterator<Item = Found<'a, S, A>>
    where
        A: 'a,
    {
        self.search(space, slots, centre, radius)
    }

    /// How many of a search's agents `counts`, if the index has a quicker way than to search.
    #[inline(always)]
    fn count_quickly(
        &self,
        _space: &S,
        _centre: S::Place,
        _radius: S::Distance,
        _counts: impl Fn(&A) -> bool,
    ) -> Option<usize>
    where
        A: Copy,
    {
        None
    }

    /// Whether an agent could be put at `place`.
    #[inline]
    fn has_room(&self, _place: S::Place) -> bool {
        true
    }

    /// A random place with room in the whole space, for an agent that was taken from `own`.
    #[inline]
    fn random_room(&mut self, space: &S, _own: S::Place, dice: &mut Dice) -> Option<S::Place> {
        Some(space.random_place(dice))
    }
}
