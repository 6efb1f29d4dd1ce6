//! What an agent can see and do in its turn.

mod cells;
mod edges;
mod faults;
mod movement;
mod neighbour;

use std::marker::PhantomData;

pub(super) use self::faults::culprit;
pub use self::neighbour::{Handle, Neighbour};
use super::engine::{Cells, Pass, Region};
use super::geometry::Geometry;
use super::index::{Index, Slot, State, UNNUMBERED};
use super::{Cell, Distance, Place, Rules};
use crate::agency::{AgentId, Dice};

/// The world as one agent finds it in its turn. Everything takes effect at once.
///
/// A call that goes beyond the model's [reach](Rules::reach), or is given a position that is not a
/// number, does not return: it ends the run with an error that names the agent.
pub struct Here<'turn, R: Rules> {
    pass: &'turn Pass<'turn, R>,
    region: &'turn mut Region<R>,
    cells: Cells<'turn, Cell<R>>,
    id: u32,
    origin: Place<R>,
    place: Place<R>,
    /// No less than the distance from `origin` to `place`, if the model states a reach.
    travelled: f64,
    is_alive: bool,
}

/// Plays the turn of the agent in a slot, or returns `false` if it has been removed.
#[inline(always)]
pub(super) fn take_turn<R: Rules>(
    pass: &Pass<'_, R>,
    region: &mut Region<R>,
    cells: Cells<'_, Cell<R>>,
    number: u32,
    dice: &mut Dice,
) -> bool {
    let slot = &mut region.slots[number as usize];
    if slot.state == State::Gone {
        return false;
    }
    slot.state = pass.acted;
    let Some(mut agent) = region.index.take(pass.space, number, slot) else { return false };
    let Slot { id, place, .. } = *slot;
    let mut here =
        Here { pass, region, cells, id, origin: place, place, travelled: 0.0, is_alive: true };
    pass.rules.act(&mut agent, &mut here, dice);
    let Here { place, is_alive, .. } = here;
    let slot = &mut region.slots[number as usize];
    if is_alive {
        if pass.rules.kind(&agent) != pass.kind {
            region.index.note_other_kind();
        }
        region.index.put(pass.space, number, slot, place, agent);
    } else {
        slot.state = State::Gone;
        region.gaps.push(number);
        if let Some(diary) = &mut region.diary {
            diary.note_death(pass, place, agent);
        }
    }
    true
}

impl<'turn, R: Rules> Here<'turn, R> {
    /// The agent's number.
    #[inline]
    pub fn id(&self) -> AgentId {
        AgentId(self.id)
    }

    /// The round, from 1.
    #[inline]
    pub fn round(&self) -> u64 {
        self.pass.round
    }

    /// Where the agent is now.
    #[inline]
    pub fn place(&self) -> Place<R> {
        self.place
    }

