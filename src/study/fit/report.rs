//! What a fit found, and what a reader must know beside it.

use serde::Serialize;

use super::abc::vectors::{dot, mean, quantiles};
use super::curve::{Curve, INTERVAL};
use crate::input::number::grouped;
use crate::study::{Digits, Level, Mean, Range};

/// An interval that spans more of its range than this does not pin the parameter down.
const WIDEST_PINNED: f64 = 0.5;
/// A sample piles up at an end if its interval stops within this part of its width from there.
const NEAR_END: f64 = 0.05;
/// From this correlation on, two parameters make up for each other.
const TRADE_OFF: f64 = 0.8;

/// Whether the model takes a value for a key.
type Takes<'a> = &'a dyn Fn(&str, f64) -> bool;

pub struct Fitted {
    pub estimates: Vec<Estimate>,
    /// Each draw has a value for each estimate.
    pub sample: Vec<Vec<f64>>,
    pub curves: Vec<Curve>,
    pub verdict: Verdict,
    pub effort: Effort,
}

pub struct Effort {
    pub runs: u64,
    /// The draws that the model's own check refused.
    pub refused: u64,
    /// The round after which most runs halted, if the data go on.
    pub ended: Option<u64>,
}

#[derive(Clone, Copy, PartialEq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Verdict {
    /// The data could be one more run.
    Fits,
    /// They could, with small errors of measurement.
    FitsWithError,
    CannotProduce,
}

#[derive(Serialize)]
pub struct Estimate {
    #[serde(skip)]
    pub key: String,
    pub median: Level,
    pub low: Level,
    pub high: Level,
    pub range: [Level; 2],
    pub pinned_down: bool,
    /// `low` or `high`.
    pub at_range_end: Option<&'static str>,
    /// Whether the model takes no value beyond that end.
    #[serde(skip)]
    is_at_limit: bool,
    #[serde(skip)]
    pub digits: Digits,
    #[serde(skip)]
    figures: Mean,
}

impl Estimate {
    fn new(range: &Range, values: Vec<f64>, takes: Takes<'_>) -> Self {
        let [low, median, high] = quantiles(values, INTERVAL);
        let width = range.high - range.low;
        let pinned_down = high - low <= WIDEST_PINNED * width;
        // An interval that is too wide to tell much reaches an end by its width alone.
        let piles_up = |end: f64, near: f64| {
            (near - end).abs() <= NEAR_END * (high - low) + 1e-9 * width
                && (pinned_down || (median - end).abs() < width / 5.0)
        };
        let step = if range.is_whole { 1.0 } else { 1e-6 * width };
        let ends = [("low", range.low, low, -step), ("high", range.high, high, step)];
        let end = ends.into_iter().find(|it| piles_up(it.1, it.2));
        let figures = Mean { mean: Some(median), low: Some(low), high: Some(high) };
        let digits = Digits::for_means(std::iter::once(figures));
        Self {
            key: range.key.clone(),
            median: Level::Number(median),
            low: Level::Number(low),
            high: Level::Number(high),
            range: [range.low, range.high].map(Level::Number),
            pinned_down,
            at_range_end: end.map(|it| it.0),
            is_at_limit: end.is_some_and(|(_, end, _, step)| !takes(&range.key, end + step)),
            digits: if range.is_whole { Digits { last: 0 } } else { digits },
            figures,
        }
    }

    /// The median and the interval, with the digits that they support.
    pub fn written(&self) -> [String; 2] {
        let write = |figure: Option<f64>| self.digits.write(figure.unwrap_or_default());
        let [median, low, high] = self.figures.figures().map(write);
        [median, format!("{low} to {high}")]
    }

