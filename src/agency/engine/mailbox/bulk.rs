//! Delivers many messages at once, and gathers the replies.
//!
//! Tasks are woken by address, because that is how they lie in memory, and in a large crowd waiting
//! for memory costs more than everything else. Each reply wakes the next task of its shard, and the
//! last of a shard starts on another. There is one such *chain* for each thread.

use std::sync::{Mutex, MutexGuard};
use std::time::Instant;
use std::vec::Drain;

use tokio::sync::Notify;

use super::shard::LOOK_AHEAD;
use super::{Address, Mailbox, Mailboxes};
use crate::agency::Work;
use crate::agency::engine::Abort;
use crate::agency::engine::sync::{lock, lock_contended};

/// The progress of the bulk delivery under way.
#[derive(Default)]
pub struct Deliveries {
    progress: Mutex<Progress>,
    ended: Notify,
}

#[derive(Default)]
struct Progress {
    /// The shards with messages that no chain has reached, the next one last.
    waiting: Vec<usize>,
    chains: usize,
    started: Option<Instant>,
    abort: Option<Abort>,
}

impl<Message, Reply> Mailboxes<Message, Reply> {
    /// Takes the replies to the last delivery, a shard's at a time.
    pub fn drain_replies(&self, mut read: impl FnMut(Drain<'_, Reply>)) {
        self.shards.iter().for_each(|(_, shard)| read(lock(shard).replies.drain(..)));
    }

    /// Stores each message in its slot, and returns the shards that got any, the first one last.
    fn hold(&self, messages: &mut Vec<(Address, Message)>) -> Vec<usize> {
        let mut shards: Vec<_> = self.shards.iter().map(|(_, shard)| lock(shard)).collect();
        let mut messages = messages.drain(..);
        while let Some((to, message)) = messages.next() {
            if let Some((later, _)) = messages.as_slice().get(LOOK_AHEAD) {
                shards[later.shard()].prefetch_slot(later.slot());
            }
            shards[to.shard()].hold(to.slot(), message);
        }
        (0..shards.len()).rev().filter(|&shard| shards[shard].holds_any()).collect()
    }

    /// Delivers `messages`, at most one to an address, and waits for all the replies. Whatever goes
    /// wrong, no message is being handled afterwards.
    pub async fn deliver(&self, messages: &mut Vec<(Address, Message)>) -> Result<(), Abort> {
        let waiting = self.hold(messages);
        let chains = waiting.len().min(self.threads);
        if chains == 0 {
            return Ok(());
        }
        let _section = self.clock.time(Work::ParallelSection);
        *self.progress() = Progress { waiting, chains, started: self.clock.start(), abort: None };
        (0..chains).for_each(|_| self.start_next_shard());
        self.deliveries.ended.notified().await;
        self.progress().abort.take().map_or(Ok(()), Err)
    }

    fn start_next_shard(&self) {
        let mut progress = self.progress();
        let Some(next) = progress.waiting.pop() else {
            self.clock.add(Work::Parallel, progress.started);
            progress.chains -= 1;
            let is_last = progress.chains == 0;
            drop(progress);
            if is_last {
                self.deliveries.ended.notify_one();
            }
            return;
        };
        drop(progress);
        self.shard(next).release_from(0);
    }

    fn progress(&self) -> MutexGuard<'_, Progress> {
        lock_contended(&self.deliveries.progress)
    }
}

impl<Message, Reply> Mailbox<'_, Message, Reply> {
    /// Answers a message of a bulk delivery, as its reader must. An error cuts the delivery short.
    pub fn reply(&self, reply: Result<Reply, Abort>) {
        let Self { all, address, .. } = *self;
        match reply {
            Ok(reply) => {
                let mut shard = all.shard(address.shard());
                shard.replies.push(reply);
                if shard.release_from(address.slot() + 1) {
                    return;
                }
            }
            Err(abort) => {
                let mut progress = all.progress();
                progress.waiting.clear();
                progress.abort.get_or_insert(abort);
            }
        }
        all.start_next_shard();
    }
}
