//! Chooses the answer when no fair levels were found.

use std::collections::BTreeMap;

use super::{Evaluator, Search};
use crate::dome::balance::forecast::Levels;
use crate::dome::balance::wins::Wins;

/// A rule's limit is tried if it is this near the user's value: a factor of 4.
const LIMITS_REACH: f64 = 1.4;

impl<E: Evaluator> Search<'_, E> {
    /// The best point won by rough measurements, and so partly by luck. This plays
    /// each rule's choices precisely, on the same dice, and keeps only a change that clearly helps.
    pub(super) fn settle(mut self) -> Result<Levels, E::Error> {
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
}
