//! The task engines under shuttle, which tries thousands of orders in which their tasks could take
//! the locks. A lost waking shows as a deadlock, and a broken promise in the events.

// The model and its audit are those of the public API's tests, which use more of them.
#[allow(dead_code)]
#[path = "../../../../tests/platform/market.rs"]
mod market;

#[path = "../../../../tests/platform/audit.rs"]
mod audit;

use std::cell::Cell;
use std::sync::Arc;

use shuttle::future::block_on;
use shuttle::rand::Rng;
use shuttle::scheduler::{PctScheduler, RandomScheduler, Scheduler};
use shuttle::{Config, FailurePersistence, Runner};

use self::market::{Step, Terms, chronicle};
use crate::agency::{self, Engine, Error, Settings, Stop};

thread_local! {
    /// Whether shuttle is scheduling the tasks of this thread.
    pub static ACTIVE: Cell<bool> = const { Cell::new(false) };
}

const SCHEDULES: usize = 1000;

/// Runs `test` under many schedules, each with its own seed and population, and then waits for the
/// model to be dropped.
fn explore(engine: Engine, test: fn(Terms, u32, Settings)) {
    // It only lends the engines a number of threads: shuttle takes every task.
    let idle = tokio::runtime::Builder::new_multi_thread().worker_threads(2).build().unwrap();
    let handle = idle.handle().clone();
    let execution = Arc::new(move || {
        let mut random = shuttle::rand::thread_rng();
        let settings = Settings::new(random.r#gen()).engine(engine).threads(2);
        let mut terms = Terms { always_asks: true, leaving: 80, ..Terms::rounds(2) };
        let mut tether = terms.tether();
        let population = [2, 3, 4, 17][random.gen_range(0..4)];
        test(terms, population, settings.runtime(handle.clone()));
        assert_eq!(block_on(tether.recv()), None);
    });
    let schedulers: [Box<dyn Scheduler + Send>; 2] = [
        Box::new(RandomScheduler::new_from_seed(1, SCHEDULES)),
        Box::new(PctScheduler::new_from_seed(2, 4, SCHEDULES)),
    ];
    ACTIVE.set(true);
    for scheduler in schedulers {
        let (mut config, execution) = (Config::new(), Arc::clone(&execution));
        config.failure_persistence = FailurePersistence::Print;
        config.stack_size = 1 << 18;
        Runner::new(scheduler, config).run(move || execution());
    }
    ACTIVE.set(false);
}

#[test]
fn tasks_gives_what_packed_gives() {
    explore(Engine::Tasks, |terms, population, settings| {
        let twin =
            Terms { always_asks: true, leaving: terms.leaving, ..Terms::rounds(terms.rounds) };
        let play = |terms: Terms, settings| block_on(chronicle(terms.open(population, &settings)?));
        assert_eq!(play(terms, settings.clone()), play(twin, settings.engine(Engine::Packed)));
    });
}

#[test]
fn free_keeps_its_contract() {
    explore(Engine::Free, |terms, population, settings| {
        let (rounds, books) =
            block_on(chronicle(terms.open(population, &settings).unwrap())).unwrap();
        audit::audit(&rounds, &books);
    });
}

#[test]
fn a_stop_at_any_moment_ends_every_task() {
    for engine in [Engine::Tasks, Engine::Free] {
        explore(engine, |terms, population, settings| {
            let stop = Stop::new();
            let endless = Terms { rounds: u64::MAX, leaving: 0, ..terms };
            let settings = settings.stop_on(&stop);
            let steps_left =
                std::sync::Mutex::new(shuttle::rand::thread_rng().gen_range(0..60_u32));
            let endless = endless.spied(move |_, _, _| {
                let mut left = super::lock(&steps_left);
                *left = left.checked_sub(1).unwrap_or_else(|| {
                    stop.request();
                    0
                });
            });
            let ending = block_on(endless.open(population, &settings).unwrap().run_async());
            assert!(matches!(ending, Err(Error::Stopped { .. })), "{ending:?}");
        });
    }
}

#[test]
fn a_panic_in_a_meeting_ends_every_task() {
    for engine in [Engine::Tasks, Engine::Free] {
        explore(engine, |terms, population, settings| {
            let steps = [Step::Accept, Step::Speak, Step::Hear, Step::HearReply];
            let fatal = steps[shuttle::rand::thread_rng().gen_range(0..steps.len())];
            let endless = Terms { rounds: u64::MAX, leaving: 0, ..terms };
            let endless = endless.spied(move |step, id, _| {
                if (step, id.0) == (fatal, 1) {
                    // Unlike `panic!`, this does not make shuttle print a failing schedule.
                    std::panic::resume_unwind(Box::new(()));
                }
            });
            let ending = block_on(endless.open(population, &settings).unwrap().run_async());
            assert!(ending.unwrap_err().to_string().starts_with("trader 1 panicked"));
        });
    }
}
