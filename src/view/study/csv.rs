//! A report in long form: one row for each point and measure.

use std::io::{self, Write};

use crate::dome::study as dome;
use crate::study::measures::Measures;
use crate::study::rows::{Plain, cell, level_cell};
use crate::study::sensitivity::Sensitivity;
use crate::study::{Grid, Level, Report};

type Figures = [Option<f64>; 3];

pub fn tournaments(report: &dome::Report<'_>, out: &mut impl Write) -> io::Result<()> {
    header(&report.design.grid, "", out)?;
    for point in report.points() {
        let mut row = rows_of(&point.set, point.runs, out);
        for (name, side) in &point.wins_by_name {
            row("wins_by_name", name, side.wins.figures())?;
        }
        for (name, side) in &point.wins_by_name {
            row("head_count_share", name, [Some(side.head_count_share); 3])?;
        }
        for (team, side) in &point.wins_by_team {
            row("wins_by_team", team, side.wins.figures())?;
        }
        for (team, side) in &point.wins_by_team {
            row("team_head_count_share", team, [Some(side.head_count_share); 3])?;
        }
        for (name, line) in &point.standings {
            row("place", name, line.place.figures())?;
            row("kills", name, line.kills.figures())?;
            row("rounds_survived", name, line.rounds_survived.figures())?;
            line.points.map(|points| row("points", name, [Some(points as f64); 3])).transpose()?;
        }
        for &(weapon, share) in &point.wins_by_weapon {
            row("wins_by_weapon", weapon, share.figures())?;
        }
        row("stalemate_share", "", point.stalemate_share.figures())?;
        row("rounds", "", point.rounds.figures())?;
        row("turns", "", point.turns.figures())?;
        row("winner_health", "", point.winner_health.figures())?;
    }
    Ok(())
}

pub fn measures(report: &Report<'_, Measures>, out: &mut impl Write) -> io::Result<()> {
    header(&report.design.grid, "set.", out)?;
    for (point, tally) in report.tallies.iter().enumerate() {
        let set: Vec<_> = report.design.grid.at(point).collect();
        let mut row = rows_of(&set, tally.runs, out);
        for (place, name) in report.design.subject.named() {
            row(name, "", tally.estimate(place).mean.figures())?;
        }
    }
    Ok(())
}

pub fn effects(report: &Report<'_, Sensitivity>, out: &mut impl Write) -> io::Result<()> {
    writeln!(out, "key,value,down,up,runs,mean_down,mean_up,difference,low,high")?;
    for effect in report.effects() {
        let (key, down, up) = (cell(effect.key), &effect.down, &effect.up);
        write!(out, "{key},{},{},{},{}", effect.value, down.value, up.value, effect.runs)?;
        let means = [down.measure.mean, up.measure.mean];
        end_row(means.into_iter().chain(effect.difference.figures()), out)?;
    }
    Ok(())
}

fn header(grid: &Grid, prefix: &str, out: &mut impl Write) -> io::Result<()> {
    grid.keys().try_for_each(|key| write!(out, "{},", cell(&format!("{prefix}{key}"))))?;
    writeln!(out, "runs,measure,name,value,low,high")
}

/// Returns what writes one row of this point, from its measure, name and figures.
fn rows_of<'a, W: Write>(
    set: &[(&str, &Level)],
    runs: u64,
    out: &'a mut W,
) -> impl FnMut(&str, &str, Figures) -> io::Result<()> + use<'a, W> {
    let levels: String = set.iter().map(|(_, level)| level_cell(level) + ",").collect();
    move |measure, name, figures| {
        write!(out, "{levels}{runs},{},{}", cell(measure), cell(name))?;
        end_row(figures, out)
    }
}

fn end_row(figures: impl IntoIterator<Item = Option<f64>>, out: &mut impl Write) -> io::Result<()> {
    figures.into_iter().try_for_each(|figure| match figure {
        Some(figure) => write!(out, ",{}", Plain(figure)),
        None => write!(out, ","),
    })?;
    writeln!(out)
}
