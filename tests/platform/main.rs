//! The agency platform, through its public API and a model that is no game of ours.

mod audit;
mod batch_step;
mod between_rounds;
mod callers_runtime;
mod checkpoints;
mod cleanup;
mod colony;
mod draws;
#[path = "../support/forgery.rs"]
mod forgery;
mod forks;
mod free;
mod ladder;
mod lockstep;
mod market;
mod means;
mod panics;
mod refusals;
mod space_swarm;
mod stepping;
mod stopping;
mod swarm;
mod theory;

use std::panic::resume_unwind;
use std::sync::mpsc::{RecvTimeoutError, channel};
use std::time::Duration;

use ultradome::agency::{self, Engine, Settings};

const ENGINES: [Engine; 3] = [Engine::Tasks, Engine::Packed, Engine::Free];
const TASK_ENGINES: [Engine; 2] = [Engine::Tasks, Engine::Free];

/// Enough agents for `packed` to spread them over threads.
const CROWD: u32 = 40_001;

fn on(engine: Engine, threads: usize) -> Settings {
    Settings::new(7).engine(engine).threads(threads)
}

/// Runs `test` on each engine, with one thread and with many. A hang is a failure.
fn on_each(engines: &[Engine], test: impl Fn(Engine, Settings) + Clone + Send + 'static) {
    for &engine in engines {
        for threads in [1, 7] {
            println!("on {engine} with {threads} threads");
            let test = test.clone();
            without_hanging(move || test(engine, on(engine, threads)));
        }
    }
}

fn without_hanging(test: impl FnOnce() + Send + 'static) {
    let (running, ended) = channel::<()>();
    let thread = std::thread::spawn(move || {
        let _running = running;
        test();
    });
    let waited = ended.recv_timeout(Duration::from_secs(300));
    assert_eq!(waited, Err(RecvTimeoutError::Disconnected), "the run hangs");
    thread.join().unwrap_or_else(|panic| resume_unwind(panic));
}
