//! The `packed` engine: agents side by side in memory, with no task and no mailbox.
//!
//! A small crowd sits at one [table] on the caller's thread. A large one waits in the buckets of a
//! [lobby], and threads take a bucket each, play it while it is in their cache, and send its
//! survivors to the next round's buckets ([parallel]).

mod lobby;
mod parallel;
#[cfg(test)]
mod shuttled;
mod steps;
mod table;
mod turnstile;

use std::sync::{Arc, Condvar, Mutex};

use self::parallel::Parallel;
use self::table::Table;
use super::{Launch, Report, Setback};
use crate::agency::agent::Member;
use crate::agency::dice::Key;
use crate::agency::seating::Chart;
use crate::agency::turn::Stage;
use crate::agency::{Error, Facilitator, Seating, Survivors};

pub struct Packed<F: Facilitator> {
    facilitator: F,
    rules: Arc<F::Rules>,
    seating: Seating,
    /// Holds everyone once they fit one bucket.
    table: Table<F::Agent>,
    /// Holds everyone until then.
    parallel: Option<Box<Parallel<F::Agent>>>,
}

impl<F: Facilitator> Packed<F> {
    pub fn launch(
        launch: Launch<'_, F>,
        members: impl Iterator<Item = Member<F::Agent>>,
    ) -> Result<Self, Error> {
        let Launch { facilitator, rules, seating, census, settings } = launch;
        let chart = Chart::new(seating, Key::new(settings.seed, 1), census.population);
        let mut table = Table::default();
        let mut parallel = None;
        if chart.buckets() == 1 {
            table.seats.extend(members);
        } else {
            parallel = Some(Box::new(Parallel::new(members, chart, settings)?));
        }
        Ok(Self { facilitator, rules, seating, table, parallel })
    }

    pub fn facilitator(&self) -> &F {
        &self.facilitator
    }

    #[inline]
    pub fn play(&mut self, stage: Stage) -> Result<Report<F::Event>, Setback> {
        if let Some(parallel) = &mut self.parallel {
            let report = parallel.play(&mut self.facilitator, &self.rules, stage)?;
            if let Some(parallel) = self.parallel.take_if(|parallel| parallel.fits_one_bucket()) {
                parallel.seat_at(&mut self.table);
            }
            return Ok(report);
        }
        let turns = self.table.seats.len() as u64;
        let chart = Chart::new(self.seating, stage.key, 0);
        let minutes = self.table.guarded(stage, |table| {
            chart.shuffle(0, &mut table.seats);
            let minutes = table.play(&mut self.facilitator, &self.rules, stage);
            table.drop_leavers();
            minutes
        })?;
        Ok(Report::new(turns, self.table.seats.len() as u32, [minutes.serving, minutes.meeting]))
    }

    pub fn disband(self) -> (F, Survivors<F::Agent>) {
        let groups = self.parallel.map_or_else(|| vec![self.table.seats], |all| all.into_blocks());
        (self.facilitator, Survivors { groups })
    }
}
