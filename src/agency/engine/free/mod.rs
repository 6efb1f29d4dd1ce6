//! The `free` engine: a tokio task for each agent, each looping at its own pace.
//!
//! Turns and partners are handed out on the [floor], behind one mutex, and partners talk through
//! their [mailbox]es. An agent hands in its events while it is still busy, so their order on the
//! floor is an order in which they could have happened.
//!
//! No waking is lost, because a task leaves its waker in its mailbox before it looks at the floor,
//! and whoever changes what it would see there wakes it afterwards.

mod floor;
mod life;
mod mailbox;

use std::sync::{Arc, Mutex, MutexGuard};
use std::task::Waker;

use tokio::sync::mpsc::{self, UnboundedReceiver, UnboundedSender};

use self::floor::Floor;
use self::life::{Letter, live};
use self::mailbox::Mailbox;
use super::spawned::{Close, Crew, Host, Lease, runtime_gone};
use super::sync::{contend, lock};
use super::workers::Workers;
use super::{Launch, Report, Setback, Spawned};
use crate::agency::agent::Member;
use crate::agency::dice::Purpose;
use crate::agency::turn::Stage;
use crate::agency::{Agent, AgentId, Error, EventOf, Facilitator, RulesOf, Stop};

/// What every task can reach.
struct Commons<A: Agent> {
    floor: OwnLines<Mutex<Floor<A>>>,
    mailboxes: Vec<Mailbox<Letter<A>>>,
    host: Host<A::Facilitator>,
    rules: Arc<RulesOf<A>>,
    stop: Stop,
    retirees: UnboundedSender<Member<A>>,
}

/// Keeps what every thread writes out of the cache lines that they only read.
#[repr(align(128))]
struct OwnLines<T>(T);

impl<A: Agent> Commons<A> {
    fn floor(&self) -> MutexGuard<'_, Floor<A>> {
        contend(&self.floor.0)
    }

    fn mailbox(&self, id: AgentId) -> &Mailbox<Letter<A>> {
        &self.mailboxes[id.index()]
    }
}

impl<A: Agent> Close for Commons<A> {
    fn close(&self) {
        lock(&self.floor.0).disband();
        self.mailboxes.iter().filter_map(Mailbox::vacate).for_each(Waker::wake);
    }
}

type Played<A> = Result<Report<EventOf<A>>, Setback>;

pub fn launch<F: Facilitator>(
    launch: Launch<'_, F>,
    members: impl Iterator<Item = Member<F::Agent>>,
) -> Result<Spawned<F>, Error> {
    let Launch { facilitator, rules, census, settings, .. } = launch;
    let (population, stop) = (census.population, &settings.stop);
    let workers = Workers::start(settings)?;
    let (round_ends, rounds) = mpsc::unbounded_channel();
    let (retirees, retired) = mpsc::unbounded_channel();
    let host = Host::new(facilitator);
    let commons = Lease::new(Commons {
        floor: OwnLines(Mutex::new(Floor::new(population, round_ends))),
        mailboxes: (0..population).map(|_| Mailbox::default()).collect(),
        host: host.clone(),
        rules,
        stop: stop.clone(),
        retirees,
    });
    workers.enlist(members, population, stop, |member| live(member, commons.share()));
    let roll = (0..population).map(AgentId).collect();
    Ok(Spawned::start(workers, host, Steward { rounds, retired, commons, roll }))
}

/// The state of the facilitator's actor, which only opens rounds and waits for them.
struct Steward<A: Agent> {
    rounds: UnboundedReceiver<Played<A>>,
    retired: UnboundedReceiver<Member<A>>,
    commons: Lease<Commons<A>>,
    /// Everyone who was present when the round opened, by number.
    roll: Vec<AgentId>,
}

impl<F: Facilitator> Crew<F> for Steward<F::Agent> {
    async fn play(&mut self, stage: Stage) -> Played<F::Agent> {
        self.commons.floor().open(stage, &mut self.roll);
        // Those woken first act first, which must not favour a number. A random start is as fair as
        // a shuffle, since partners are random, and meets the tasks as they lie in memory.
        let start = stage.key.dice(Purpose::Shuffle, 0).below(self.roll.len() as u32);
        let (last, first) = self.roll.split_at(start as usize);
        first.iter().chain(last).for_each(|&id| self.commons.mailbox(id).knock());
        self.rounds.recv().await.ok_or_else(runtime_gone)?
    }

    async fn disband(self) -> Vec<Member<F::Agent>> {
        let Self { commons, mut retired, .. } = self;
        // The channel closes when the last task lets go of the commons.
        drop(commons);
        let mut members = Vec::new();
        while let Some(member) = retired.recv().await {
            members.push(member);
        }
        members
    }
}
