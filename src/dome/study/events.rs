//! The single tournaments of a season. A study keeps only sums, so they are played again from
//! their seeds, which any folder has too.

use std::ops::Range;

use super::{Entrants, Lineup, Report, Tournaments};
use crate::agency::{AgentId, Engine, Settings};
use crate::dome::standings::Standings;
use crate::dome::{Rules, Tournament};
use crate::input;
use crate::study::{Configurable, Error, Grid};

/// Over all the events that are played again, at all points.
const MOST_GLADIATORS: u64 = 10_000_000;

/// How one tournament ended, by the numbers that tallies give to names and teams.
pub struct Event {
    /// A group has the place of its best member.
    pub places: Vec<u32>,
    /// By the round in which each went out.
    pub team_places: Vec<u32>,
    pub winner: Option<usize>,
}

impl Report<'_> {
    /// The latest runs that can be played again, `most` at most.
    pub fn events(&self, most: u64) -> Range<u64> {
        if self.design.free || self.shard.is_some() {
            return 0..0;
        }
        let runs = self.tallies.iter().map(|tally| tally.runs).min().unwrap_or(0);
        let sizes = (0..self.tallies.len()).map(|point| u64::from(self.design.size_at(point)));
        runs.saturating_sub(most.min(MOST_GLADIATORS / sizes.sum::<u64>().max(1)))..runs
    }

    pub(super) fn play_again(&self, point: usize, runs: Range<u64>) -> Result<Vec<Event>, Error> {
        if runs.is_empty() {
            return Ok(Vec::new());
        }
        let tournament = self.design.subject.tournament_at(&self.design.grid, point)?;
        runs.map(|run| Event::play(&tournament, self.design.seed_of(run))).collect()
    }
}

impl Tournaments {
    pub(super) fn is_league(&self) -> bool {
        self.season.as_ref().is_some_and(|season| !season.points.is_empty())
    }

    /// Whether the stored rules and roster give a tournament at each point.
    pub(super) fn can_be_played_again(&self, grid: &Grid) -> bool {
        (0..grid.points()).all(|point| self.tournament_at(grid, point).is_ok())
    }

    fn tournament_at(&self, grid: &Grid, point: usize) -> Result<Tournament, input::Error> {
        let draft = Rules::draft().parse_json(&self.rules)?;
        let entrants = |_: &Rules| match self.trial() {
            Some(trial) => Ok(Entrants::Trial(trial, Some(self.gladiators))),
            None => Ok(Entrants::Roster(self.roster())),
        };
        Lineup::new(draft, grid, entrants)?.build_at(grid, point)
    }
}

impl Event {
    fn play(tournament: &Tournament, seed: u64) -> Result<Self, Error> {
        let settings = Settings::new(seed).engine(Engine::Packed).threads(1);
        let (summary, standings) = Standings::of_run(tournament, &settings)?;
        let teams = tournament.teams().map_or(0, |teams| teams.names().len());
        let (mut places, mut best) = (vec![u32::MAX; tournament.names()], vec![u32::MAX; teams]);
        for standing in standings.ranked() {
            let name = &mut places[tournament.name_number(standing.gladiator)];
            let team = best.get_mut(tournament.side_of(standing.gladiator) as usize);
            team.into_iter().chain([name]).for_each(|place| *place = standing.place.min(*place));
        }
        let mut sorted = best.clone();
        sorted.sort_unstable();
        let rank = |own| 1 + sorted.partition_point(|&other| other < own) as u32;
        let winner = summary.winner.map(|winner| tournament.name_number(AgentId(winner.id)));
        Ok(Self { places, team_places: best.into_iter().map(rank).collect(), winner })
    }
}
