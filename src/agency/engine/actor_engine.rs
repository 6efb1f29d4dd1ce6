//! What `tasks` and `free` share: the caller's side of a run made of actors.

use std::sync::{Arc, Mutex};

use tokio::sync::mpsc::{self, UnboundedReceiver, UnboundedSender};

use super::actor_population::{Actor, ActorPopulation, ActorSystem};
use super::runtime::TaskRuntime;
use super::sync::{lock, lock_contended};
use super::{Abort, NextSeating, RoundReport};
use crate::agency::agent::Member;
use crate::agency::pairing::ChosenSeats;
use crate::agency::seating::SeatingPlan;
use crate::agency::trace::Party;
use crate::agency::turn::RoundContext;
use crate::agency::{Agent, AgentId, Culprit, Error, Facilitator, Purpose, Seating, Tracer};

const HAS_FACILITATOR: &str = "the facilitator stays until the run is consumed";

type Members<A> = Vec<Member<A>>;

/// The facilitator, and so whatever it shares out, behind a mutex.
pub struct SharedFacilitator<F>(Arc<Mutex<Option<F>>>);

impl<F> Clone for SharedFacilitator<F> {
    fn clone(&self) -> Self {
        Self(Arc::clone(&self.0))
    }
}

impl<F: Facilitator> SharedFacilitator<F> {
    pub fn new(facilitator: F) -> Self {
        Self(Arc::new(Mutex::new(Some(facilitator))))
    }

    pub fn with_lock<T>(&self, act: impl FnOnce(&mut F) -> T) -> T {
        act(lock(&self.0).as_mut().expect(HAS_FACILITATOR))
    }

    /// [`with_lock`](Self::with_lock) during a round, when `who` may have to wait for it.
    pub fn hold<T>(
        &self,
        tracer: &Tracer,
        who: Party,
        subject: &'static str,
        act: impl FnOnce(&mut F) -> T,
    ) -> T {
        let mut hold = tracer.ask_for_mutex(who, subject);
        let mut locked = lock_contended(&self.0);
        hold.during(|| act(locked.as_mut().expect(HAS_FACILITATOR)))
    }
}

/// Has one request served, with its own dice.
#[inline]
pub fn serve<F: Facilitator>(
    facilitator: &mut F,
    request: F::Request,
    asker: AgentId,
    context: RoundContext,
    tracer: &Tracer,
) -> Result<F::Grant, Error> {
    let dice = &mut context.key.dice(Purpose::Serve, asker.0);
    Culprit::Facilitator
        .catch_panic(context.round, || tracer.serve(facilitator, request, asker, dice))
}

/// The caller's message to the facilitator's actor.
pub struct RoundRequest<A: Agent> {
    pub context: RoundContext,
    /// Those present, in the last round's seat order or in their chosen seats.
    pub actors: Vec<Actor<A>>,
    pub seating_plan: SeatingPlan,
    /// How many seats, from the start, have a partner.
    pub paired: usize,
}

/// The answer, with the actors that are still present.
pub type RoundResult<A> = Result<(RoundReport<A>, Vec<Actor<A>>), Abort>;

/// The facilitator's ends of the two channels to the caller: requests in, results out. However it
/// is dropped, no agent's task is left behind.
pub struct RoundChannel<A: Agent> {
    requests: UnboundedReceiver<RoundRequest<A>>,
    results: UnboundedSender<RoundResult<A>>,
    system: Arc<dyn ActorSystem<A>>,
}

impl<A: Agent> RoundChannel<A> {
    /// `None` once the caller has hung up.
    pub async fn recv(&mut self) -> Option<RoundRequest<A>> {
        self.requests.recv().await
    }

    pub fn reply(&self, result: RoundResult<A>) {
        // Fails only when the caller has gone, and then nobody needs the result.
        let _ = self.results.send(result);
    }
}

impl<A: Agent> Drop for RoundChannel<A> {
    fn drop(&mut self) {
        self.system.close();
    }
}

pub struct ActorEngine<F: Facilitator> {
    pub facilitator: SharedFacilitator<F>,
    requests: Option<UnboundedSender<RoundRequest<F::Agent>>>,
    results: UnboundedReceiver<RoundResult<F::Agent>>,
    /// Lets a cancelled `play` be called again without requesting a second round.
    is_mid_round: bool,
    pub population: ActorPopulation<F::Agent>,
}

impl<F: Facilitator> ActorEngine<F> {
    /// About what a task, its mailbox and its seat take, beside the agent itself.
    pub const BYTES_A_TASK: usize = 800;

    /// Starts the facilitator's actor, with no agent yet.
    pub(super) fn start<Task: Future<Output = ()> + Send + 'static>(
        runtime: TaskRuntime,
        facilitator: SharedFacilitator<F>,
        rules: Arc<F::Rules>,
        system: Arc<dyn ActorSystem<F::Agent>>,
        next: NextSeating,
        facilitator_actor: impl FnOnce(RoundChannel<F::Agent>) -> Task,
    ) -> Self {
        let (request_sender, requests) = mpsc::unbounded_channel();
        let (result_sender, results) = mpsc::unbounded_channel();
        let channel =
            RoundChannel { requests, results: result_sender, system: Arc::clone(&system) };
        runtime.spawn(facilitator_actor(channel));
        let population = ActorPopulation::new(rules, system, next, runtime);
        Self {
            facilitator,
            requests: Some(request_sender),
            results,
            is_mid_round: false,
            population,
        }
    }

    /// Whether a round was requested by a `play` that was then cancelled.
    pub fn is_mid_round(&self) -> bool {
        self.is_mid_round
    }

    pub async fn play(
        &mut self,
        context: RoundContext,
        chosen: &mut Option<ChosenSeats>,
        report: &mut RoundReport<F::Agent>,
    ) -> Result<(), Abort> {
        if let (false, Some(requests)) = (self.is_mid_round, &self.requests) {
            let (mut actors, seating_plan) =
                (self.population.take_actors(), self.population.next.seating_plan());
            self.population.next.advance(actors.len());
            let paired =
                chosen.take().map_or(actors.len() & !1, |chosen| chosen.apply(&mut actors));
            requests
                .send(RoundRequest { context, actors, seating_plan, paired })
                .map_err(|_| runtime_gone())?;
            self.is_mid_round = true;
        }
        let result = self.results.recv().await;
        self.is_mid_round = false;
        let mut actors;
        (*report, actors) = result.ok_or_else(runtime_gone)??;
        if self.population.next.seating == Seating::Chosen {
            actors.sort_unstable_by_key(|actor| actor.id);
        }
        self.population.put_actors(actors);
        Ok(())
    }

    /// Tells every task to end, without waiting for it.
    pub fn shut_down(&mut self) {
        self.requests = None;
        self.population.take_actors();
    }

    /// Takes the facilitator and the agents, in storage order. The engine is of no use afterwards.
    pub fn take_parts(&mut self) -> Result<(F, Members<F::Agent>), Error> {
        let facilitator = lock(&self.facilitator.0).take_if(|_| !self.results.is_closed());
        Ok((facilitator.ok_or_else(runtime_gone)?, self.population.take_members()))
    }
}

pub fn runtime_gone() -> Error {
    Error::Threads("the runtime has shut down".to_owned())
}
