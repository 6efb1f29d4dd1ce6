//! The search for fair levels: measure the slopes around the best point so far, play the levels that
//! they predict to be fair, and repeat. It knows no game, and uses no clock.

use std::collections::BTreeMap;

use super::forecast::{Forecast, Levels, Slopes, cost, distance, scaled_back};
use super::tunable::Tunable;
use super::wins::{Goal, Wins};
use crate::agency::Dice;

/// Distances are on the scale of [`Tunable::position`]: 0.2 is about a fifth, and 0.7 a doubling.
const PROBE_DISTANCE: f64 = 0.2;
const FIRST_RADIUS: f64 = 0.7;
/// Slopes are measured again this far from where they were taken.
const SLOPES_REACH: f64 = 0.35;
/// Out of reach, a rule's limit is tried if it is this near the user's value: a factor of 4.
const LIMITS_REACH: f64 = 1.4;
/// Predictions that fail in a row before the slopes are measured again.
const MOST_MISSES: u32 = 4;
/// Measurements of the slopes that bring nothing, in a row, before the search gives up.
const MOST_STALLS: i32 = 4;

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

    /// Moves on from the best levels until they are clearly fair, or nothing improves them.
    fn descend(&mut self) -> Result<(), E::Error> {
        self.try_levels(self.best.clone())?;
        let mut stalls = 0;
        while !self.is_over() && stalls < MOST_STALLS {
            let before = self.cost(&self.best);
            // A side that never wins shows no slope nearby, so each stall looks further.
            let distance = PROBE_DISTANCE * 2.5_f64.powi(stalls);
            let Some(slopes) = self.measure_slopes(distance)? else { break };
            self.follow(&slopes, FIRST_RADIUS.max(distance))?;
            if self.is_within(&self.best, 1.0) {
                break;
            }
            stalls = if self.cost(&self.best) < 0.97 * before { 0 } else { stalls + 1 };
        }
        Ok(())
    }

    /// While one rule is more than a step from fair, each step moves the others to meet it. So this
    /// searches again from the same proportions nearer to the user's values, and keeps the better.
    fn restart_nearer(mut self) -> Result<Levels, E::Error> {
        let (first, start) = (self.best.clone(), scaled_back(self.rules, &self.best));
        if start == first || self.runs.budget < self.runs.precise {
            return Ok(first);
        }
        let (first_gap, first_cost) = (self.goal.gap(&self.measured[&first]), self.cost(&first));
        // Forgotten, or the search would go straight back to the first answer.
        self.measured.clear();
        self.best = start;
        self.descend()?;
        let is_nearer = distance(self.rules, &self.best) < distance(self.rules, &first);
        if is_nearer && (self.is_within(&self.best, 1.0) || self.cost(&self.best) < first_cost) {
            return Ok(self.best);
        }
        self.evaluator.improved(&first, first_gap);
        Ok(first)
    }

    /// Out of reach, the best point won by rough measurements, and so partly by luck. This plays
    /// each rule's choices precisely, on the same dice, and keeps only a change that clearly helps.
    fn settle(mut self) -> Result<Levels, E::Error> {
        let (mut best, seed, runs) = (self.best.clone(), self.dice.word(), self.runs.precise);
        let (goal, mut played) = (self.goal, BTreeMap::<Levels, Wins>::new());
        let unfairness = |wins: &Wins| {
            wins.shares().map_or(f64::INFINITY, |shares| goal.unfairness(&shares, 0.0))
        };
        for (index, rule) in self.rules.iter().enumerate() {
            let with = |level| {
                let mut levels = best.clone();
                levels[index] = level;
                levels
            };
            let own = with(rule.own_level());
            let mut choices = vec![own.clone(), best.clone()];
            choices.extend(rule.limits_near_own(LIMITS_REACH).map(with));
            choices.dedup();
            if choices.len() == 1 || choices.len() as u64 * runs > self.runs.budget {
                continue;
            }
            for levels in &choices {
                if !played.contains_key(levels) {
                    played.insert(levels.clone(), self.play(levels, runs, seed)?);
                }
            }
            // Against the fairest of all, so that small losses do not add up over the rules.
            let fairest = played
                .values()
                .min_by(|one, other| unfairness(one).total_cmp(&unfairness(other)))
                .expect("a choice was played");
            let good_enough = unfairness(fairest) + 2.0 * goal.margin(fairest);
            best = match unfairness(&played[&own]) <= good_enough {
                true => own,
                false => choices
                    .into_iter()
                    .min_by(|one, other| {
                        unfairness(&played[one]).total_cmp(&unfairness(&played[other]))
                    })
                    .unwrap_or(own),
            };
        }
        if best != self.best {
            self.evaluator.improved(&best, goal.gap(&played[&best]));
        }
        Ok(best)
    }

    fn is_over(&self) -> bool {
        self.is_fair(&self.best) || self.runs.budget < self.runs.precise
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

    /// Plays what the slopes predict, until they stop being of use.
    fn follow(&mut self, slopes: &Slopes, mut radius: f64) -> Result<(), E::Error> {
        let (origin, mut misses) = (self.best.clone(), 0);
        while !self.is_over() && misses < MOST_MISSES && self.is_near(&origin, SLOPES_REACH) {
            let wins = &self.measured[&self.best];
            let (rules, goal, log_shares) =
                (self.rules, self.goal, wins.log_shares(self.goal.fair.len()));
            let forecast = Forecast { rules, goal, slopes, centre: &self.best, log_shares };
            let is_new = |levels: &Levels| !self.measured.contains_key(levels);
            let Some(levels) = forecast.best(radius, is_new, &mut self.dice) else { break };
            if self.try_levels(levels)? {
                misses = 0;
            } else {
                (misses, radius) = (misses + 1, PROBE_DISTANCE.max(radius / 2.0));
            }
        }
        Ok(())
    }

    fn is_near(&self, origin: &Levels, reach: f64) -> bool {
        let moves = self.rules.iter().zip(origin.iter().zip(&self.best));
        moves
            .into_iter()
            .all(|(rule, (&from, &to))| (rule.position(to) - rule.position(from)).abs() <= reach)
    }

    /// Measures `levels` roughly, and more precisely for as long as they could be the best or fair.
    /// Returns whether they are the best now.
    fn try_levels(&mut self, levels: Levels) -> Result<bool, E::Error> {
        let Runs { rough, precise, .. } = self.runs;
        for total in [rough, precise / 3, precise, 2 * precise] {
            let runs = total.saturating_sub(self.measured.get(&levels).map_or(0, |wins| wins.runs));
            if runs > self.runs.budget {
                break;
            } else if runs > 0 {
                let seed = self.dice.word();
                let wins = self.play(&levels, runs, seed)?;
                self.measured.entry(levels.clone()).or_default().add(wins);
            }
            let (wins, within) = (&self.measured[&levels], self.goal.within);
            let (gap, margin) = (self.goal.gap(wins), self.goal.margin(wins));
            let best_gap = self.goal.gap(&self.measured[&self.best]);
            let is_in_doubt = match total < precise {
                true => gap - margin < best_gap.max(within) && gap < 4.0 * margin.max(within),
                false => gap < within && !self.is_fair(&levels),
            };
            if !is_in_doubt {
                break;
            }
        }
        let is_best = levels == self.best
            || self.is_fair(&levels)
            || self.cost(&levels) < self.cost(&self.best);
        if is_best {
            self.evaluator.improved(&levels, self.goal.gap(&self.measured[&levels]));
            self.best = levels;
        }
        Ok(is_best)
    }

    /// Moves each rule down and up by `distance`. Nothing, if the budget does not allow it.
    fn measure_slopes(&mut self, distance: f64) -> Result<Option<Slopes>, E::Error> {
        if 2 * self.rules.len() as u64 * self.runs.rough + self.runs.precise > self.runs.budget {
            return Ok(None);
        }
        let (centre, mut probes) = (self.best.clone(), Vec::new());
        for (index, rule) in self.rules.iter().enumerate() {
            // Both sides of a slope get the same dice, which cancels some of the chance.
            let seed = self.dice.word();
            let mut probe = |distance| {
                let mut levels = centre.clone();
                levels[index] = rule.moved(centre[index], distance);
                self.probe(&centre, levels, seed).map(|(levels, wins)| (levels[index], wins))
            };
            probes.push([probe(-distance)?, probe(distance)?]);
        }
        // A probe may be better than anything predicted, as when the centre has no winner at all.
        let best_probe =
            self.measured.keys().min_by(|one, other| self.cost(one).total_cmp(&self.cost(other)));
        if let Some(levels) =
            best_probe.filter(|levels| self.cost(levels) < self.cost(&centre)).cloned()
        {
            self.try_levels(levels)?;
        }
        Ok(Some(Slopes::new(self.rules, &probes, self.goal.fair.len())))
    }

    /// The wins at `levels`, or the centre and its wins if nobody wins there.
    fn probe(
        &mut self,
        centre: &Levels,
        levels: Levels,
        seed: u64,
    ) -> Result<(Levels, Wins), E::Error> {
        if !self.measured.contains_key(&levels) {
            let wins = self.play(&levels, self.runs.rough, seed)?;
            self.measured.insert(levels.clone(), wins);
        }
        let levels = if self.measured[&levels].decided() > 0 { levels } else { centre.clone() };
        let wins = self.measured[&levels].clone();
        Ok((levels, wins))
    }

    fn play(&mut self, levels: &Levels, runs: u64, seed: u64) -> Result<Wins, E::Error> {
        self.runs.budget -= runs;
        self.evaluator.play(levels, runs, seed)
    }
}
