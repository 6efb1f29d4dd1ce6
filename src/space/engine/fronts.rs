//! Who in a region must wait.
//!
//! An agent stays where it is until its turn, so all that the turn can touch lies in a known square:
//! its place, give or take the reach. Turns whose squares do not overlap can be played in either
//! order. So an agent may play unless its square could overlap that of an earlier one who has not:
//! somebody beyond the region's edge, or somebody here who waits. The waiting thus spreads inwards
//! from each edge, as a front.

use crate::space::geometry::{Cut, Strips, steps_on_ring};

/// Of each pair, the first is counted from the top edge and the second from the bottom edge.
#[derive(Default)]
pub struct Fronts {
    span: Strips,
    /// Two squares overlap if their centres are no further apart than this.
    overlap: u32,
    /// How far down that is in each column around. It is less to the sides if turns reach a circle.
    outline: Vec<u32>,
    /// For each column, in how many strips an agent must wait.
    depths: Vec<[u32; 2]>,
    pub deepest: [u32; 2],
}

impl Fronts {
    /// Starts anew for the strips of `span`. Nobody is beyond an edge that is a wall.
    pub fn reset(&mut self, cut: Cut, span: Strips, is_wall: [bool; 2]) {
        (self.span, self.overlap) = (span, 2 * cut.margin);
        let overlap = self.overlap;
        self.outline.clear();
        self.outline.extend((0..=2 * overlap).map(|column| {
            let between = column.abs_diff(overlap).saturating_sub(1);
            if cut.is_round {
                overlap.min((overlap.pow(2) - between.pow(2)).isqrt() + 1)
            } else {
                overlap
            }
        }));
        self.deepest = is_wall.map(|is_wall| if is_wall { 0 } else { self.overlap });
        self.depths.clear();
        self.depths.resize(cut.columns as usize, self.deepest);
    }

    /// Ask for each agent, in order of time.
    #[inline(always)]
    pub fn must_wait(&mut self, [column, strip]: [u32; 2]) -> bool {
        let (depths, fronts) = (self.depths_of(strip), self.depths[column as usize]);
        let [top, bottom] = [0, 1].map(|edge| depths[edge] < fronts[edge]);
        if top | bottom {
            let edge = usize::from(!top);
            self.advance(edge, column, depths[edge] + 1);
        }
        top | bottom
    }

    /// Whether one who waits, on either side of an edge, might touch an agent here.
    #[inline(always)]
    pub fn is_near(&self, [column, strip]: [u32; 2]) -> bool {
        let depths = self.depths_of(strip).map(|depth| depth + self.overlap / 2);
        let fronts = self.depths[column as usize];
        (depths[0] < fronts[0]) | (depths[1] < fronts[1])
    }

    #[inline(always)]
    pub fn depths_of(&self, strip: u32) -> [u32; 2] {
        let from_top = steps_on_ring(self.span.first, strip, self.span.total);
        [from_top, self.span.count - 1 - from_top]
    }

    /// The columns wrap round. Between walls that only makes a few more wait.
    #[inline(never)]
    fn advance(&mut self, edge: usize, column: u32, depth: u32) {
        let (depths, outline) = (&mut self.depths, &self.outline);
        let (first, columns) = (column as isize - self.overlap as isize, depths.len() as isize);
        let deepen =
            |fronts: &mut [u32; 2], by: &u32| fronts[edge] = (depth + by).max(fronts[edge]);
        if first >= 0 && first + outline.len() as isize <= columns {
            depths[first as usize..].iter_mut().zip(outline).for_each(|(it, by)| deepen(it, by));
        } else {
            (first..)
                .zip(outline)
                .for_each(|(at, by)| deepen(&mut depths[at.rem_euclid(columns) as usize], by));
        }
        self.deepest[edge] = self.deepest[edge].max(depth + self.overlap);
    }
}
