//! A model on an engine: the loop of rounds, and the caller's controls over it.

use std::sync::Arc;

use super::agent::Member;
use super::engine::{Launch, Packed, Report, Setback, Spawned, free, tasks};
use super::turn::Stage;
use super::{Agent, AgentId, Census, Culprit, Engine, Error, Facilitator, Seating, Settings};
use super::{Stop, Survivors, memory};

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
    Spawned(Spawned<F>),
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
        let launch = Self::prepare(facilitator, agents.len(), engine, settings)?;
        let (census, members) = (launch.census, numbered(agents));
        let backend = match (engine, launch.seating) {
            (Engine::Packed, _) => Backend::Packed(Packed::launch(launch, members)?),
            (Engine::Free, Seating::Fixed) => return Err(Error::NeedsFixedOrder),
            (Engine::Free, _) => Backend::Spawned(free::launch(launch, members)?),
            _ => Backend::Spawned(tasks::launch(launch, members)?),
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
        let overhead = if engine == Engine::Packed { own / 8 } else { Spawned::<F>::BYTES_A_TASK };
        memory::ensure(population as u64 * (own + overhead + extra) as u64)
    }

    fn prepare(
        facilitator: F,
        population: usize,
        engine: Engine,
        settings: &Settings,
    ) -> Result<Launch<'_, F>, Error> {
        Self::ensure_room(population, engine, 0)?;
        let census = Census::at_start(population as u32);
        let (rules, seating): (Arc<F::Rules>, _) =
            Culprit::Facilitator.watch(0, || (facilitator.rules(), facilitator.seating()))?;
        Ok(Launch { facilitator, rules, seating, census, settings })
    }

    /// Where the run stands.
    pub fn census(&self) -> &Census {
        &self.census
    }

    /// Looks at the facilitator.
    pub fn inspect<T>(&self, look: impl FnOnce(&F) -> T) -> T {
        match &self.backend {
            Backend::Packed(packed) => look(packed.facilitator()),
            Backend::Spawned(spawned) => spawned.inspect(look),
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
        let Some(stage) = self.next_stage()? else { return Ok(false) };
        let played = match &mut self.backend {
            Backend::Packed(packed) => packed.play(stage),
            Backend::Spawned(spawned) => block_on(spawned.play(stage)),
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
        let Some(stage) = self.next_stage()? else { return Ok(false) };
        let played = match &mut self.backend {
            Backend::Packed(packed) => {
                tokio::task::yield_now().await;
                packed.play(stage)
            }
            Backend::Spawned(spawned) => spawned.play(stage).await,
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
        let ending = match self.backend {
            Backend::Packed(packed) => packed.disband(),
            Backend::Spawned(spawned) => block_on(spawned.disband())?,
        };
        conclude(ending, &self.census)
    }

    /// [`run`](Self::run) for async code.
    ///
    /// # Errors
    ///
    /// As for [`step`](Self::step).
    pub async fn run_async(mut self) -> Result<F::Outcome, Error> {
        while self.step_async().await? {}
        let ending = match self.backend {
            Backend::Packed(packed) => packed.disband(),
            Backend::Spawned(spawned) => spawned.disband().await?,
        };
        conclude(ending, &self.census)
    }

    fn ensure_may_block(&self) -> Result<(), Error> {
        match &self.backend {
            Backend::Spawned(spawned) if spawned.blocking_could_deadlock() => {
                Err(Error::WouldBlock)
            }
            _ => Ok(()),
        }
    }

    #[inline]
    fn next_stage(&mut self) -> Result<Option<Stage>, Error> {
        self.events.clear();
        if let Some(fault) = &self.fault {
            return Err(fault.clone());
        }
        // Before the question of halting, since a stop may have cut the population short.
        if self.stop.is_requested() {
            return Err(self.fail(Setback::Stopped));
        }
        let census = &self.census;
        let resumes = matches!(&self.backend, Backend::Spawned(spawned) if spawned.is_mid_round());
        let halts =
            || !resumes && (census.present == 0 || self.inspect(|host| host.should_halt(census)));
        match Culprit::Facilitator.watch(census.rounds, halts) {
            Err(fault) => Err(self.fail(Setback::Fault(fault))),
            Ok(true) => Ok(None),
            Ok(false) => Ok(Some(Stage::new(self.seed, census.rounds + 1, self.recording))),
        }
    }

    #[inline]
    fn count(&mut self, played: Result<Report<F::Event>, Setback>) -> Result<bool, Error> {
        let report = played.map_err(|setback| self.fail(setback))?;
        let census = &mut self.census;
        census.rounds += 1;
        census.turns += report.turns;
        census.present = report.present;
        census.quiet_rounds = if report.progressed { 0 } else { census.quiet_rounds + 1 };
        self.events = report.events;
        Ok(true)
    }

    #[cold]
    fn fail(&mut self, setback: Setback) -> Error {
        if let Backend::Spawned(spawned) = &mut self.backend {
            spawned.dismiss();
        }
        self.fault.insert(setback.into_error(self.census)).clone()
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

fn conclude<F: Facilitator>(
    (facilitator, survivors): (F, Survivors<F::Agent>),
    census: &Census,
) -> Result<F::Outcome, Error> {
    Culprit::Facilitator.watch(census.rounds, || facilitator.conclude(census, survivors))
}
