//! Delivers many messages at once, and gathers the replies.
//!
//! Tasks are woken by address, because that is how they lie in memory, and in a large crowd waiting
//! for memory costs more than everything else. Each reply wakes the next task of its shard, and the
//! last of a shard starts on another. There is one such *chain* for each thread.

use std::mem::take;
use std::sync::{Mutex, MutexGuard};
use std::time::Instant;

use tokio::sync::Notify;

use super::shard::MailboxShard;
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

/// Every shard, between two bulk deliveries.
pub struct LockedShards<'a, Message, Reply>(Vec<MutexGuard<'a, MailboxShard<Message, Reply>>>);

impl<Message, Reply> LockedShards<'_, Message, Reply> {
    /// Adds a message to the next delivery. An address takes one at most.
    pub fn post(&mut self, to: Address, message: Message) {
        self.0[to.shard()].hold(to.slot(), message);
    }

    /// Takes the replies to the last delivery. `read` may post the next.
    pub fn drain_replies(&mut self, mut read: impl FnMut(&mut Self, Reply)) {
        for shard in 0..self.0.len() {
            let mut replies = take(&mut self.0[shard].replies);
            replies.drain(..).for_each(|reply| read(self, reply));
            self.0[shard].replies = replies;
        }
    }
}

impl<Message, Reply> Mailboxes<Message, Reply> {
    /// Delivers what `post` posts, and waits for all the replies. Returns whether there were any.
    /// Whatever goes wrong, no message is being handled afterwards.
    pub async fn deliver(
        &self,
        post: impl FnOnce(&mut LockedShards<'_, Message, Reply>),
    ) -> Result<bool, Abort> {
        let waiting: Vec<usize> = {
            let mut locked = LockedShards(self.shards.iter().map(|(_, one)| lock(one)).collect());
            post(&mut locked);
            (0..locked.0.len()).rev().filter(|&shard| locked.0[shard].holds_any()).collect()
        };
        let chains = waiting.len().min(self.threads);
        if chains == 0 {
            return Ok(false);
        }
        let _section = self.clock.time(Work::ParallelSection);
        *self.progress() = Progress { waiting, chains, started: self.clock.start(), abort: None };
        (0..chains).for_each(|_| self.start_next_shard());
        self.deliveries.ended.notified().await;
        self.progress().abort.take().map_or(Ok(true), Err)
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
