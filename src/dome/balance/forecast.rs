//! Predicts the shares near a measured point, and picks the levels that are worth playing next.

use super::tunable::Tunable;
use super::wins::{Goal, Wins};
use crate::agency::Dice;

/// A level for each tunable rule.
pub type Levels = Vec<i64>;

/// The search aims at this part of the tolerance, and leaves the rest for sampling error.
const AIM: f64 = 0.4;
/// What a change of the rules costs, in points of unfairness for a unit of [`distance`].
const COST_OF_CHANGE: f64 = 0.5;
const ANNEALING_STEPS: u32 = 20_000;

/// How the logarithm of each side's share changes with the position of each rule. Logarithms,
/// because a share that is near 0 grows by factors and not by steps.
pub struct Slopes(Vec<Vec<f64>>);

impl Slopes {
    /// From a lower and a higher level of each rule, with their wins.
    pub fn new(rules: &[Tunable], probes: &[[(i64, Wins); 2]], sides: usize) -> Self {
        let slopes = |(rule, [(low, below), (high, above)]): (&Tunable, &[(i64, Wins); 2])| {
            let span = rule.position(*high) - rule.position(*low);
            let rises = above.log_shares(sides).into_iter().zip(below.log_shares(sides));
            rises
                .map(|(above, below)| if span > 0.0 { (above - below) / span } else { 0.0 })
                .collect()
        };
        Self(rules.iter().zip(probes).map(slopes).collect())
    }
}

pub struct Forecast<'a> {
    pub rules: &'a [Tunable],
    pub goal: &'a Goal,
    pub slopes: &'a Slopes,
    /// The measured point that the slopes are applied from.
    pub centre: &'a Levels,
    pub log_shares: Vec<f64>,
}

impl Forecast<'_> {
    pub fn shares(&self, levels: &Levels) -> Vec<f64> {
        let mut shares = self.log_shares.clone();
        for (index, rule) in self.rules.iter().enumerate() {
            if levels[index] != self.centre[index] {
                let change = rule.position(levels[index]) - rule.position(self.centre[index]);
                shares
                    .iter_mut()
                    .zip(&self.slopes.0[index])
                    .for_each(|(log, slope)| *log += slope * change);
            }
        }
        shares.iter_mut().for_each(|share| *share = libm::exp(*share));
        let total: f64 = shares.iter().sum();
        shares.iter_mut().for_each(|share| *share /= total);
        shares
    }

    /// The cheapest levels that are `new`, with no rule further than `radius` from the centre.
    /// Whole numbers leave many local minima, so this is simulated annealing.
    pub fn best(
        &self,
        radius: f64,
        is_new: impl Fn(&Levels) -> bool,
        dice: &mut Dice,
    ) -> Option<Levels> {
        let cost = |levels: &Levels| cost(self.goal, self.rules, levels, &self.shares(levels));
        let mut current = (self.centre.clone(), cost(self.centre));
        let mut best: Option<(Levels, f64)> = None;
        for step in 0..ANNEALING_STEPS {
            let temperature = 0.5 * libm::pow(0.01, f64::from(step) / f64::from(ANNEALING_STEPS));
            let levels = self.neighbour(&current.0, radius, dice);
            let next = cost(&levels);
            if best.as_ref().is_none_or(|best| next < best.1) && is_new(&levels) {
                best = Some((levels.clone(), next));
            }
            if dice.unit() < libm::exp((current.1 - next) / temperature) {
                current = (levels, next);
            }
        }
        best.map(|(levels, _)| levels)
    }

    /// Moves one to three rules, mostly by little.
    fn neighbour(&self, levels: &Levels, radius: f64, dice: &mut Dice) -> Levels {
        let mut levels = levels.clone();
        for _ in 0..=dice.below(3) {
            let index = dice.below(levels.len() as u32) as usize;
            let (rule, centre, draw) =
                (&self.rules[index], self.centre[index], 2.0 * dice.unit() - 1.0);
            let moved = rule.moved(levels[index], radius * draw * draw * draw);
            levels[index] = moved.clamp(rule.moved(centre, -radius), rule.moved(centre, radius));
        }
        levels
    }
}

/// What the search makes small: unfairness in points, and the distance from the user's rules.
pub fn cost(goal: &Goal, rules: &[Tunable], levels: &Levels, shares: &[f64]) -> f64 {
    let point = goal.within.min(0.01);
    goal.unfairness(shares, AIM * goal.within) / point + COST_OF_CHANGE * distance(rules, levels)
}

/// Mostly the sum of the relative changes, so that one bad rule is mended alone. A little of their
/// squares spreads a change that several rules could make equally well.
pub fn distance(rules: &[Tunable], levels: &Levels) -> f64 {
    let changes = rules
        .iter()
        .zip(levels)
        .map(|(rule, &level)| (rule.position(level) - rule.position(rule.own_level())).abs());
    changes.map(|change| change + 0.25 * change * change).sum()
}

/// The nearest to the user's rules of `levels` and their multiples that restore one rule's value.
pub fn scaled_back(rules: &[Tunable], levels: &Levels) -> Levels {
    let values = || rules.iter().zip(levels).map(|(rule, &level)| (rule, rule.value(level)));
    let factors =
        values().map(|(rule, value)| rule.own / value).filter(|factor| factor.is_normal());
    let scaled = |factor: f64| values().map(|(rule, value)| rule.level(value * factor)).collect();
    factors.map(scaled).fold(levels.clone(), |nearest, next| {
        if distance(rules, &next) < distance(rules, &nearest) { next } else { nearest }
    })
}
