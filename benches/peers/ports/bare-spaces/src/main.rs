//! `bare-spaces MODEL SIZE [RUNS]`: the three standard spatial models with no framework, on one
//! thread. It prints the turns of all runs, and each measure's mean and deviation at their ends.

mod flocking;
mod schelling;
mod wolf_sheep;

use std::process::ExitCode;

use rules::Dice;

const USAGE: &str = "usage: bare-spaces schelling|wolf_sheep|flocking small|large|huge [RUNS]";

struct Run {
    turns: u64,
    measures: Vec<(&'static str, f64)>,
}

fn play(model: &str, size: &str, dice: &mut Dice) -> Option<Run> {
    let size = ["small", "large", "huge"].iter().position(|&known| known == size)?;
    match model {
        "schelling" => Some(schelling::play(&schelling::SIZES[size], dice)),
        "wolf_sheep" => Some(wolf_sheep::play(&wolf_sheep::SIZES[size], dice)),
        "flocking" => Some(flocking::play(&flocking::SIZES[size], dice)),
        _ => None,
    }
}

fn play_all(words: &[String]) -> Option<Vec<Run>> {
    let [model, size, rest @ ..] = words else { return None };
    let runs =
        rest.first().map_or(Some(1), |runs| runs.parse().ok().filter(|&runs: &u32| runs > 0))?;
    let mut dice = Dice::with_seed(1);
    (0..runs).map(|_| play(model, size, &mut dice)).collect()
}

fn main() -> ExitCode {
    let Some(runs) = play_all(&std::env::args().skip(1).collect::<Vec<_>>()) else {
        eprintln!("{USAGE}");
        return ExitCode::from(2);
    };
    let count = runs.len() as f64;
    let summary = |(index, (name, _)): (usize, &(&str, f64))| {
        let sum = |term: &dyn Fn(f64) -> f64| {
            runs.iter().map(|run| term(run.measures[index].1)).sum::<f64>()
        };
        let mean = sum(&|value| value) / count;
        let deviation = (sum(&|value| (value - mean).powi(2)) / (count - 1.0).max(1.0)).sqrt();
        format!(r#","{name}":{{"mean":{mean},"sd":{deviation}}}"#)
    };
    let measures: String = runs[0].measures.iter().enumerate().map(summary).collect();
    let turns: u64 = runs.iter().map(|run| run.turns).sum();
    println!(r#"{{"runs":{count},"turns":{turns}{measures}}}"#);
    ExitCode::SUCCESS
}
