//! A mailbox with one slot. A stock channel takes over a kilobyte, and there may be two million.

use std::future::poll_fn;
use std::sync::Mutex;
use std::task::{Poll, Waker};

use crate::agency::engine::sync::contend;

pub struct Mailbox<Letter>(Mutex<Slot<Letter>>);

struct Slot<Letter> {
    letter: Option<Letter>,
    reader: Option<Waker>,
}

impl<Letter> Default for Mailbox<Letter> {
    fn default() -> Self {
        Self(Mutex::new(Slot { letter: None, reader: None }))
    }
}

impl<Letter> Mailbox<Letter> {
    /// Delivers `letter`, unless an unread one is there: a farewell must outlast the general call
    /// to retire, and no other two letters ever meet.
    pub fn put(&self, letter: Letter) {
        let mut slot = contend(&self.0);
        slot.letter.get_or_insert(letter);
        let reader = slot.reader.take();
        drop(slot);
        if let Some(reader) = reader {
            reader.wake();
        }
    }

    pub fn take(&self) -> impl Future<Output = Letter> {
        poll_fn(move |context| {
            let mut slot = contend(&self.0);
            let letter = slot.letter.take();
            if letter.is_none() {
                slot.reader = Some(context.waker().clone());
            }
            letter.map_or(Poll::Pending, Poll::Ready)
        })
    }
}
