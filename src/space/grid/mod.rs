//! Grids of square cells, for any number of agents to a cell or for one.

mod axis;
mod occupants;
mod rings;

use std::marker::PhantomData;

use serde::{Deserialize, Serialize};

use self::axis::Axis;
use self::occupants::Occupants;
use super::cell_lists::CellLists;
use super::geometry::{Cut, Discrete, Flat, Geometry, Ring, Strips, steps_on_ring};
use super::index::Index;
use crate::agency::Dice;

const MOST_CELLS: u64 = 2_000_000_000;
/// A grid of up to 128 by 128 cells has too little work in a round to share out.
const MOST_CELLS_WITHOUT_BANDS: usize = 128 * 128;
const NARROWEST_WITH_BANDS: u32 = 16;
const LOWEST_WITH_BANDS: u32 = 64;

/// A grid with any number of agents to a cell, and a `Cell` of data in each.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(bound = "")]
pub struct Grid<Cell = (), C = Many> {
    width: u32,
    height: u32,
    wraps: bool,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    is_four_sided: bool,
    #[serde(skip)]
    contents: PhantomData<fn() -> (Cell, C)>,
}

/// A grid with at most one agent to a cell.
///
/// Every cell has room for an agent, which makes neighbours quick to read. So on a nearly empty
/// grid, keep a large agent in a `Box`.
pub type SingleGrid<Cell = ()> = Grid<Cell, One>;

/// How many agents a cell holds.
pub trait Capacity: Sized + 'static {
    const IS_ONE: bool;
    type Index<Cell: Send + Sync + 'static, A: Send + 'static>: Index<Grid<Cell, Self>, A>;
}

/// Any number to a cell.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Many {}

/// One to a cell.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum One {}

impl Capacity for Many {
    const IS_ONE: bool = false;
    type Index<Cell: Send + Sync + 'static, A: Send + 'static> = CellLists;
}

impl Capacity for One {
    const IS_ONE: bool = true;
    type Index<Cell: Send + Sync + 'static, A: Send + 'static> = Occupants<A>;
}

impl<Cell, C> Grid<Cell, C> {
    /// A grid that ends at its edges.
    pub fn walled(width: u32, height: u32) -> Self {
        Self { width, height, wraps: false, is_four_sided: false, contents: PhantomData }
    }

    /// A grid whose opposite edges are joined: a torus.
    pub fn wrapping(width: u32, height: u32) -> Self {
        Self { wraps: true, ..Self::walled(width, height) }
    }

    /// Joins each cell only to the four at its sides, as von Neumann did. A distance is then the
    /// steps across plus the steps down, so a radius is a diamond.
    #[must_use]
    pub fn four_sided(self) -> Self {
        Self { is_four_sided: true, ..self }
    }

    /// Whether it is [`four_sided`](Self::four_sided).
    pub fn is_four_sided(&self) -> bool {
        self.is_four_sided
    }

    /// The place at `offset` from another, round the grid if that wraps. `None` beyond a wall.
    #[inline]
    pub fn place_at(&self, place: [u32; 2], offset: [i32; 2]) -> Option<[u32; 2]> {
        let inside = |to: [u32; 2]| (to[0] < self.width && to[1] < self.height).then_some(to);
        let direct = [0, 1].map(|axis| place[axis].wrapping_add_signed(offset[axis]));
        let round = || [0, 1].map(|axis| self.axes()[axis].shifted(place[axis], offset[axis]));
        inside(direct).or_else(|| inside(round()))
    }

    /// The number of columns.
    pub fn width(&self) -> u32 {
        self.width
    }

    /// The number of rows.
    pub fn height(&self) -> u32 {
        self.height
    }

    #[inline(always)]
    fn axes(&self) -> [Axis; 2] {
        [self.width, self.height].map(|length| Axis { length, wraps: self.wraps })
    }

    #[inline(always)]
    fn length_of(&self, across: f64, down: f64) -> f64 {
        if self.is_four_sided { across.abs() + down.abs() } else { across.abs().max(down.abs()) }
    }

    #[inline(always)]
    fn offset(&self, from: [u32; 2], to: [u32; 2]) -> [i32; 2] {
        let [across, down] = self.axes();
        [across.offset(from[0], to[0]), down.offset(from[1], to[1])]
    }
}

