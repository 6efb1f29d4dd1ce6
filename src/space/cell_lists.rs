//! A list of agents for each cell: the index of a grid for many and of a network.

use std::cell::{Cell, OnceCell};

use super::geometry::{Discrete, Strips};
use super::index::{Found, Index, Slot, UNNUMBERED};
use super::lists::Lists;

/// With more cells, the lists around an agent are fetched some turns ahead.
const MOST_IN_CACHE: usize = 1 << 14;

/// The index of a space whose cells hold any number of agents.
///
/// The lists are built at the first search, since many kinds of agent never look. Nobody is ever
/// taken off one: an agent moves once at most, so its item in the old cell is simply passed over.
/// Slot `n` is item `2n` where it began, and item `2n + 1` where it arrived.
#[derive(Default)]
pub struct CellLists {
    strips: Strips,
    everyone: Lazy,
    /// Only the first kind that is searched for while another acts: the prey, without its hunters.
    resting: Lazy,
    /// The kind of `resting`, for as long as none of that kind can have come or moved.
    resting_kind: Cell<Option<u8>>,
    /// Whether a kind could still be listed alone.
    may_list_a_kind: Cell<bool>,
    /// The slots that moved or were born before `everyone` was built, in order.
    arrivals: Vec<u32>,
}

/// Lists that are built when they are first needed, in the buffers of the last ones.
#[derive(Default)]
struct Lazy {
    lists: OnceCell<Lists>,
    spare: Cell<Lists>,
    /// The cells that the lists were built with.
    starts: Cell<Vec<u32>>,
}

impl Lazy {
    #[inline(always)]
    fn get_or_build(&self, fill: impl FnOnce(&mut Lists, &mut Vec<u32>)) -> &Lists {
        self.lists.get_or_init(|| {
            let (mut lists, mut starts) = (self.spare.take(), self.starts.take());
            fill(&mut lists, &mut starts);
            self.starts.set(starts);
            lists
        })
    }

    /// `ends` has the cells that may have been listed since they were built.
    fn clear(&mut self, ends: impl Iterator<Item = usize>) {
        if let Some(mut lists) = self.lists.take() {
            lists.clear(self.starts.get_mut().iter().map(|&cell| cell as usize).chain(ends));
            self.spare.set(lists);
        }
    }
}

impl CellLists {
    #[inline(always)]
    fn stop_listing_a_kind(&self) {
        self.resting_kind.set(None);
        self.may_list_a_kind.set(false);
    }

    /// The lists come out in the same order whenever they are built, so that an extra search never
    /// changes a result.
    #[inline(always)]
    fn everyone<S: Discrete, A>(&self, space: &S, slots: &[Slot<S, A>]) -> &Lists {
        self.everyone.get_or_build(|lists, starts| {
            // With a handle to anybody, a turn can change anybody's kind.
            self.stop_listing_a_kind();
            lists.resize(space.cells_in(self.strips), 2 * slots.len());
            starts.clear();
            starts
                .extend(slots.iter().map(|slot| space.cell_number(slot.place, self.strips) as u32));
            let mut arrived = self.arrivals.clone();
            arrived.sort_unstable();
            let mut from = 0;
            for until in arrived.into_iter().chain([slots.len() as u32]) {
                let cells = &starts[from as usize..until as usize];
                (from..).zip(cells).for_each(|(slot, &cell)| lists.push(cell as usize, 2 * slot));
                from = until + 1;
            }
            for &slot in &self.arrivals {
                lists.push(starts[slot as usize] as usize, 2 * slot + 1);
            }
        })
    }

    /// Lists a resting kind, in the order that it has among [everyone](Self::everyone).
    #[cold]
    fn list_kind<S: Discrete, A>(
        &self,
        space: &S,
        slots: &[Slot<S, A>],
        is_of_kind: impl Fn(&A) -> bool,
    ) -> &Lists {
        self.resting.get_or_build(|lists, starts| {
            let strips = self.strips;
            lists.resize(space.cells_in(strips), 2 * slots.len());
            starts.clear();
            for (number, slot) in (0..).zip(slots) {
                if slot.agent.as_ref().is_some_and(&is_of_kind) {
                    let cell = space.cell_number(slot.place, strips);
                    lists.push(cell, 2 * number);
                    starts.push(cell as u32);
                }
            }
        })
    }

