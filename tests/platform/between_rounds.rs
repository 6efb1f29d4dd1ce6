//! Reading, finishing, growing and pairing a run.

use std::task::{Context, Waker};

use ultradome::agency::{
    Agent, AgentId, Engine, Error, Plan, Rounds, Seating, Simulation, Stop, Turn,
};

use crate::colony::{Habits, STEADY};
use crate::market::{Step, Terms};
use crate::theory::{Host, Prisoner};
use crate::{ENGINES, TASK_ENGINES, on, on_each};

#[test]
fn agents_are_read_by_number_and_are_those_of_the_conclusion() {
    on_each(&ENGINES, |_, settings| {
        let mut run = STEADY.found(301, &settings);
        assert!(run.agents().map(|(id, _)| id.0).eq(0..301));
        assert_eq!((run.step(), run.step()), (Ok(true), Ok(true)));
        let seen: Vec<_> = run.agents().map(|(id, ant)| (id, ant.clone())).collect();
        assert!(seen.is_sorted_by(|one, next| one.0 < next.0));
        let ending = run.finish().unwrap();
        assert_eq!((ending.census.rounds, ending.ants), (2, seen));
    });
}

#[test]
fn a_sum_of_floats_has_the_same_bits_on_every_engine_and_thread_count() {
    let sums =
        [(Engine::Packed, 1), (Engine::Packed, 7), (Engine::Tasks, 2)].map(|(engine, threads)| {
            let mut run =
                Habits { steers: false, ..STEADY }.found(crate::CROWD, &on(engine, threads));
            run.step().unwrap();
            let (count, sum) = run.fold_agents(
                || (0, 0.0),
                |(count, sum), _, ant| (count + 1, sum + ant.weight),
                |a, b| (a.0 + b.0, a.1 + b.1),
            );
            assert_eq!(count, run.census().present);
            let by_number: f64 = run.agents().map(|(_, ant)| ant.weight).sum();
            assert!(
                sum != by_number && (sum / by_number - 1.0).abs() < 1e-9,
                "the order should matter, a little"
            );
            sum
        });
    assert_eq!(sums, [sums[0]; 3]);
}

#[test]
fn a_run_stopped_between_rounds_can_be_saved_and_finished() {
    on_each(&ENGINES, |_, settings| {
        let stop = Stop::new();
        let mut run = STEADY.found(41, &settings.stop_on(&stop));
        run.step().unwrap();
        stop.request();
        assert!(matches!(run.step(), Err(Error::Stopped { .. })));
        run.checkpoint(Vec::new()).unwrap();
        let (census, ending) = (*run.census(), run.finish().unwrap());
        assert_eq!((ending.census, ending.ants.len()), (census, census.present as usize));
    });
}

#[test]
fn a_run_that_gave_up_a_round_has_no_agents_and_no_conclusion() {
    on_each(&ENGINES, |_, settings| {
        let terms = Terms::rounds(9).spied(|step, _, _| assert!(step != Step::Hear));
        let mut run = terms.open(41, &settings).unwrap();
        let error = run.step().unwrap_err();
        assert_eq!(run.agents().len(), 0);
        assert_eq!(run.finish(), Err(error));
    });
}

#[test]
fn a_run_with_a_round_under_way_is_not_saved_or_finished() {
    let runtime = tokio::runtime::Builder::new_current_thread().build().unwrap();
    for engine in TASK_ENGINES {
        let mut run = STEADY.found(9, &on(engine, 1).runtime(runtime.handle().clone()));
        assert!(
            std::pin::pin!(run.step_async())
                .poll(&mut Context::from_waker(Waker::noop()))
                .is_pending()
        );
        assert_eq!(
            run.checkpoint(Vec::new()).unwrap_err().to_string(),
            Error::RoundUnderWay.to_string()
        );
        assert_eq!(run.finish(), Err(Error::RoundUnderWay));
    }
}

/// It splits in two and leaves. Its name tells its ancestry.
struct Amoeba {
    name: String,
    has_split: bool,
}

fn amoeba(name: impl ToString) -> Amoeba {
    Amoeba { name: name.to_string(), has_split: false }
}