    fn warnings(&self) -> impl Iterator<Item = String> {
        let Self { key, range: [low, high], .. } = self;
        let loose = format!(
            "The data do not pin {key} down: its interval spans most of its range, {low} to {high}."
        );
        let at_end = self.at_range_end.map(|side| {
            let end = if side == "low" { low } else { high };
            let more = if self.is_at_limit {
                "which is the model's limit of"
            } else {
                "and may be beyond"
            };
            format!("The answer for {key} lies at the {side} end of its range, {more} {end}.")
        });
        (!self.pinned_down).then_some(loose).into_iter().chain(at_end)
    }
}

impl Fitted {
    pub(super) fn new(
        ranges: &[Range],
        takes: Takes<'_>,
        sample: Vec<Vec<f64>>,
        curves: Vec<Curve>,
        data_are_outlier: bool,
        effort: Effort,
    ) -> Self {
        let estimate = |(index, range)| Estimate::new(range, column(&sample, index), takes);
        let estimates = ranges.iter().enumerate().map(estimate).collect();
        let verdict = match data_are_outlier {
            true if curves.iter().any(|curve| curve.misses_widely) => Verdict::CannotProduce,
            true => Verdict::FitsWithError,
            false => Verdict::Fits,
        };
        Self { estimates, sample, curves, verdict, effort }
    }

    /// Sentences, the gravest first.
    pub fn warnings(&self) -> Vec<String> {
        let ended = self.effort.ended.map(|round| {
            let round = grouped(round);
            format!("The runs end after round {round}, so later data are held against their last values.")
        });
        let refused = Some(self.effort.refused).filter(|&count| count > 0).map(|count| {
            format!(
                "The model refused {} of the draws from the ranges, which were left out.",
                grouped(count)
            )
        });
        let all = self.misfit().into_iter().chain(ended);
        let all = all.chain(self.estimates.iter().flat_map(Estimate::warnings));
        all.chain(self.trade_offs()).chain(refused).collect()
    }

    fn misfit(&self) -> Option<String> {
        let misses = |only_wide: bool| {
            let curves = self.curves.iter().filter(|curve| curve.misses_widely || !only_wide);
            let miss = |it: &Curve| format!("{} by about {}", it.measure, two_digits(it.miss));
            curves.map(miss).collect::<Vec<_>>().join(", ")
        };
        match self.verdict {
            Verdict::Fits => None,
            Verdict::FitsWithError => Some(format!(
                "The fit misses {}, which is more than the model's own chance explains. \
                 The intervals allow for that as error of measurement.",
                misses(false)
            )),
            Verdict::CannotProduce => Some(format!(
                "The model cannot produce the data within these ranges: the nearest runs miss {}. \
                 Do not rely on the intervals.",
                misses(true)
            )),
        }
    }

    /// Why a parameter is not pinned down, if another can make up for it.
    fn trade_offs(&self) -> impl Iterator<Item = String> {
        let all = 0..self.estimates.len();
        let pairs = all.flat_map(|other| (0..other).map(move |one| [one, other]));
        pairs.filter_map(|pair| {
            let [one, other] = pair.map(|index| &self.estimates[index]);
            let correlation = || correlation(pair.map(|index| column(&self.sample, index)));
            (!(one.pinned_down && other.pinned_down) && correlation().abs() >= TRADE_OFF).then(
                || {
                    format!(
                        "{} and {} make up for each other: fix one to learn the other.",
                        one.key, other.key
                    )
                },
            )
        })
    }
}

fn column(sample: &[Vec<f64>], index: usize) -> Vec<f64> {
    sample.iter().map(|draw| draw[index]).collect()
}

fn correlation(columns: [Vec<f64>; 2]) -> f64 {
    let [one, other] = columns.map(|values| {
        let centre = mean(values.iter().copied());
        values.iter().map(|value| value - centre).collect::<Vec<_>>()
    });
    dot(&one, &other) / (dot(&one, &one) * dot(&other, &other)).sqrt()
}

fn two_digits(size: f64) -> String {
    let around = Mean { mean: Some(0.0), low: Some(-size), high: Some(size) };
    Digits::for_means(std::iter::once(around)).write(size)
}
