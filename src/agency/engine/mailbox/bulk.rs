//! Delivers many messages at once, and gathers the replies.
//!
//! Tasks are woken shard by shard, because that is how they lie in memory, and in a large crowd
//! waiting for memory costs more than everything else. Each reply wakes the next task of its shard,
//! and the last of a shard starts on another. There is one such *chain* for each thread. The sender
//! reads a shard's replies as soon as it has them all, while the other threads go on.

use std::mem::swap;
use std::sync::{Mutex, MutexGuard};
use std::time::Instant;
use std::vec::Drain;

use tokio::sync::Notify;

use super::shard::Queue;
use super::{Address, Mailbox, Mailboxes};
use crate::agency::engine::Abort;
use crate::agency::engine::sync::{lock, lock_contended};
use crate::agency::{Work, prefetch};

/// The messages for a delivery, by shard. There may be at most one to an address.
pub struct Outbox<Message>(Vec<Queue<Message>>);

impl<Message> Outbox<Message> {
    pub fn new() -> Self {
        Self(Vec::new())
    }

    #[inline(always)]
    pub fn push(&mut self, to: Address, message: Message) {
        if to.shard() >= self.0.len() {
            self.0.resize_with(to.shard() + 1, Vec::new);
        }
        let queue = &mut self.0[to.shard()];
        // There are more queues than the processor follows by itself.
        prefetch(queue.as_ptr_range().end.wrapping_add(4));
        queue.push((to.slot() as u16, message));
    }

    pub fn is_empty(&self) -> bool {
        self.0.iter().all(Vec::is_empty)
    }
}

/// The progress of the bulk delivery under way.
#[derive(Default)]
pub struct Deliveries {
    progress: Mutex<Progress>,
    /// Tells the sender that a shard has been answered, or that the last chain has ended.
    news: Notify,
}

#[derive(Default)]
struct Progress {
    /// The shards with messages that no chain has reached, the next one last.
    waiting: Vec<usize>,
    /// The shards whose replies are complete, and yet to be read.
    answered: Vec<usize>,
    chains: usize,
    started: Option<Instant>,
    abort: Option<Abort>,
}

impl<Message, Reply> Mailboxes<Message, Reply> {
    /// Empties `outbox` into the shards, and has `read` take the replies, a shard's at a time and in no
    /// fixed order. It may write the next delivery. Whatever goes wrong, no message is being handled
    /// afterwards.
    pub async fn deliver(
        &self,
        outbox: &mut Outbox<Message>,
        mut read: impl FnMut(Drain<'_, Reply>, &mut Outbox<Message>),
    ) -> Result<(), Abort> {
        let mut waiting = Vec::new();
        for (shard, queue) in outbox.0.iter_mut().enumerate().filter(|(_, it)| !it.is_empty()) {
            swap(&mut lock(&self.shards[shard]).queue, queue);
            waiting.push(shard);
        }
        let mut chains = waiting.len().min(self.threads);
        let (_section, started) = (self.clock.time(Work::ParallelSection), self.clock.start());
        *self.progress() = Progress { waiting, chains, started, ..Progress::default() };
        (0..chains).for_each(|_| self.start_next_shard(None));
        let mut answered = Vec::new();
        while chains > 0 {
            self.deliveries.news.notified().await;
            let mut progress = self.progress();
            chains = progress.chains;
            answered.append(&mut progress.answered);
            drop(progress);
            for shard in answered.drain(..) {
                read(lock(&self.shards[shard]).replies.drain(..), outbox);
            }
        }
        self.progress().abort.take().map_or(Ok(()), Err)
    }

    /// Goes on with a chain, after the shard that it has `answered`.
    fn start_next_shard(&self, answered: Option<usize>) {
        let mut progress = self.progress();
        progress.answered.extend(answered);
        let next = progress.waiting.pop();
        if next.is_none() {
            self.clock.add(Work::Parallel, progress.started);
            progress.chains -= 1;
        }
        drop(progress);
        if answered.is_some() || next.is_none() {
            self.deliveries.news.notify_one();
        }
        next.into_iter().for_each(|next| self.shard(next).start_delivery());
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
                if shard.deliver_next() {
                    return;
                }
            }
            Err(abort) => {
                let mut progress = all.progress();
                progress.waiting.clear();
                progress.abort.get_or_insert(abort);
            }
        }
        all.start_next_shard(Some(address.shard()));
    }
}
