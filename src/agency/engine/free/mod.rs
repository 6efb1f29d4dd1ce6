//! The `free` engine: a tokio task for each agent, each looping at its own pace. Start reading at
//! [actors], which has the loops of the agents and of the facilitator.
//!
//! The [scheduler], behind one mutex, hands out turns and partners, and partners write to each
//! other's mailboxes. An agent hands in the events of its [steps] while it is still busy, so their
//! order is one in which they could have happened.

mod actors;
mod scheduler;
mod steps;

use std::sync::{Arc, Mutex};

use tokio::runtime::Handle;
use tokio::sync::mpsc;

use self::actors::{Message, agent_actor, facilitator_actor};
use self::scheduler::{Peer, Scheduler};
use super::NextSeating;
use super::actor_engine::{ActorEngine, SharedFacilitator};
use super::actor_population::{ActorSystem, SharedState};
use super::mailbox::{Address, Mailboxes};
use super::runtime::TaskRuntime;
use super::sync::{lock_contended, spawn};
use crate::agency::clock::TimedGuard;
use crate::agency::{Agent, AgentId, Error, Facilitator, Settings, Stop, Timers, Tracer, Work};

/// What every task can reach.
struct Shared<A: Agent> {
    scheduler: CachePadded<Mutex<Scheduler<A>>>,
    mailboxes: Mailboxes<Message<A>>,
    facilitator: SharedFacilitator<A::Facilitator>,
    stop: Stop,
    clock: Timers,
    tracer: Tracer,
}

/// Keeps what every thread writes out of the cache lines that they only read.
#[repr(align(128))]
struct CachePadded<T>(T);

impl<A: Agent> Shared<A> {
    #[inline]
    fn scheduler(&self) -> TimedGuard<'_, Scheduler<A>> {
        let waiting = self.clock.time(Work::Waiting);
        let guard = lock_contended(&self.scheduler.0);
        drop(waiting);
        TimedGuard::new(guard, &self.clock)
    }

    /// Makes an agent ask the scheduler for a turn. Any other message leads to that as well.
    fn wake(&self, address: Address) {
        self.mailboxes.send_if_empty(address, Message::Wake);
    }
}

impl<A: Agent> ActorSystem<A> for Shared<A> {
    fn allocate(&self, population: usize, state: &SharedState<A>) -> Address {
        self.mailboxes.allocate(population, &**state)
    }

    fn spawn(self: Arc<Self>, id: AgentId, state: SharedState<A>, at: Address, runtime: &Handle) {
        spawn(runtime, agent_actor(Peer { id, address: at }, state, self));
    }

    fn dismiss(&self, address: Address) {
        self.scheduler().forget(address);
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
    let (round_sender, round_ends) = mpsc::unbounded_channel();
    let facilitator = SharedFacilitator::new(facilitator);
    let shared = Arc::new(Shared {
        scheduler: CachePadded(Mutex::new(Scheduler::new(round_sender))),
        mailboxes: Mailboxes::new(runtime.threads(), settings.clock.clone()),
        facilitator: facilitator.clone(),
        stop: settings.stop.clone(),
        clock: settings.clock.clone(),
        tracer: settings.tracer.clone(),
    });
    Ok(ActorEngine::start(runtime, facilitator, rules, shared.clone(), next, |channel| {
        settings.tracer.clone().facilitator_task(facilitator_actor(shared, round_ends, channel))
    }))
}
