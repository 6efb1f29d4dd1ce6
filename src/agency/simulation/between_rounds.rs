//! What happens between two rounds, which is the same on every engine.

use super::Simulation;
use crate::agency::agent::Member;
use crate::agency::engine::{Abort, Backend, RoundReport};
use crate::agency::output::Effects;
use crate::agency::pairing::ChosenSeats;
use crate::agency::population::remove_leavers;
use crate::agency::steering::Changes;
use crate::agency::turn::RoundContext;
use crate::agency::{AgentId, Culprit, Engine, Error, Facilitator, Pairing, Purpose};
use crate::agency::{Seating, Steering, Stop, memory};

impl<F: Facilitator> Simulation<F> {
    /// The next round and its chosen pairs, or `None` if the run has halted.
    #[inline(always)]
    pub(super) fn begin_round(
        &mut self,
    ) -> Result<Option<(RoundContext, Option<ChosenSeats>)>, Error> {
        self.events.clear();
        if let Some(fault) = &self.fault {
            return Err(fault.clone());
        }
        let is_mid_round = self.backend.is_mid_round();
        if self.settings.stop.is_requested() {
            return Err(if is_mid_round {
                self.fail(Abort::Stopped)
            } else {
                Error::Stopped { census: self.census }
            });
        }
        let context = RoundContext::new(self.settings.seed, self.census.rounds + 1, self.recording);
        if is_mid_round {
            return Ok(Some((context, None)));
        }
        match self.halts() {
            Ok(true) => Ok(None),
            Ok(false) => match self.prepare(context) {
                Ok(chosen) => Ok(Some((context, chosen))),
                Err(fault) => Err(self.fail(fault)),
            },
            Err(fault) => Err(self.fail(fault)),
        }
    }

    #[inline(always)]
    fn halts(&self) -> Result<bool, Error> {
        let ask = |facilitator: &F| {
            facilitator.should_halt(&self.census)
                || facilitator.should_halt_on_tallies(&self.tallies)
        };
        let halts = || self.census.present == 0 || self.backend.inspect(ask);
        Culprit::Facilitator.catch_panic(self.census.rounds, halts)
    }

    #[inline(always)]
    fn prepare(&mut self, context: RoundContext) -> Result<Option<ChosenSeats>, Error> {
        let announce =
            || self.backend.with_parts(|facilitator, _| facilitator.before_round(context.round));
        Culprit::Facilitator.catch_panic(context.round, announce)?;
        let is_chosen = self.backend.next_seating().seating == Seating::Chosen;
        is_chosen.then(|| self.choose_pairs(context)).transpose()
    }

    #[inline(never)]
    fn choose_pairs(&mut self, context: RoundContext) -> Result<ChosenSeats, Error> {
        self.backend.with_parts(|facilitator, population| {
            // Without shuffling there is one bucket, which is in the order of the numbers.
            let dice = context.key.dice(Purpose::Pairs, 0);
            let mut pairing = Pairing::new(population.slices()[0], &self.census, dice);
            Culprit::Facilitator
                .catch_panic(context.round, || facilitator.choose_pairs(&mut pairing))?;
            pairing.finish()
        })
    }

    #[inline(always)]
    pub(super) fn end_round(
        &mut self,
        played: Result<RoundReport<F::Agent>, Abort>,
        context: RoundContext,
    ) -> Result<(), Error> {
        let report = played.map_err(|abort| self.fail(abort))?;
        let census = &mut self.census;
        census.rounds += 1;
        census.turns += report.turns;
        census.present = report.present;
        census.quiet_rounds = if report.progressed { 0 } else { census.quiet_rounds + 1 };
        self.events = report.events;
        if let Some(effects) = report.effects {
            self.apply(*effects).map_err(|fault| self.fail(fault))?;
        }
        self.steer(context).map_err(|fault| self.fail(fault))
    }

    #[inline(never)]
    fn apply(&mut self, effects: Effects<F::Agent>) -> Result<(), Error> {
        effects.update_tallies(&mut self.tallies)?;
        let mut births = effects.births;
        // Engines differ in the order of different agents' steps, but not in that of one agent's.
        births.sort_by_key(|&(parent, _)| parent);
        self.admit(births.into_iter().map(|(_, child)| child))
    }

    #[inline(always)]
    fn steer(&mut self, context: RoundContext) -> Result<(), Error> {
        let Self { backend, census, tallies, settings, .. } = self;
        let Changes { newcomers, rules, may_have_leavers } =
            Culprit::Facilitator.catch_panic(context.round, || {
                backend.with_parts(|facilitator, population| {
                    let changes =
                        Changes { newcomers: Vec::new(), rules: None, may_have_leavers: false };
                    let dice = context.key.dice(Purpose::Steer, 0);
                    let mut steering =
                        Steering { population, census, tallies, settings, dice, changes };
                    facilitator.after_round(&mut steering);
                    steering.changes
                })
            })?;
        if may_have_leavers {
            census.present -=
                backend.with_parts(|_, population| remove_leavers(population, context.round))?;
        }
        if let Some(rules) = rules {
            backend.set_rules(rules);
        }
        if newcomers.is_empty() { Ok(()) } else { self.admit(newcomers.into_iter()) }
    }

    fn admit(&mut self, newcomers: impl ExactSizeIterator<Item = F::Agent>) -> Result<(), Error> {
        let (count, first) = (newcomers.len(), self.census.numbers_used());
        if count == 0 {
            return Ok(());
        }
        // The very last number stands for the facilitator inside the engines.
        if count > (u32::MAX - first) as usize {
            return Err(Error::OutOfNumbers);
        }
        self.make_room_for(count)?;
        let members = newcomers.zip(first..).map(|(agent, id)| Member { id: AgentId(id), agent });
        self.backend.admit(members, count, &Stop::new())?;
        self.census.newcomers += count as u32;
        self.census.present += count as u32;
        Ok(())
    }

    fn make_room_for(&mut self, newcomers: usize) -> Result<(), Error> {
        let total = self.census.present as usize + newcomers;
        if self.engine == Engine::Tasks && self.settings.engine.chosen_for(total) == Engine::Packed
        {
            self.backend.switch_to_packed(&self.settings)?;
            self.engine = Engine::Packed;
        }
        Self::ensure_within_limit(total, self.engine)?;
        if total > self.room {
            // The next round's children are in memory before they are counted, so allow for them.
            let children = 4 * newcomers * size_of::<Member<F::Agent>>();
            let growth = (newcomers + total / 8) * Backend::<F>::bytes_an_agent(self.engine);
            memory::ensure((children + growth) as u64)?;
            self.room = total + total / 8;
        }
        Ok(())
    }
}
