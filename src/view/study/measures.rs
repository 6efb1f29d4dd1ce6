//! A model's study for people: one table, or with a grid a table with bars for each measure.

use std::io::{self, Write};

use crate::input::number::grouped;
use crate::study::measures::{Estimate, Measures};
use crate::study::{Digits, Precision, Report};
use crate::view::style::{Palette, Tone, bar, counted};
use crate::view::table::{Cell, header, write_table};

const BAR: usize = 20;

pub fn write(
    report: &Report<'_, Measures>,
    palette: Palette,
    out: &mut impl Write,
) -> io::Result<()> {
    let subject = &report.design.subject;
    let title = super::title(&format!("A study of {}", subject.model), report);
    writeln!(out, "{}", palette.paint(Tone::Triumph, title))?;
    if let Some(Precision::Means(margins)) = report.precision() {
        for margin in margins {
            let (measure, within) = (&margin.measure, margin.within);
            writeln!(out, "Played until the mean of {measure} was known to within {within}.")?;
        }
    }
    if report.tallies.len() == 1 {
        return one_point(report, palette, out);
    }
    for (place, name) in report.shown_measures() {
        writeln!(out, "\n{}", palette.paint(Tone::Strong, name))?;
        across_points(report, place, palette, out)?;
    }
    Ok(())
}

fn one_point(
    report: &Report<'_, Measures>,
    palette: Palette,
    out: &mut impl Write,
) -> io::Result<()> {
    let (tally, set) = (&report.tallies[0], report.design.grid.label(0));
    let colon = if set.is_empty() { "" } else { ": " };
    let heading = format!("{set}{colon}{}", counted(tally.runs, "run"));
    writeln!(out, "\n{}", palette.paint(Tone::Strong, heading))?;
    let mut rows = vec![header(&["Measure", "mean", "95% interval"])];
    for (place, name) in report.design.subject.named() {
        let estimate = tally.estimate(place);
        let digits = Digits::for_means(std::iter::once(estimate.mean));
        let [mean, interval] = digits.write_mean(estimate.mean).map(Cell::right);
        rows.push(vec![
            Cell::left(format!("  {name}")),
            mean,
            interval,
            absences(estimate, tally.runs),
        ]);
    }
    write_table(rows.iter(), palette, out)
}

fn across_points(
    report: &Report<'_, Measures>,
    place: usize,
    palette: Palette,
    out: &mut impl Write,
) -> io::Result<()> {
    let grid = &report.design.grid;
    let estimates: Vec<_> = report.tallies.iter().map(|tally| tally.estimate(place)).collect();
    let digits = Digits::for_means(estimates.iter().map(|estimate| estimate.mean));
    // Bars start at zero, or at the lowest mean if that is negative.
    let means = estimates.iter().filter_map(|estimate| estimate.mean.mean);
    let (least, most) = (means.clone().fold(0.0, f64::min), means.fold(0.0, f64::max));
    let bar_of = |mean: f64| {
        bar(((mean - least) / (most - least) * BAR as f64).round() as u64, BAR as u64, BAR)
    };
    let row = |(point, &estimate): (usize, &Estimate)| {
        let runs = report.tallies[point].runs;
        let levels = grid.at(point).map(|(_, level)| level.to_string());
        let figures = levels.chain([grouped(runs)]).chain(digits.write_mean(estimate.mean));
        let bar = Cell::left(estimate.mean.mean.map(bar_of).unwrap_or_default());
        figures.map(Cell::right).chain([bar, absences(estimate, runs)]).collect::<Vec<_>>()
    };
    let titles = grid.keys().chain(["runs", "mean", "95% interval"]);
    let titles = titles.map(|title| Cell::right(title).toned(Tone::Faint)).collect();
    write_table(std::iter::once(titles).chain(estimates.iter().enumerate().map(row)), palette, out)
}

fn absences(estimate: Estimate, runs: u64) -> Cell {
    match runs - estimate.count {
        0 => Cell::default(),
        absent => Cell::left(format!("absent in {}", counted(absent, "run"))).toned(Tone::Caution),
    }
}
