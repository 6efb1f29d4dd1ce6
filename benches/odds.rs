//! The exact odds against the length of the scripts. Run with `cargo bench --bench odds`.

use criterion::{BenchmarkId, Criterion, Throughput};
use ultradome::duel::{Duel, Script};

/// Walks to the middle, drinks both potions, attacks `attacks` times and pushes at the opponent for
/// the rest of its `commands`.
fn script(way: &str, attacks: usize, commands: usize) -> Script {
    let step = format!("move({way})");
    let opening = [&*step; 4].into_iter().chain(["drink(defense)", "drink(power)"]);
    let rest = std::iter::repeat_n("attack", attacks).chain(std::iter::repeat(&*step));
    let lines: Vec<_> = opening.chain(rest).take(commands).collect();
    lines.join("\n").parse().expect("a valid script")
}

fn main() {
    let mut criterion = Criterion::default().sample_size(10).configure_from_args();
    // A constant fight is decided, to the last bit of an `f64`, within some thousand turns. A
    // skirmish leaves its positions undecided to the last turn, which is the slow case.
    for (name, attacks) in [("constant fighting", usize::MAX), ("skirmish, then pushing", 12)] {
        let mut group = criterion.benchmark_group(name);
        for commands in [100, 1000, 10_000, 100_000] {
            let [orc, knight] = ["east", "west"].map(|way| script(way, attacks, commands));
            let duel = Duel::new(&orc, &knight);
            group.throughput(Throughput::Elements(2 * commands as u64));
            group.bench_function(BenchmarkId::from_parameter(commands), |b| b.iter(|| duel.odds()));
        }
    }
    criterion.final_summary();
}
