//! The slots of neighbouring mailboxes.

use std::task::{Poll, Waker};

use crate::agency::prefetch;

/// How far ahead of its use something is prefetched.
pub const LOOK_AHEAD: usize = 12;

struct Slot<Message> {
    message: Option<Message>,
    /// `None` until the task first runs, and it then looks for a message unasked.
    owner: Option<Waker>,
    /// Where the owner keeps its state, only to prefetch it.
    state: usize,
}

impl<Message> Slot<Message> {
    /// Starts to load what the owner will touch when it is woken: its task and its state.
    fn prefetch(&self) {
        if let Some(task) = self.owner.as_ref().map(|owner| owner.data().addr()) {
            let lines = [task, task + 64, task + 128, self.state, self.state + 32];
            lines.into_iter().for_each(|line| prefetch(std::ptr::without_provenance::<u8>(line)));
        }
    }
}

// Aligned so that no two share a cache line.
#[repr(align(64))]
pub struct MailboxShard<Message, Reply> {
    slots: Box<[Slot<Message>]>,
    /// Which slots hold a message that their owner may not read yet.
    held: Box<[bool]>,
    held_count: usize,
    is_closed: bool,
    pub replies: Vec<Reply>,
}

impl<Message, Reply> MailboxShard<Message, Reply> {
    pub fn new(length: usize) -> Self {
        let slots = (0..length).map(|_| Slot { message: None, owner: None, state: 0 }).collect();
        let held = vec![false; length].into();
        Self { slots, held, held_count: 0, is_closed: false, replies: Vec::new() }
    }

    pub fn assign(&mut self, slot: usize, state: usize) {
        self.slots[slot].state = state;
    }

    pub fn send(&mut self, slot: usize, message: Message, replaces: bool) {
        self.slots[slot].prefetch();
        let Slot { message: unread, owner, .. } = &mut self.slots[slot];
        if replaces || unread.is_none() {
            *unread = Some(message);
            owner.iter().for_each(Waker::wake_by_ref);
        }
    }

    #[inline]
    pub fn prefetch_slot(&self, slot: usize) {
        let start = std::ptr::from_ref(&self.slots[slot]);
        prefetch(start);
        prefetch(start.wrapping_byte_add(size_of::<Slot<Message>>() - 1));
    }

    /// Stores a message, to be read once it is [released](Self::release_from).
    #[inline]
    pub fn hold(&mut self, slot: usize, message: Message) {
        self.slots[slot].message = Some(message);
        self.held[slot] = true;
        self.held_count += 1;
    }

    pub fn holds_any(&self) -> bool {
        self.held_count > 0
    }

    /// Wakes the owner of the first held message from `slot` on, and says whether there is one.
    pub fn release_from(&mut self, slot: usize) -> bool {
        let mut later = if self.holds_any() { slot..self.held.len() } else { 0..0 };
        let Some(next) = later.find(|&slot| self.held[slot]) else { return false };
        let first_new = if slot == 0 { 0 } else { slot + LOOK_AHEAD };
        let ahead = first_new..self.held.len().min(next + 1 + LOOK_AHEAD);
        ahead.filter(|&slot| self.held[slot]).for_each(|slot| self.slots[slot].prefetch());
        self.held[next] = false;
        self.held_count -= 1;
        self.slots[next].owner.iter().for_each(Waker::wake_by_ref);
        true
    }

    pub fn receive(&mut self, slot: usize, waker: &Waker) -> Poll<Option<Message>> {
        if self.is_closed {
            return Poll::Ready(None);
        }
        let Slot { message, owner, .. } = &mut self.slots[slot];
        owner.get_or_insert_with(|| waker.clone()).clone_from(waker);
        message.take_if(|_| !self.held[slot]).map_or(Poll::Pending, |read| Poll::Ready(Some(read)))
    }

    /// Lets go of a task that has ended, whose memory its waker would hold on to.
    pub fn vacate(&mut self, slot: usize) -> Option<Message> {
        self.slots[slot].owner = None;
        self.slots[slot].message.take()
    }

    /// Ends the run, and returns those to wake for it.
    pub fn close(&mut self) -> Vec<Waker> {
        self.is_closed = true;
        self.slots.iter_mut().filter_map(|slot| slot.owner.take()).collect()
    }
}
