//! A fold over a million agents beside a round of them. Run with `cargo bench --bench platform`.

use criterion::{Criterion, Throughput};
use ultradome::agency::{Agent, Rounds, Settings, Simulation, Turn};

const PEOPLE: u32 = 1_000_000;

/// About the cheapest agent that meets anyone, so that a round is as short as it can be.
struct Person {
    coins: u32,
}

impl Agent for Person {
    type Facilitator = Rounds<Self>;
    type Message = u32;
    type Reply = ();

    fn speak(&mut self, turn: &mut Turn<'_, Self>) -> Option<u32> {
        let gift = turn.dice().below(2).min(self.coins);
        self.coins -= gift;
        Some(gift)
    }

    fn hear(&mut self, gift: u32, _: &mut Turn<'_, Self>) -> Option<()> {
        self.coins += gift;
        None
    }
}

fn main() {
    let (rounds, settings) = (Rounds::new(u64::MAX), Settings::new(1));
    let mut run =
        Simulation::from_fn(rounds, PEOPLE, |_| Person { coins: 10 }, &settings).expect("room");
    let mut criterion = Criterion::default().configure_from_args();
    let mut group = criterion.benchmark_group("a million agents");
    group.sample_size(20).throughput(Throughput::Elements(PEOPLE.into()));
    group.bench_function("round", |bencher| bencher.iter(|| run.step()));
    group.bench_function("fold", |bencher| {
        let add = |sum: f64, _, person: &Person| sum + f64::from(person.coins);
        bencher.iter(|| run.fold_agents(|| 0.0, add, |a, b| a + b));
    });
    group.finish();
    criterion.final_summary();
}
