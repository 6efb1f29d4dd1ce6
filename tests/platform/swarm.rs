//! Swarm tests: one seed draws a [colony](crate::colony)'s births, deaths, pairs and steering, two
//! engines with their threads, and the round of a checkpoint or a fork. `SWARM=0..100000` chooses the seeds.

use std::ops::Range;

use ultradome::agency::{Dice, Engine, Seating, Settings, Simulation};
use ultradome::dome::{Roster, Rules, Tournament};

use crate::batch_step::Habitat;
use crate::colony::{Event, Habits, Keeper, NESTS, STEADY};
use crate::on;

pub fn seeds(quick: Range<u64>) -> Range<u64> {
    std::env::var("SWARM").map_or(quick, |range| {
        let (first, end) = range.split_once("..").expect("a range, such as 0..1000");
        first.parse().unwrap()..end.parse().unwrap()
    })
}

fn draw_habits(dice: &mut Dice) -> Habits {
    Habits {
        rounds: 1 + u64::from(dice.below(6)),
        seating: *dice.pick(&[Seating::Shuffled, Seating::Fixed, Seating::Chosen]).unwrap(),
        fertility: *dice.pick(&[0.0, 0.05, 0.2]).unwrap(),
        mortality: *dice.pick(&[0.0, 0.05, 0.4]).unwrap(),
        steers: dice.chance(0.6),
        delegates: true,
        food: dice.below(2000).into(),
    }
}

/// Plays up to `rounds` rounds. After each, the tallies and the census must match the agents.
fn play(run: &mut Simulation<Keeper>, rounds: u64) -> Vec<Event> {
    let mut events = Vec::new();
    run.record_events(true);
    for _ in 0..rounds {
        run.step().unwrap();
        events.extend(run.events());
        let mut nests = [0; NESTS];
        run.agents().for_each(|(_, ant)| nests[ant.nest] += 1);
        assert_eq!(run.tallies(), nests);
        assert_eq!(run.agents().len(), run.census().present as usize);
    }
    events
}

fn save(run: &Simulation<Keeper>) -> Vec<u8> {
    let mut bytes = Vec::new();
    run.checkpoint(&mut bytes).unwrap();
    bytes
}

/// Compares a run that is saved after `pause` rounds with an unbroken one on one thread, whose
/// keeper serves every request itself, and returns how many ants there were after each part.
fn assert_resumes(
    habits: Habits,
    population: u32,
    pause: u64,
    [before, after]: [Settings; 2],
) -> [u32; 2] {
    let plain = before.clone().engine(Engine::Packed).threads(1);
    let mut unbroken = Habits { delegates: false, ..habits }.found(population, &plain);
    let mut first = habits.found(population, &before);
    // Not `assert_eq`, which would print megabytes.
    assert!(play(&mut first, pause) == play(&mut unbroken, pause), "events before the pause");

    let saved = save(&first);
    let mut second = Simulation::resume(&saved[..], &after).unwrap();
    assert!(save(&second) == saved, "a checkpoint has the same bytes on every engine");
    let rest = habits.rounds - pause;
    assert!(play(&mut second, rest) == play(&mut unbroken, rest), "events after the pause");

    let sizes = [first.census().present, second.census().present];
    let expected = unbroken.run().unwrap();
    assert!(second.run().unwrap() == expected, "the resumed run");
    assert!(
        habits.found(population, &before).run().unwrap() == expected,
        "a run that nobody reads"
    );
    sizes
}

#[test]
fn any_colony_resumes_on_any_engine_to_the_unbroken_result() {
    for seed in seeds(0..120) {
        println!("SWARM={seed}..{}", seed + 1);
        let dice = &mut Dice::new(seed);
        let (habits, most) = (draw_habits(dice), *dice.pick(&[4, 20, 200]).unwrap());
        let settings = [seed, !seed].map(|seed| {
            let engine = *dice.pick(&[Engine::Tasks, Engine::Packed, Engine::Auto]).unwrap();
            Settings::new(seed).engine(engine).threads(1 + dice.below(4) as usize)
        });
        assert_resumes(
            habits,
            dice.below(most),
            dice.below(habits.rounds as u32 + 1).into(),
            settings,
        );
    }
}

