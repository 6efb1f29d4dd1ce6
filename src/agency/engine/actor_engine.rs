//! What `tasks` and `free` share: the caller's side of a run made of actors.

use std::mem::take;
use std::sync::{Arc, Mutex};

use tokio::sync::mpsc::{self, UnboundedReceiver, UnboundedSender};

use super::mailbox::Address;
use super::runtime::TaskRuntime;
use super::sync::lock;
use super::{Abort, RoundReport};
use crate::agency::agent::Member;
use crate::agency::turn::RoundContext;
use crate::agency::{Agent, AgentId, Culprit, Error, EventOf, Facilitator, Plan, Purpose};
use crate::agency::{RequestOf, RulesOf, Stop, Survivors};

/// What an agent's actor works on. During a round nobody else takes its lock.
pub type SharedState<A> = Arc<Mutex<State<A>>>;

pub struct State<A: Agent> {
    /// `None` once it has left, and while the caller has it.
    pub agent: Option<A>,
    pub rules: Arc<RulesOf<A>>,
}

/// How an agent's actor is known to others.
pub struct Actor<A: Agent> {
    pub id: AgentId,
    pub address: Address,
    /// For the next round, if it has planned ahead.
    pub plan: Option<Plan<RequestOf<A>>>,
    state: SharedState<A>,
}

/// What differs between the two engines, seen from outside their actors.
pub(super) trait ActorSystem<A: Agent>: Send + Sync {
    /// Starts the task of one of about `population` agents.
    fn spawn(
        self: Arc<Self>,
        id: AgentId,
        state: SharedState<A>,
        population: usize,
        runtime: &TaskRuntime,
    ) -> Address;

    /// Makes every agent's task end.
    fn close(&self);
}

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
        act(lock(&self.0).as_mut().expect("the facilitator stays until the run is consumed"))
    }
}

/// Has one request served, with its own dice.
pub fn serve<F: Facilitator>(
    facilitator: &mut F,
    request: F::Request,
    asker: AgentId,
    context: RoundContext,
) -> Result<F::Grant, Error> {
    let mut dice = context.key.dice(Purpose::Serve, asker.0);
    Culprit::Facilitator.catch_panic(context.round, || facilitator.serve(request, asker, &mut dice))
}

/// The caller's message to the facilitator's actor.
pub struct RoundRequest<A: Agent> {
    pub context: RoundContext,
    /// Those present, in the last round's seat order.
    pub actors: Vec<Actor<A>>,
}

/// The answer, with the actors that are still present.
pub type RoundResult<A> = Result<(RoundReport<EventOf<A>>, Vec<Actor<A>>), Abort>;

/// The facilitator's line to the caller. However it is dropped, no agent's task is left behind.
pub struct Caller<A: Agent> {
    requests: UnboundedReceiver<RoundRequest<A>>,
    results: UnboundedSender<RoundResult<A>>,
    system: Arc<dyn ActorSystem<A>>,
}

impl<A: Agent> Caller<A> {
    /// `None` once the caller has hung up.
    pub async fn recv(&mut self) -> Option<RoundRequest<A>> {
        self.requests.recv().await
    }

    pub fn reply(&self, result: RoundResult<A>) {
        // Fails only when the caller has gone, and then nobody needs the result.
        let _ = self.results.send(result);
    }
}

impl<A: Agent> Drop for Caller<A> {
    fn drop(&mut self) {
        self.system.close();
    }
}

pub struct ActorEngine<F: Facilitator> {
    facilitator: SharedFacilitator<F>,
    rules: Arc<F::Rules>,
    system: Arc<dyn ActorSystem<F::Agent>>,
    actors: Vec<Actor<F::Agent>>,
    requests: Option<UnboundedSender<RoundRequest<F::Agent>>>,
    results: UnboundedReceiver<RoundResult<F::Agent>>,
    /// Lets a cancelled `play` be called again without requesting a second round.
    is_mid_round: bool,
    runtime: TaskRuntime,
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
        facilitator_actor: impl FnOnce(Caller<F::Agent>) -> Task,
    ) -> Self {
        let (request_sender, requests) = mpsc::unbounded_channel();
        let (result_sender, results) = mpsc::unbounded_channel();
        let caller = Caller { requests, results: result_sender, system: Arc::clone(&system) };
        runtime.spawn(facilitator_actor(caller));
        let (actors, requests) = (Vec::new(), Some(request_sender));
        Self { facilitator, rules, system, actors, requests, results, is_mid_round: false, runtime }
    }

    /// Gives each member a task. A stop cuts this short, and is reported by the first step.
    pub fn admit(&mut self, members: impl Iterator<Item = Member<F::Agent>>, stop: &Stop) {
        let population = self.actors.len() + members.size_hint().0;
        self.actors.reserve(members.size_hint().0);
        for Member { id, agent } in members.take_while(|_| !stop.is_requested()) {
            let state = State { agent: Some(agent), rules: Arc::clone(&self.rules) };
            let (state, system) = (Arc::new(Mutex::new(state)), Arc::clone(&self.system));
            let address = system.spawn(id, Arc::clone(&state), population, &self.runtime);
            self.actors.push(Actor { id, address, plan: None, state });
        }
    }

    pub fn inspect<T>(&self, look: impl FnOnce(&F) -> T) -> T {
        self.facilitator.with_lock(|facilitator| look(facilitator))
    }

    pub fn blocking_could_deadlock(&self) -> bool {
        self.runtime.blocking_could_deadlock()
    }

    /// Whether a round was requested by a `play` that was then cancelled.
    pub fn is_mid_round(&self) -> bool {
        self.is_mid_round
    }

    pub async fn play(&mut self, context: RoundContext) -> Result<RoundReport<F::Event>, Abort> {
        if let (false, Some(requests)) = (self.is_mid_round, &self.requests) {
            let request = RoundRequest { context, actors: take(&mut self.actors) };
            requests.send(request).map_err(|_| runtime_gone())?;
            self.is_mid_round = true;
        }
        let result = self.results.recv().await;
        self.is_mid_round = false;
        let report;
        (report, self.actors) = result.ok_or_else(runtime_gone)??;
        Ok(report)
    }

    /// Tells every task to end, without waiting for it.
    pub fn shut_down(&mut self) {
        (self.requests, self.actors) = (None, Vec::new());
    }

    pub fn into_parts(self) -> Result<(F, Survivors<F::Agent>), Error> {
        let facilitator = lock(&self.facilitator.0).take().filter(|_| !self.results.is_closed());
        let take_agent = |actor: &Actor<F::Agent>| {
            Some(Member { id: actor.id, agent: lock(&actor.state).agent.take()? })
        };
        let groups = vec![self.actors.iter().filter_map(take_agent).collect()];
        Ok((facilitator.ok_or_else(runtime_gone)?, Survivors { groups }))
    }
}

pub fn runtime_gone() -> Error {
    Error::Threads("the runtime has shut down".to_owned())
}
