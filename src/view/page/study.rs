//! The page of a study.

use std::cmp::Reverse;
use std::io::{self, Write};

use serde::Serialize;

use super::RepeatCommand;
use super::shell::{Assets, Page, web};
use crate::study::report::Point;
use crate::study::{Grid, Mean, Report, Share, Significance};
use crate::view::style::counted;

/// A page lists the names that win most: as many as keep it to this many shares, within bounds.
const MOST_SHARES: usize = 100_000;
const LISTED: (usize, usize) = (4, 100);

const ASSETS: Assets = Assets {
    template: include_str!("web/study/page.html"),
    styles: web!["study/page.css"],
    scripts: web![
        "study/data.js",
        "study/bars.js",
        "study/lines.js",
        "study/heat.js",
        "study/main.js",
    ],
};

/// See `web/study/data.js`.
#[derive(Serialize)]
struct Data<'a> {
    fair: bool,
    vary: &'a Grid,
    names: Vec<&'a str>,
    all_names: usize,
    weapons: Vec<&'a str>,
    all_weapons: usize,
    points: Vec<PagePoint>,
}

/// A value and the ends of its interval. Single precision is more than a page shows, in half the
/// digits.
type Estimate = [Option<f32>; 3];

/// A point without its labels, which are the same for all: runs, gladiators, the stalemates and the
/// three means, the listed weapons, and the listed names with what their head count would give.
#[derive(Serialize)]
struct PagePoint(u64, u32, [Estimate; 4], Vec<Estimate>, Vec<(Estimate, f32, Significance)>);

/// Writes the page of a study that `command` repeats.
pub fn study(report: &Report<'_>, command: &RepeatCommand, out: impl Write) -> io::Result<()> {
    let design = report.design;
    let (mut by_name, mut by_weapon) =
        (vec![0; design.groups.len()], vec![0; design.weapons.len()]);
    let mut runs = 0;
    for point in report.points() {
        runs += point.runs;
        add(&mut by_name, point.wins_by_name.iter().map(|(_, standing)| standing.wins));
        add(&mut by_weapon, point.wins_by_weapon.iter().map(|&(_, wins)| wins));
    }
    let listed = (MOST_SHARES / report.points().len().max(1)).clamp(LISTED.0, LISTED.1);
    let names = leaders(&by_name, listed);
    // In a fair trial the weapons only repeat the groups.
    let weapons = leaders(&by_weapon, if design.compares_weapons { 0 } else { listed });
    let data = Data {
        fair: design.compares_weapons,
        vary: &design.grid,
        names: names.iter().map(|&number| design.groups[number].name.as_str()).collect(),
        all_names: by_name.len(),
        weapons: weapons.iter().map(|&number| design.weapons[number].as_str()).collect(),
        all_weapons: by_weapon.len(),
        points: report.points().map(|point| PagePoint::new(&point, &weapons, &names)).collect(),
    };

    let title = if data.fair { "A fair trial of the weapons" } else { "Who wins how often" };
    let mut facts = vec![format!("seed {}", design.seed), counted(runs, "tournament")];
    facts.extend((data.points.len() > 1).then(|| counted(data.points.len() as u64, "point")));
    facts.extend(report.precision().map(|within| format!("shares to within {}%", within.0)));
    facts.extend(report.shard.map(|shard| format!("shard {shard} only")));
    Page { assets: &ASSETS, title: title.to_owned(), facts, command }.write(&data, out)
}

fn add(totals: &mut [u64], shares: impl Iterator<Item = Share>) {
    totals.iter_mut().zip(shares).for_each(|(total, share)| *total += share.count);
}

/// The places of the `most` largest totals, from the largest.
fn leaders(totals: &[u64], most: usize) -> Vec<usize> {
    let mut places: Vec<_> = (0..totals.len()).collect();
    places.sort_by_key(|&place| Reverse(totals[place]));
    places.truncate(most);
    places
}

impl PagePoint {
    fn new(point: &Point<'_>, weapons: &[usize], names: &[usize]) -> Self {
        let share = |it: Share| [it.share, it.low, it.high].map(|value| Some(value as f32));
        let mean = |it: Mean| [it.mean, it.low, it.high].map(|value| Some(value? as f32));
        let [rounds, turns, health] = [point.rounds, point.turns, point.winner_health].map(mean);
        let standings = names.iter().map(|&number| &point.wins_by_name[number].1);
        Self(
            point.runs,
            point.gladiators,
            [share(point.stalemate_share), rounds, turns, health],
            weapons.iter().map(|&number| share(point.wins_by_weapon[number].1)).collect(),
            standings.map(|it| (share(it.wins), it.head_count_share as f32, it.verdict)).collect(),
        )
    }
}