#[test]
fn any_colonys_fork_has_the_future_of_its_reseeded_checkpoint() {
    for seed in seeds(0..60) {
        println!("SWARM={seed}..{}", seed + 1);
        let dice = &mut Dice::new(seed);
        let (habits, future) = (draw_habits(dice), *dice.pick(&[seed, !seed]).unwrap());
        let [before, after] = [(); 2].map(|()| {
            let engine = *dice.pick(&[Engine::Tasks, Engine::Packed, Engine::Auto]).unwrap();
            Settings::new(seed).engine(engine).threads(1 + dice.below(4) as usize)
        });
        let mut run = habits.found(dice.below(200), &before);
        play(&mut run, dice.below(habits.rounds as u32 + 1).into());
        let saved = save(&run);
        let mut resumed = Simulation::<Keeper>::resume(&saved[..], &after).unwrap();
        resumed.reseed(future).unwrap();
        let mut fork = run.fork(future).unwrap();
        assert!(play(&mut fork, habits.rounds) == play(&mut resumed, habits.rounds));
        assert!(save(&fork) == save(&resumed) && save(&run) == saved);
    }
}

#[test]
fn any_colony_on_free_keeps_its_tallies_and_its_agents_over_a_checkpoint() {
    for seed in seeds(0..60) {
        println!("SWARM={seed}..{}", seed + 1);
        let dice = &mut Dice::new(seed);
        let habits = Habits { seating: Seating::Shuffled, fertility: 0.02, ..draw_habits(dice) };
        let settings = Settings::new(seed).engine(Engine::Free).threads(1 + dice.below(4) as usize);
        let mut first = habits.found(dice.below(60), &settings);
        play(&mut first, dice.below(4).into());
        let mut second = Simulation::<Keeper>::resume(&save(&first)[..], &settings).unwrap();
        assert!(first.agents().eq(second.agents()));
        play(&mut second, habits.rounds);
    }
}

/// It starts on `tasks`, passes 10,000, and then needs a second bucket and a second thread.
#[test]
fn a_colony_grows_from_one_engine_to_many_buckets() {
    let habits = Habits { fertility: 0.35, mortality: 0.01, food: 100_000, ..STEADY };
    let [paused, ended] =
        assert_resumes(habits, 4500, 3, [on(Engine::Auto, 3), on(Engine::Tasks, 2)]);
    assert!(paused > 2 * 16_384 && ended > paused, "{paused}, then {ended}");
}

/// More than one batch is let in side by side, and the food runs out in the middle of a round.
#[test]
fn a_colony_dwindles_from_many_buckets_to_one() {
    let habits = Habits { fertility: 0.01, mortality: 0.3, food: 160_000, ..STEADY };
    let [paused, ended] =
        assert_resumes(habits, 70_001, 1, [on(Engine::Packed, 7), on(Engine::Packed, 2)]);
    assert!(paused > 16_384 && (1..16_384).contains(&ended), "{paused}, then {ended}");
}

/// `tasks` never delegates. The pools run dry one after another, each in the middle of a round.
#[test]
fn the_domes_delegates_serve_as_the_dome_would() {
    let rules =
        Rules::draft().set("pools.weapons", "0.25").unwrap().set("pools.skins", "0.35").unwrap();
    let rules = rules.set("luck.medicine", "40").unwrap().set("pools.medicine", "3").unwrap();
    let scarce = [
        rules.clone().finish().unwrap(),
        rules.set("pools.medicine", "900").unwrap().finish().unwrap(),
    ];
    for rules in scarce {
        let tournament = Tournament::new(rules, Roster::generated(50_001)).unwrap();
        let [in_order, apart] = [on(Engine::Tasks, 2), on(Engine::Packed, 4)].map(|settings| {
            let mut bout = tournament.start(&settings).unwrap();
            bout.record_events(true).unwrap();
            let rounds =
                (0..4).map(|_| (bout.step(), bout.pools(), bout.events().collect::<Vec<_>>()));
            rounds.collect::<Vec<_>>()
        });
        assert!(in_order == apart);
        assert!(apart[1].1.weapons > 0 && apart[3].1.weapons + apart[3].1.skins == 0);
    }
}

#[test]
fn any_habitats_batch_step_equals_the_foragers_own_methods() {
    for seed in seeds(0..100) {
        println!("SWARM={seed}..{}", seed + 1);
        let dice = &mut Dice::new(seed);
        let habitat = Habitat {
            rounds: dice.below(8).into(),
            seating: *dice.pick(&[Seating::Shuffled, Seating::Fixed, Seating::Chosen]).unwrap(),
            food: dice.below(500).into(),
            askers: dice.below(101),
            breeders: dice.below(30),
            delegates: dice.chance(0.5),
            flaw: None,
        };
        let most = *dice.pick(&[4, 70, 300]).unwrap();
        habitat.assert_batch_step(dice.below(most), &Settings::new(seed));
    }
}
