//! Takes agents out of a band for the seams of a sweep.

use super::bands::{Slots, close_gaps};
use super::region::Region;
use crate::space::Rules;
use crate::space::geometry::{Cut, Geometry};
use crate::space::index::Slot;

/// Those who have left a band during a sweep.
pub struct Aside<R: Rules> {
    /// At the top and at the bottom.
    pub edges: [Edge<R>; 2],
    /// Those born elsewhere in the band, who are yet to be numbered.
    pub newborn: Slots<R>,
}

/// One side of a seam.
pub struct Edge<R: Rules> {
    pub slots: Slots<R>,
    pub strips: u32,
    pub unnumbered: usize,
}

impl<R: Rules> Default for Aside<R> {
    fn default() -> Self {
        let edge = || Edge { slots: Vec::new(), strips: 0, unnumbered: 0 };
        Self { edges: [edge(), edge()], newborn: Vec::new() }
    }
}

impl<R: Rules> Aside<R> {
    /// Takes the newborn, the gone and those whom a seam needs out of a band that has just played.
    #[inline(never)]
    pub fn take_from(
        &mut self,
        slots: &mut Slots<R>,
        born_from: usize,
        region: &mut Region<R>,
        (space, cut): (&R::Space, Cut),
    ) {
        let Region { fronts, schedule: leavers, gaps, strips: span, .. } = region;
        self.newborn = slots.split_off(born_from);
        close_gaps(slots, gaps.iter().map(|&gap| gap as usize));
        close_gaps(
            &mut self.newborn,
            gaps.iter().map(|&gap| (gap as usize).wrapping_sub(born_from)),
        );
        let [top, bottom] = &mut self.edges;
        if top.strips + bottom.strips == 0 {
            return;
        }
        let inner = span.first + top.strips..span.first + span.count - bottom.strips;
        let strip_of = |slot: &Slot<R::Space, _>| space.site_of(slot.place, cut)[1];
        for slots in [slots, &mut self.newborn] {
            let (first, count) = (inner.start, inner.len() as u32);
            leavers.gather(slots, |_, slot| (strip_of(slot).wrapping_sub(first) >= count, 0));
            leavers.retain(|number| fronts.is_near(space.site_of(slots[number].place, cut)));
            let mut near = leavers.take_from(slots);
            leavers.gather(&near, |_, slot| (strip_of(slot) >= first, 0));
            bottom.slots.append(&mut leavers.take_from(&mut near));
            top.slots.append(&mut near);
        }
    }
}
