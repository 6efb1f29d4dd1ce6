//! The report for people: a table with bars for each point.

use std::cmp::Reverse;
use std::io::{self, Write};

use super::overview;
use super::table::{Cell, Layout};
use crate::input::number::grouped;
use crate::study::report::{Point, SideResult};
use crate::study::{Mean, Report, Share, Significance};
use crate::view::style::{Palette, Tone, bar, counted};

const BAR: usize = 20;
/// Enough for a class or a club.
const MOST_NAMES: usize = 100;

pub fn write(report: &Report<'_>, palette: Palette, out: &mut impl Write) -> io::Result<()> {
    let design = report.design;
    let subject = if design.compares_weapons { "A fair trial of the weapons" } else { "A study" };
    let part = report.shard.map(|shard| format!(", shard {shard} only")).unwrap_or_default();
    let title = format!("{subject}, seed {}{part}", design.seed);
    writeln!(out, "{}", palette.paint(Tone::Triumph, title))?;
    if design.compares_weapons {
        writeln!(out, "Each weapon arms an equal group, and nobody swaps.")?;
    }
    if let Some(precision) = report.precision() {
        let unit = if precision.0 == 1.0 { "percentage point" } else { "percentage points" };
        writeln!(out, "BatchResult until every share was known to within {} {unit}.", precision.0)?;
    }

    for point in report.points() {
        writeln!(out, "\n{}", palette.paint(Tone::Strong, heading(&point)))?;
        let rows = rows(&point, design.compares_weapons);
        let layout = Layout::fitting(&rows);
        rows.iter().try_for_each(|row| layout.write(row, palette, out))?;
        if point.wins_by_name.len() > 1 {
            writeln!(out, "{}", conclusion(&point.wins_by_name))?;
        }
    }
    overview::write(report, palette, out)?;

    if !design.compares_weapons {
        let caveat = "The winner's last weapon does not measure a weapon's strength, since gladiators \
                      swap.\nFor a fair trial, use `ultradome study --compare weapons`.";
        writeln!(out, "\n{}", palette.paint(Tone::Faint, caveat))?;
    }
    Ok(())
}

fn heading(point: &Point<'_>) -> String {
    let set: Vec<_> = point.set.iter().map(|(key, level)| format!("{key} = {level}")).collect();
    let colon = if set.is_empty() { "" } else { ": " };
    let (runs, crowd) = (counted(point.runs, "tournament"), counted(point.gladiators, "gladiator"));
    format!("{}{colon}{runs} of {crowd}", set.join(", "))
}

fn rows(point: &Point<'_>, compares_weapons: bool) -> Vec<Vec<Cell>> {
    let header = |titles: &[&str]| {
        let cell = |(column, &title): (usize, &&str)| match column {
            0 => Cell::left(title).toned(Tone::Faint),
            _ => Cell::right(title).toned(Tone::Faint),
        };
        titles.iter().enumerate().map(cell).collect()
    };
    let mut rows = Vec::new();
    if !point.wins_by_name.is_empty() {
        rows.push(header(&["Wins", "share", "95% interval", "", "head count"]));
        rows.extend(name_rows(point));
    }
    // In a fair trial, these are the groups over again.
    if !compares_weapons {
        rows.push(header(&["Winner's last weapon", "share", "95% interval"]));
        let mut weapons = point.wins_by_weapon.clone();
        weapons.sort_by_key(|(_, wins)| Reverse(wins.count));
        let row =
            |&(name, wins): &(&str, Share)| share_row(name, wins, point.runs, point.runs, None);
        rows.extend(weapons.iter().map(row));
    }
    rows.push(header(&["Tournaments", "mean", "95% interval"]));
    let mut stalemates =
        share_row("stalemates", point.stalemate_share, point.runs, point.runs, None);
    stalemates.truncate(if point.stalemates == 0 { 3 } else { 4 });
    rows.push(stalemates);
    rows.push(mean_row("rounds", point.rounds));
    rows.push(mean_row("turns", point.turns));
    rows.push(mean_row("winner's health", point.winner_health));
    rows
}

