//! Ultra Dome on ractor: an actor a gladiator, and one for the dome.
//!
//! A pair's round is four one-way messages: dome, lower seat, upper seat, lower seat, dome. Items
//! travel out with them, and the next round's luck travels back.

mod dome;
mod gladiator;

use std::process::ExitCode;

use ractor::Actor;
use rules::Dice;
use tokio::runtime::Runtime;
use tokio::sync::oneshot;

use dome::{DomeActor, Tournament};

async fn play(gladiators: u32, dice: Dice) -> u64 {
    let (result, turns) = oneshot::channel();
    let tournament = Tournament { gladiators, dice, result };
    Actor::spawn(None, DomeActor, tournament).await.expect("the dome starts");
    turns.await.expect("the dome reports before it stops")
}

fn main() -> ExitCode {
    // Tokio takes its thread count from TOKIO_WORKER_THREADS.
    let runtime = Runtime::new().expect("tokio starts");
    rules::play_from_arguments(|gladiators, dice| {
        // On a worker, spawning an actor wakes no other thread.
        let tournament = runtime.spawn(play(gladiators, dice));
        runtime.block_on(tournament).expect("the tournament ends")
    })
}
