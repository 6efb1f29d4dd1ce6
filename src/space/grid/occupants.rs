//! The index of a grid for one. It holds each agent in its cell, so that a row of neighbours is a
//! slice.

use std::hint::select_unpredictable;

use super::SingleGrid;
use crate::agency::{Dice, prefetch};
use crate::space::geometry::{Discrete, Geometry, Strips, steps_on_ring};
use crate::space::index::{Found, Index, Slot, State, UNNUMBERED};

/// Empty cells around the grid, so that a small square can be read without a test for walls.
const BORDER: usize = 2;
/// The size, in bytes, up to which it pays to copy agents in order to count them.
const LARGEST_COPIED: usize = 8;
/// In a grid of more cells, an agent's surroundings are fetched some turns ahead.
const MOST_IN_CACHE: usize = 1 << 17;
/// Blind draws for an empty cell, before it pays to list them.
const BLIND_DRAWS: usize = 64;

pub struct Occupants<A> {
    layout: Layout,
    agents: Vec<Option<A>>,
    /// For a cell with an agent, its slot. For an empty one, where it is in `empty`.
    numbers: Vec<u32>,
    /// The empty cells, once the grid has proved too full for blind draws.
    empty: Option<Vec<[u32; 2]>>,
    /// A cell that very likely holds an agent.
    last_filled: usize,
}

/// Where a place is in `agents` and `numbers`.
#[derive(Default, Clone, Copy)]
struct Layout {
    first_row: u32,
    height: u32,
    /// The distance from one row to the next.
    stride: u32,
    /// Where the first column of the first row is.
    origin: usize,
    /// Whether the border stands for walls on all sides.
    is_walled: bool,
}

impl Layout {
    #[inline(always)]
    fn cell(self, [column, row]: [u32; 2]) -> usize {
        let row = steps_on_ring(self.first_row, row, self.height) as usize;
        row * self.stride as usize + column as usize + self.origin
    }
}

impl<A> Default for Occupants<A> {
    fn default() -> Self {
        let (layout, agents, numbers, empty, last_filled) = Default::default();
        Self { layout, agents, numbers, empty, last_filled }
    }
}

impl<A> Occupants<A> {
    /// Counts in the square of `SIDE` cells around `centre`.
    ///
    /// Whether a cell is empty is random, so a branch on it would be mispredicted. Instead an empty
    /// cell tests a stand-in, and the answer is ignored.
    #[inline(always)]
    fn count_in_square<const SIDE: usize>(
        &self,
        centre: [u32; 2],
        counts: impl Fn(&A) -> bool,
    ) -> Option<usize>
    where
        A: Copy,
    {
        let stand_in = (*self.agents.get(self.last_filled)?)?;
        let count = |cells: &[Option<A>]| {
            let one = |cell: &Option<A>| {
                let tested = select_unpredictable(cell.is_some(), *cell, Some(stand_in));
                u8::from(cell.is_some() & tested.as_ref().is_some_and(&counts))
            };
            cells.iter().map(one).sum::<u8>()
        };
        let (radius, stride) = (SIDE / 2, self.layout.stride as usize);
        let corner = self.layout.cell(centre) - radius * (stride + 1);
        let square = &self.agents[corner..][..(SIDE - 1) * stride + SIDE];
        let mut total = 0;
        for row in 0..SIDE {
            let cells = &square[row * stride..][..SIDE];
            // Reading the centre, which has just been emptied, would stall the processor.
            total += if row == radius {
                count(&cells[..radius]) + count(&cells[radius + 1..])
            } else {
                count(cells)
            };
        }
        Some(total.into())
    }

    #[cold]
    fn list_empty(&mut self, places: impl Iterator<Item = [u32; 2]>) {
        let empty: Vec<_> =
            places.filter(|&at| self.agents[self.layout.cell(at)].is_none()).collect();
        (0..).zip(&empty).for_each(|(listed, &at)| self.numbers[self.layout.cell(at)] = listed);
        self.empty = Some(empty);
    }

    #[cold]
    fn note_emptied(&mut self, place: [u32; 2]) {
        let Some(empty) = &mut self.empty else { return };
        self.numbers[self.layout.cell(place)] = empty.len() as u32;
        empty.push(place);
    }

    #[cold]
    fn note_filled(&mut self, place: [u32; 2], slot: u32) {
        let Some(empty) = &mut self.empty else { return };
        let listed = self.numbers[self.layout.cell(place)];
        self.numbers[self.layout.cell(empty[empty.len() - 1])] = listed;
        self.numbers[self.layout.cell(place)] = slot;
        empty.swap_remove(listed as usize);
    }
}

type GridSlot<C, A> = Slot<SingleGrid<C>, A>;

