//! A model fitted to data: the values of some parameters that the data allow.

mod abc;
mod curve;
mod data;
mod report;
mod runs;

pub use self::curve::Curve;
pub use self::data::Data;
pub use self::report::{Estimate, Fitted, Verdict};

use self::abc::{SMALLEST_SAMPLE, Summaries};
use self::runs::Player;
use super::range::values_at;
use super::{Configurable, Error, Level, Range, RunOptions};
use crate::agency::Dice;
use crate::input::Problem;
use crate::model::AnyModel;

pub const DEFAULT_RUNS: u64 = 10_000;
pub const RUNS: std::ops::RangeInclusive<u64> = 50..=1_000_000;
/// With more, no number of runs comes near the data in all of them.
const MOST_PARAMETERS: usize = 20;
/// How many of the accepted runs are played again, in full, for the band.
const MOST_REPLAYED: u64 = 200;
/// Beside the data's rounds, the band has about this many.
const ROUNDS_OF_BAND: u64 = 100;

pub struct Fit<'a> {
    pub model: &'a dyn Configurable<Output = AnyModel>,
    pub ranges: &'a [Range],
    pub data: &'a Data,
    pub runs: u64,
    pub seed: u64,
}

impl Fit<'_> {
    /// `played` is called after each run, from any thread.
    pub fn solve(
        &self,
        options: &RunOptions<'_>,
        played: &(dyn Fn() + Sync),
    ) -> Result<Fitted, Error> {
        if self.ranges.len() > MOST_PARAMETERS {
            let why = format!("the fit is above the limit of {MOST_PARAMETERS} parameters");
            return Err(Problem::new(why)
                .help("`study --sobol` tells which matter".to_owned())
                .into());
        }
        let mut dice = Dice::new(self.seed);
        let player = Player::new(self, dice.word(), options, played)?;
        let values: Vec<_> = self.data.series.iter().map(|series| series.values.clone()).collect();
        let (summaries, rounds) = (Summaries::new(&values), self.data.rounds());
        let replayed = (self.runs / 10).min(MOST_REPLAYED);

        let (mut refused, mut gap) = (0, None);
        let stage = |draws: Vec<(u64, Vec<f64>)>| -> Result<_, Error> {
            let summarize = |course: runs::Course| Ok(summaries.of(&course.at_data(self.data)?));
            let results = player.play_all(&draws, &rounds, &summarize)?;
            let mut runs = Vec::new();
            for ((number, place), result) in draws.into_iter().zip(results) {
                match result {
                    Some(Ok(summaries)) => runs.push(abc::Run { number, place, summaries }),
                    Some(Err(absent)) => gap = Some(absent),
                    None => refused += 1,
                }
            }
            Ok(runs)
        };
        let (parameters, runs) = (self.ranges.len(), self.runs - replayed);
        let found = abc::infer(&summaries, parameters, runs, &mut dice, stage)?;
        let found = found.ok_or_else(|| too_few_runs(gap))?;

        // Evenly through the accepted, since the very best would flatter the fit.
        let (accepted, replayed) = (&found.accepted, found.accepted.len().min(replayed as usize));
        let best = (0..replayed).map(|at| &accepted[at * accepted.len() / replayed]);
        let best = best.map(|run| (run.number, run.place.clone()));
        let rounds = with_even_rounds(rounds);
        let courses = player.play_all(&best.collect::<Vec<_>>(), &rounds, &|course| course)?;
        let courses: Vec<_> = courses.into_iter().flatten().collect();
        let (ended, runs) = (runs::common_end(&courses), runs + courses.len() as u64 - refused);
        let takes = |key: &str, value| {
            self.model.build(&[(key, Level::Number(value).as_setting())]).is_ok()
        };
        Ok(Fitted::new(
            self.ranges,
            &takes,
            found.sample.iter().map(|place| values_at(self.ranges, place)).collect(),
            Curve::all(self.data, &rounds, &courses),
            found.data_are_outlier,
            report::Effort { runs, refused, ended },
        ))
    }
}

/// So that a band is smooth however few the data's rounds are.
fn with_even_rounds(mut rounds: Vec<u64>) -> Vec<u64> {
    let last = rounds.last().copied().unwrap_or(0);
    rounds.extend((0..last).step_by(last.div_ceil(ROUNDS_OF_BAND).max(1) as usize));
    rounds.sort_unstable();
    rounds.dedup();
    rounds
}

/// `gap` is a measure and a round at which some run had no value.
fn too_few_runs(gap: Option<(&str, u64)>) -> Problem {
    let (why, help) = match gap {
        Some((measure, round)) => (
            format!(
                "the model cannot produce the data: fewer than {SMALLEST_SAMPLE} runs had all their \
                 values, such as `{measure}` in round {round}"
            ),
            "leave that value out of the data, or change the ranges",
        ),
        None => (
            format!(
                "the model took fewer than {SMALLEST_SAMPLE} of the values drawn from the ranges"
            ),
            "narrow the ranges to values that go together, or give more --runs",
        ),
    };
    Problem::new(why).help(help.to_owned())
}
