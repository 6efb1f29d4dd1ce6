//! A season as a league table: points, wins and each event's place, for the names and the teams.

use std::cmp::Reverse;
use std::collections::HashMap;
use std::ops::Range;

use serde::Serialize;

use super::events::Event;
use super::report::Point;
use super::{Report, SeasonLine};
use crate::study::Error;

/// The best come first.
#[derive(Serialize)]
pub struct League {
    pub names: Vec<Row>,
    /// Empty without teams, or if each is only another word for a name.
    pub teams: Vec<Row>,
}

#[derive(Serialize)]
pub struct Row {
    pub rank: usize,
    pub name: String,
    /// A name's, if the table has teams.
    pub team: Option<String>,
    /// A team's are those of its members.
    pub points: Option<u128>,
    /// `None` if neither the tally nor the events tell them.
    pub wins: Option<u64>,
    pub places: Vec<u32>,
}

impl Report<'_> {
    /// Whether it is a season with points.
    pub fn is_league(&self) -> bool {
        self.design.subject.is_league()
    }

    /// With the places in these [events](Self::events).
    pub fn league(&self, number: usize, events: Range<u64>) -> Result<League, Error> {
        let point = Point::new(self.design, number, &self.tallies[number]);
        let (groups, events) = (&self.design.subject.groups, self.play_again(number, events)?);
        let has_teams = !point.wins_by_team.is_empty() && groups.iter().any(|it| it.team.is_some());
        let row = |(name, line): &(String, SeasonLine)| {
            let won = events.iter().filter(|event| event.winner == Some(line.number));
            let group = groups.get(line.number).filter(|_| has_teams);
            Row {
                rank: 0,
                name: name.clone(),
                team: group.map(|group| group.team.as_ref().unwrap_or(name).clone()),
                points: line.points,
                wins: line
                    .wins
                    .or_else(|| (events.len() as u64 == point.runs).then(|| won.count() as u64)),
                places: events.iter().map(|event| event.places[line.number]).collect(),
            }
        };
        let mut names: Vec<_> = point.standings.iter().map(row).collect();
        rank(&mut names, point.standings.iter().map(|(_, line)| (line.points, line.place.mean)));
        let teams = if has_teams { teams(&point, &names, &events) } else { Vec::new() };
        Ok(League { names, teams })
    }
}

/// By points, and then by wins.
fn teams(point: &Point<'_>, names: &[Row], events: &[Event]) -> Vec<Row> {
    let mut points = HashMap::new();
    for (team, own) in names.iter().filter_map(|row| row.team.as_deref().zip(row.points)) {
        *points.entry(team).or_default() += own;
    }
    let teams = point.wins_by_team.iter().enumerate().map(|(number, (name, side))| Row {
        rank: 0,
        name: (*name).to_owned(),
        team: None,
        points: points.get(name).copied(),
        wins: Some(side.wins.count),
        places: events.iter().filter_map(|event| event.team_places.get(number).copied()).collect(),
    });
    let mut teams: Vec<_> = teams.collect();
    teams.sort_by_key(|row| Reverse((row.points, row.wins)));
    let scores: Vec<_> = teams.iter().map(|row| (row.points, row.wins)).collect();
    rank(&mut teams, scores);
    teams
}

fn rank(rows: &mut [Row], scores: impl IntoIterator<Item: PartialEq>) {
    rows.iter_mut().zip(ranks(scores)).for_each(|(row, rank)| row.rank = rank);
}

/// From 1, for scores that are in order. Equal ones share a rank.
pub fn ranks<T: PartialEq>(scores: impl IntoIterator<Item = T>) -> impl Iterator<Item = usize> {
    (1..).zip(scores).scan(None, |last: &mut Option<(usize, T)>, (place, score)| {
        last.take_if(|(_, before)| *before != score);
        Some(last.get_or_insert((place, score)).0)
    })
}
