//! The page of a model's study: that of the dome's, with measures in place of sides.

use std::io::{self, Write};

use serde_json::json;

use super::RepeatCommand;
use super::model_inputs::with_parameters;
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
    let (mut parameters, mut vary) = (design.subject.parameters.clone(), json!(design.grid));
    let command = &with_parameters(RepeatCommand::new(command), &mut parameters, &mut vary);
    let data = Data {
        vary,
        points: points.collect(),
        measures: shown.iter().map(|&(place, name)| (name, digits(place).last)).collect(),
        ..Data::default()
    };
    let title = format!("A study of {}", design.subject.model);
    Page { assets: &ASSETS, title, facts: facts(report), command }.write(&data, out)
}
