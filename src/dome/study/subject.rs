//! The rules and the roster of a study, in the form that its folder keeps.

use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::{GLADIATORS, Tally, Trial};
use crate::dome::{Entry, Tournament};
use crate::input::printable;
use crate::study::{Grid, Precision, Subject};

const COLUMNS: [&str; 7] =
    ["seed", "outcome", "winner", "winner_weapon", "winner_health", "rounds", "turns"];

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Tournaments {
    /// The rules and the number of gladiators at the first point.
    pub rules: Value,
    pub gladiators: u32,
    /// Whether the groups are those of the weapons' fair trial.
    compares_weapons: bool,
    /// The rows of the roster; none if the names are generated.
    pub groups: Vec<Group>,
    /// In the order that tallies number them.
    pub weapons: Vec<String>,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Group {
    pub name: String,
    pub count: u32,
    health: u8,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    weapon: Option<String>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    skins: Vec<String>,
}

impl From<&Entry> for Group {
    fn from(entry: &Entry) -> Self {
        Self {
            name: entry.name.clone(),
            count: entry.size(),
            health: entry.health.unwrap_or(crate::dome::FULL_HEALTH),
            weapon: entry.weapon.map(str::to_owned),
            skins: entry.skins.iter().map(|&skin| skin.to_owned()).collect(),
        }
    }
}

impl Tournaments {
    pub(super) fn new(first: &Tournament, trial: Option<Trial>) -> Self {
        let (rules, roster) = (first.rules(), first.roster());
        Self {
            rules: serde_json::to_value(rules).expect("rules have only text keys"),
            gladiators: roster.len(),
            compares_weapons: trial == Some(Trial::Weapons),
            groups: roster.entries().iter().map(Group::from).collect(),
            weapons: rules.weapon_names().map(str::to_owned).collect(),
        }
    }

    pub fn trial(&self) -> Option<Trial> {
        self.compares_weapons.then_some(Trial::Weapons)
    }
}

impl Subject for Tournaments {
    type Tally = Tally;

    fn format(&self) -> u64 {
        1
    }

    fn noun(&self) -> &'static str {
        "tournament"
    }

    fn size_at(&self, grid: &Grid, point: usize) -> u32 {
        grid.number_at(point, GLADIATORS).map_or(self.gladiators, |count| count as u32)
    }

    fn columns(&self, grid: &Grid) -> Vec<String> {
        COLUMNS.into_iter().chain(grid.keys()).map(str::to_owned).collect()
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
        ];
        differences.into_iter().filter_map(|(differs, what)| differs.then_some(what)).collect()
    }

    fn excess(&self, tally: &Tally, precision: &Precision) -> f64 {
        precision.excess_of_shares(tally.runs, tally.counts())
    }

    fn is_valid(&self, _: &Grid) -> bool {
        let heads: u64 = self.groups.iter().map(|group| u64::from(group.count)).sum();
        let mut names = self.groups.iter().map(|group| &group.name).chain(&self.weapons);
        self.groups.iter().all(|group| group.count > 0)
            && (self.groups.is_empty() || heads == u64::from(self.gladiators))
            && names.all(|name| *name == printable(name))
    }

    fn fits(&self, tally: &Tally, _: u32) -> bool {
        tally.fits(self)
    }
}
