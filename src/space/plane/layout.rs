//! How a part of the plane is divided into bins.

use std::ops::Range;

use super::{Plane, Vector};
use crate::space::geometry::{Strips, steps_on_ring};

/// Agents in a square as high as a bin, if they are spread evenly.
const AGENTS_IN_A_SQUARE: f64 = 3.0;
/// A search reads a row of bins as one slice, so narrow bins cost it nothing and fit it closely.
const BINS_IN_A_SQUARE: f64 = 6.0;
const MOST_ROWS: f64 = (1 << 24) as f64;

/// Rows of bins over the whole plane, of which only those that touch some strips are numbered.
#[derive(Debug, Clone, Copy, Default)]
pub struct Layout {
    columns: Axis,
    rows: Axis,
    first_row: u32,
    row_count: u32,
}

#[derive(Debug, Clone, Copy, Default)]
struct Axis {
    bins: u32,
    bins_a_unit: f64,
    wraps: bool,
}

impl Layout {
    /// Bins that suit `agents` agents in `strips`: about two for each.
    pub fn new(plane: &Plane, strips: Strips, agents: usize) -> Self {
        let Strips { first, count, total } = strips;
        let share = f64::from(count) / f64::from(total);
        let squares = (agents as f64 / AGENTS_IN_A_SQUARE).max(1.0);
        let height = (plane.size.x * plane.size.y * share / squares).sqrt();
        let rows = (plane.size.y / height).min(squares / share).min(MOST_ROWS);
        let columns = (plane.size.x / height).min(squares) * BINS_IN_A_SQUARE;
        let axis = |bins: f64, side: f64| {
            let bins = (bins as u32).max(1);
            Axis { bins, bins_a_unit: f64::from(bins) / side, wraps: plane.wraps }
        };
        let (columns, rows) = (axis(columns, plane.size.x), axis(rows, plane.size.y));
        if count == total {
            return Self { columns, rows, first_row: 0, row_count: rows.bins };
        }
        // A spare row on each side allows for rounding.
        let row_of =
            |strip: u32| (u64::from(strip) * u64::from(rows.bins) / u64::from(total)) as u32;
        let first_row = (row_of(first) + rows.bins - 1) % rows.bins;
        let row_count = (row_of(first + count) - row_of(first) + 3).min(rows.bins);
        Self { columns, rows, first_row, row_count }
    }

    pub fn bin_count(&self) -> usize {
        self.row_count as usize * self.columns.bins as usize
    }

    /// The height of a bin.
    pub fn height(&self) -> f64 {
        self.rows.bins_a_unit.recip()
    }

    #[inline(always)]
    pub fn bin_of(&self, point: Vector) -> usize {
        let row = steps_on_ring(self.first_row, self.rows.bin_of(point.y), self.rows.bins);
        row as usize * self.columns.bins as usize + self.columns.bin_of(point.x) as usize
    }

    /// Visits runs of bins that cover the square within `radius` of `centre`, each bin once.
    #[inline(always)]
    pub fn for_each_run(&self, centre: Vector, radius: f64, mut visit: impl FnMut(Range<usize>)) {
        let (column, columns) = self.columns.covering(centre.x, radius);
        let (mut row, rows) = self.rows.covering(centre.y, radius);
        let (column, end) = (column as usize, column as usize + columns as usize);
        let width = self.columns.bins as usize;
        for _ in 0..rows {
            let numbered = steps_on_ring(self.first_row, row, self.rows.bins);
            row = if row + 1 == self.rows.bins { 0 } else { row + 1 };
            if numbered < self.row_count {
                let start = numbered as usize * width;
                visit(start + column..start + end.min(width));
                if end > width {
                    visit(start..start + end - width);
                }
            }
        }
    }
}

impl Axis {
    #[inline(always)]
    fn bin_of(self, at: f64) -> u32 {
        ((at * self.bins_a_unit) as u32).min(self.bins - 1)
    }

    /// The first of the bins within `radius` of `at`, and how many there are.
    #[inline(always)]
    fn covering(self, at: f64, radius: f64) -> (u32, u32) {
        // Counted from one lap back, so that cutting off the fraction rounds down.
        let (bins, lap) = (i64::from(self.bins), f64::from(self.bins));
        let (at, radius) =
            (at * self.bins_a_unit + lap, (radius * self.bins_a_unit + 1e-5).min(lap));
        let (low, high) = ((at - radius) as i64 - bins, (at + radius) as i64 - bins);
        if self.wraps {
            let first = if low < 0 { low + bins } else { low.min(bins - 1) };
            (first as u32, (high - low + 1).min(bins) as u32)
        } else {
            let (low, high) = (low.clamp(0, bins - 1), high.min(bins - 1));
            (low as u32, (high - low + 1) as u32)
        }
    }
}
