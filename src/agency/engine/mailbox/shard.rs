//! The slots of neighbouring mailboxes.

use std::ptr::without_provenance;
use std::task::{Poll, Waker};

use crate::agency::cpu::{prefetch, prefetch_to_l2};

/// How many messages ahead of its own a task is fetched.
const TASKS_AHEAD: usize = 4;

/// Messages for the slots of one shard.
pub type Queue<Message> = Vec<(u16, Message)>;

struct Slot<Message> {
    message: Option<Message>,
    /// `None` until the task first runs, and it then looks for a message unasked.
    owner: Option<Waker>,
    /// Where the owner keeps its state, only to prefetch it.
    state: usize,
}

impl<Message> Slot<Message> {
    #[inline]
    fn fill(&mut self, message: Message) {
        self.message = Some(message);
        self.owner.iter().for_each(Waker::wake_by_ref);
    }

    fn task(&self) -> *const u8 {
        self.owner.as_ref().map_or(std::ptr::null(), |owner| owner.data().cast())
    }

    /// Starts to load what the owner will touch when it is woken: its task and its state.
    fn prefetch(&self) {
        let (task, state) = (self.task().addr(), self.state);
        let lines = [task, task + 64, task + 128, state, state + 32];
        lines.into_iter().for_each(|line| prefetch(without_provenance::<u8>(line)));
    }
}

// Aligned so that no two share a cache line.
#[repr(align(64))]
pub struct MailboxShard<Message, Reply> {
    slots: Box<[Slot<Message>]>,
    /// What is left of a bulk delivery, the next message last.
    pub queue: Queue<Message>,
    is_closed: bool,
    pub replies: Vec<Reply>,
}

impl<Message, Reply> MailboxShard<Message, Reply> {
    pub fn new(length: usize) -> Self {
        let slots = (0..length).map(|_| Slot { message: None, owner: None, state: 0 }).collect();
        Self { slots, queue: Vec::new(), is_closed: false, replies: Vec::new() }
    }

    pub fn assign(&mut self, slot: usize, state: usize) {
        self.slots[slot].state = state;
    }

    pub fn send(&mut self, slot: usize, message: Message, replaces: bool) {
        let slot = &mut self.slots[slot];
        slot.prefetch();
        if replaces || slot.message.is_none() {
            slot.fill(message);
        }
    }

    /// Hands over the first message of the queue.
    pub fn start_delivery(&mut self) {
        // Asked for together, the tasks' pages are looked up side by side.
        for slot in self.queue.iter().map(|&(slot, _)| &self.slots[usize::from(slot)]) {
            prefetch_to_l2(slot.task());
            prefetch_to_l2(without_provenance::<u8>(slot.state));
        }
        self.deliver_next();
    }

    /// Wakes the owner of the queue's next message, and says whether there is one.
    pub fn deliver_next(&mut self) -> bool {
        let Some((next, message)) = self.queue.pop() else { return false };
        if let Some(&(later, _)) = self.queue.get(self.queue.len().wrapping_sub(TASKS_AHEAD)) {
            self.slots[usize::from(later)].prefetch();
        }
        self.slots[usize::from(next)].fill(message);
        true
    }

    pub fn receive(&mut self, slot: usize, waker: &Waker) -> Poll<Option<Message>> {
        if self.is_closed {
            return Poll::Ready(None);
        }
        let Slot { message, owner, .. } = &mut self.slots[slot];
        owner.get_or_insert_with(|| waker.clone()).clone_from(waker);
        message.take().map_or(Poll::Pending, |read| Poll::Ready(Some(read)))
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