    /// The grid, the plane or the network.
    #[inline]
    pub fn space(&self) -> &'turn R::Space {
        self.pass.space
    }

    /// Adds to one of the model's [tallies](Rules::tallies), when the round's turns end. Sums wrap
    /// around, so their order never matters.
    ///
    /// # Panics
    ///
    /// If the model has no such tally.
    #[inline]
    pub fn add_to_tally(&mut self, tally: usize, amount: i64) {
        let declared = self.region.tallies.len();
        assert!(tally < declared, "it added to tally {tally}, but the rules declare {declared}");
        self.region.tallies[tally] = self.region.tallies[tally].wrapping_add(amount);
    }

    /// All other agents within `radius`, each once, in a [stable order](crate::space#neighbours). Radius 0
    /// gives those in the same place.
    #[inline(always)]
    pub fn neighbours(&self, radius: Distance<R>) -> impl Iterator<Item = Neighbour<'_, 'turn, R>> {
        self.check_radius("looked", radius);
        let Region { index, slots, .. } = &*self.region;
        let (found, first_newborn) =
            (index.search(self.pass.space, slots, self.place, radius), self.pass.first_newborn);
        found.map(move |found| Neighbour { found, slots, first_newborn, turn: PhantomData })
    }

    /// Those of the [`neighbours`](Self::neighbours) who are of one [kind](Rules::kind). On a grid
    /// for many or a network, that is quicker than a filter if it is not the agent's own kind.
    #[inline(always)]
    pub fn neighbours_of_kind(
        &self,
        radius: Distance<R>,
        kind: u8,
    ) -> impl Iterator<Item = Neighbour<'_, 'turn, R>> {
        self.check_radius("looked", radius);
        let Region { index, slots, .. } = &*self.region;
        let Pass { rules, space, first_newborn, .. } = *self.pass;
        let is_of_kind = move |agent: &R::Agent| rules.kind(agent) == kind;
        let kinds = [kind, self.pass.kind];
        let found = index.search_for_kind((space, slots), self.place, radius, kinds, is_of_kind);
        let found = found.filter(move |found| is_of_kind(found.agent));
        found.map(move |found| Neighbour { found, slots, first_newborn, turn: PhantomData })
    }

    /// The [`neighbours`](Self::neighbours) as they are now, for a loop that changes the world.
    #[inline]
    pub fn handles(&self, radius: Distance<R>) -> Vec<Handle<'turn>> {
        self.neighbours(radius).map(|other| other.handle()).collect()
    }

    /// Calls `change` for each of the [`neighbours`](Self::neighbours), in their order.
    #[inline]
    pub fn change_neighbours(
        &mut self,
        radius: Distance<R>,
        mut change: impl FnMut(&mut R::Agent),
    ) {
        let mut found = std::mem::take(&mut self.region.found);
        self.neighbours(radius).for_each(|other| found.push(other.handle().slot));
        for slot in found.drain(..) {
            self.neighbour_mut(Handle { slot, turn: PhantomData }).map(&mut change);
        }
        self.region.found = found;
    }

    /// How many of the neighbours `counts`. On a grid for one, this is about three times as quick as
    /// counting [`neighbours`](Self::neighbours), which works for any agent. Keep `counts` a plain
    /// test, since it may also be called for other agents, whose answers are ignored.
    #[inline(always)]
    pub fn count_neighbours(&self, radius: Distance<R>, counts: impl Fn(&R::Agent) -> bool) -> usize
    where
        R::Agent: Copy,
    {
        self.check_radius("looked", radius);
        let (space, region, place) = (self.pass.space, &*self.region, self.place);
        let quickly = region.index.count_quickly(space, place, radius, &counts);
        quickly.unwrap_or_else(|| count_by_search(space, region, place, radius, counts))
    }

    /// One of the neighbours that `suits`, each with the same chance.
    #[inline(always)]
    pub fn pick_neighbour(
        &self,
        radius: Distance<R>,
        dice: &mut Dice,
        mut suits: impl FnMut(&R::Agent) -> bool,
    ) -> Option<Handle<'turn>> {
        let suitable = self.neighbours(radius).filter(|other| suits(other));
        pick(suitable.map(|other| other.handle()), dice)
    }

    /// One of the [`neighbours_of_kind`](Self::neighbours_of_kind), each with the same chance.
    #[inline(always)]
    pub fn pick_of_kind(
        &self,
        radius: Distance<R>,
        dice: &mut Dice,
        kind: u8,
    ) -> Option<Handle<'turn>> {
        pick(self.neighbours_of_kind(radius, kind).map(|other| other.handle()), dice)
    }

    /// A neighbour, to change it. `None` if it has been removed.
    #[inline]
    pub fn neighbour_mut(&mut self, other: Handle<'turn>) -> Option<&mut R::Agent> {
        self.touch(other);
        let Region { index, slots, .. } = &mut *self.region;
        let slot = slots.get_mut(other.slot as usize).filter(|slot| slot.state != State::Gone)?;
        index.agent_mut(slot)
    }

    /// Takes a neighbour out of the world, and so ends its turns. `None` if that was done already.
    #[inline]
    pub fn remove(&mut self, other: Handle<'turn>) -> Option<R::Agent> {
        self.touch(other);
        let Region { index, slots, gaps, .. } = &mut *self.region;
        let slot = slots.get_mut(other.slot as usize).filter(|slot| slot.state != State::Gone)?;
        slot.state = State::Gone;
        gaps.push(other.slot);
        index.take(self.pass.space, other.slot, slot)
    }

    /// Takes the agent out of the world. It may finish its turn, but cannot move.
    #[inline]
    pub fn die(&mut self) {
        self.is_alive = false;
    }

    /// Adds an agent in this place. Others find it at once, and it first acts in the next round.
    ///
    /// On a grid for one this does not compile: use [`give_birth_at`](Self::give_birth_at).
    #[inline(always)]
    pub fn give_birth(&mut self, child: R::Agent) {
        const { assert!(!R::Space::ONE_TO_A_CELL, "the parent fills its cell: use give_birth_at") };
        self.add_child(self.place, child);
    }

    /// [`give_birth`](Self::give_birth) in another place. Returns `false`, and drops the child, if
    /// that is outside the space or [taken](Self::has_room).
    #[inline]
    #[must_use = "a birth is refused outside the space, and in a taken cell"]
    pub fn give_birth_at(&mut self, place: Place<R>, child: R::Agent) -> bool {
        let free = self.locate("gave birth", place).filter(|&place| self.is_free(place));
        free.map(|place| self.add_child(place, child)).is_some()
    }

    /// Whether one more agent could be at `place`: it is in the space and, on a grid for one, empty.
    #[inline]
    pub fn has_room(&self, place: Place<R>) -> bool {
        self.locate("looked", place).is_some_and(|place| self.is_free(place))
    }

    #[inline(always)]
    fn touch(&mut self, other: Handle<'turn>) {
        if self.region.diary.is_some() {
            self.region.note_touch(self.pass, other.slot);
        }
    }

    #[inline(always)]
    fn is_free(&self, place: Place<R>) -> bool {
        let is_own = R::Space::ONE_TO_A_CELL && self.is_alive && place == self.place;
        !is_own && self.region.index.has_room(place)
    }

    #[inline(always)]
    fn add_child(&mut self, place: Place<R>, child: R::Agent) {
        if self.region.slots.len() == self.region.slots.capacity()
            && let Err(error) = self.region.grow()
        {
            faults::abort(error);
        }
        if self.pass.rules.kind(&child) != self.pass.kind {
            self.region.index.note_other_kind();
        }
        let Region { index, slots, .. } = &mut *self.region;
        let mut slot = Slot { id: UNNUMBERED, place, state: self.pass.acted, agent: None };
        index.put(self.pass.space, slots.len() as u32, &mut slot, place, child);
        slots.push(slot);
    }
}

#[inline(never)]
fn count_by_search<R: Rules>(
    space: &R::Space,
    region: &Region<R>,
    centre: Place<R>,
    radius: Distance<R>,
    counts: impl Fn(&R::Agent) -> bool,
) -> usize {
    region
        .index
        .search(space, &region.slots, centre, radius)
        .filter(|one| counts(one.agent))
        .count()
}

/// One of `items`, each with the same chance, in one pass.
#[inline(always)]
fn pick<T>(items: impl Iterator<Item = T>, dice: &mut Dice) -> Option<T> {
    let keep = |(kept, seen): (Option<T>, usize), item| {
        let replaces = seen == 0 || dice.place_among(seen + 1) == 0;
        (if replaces { Some(item) } else { kept }, seen + 1)
    };
    items.fold((None, 0), keep).0
}