    #[inline(always)]
    fn walk<'a, S: Discrete, A>(
        &'a self,
        lists: &'a Lists,
        (space, slots): (&'a S, &'a [Slot<S, A>]),
        centre: S::Place,
        radius: u32,
    ) -> impl Iterator<Item = Found<'a, S, A>> {
        space.within(centre, radius).flat_map(move |(place, offset)| {
            lists.items(space.cell_number(place, self.strips)).filter_map(move |item| {
                let (slot, listed) = (item / 2, &slots[item as usize / 2]);
                let agent = listed.agent.as_ref().filter(|_| listed.place == place)?;
                Some(Found { slot, agent, place, offset })
            })
        })
    }
}

impl<S: Discrete, A> Index<S, A> for CellLists {
    fn open(&mut self, _: &S, strips: Strips, _: &mut [Slot<S, A>]) {
        self.strips = strips;
        self.arrivals.clear();
        (self.resting_kind, self.may_list_a_kind) = (Cell::new(None), Cell::new(true));
    }

    #[inline(always)]
    fn note_other_kind(&mut self) {
        self.stop_listing_a_kind();
    }

    fn is_large(&self, space: &S) -> bool {
        space.cells_in(self.strips) > MOST_IN_CACHE
    }

    fn close(&mut self, space: &S, slots: &mut [Slot<S, A>]) {
        self.everyone.clear(slots.iter().map(|slot| space.cell_number(slot.place, self.strips)));
        self.resting.clear(std::iter::empty());
    }

    #[inline(always)]
    fn prepare(&self, space: &S, _: S::Place, cell: usize) {
        if let Some(lists) = self.everyone.lists.get().or(self.resting.lists.get()) {
            lists.prefetch_around(cell, space.row_length());
        }
    }

    #[inline(always)]
    fn take(&mut self, _: &S, _: u32, slot: &mut Slot<S, A>) -> Option<A> {
        slot.agent.take()
    }

    #[inline(always)]
    fn put(&mut self, space: &S, number: u32, slot: &mut Slot<S, A>, to: S::Place, agent: A) {
        if slot.place != to || slot.id == UNNUMBERED {
            match self.everyone.lists.get_mut() {
                Some(lists) => lists.push(space.cell_number(to, self.strips), 2 * number + 1),
                None => self.arrivals.push(number),
            }
        }
        (slot.place, slot.agent) = (to, Some(agent));
    }

    #[inline(always)]
    fn search<'a>(
        &'a self,
        space: &'a S,
        slots: &'a [Slot<S, A>],
        centre: S::Place,
        radius: u32,
    ) -> impl Iterator<Item = Found<'a, S, A>>
    where
        A: 'a,
    {
        self.walk(self.everyone(space, slots), (space, slots), centre, radius)
    }

    #[inline(always)]
    fn search_for_kind<'a>(
        &'a self,
        (space, slots): (&'a S, &'a [Slot<S, A>]),
        centre: S::Place,
        radius: u32,
        [kind, acting]: [u8; 2],
        is_of_kind: impl Fn(&A) -> bool,
    ) -> impl Iterator<Item = Found<'a, S, A>>
    where
        A: 'a,
    {
        let lists = match self.resting.lists.get() {
            Some(lists) if self.resting_kind.get() == Some(kind) => lists,
            None if kind != acting && self.may_list_a_kind.get() => {
                self.resting_kind.set(Some(kind));
                self.list_kind(space, slots, is_of_kind)
            }
            _ => self.everyone(space, slots),
        };
        self.walk(lists, (space, slots), centre, radius)
    }
}
