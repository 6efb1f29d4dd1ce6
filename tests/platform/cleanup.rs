//! However a run ends, it leaves no agent and no task behind.

use std::panic::{AssertUnwindSafe, catch_unwind};

use tokio::runtime::Runtime;
use ultradome::agency::{Settings, Simulation, Stop};

use crate::callers_runtime::both_flavours;
use crate::market::{Step, Terms};
use crate::{ENGINES, TASK_ENGINES, on_each};

/// Hangs, and so fails, unless `end` leaves the caller's runtime with nothing to run.
fn assert_no_task_is_left(end: fn(Terms, Settings, &Runtime)) {
    on_each(&TASK_ENGINES, move |_, settings| {
        for runtime in both_flavours() {
            let mut terms = Terms::rounds(5);
            let mut tether = terms.tether();
            end(terms, settings.clone().runtime(runtime.handle().clone()), &runtime);
            assert_eq!(runtime.block_on(tether.recv()), None);
            while runtime.metrics().num_alive_tasks() > 0 {
                runtime.block_on(tokio::task::yield_now());
            }
        }
    });
}

#[test]
fn dropping_a_run_with_its_own_threads_drops_everything_at_once() {
    on_each(&ENGINES, |_, settings| {
        for steps in [0, 2] {
            let mut terms = Terms::rounds(5);
            let tether = terms.tether();
            let mut simulation = terms.open(301, &settings).unwrap();
            (0..steps).for_each(|_| assert_eq!(simulation.step(), Ok(true)));
            assert!(!tether.is_closed());
            drop(simulation);
            assert!(tether.is_closed());
        }
    });
}

#[test]
fn dropping_such_a_run_in_async_code_drops_everything_soon() {
    on_each(&TASK_ENGINES, |_, settings| {
        for runtime in both_flavours() {
            let mut terms = Terms::rounds(5);
            let mut tether = terms.tether();
            runtime.block_on(async {
                terms.open(301, &settings).unwrap().step_async().await.unwrap();
                assert_eq!(tether.recv().await, None);
            });
        }
    });
}

#[test]
fn after_the_end() {
    assert_no_task_is_left(|terms, settings, runtime| {
        runtime.block_on(terms.open(301, &settings).unwrap().run_async()).unwrap();
    });
}

#[test]
fn after_a_drop_before_the_first_round() {
    assert_no_task_is_left(|terms, settings, _| drop(terms.open(301, &settings).unwrap()));
}

#[test]
fn after_a_drop_in_mid_round() {
    assert_no_task_is_left(|terms, settings, runtime| {
        let mut simulation = terms.open(301, &settings).unwrap();
        runtime.block_on(async {
            tokio::select! {
                biased;
                _ = simulation.step_async() => {}
                () = async {} => {}
            }
        });
    });
}

#[test]
fn after_a_panic() {
    assert_no_task_is_left(|terms, settings, runtime| {
        let terms = terms.spied(|step, _, round| assert!((step, round) != (Step::Hear, 2)));
        runtime.block_on(terms.open(301, &settings).unwrap().run_async()).unwrap_err();
    });
}

#[test]
fn after_a_stop() {
    assert_no_task_is_left(|terms, settings, runtime| {
        let stop = Stop::new();
        let settings = settings.stop_on(&stop);
        let terms = terms.spied(move |step, _, _| {
            if step == Step::HearReply {
                stop.request();
            }
        });
        runtime.block_on(terms.open(301, &settings).unwrap().run_async()).unwrap_err();
    });
}

#[test]
fn after_the_callers_own_iterator_panics() {
    assert_no_task_is_left(|terms, settings, _| {
        let (bank, traders) = terms.cast(301);
        let traders = traders.enumerate().map(|(number, trader)| {
            assert!(number < 100);
            trader
        });
        let launch = || Simulation::new(bank, traders, &settings);
        assert!(catch_unwind(AssertUnwindSafe(launch)).is_err());
    });
}
