//! A mailbox with one slot. A stock channel takes over a kilobyte, and there may be two million.

use std::sync::Mutex;
use std::task::Waker;

use crate::agency::engine::sync::{contend, lock};

pub struct Mailbox<Letter>(Mutex<Slot<Letter>>);

struct Slot<Letter> {
    letter: Option<Letter>,
    /// `None` until the task first runs, and it then looks round unasked.
    owner: Option<Waker>,
}

impl<Letter> Default for Mailbox<Letter> {
    fn default() -> Self {
        Self(Mutex::new(Slot { letter: None, owner: None }))
    }
}

impl<Letter> Mailbox<Letter> {
    /// Only the other party of a meeting writes, and only once, so the slot is free.
    pub fn put(&self, letter: Letter) {
        let mut slot = contend(&self.0);
        debug_assert!(slot.letter.is_none(), "an agent is in one meeting at a time");
        slot.letter = Some(letter);
        slot.owner.iter().for_each(Waker::wake_by_ref);
    }

    /// Wakes the owner without a letter.
    pub fn knock(&self) {
        contend(&self.0).owner.iter().for_each(Waker::wake_by_ref);
    }

    /// Takes the letter, if there is one. Any later letter or knock wakes `waker`.
    pub fn take(&self, waker: &Waker) -> Option<Letter> {
        let mut slot = contend(&self.0);
        slot.owner.get_or_insert_with(|| waker.clone()).clone_from(waker);
        slot.letter.take()
    }

    /// Lets go of the owner's task, whose memory its waker would hold on to.
    pub fn vacate(&self) -> Option<Waker> {
        lock(&self.0).owner.take()
    }
}
