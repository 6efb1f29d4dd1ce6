//! The `tasks` engine: a tokio task for each agent, and one for the facilitator. Start reading at
//! [actors], which has the loops of both.
//!
//! The facilitator's actor seats the agents, serves their requests and sends them [messages]. Each
//! agent takes its [steps] and replies, and the [coordinator] passes on what partners say to each
//! other until the round's meetings are over.

mod actors;
mod coordinator;
mod messages;
mod steps;

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};

use tokio::runtime::Handle;

use self::actors::{agent_actor, facilitator_actor};
use self::coordinator::RoundCoordinator;
use self::messages::{Message, StepRequest, StepResult};
use super::NextSeating;
use super::actor_engine::{ActorEngine, SharedFacilitator};
use super::actor_population::{ActorSystem, SharedState};
use super::mailbox::{Address, Mailboxes};
use super::runtime::TaskRuntime;
use super::sync::spawn;
use crate::agency::trace::{Party, TaskSpan};
use crate::agency::turn::RoundContext;
use crate::agency::{Agent, AgentId, Error, Facilitator, Settings, Stop, Tracer};

/// What every task can reach.
struct Shared<A: Agent> {
    mailboxes: Mailboxes<Message<A>, StepResult<A>>,
    seed: u64,
    // Set before a round's first message, and kept here so that messages stay small.
    round: AtomicU64,
    recording: AtomicBool,
    stop: Stop,
    tracer: Tracer,
    /// When a phase's last two deliveries began, if they are timed. Its first has 0 before it.
    delivered: [AtomicU64; 2],
}

impl<A: Agent> Shared<A> {
    #[inline]
    fn context(&self) -> RoundContext {
        RoundContext::new(self.seed, self.round.load(Relaxed), self.recording.load(Relaxed))
    }

    fn set_context(&self, context: RoundContext) {
        self.round.store(context.round, Relaxed);
        self.recording.store(context.recording, Relaxed);
    }

    fn trace_delivery(&self, is_first: bool) {
        let [before, latest] = &self.delivered;
        let last = latest.swap(self.tracer.now(), Relaxed);
        before.store(if is_first { 0 } else { last }, Relaxed);
    }

    /// A message of a later delivery was held back until the partner had answered the one before.
    #[inline]
    fn trace_task(&self, id: AgentId, message: &Message<A>) -> Option<TaskSpan<'_>> {
        let waking = self.tracer.is_on().then(|| message.waking())??;
        let task = self.tracer.task(Party::Agent(id), || waking)?;
        let [before, latest] = self.delivered.each_ref().map(|time| time.load(Relaxed));
        if let (1.., Message::Step(StepRequest { partner: Some(partner), .. })) = (before, message)
        {
            task.waited_for_partner(before..latest, *partner);
        }
        task.waited_for_scheduler(latest);
        Some(task)
    }
}

impl<A: Agent> ActorSystem<A> for Shared<A> {
    fn allocate(&self, population: usize, state: &SharedState<A>) -> Address {
        self.mailboxes.allocate(population, &**state)
    }

    fn spawn(self: Arc<Self>, id: AgentId, state: SharedState<A>, at: Address, runtime: &Handle) {
        spawn(runtime, agent_actor(id, state, at, self));
    }

    fn dismiss(&self, address: Address) {
        self.mailboxes.send(address, Message::Dismiss);
    }

    fn close(&self) {
        self.mailboxes.close_all();
    }
}

pub fn start<F: Facilitator>(
    facilitator: F,
    rules: Arc<F::Rules>,
    next: NextSeating,
    settings: &Settings,
) -> Result<ActorEngine<F>, Error> {
    let runtime = TaskRuntime::start(settings)?;
    let shared = Arc::new(Shared {
        mailboxes: Mailboxes::new(runtime.threads(), settings.clock.clone()),
        seed: settings.seed,
        round: AtomicU64::default(),
        recording: AtomicBool::default(),
        stop: settings.stop.clone(),
        tracer: settings.tracer.clone(),
        delivered: Default::default(),
    });
    let facilitator = SharedFacilitator::new(facilitator);
    let coordinator = RoundCoordinator::new(Arc::clone(&shared));
    Ok(ActorEngine::start(runtime, facilitator.clone(), rules, shared, next, |channel| {
        let actor = facilitator_actor(facilitator, coordinator, channel, settings.tracer.clone());
        settings.tracer.clone().facilitator_task(actor)
    }))
}
