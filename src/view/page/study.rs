//! The page of a study.

use std::cmp::Reverse;
use std::io::{self, Write};

use serde::Serialize;

use super::RepeatCommand;
use super::shell::{Assets, Page, web};
use crate::dome::study::report::Point;
use crate::dome::study::{Report, Trial};
use crate::input::Parameters;
use crate::study::{Grid, Mean, Precision, Share, Significance};
use crate::view::study::qualifiers;
use crate::view::style::counted;

/// A page lists the names that win most: as many as keep it to this many shares, within bounds.
const MOST_SHARES: usize = 100_000;
/// Beyond this, figures are shortened to halve the page's size.
const MOST_EXACT_POINTS: usize = 500;
const LISTED: (usize, usize) = (4, 100);

pub(super) const ASSETS: Assets = Assets {
    template: include_str!("web/study/page.html"),
    styles: web!["study/page.css"],
    scripts: web![
        "study/data.js",
        "study/bars.js",
        "study/lines.js",
        "study/colours.js",
        "study/heat.js",
        "study/table.js",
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
    most_even: Option<usize>,
}

/// A value and the ends of its interval.
type Estimate = [Option<f64>; 3];

/// A point without its labels, which are the same for all: runs, gladiators, the stalemates and the
/// three means, the listed weapons, and the listed names with what their head count would give;
/// then the gap, and how many of all the names are beyond chance.
#[derive(Serialize)]
struct PagePoint(
    u64,
    u32,
    [Estimate; 4],
    Vec<Estimate>,
    Vec<(Estimate, f64, Significance)>,
    Option<f64>,
    usize,
);

/// Writes the page of a study that `command` repeats.
pub fn study(report: &Report<'_>, command: &str, out: impl Write) -> io::Result<()> {
    let (design, subject) = (report.design, &report.design.subject);
    let compares_weapons = subject.trial() == Some(Trial::Weapons);
    let (mut by_name, mut by_weapon) =
        (vec![0; subject.groups.len()], vec![0; subject.weapons.len()]);
    let mut runs = 0;
    for point in report.points() {
        runs += point.runs;
        add(&mut by_name, point.wins_by_name.iter().map(|(_, standing)| standing.wins));
        add(&mut by_weapon, point.wins_by_weapon.iter().map(|&(_, wins)| wins));
    }
    let listed = (MOST_SHARES / report.points().len().max(1)).clamp(LISTED.0, LISTED.1);
    let names = leaders(&by_name, listed);
    // In a fair trial the weapons only repeat the groups.
    let weapons = leaders(&by_weapon, if compares_weapons { 0 } else { listed });
    let is_large = report.tallies.len() > MOST_EXACT_POINTS;
    let data = Data {
        fair: compares_weapons,
        vary: &design.grid,
        names: names.iter().map(|&number| subject.groups[number].name.as_str()).collect(),
        all_names: by_name.len(),
        weapons: weapons.iter().map(|&number| subject.weapons[number].as_str()).collect(),
        all_weapons: by_weapon.len(),
        points: report
            .points()
            .map(|point| PagePoint::new(&point, &weapons, &names, is_large))
            .collect(),
        most_even: report.most_even(),
    };

    let title = if data.fair { "A fair trial of the weapons" } else { "Who wins how often" };
    let mut facts = vec![format!("seed {}", design.seed), counted(runs, "tournament")];
    facts.extend((data.points.len() > 1).then(|| counted(data.points.len() as u64, "point")));
    if let Some(Precision::Shares(points)) = report.precision() {
        facts.push(format!("shares to within {points}%"));
    }
    facts.extend(qualifiers(report));
    let command = RepeatCommand::new(command)
        .with_rules(Parameters::new(&subject.rules))
        .with_roster(&subject.groups);
    Page { assets: &ASSETS, title: title.to_owned(), facts, command: &command }.write(&data, out)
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
    fn new(point: &Point<'_>, weapons: &[usize], names: &[usize], is_large: bool) -> Self {
        // Seven digits are more than a page shows, though one figure in many may round differently.
        let short = |value: f64| match is_large {
            true => (value as f32).to_string().parse().unwrap_or(value),
            false => value,
        };
        let share = |it: Share| it.figures().map(|value| value.map(short));
        let mean = |it: Mean| it.figures().map(|value| value.map(short));
        let [rounds, turns, health] = [point.rounds, point.turns, point.winner_health].map(mean);
        let sides = names.iter().map(|&number| &point.wins_by_name[number].1);
        Self(
            point.runs,
            point.gladiators,
            [share(point.stalemate_share), rounds, turns, health],
            weapons.iter().map(|&number| share(point.wins_by_weapon[number].1)).collect(),
            sides.map(|it| (share(it.wins), short(it.head_count_share), it.verdict)).collect(),
            point.gap.map(short),
            point.sides().iter().filter(|(_, side)| side.verdict != Significance::Chance).count(),
        )
    }
}
