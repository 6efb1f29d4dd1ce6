//! A panic anywhere in a model ends the run with an error that names the culprit.

use std::sync::{Arc, OnceLock};

use ultradome::agency::{AgentId, Engine, Error, Settings};

use crate::market::{Step, Terms};
use crate::{CROWD, ENGINES, on_each};

/// Makes the first to take `step` in `round` panic there, and returns it with the error's text.
fn fail(step: Step, round: u64, population: u32, settings: &Settings) -> (AgentId, String) {
    let victim = Arc::new(OnceLock::new());
    let chosen = Arc::clone(&victim);
    let leaving = if step == Step::DropLeaver { 30 } else { 0 };
    let mut terms = Terms { leaving, ..Terms::rounds(2) }.spied(move |taken, id, now| {
        if (taken, now) == (step, round) && *chosen.get_or_init(|| id) == id {
            panic!("no {step:?} today");
        }
    });
    let mut tether = terms.tether();
    let error = terms.open(population, settings).and_then(|run| run.run()).expect_err("a fault");
    assert!(matches!(error, Error::Panicked { .. }), "{error}");
    assert!(tether.is_closed() && tether.try_recv().is_err(), "something is left behind");
    (*victim.get().expect("a victim"), error.to_string())
}

fn assert_agent_is_named(step: Step) {
    on_each(&ENGINES, move |engine, settings| {
        let large = if engine == Engine::Packed { CROWD } else { 3001 };
        for (population, round) in [(301, 1), (301, 2), (large, 2)] {
            let (id, text) = fail(step, round, population, &settings);
            assert_eq!(text, format!("trader {id} panicked in round {round}: no {step:?} today"));
        }
    });
}

fn assert_facilitator_is_named(step: Step, round: u64) {
    on_each(&ENGINES, move |engine, settings| {
        for population in [41, if engine == Engine::Packed { CROWD } else { 3001 }] {
            let (_, text) = fail(step, round, population, &settings);
            assert_eq!(
                text,
                format!("the facilitator panicked in round {round}: no {step:?} today")
            );
        }
    });
}

#[test]
fn in_plan() {
    assert_agent_is_named(Step::Plan);
}

#[test]
fn in_accept() {
    assert_agent_is_named(Step::Accept);
}

#[test]
fn in_speak() {
    assert_agent_is_named(Step::Speak);
}

#[test]
fn in_hear() {
    assert_agent_is_named(Step::Hear);
}

#[test]
fn in_hear_reply() {
    assert_agent_is_named(Step::HearReply);
}

#[test]
fn in_find_nobody() {
    on_each(&ENGINES, |_, settings| {
        let terms = Terms { leaving: 0, ..Terms::rounds(100) };
        let terms = terms.spied(|step, _, _| assert!(step != Step::FindNobody, "so lonely"));
        let text = terms.open(1, &settings).unwrap().run().unwrap_err().to_string();
        assert!(text.starts_with("trader 0 panicked") && text.ends_with(": so lonely"), "{text}");
    });
}

#[test]
fn in_has_left() {
    assert_agent_is_named(Step::HasLeft);
}

#[test]
fn in_the_drop_of_an_agent_that_has_left() {
    assert_agent_is_named(Step::DropLeaver);
}

#[test]
fn in_rules() {
    assert_facilitator_is_named(Step::Rules, 0);
}

#[test]
fn in_seating() {
    assert_facilitator_is_named(Step::Seating, 0);
}

#[test]
fn in_serve() {
    assert_facilitator_is_named(Step::Serve, 2);
}

#[test]
fn in_should_halt() {
    assert_facilitator_is_named(Step::ShouldHalt, 1);
}

#[test]
fn in_conclude() {
    assert_facilitator_is_named(Step::Conclude, 2);
}

#[test]
fn in_every_agent_at_once_and_with_no_text() {
    on_each(&ENGINES, |_, settings| {
        let terms = Terms::rounds(2).spied(|step, _, _| {
            if step == Step::Speak {
                std::panic::resume_unwind(Box::new(13));
            }
        });
        let text = terms.open(CROWD, &settings).unwrap().run().unwrap_err().to_string();
        assert!(text.ends_with("panicked in round 1: no message"), "{text}");
    });
}

#[test]
fn in_a_plan_for_a_round_that_never_starts_is_no_fault() {
    on_each(&ENGINES, |_, settings| {
        let terms = Terms::rounds(2).spied(|_, _, round| assert!(round <= 2, "off the schedule"));
        assert_eq!(terms.open(9, &settings).unwrap().run().unwrap().census.rounds, 2);
    });
}

#[test]
fn every_later_step_repeats_the_error() {
    on_each(&ENGINES, |_, settings| {
        let terms =
            Terms::rounds(9).spied(|step, _, round| assert!((step, round) != (Step::Serve, 2)));
        let mut simulation = terms.open(41, &settings).unwrap();
        simulation.record_events(true);
        assert_eq!(simulation.step(), Ok(true));
        let error = simulation.step().unwrap_err();
        assert_eq!(simulation.step(), Err(error.clone()));
        assert_eq!((simulation.census().rounds, simulation.events().count()), (1, 0));
        assert!(simulation.inspect(|bank| bank.tickets) > 0);
        assert_eq!(simulation.run(), Err(error));
    });
}