impl<C: Send + Sync + 'static, A: Send> Index<SingleGrid<C>, A> for Occupants<A> {
    fn open(&mut self, grid: &SingleGrid<C>, strips: Strips, slots: &mut [GridSlot<C, A>]) {
        let (rows, stride) =
            (grid.cells_in(strips) / grid.width as usize, grid.width as usize + BORDER);
        let is_walled = !grid.wraps && strips == Strips::WHOLE;
        let layout = Layout {
            first_row: strips.first,
            height: grid.height,
            stride: stride as u32,
            origin: BORDER * stride + BORDER,
            is_walled,
        };
        let cells = (rows + 2 * BORDER) * stride + BORDER;
        self.layout = layout;
        if self.agents.len() < cells {
            self.agents.resize_with(cells, || None);
            self.numbers.resize(cells, 0);
        }
        let (agents, numbers) = (&mut self.agents[..], &mut self.numbers[..cells]);
        for (number, slot) in (0..).zip(slots) {
            let cell = layout.cell(slot.place);
            (agents[cell], numbers[cell]) = (slot.agent.take(), number);
        }
    }

    fn close(&mut self, _: &SingleGrid<C>, slots: &mut [GridSlot<C, A>]) {
        self.empty = None;
        let (agents, layout) = (&mut self.agents[..], self.layout);
        for slot in slots.iter_mut().filter(|slot| slot.state != State::Gone) {
            slot.agent = agents[layout.cell(slot.place)].take();
        }
    }

    #[inline(always)]
    fn take(&mut self, _: &SingleGrid<C>, _: u32, slot: &mut GridSlot<C, A>) -> Option<A> {
        if self.empty.is_some() {
            self.note_emptied(slot.place);
        }
        self.agents[self.layout.cell(slot.place)].take()
    }

    #[inline(always)]
    fn put(
        &mut self,
        _: &SingleGrid<C>,
        number: u32,
        slot: &mut GridSlot<C, A>,
        to: [u32; 2],
        agent: A,
    ) {
        if self.empty.is_some() {
            self.note_filled(to, number);
        }
        let cell = self.layout.cell(to);
        (self.agents[cell], self.last_filled) = (Some(agent), cell);
        if slot.place != to || slot.id == UNNUMBERED {
            (slot.place, self.numbers[cell]) = (to, number);
        }
    }

    fn is_large(&self, _: &SingleGrid<C>) -> bool {
        self.agents.len() > MOST_IN_CACHE
    }

    #[inline(always)]
    fn prepare(&self, _: &SingleGrid<C>, place: [u32; 2], _: usize) {
        let cell = self.agents.as_ptr().wrapping_add(self.layout.cell(place));
        let stride = self.layout.stride as isize;
        (-2..=2).for_each(|row| prefetch(cell.wrapping_offset(row * stride)));
    }

    fn agent_mut<'a>(&'a mut self, slot: &'a mut GridSlot<C, A>) -> Option<&'a mut A> {
        self.agents[self.layout.cell(slot.place)].as_mut()
    }

    #[inline(always)]
    fn search<'a>(
        &'a self,
        grid: &'a SingleGrid<C>,
        _: &'a [GridSlot<C, A>],
        centre: [u32; 2],
        radius: u32,
    ) -> impl Iterator<Item = Found<'a, SingleGrid<C>, A>>
    where
        A: 'a,
    {
        grid.within(centre, radius).filter_map(move |(place, offset)| {
            let cell = self.layout.cell(place);
            let agent = self.agents[cell].as_ref()?;
            // Unlike indexing, this costs nothing when the slot goes unused.
            let slot = self.numbers.get(cell).copied().unwrap_or_default();
            Some(Found { slot, agent, place, offset })
        })
    }

    #[inline(always)]
    fn count_quickly(
        &self,
        grid: &SingleGrid<C>,
        centre: [u32; 2],
        radius: u32,
        counts: impl Fn(&A) -> bool,
    ) -> Option<usize>
    where
        A: Copy,
    {
        let is_inside = |at: u32, side: u32| at >= radius && side - at > radius;
        let is_plain = self.layout.is_walled
            || (is_inside(centre[0], grid.width) && is_inside(centre[1], grid.height));
        match radius {
            _ if !is_plain || grid.is_four_sided || size_of::<A>() > LARGEST_COPIED => None,
            1 => self.count_in_square::<3>(centre, counts),
            2 => self.count_in_square::<5>(centre, counts),
            _ => None,
        }
    }

    #[inline]
    fn has_room(&self, place: [u32; 2]) -> bool {
        self.agents[self.layout.cell(place)].is_none()
    }

    #[inline(never)]
    fn random_room(
        &mut self,
        grid: &SingleGrid<C>,
        own: [u32; 2],
        dice: &mut Dice,
    ) -> Option<[u32; 2]> {
        if self.empty.is_none() {
            let mut draws = (0..BLIND_DRAWS).map(|_| grid.random_place(dice));
            let found = draws.find(|&at| self.agents[self.layout.cell(at)].is_none() && at != own);
            if found.is_some() {
                return found;
            }
            self.list_empty((0..grid.cell_count()).map(|cell| grid.place_of(cell)));
        }
        // The agent's own cell is listed too. If it is drawn, the last one stands in for it.
        let (&last, others) = self.empty.as_ref()?.split_last()?;
        dice.pick(others).map(|&drawn| if drawn == own { last } else { drawn })
    }
}
