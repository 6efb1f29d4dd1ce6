//! A model on an engine: the loop of rounds, and the caller's controls over it.

use std::sync::Arc;

use super::agent::Member;
use super::engine::{Abort, ActorEngine, EngineSetup, Packed, RoundReport, free, tasks};
use super::turn::RoundContext;
use super::{Agent, AgentId, Census, Culprit, Engine, Error, Facilitator, Seating, Settings};
use super::{Stop, memory};

/// A run of a model. [`run`](Self::run) plays it to the end; [`step`](Self::step) plays one round.
///
/// After an error the run is over, and every later step gives that error again. Dropping a
/// simulation ends all its tasks and threads. It waits for them, except in async code or on a
/// [lent runtime](Settings::runtime), where they end shortly after.
pub struct Simulation<F: Facilitator> {
    backend: Backend<F>,
    seed: u64,
    stop: Stop,
    census: Census,
    recording: bool,
    events: Vec<Vec<F::Event>>,
    fault: Option<Error>,
}

enum Backend<F: Facilitator> {
    Packed(Packed<F>),
    Actors(ActorEngine<F>),
}

impl<F: Facilitator> Simulation<F> {
    /// Sets up a run. Agents are numbered from 0 in the order given.
    ///
    /// # Errors
    ///
    /// If the population does not fit the engine or the memory, if the model needs a fixed order
    /// and the engine is `free`, or if threads cannot be started.
    pub fn new<I>(facilitator: F, agents: I, settings: &Settings) -> Result<Self, Error>
    where
        I: IntoIterator<Item = F::Agent, IntoIter: ExactSizeIterator>,
    {
        let agents = agents.into_iter();
        let engine = settings.engine.chosen_for(agents.len());
        let setup = Self::prepare(facilitator, agents.len(), engine, settings)?;
        let (census, members) = (setup.census, numbered(agents));
        let backend = match (engine, setup.seating) {
            (Engine::Packed, _) => Backend::Packed(Packed::launch(setup, members)?),
            (Engine::Free, Seating::Fixed) => return Err(Error::NeedsFixedOrder),
            (Engine::Free, _) => Backend::Actors(free::launch(setup, members)?),
            _ => Backend::Actors(tasks::launch(setup, members)?),
        };
        let (seed, stop) = (settings.seed, settings.stop.clone());
        Ok(Self { backend, seed, stop, census, recording: false, events: Vec::new(), fault: None })
    }

    /// Refuses a population that is too large, allowing `extra` bytes an agent beside its own size.
    pub(crate) fn ensure_room(
        population: usize,
        engine: Engine,
        extra: usize,
    ) -> Result<(), Error> {
        if population > engine.limit() as usize {
            return Err(Error::TooManyAgents { population, noun: F::Agent::NOUN, engine });
        }
        let own = size_of::<Member<F::Agent>>();
        let overhead =
            if engine == Engine::Packed { own / 8 } else { ActorEngine::<F>::BYTES_A_TASK };
        memory::ensure(population as u64 * (own + overhead + extra) as u64)
    }

