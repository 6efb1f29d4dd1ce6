//! A caller plays round by round, and looks at the run in between.

use std::pin::pin;
use std::sync::Arc;
use std::sync::atomic::{AtomicU32, Ordering::Relaxed};
use std::task::{Context, Waker};

use ultradome::agency::{Engine, Simulation};

use crate::market::{Bank, Step, Terms};
use crate::{ENGINES, on, on_each};

#[test]
fn each_step_is_one_round_and_a_halted_run_stays_halted() {
    on_each(&ENGINES, |_, settings| {
        let mut simulation = Terms::rounds(3).open(41, &settings).unwrap();
        for round in 1..=3 {
            assert_eq!(simulation.step(), Ok(true));
            assert_eq!(simulation.census().rounds, round);
        }
        let census = *simulation.census();
        assert_eq!((simulation.step(), simulation.step()), (Ok(false), Ok(false)));
        assert_eq!(simulation.run().unwrap().census, census);
    });
}

#[test]
fn nothing_moves_between_steps_and_leavers_are_dropped_by_then() {
    on_each(&ENGINES, |_, settings| {
        let counts = Arc::new([AtomicU32::new(0), AtomicU32::new(0)]);
        let (spied, [steps, drops]) = (Arc::clone(&counts), &*counts);
        let terms = Terms::rounds(5).spied(move |step, _, _| {
            spied[usize::from(step == Step::DropLeaver)].fetch_add(1, Relaxed);
        });
        let mut simulation = terms.open(301, &settings).unwrap();
        while simulation.step().unwrap() {
            let before = steps.load(Relaxed);
            assert_eq!(drops.load(Relaxed), 301 - simulation.census().present);
            std::thread::sleep(std::time::Duration::from_millis(5));
            assert_eq!(steps.load(Relaxed), before);
        }
    });
}

#[test]
fn events_are_those_of_the_last_round_and_only_while_recording() {
    on_each(&ENGINES, |_, settings| {
        let mut simulation = Terms::rounds(9).open(41, &settings).unwrap();
        simulation.step().unwrap();
        assert_eq!(simulation.events().count(), 0);

        simulation.record_events(true);
        simulation.step().unwrap();
        let issued = simulation.inspect(|bank| bank.tickets);
        simulation.step().unwrap();
        let events: Vec<_> = simulation.events().collect();
        assert!(events.iter().all(|event| event.round == 3));
        let tickets = events.iter().filter(|event| event.step == Step::Accept).count() as u32;
        assert_eq!(issued + tickets, simulation.inspect(|bank| bank.tickets));
        assert_eq!(simulation.events().count(), 0);

        simulation.record_events(false);
        simulation.step().unwrap();
        assert_eq!(simulation.events().count(), 0);
    });
}

fn begin_a_step_and_cancel_it(simulation: &mut Simulation<Bank>) {
    let _ = pin!(simulation.step_async()).poll(&mut Context::from_waker(Waker::noop()));
}

#[test]
fn a_cancelled_step_loses_no_round_and_plays_none_twice() {
    let expected = Arc::new(Terms::rounds(6).open(301, &on(Engine::Packed, 1)).unwrap().run());
    on_each(&[Engine::Tasks, Engine::Packed], move |_, settings| {
        let mut simulation = Terms::rounds(6).open(301, &settings).unwrap();
        for _ in 0..3 {
            begin_a_step_and_cancel_it(&mut simulation);
            begin_a_step_and_cancel_it(&mut simulation);
            simulation.step().unwrap();
        }
        assert_eq!(simulation.run(), *expected);
    });
}

#[test]
fn a_cancelled_step_does_not_ask_about_halting_in_mid_round() {
    let runtime = tokio::runtime::Builder::new_current_thread().build().unwrap();
    for engine in crate::TASK_ENGINES {
        let questions = Arc::new(AtomicU32::new(0));
        let count = Arc::clone(&questions);
        let terms = Terms::rounds(6).spied(move |step, _, _| {
            count.fetch_add((step == Step::ShouldHalt).into(), Relaxed);
        });
        let settings = on(engine, 1).runtime(runtime.handle().clone());
        let mut simulation = terms.open(9, &settings).unwrap();
        begin_a_step_and_cancel_it(&mut simulation);
        assert_eq!(runtime.block_on(simulation.step_async()), Ok(true));
        assert_eq!((questions.load(Relaxed), simulation.census().rounds), (1, 1));
    }
}
