//! Moves towards fair levels, along the slopes around the best ones so far.

use super::{Evaluator, FIRST_RADIUS, Search};
use crate::dome::balance::forecast::{Forecast, Levels, Slopes, distance, scaled_back};

/// How far each rule is first moved to measure its slope.
const PROBE_DISTANCE: f64 = 0.2;
/// Slopes are measured again this far from where they were taken.
const SLOPES_REACH: f64 = 0.35;
/// Predictions that fail in a row before the slopes are measured again.
const MOST_MISSES: u32 = 4;
/// Measurements of the slopes that bring nothing, in a row, before the search gives up.
const MOST_STALLS: i32 = 4;

impl<E: Evaluator> Search<'_, E> {
    /// Moves on from the best levels until they are clearly fair, or nothing improves them.
    pub(super) fn descend(&mut self) -> Result<(), E::Error> {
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
    pub(super) fn restart_nearer(mut self) -> Result<Levels, E::Error> {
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

    fn is_over(&self) -> bool {
        self.is_fair(&self.best) || self.runs.budget < self.runs.precise
    }
}
