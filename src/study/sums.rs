//! Exact sums of values and of their squares. Unlike sums of floats, they are the same in any
//! order, so threads, shards and interruptions cannot change a digit.

use serde::{Deserialize, Serialize};

use super::Mean;

/// For whole numbers. Their count is kept elsewhere.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Sums(pub u128, pub u128);

impl Sums {
    pub fn count(&mut self, value: u64) {
        self.add(Self(value.into(), u128::from(value).pow(2)));
    }

    /// No study comes near the limit, but a forged file may.
    pub fn add(&mut self, other: Self) {
        *self = Self(self.0.saturating_add(other.0), self.1.saturating_add(other.1));
    }

    /// The mean of `values` values that lie between 0 and `most`, as its interval then does.
    pub fn mean(self, values: u64, most: f64) -> Mean {
        let (Self(sum, squares), count) = (self, values as f64);
        // In integers where they suffice, since the two terms may be nearly equal.
        let exact = || squares.checked_mul(values.into())?.checked_sub(sum.checked_mul(sum)?);
        let rough = || (squares as f64 * count - sum as f64 * sum as f64).max(0.0);
        let spread = exact().map_or_else(rough, |spread| spread as f64);
        let margin = |student: f64| student * (spread / (count - 1.0)).sqrt() / count;
        Mean::new(values, sum as f64 / count, margin, 0.0..=most)
    }
}
