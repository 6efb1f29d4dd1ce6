//! How often the intervals hold the truth, and how wide they are, where theory knows the answer.

use super::vectors::quantiles;
use super::*;

const FITS: u64 = 60;

/// Fits data that `model` made at places drawn as the prior says, with errors of this deviation.
/// Returns, for each parameter, the share of the intervals that held it and their median width.
fn calibration<const N: usize>(
    model: fn([f64; N], &mut Dice) -> Vec<f64>,
    error: f64,
    runs: u64,
) -> [(f64, f64); N] {
    let mut results = [(); N].map(|()| (0, Vec::new()));
    for seed in 0..FITS {
        let [mut luck, mut dice] = [seed, seed + FITS].map(Dice::new);
        let truth = [(); N].map(|()| luck.unit());
        let data = model(truth, &mut luck).into_iter().map(|it| luck.normal(it, error)).collect();
        let summaries = Summaries::new(&[data]);
        let mut run = |(number, place): (u64, Vec<f64>)| {
            let values = model(place[..].try_into().unwrap(), &mut luck);
            Run { number, place, summaries: summaries.of(&[values]) }
        };
        let play = |draws: Vec<_>| Ok::<_, ()>(draws.into_iter().map(&mut run).collect());
        let found = infer(&summaries, N, runs, &mut dice, play).unwrap().unwrap();
        for (index, (held, widths)) in results.iter_mut().enumerate() {
            let values = found.sample.iter().map(|place| place[index]).collect();
            let [low, high] = quantiles(values, [0.025, 0.975]);
            *held += u32::from((low..=high).contains(&truth[index]));
            widths.push(high - low);
        }
    }
    results.map(|(held, widths)| (f64::from(held) / FITS as f64, quantiles(widths, [0.5])[0]))
}

/// `best` is the width of the exact interval. Of 60 honest ones, 9 miss one time in 350.
#[track_caller]
fn assert_honest_and_narrow((held, width): (f64, f64), best: f64) {
    assert!(held > 0.86 && (0.8..1.4).contains(&(width / best)), "{held}, {width} for {best}");
}

#[test]
fn a_mean_is_known_as_well_as_theory_allows_and_an_idle_parameter_not_at_all() {
    let model =
        |[mean, _]: [f64; 2], dice: &mut Dice| (0..9).map(|_| dice.normal(mean, 0.06)).collect();
    let [mean, idle] = calibration(model, 0.0, 1000);
    assert_honest_and_narrow(mean, 3.92 * 0.02);
    assert_honest_and_narrow(idle, 0.95);
}

#[test]
fn errors_of_measurement_widen_the_intervals_of_a_model_without_chance() {
    let model = |[slope]: [f64; 1], _: &mut Dice| (0..12).map(|at| slope * f64::from(at)).collect();
    // The squares of 0 to 11 add up to 506.
    assert_honest_and_narrow(calibration(model, 0.2, 1000)[0], 3.92 * 0.2 / 506_f64.sqrt());
}

#[test]
fn a_parameter_that_only_makes_runs_waver_is_found() {
    let model =
        |[size]: [f64; 1], dice: &mut Dice| (0..24).map(|_| dice.normal(0.0, size)).collect();
    assert_honest_and_narrow(calibration(model, 0.0, 1000)[0], 3.92 * 0.55 / 48_f64.sqrt());
}

/// Many runs are then exactly like the data, and nothing tells them apart.
#[test]
fn one_toss_of_a_coin_tells_little() {
    let model = |[odds]: [f64; 1], dice: &mut Dice| vec![f64::from(dice.chance(odds))];
    assert_honest_and_narrow(calibration(model, 0.0, 1000)[0], 0.83);
}

#[test]
fn two_answers_are_both_kept() {
    let model = |[at]: [f64; 1], dice: &mut Dice| vec![dice.normal((at - 0.5).abs(), 0.01)];
    assert_honest_and_narrow(calibration(model, 0.0, 1000)[0], 0.53);
}

/// The regression then has more features than runs, and could pass through every one.
#[test]
fn a_few_runs_of_a_long_series_give_wide_intervals_and_no_false_ones() {
    let model =
        |[mean]: [f64; 1], dice: &mut Dice| (0..60).map(|_| dice.normal(mean, 0.3)).collect();
    for runs in [45, 90, 160] {
        let [(held, width)] = calibration(model, 0.0, runs);
        assert!(held > 0.86 && width > 3.92 * 0.3 / 60_f64.sqrt(), "{runs}: {held}, {width}");
    }
}
