//! A run inside, or on, a tokio runtime of the caller's, of either flavour.

use std::sync::Arc;
use std::sync::atomic::{AtomicU32, Ordering::Relaxed};

use tokio::runtime::{Builder, Runtime};
use ultradome::agency::{Engine, Error};

use crate::audit::audit;
use crate::market::{Step, Terms, chronicle};
use crate::{ENGINES, TASK_ENGINES, on, on_each};

pub fn both_flavours() -> [Runtime; 2] {
    let runtimes = [
        Builder::new_current_thread().build(),
        Builder::new_multi_thread().worker_threads(3).build(),
    ];
    runtimes.map(Result::unwrap)
}

fn market(rounds: u64) -> Terms {
    Terms { always_asks: true, ..Terms::rounds(rounds) }
}

#[test]
fn a_spawned_run_gives_the_usual_result_whoever_owns_its_runtime() {
    on_each(&ENGINES, |engine, settings| {
        let usual = market(5).open(301, &on(Engine::Packed, 1)).unwrap().run().unwrap();
        for runtime in both_flavours() {
            for settings in [settings.clone(), settings.clone().runtime(runtime.handle().clone())] {
                let run = async move { chronicle(market(5).open(301, &settings)?).await };
                let (rounds, books) = runtime.block_on(runtime.spawn(run)).unwrap().unwrap();
                match engine {
                    Engine::Free => audit(&rounds, &books),
                    _ => assert_eq!(books, usual),
                }
            }
        }
    });
}

#[test]
fn every_agent_is_a_task_on_it() {
    on_each(&TASK_ENGINES, |_, settings| {
        for runtime in both_flavours() {
            let _run = market(5).open(301, &settings.clone().runtime(runtime.handle().clone()));
            assert_eq!(runtime.metrics().num_alive_tasks(), 301 + 1);
        }
    });
}

#[test]
fn its_other_tasks_keep_running() {
    on_each(&ENGINES, |_, settings| {
        let [runtime, _] = both_flavours();
        let ticks = Arc::new(AtomicU32::new(0));
        let clock = Arc::clone(&ticks);
        runtime.spawn(async move {
            loop {
                clock.fetch_add(1, Relaxed);
                tokio::task::yield_now().await;
            }
        });
        let terms = Terms { leaving: 0, ..market(50) };
        let simulation = terms.open(41, &settings.runtime(runtime.handle().clone())).unwrap();
        runtime.block_on(simulation.run_async()).unwrap();
        assert!(ticks.load(Relaxed) >= 10, "{ticks:?}");
    });
}

/// tokio makes a task wait for its runtime after 128 receipts, so this plays more rounds than that.
#[test]
fn a_blocking_run_with_its_own_runtime_works_inside_a_task() {
    on_each(&ENGINES, |_, settings| {
        for runtime in both_flavours() {
            let (terms, settings) = (Terms { leaving: 0, ..market(1000) }, settings.clone());
            let run = runtime.spawn(async move { terms.open(3, &settings)?.run() });
            assert_eq!(runtime.block_on(run).unwrap().unwrap().census.rounds, 1000);
        }
    });
}

#[test]
fn blocking_on_it_is_refused_where_that_could_hang_and_does_no_harm() {
    on_each(&TASK_ENGINES, |_, settings| {
        let from_outside = [Err(Error::WouldBlock), Ok(true)];
        for (runtime, from_outside) in both_flavours().into_iter().zip(from_outside) {
            let settings = settings.clone().runtime(runtime.handle().clone());
            let mut simulation = market(5).open(41, &settings).unwrap();
            assert_eq!(simulation.step(), from_outside);
            assert_eq!(runtime.block_on(async { simulation.step() }), Err(Error::WouldBlock));
            assert_eq!(runtime.block_on(simulation.run_async()).unwrap().census.rounds, 5);
        }
    });
}

#[test]
fn a_panic_on_it_is_an_error() {
    on_each(&ENGINES, |_, settings| {
        for runtime in both_flavours() {
            let terms = market(5).spied(|step, _, _| assert!(step != Step::Hear));
            let simulation = terms.open(41, &settings.clone().runtime(runtime.handle().clone()));
            let ending = runtime.block_on(simulation.unwrap().run_async());
            assert!(matches!(ending, Err(Error::Panicked { round: 1, .. })), "{ending:?}");
        }
    });
}

#[test]
fn its_shutting_down_is_an_error() {
    on_each(&TASK_ENGINES, |_, settings| {
        for (runtime, rounds) in [1, 5].into_iter().flat_map(|n| both_flavours().map(|r| (r, n))) {
            let settings = settings.clone().runtime(runtime.handle().clone());
            let mut early = market(rounds).open(41, &settings).unwrap();
            assert_eq!(runtime.block_on(early.step_async()), Ok(true));
            drop(runtime);
            for simulation in [early, market(rounds).open(41, &settings).unwrap()] {
                let ending = pollster::block_on(simulation.run_async());
                assert!(matches!(ending, Err(Error::Threads(_))), "{ending:?}");
            }
        }
    });
}