impl<Cell: Send + Sync + 'static, C: Capacity> Geometry for Grid<Cell, C> {
    type Place = [u32; 2];
    type Offset = [i32; 2];
    type Distance = u32;
    type Cell = Cell;
    type Index<A: Send + 'static> = C::Index<Cell, A>;

    const ONE_TO_A_CELL: bool = C::IS_ONE;
    const HAS_RINGS: bool = true;

    fn check(&self) -> Result<(), String> {
        let (width, height) = (self.width, self.height);
        match u64::from(width) * u64::from(height) {
            0 => Err(format!("a grid of {width} by {height} has no cells")),
            1..=MOST_CELLS => Ok(()),
            _ => Err(format!(
                "a grid of {width} by {height} is above the limit of {MOST_CELLS} cells"
            )),
        }
    }

    #[inline(always)]
    fn locate(&self, place: [u32; 2]) -> Option<[u32; 2]> {
        (place[0] < self.width && place[1] < self.height).then_some(place)
    }

    #[inline]
    fn random_place(&self, dice: &mut Dice) -> [u32; 2] {
        [dice.below(self.width), dice.below(self.height)]
    }

    #[inline(always)]
    fn distance(&self, from: [u32; 2], to: [u32; 2], _: f64) -> f64 {
        let [across, down] = self.offset(from, to);
        self.length_of(across.into(), down.into())
    }

    #[inline(always)]
    fn length(distance: u32) -> f64 {
        distance.into()
    }

    fn cut(&self, reach: f64) -> Option<Cut> {
        let is_large =
            self.cell_count() > MOST_CELLS_WITHOUT_BANDS && self.width >= NARROWEST_WITH_BANDS;
        let (strips, columns, margin) = (self.height, self.width, reach as u32);
        let is_high = strips >= margin.saturating_mul(16).max(LOWEST_WITH_BANDS);
        (is_large && is_high).then_some(Cut {
            strips,
            columns,
            scale: [1.0; 2],
            margin,
            is_round: false,
            wraps: self.wraps,
        })
    }

    #[inline(always)]
    fn strip_of(&self, [_, row]: [u32; 2], _: u32) -> u32 {
        row
    }

    #[inline(always)]
    fn site_of(&self, place: [u32; 2], _: Cut) -> [u32; 2] {
        place
    }

    fn row_length(&self) -> usize {
        self.width as usize
    }

    fn cell_count(&self) -> usize {
        self.width as usize * self.height as usize
    }

    #[inline(always)]
    fn cell_number(&self, [column, row]: [u32; 2], strips: Strips) -> usize {
        (steps_on_ring(strips.first, row, self.height) * self.width + column) as usize
    }

    #[inline]
    fn ring<'a, T>(&self, all: &'a [T], centre: [u32; 2]) -> Ring<'a, T> {
        let mut ring = [None; 8];
        let adjacent = self.within(centre, 1).filter(|&(place, _)| place != centre);
        for (item, (place, _)) in ring.iter_mut().zip(adjacent) {
            *item = all.get(self.cell_number(place, Strips::WHOLE));
        }
        ring
    }

    fn picture_size(&self, _: u32) -> [f64; 2] {
        [self.width, self.height].map(f64::from)
    }

    fn in_picture(&self, place: [u32; 2]) -> [f64; 2] {
        let size = self.picture_size(0);
        [0, 1].map(|axis| (f64::from(place[axis]) + 0.5) / size[axis])
    }

    fn place_of_cell(&self, cell_number: usize) -> Option<[u32; 2]> {
        Some(self.place_of(cell_number))
    }

    fn cell_in_picture(&self, shares: [f64; 2]) -> Option<[u32; 2]> {
        let size = self.picture_size(0);
        self.locate([0, 1].map(|axis| (shares[axis] * size[axis]) as u32))
    }
}

impl<Cell: Send + Sync + 'static, C: Capacity> Discrete for Grid<Cell, C> {
    fn place_of(&self, cell_number: usize) -> [u32; 2] {
        [cell_number as u32 % self.width, cell_number as u32 / self.width]
    }

    #[inline(always)]
    fn within(&self, centre: [u32; 2], radius: u32) -> impl Iterator<Item = ([u32; 2], [i32; 2])> {
        let [across, down] = self.axes();
        let slope = u32::from(self.is_four_sided);
        down.around(centre[1], radius).flat_map(move |(row, below)| {
            let columns = across.around(centre[0], radius - slope * below.unsigned_abs());
            columns.map(move |(column, right)| ([column, row], [right, below]))
        })
    }

    fn visit_cells<'a, T, U>(
        &self,
        all: &'a [T],
        first: usize,
        outs: &mut [U],
        visit: impl Fn(&mut U, &'a T, [u32; 2], Ring<'a, T>),
    ) {
        let rows = (first as u32 / self.width..).zip(outs.chunks_mut(self.width as usize));
        rows.for_each(|(row, outs)| self.visit_row(all, row, outs, &visit));
    }

    #[inline(always)]
    fn try_adjacent(&self, place: [u32; 2], dice: &mut Dice) -> Option<[u32; 2]> {
        // The four sides twice, so that one draw serves both kinds of grid.
        #[rustfmt::skip]
        const STEPS: [[i32; 2]; 16] = [
            [-1, -1], [0, -1], [1, -1], [-1, 0], [1, 0], [-1, 1], [0, 1], [1, 1],
            [0, -1], [0, -1], [-1, 0], [-1, 0], [1, 0], [1, 0], [0, 1], [0, 1],
        ];
        // Round so narrow a torus, two steps would lead to one cell.
        if self.wraps && (self.width < 3 || self.height < 3) {
            return None;
        }
        self.place_at(place, STEPS[dice.below(8) as usize + 8 * usize::from(self.is_four_sided)])
    }
}

impl<Cell: Send + Sync + 'static, C: Capacity> Flat for Grid<Cell, C> {
    #[inline(always)]
    fn shifted(&self, place: [u32; 2], offset: [i32; 2]) -> [u32; 2] {
        let [across, down] = self.axes();
        [across.shifted(place[0], offset[0]), down.shifted(place[1], offset[1])]
    }

    #[inline]
    fn distance_after(&self, origin: [u32; 2], place: [u32; 2], offset: [i32; 2]) -> f64 {
        let so_far = self.offset(origin, place);
        let along = |axis: usize| f64::from(so_far[axis]) + f64::from(offset[axis]);
        self.length_of(along(0), along(1))
    }
}
