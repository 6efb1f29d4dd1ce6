//! The mailbox of an agent's task, on both `tasks` and `free`.
//!
//! A stock channel takes over a kilobyte, and there may be two million. So a mailbox is one slot,
//! and neighbouring slots share a lock, which is held only to move a message. A message is either
//! [sent](Mailboxes::send) alone, or delivered in [bulk].

mod bulk;
mod shard;

use std::future::poll_fn;
use std::sync::{Mutex, MutexGuard};
use std::task::{Poll, Waker};

use self::bulk::Deliveries;
pub use self::bulk::Outbox;
use self::shard::MailboxShard;
use super::sync::{lock, lock_contended};
use crate::agency::Timers;

/// Several shards for each thread even out their work.
const SHARDS_A_THREAD: usize = 4;
const LONGEST_SHARD: usize = 1024;

/// Where a mailbox is. It passes to another agent once its owner has ended.
#[derive(Clone, Copy)]
pub struct Address(u32);

impl Address {
    pub fn shard(self) -> usize {
        self.0 as usize / LONGEST_SHARD
    }

    pub fn slot(self) -> usize {
        self.0 as usize % LONGEST_SHARD
    }
}

/// All the mailboxes of a run.
pub struct Mailboxes<Message, Reply = ()> {
    shards: boxcar::Vec<Mutex<MailboxShard<Message, Reply>>>,
    /// The addresses without an owner, the next to be used last.
    vacant: Mutex<Vec<Address>>,
    deliveries: Deliveries,
    threads: usize,
    clock: Timers,
}

impl<Message, Reply> Mailboxes<Message, Reply> {
    pub fn new(threads: usize, clock: Timers) -> Self {
        let (shards, vacant, deliveries) = Default::default();
        Self { shards, vacant, deliveries, threads, clock }
    }

    /// Finds an address for one more of about `population` agents, who will work on `state`.
    pub fn allocate<T>(&self, population: usize, state: &T) -> Address {
        let address = self.vacant_address(population);
        lock(&self.shards[address.shard()])
            .assign(address.slot(), std::ptr::from_ref(state).addr());
        address
    }

    fn vacant_address(&self, population: usize) -> Address {
        let mut vacant = lock(&self.vacant);
        vacant.pop().unwrap_or_else(|| {
            let length = (population / SHARDS_A_THREAD / self.threads).clamp(1, LONGEST_SHARD);
            let first = self.shards.push(Mutex::new(MailboxShard::new(length))) * LONGEST_SHARD;
            vacant.extend((first + 1..first + length).rev().map(|slot| Address(slot as u32)));
            Address(first as u32)
        })
    }

    /// The receiving end of `address`, for the task that owns it.
    pub fn open(&self, address: Address) -> Mailbox<'_, Message, Reply> {
        Mailbox { all: self, address, has_just_received: false }
    }

    /// Wakes the owner with a message, which replaces any that is unread.
    pub fn send(&self, to: Address, message: Message) {
        self.shard(to.shard()).send(to.slot(), message, true);
    }

    /// Wakes the owner with a message, unless it has one to read already.
    pub fn send_if_empty(&self, to: Address, message: Message) {
        self.shard(to.shard()).send(to.slot(), message, false);
    }

    /// Makes every [`Mailbox::recv`] return `None`.
    pub fn close_all(&self) {
        for (_, shard) in &self.shards {
            let owners = lock(shard).close();
            owners.into_iter().for_each(Waker::wake);
        }
    }

    fn shard(&self, index: usize) -> MutexGuard<'_, MailboxShard<Message, Reply>> {
        lock_contended(&self.shards[index])
    }
}

/// The receiving end of one mailbox. Dropping it frees the address.
pub struct Mailbox<'a, Message, Reply> {
    all: &'a Mailboxes<Message, Reply>,
    address: Address,
    has_just_received: bool,
}

impl<Message, Reply> Mailbox<'_, Message, Reply> {
    /// The next message, or `None` once the run is over. It always lets other tasks run between
    /// two messages.
    pub fn recv(&mut self) -> impl Future<Output = Option<Message>> {
        poll_fn(|context| {
            // No waking is lost: the waker is registered, so a message sent since has used it.
            if std::mem::take(&mut self.has_just_received) {
                return Poll::Pending;
            }
            let Self { all, address, .. } = *self;
            let received = all.shard(address.shard()).receive(address.slot(), context.waker());
            self.has_just_received = received.is_ready();
            received
        })
    }
}

impl<Message, Reply> Drop for Mailbox<'_, Message, Reply> {
    fn drop(&mut self) {
        let _unread = lock(&self.all.shards[self.address.shard()]).vacate(self.address.slot());
        lock(&self.all.vacant).push(self.address);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_addresses_of_ended_tasks_are_used_again() {
        let mailboxes = Mailboxes::<()>::new(2, Timers::default());
        for _ in 0..100 {
            let living: Vec<_> =
                (0..80).map(|_| mailboxes.open(mailboxes.allocate(80, &()))).collect();
            assert_eq!((living.len(), mailboxes.shards.count()), (80, 8));
        }
    }
}
