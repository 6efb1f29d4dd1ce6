//! Many tournaments: who wins how often.
//!
//! A [`Plan`] is a checked grid of points. [`play`] spreads their runs over threads and sums them
//! into one integer [`Tally`] a point, which a [`folder`] can keep and join across shards. A
//! [`Report`] turns tallies into shares and means with their intervals.
//!
//! A run's seed follows from the study's seed and the run's number alone, and integers add up alike
//! in any order. So no result depends on other points, threads, shards or interruptions.

mod crew;
mod design;
pub mod folder;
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

pub use crew::{Crew, Observer, play};
pub use design::{Design, Effort, MOST_RUNS};
pub use plan::{Cast, NO_SWAPPING, Plan};
pub use precision::Precision;
pub use progress::Progress;
pub use report::Report;
pub use shard::Shard;
pub use statistics::{Mean, Share, Verdict};
pub use tally::Tally;
pub use vary::{GLADIATORS, Grid, Level};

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

/// Does all that `merge` does with a folder, and shows nothing.
#[cfg(any(test, fuzzing))]
pub fn check_folder(path: &std::path::Path) -> Result<(), Error> {
    use crate::view::study::{Format, write};

    let merged = folder::merge(path)?;
    let report = Report::new(&merged.design, None, &merged.tallies);
    for format in [Format::Text, Format::Csv, Format::Json] {
        let palette = crate::view::style::Palette::new(true);
        write(&report, format, palette, &mut std::io::sink()).expect("a sink takes anything");
    }
    // Rows are optional, so a folder without them is still sound.
    let _ = merged.write_rows(&mut std::io::sink());
    Ok(())
}

#[cfg(test)]
mod tests {
    use std::path::Path;

    #[test]
    fn the_fuzzers_entry_tells_a_study_folder_from_another() {
        let fixture = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/fixtures/study-format-1");
        super::check_folder(&fixture.join("folder")).unwrap();
        super::check_folder(&fixture).unwrap_err();
    }
}
