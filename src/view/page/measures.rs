//! The page of a model's study. The scripts of the dome's study draw it.

use std::io::{self, Write};

use serde::Serialize;

use super::RepeatCommand;
use super::shell::Page;
use super::study::ASSETS;
use crate::input::Parameters;
use crate::study::measures::Measures;
use crate::study::{Digits, Grid, Precision, Report};
use crate::view::study::qualifiers;
use crate::view::style::counted;

/// See `web/study/data.js`. A model has no names and no weapons.
#[derive(Serialize)]
struct Data<'a> {
    vary: &'a Grid,
    /// Each name, and the power of ten of the last digit that its intervals support.
    measures: Vec<(&'a str, i32)>,
    points: Vec<PagePoint>,
}

/// The runs, the size, and each measure with the ends of its interval.
#[derive(Serialize)]
struct PagePoint(u64, u32, Vec<[Option<f64>; 3]>);

/// Writes the page of a study that `command` repeats.
pub fn measures(report: &Report<'_, Measures>, command: &str, out: impl Write) -> io::Result<()> {
    let (design, shown) = (report.design, report.shown_measures());
    let digits = |place| Digits::for_means(report.tallies.iter().map(|it| it.estimate(place).mean));
    let points = report.tallies.iter().enumerate().map(|(point, tally)| {
        let figures = shown.iter().map(|&(place, _)| tally.estimate(place).mean.figures());
        PagePoint(tally.runs, design.size_at(point), figures.collect())
    });
    let data = Data {
        vary: &design.grid,
        measures: shown.iter().map(|&(place, name)| (name, digits(place).last)).collect(),
        points: points.collect(),
    };

    let mut facts = vec![format!("seed {}", design.seed), counted(report.runs(), "run")];
    facts.extend((data.points.len() > 1).then(|| counted(data.points.len() as u64, "point")));
    if let Some(Precision::Means(margins)) = report.precision() {
        facts.extend(margins.iter().map(|it| format!("{} to within {}", it.measure, it.within)));
    }
    facts.extend(qualifiers(report));
    let title = format!("A study of {}", design.subject.model);
    let command =
        RepeatCommand::new(command).with_rules(Parameters::new(&design.subject.parameters));
    Page { assets: &ASSETS, title, facts, command: &command }.write(&data, out)
}
