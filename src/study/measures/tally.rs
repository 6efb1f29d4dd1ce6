//! What the measures of some runs add up to.

use serde::{Deserialize, Serialize};

use super::Estimate;
use crate::study::{FloatSums, Tally};

#[derive(Debug, Clone, Default, Serialize, Deserialize)]
pub struct MeasureTally {
    pub runs: u64,
    /// One for each value of a run; none before the first run.
    sums: Vec<FloatSums>,
}

impl MeasureTally {
    /// Counts one run. Its values are finite or absent.
    pub fn count(&mut self, values: impl AsRef<[Option<f64>]>) {
        let values = values.as_ref();
        self.runs += 1;
        self.sums.resize_with(values.len(), FloatSums::default);
        for (sums, value) in self.sums.iter_mut().zip(values) {
            value.iter().for_each(|&value| sums.count(value));
        }
    }

    /// Counts one run with two values, and the second less the first as a third.
    pub fn count_pair(&mut self, pair: [Option<f64>; 2]) {
        self.count([pair[0], pair[1], None]);
        if let [Some(from), Some(to)] = pair {
            self.sums[2].count_difference(from, to);
        }
    }

    pub fn estimate(&self, place: usize) -> Estimate {
        let estimate = |sums: &FloatSums| Estimate { mean: sums.mean(), count: sums.values() };
        self.sums.get(place).map(estimate).unwrap_or_default()
    }

    /// Whether a tally that was read back adds up, for runs of this many values.
    pub fn fits(&self, values: usize) -> bool {
        self.sums.len() == if self.runs == 0 { 0 } else { values }
            && self.sums.iter().all(|sums| sums.values() <= self.runs)
    }
}

impl Tally for MeasureTally {
    fn runs(&self) -> u64 {
        self.runs
    }

    fn add(&mut self, other: &Self) {
        self.runs += other.runs;
        self.sums.resize_with(self.sums.len().max(other.sums.len()), FloatSums::default);
        self.sums.iter_mut().zip(&other.sums).for_each(|(sums, more)| sums.add(more));
    }
}