    fn prepare(
        facilitator: F,
        population: usize,
        engine: Engine,
        settings: &Settings,
    ) -> Result<EngineSetup<'_, F>, Error> {
        Self::ensure_room(population, engine, 0)?;
        let census = Census::at_start(population as u32);
        let (rules, seating): (Arc<F::Rules>, _) =
            Culprit::Facilitator.catch_panic(0, || (facilitator.rules(), facilitator.seating()))?;
        Ok(EngineSetup { facilitator, rules, seating, census, settings })
    }

    /// Where the run stands.
    pub fn census(&self) -> &Census {
        &self.census
    }

    /// Looks at the facilitator.
    pub fn inspect<T>(&self, look: impl FnOnce(&F) -> T) -> T {
        match &self.backend {
            Backend::Packed(packed) => look(packed.facilitator()),
            Backend::Actors(actors) => actors.inspect(look),
        }
    }

    /// Turns the recording of events on or off, from the next round. It starts off, and never
    /// changes a result.
    pub fn record_events(&mut self, recording: bool) {
        self.recording = recording;
    }

    /// Takes the events of the round just played, in order. The next step discards any left.
    pub fn events(&mut self) -> impl Iterator<Item = F::Event> + use<F> {
        self.take_batches().into_iter().flatten()
    }

    pub(crate) fn take_batches(&mut self) -> Vec<Vec<F::Event>> {
        std::mem::take(&mut self.events)
    }

    /// Plays one round and returns `true`, or returns `false` if the run has halted.
    ///
    /// # Errors
    ///
    /// If the model panics, a stop is requested, or a [lent runtime](Settings::runtime) has shut
    /// down or [cannot be waited for](Error::WouldBlock) here.
    pub fn step(&mut self) -> Result<bool, Error> {
        self.ensure_may_block()?;
        let Some(context) = self.next_context()? else { return Ok(false) };
        let played = match &mut self.backend {
            Backend::Packed(packed) => packed.play(context),
            Backend::Actors(actors) => block_on(actors.play(context)),
        };
        self.count(played)
    }

    /// [`step`](Self::step) for async code. The `packed` engine computes its round without
    /// yielding, so give a large one a blocking thread instead.
    ///
    /// Cancelling it loses nothing: the next step finishes a round that had begun.
    ///
    /// # Errors
    ///
    /// As for [`step`](Self::step).
    pub async fn step_async(&mut self) -> Result<bool, Error> {
        let Some(context) = self.next_context()? else { return Ok(false) };
        let played = match &mut self.backend {
            Backend::Packed(packed) => {
                tokio::task::yield_now().await;
                packed.play(context)
            }
            Backend::Actors(actors) => actors.play(context).await,
        };
        self.count(played)
    }

    /// Plays the remaining rounds and returns the facilitator's conclusion.
    ///
    /// # Errors
    ///
    /// As for [`step`](Self::step).
    pub fn run(mut self) -> Result<F::Outcome, Error> {
        while self.step()? {}
        self.conclude()
    }

    /// [`run`](Self::run) for async code.
    ///
    /// # Errors
    ///
    /// As for [`step`](Self::step).
    pub async fn run_async(mut self) -> Result<F::Outcome, Error> {
        while self.step_async().await? {}
        self.conclude()
    }

    fn conclude(self) -> Result<F::Outcome, Error> {
        let (facilitator, survivors) = match self.backend {
            Backend::Packed(packed) => packed.into_parts(),
            Backend::Actors(actors) => actors.into_parts()?,
        };
        let census = &self.census;
        Culprit::Facilitator.catch_panic(census.rounds, || facilitator.conclude(census, survivors))
    }

    fn ensure_may_block(&self) -> Result<(), Error> {
        match &self.backend {
            Backend::Actors(actors) if actors.blocking_could_deadlock() => Err(Error::WouldBlock),
            _ => Ok(()),
        }
    }

    #[inline]
    fn next_context(&mut self) -> Result<Option<RoundContext>, Error> {
        self.events.clear();
        if let Some(fault) = &self.fault {
            return Err(fault.clone());
        }
        // Before the question of halting, since a stop may have cut the population short.
        if self.stop.is_requested() {
            return Err(self.fail(Abort::Stopped));
        }
        let census = &self.census;
        let resumes = matches!(&self.backend, Backend::Actors(actors) if actors.is_mid_round());
        let halts = || {
            !resumes
                && (census.present == 0
                    || self.inspect(|facilitator| facilitator.should_halt(census)))
        };
        match Culprit::Facilitator.catch_panic(census.rounds, halts) {
            Err(fault) => Err(self.fail(Abort::Fault(fault))),
            Ok(true) => Ok(None),
            Ok(false) => Ok(Some(RoundContext::new(self.seed, census.rounds + 1, self.recording))),
        }
    }

    #[inline]
    fn count(&mut self, played: Result<RoundReport<F::Event>, Abort>) -> Result<bool, Error> {
        let report = played.map_err(|abort| self.fail(abort))?;
        let census = &mut self.census;
        census.rounds += 1;
        census.turns += report.turns;
        census.present = report.present;
        census.quiet_rounds = if report.progressed { 0 } else { census.quiet_rounds + 1 };
        self.events = report.events;
        Ok(true)
    }

    #[cold]
    fn fail(&mut self, abort: Abort) -> Error {
        if let Backend::Actors(actors) = &mut self.backend {
            actors.shut_down();
        }
        self.fault.insert(abort.into_error(self.census)).clone()
    }
}

/// Inside a tokio task, waiting would use up that task's budget, and then wait for a runtime that
/// is itself blocked to renew it.
fn block_on<T>(waiting: impl Future<Output = T>) -> T {
    pollster::block_on(tokio::task::coop::unconstrained(waiting))
}

fn numbered<A>(agents: impl Iterator<Item = A>) -> impl Iterator<Item = Member<A>> {
    (0..).zip(agents).map(|(id, agent)| Member { id: AgentId(id), agent })
}
