//! The page of a model's study: that of the dome's, with measures in place of sides.

use std::io::{self, Write};

use super::RepeatCommand;
use super::shell::Page;
use super::study::{ASSETS, Data, PagePoint, facts};
use crate::study::measures::Measures;
use crate::study::{Digits, Report};

/// Writes the page of a study that `command` repeats.
pub fn measures(report: &Report<'_, Measures>, command: &str, out: impl Write) -> io::Result<()> {
    let (design, shown) = (report.design, report.shown_measures());
    let digits = |place| Digits::for_means(report.tallies.iter().map(|it| it.estimate(place).mean));
    let points = report.tallies.iter().enumerate().map(|(point, tally)| {
        let figures = shown.iter().map(|&(place, _)| tally.estimate(place).mean.figures());
        PagePoint::of_measures(tally.runs, design.size_at(point), figures.collect())
    });
    let data = Data {
        vary: Some(&design.grid),
        points: points.collect(),
        measures: shown.iter().map(|&(place, name)| (name, digits(place).last)).collect(),
        ..Data::default()
    };
    let title = format!("A study of {}", design.subject.model);
    let command =
        &RepeatCommand::new(command).with_parameters(&mut design.subject.parameters.clone());
    Page { assets: &ASSETS, title, facts: facts(report), command }.write(&data, out)
}
