//! The points of a grid side by side, one a line, to show where a balance turns.

use std::io::{self, Write};

use super::table::{Cell, Layout};
use super::text::{percent, tone_of};
use crate::study::report::Point;
use crate::study::{Report, Significance};
use crate::view::style::{Palette, Tone};

const MOST_COLUMNS: usize = 8;

pub fn write(report: &Report<'_>, palette: Palette, out: &mut impl Write) -> io::Result<()> {
    let design = report.design;
    let (title, names): (_, Vec<_>) = match &design.groups[..] {
        [] => ("The winner's last weapon at each point", design.weapons.iter().collect()),
        groups => (
            "Wins at each point (▲ more, ▼ fewer than the head count gives, beyond chance)",
            groups.iter().map(|group| &group.name).collect(),
        ),
    };
    if design.grid.points() == 1 || names.len() > MOST_COLUMNS {
        return Ok(());
    }
    let keys = design.grid.keys().map(Cell::right);
    let names = names.into_iter().map(|name| Cell::right(format!("{name}  ")));
    let header: Vec<_> = keys.chain(names).chain([Cell::right("rounds")]).collect();
    let header: Vec<_> = header.into_iter().map(|cell| cell.toned(Tone::Faint)).collect();
    let rows = report.points().map(|point| row(&point));
    let layout = Layout::fitting(rows.clone()).and(&header);

    writeln!(out, "\n{}", palette.paint(Tone::Strong, title))?;
    layout.write(&header, palette, out)?;
    rows.into_iter().try_for_each(|row| layout.write(&row, palette, out))
}

fn row(point: &Point<'_>) -> Vec<Cell> {
    let share = |share: f64, verdict| {
        let mark = match verdict {
            Significance::Above => '▲',
            Significance::Below => '▼',
            Significance::Chance => ' ',
        };
        Cell::right(format!("{} {mark}", percent(share, point.runs))).toned(tone_of(verdict))
    };
    let mut row: Vec<_> =
        point.set.iter().map(|(_, level)| Cell::right(level.to_string())).collect();
    match &point.wins_by_name[..] {
        [] => row
            .extend(point.wins_by_weapon.iter().map(|(_, w)| share(w.share, Significance::Chance))),
        names => row.extend(names.iter().map(|(_, name)| share(name.wins.share, name.verdict))),
    }
    row.push(Cell::right(point.rounds.mean.map_or("-".to_owned(), |mean| format!("{mean:.1}"))));
    row
}
