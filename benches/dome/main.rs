//! A strike, a round and a tournament on each engine. Run with `cargo bench --bench dome`.

mod million;

use std::hint::black_box;

use criterion::{BatchSize, BenchmarkId, Criterion, Throughput};
use ultradome::agency::{Engine, Settings};
use ultradome::dome::{Armour, BasicShield, Roster, Rules, Skin, Strike, Tournament};

const ENGINES: [Engine; 3] = [Engine::Tasks, Engine::Packed, Engine::Free];

fn tournament_of(gladiators: u32) -> Tournament {
    Tournament::new(Rules::default(), Roster::generated(gladiators)).expect("a valid tournament")
}

/// A strike through the decorator chain, which must not slow down with depth.
fn strike(criterion: &mut Criterion) {
    let mut group = criterion.benchmark_group("strike");
    for layers in [0, 3, 100, 100_000] {
        let kinds = ["iron", "fire", "magic"].into_iter().cycle().take(layers);
        let basic = Armour::new(BasicShield::new(10));
        let mut armour = kinds.fold(basic, |inner, kind| Armour::new(Skin::new(kind, 20, inner)));
        group.bench_function(BenchmarkId::new("layers", layers), |bencher| {
            bencher.iter(|| armour.damage(black_box(Strike::new("iron", 19, "a thrust"))));
        });
    }
}

fn round(criterion: &mut Criterion) {
    const GLADIATORS: u32 = 10_000;
    let tournament = tournament_of(GLADIATORS);
    let mut group = criterion.benchmark_group("first round of 10,000");
    group.sample_size(20).throughput(Throughput::Elements(GLADIATORS.into()));
    for engine in ENGINES {
        let start = || tournament.start(&Settings::new(1).engine(engine)).expect("room");
        group.bench_function(engine.to_string(), |bencher| {
            bencher.iter_batched_ref(start, |bout| bout.step(), BatchSize::PerIteration);
        });
    }
}

fn tournament(criterion: &mut Criterion) {
    for gladiators in [20, 10_000] {
        let tournament = tournament_of(gladiators);
        let mut group = criterion.benchmark_group(format!("tournament of {gladiators}"));
        group.sample_size(10);
        for engine in ENGINES {
            let settings = Settings::new(1).engine(engine);
            group.bench_function(engine.to_string(), |bencher| {
                bencher.iter(|| tournament.play(&settings).expect("a result"));
            });
        }
    }
}

fn main() {
    let mut criterion = Criterion::default().configure_from_args();
    strike(&mut criterion);
    round(&mut criterion);
    tournament(&mut criterion);
    million::million(&mut criterion);
    criterion.final_summary();
}
