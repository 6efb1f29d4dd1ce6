//! A round of a large crowd, bucket by bucket on many threads.

use std::iter::Enumerate;
use std::mem::take;
use std::sync::Mutex;
use std::vec;

use super::batch::Batch;
use super::buckets::{Bucket, NextRoundBuckets, Sorter};
use super::ordered_mutex::OrderedMutex;
use crate::agency::Key;
use crate::agency::agent::Member;
use crate::agency::engine::sync::lock;
use crate::agency::engine::{Abort, RoundEvents, RoundReport};
use crate::agency::seating::{SeatingPlan, take_leftover};
use crate::agency::turn::RoundContext;
use crate::agency::{Agent, Error, EventOf, RulesOf, Seating, Settings, Stop, ThreadPool};

/// How many agents enter between two looks at the stop switch.
const ENTRY_BATCH: usize = 1 << 16;

pub struct Parallel<A: Agent> {
    next: NextRoundBuckets<A>,
    /// The first plays on the caller's thread, the others in the pool.
    workers: Vec<Worker<A>>,
    pool: Option<ThreadPool>,
    seed: u64,
    stop: Stop,
}

/// What one thread works with. Aligned so that no two share a cache line.
#[repr(align(128))]
struct Worker<A: Agent> {
    batch: Batch<A>,
    sorter: Sorter<A>,
    events: Vec<(usize, RoundEvents<EventOf<A>>)>,
    abort: Option<Abort>,
}

/// What the threads share during a round.
struct Round<'a, A: Agent> {
    waiting: Mutex<Enumerate<vec::IntoIter<Bucket<A>>>>,
    last_workers: &'a [usize],
    in_order: OrderedMutex<InOrder<'a, A>>,
    rules: &'a RulesOf<A>,
    context: RoundContext,
    seating_plan: SeatingPlan,
    next_plan: SeatingPlan,
    stop: &'a Stop,
}

/// What must be visited in seat order.
struct InOrder<'a, A: Agent> {
    facilitator: &'a mut A::Facilitator,
    leftovers: Vec<Member<A>>,
}

impl<A: Agent> Parallel<A> {
    pub fn new(
        mut members: impl Iterator<Item = Member<A>>,
        seating_plan: SeatingPlan,
        settings: &Settings,
    ) -> Result<Self, Error> {
        let threads = settings.thread_count().min(seating_plan.buckets());
        let pool = (threads > 1).then(|| ThreadPool::start(threads - 1)).transpose()?;
        let mut workers: Vec<_> = (0..threads).map(|_| Worker::new()).collect();

        let sorter = &mut workers[0].sorter;
        sorter.prepare(seating_plan);
        // A stop cuts this short, and is reported by the first step.
        while !settings.stop.is_requested() {
            let batch = members.by_ref().take(ENTRY_BATCH);
            let mut send = sorter.sender(seating_plan);
            let routed = batch.map(|member| (seating_plan.bucket_of(member.id), member));
            if routed.map(|(bucket, member)| send(member, bucket)).count() < ENTRY_BATCH {
                break;
            }
        }
        sorter.end_batch(0);
        let next = NextRoundBuckets::collect(seating_plan, std::iter::once(sorter));
        Ok(Self { next, workers, pool, seed: settings.seed, stop: settings.stop.clone() })
    }

