//! The search on made-up games whose true shares are known.

use super::forecast::Levels;
use super::search::{Evaluator, Runs, Search};
use super::tunable::Tunable;
use super::wins::{Goal, Wins};
use crate::agency::Dice;

/// Each side wins in proportion to the strength that its level gives it.
struct Game {
    strength: fn(usize, f64) -> f64,
    played: u64,
}

impl Game {
    fn shares(&self, levels: &Levels) -> Vec<f64> {
        let strengths =
            levels.iter().enumerate().map(|(side, &level)| (self.strength)(side, level as f64));
        let total: f64 = strengths.clone().sum();
        strengths.map(|strength| strength / total).collect()
    }
}

impl Evaluator for Game {
    type Error = ();

    fn play(&mut self, levels: &Levels, runs: u64, seed: u64) -> Result<Wins, ()> {
        self.played += runs;
        let mut dice = Dice::new(seed);
        let wins = |share: f64| {
            let normal = (0..12).map(|_| dice.unit()).sum::<f64>() - 6.0;
            let mean = share * runs as f64;
            (mean + normal * (mean * (1.0 - share)).sqrt()).round() as u64
        };
        Ok(Wins { runs, by_side: self.shares(levels).into_iter().map(wins).collect() })
    }

    fn improved(&mut self, _: &Levels, _: f64) {}
}

/// The levels found and their true gap.
fn search(own: &[f64], most: f64, strength: fn(usize, f64) -> f64, seed: u64) -> (Levels, f64) {
    let rules: Vec<_> =
        own.iter().map(|&own| Tunable::new(String::new(), own, 1.0..=most, true)).collect();
    let goal = Goal { fair: vec![1.0 / own.len() as f64; own.len()], within: 0.01 };
    let runs = Runs { rough: 10_000, precise: 80_000, budget: 1_600_000 };
    let mut game = Game { strength, played: 0 };
    let levels = Search::new(&rules, &goal, runs, seed, &mut game).run().unwrap();
    assert!(game.played <= runs.budget);
    let gap = goal.gap_of(&game.shares(&levels));
    (levels, gap)
}

#[test]
fn one_bad_rule_is_mended_alone() {
    for seed in 0..3 {
        let (levels, gap) = search(&[40.0, 40.0, 4.0, 40.0], 1e9, |_, level| level, seed);
        assert!(gap <= 0.01 && levels.iter().all(|level| (37..=42).contains(level)), "{levels:?}");
    }
}

#[test]
fn a_side_that_never_wins_is_brought_back() {
    let (levels, gap) = search(&[60.0, 10.0, 60.0], 1e9, |_, level| (level - 30.0).max(0.0), 1);
    assert!(gap <= 0.01, "{levels:?}");
}

#[test]
fn out_of_reach_it_ends_at_the_limits() {
    for seed in 0..3 {
        let (levels, _) = search(&[5.0, 5.0], 9.0, |side, level| level + 50.0 * side as f64, seed);
        assert_eq!(levels, [9, 1]);
    }
}

#[test]
fn rules_that_change_nothing_are_left_alone() {
    for seed in 0..3 {
        assert_eq!(search(&[20.0, 20.0], 1e9, |side, _| 1.0 + side as f64, seed).0, [20, 20]);
    }
}

#[test]
fn a_fraction_keeps_three_digits_and_the_users_own_value() {
    let pool = Tunable::new(String::new(), 2.345, 0.0..=1e9, false);
    let level = pool.own_level();
    assert_eq!([level, level + 1, 30].map(|level| pool.value(level)), [2.345, 2.36, 0.3]);
    assert_eq!(pool.moved(0, -1.0), 0);
}
