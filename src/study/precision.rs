//! When a point has had enough runs.
//!
//! The intervals are checked only after set numbers of runs, each worked out at the check before.
//! So a point stops at the same run on any threads, and the checks are too few to bias the result.

use std::ops::RangeInclusive;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

use super::statistics::Z;
use super::{MOST_RUNS, Share};
use crate::input::number;

const POINTS: RangeInclusive<f64> = 0.001..=50.0;
/// Fewer would make the intervals of the means unreliable.
const FEWEST_RUNS: u64 = 30;

/// In percentage points.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub struct Precision(pub f64);

impl Precision {
    /// The runs after which a share of 0 or 1, the easiest to know, is known well enough.
    pub fn first_check(self) -> u64 {
        ((Z * Z / self.margin()) as u64).max(FEWEST_RUNS)
    }

    /// About the runs that a share of one half needs, the hardest to know.
    pub fn worst_case(self) -> u64 {
        ((Z * Z / 4.0 / (self.margin() * self.margin())) as u64).max(self.first_check())
    }

    /// When to check again, or `None` if each of `counts` is known well enough as a share of `runs`.
    pub fn next_check(self, runs: u64, counts: impl Iterator<Item = u64>) -> Option<u64> {
        let widest = counts.map(|count| Share::new(count, runs).margin()).fold(0.0, f64::max);
        let excess = widest / self.margin();
        let needed = (runs as f64 * excess * excess) as u64;
        (excess > 1.0 && runs < MOST_RUNS).then(|| needed.max(runs + runs / 50 + 1).min(MOST_RUNS))
    }

    fn margin(self) -> f64 {
        self.0 / 100.0
    }

    pub(super) fn is_valid(self) -> bool {
        POINTS.contains(&self.0)
    }
}

impl FromStr for Precision {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let precision = Self(number::decimal(text.trim().trim_end_matches('%'))?);
        let (least, most) = POINTS.into_inner();
        let refusal = || format!("give percentage points from {least} to {most}");
        precision.is_valid().then_some(precision).ok_or_else(refusal)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::agency::Dice;

    /// Tosses a coin that wins `percent` of the time until the rule says stop.
    fn toss(precision: Precision, percent: u32, dice: &mut Dice) -> (Share, u64) {
        let (mut wins, mut runs, mut check) = (0, 0, Some(precision.first_check()));
        while let Some(goal) = check {
            wins += (runs..goal).filter(|_| dice.below(100) < percent).count() as u64;
            runs = goal;
            check = precision.next_check(runs, [wins, runs - wins].into_iter());
        }
        (Share::new(wins, runs), runs)
    }

    #[test]
    fn intervals_cover_the_truth_95_times_in_100_under_the_stopping_rule() {
        const TRIALS: usize = 2000;
        let mut dice = Dice::new(1);
        for (points, percent) in [(5.0, 50), (5.0, 25), (5.0, 10), (2.0, 3), (10.0, 20), (3.0, 95)]
        {
            let truth = f64::from(percent) / 100.0;
            let covered = (0..TRIALS).filter(|_| {
                let (share, _) = toss(Precision(points), percent, &mut dice);
                assert!(share.margin() <= points / 100.0);
                (share.low..=share.high).contains(&truth)
            });
            let coverage = covered.count() as f64 / TRIALS as f64;
            assert!((0.93..0.975).contains(&coverage), "{percent}% to {points}: {coverage}");
        }
    }

    #[test]
    fn a_certain_outcome_stops_at_the_first_check_and_a_fair_one_near_the_worst_case() {
        let (precision, dice) = (Precision(1.0), &mut Dice::new(1));
        assert_eq!([0, 100].map(|percent| toss(precision, percent, dice).1), [384, 384]);
        assert!((9600..10_100).contains(&toss(precision, 50, dice).1));
    }
}
