//! How the sides did under one set of rules, as the result shows it.

use serde::Serialize;

use crate::dome::study::{Plan, Report, Tally};
use crate::study::{self, Share};

#[derive(Clone, Serialize)]
pub struct Measurement {
    pub runs: u64,
    pub stalemates: u64,
    /// `None` without a winner.
    pub gap: Option<f64>,
    #[serde(serialize_with = "study::as_map")]
    pub sides: Vec<(String, Side)>,
}

#[derive(Clone, Serialize)]
pub struct Side {
    /// Of the runs that had a winner.
    #[serde(flatten)]
    pub wins: Share,
    pub fair_share: f64,
}

impl Measurement {
    /// Of a study of one point.
    pub(super) fn new(plan: &Plan, tallies: &[Tally]) -> Self {
        let point =
            Report::new(&plan.design, None, tallies).points().next().expect("a study has a point");
        let decided = point.runs - point.stalemates;
        let sides = point.sides().iter().map(|(name, side)| {
            let fair_share = f64::from(side.gladiators) / f64::from(point.gladiators);
            (name.to_string(), Side { wins: Share::new(side.wins.count, decided), fair_share })
        });
        Self {
            runs: point.runs,
            stalemates: point.stalemates,
            gap: point.gap,
            sides: sides.collect(),
        }
    }

    pub fn is_within(&self, within: f64) -> bool {
        self.gap.is_some_and(|gap| gap <= within)
    }
}
