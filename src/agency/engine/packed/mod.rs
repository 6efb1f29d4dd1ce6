//! The `packed` engine: agents side by side in memory, with no task and no mailbox.
//!
//! A small crowd is one [batch], played on the caller's thread. A large one lies in [buckets]: threads
//! take one each, play it while it is in their cache, and sort its survivors into the next round's
//! ([parallel]).

mod batch;
mod buckets;
mod ordered_mutex;
mod parallel;
#[cfg(test)]
mod shuttled;
mod steps;

use std::sync::{Arc, Condvar, Mutex};

use self::batch::Batch;
use self::parallel::Parallel;
use super::{Abort, EngineSetup, RoundReport};
use crate::agency::agent::Member;
use crate::agency::dice::Key;
use crate::agency::seating::SeatingPlan;
use crate::agency::turn::RoundContext;
use crate::agency::{Error, Facilitator, Seating, Survivors};

pub struct Packed<F: Facilitator> {
    facilitator: F,
    rules: Arc<F::Rules>,
    seating: Seating,
    /// Holds everyone once they fit one bucket.
    batch: Batch<F::Agent>,
    /// Holds everyone until then.
    parallel: Option<Box<Parallel<F::Agent>>>,
}

impl<F: Facilitator> Packed<F> {
    pub fn launch(
        setup: EngineSetup<'_, F>,
        members: impl Iterator<Item = Member<F::Agent>>,
    ) -> Result<Self, Error> {
        let EngineSetup { facilitator, rules, seating, census, settings } = setup;
        let seating_plan = SeatingPlan::new(seating, Key::new(settings.seed, 1), census.population);
        let mut batch = Batch::default();
        let mut parallel = None;
        if seating_plan.buckets() == 1 {
            batch.seats.extend(members);
        } else {
            parallel = Some(Box::new(Parallel::new(members, seating_plan, settings)?));
        }
        Ok(Self { facilitator, rules, seating, batch, parallel })
    }

    pub fn facilitator(&self) -> &F {
        &self.facilitator
    }

    #[inline]
    pub fn play(&mut self, context: RoundContext) -> Result<RoundReport<F::Event>, Abort> {
        if let Some(parallel) = &mut self.parallel {
            let report = parallel.play(&mut self.facilitator, &self.rules, context)?;
            if let Some(parallel) = self.parallel.take_if(|parallel| parallel.fits_one_bucket()) {
                parallel.move_to(&mut self.batch);
            }
            return Ok(report);
        }
        let turns = self.batch.seats.len() as u64;
        let seating_plan = SeatingPlan::new(self.seating, context.key, 0);
        let events = self.batch.catch_panic(context, |batch| {
            seating_plan.shuffle(0, &mut batch.seats);
            let events = batch.play(&mut self.facilitator, &self.rules, context);
            batch.drop_leavers();
            events
        })?;
        Ok(RoundReport::new(turns, self.batch.seats.len() as u32, [events.serving, events.meeting]))
    }

    pub fn into_parts(self) -> (F, Survivors<F::Agent>) {
        let groups = self.parallel.map_or_else(|| vec![self.batch.seats], |all| all.into_blocks());
        (self.facilitator, Survivors { groups })
    }
}
