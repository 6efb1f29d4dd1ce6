//! The rules and the roster of a study, in the form that its folder keeps.

use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::compared::CURVES;
use super::lineup::TEAMS;
use super::{GLADIATORS, Season, Tally, Trial};
use crate::agency::AgentId;
use crate::dome::intern::intern;
use crate::dome::{Entry, FULL_HEALTH, Roster, Tournament};
use crate::input::printable;
use crate::study::control::Label;
use crate::study::{Grid, Level, Precision, Subject};

const COLUMNS: [&str; 7] =
    ["seed", "outcome", "winner", "winner_weapon", "winner_health", "rounds", "turns"];

/// Fields are left out unless they are used, so that a folder of format 1 is the same study.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Tournaments {
    /// The rules and the number of gladiators at the first point.
    pub rules: Value,
    pub gladiators: u32,
    /// Whether the groups are those of a fair trial.
    compares_weapons: bool,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    compares_builds: bool,
    /// The rows of the roster; none if the names are generated.
    pub groups: Vec<Group>,
    /// In the order that tallies number them.
    pub weapons: Vec<String>,
    /// Each name with its size, in the order that tallies number them. None unless the roster has
    /// names and some point has teams.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub teams: Vec<(String, u32)>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub season: Option<Season>,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Group {
    pub name: String,
    pub count: u32,
    /// `None` for its build's, which may differ from point to point.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    health: Option<u8>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    weapon: Option<String>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    skins: Vec<String>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    build: Option<String>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub team: Option<String>,
}

impl Group {
    fn new(entry: &Entry, has_teams: bool) -> Self {
        Self {
            name: entry.name.clone(),
            count: entry.size(),
            health: entry.health.or(entry.build.is_none().then_some(FULL_HEALTH)),
            weapon: entry.weapon.map(str::to_owned),
            skins: entry.skins.iter().map(|&skin| skin.to_owned()).collect(),
            build: entry.build.map(str::to_owned),
            team: entry.team.clone().filter(|_| has_teams),
        }
    }
}

impl Tournaments {
    /// `widest` is the tournament of the [widest point](super::lineup::widest_point).
    pub(super) fn new(first: &Tournament, widest: &Tournament, trial: Option<Trial>) -> Self {
        let (rules, roster, teams) = (first.rules(), first.roster(), widest.teams());
        let group = |entry| Group::new(entry, teams.is_some());
        let groups: Vec<_> = roster.entries().iter().map(group).collect();
        let names = teams.iter().flat_map(|teams| teams.names());
        let mut sizes: Vec<_> = names.map(|name| (name.clone(), 0)).collect();
        if let Some(teams) = teams {
            // Counted in the first point's roster, whose groups may be smaller but are the same.
            let mut member = 0;
            for (group, entry) in groups.iter().zip(widest.roster().entries()) {
                sizes[teams.of(AgentId(member)) as usize].1 += group.count;
                member += entry.size();
            }
        }
        Self {
            rules: serde_json::to_value(rules).expect("rules have only text keys"),
            gladiators: roster.len(),
            compares_weapons: trial == Some(Trial::Weapons),
            compares_builds: trial == Some(Trial::Builds),
            groups,
            weapons: rules.weapon_names().map(str::to_owned).collect(),
            teams: sizes,
            season: None,
        }
    }

    pub fn trial(&self) -> Option<Trial> {
        let builds = self.compares_builds.then_some(Trial::Builds);
        self.compares_weapons.then_some(Trial::Weapons).or(builds)
    }

    /// Who fought at the first point.
    pub(super) fn roster(&self) -> Roster {
        let entry = |group: &Group| Entry {
            health: group.health,
            weapon: group.weapon.as_deref().map(intern),
            skins: group.skins.iter().map(|skin| intern(skin)).collect(),
            build: group.build.as_deref().map(intern),
            team: group.team.clone(),
            ..Entry::group(group.name.clone(), group.count)
        };
        match self.groups.is_empty() {
            true => Roster::generated(self.gladiators),
            false => Roster::of_entries(self.groups.iter().map(entry).collect()),
        }
    }