    pub fn play(
        &mut self,
        facilitator: &mut A::Facilitator,
        rules: &RulesOf<A>,
        context: RoundContext,
    ) -> Result<RoundReport<EventOf<A>>, Abort> {
        let NextRoundBuckets { seating_plan, present: seated, .. } = self.next;
        let next_plan =
            SeatingPlan::new(Seating::Shuffled, Key::new(self.seed, context.round + 1), seated);
        let round = Round {
            waiting: Mutex::new(take(&mut self.next.buckets).into_iter().enumerate()),
            last_workers: &self.next.workers,
            in_order: OrderedMutex::new(InOrder { facilitator, leftovers: Vec::new() }),
            rules,
            context,
            seating_plan,
            next_plan,
            stop: &self.stop,
        };
        self.workers.truncate(seating_plan.buckets());
        let (caller, helpers) = self.workers.split_first_mut().expect("there is a thread");
        match &self.pool {
            None => caller.play_buckets(&round),
            Some(pool) => pool.in_place_scope(|scope| {
                for helper in helpers {
                    scope.spawn(|_| helper.play_buckets(&round));
                }
                caller.play_buckets(&round);
            }),
        }
        if let Some(abort) = self.workers.iter_mut().find_map(|worker| worker.abort.take()) {
            return Err(abort);
        }

        let InOrder { facilitator, mut leftovers } = round.in_order.into_inner();
        let caller = &mut self.workers[0];
        caller.batch.seats.append(&mut leftovers);
        let leftover_events = caller.batch.catch_panic(context, |batch| {
            let events = batch.play(facilitator, rules, context);
            batch.sort_survivors(&mut caller.sorter, next_plan);
            events
        })?;
        caller.end_batch(seating_plan.buckets(), leftover_events);

        let sorters = self.workers.iter_mut().map(|worker| &mut worker.sorter);
        self.next = NextRoundBuckets::collect(next_plan, sorters);
        let mut events: Vec<_> =
            self.workers.iter_mut().flat_map(|worker| worker.events.drain(..)).collect();
        events.sort_unstable_by_key(|&(batch, _)| batch);
        let events = events.into_iter().map(|(_, events)| events);
        Ok(RoundReport::of_parts(seated.into(), self.next.present, events))
    }

    pub fn fits_one_bucket(&self) -> bool {
        self.next.seating_plan.buckets() == 1
    }

    pub fn move_to(self, batch: &mut Batch<A>) {
        for bucket in self.next.buckets {
            Sorter::default().gather(bucket, &self.next.workers, &mut batch.seats);
        }
    }

    pub fn into_blocks(self) -> Vec<Vec<Member<A>>> {
        self.next.into_blocks()
    }
}

impl<A: Agent> Worker<A> {
    fn new() -> Self {
        Self { batch: Batch::default(), sorter: Sorter::default(), events: Vec::new(), abort: None }
    }

    fn play_buckets(&mut self, round: &Round<'_, A>) {
        self.sorter.prepare(round.next_plan);
        if let Err(abort) = self.try_buckets(round) {
            round.in_order.abort();
            self.abort = Some(abort);
        }
    }

    fn try_buckets(&mut self, round: &Round<'_, A>) -> Result<(), Abort> {
        let Round { rules, context, .. } = *round;
        let next_bucket = || lock(&round.waiting).next();
        while let Some((index, bucket)) = next_bucket() {
            if round.stop.is_requested() {
                return Err(Abort::Stopped);
            }
            self.sorter.gather(bucket, round.last_workers, &mut self.batch.seats);
            round.seating_plan.shuffle(index, &mut self.batch.seats);
            let leftover = take_leftover(&mut self.batch.seats);
            let played = self.batch.catch_panic(context, |batch| {
                batch.plan(rules, context);
                let serving = round.in_order.lock_in_turn(index, |in_order| {
                    in_order.leftovers.extend(leftover);
                    batch.serve(in_order.facilitator, rules, context)
                })?;
                let meeting = batch.meet(rules, context);
                batch.sort_survivors(&mut self.sorter, round.next_plan);
                Some(RoundEvents { serving, meeting })
            })?;
            // Without events another thread has given up, and will report why.
            let Some(events) = played else { break };
            self.end_batch(index, events);
        }
        Ok(())
    }

    fn end_batch(&mut self, batch: usize, events: RoundEvents<EventOf<A>>) {
        self.sorter.end_batch(batch);
        self.events.push((batch, events));
    }
}
