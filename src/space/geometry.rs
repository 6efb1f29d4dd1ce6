//! What the engine needs to know about a space.

use std::fmt::Debug;

use serde::Serialize;
use serde::de::DeserializeOwned;

use super::index::Index;
use crate::agency::Dice;
use crate::model::Wiring;

/// A [`Grid`](super::Grid), a [`SingleGrid`](super::SingleGrid), a [`Plane`](super::Plane) or a
/// [`Network`](super::Network).
///
/// | space | place | offset | distance |
/// |---|---|---|---|
/// | grids | `[u32; 2]`: column and row, from 0 | `[i32; 2]` | `u32`: a king's moves, so a radius is a square, unless the grid is [four-sided](super::Grid::four_sided) |
/// | plane | [`Vector`](super::Vector) | [`Vector`](super::Vector) | `f64`: in a straight line |
/// | network | `u32`: a node, from 0 | `u32`: edges | `u32`: edges on the shortest path |
pub trait Space: Geometry {}

impl<S: Geometry> Space for S {}

/// The private side of [`Space`].
pub trait Geometry: Serialize + DeserializeOwned + Send + Sync + 'static {
    type Place: Copy + PartialEq + Debug + Serialize + DeserializeOwned + Send + Sync;
    type Offset: Copy;
    type Distance: Copy + Debug + Send + Sync;
    type Cell: Send + Sync + 'static;
    type Index<A: Send + 'static>: Index<Self, A>;

    const ONE_TO_A_CELL: bool = false;
    /// Whether a [`Ring`] holds all that is adjacent to a cell. Otherwise it is empty.
    const HAS_RINGS: bool = false;

    /// Refuses a size that makes no sense.
    fn check(&self) -> Result<(), String>;

    /// The place as the world stores it, or `None` if it is outside.
    fn locate(&self, place: Self::Place) -> Option<Self::Place>;

    /// Whether a place is made of finite numbers.
    fn is_number(_place: Self::Place) -> bool {
        true
    }

    /// What a place is called, as a node is by the file that its network was read from.
    fn place_name(&self, _place: Self::Place) -> Option<&str> {
        None
    }

    fn random_place(&self, dice: &mut Dice) -> Self::Place;

    /// The length of the shortest way. One above `limit` need not be exact.
    fn distance(&self, from: Self::Place, to: Self::Place, limit: f64) -> f64;

    fn length(distance: Self::Distance) -> f64;

    /// The most that rounding can add to a distance.
    fn rounding(&self) -> f64 {
        0.0
    }

    /// How to cut the space for a turn that reaches so far, or `None` if it is too small for bands.
    fn cut(&self, reach: f64) -> Option<Cut>;

    /// The strip that holds a place, when there is more than one.
    fn strip_of(&self, place: Self::Place, strips: u32) -> u32;

    /// The column and the strip that hold a place.
    fn site_of(&self, _place: Self::Place, _cut: Cut) -> [u32; 2] {
        unreachable!("this space is never cut")
    }

    fn cell_count(&self) -> usize;

    /// How many cells are stored side by side.
    fn row_length(&self) -> usize {
        1
    }

    fn cells_in(&self, strips: Strips) -> usize {
        self.cell_count() / strips.total as usize * strips.count as usize
    }

    /// Where a cell's data is among the cells of `strips`.
    fn cell_number(&self, place: Self::Place, strips: Strips) -> usize;

    /// Of `all`, which has an item for each cell, those adjacent to a place.
    fn ring<'a, T>(&self, _all: &'a [T], _place: Self::Place) -> Ring<'a, T> {
        [None; 8]
    }

    /// The width and height of a full-size picture of `agents` agents.
    fn picture_size(&self, agents: u32) -> [f64; 2];

    /// The edges and names, if a picture's pixels are nodes.
    fn wiring(&self) -> Option<Wiring> {
        None
    }

    /// Where a place is in a picture, as shares of its width and height.
    fn in_picture(&self, place: Self::Place) -> [f64; 2];

    /// As [`Discrete::place_of`], for a space that has cells.
    fn place_of_cell(&self, _cell_number: usize) -> Option<Self::Place> {
        None
    }

    /// The cell that is drawn at these shares of a picture's width and height.
    fn cell_in_picture(&self, shares: [f64; 2]) -> Option<Self::Place>;
}

/// What belongs to the up to eight cells around one, row by row.
pub type Ring<'a, T> = [Option<&'a T>; 8];

/// A space of separate cells: a grid or a network.
pub trait Discrete: Geometry<Distance = u32> {
    /// The place of a cell of the whole space, the inverse of `cell_number`.
    fn place_of(&self, cell_number: usize) -> Self::Place;

    /// Each place within `radius`, once, with the way to it. `centre` is among them.
    fn within(
        &self,
        centre: Self::Place,
        radius: u32,
    ) -> impl Iterator<Item = (Self::Place, Self::Offset)>;

    /// Visits whole rows of cells, from the cell `first`: each with its one of `outs`, its one of
    /// `all`, its place and its ring.
    #[inline]
    fn visit_cells<'a, T, U>(
        &self,
        all: &'a [T],
        first: usize,
        outs: &mut [U],
        visit: impl Fn(&mut U, &'a T, Self::Place, Ring<'a, T>),
    ) {
        for (number, out) in (first..).zip(outs) {
            visit(out, &all[number], self.place_of(number), [None; 8]);
        }
    }

    /// A quick draw that gives every adjacent place with the same chance, but may give none.
    fn try_adjacent(&self, place: Self::Place, dice: &mut Dice) -> Option<Self::Place>;
}

/// A space with directions: a grid or a plane.
pub trait Flat: Geometry {
    /// `place` moved by `offset`, which may be outside the space or no number.
    fn shifted(&self, place: Self::Place, offset: Self::Offset) -> Self::Place;

    /// The length of the shortest way from `origin` to `place`, continued by `offset`.
    fn distance_after(&self, origin: Self::Place, place: Self::Place, offset: Self::Offset) -> f64;
}

/// How a space is cut into strips of equal height, of which bands are made, and columns of equal
/// width. There are at least 16 margins of strips, so that two bands and their seams fit.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Cut {
    pub strips: u32,
    pub columns: u32,
    /// How many columns and strips there are to a unit of length.
    pub scale: [f64; 2],
    /// How many strips or columns a turn can reach across.
    pub margin: u32,
    /// Whether a turn reaches a circle, rather than all of a square.
    pub is_round: bool,
    pub wraps: bool,
}

/// A run of strips, which continues at the top if it passes the bottom.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Strips {
    pub first: u32,
    pub count: u32,
    /// How many the whole space has.
    pub total: u32,
}

impl Strips {
    /// A space that is not cut.
    pub const WHOLE: Self = Self::all(1);

    pub const fn all(total: u32) -> Self {
        Self { first: 0, count: total, total }
    }
}

impl Default for Strips {
    fn default() -> Self {
        Self::WHOLE
    }
}

/// How many steps forward lead from `first` to `index` on a ring of `total`.
#[inline(always)]
pub fn steps_on_ring(first: u32, index: u32, total: u32) -> u32 {
    index.checked_sub(first).unwrap_or_else(|| steps_past_the_end(first, index, total))
}

/// Only the seam at a world's edge comes here, so a branch is quicker than choosing without one.
#[cold]
#[inline]
fn steps_past_the_end(first: u32, index: u32, total: u32) -> u32 {
    total - first + index
}
