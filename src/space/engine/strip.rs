//! Where agents and cells are kept while their band is not playing.

use crate::agency::Error;
use crate::space::index::{Slot, State, UNNUMBERED};
use crate::space::{Cell, Rules};

/// A horizontal slice of a world, or all of it.
pub struct Strip<R: Rules> {
    pub slots: Vec<Slot<R::Space, R::Agent>>,
    pub cells: Vec<Cell<R>>,
}

impl<R: Rules> Default for Strip<R> {
    fn default() -> Self {
        Self { slots: Vec::new(), cells: Vec::new() }
    }
}

impl<R: Rules> Strip<R> {
    /// Grows in small steps, since doubling would leave a quarter of all memory unused.
    #[inline(always)]
    pub fn push(&mut self, slot: Slot<R::Space, R::Agent>) {
        if self.slots.len() == self.slots.capacity() {
            self.slots.reserve_exact(self.slots.len() / 8 + 8);
        }
        self.slots.push(slot);
    }

    /// Gives back the room of a crowd that has died or moved on.
    pub fn trim(&mut self) {
        if self.slots.capacity() > 2 * self.slots.len() + 32 {
            self.slots.shrink_to(self.slots.len() + self.slots.len() / 4);
        }
    }

    /// Fills the slots of those who are gone with the last ones.
    pub fn close_gaps(&mut self, gaps: impl Iterator<Item = u32>) {
        for gap in gaps.map(|gap| gap as usize) {
            while self.slots.get(gap).is_some_and(|slot| slot.state == State::Gone) {
                self.slots.swap_remove(gap);
            }
        }
    }

    /// Numbers those born since the last call, who are the last in the strip.
    pub fn number_newborns(&mut self, next_id: &mut u32) -> Result<(), Error> {
        for slot in self.slots.iter_mut().rev().take_while(|slot| slot.id == UNNUMBERED) {
            slot.id = *next_id;
            *next_id = next_id.checked_add(1).ok_or(Error::OutOfNumbers)?;
        }
        Ok(())
    }
}
