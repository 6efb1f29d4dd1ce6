//! Where a large crowd waits between rounds, sorted into next round's buckets.
//!
//! Each thread has a [`Sorter`] with its own [`Queue`] for every bucket, so sorting needs no lock.
//! A queue remembers how many agents came from each batch, which lets a bucket be gathered in last
//! round's seat order whichever threads played those batches. Agents lie in small blocks that are
//! reused as soon as they are read, so the crowd is never in memory twice.

use std::collections::VecDeque;
use std::mem::{replace, take};

use crate::agency::agent::Member;
use crate::agency::prefetch;
use crate::agency::seating::SeatingPlan;

const CACHE_LINE: usize = 64;
const BLOCK_BYTES: usize = 6 * 1024;

type Block<A> = Vec<Member<A>>;

/// The agents that one thread sent to one bucket.
pub struct Queue<A> {
    blocks: VecDeque<Block<A>>,
    /// How many came from each batch that the thread played.
    runs: VecDeque<u32>,
    /// How many are in `blocks`, and how many the runs add up to.
    stored: usize,
    counted: usize,
}

impl<A> Default for Queue<A> {
    fn default() -> Self {
        Self { blocks: VecDeque::new(), runs: VecDeque::new(), stored: 0, counted: 0 }
    }
}

impl<A> Queue<A> {
    fn store(&mut self, block: Block<A>) {
        self.stored += block.len();
        self.blocks.push_back(block);
    }

    /// Moves the agents of the next few batches to `seats`, and emptied blocks to `spare`.
    fn move_runs(&mut self, batches: usize, seats: &mut Vec<Member<A>>, spare: &mut Vec<Block<A>>) {
        let mut wanted: usize = self.runs.drain(..batches).map(|run| run as usize).sum();
        while let (1.., Some(block)) = (wanted, self.blocks.front_mut()) {
            if wanted < block.len() {
                return seats.extend(block.drain(..wanted));
            }
            wanted -= block.len();
            seats.append(block);
            spare.extend(self.blocks.pop_front());
        }
    }
}

/// Sorts one thread's survivors into the next round's buckets.
pub struct Sorter<A> {
    /// The block being filled for each bucket, apart from the queues to keep the hot part small.
    open: Vec<Block<A>>,
    queues: Vec<Queue<A>>,
    spare: Vec<Block<A>>,
    /// The batches that this thread played, by their place in seat order.
    batches: Vec<usize>,
}

impl<A> Default for Sorter<A> {
    fn default() -> Self {
        Self { open: Vec::new(), queues: Vec::new(), spare: Vec::new(), batches: Vec::new() }
    }
}

impl<A> Sorter<A> {
    const BLOCK_LENGTH: usize = BLOCK_BYTES.div_ceil(size_of::<Member<A>>());

    pub fn prepare(&mut self, seating_plan: SeatingPlan) {
        self.open.resize_with(seating_plan.buckets(), Vec::new);
        self.queues.resize_with(seating_plan.buckets(), Queue::default);
    }

    /// A function that sends an agent on to a bucket of `seating_plan`.
    #[inline]
    pub fn sender(&mut self, seating_plan: SeatingPlan) -> impl FnMut(Member<A>, usize) {
        let (open, queues, spare) =
            (&mut self.open[..seating_plan.buckets()], &mut self.queues, &mut self.spare);
        move |member, bucket| {
            let block = &mut open[bucket];
            // A processor follows a few streams of writes by itself, but not one for each bucket.
            prefetch(block.as_ptr().wrapping_add(block.len()).wrapping_byte_add(CACHE_LINE));
            if block.len() < block.capacity() {
                block.push(member);
            } else {
                Self::renew(block, &mut queues[bucket], spare);
                block.push(member);
            }
        }
    }

    #[cold]
    fn renew(block: &mut Block<A>, queue: &mut Queue<A>, spare: &mut Vec<Block<A>>) {
        let fresh = spare.pop().unwrap_or_else(|| Vec::with_capacity(Self::BLOCK_LENGTH));
        let full = replace(block, fresh);
        if !full.is_empty() {
            queue.store(full);
        }
    }

    /// Marks all that were sent since the last call as coming from `batch`.
    pub fn end_batch(&mut self, batch: usize) {
        self.batches.push(batch);
        for (queue, block) in self.queues.iter_mut().zip(&self.open) {
            let total = queue.stored + block.len();
            queue.runs.push_back((total - replace(&mut queue.counted, total)) as u32);
        }
    }

    /// Moves a bucket's agents to `seats`, in last round's seat order.
    pub fn gather(&mut self, mut bucket: Bucket<A>, workers: &[usize], seats: &mut Vec<Member<A>>) {
        seats.reserve(bucket.iter().map(|queue| queue.stored).sum());
        for streak in workers.chunk_by(usize::eq) {
            bucket[streak[0]].move_runs(streak.len(), seats, &mut self.spare);
        }
    }
}

/// A bucket's queues, one from each thread.
pub type Bucket<A> = Vec<Queue<A>>;

pub struct NextRoundBuckets<A> {
    pub seating_plan: SeatingPlan,
    pub buckets: Vec<Bucket<A>>,
    /// The thread that played each of last round's batches.
    pub workers: Vec<usize>,
    pub present: u32,
}

impl<A> NextRoundBuckets<A> {
    /// Takes over all that the threads have sorted for `seating_plan`.
    pub fn collect<'a>(
        seating_plan: SeatingPlan,
        sorters: impl Iterator<Item = &'a mut Sorter<A>>,
    ) -> Self
    where
        A: 'a,
    {
        let mut buckets: Vec<Bucket<A>> = (0..seating_plan.buckets()).map(|_| Vec::new()).collect();
        let mut batches = Vec::new();
        let mut present = 0;
        for (worker, sorter) in sorters.enumerate() {
            batches.extend(take(&mut sorter.batches).into_iter().map(|batch| (batch, worker)));
            let queues = sorter.queues.drain(..).zip(sorter.open.drain(..));
            for (bucket, (mut queue, last)) in buckets.iter_mut().zip(queues) {
                if !last.is_empty() {
                    queue.store(last);
                }
                present += queue.stored as u32;
                bucket.push(queue);
            }
            // A thread that always plays more than its share must not hoard the blocks.
            sorter.spare.truncate(2 * seating_plan.buckets());
        }
        batches.sort_unstable();
        let workers = batches.into_iter().map(|(_, worker)| worker).collect();
        Self { seating_plan, buckets, workers, present }
    }

    pub fn into_blocks(self) -> Vec<Block<A>> {
        let queues = self.buckets.into_iter().flatten();
        queues.flat_map(|queue| queue.blocks).collect()
    }
}