impl Agent for Amoeba {
    type Facilitator = Rounds<Self>;
    type Message = ();
    type Reply = ();

    fn plan(&self, turn: &Turn<'_, Self>) -> Plan<std::convert::Infallible> {
        if self.name == "hasty" && turn.is_first() { Plan::meet() } else { Plan::rest() }
    }

    fn act(&mut self, turn: &mut Turn<'_, Self>) {
        if self.name == "counting" {
            turn.add_to_tally(3, 1);
        }
        "lr".chars().for_each(|side| turn.give_birth(amoeba(format!("{}{side}", self.name))));
        self.has_split = true;
    }

    fn has_left(&self) -> bool {
        self.has_split
    }
}

#[test]
fn children_are_numbered_by_parent_and_then_by_birth() {
    on_each(&[Engine::Tasks, Engine::Packed], |_, settings| {
        let mut run = Simulation::new(Rounds::new(2), ["a", "b"].map(amoeba), &settings).unwrap();
        while run.step().unwrap() {}
        let agents: Vec<_> =
            run.agents().map(|(id, child)| format!("{id}{}", child.name)).collect();
        assert_eq!(agents.join(" "), "6all 7alr 8arl 9arr 10bll 11blr 12brl 13brr");
        assert_eq!((run.census().population, run.census().newcomers), (2, 12));
    });
}

#[test]
fn misused_turns_are_errors() {
    on_each(&ENGINES, |_, settings| {
        let error = |name| {
            Simulation::new(Rounds::new(1), [amoeba(name)], &settings)
                .unwrap()
                .step()
                .unwrap_err()
                .to_string()
        };
        assert_eq!(
            error("counting"),
            "an agent added to tally 3, but the facilitator declares 0, numbered from 0"
        );
        assert_eq!(
            error("hasty"),
            "agent 0 panicked in round 1: a plan is made before the pairs; ask is_first in speak"
        );
    });
}

#[test]
fn a_population_comes_from_any_iterator_that_ends() {
    on_each(&ENGINES, |_, settings| {
        let odd = (0..10).filter(|number| number % 2 == 1).map(amoeba);
        let run = Simulation::new(Rounds::new(0), odd, &settings).unwrap();
        assert!(run.run().unwrap().iter().map(|one| &one.name).eq(["1", "3", "5", "7", "9"]));
        let endless = Simulation::new(Rounds::new(0), (0_u64..).map(amoeba), &settings);
        assert!(matches!(endless, Err(Error::TooManyAgents { .. })));
    });
}

#[test]
fn a_pair_that_cannot_meet_is_an_error_and_free_refuses_all_chosen_pairs() {
    let open = |first, second, engine| {
        let host = Host::new(
            Some(Box::new(move |pairing| {
                pairing.pair(AgentId(0), AgentId(1));
                pairing.pair(AgentId(first), AgentId(second));
            })),
            |census| census.rounds == 1,
        );
        Simulation::new(host, (0..4).map(|_| Prisoner::default()), &on(engine, 1))
    };
    let faults = [
        (2, 4, "one of them is not present"),
        (2, 2, "nobody can be its own partner"),
        (2, 1, "one of them has a partner already"),
    ];
    for engine in [Engine::Tasks, Engine::Packed] {
        assert_eq!(open(3, 2, engine).unwrap().step(), Ok(true));
        for (first, second, reason) in faults {
            let text = open(first, second, engine).unwrap().step().unwrap_err().to_string();
            assert_eq!(
                text,
                format!("prisoners {first} and {second} cannot be partners in round 1: {reason}")
            );
        }
    }
    assert_eq!(open(3, 2, Engine::Free).err(), Some(Error::NeedsChosenPairs));
}

#[test]
fn chosen_pairs_agree_in_a_crowd_that_would_fill_two_buckets() {
    let habits = Habits { seating: Seating::Chosen, rounds: 2, steers: false, ..STEADY };
    let play = |engine| habits.found(17_000, &on(engine, 2)).run().unwrap();
    assert!(play(Engine::Tasks) == play(Engine::Packed));
}
