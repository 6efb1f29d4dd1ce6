//! Spends the tournaments: on a point for as long as it is in doubt, and on the slopes around one.

use super::{Evaluator, Runs, Search};
use crate::dome::balance::forecast::{Levels, Slopes};
use crate::dome::balance::wins::Wins;

impl<E: Evaluator> Search<'_, E> {
    /// Measures `levels` roughly, and more precisely for as long as they could be the best or fair.
    /// Returns whether they are the best now.
    pub(super) fn try_levels(&mut self, levels: Levels) -> Result<bool, E::Error> {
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
    pub(super) fn measure_slopes(&mut self, distance: f64) -> Result<Option<Slopes>, E::Error> {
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
}
