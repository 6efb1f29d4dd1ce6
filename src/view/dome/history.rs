//! The totals for the charts: every round of a short tournament, evenly spaced ones of a long one.

use serde::Serialize;

use crate::dome::Pools;
use crate::record::dome::Totals;

const MOST_SAMPLES: usize = 1500;

#[derive(Serialize)]
pub struct Sample {
    round: u64,
    living: u32,
    pools: Pools,
    held: Vec<u32>,
    /// The living of each team that is charted.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    teams: Vec<u32>,
}

impl Sample {
    pub fn new(&Totals { round, living, pools }: &Totals, held: &[u32], teams: &[u32]) -> Self {
        Self { round, living, pools, held: held.to_vec(), teams: teams.to_vec() }
    }
}

#[derive(Default)]
pub struct History {
    spaced: Vec<Sample>,
    /// The last sample, if it fell between two spaced ones.
    latest: Option<Sample>,
    seen: u64,
    /// How often every other sample has been dropped.
    halvings: u32,
}

impl History {
    pub fn add(&mut self, sample: Sample) {
        if self.spaced.len() == MOST_SAMPLES {
            self.spaced = self.spaced.drain(..).step_by(2).collect();
            self.halvings += 1;
        }
        self.latest = Some(sample);
        if self.seen.trailing_zeros() >= self.halvings {
            self.spaced.extend(self.latest.take());
        }
        self.seen += 1;
    }

    pub fn samples(&self) -> impl Iterator<Item = &Sample> {
        self.spaced.iter().chain(&self.latest)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn samples_are_few_evenly_spaced_and_reach_both_ends() {
        let pools = Pools { weapons: 0, skins: 0, medicine: 0 };
        let mut history = History::default();
        for round in 0..7000 {
            history.add(Sample::new(&Totals { round, living: 2, pools }, &[2], &[]));
            let rounds: Vec<_> = history.samples().map(|sample| sample.round).collect();
            let step = rounds.get(1).map_or(1, |&second| second as usize);
            let evenly = (0..round).step_by(step).chain([round]);
            assert!(rounds.len() <= MOST_SAMPLES && evenly.eq(rounds), "after round {round}");
        }
    }
}
