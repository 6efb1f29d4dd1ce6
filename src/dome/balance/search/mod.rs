//! The search for fair levels: measure the slopes around the best point so far, play the levels that
//! they predict to be fair, and repeat. It knows no game, and uses no clock.

mod descent;
mod sampling;
mod settle;

use std::collections::BTreeMap;

use super::forecast::{Levels, cost};
use super::tunable::Tunable;
use super::wins::{Goal, Wins};
use crate::agency::Dice;

/// Distances are on the scale of [`Tunable::position`]: 0.2 is about a fifth, and 0.7 a doubling.
const FIRST_RADIUS: f64 = 0.7;

/// Plays tournaments for the search.
pub trait Evaluator {
    type Error;

    /// Equal `seed`s give equal dice, and different ones independent dice.
    fn play(&mut self, levels: &Levels, runs: u64, seed: u64) -> Result<Wins, Self::Error>;

    /// Told of each new best point.
    fn improved(&mut self, levels: &Levels, gap: f64);
}

/// How many tournaments each kind of measurement gets.
#[derive(Debug, Clone, Copy)]
pub struct Runs {
    /// To see roughly where a point stands.
    pub rough: u64,
    /// To tell whether it is fair.
    pub precise: u64,
    /// For the whole search.
    pub budget: u64,
}

pub struct Search<'a, E> {
    rules: &'a [Tunable],
    goal: &'a Goal,
    runs: Runs,
    evaluator: &'a mut E,
    dice: Dice,
    measured: BTreeMap<Levels, Wins>,
    best: Levels,
}

impl<'a, E: Evaluator> Search<'a, E> {
    pub fn new(
        rules: &'a [Tunable],
        goal: &'a Goal,
        runs: Runs,
        seed: u64,
        evaluator: &'a mut E,
    ) -> Self {
        let best = rules.iter().map(Tunable::own_level).collect();
        Self {
            rules,
            goal,
            runs,
            evaluator,
            dice: Dice::new(seed),
            measured: BTreeMap::new(),
            best,
        }
    }

    /// Returns fair levels near the user's own, or else the best found.
    pub fn run(mut self) -> Result<Levels, E::Error> {
        let own = self.best.clone();
        self.descend()?;
        if !self.is_within(&self.best, -1.0) {
            self.settle()
        } else if self.is_near(&own, FIRST_RADIUS) {
            Ok(self.best)
        } else {
            self.restart_nearer()
        }
    }

    /// Whether the gap is within the tolerance by this many margins of error.
    fn is_within(&self, levels: &Levels, margins: f64) -> bool {
        let wins = &self.measured[levels];
        self.goal.gap(wins) + margins * self.goal.margin(wins) <= self.goal.within
    }

    /// Of many points that are tried, one will look fair by luck, so a change needs a second margin.
    fn is_fair(&self, levels: &Levels) -> bool {
        let is_own = self.rules.iter().map(Tunable::own_level).eq(levels.iter().copied());
        self.is_within(levels, if is_own { 1.0 } else { 2.0 })
    }

    /// With the margin counted against it, so that a lucky rough measurement does not win.
    fn cost(&self, levels: &Levels) -> f64 {
        let wins = &self.measured[levels];
        let doubt = self.goal.margin(wins) / self.goal.within.min(0.01);
        wins.shares()
            .map_or(f64::INFINITY, |shares| cost(self.goal, self.rules, levels, &shares) + doubt)
    }

    fn is_near(&self, origin: &Levels, reach: f64) -> bool {
        let mut moves = self.rules.iter().zip(origin.iter().zip(&self.best));
        moves.all(|(rule, (&from, &to))| (rule.position(to) - rule.position(from)).abs() <= reach)
    }

    fn play(&mut self, levels: &Levels, runs: u64, seed: u64) -> Result<Wins, E::Error> {
        self.runs.budget -= runs;
        self.evaluator.play(levels, runs, seed)
    }
}
