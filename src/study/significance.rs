//! The test of whether a share is beyond chance.

use std::f64::consts::TAU;

use serde::Serialize;

/// The chance of calling any of a point's equal contenders unequal.
const FALSE_ALARMS: f64 = 0.05;

/// How a group's wins stand against what its head count would give.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Significance {
    Above,
    Below,
    Chance,
}

impl Significance {
    /// An exact binomial test, made stricter by the number of groups (Bonferroni): among thirty
    /// equals, somebody is always lucky.
    pub fn new(wins: u64, decided: u64, head_count: f64, groups: usize) -> Self {
        // Of two groups, one is above just when the other is below, so that is a single test.
        let tests = if groups == 2 { 1.0 } else { groups as f64 };
        let limit = FALSE_ALARMS / 2.0 / tests;
        if is_improbably_high(wins, decided, head_count, limit) {
            Self::Above
        } else if is_improbably_high(decided - wins, decided, 1.0 - head_count, limit) {
            Self::Below
        } else {
            Self::Chance
        }
    }
}

/// Whether `hits` or more in `tries` have a chance below `limit`.
fn is_improbably_high(hits: u64, tries: u64, chance: f64, limit: f64) -> bool {
    let expected = tries as f64 * chance;
    if hits as f64 <= expected + (expected * (1.0 - chance)).sqrt() {
        return false;
    }
    let misses = tries - hits;
    let ways = ln_factorial(tries) - ln_factorial(hits) - ln_factorial(misses);
    let mut term = (ways + hits as f64 * chance.ln() + misses as f64 * (-chance).ln_1p()).exp();
    let mut tail = 0.0;
    for hits in hits..=tries {
        tail += term;
        if tail >= limit || term <= tail * 1e-12 {
            break;
        }
        term *= (tries - hits) as f64 / (hits + 1) as f64 * chance / (1.0 - chance);
    }
    tail < limit
}

fn ln_factorial(number: u64) -> f64 {
    if number < 20 {
        return ((1..=number).product::<u64>() as f64).ln();
    }
    let n = number as f64;
    n * n.ln() - n + (TAU * n).ln() / 2.0 + 1.0 / (12.0 * n)
}

#[cfg(test)]
mod tests {
    use statrs::distribution::{Binomial, DiscreteCDF};

    use super::*;

    #[test]
    fn the_binomial_test_agrees_with_statrs_at_every_count() {
        for (heads, groups) in [(0.5, 2), (6.0 / 11.0, 2), (0.25, 4), (0.9, 3), (0.01, 100)] {
            let limit = 0.025 / if groups == 2 { 1.0 } else { groups as f64 };
            for runs in [1, 5, 19, 20, 21, 100, 3000] {
                let binomial = Binomial::new(heads, runs).unwrap();
                for wins in 0..=runs {
                    let expected = if wins > 0 && binomial.sf(wins - 1) < limit {
                        Significance::Above
                    } else if binomial.cdf(wins) < limit {
                        Significance::Below
                    } else {
                        Significance::Chance
                    };
                    let found = Significance::new(wins, runs, heads, groups);
                    assert_eq!(found, expected, "{wins} of {runs} at {heads}");
                }
            }
        }
    }

    #[test]
    fn verdicts_turn_where_the_exact_tail_does() {
        // 61 or more heads in 100 have a chance of 0.0176, and 60 or more of 0.0284.
        let verdicts = [39, 40, 60, 61].map(|wins| Significance::new(wins, 100, 0.5, 2));
        assert_eq!(
            verdicts,
            [Significance::Below, Significance::Chance, Significance::Chance, Significance::Above]
        );
        // Somebody in a million must win each run; only four wins in 1000 are a surprise.
        let verdicts = [0, 1, 2, 4].map(|wins| Significance::new(wins, 1000, 1e-6, 1_000_000));
        assert_eq!(
            verdicts,
            [Significance::Chance, Significance::Chance, Significance::Chance, Significance::Above]
        );
        assert_eq!(Significance::new(50, 50, 1.0, 1), Significance::Chance);
        assert_eq!(Significance::new(0, 0, 0.5, 2), Significance::Chance);
    }
}
