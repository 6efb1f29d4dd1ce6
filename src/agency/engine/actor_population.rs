//! The agents' actors, as the caller holds them between rounds.
//!
//! An actor's state lies behind a lock of its own, which nobody else takes during a round. Between
//! rounds the caller can *borrow* the agents out of their actors, without waking a task.

use std::mem::take;
use std::sync::{Arc, Mutex, OnceLock};

use tokio::runtime::Handle;

use super::NextSeating;
use super::mailbox::Address;
use super::runtime::TaskRuntime;
use super::sync::lock;
use crate::agency::agent::Member;
use crate::agency::population::{Population, remove_from, until_stopped};
use crate::agency::{Agent, AgentId, Error, Plan, RequestOf, RulesOf, Stop};

/// What an agent's actor works on.
pub type SharedState<A> = Arc<Mutex<State<A>>>;

pub struct State<A: Agent> {
    /// `None` once it has left, and while it is borrowed.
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
pub trait ActorSystem<A: Agent>: Send + Sync {
    /// Finds a mailbox for one of about `population` agents.
    fn allocate(&self, population: usize, state: &SharedState<A>) -> Address;

    /// Starts an agent's task.
    fn spawn(self: Arc<Self>, id: AgentId, state: SharedState<A>, at: Address, runtime: &Handle);

    /// Makes one agent's task end, between rounds.
    fn dismiss(&self, address: Address);

    /// Makes every agent's task end.
    fn close(&self);
}

pub struct ActorPopulation<A: Agent> {
    /// In the last round's seat order, with newcomers last.
    // Only `&mut self` needs them, but a plan need not be `Sync`.
    actors: Mutex<Vec<Actor<A>>>,
    /// The agents, and the place of each one's actor.
    borrowed: OnceLock<(Vec<Member<A>>, Vec<usize>)>,
    rules: Arc<RulesOf<A>>,
    system: Arc<dyn ActorSystem<A>>,
    pub next: NextSeating,
    pub runtime: TaskRuntime,
}

impl<A: Agent> ActorPopulation<A> {
    pub fn new(
        rules: Arc<RulesOf<A>>,
        system: Arc<dyn ActorSystem<A>>,
        next: NextSeating,
        runtime: TaskRuntime,
    ) -> Self {
        Self { actors: Mutex::default(), borrowed: OnceLock::new(), rules, system, next, runtime }
    }

    /// Gives each member a task.
    pub fn admit(&mut self, members: impl Iterator<Item = Member<A>>, count: usize, stop: &Stop) {
        let mut actors = self.take_actors();
        let population = actors.len() + count;
        actors.reserve(count);
        let tasks = until_stopped(members, stop).map(|Member { id, agent }| {
            let state = State { agent: Some(agent), rules: Arc::clone(&self.rules) };
            let (state, system) = (Arc::new(Mutex::new(state)), Arc::clone(&self.system));
            let address = system.allocate(population, &state);
            actors.push(Actor { id, address, plan: None, state: Arc::clone(&state) });
            move |runtime: &Handle| system.spawn(id, state, address, runtime)
        });
        self.runtime.spawn_many(tasks);
        self.put_actors(actors);
    }

    pub fn rules(&self) -> &Arc<RulesOf<A>> {
        &self.rules
    }

    pub fn set_rules(&mut self, rules: Arc<RulesOf<A>>) {
        for actor in lock(&self.actors).iter_mut() {
            (actor.plan, lock(&actor.state).rules) = (None, Arc::clone(&rules));
        }
        self.rules = rules;
    }

    /// The actors, each with its agent.
    pub fn take_actors(&mut self) -> Vec<Actor<A>> {
        let actors = take(&mut *lock(&self.actors));
        let (members, places) = self.borrowed.take().unwrap_or_default();
        for (member, place) in members.into_iter().zip(places) {
            lock(&actors[place].state).agent = Some(member.agent);
        }
        actors
    }

    pub fn put_actors(&mut self, actors: Vec<Actor<A>>) {
        self.actors = Mutex::new(actors);
    }

    /// The agents, for good.
    pub fn take_members(&mut self) -> Vec<Member<A>> {
        take(&mut self.borrow_mut().0)
    }

    fn borrow(&self) -> &(Vec<Member<A>>, Vec<usize>) {
        self.borrowed.get_or_init(|| {
            let (actors, seating_plan) = (lock(&self.actors), self.next.seating_plan());
            let mut places: Vec<_> = (0..actors.len()).collect();
            places.sort_by_cached_key(|&place| seating_plan.bucket_of(actors[place].id));
            let member = |&place: &usize| {
                let Actor { id, ref state, .. } = actors[place];
                Member { id, agent: lock(state).agent.take().expect("one that is present") }
            };
            (places.iter().map(member).collect(), places)
        })
    }

    fn borrow_mut(&mut self) -> &mut (Vec<Member<A>>, Vec<usize>) {
        self.borrow();
        self.borrowed.get_mut().expect("they have just been borrowed")
    }
}

impl<A: Agent> Population<A> for ActorPopulation<A> {
    fn slices(&self) -> Vec<&[Member<A>]> {
        vec![&self.borrow().0]
    }

    fn slices_mut(&mut self) -> Vec<&mut [Member<A>]> {
        lock(&self.actors).iter_mut().for_each(|actor| actor.plan = None);
        vec![&mut self.borrow_mut().0]
    }

    fn remove(&mut self, leavers: &[AgentId], round: u64) -> Result<(), Error> {
        let (mut actors, mut members) = (self.take_actors(), Vec::new());
        for actor in actors.extract_if(.., |actor| leavers.binary_search(&actor.id).is_ok()) {
            members.extend(
                lock(&actor.state).agent.take().map(|agent| Member { id: actor.id, agent }),
            );
            self.system.dismiss(actor.address);
        }
        self.put_actors(actors);
        remove_from(&mut members, leavers, round)
    }
}