    /// Has the two groups stand for those of every pair.
    pub(super) fn name_by_order(&mut self) {
        for (place, name) in ["first", "second"].into_iter().enumerate() {
            let group = &mut self.groups[place];
            (group.name, group.weapon, group.build) = (name.to_owned(), None, None);
            self.teams.get_mut(place).into_iter().for_each(|team| team.0 = name.to_owned());
        }
    }

    pub(super) fn has_teams_at(&self, grid: &Grid, point: usize) -> bool {
        let varied = grid.at(point).find(|&(key, _)| key == TEAMS);
        varied.map_or(self.rules[TEAMS] == true, |(_, level)| *level == Level::Bool(true))
    }

    /// The size, among `gladiators`, of a group or team that has `count` at the first point.
    pub(super) fn size_of(&self, count: u32, gladiators: u32) -> u32 {
        (u64::from(count) * u64::from(gladiators) / u64::from(self.gladiators)) as u32
    }

    /// How many lines a season's table has, at a point with this many gladiators.
    pub(super) fn names_among(&self, gladiators: u32) -> usize {
        if self.groups.is_empty() { gladiators as usize } else { self.groups.len() }
    }
}

impl Subject for Tournaments {
    type Tally = Tally;

    fn noun(&self) -> &'static str {
        "tournament"
    }

    fn size_at(&self, grid: &Grid, point: usize) -> u32 {
        grid.number_at(point, GLADIATORS).map_or(self.gladiators, |count| count as u32)
    }

    fn columns(&self, grid: &Grid) -> Vec<String> {
        let team = (!self.teams.is_empty()).then_some("team");
        COLUMNS.into_iter().chain(team).chain(grid.keys()).map(str::to_owned).collect()
    }

    fn compared(&self) -> Vec<Label> {
        self.labels()
    }

    fn curves(&self) -> Vec<&str> {
        // A season's tournaments are played for their events instead.
        if self.season.is_none() { CURVES.into() } else { Vec::new() }
    }

    fn differences(&self, other: &Self) -> Vec<&'static str> {
        // Another trial changes the rules and the roster too, which would only mislead.
        if self.trial() != other.trial() {
            return vec!["--compare"];
        }
        let same_entrants = (self.gladiators, &self.groups) == (other.gladiators, &other.groups);
        let differences = [
            (self.rules != other.rules, "the rules"),
            (!same_entrants, "the gladiators or roster"),
            (self.season != other.season, "--standings or --points"),
        ];
        differences.into_iter().filter_map(|(differs, what)| differs.then_some(what)).collect()
    }

    fn excess(&self, tally: &Tally, precision: &Precision) -> f64 {
        precision.excess_of_shares(tally.runs, tally.counts())
    }

    fn is_valid(&self, grid: &Grid) -> bool {
        let heads: u64 = self.groups.iter().map(|group| u64::from(group.count)).sum();
        let mut names = self
            .groups
            .iter()
            .map(|group| &group.name)
            .chain(&self.weapons)
            .chain(self.teams.iter().map(|(name, _)| name));
        let members: u64 = self.teams.iter().map(|&(_, size)| u64::from(size)).sum();
        let can_live = |health| (1..=FULL_HEALTH).contains(&health);
        self.groups.iter().all(|group| group.count > 0 && group.health.is_none_or(can_live))
            && (self.groups.is_empty() || heads == u64::from(self.gladiators))
            && self.teams.iter().all(|&(_, size)| size > 0)
            && (self.teams.is_empty() || members == heads)
            && names.all(|name| *name == printable(name))
            && (!self.is_league() || self.can_be_played_again(grid))
    }

    fn fits(&self, tally: &Tally, gladiators: u32) -> bool {
        tally.fits(self, gladiators)
    }
}
