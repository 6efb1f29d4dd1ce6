//! The `tasks` engine: a tokio task for each agent, and the facilitator as an actor.
//!
//! The actor, the [usher], seats the agents, serves their requests and writes them [letter]s. In a
//! *sweep*, every agent with a letter wakes, acts on it and leaves a receipt; the usher then passes
//! on what was said, and sweeps again until the round's meetings are over.
//!
//! A sweep wakes agents by number, not by seat, because that is how their tasks lie in memory: in
//! a large crowd, waiting for memory costs more than everything else. The [post] sees to that.

mod letter;
mod post;
mod usher;
mod wing;

use std::future::poll_fn;
use std::sync::Arc;

use tokio::sync::mpsc;

use self::post::Post;
use self::usher::Usher;
use super::spawned::{Host, Lease};
use super::workers::Workers;
use super::{Launch, Spawned};
use crate::agency::agent::Member;
use crate::agency::{Agent, Error, Facilitator};

pub fn launch<F: Facilitator>(
    launch: Launch<'_, F>,
    members: impl Iterator<Item = Member<F::Agent>>,
) -> Result<Spawned<F>, Error> {
    let Launch { facilitator, rules, seating, census, settings } = launch;
    let workers = Workers::start(settings)?;
    let (sender, signals) = mpsc::unbounded_channel();
    let stop = settings.stop.clone();
    let post = Lease::new(Post::new(census.population, workers.threads(), rules, stop, sender));
    workers.enlist(members, census.population, &settings.stop, |member| live(member, post.share()));
    let host = Host::new(facilitator);
    let usher = Usher::new(host.clone(), post, signals, seating, settings.seed, census.population);
    Ok(Spawned::start(workers, host, usher))
}

/// An agent's whole life. An `async fn` would keep room for the agent twice.
fn live<A: Agent>(member: Member<A>, post: Arc<Post<A>>) -> impl Future<Output = ()> {
    let (id, mut agent) = (member.id, Some(member.agent));
    poll_fn(move |context| post.attend(id, &mut agent, context.waker()))
}
