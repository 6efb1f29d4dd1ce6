//! Indices from the tally. A report serializes to what `--format json` prints.

use std::fmt;

use serde::{Serialize, Serializer};

use super::Sobol;
use crate::study::{Mean, Report, Shard};

/// How a measure's variance splits among some parameters and the model's own chance.
/// `Display` writes a line for each.
#[derive(Debug, Clone, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Indices {
    /// The base samples in all of whose runs the measure had a value. The others are left out.
    pub count: u64,
    /// Over the ranges and the seeds; `None` without any such sample.
    pub variance: Option<f64>,
    /// The share that is left once every parameter is known.
    pub noise: Index,
    /// The share that takes several parameters together. It is estimated as what the noise and
    /// the first-order indices leave of 1.
    pub interactions: Index,
    /// The largest total first.
    pub effects: Vec<SobolEffect>,
}

/// What one parameter does to the measure's mean over the seeds.
#[derive(Debug, Clone, PartialEq, Serialize)]
#[non_exhaustive]
pub struct SobolEffect {
    /// The parameter.
    pub key: String,
    /// The ends of its range.
    pub range: [f64; 2],
    /// The share of the variance that it explains alone.
    pub first_order: Index,
    /// The share that it has any part in.
    pub total: Index,
}

/// A share of the variance, from 0 to 1, with its 95% interval.
#[derive(Debug, Clone, Copy, Default, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Index {
    /// `None` if the measure never varied.
    pub value: Option<f64>,
    /// The interval's lower end; `None` also with fewer than two base samples.
    pub low: Option<f64>,
    /// The interval's upper end.
    pub high: Option<f64>,
}

impl Index {
    /// The ratio of a `term` to the variance, which is the first of each block's terms.
    fn new(blocks: &[Vec<f64>], term: impl Fn(&[f64]) -> f64) -> Self {
        let variance: f64 = blocks.iter().map(|terms| terms[0]).sum();
        let share = blocks.iter().map(|terms| term(terms)).sum::<f64>() / variance;
        if !share.is_finite() {
            return Self::default();
        }
        let errors = blocks.iter().map(|terms| (term(terms) - share * terms[0]) / variance);
        let (squares, count) = (errors.map(|it| it * it).sum::<f64>(), blocks.len() as f64);
        let margin = |student: f64| student * (squares * count / (count - 1.0)).sqrt();
        let mean = Mean::new(blocks.len() as u64, share, margin, 0.0..=1.0);
        let [value, low, high] = mean.map(|figure| figure.clamp(0.0, 1.0) + 0.0).figures();
        Self { value, low, high }
    }

    pub(crate) fn as_mean(self) -> Mean {
        Mean { mean: self.value, low: self.low, high: self.high }
    }
}

/// A total is never below its first-order index. If chance has it so, their mean is the better guess.
fn in_order(both: [Index; 2]) -> [Index; 2] {
    let Some((first, total)) = both[0].value.zip(both[1].value).filter(|it| it.0 > it.1) else {
        return both;
    };
    let mean = (first + total) / 2.0;
    both.map(|Index { low, high, .. }| Index {
        value: Some(mean),
        low: low.map(|low| low.min(mean)),
        high: high.map(|high| high.max(mean)),
    })
}

impl Report<'_, Sobol> {
    pub fn indices(&self) -> Indices {
        let (tally, blocks) = (&self.tallies[0], &self.tallies[0].parts());
        let ranges = self.design.subject.ranges.iter().zip((2..).step_by(2));
        let effects = ranges.map(|(range, at)| {
            let both = [at, at + 1].map(|term| Index::new(blocks, |terms| terms[term]));
            let [first_order, total] = in_order(both);
            SobolEffect {
                key: range.key.clone(),
                range: [range.low, range.high],
                first_order,
                total,
            }
        });
        let mut effects: Vec<_> = effects.collect();
        let size = |effect: &SobolEffect| effect.total.value.unwrap_or(0.0);
        effects.sort_by(|one, other| size(other).total_cmp(&size(one)));
        let rest = |terms: &[f64]| terms[0] - terms[1] - terms[2..].iter().step_by(2).sum::<f64>();
        Indices {
            count: tally.complete(),
            variance: blocks.iter().map(|terms| terms[0]).reduce(|sum, part| sum + part),
            noise: Index::new(blocks, |terms| terms[1]),
            // One key has nothing to interact with, whatever chance makes of the terms.
            interactions: Index::new(blocks, |it| if effects.len() > 1 { rest(it) } else { 0.0 }),
            effects,
        }
    }
}

impl Serialize for Report<'_, Sobol> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        #[derive(Serialize)]
        struct Json<'a> {
            #[serde(skip_serializing_if = "Option::is_none")]
            model: &'a Option<String>,
            seed: u64,
            #[serde(skip_serializing_if = "Option::is_none")]
            from: Option<serde_json::Value>,
            measure: &'a str,
            shard: Option<Shard>,
            runs: u64,
            #[serde(flatten)]
            indices: Indices,
        }
        let Sobol { model, measure, baseline, .. } = &self.design.subject;
        let (seed, from) = (self.design.seed, crate::study::measures::origin_in(baseline));
        Json {
            model,
            seed,
            from,
            measure,
            shard: self.shard,
            runs: self.runs(),
            indices: self.indices(),
        }
        .serialize(serializer)
    }
}

impl fmt::Display for Indices {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for SobolEffect { key, first_order, total, .. } in &self.effects {
            writeln!(f, "{key}: first order {}, total {}", first_order.as_mean(), total.as_mean())?;
        }
        writeln!(
            f,
            "interactions: {}\nnoise: {}",
            self.interactions.as_mean(),
            self.noise.as_mean()
        )
    }
}
