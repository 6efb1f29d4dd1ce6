//! Many tournaments: who wins how often.
//!
//! A [`Plan`] is a checked grid of points. [`play`] spreads their runs over threads and sums them
//! into one integer [`Tally`] a point, which a [`folder`] can keep and join across shards. A
//! [`Report`] turns tallies into shares and means with their intervals.
//!
//! A run's seed follows from the study's seed and the run's number alone, and integers add up alike
//! in any order. So no result depends on other points, threads, shards or interruptions.

mod design;
pub mod folder;
mod grid;
mod plan;
mod precision;
mod progress;
pub mod report;
pub mod rows;
mod schedule;
mod shard;
mod statistics;
mod tally;
mod vary;
mod workers;

pub use design::{Design, Effort, MOST_RUNS};
pub use grid::{Grid, Level};
pub use plan::{Entrants, GLADIATORS, NO_SWAPPING, Plan, parse_grid};
pub use precision::Precision;
pub use progress::Progress;
pub use report::Report;
pub use shard::Shard;
pub use statistics::{Mean, Share, Significance};
pub use tally::Tally;
pub use workers::{Observer, RunOptions, play};

use crate::input::Problem;
use crate::{agency, input};

#[derive(Debug)]
pub enum Error {
    /// The settings or the folder cannot be used.
    Input(input::Error),
    /// Such as a full disk.
    Write(Problem),
    /// Such as memory being short, or Ctrl-C.
    Engine(agency::Error),
    Interrupted,
}

impl From<input::Error> for Error {
    fn from(error: input::Error) -> Self {
        Self::Input(error)
    }
}

impl From<Problem> for Error {
    fn from(problem: Problem) -> Self {
        Self::Input(problem.into())
    }
}

impl From<agency::Error> for Error {
    fn from(error: agency::Error) -> Self {
        Self::Engine(error)
    }
}
