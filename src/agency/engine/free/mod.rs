//! The `free` engine: a tokio task for each agent, each looping at its own pace.
//!
//! All that the tasks share is on the [floor], behind one mutex. An agent hands in its events while
//! it is still busy, so their order on the floor is an order in which they could have happened.

mod floor;
mod life;

use std::sync::{Arc, Mutex};

use tokio::sync::mpsc::{self, UnboundedReceiver, UnboundedSender};

use self::floor::Floor;
use super::spawned::{Crew, Host, Workers, runtime_gone};
use super::sync::{contend, spawn};
use super::{Launch, Report, Setback, Spawned};
use crate::agency::agent::Member;
use crate::agency::turn::Stage;
use crate::agency::{Agent, Error, EventOf, Facilitator, RulesOf, Stop};

/// What every task can reach.
struct Commons<A: Agent> {
    floor: Mutex<Floor<A>>,
    host: Host<A::Facilitator>,
    rules: Arc<RulesOf<A>>,
    stop: Stop,
    retirees: UnboundedSender<Member<A>>,
}

type Played<A> = Result<Report<EventOf<A>>, Setback>;

pub fn launch<F: Facilitator>(
    launch: Launch<'_, F>,
    members: impl Iterator<Item = Member<F::Agent>>,
) -> Result<Spawned<F>, Error> {
    let Launch { facilitator, rules, census, settings, .. } = launch;
    let workers = Workers::start(settings)?;
    let (round_ends, rounds) = mpsc::unbounded_channel();
    let (retirees, retired) = mpsc::unbounded_channel();
    let host = Host::new(facilitator);
    let floor = Mutex::new(Floor::new(census.population, round_ends));
    let stop = settings.stop.clone();
    let commons = Arc::new(Commons { floor, host: host.clone(), rules, stop, retirees });
    for member in members.take_while(|_| !settings.stop.is_requested()) {
        spawn(&workers.handle, life::live(member, Arc::clone(&commons)));
    }
    Ok(Spawned::start(workers, host, Steward { commons, rounds, retired }))
}

/// The state of the facilitator's actor, which only opens rounds and waits for them.
struct Steward<A: Agent> {
    commons: Arc<Commons<A>>,
    rounds: UnboundedReceiver<Played<A>>,
    retired: UnboundedReceiver<Member<A>>,
}

impl<F: Facilitator> Crew<F> for Steward<F::Agent> {
    async fn play(&mut self, stage: Stage) -> Played<F::Agent> {
        let sleepers = contend(&self.commons.floor).open(stage);
        sleepers.into_iter().for_each(std::task::Waker::wake);
        self.rounds.recv().await.ok_or_else(runtime_gone)?
    }

    async fn disband(self) -> Vec<Member<F::Agent>> {
        let Self { commons, mut retired, .. } = self;
        let sleepers = contend(&commons.floor).disband();
        sleepers.into_iter().for_each(std::task::Waker::wake);
        // The channel closes when the last task lets go of the commons.
        drop(commons);
        let mut members = Vec::new();
        while let Some(member) = retired.recv().await {
            members.push(member);
        }
        members
    }
}
