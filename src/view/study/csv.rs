//! The report in long form: one row for each point and measure.

use std::io::{self, Write};

use crate::study::rows::cell;
use crate::study::{Mean, Report, Share};

pub fn write(report: &Report<'_>, out: &mut impl Write) -> io::Result<()> {
    report.design.grid.keys().try_for_each(|key| write!(out, "{},", cell(key)))?;
    writeln!(out, "runs,measure,name,value,low,high")?;
    for point in report.points() {
        let levels = point.set.iter().map(|(_, level)| format!("{},", cell(&level.to_string())));
        let start = format!("{}{}", levels.collect::<String>(), point.runs);
        let mut row = |measure: &str, name: &str, figures: [Option<f64>; 3]| {
            write!(out, "{start},{measure},{}", cell(name))?;
            figures.iter().try_for_each(|figure| match figure {
                Some(figure) => write!(out, ",{figure}"),
                None => write!(out, ","),
            })?;
            writeln!(out)
        };
        let of_share = |share: Share| [share.share, share.low, share.high].map(Some);
        let of_mean = |mean: Mean| [mean.mean, mean.low, mean.high];
        for (name, standing) in &point.wins_by_name {
            row("wins_by_name", name, of_share(standing.wins))?;
        }
        for (name, standing) in &point.wins_by_name {
            row("head_count_share", name, [Some(standing.head_count_share); 3])?;
        }
        for &(weapon, share) in &point.wins_by_weapon {
            row("wins_by_weapon", weapon, of_share(share))?;
        }
        row("stalemate_share", "", of_share(point.stalemate_share))?;
        row("rounds", "", of_mean(point.rounds))?;
        row("turns", "", of_mean(point.turns))?;
        row("winner_health", "", of_mean(point.winner_health))?;
    }
    Ok(())
}