fn name_rows(point: &Point<'_>) -> Vec<Vec<Cell>> {
    let mut names: Vec<_> = point.wins_by_name.iter().collect();
    names.sort_by_key(|(_, standing)| Reverse(standing.wins.count));
    // Among many names every share is small, and bars out of 100% would all look alike.
    let full_bar = if names.len() > 8 { names[0].1.wins.count } else { point.runs };
    let row = |(name, standing): &&(&str, SideResult)| {
        let tone = tone_of(standing.verdict);
        let mut row = share_row(name, standing.wins, point.runs, full_bar, tone);
        row.push(Cell::right(percent(standing.head_count_share, point.runs)));
        row.push(match standing.verdict {
            Significance::Above => Cell::left("▲ more").toned(tone),
            Significance::Below => Cell::left("▼ fewer").toned(tone),
            Significance::Chance => Cell::default(),
        });
        row
    };
    let mut rows: Vec<_> = names.iter().take(MOST_NAMES).map(row).collect();
    if names.len() > MOST_NAMES {
        let rest = grouped((names.len() - MOST_NAMES) as u64);
        rows.push(vec![
            Cell::left(format!("  and {rest} more in --format csv")).toned(Tone::Faint),
        ]);
    }
    rows
}

fn share_row(name: &str, wins: Share, runs: u64, full_bar: u64, tone: Option<Tone>) -> Vec<Cell> {
    let [low, high] = [wins.low, wins.high].map(|end| percent(end, runs).replace('%', ""));
    vec![
        Cell::left(format!("  {name}")),
        Cell::right(percent(wins.share, runs)),
        Cell::right(format!("{low} to {high}")),
        Cell::left(bar(wins.count, full_bar, BAR)).toned(tone),
    ]
}

fn mean_row(name: &str, Mean { mean, low, high }: Mean) -> Vec<Cell> {
    let interval = low.zip(high);
    let places =
        if interval.is_some_and(|(low, high)| low < high && high - low < 0.2) { 2 } else { 1 };
    let figure = |value: f64| match value {
        ..10_000.0 => format!("{value:.places$}"),
        _ => grouped(value.round() as u64),
    };
    let interval = interval.map(|(low, high)| format!("{} to {}", figure(low), figure(high)));
    let or_dash = |text: Option<String>| Cell::right(text.unwrap_or_else(|| "-".to_owned()));
    vec![Cell::left(format!("  {name}")), or_dash(mean.map(figure)), or_dash(interval)]
}

/// Says in words which shares differ from the head count by more than luck explains.
fn conclusion(standings: &[(&str, SideResult)]) -> String {
    const MOST_LISTED: usize = 5;
    let clause = |verdict, amount: &str| {
        let judged = standings.iter().filter(|(_, standing)| standing.verdict == verdict);
        let names: Vec<_> = judged.map(|&(name, _)| name).collect();
        let listed = match &names[..] {
            [] => return None,
            [name] => (*name).to_owned(),
            [others @ .., last] if names.len() <= MOST_LISTED => {
                format!("{} and {last}", others.join(", "))
            }
            _ => counted(names.len() as u64, "name"),
        };
        Some(format!("{amount} wins for {listed}"))
    };
    let clauses = [clause(Significance::Above, "more"), clause(Significance::Below, "fewer")];
    match clauses.into_iter().flatten().collect::<Vec<_>>().join("; ") {
        none if none.is_empty() => "No difference from the head count is beyond chance.".to_owned(),
        some => format!("Beyond chance: {some}."),
    }
}

/// With as many decimals as the runs can support.
pub fn percent(share: f64, runs: u64) -> String {
    let places = match runs {
        ..100_000 => 1,
        100_000..100_000_000 => 2,
        _ => 3,
    };
    format!("{:.places$}%", share * 100.0)
}

pub fn tone_of(verdict: Significance) -> Option<Tone> {
    match verdict {
        Significance::Above => Some(Tone::Good),
        Significance::Below => Some(Tone::Bad),
        Significance::Chance => None,
    }
}
