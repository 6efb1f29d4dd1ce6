//! One thread's part in a round of a large crowd.

use std::iter::Enumerate;
use std::sync::Mutex;
use std::vec;

use super::batch::{Batch, RoundOutputs};
use super::buckets::{Bucket, Sorter};
use super::ordered_mutex::OrderedMutex;
use super::serving::Requests;
use crate::agency::agent::Member;
use crate::agency::engine::Abort;
use crate::agency::engine::sync::lock;
use crate::agency::output::StepOutput;
use crate::agency::seating::{SeatingPlan, take_leftover};
use crate::agency::turn::RoundContext;
use crate::agency::{Agent, Error, Facilitator, RulesOf, Stop, Timers, Work};

/// What the threads share during a round.
pub struct Round<'a, A: Agent> {
    pub waiting: Mutex<Enumerate<vec::IntoIter<Bucket<A>>>>,
    pub sources: Vec<usize>,
    pub in_order: OrderedMutex<InOrder<'a, A>>,
    pub rules: &'a RulesOf<A>,
    pub context: RoundContext,
    pub plan: SeatingPlan,
    pub next_plan: SeatingPlan,
    pub stop: Stop,
    pub clock: Timers,
}

/// What must be visited in seat order.
pub struct InOrder<'a, A: Agent> {
    pub facilitator: &'a mut A::Facilitator,
    pub leftovers: Vec<Member<A>>,
}

/// What one thread works with. Aligned so that no two share a cache line.
#[repr(align(128))]
pub struct Worker<A: Agent> {
    batch: Batch<A>,
    pub sorter: Sorter<A>,
    /// Each with its phase of the round and its batch.
    pub outputs: Vec<(usize, usize, StepOutput<A>)>,
    pub abort: Option<Abort>,
}

impl<A: Agent> Default for Worker<A> {
    fn default() -> Self {
        Self {
            batch: Batch::default(),
            sorter: Sorter::default(),
            outputs: Vec::new(),
            abort: None,
        }
    }
}

impl<A: Agent> Worker<A> {
    /// Sorts newcomers into their buckets, and returns how many there were.
    pub fn admit(&mut self, members: impl Iterator<Item = Member<A>>, plan: SeatingPlan) -> usize {
        let mut send = self.sorter.sender(plan);
        let routed = members.map(|member| (plan.bucket_of(member.id), member));
        routed.map(|(bucket, member)| send(member, bucket)).count()
    }

    pub fn play_buckets(&mut self, round: &Round<'_, A>) {
        self.sorter.prepare(round.next_plan);
        if let Err(abort) = self.try_buckets(round) {
            round.in_order.abort();
            self.abort = Some(abort);
        }
    }

    fn try_buckets(&mut self, round: &Round<'_, A>) -> Result<(), Abort> {
        let Round { rules, context, .. } = *round;
        let (next_bucket, mut requests) = (|| lock(&round.waiting).next(), Vec::new());
        while let Some((index, bucket)) = next_bucket() {
            if round.stop.is_requested() {
                return Err(Abort::Stopped);
            }
            self.sorter.gather(bucket, &round.sources, &mut self.batch.seats);
            round.plan.shuffle(index, &mut self.batch.seats);
            let leftover = take_leftover(&mut self.batch.seats);
            let played = self.batch.catch_panic(context, |batch| {
                batch.plan(rules, context);
                let serving = Self::serve(batch, &mut requests, index, leftover, round)?;
                let outputs = [
                    serving,
                    batch.act(rules, context),
                    batch.meet(rules, context, batch.seats.len()),
                ];
                batch.sort_survivors(&mut self.sorter, round.next_plan);
                Some(outputs)
            })?;
            // Without outputs another thread has given up, and will report why.
            let Some(outputs) = played else { break };
            self.end_batch(index, outputs);
        }
        Ok(())
    }

    /// Waits for the bucket's turn with the facilitator. If that gives a delegate, the next bucket
    /// need not wait for this one to be served.
    fn serve(
        batch: &mut Batch<A>,
        requests: &mut Requests<A>,
        bucket: usize,
        leftover: Option<Member<A>>,
        round: &Round<'_, A>,
    ) -> Option<StepOutput<A>> {
        let Round { rules, context, .. } = *round;
        let demand = batch.collect_requests(requests, rules, context);
        let (waiting, mut output) = (round.clock.time(Work::Waiting), None);
        let delegate =
            round.in_order.lock_in_turn(bucket, |InOrder { facilitator, leftovers }| {
                drop(waiting);
                let _ordered = round.clock.time(Work::Ordered);
                leftovers.extend(leftover);
                let delegate = facilitator.delegate(&demand);
                if delegate.is_none() {
                    output = Some(batch.serve_collected(requests, facilitator, rules, context));
                }
                delegate
            })?;
        delegate
            .map(|mut delegate| batch.serve_collected(requests, &mut delegate, rules, context))
            .or(output)
    }

    /// Plays the last agents of the odd buckets, who sit at the very end.
    pub fn play_leftovers(&mut self, round: Round<'_, A>) -> Result<(), Error> {
        let InOrder { facilitator, mut leftovers } = round.in_order.into_inner();
        self.batch.seats.append(&mut leftovers);
        let outputs = self.batch.catch_panic(round.context, |batch| {
            let outputs =
                batch.play(facilitator, round.rules, round.context, batch.seats.len() & !1);
            batch.sort_survivors(&mut self.sorter, round.next_plan);
            outputs
        })?;
        self.end_batch(round.plan.buckets(), outputs);
        Ok(())
    }

    fn end_batch(&mut self, batch: usize, outputs: RoundOutputs<A>) {
        self.sorter.end_batch(batch);
        let phases = outputs.into_iter().enumerate().filter(|(_, output)| !output.is_empty());
        self.outputs.extend(phases.map(|(phase, output)| (phase, batch, output)));
    }
}
