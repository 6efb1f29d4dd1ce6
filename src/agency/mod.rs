//! The agency platform: agents, a facilitator, and three engines that run them. It knows no game.
//!
//! A model is two traits. An [`Agent`] owns its state; on its turn it may ask the facilitator for
//! something, and may send its partner a message, which may draw a reply. The [`Facilitator`] owns
//! what is shared, serves requests, says when to halt and what happens at the end. A model that
//! shares nothing borrows [`Rounds`] as its facilitator. A [`Simulation`] runs the two on an
//! [`Engine`]. The [`tutorial`](crate::tutorial) builds a model step by step.
//!
//! # Ordering on `tasks` and `packed`
//!
//! Both engines give exactly the result, and the events, of this plain loop, on any number of
//! threads. Before each round the facilitator is asked whether to halt, and is then told that the
//! [round begins](Facilitator::before_round). Then:
//!
//! 1. The agents are seated ([`Seating`]). Seats 0 and 1 are partners, seats 2 and 3, and so on; an
//!    odd last seat has no partner, and nor has anyone left out of the [chosen pairs](Pairing).
//! 2. Every agent [plans](Agent::plan) its turn.
//! 3. In seat order, each request is [served](Facilitator::serve) and its grant
//!    [accepted](Agent::accept).
//! 4. In seat order, each agent that has not [left](Agent::has_left) [acts alone](Agent::act).
//! 5. In seat order, each agent that planned a meeting and has not left
//!    [speaks](Agent::speak), its partner [hears](Agent::hear), and it
//!    [hears the reply](Agent::hear_reply). Without a partner it
//!    [finds nobody](Agent::find_nobody). One that left earlier in the round still hears.
//! 6. Those who have left are dropped, the [tallies](Facilitator::tallies) are updated, and the
//!    round's [children](Turn::give_birth) join.
//! 7. The facilitator [steers](Facilitator::after_round), and those it admits join.
//!
//! Pairs share nothing, so the engines play them side by side. The promise holds as long as a model
//! takes its chance from [`Turn`]'s dice and shares state only through its facilitator. A model may
//! give `packed` a faster way to take steps 2 to 5, a [`BatchStep`].
//!
//! # Ordering on `free`
//!
//! There are no seats and no order of turns. Each agent loops at its own pace: it plans, locks the
//! facilitator to be served, acts alone, and asks for a partner, getting a random agent that is not
//! busy or nobody. Steps 6 and 7 above come between rounds here too. A run cannot be repeated, but
//! these hold:
//!
//! - The events form one sequence that a run of one step at a time could have given, with grants in
//!   the order they were served. Other agents' steps may come between the steps of a meeting.
//! - An agent is in at most one meeting at a time. After it has left it takes no turn and is
//!   nobody's partner; one that leaves as it speaks still hears the reply.
//! - Nobody starves. An agent that has heard a message takes a turn before it is a partner again,
//!   unless it is waiting for the next round.
//! - A *round* is a measure of time: it lasts until every agent present has finished a turn, or
//!   until departures leave a single agent. Quick agents take up to eight turns in it. Meetings
//!   under way are then finished, so that the facilitator decides whether to halt, and a caller
//!   that steps looks at the run, while nothing moves. So a count of rounds, such as the
//!   dome's `stalemate_rounds`, gives each agent at least as many turns as on the other engines.
//!
//! # Between rounds
//!
//! On every engine the caller can [read](Simulation::agents) or [fold](Simulation::fold_agents) the
//! agents, [save](Simulation::checkpoint) the run, or [finish](Simulation::finish) it early. Do not
//! carry a run on by handing its agents to a new [`Simulation`]: that starts again at round 1, and
//! so repeats its dice. The [manual] has an example of each.
//!
//! # Faults
//!
//! A panic in an agent or in the facilitator ends the run, on every engine, with
//! [`Error::Panicked`] naming the culprit; if several panic in one round, any of them may be named.
//! [`Stop`] ends a run from outside: the round under way is played to its end, the next step gives
//! [`Error::Stopped`], and the run stays whole. Only [`Simulation::run`], which leaves no run to look
//! at, gives the round up, after the steps or the batches of agents that are under way.
//!
//! # Async code
//!
//! `tasks` and `free` start a tokio runtime of their own, unless [`Settings::runtime`] lends them
//! one, of either flavour. [`Simulation::step_async`] and [`Simulation::run_async`] work in both
//! cases, on any executor.

/// A facilitator of your own, and reading, steering, growing, pairing and saving a run.
///
#[doc = include_str!("../manual_links.md")]
#[doc = include_str!("../../docs/platform.md")]
pub mod manual {}

mod agent;
mod batch_step;
pub(crate) mod checkpoint;
mod clock;
mod cpu;
mod dice;
mod distributions;
mod engine;
mod error;
mod facilitator;
pub(crate) mod fold;
mod mean;
mod output;
mod pairing;
mod population;
mod rounds;
mod seating;
mod settings;
mod simulation;
mod steering;
mod thread_pool;
pub(crate) mod trace;
mod turn;

pub use agent::{Agent, AgentId, Plan};
pub use batch_step::{BatchStep, CHUNK, Chunk, Kernel, Seats, Step};
pub use checkpoint::CheckpointError;
pub use dice::Dice;
pub use error::{Culprit, Error};
pub use facilitator::{Census, Facilitator, Survivors};
pub use mean::ReadNumber;
pub use pairing::Pairing;
pub use rounds::Rounds;
pub use seating::Seating;
pub use settings::{Batching, Engine, Settings, Stop};
pub use simulation::Simulation;
pub use steering::Steering;
pub use turn::Turn;

pub(crate) use clock::{Timers, Work, WorkClock};
pub(crate) use cpu::prefetch;
pub(crate) use dice::{Key, Purpose, swap_back};
pub(crate) use error::{memory, panic_message};
pub(crate) use seating::seat_next_round;
pub(crate) use thread_pool::ThreadPool;
pub(crate) use trace::Tracer;

type RulesOf<A> = <<A as Agent>::Facilitator as Facilitator>::Rules;
type RequestOf<A> = <<A as Agent>::Facilitator as Facilitator>::Request;
type GrantOf<A> = <<A as Agent>::Facilitator as Facilitator>::Grant;
type EventOf<A> = <<A as Agent>::Facilitator as Facilitator>::Event;
