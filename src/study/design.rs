//! Everything that a study's result depends on, in the form that its folder keeps.

use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::GLADIATORS;
use super::{Grid, Level, Precision};
use crate::dome::Entry;
use crate::input::printable;

pub const MOST_RUNS: u64 = 1_000_000_000_000;
/// Spreadsheets and JavaScript keep seeds below this whole.
const SEEDS: u64 = 1_000_000_000_000_000;
const GOLDEN_RATIO: u64 = 0x9e37_79b9_7f4a_7c15;

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Design {
    pub seed: u64,
    pub effort: Effort,
    pub grid: Grid,
    /// The rules and the number of gladiators at the first point.
    pub rules: Value,
    pub gladiators: u32,
    /// Whether the groups are those of the weapons' fair trial.
    pub compares_weapons: bool,
    /// The rows of the roster; none if the names are generated.
    pub groups: Vec<Group>,
    /// In the order that tallies number them.
    pub weapons: Vec<String>,
}

/// How many tournaments a point gets.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Effort {
    Runs(u64),
    Precision(Precision),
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

impl Design {
    /// The seed of a run. Points share their seeds, so they differ by their settings alone.
    ///
    /// A study's runs take consecutive seeds. Steps of the golden ratio spread the first ones of
    /// nearby studies as far apart as can be.
    pub fn seed_of(&self, run: u64) -> u64 {
        let place = self.seed.wrapping_add(1).wrapping_mul(GOLDEN_RATIO);
        let first = ((u128::from(place) * u128::from(SEEDS)) >> 64) as u64;
        (first + run) % SEEDS
    }

    pub fn gladiators_at(&self, point: usize) -> u32 {
        gladiators_at(&self.grid, point).unwrap_or(self.gladiators)
    }

    /// The flags that set two designs apart.
    pub(super) fn differences(&self, other: &Self) -> Vec<String> {
        let same_trial = self.compares_weapons == other.compares_weapons;
        let same_entrants = (self.gladiators, &self.groups) == (other.gladiators, &other.groups);
        let same_grid = self.grid == other.grid;
        // Another grid or trial changes the first point too, which would only mislead.
        let comparable = same_grid && same_trial;
        let differences = [
            (self.seed != other.seed, "--seed"),
            (self.effort != other.effort, "--runs or --precision"),
            (!same_grid, "--vary"),
            (!same_trial, "--compare"),
            (comparable && self.rules != other.rules, "the rules"),
            (comparable && !same_entrants, "the gladiators or roster"),
        ];
        differences.iter().filter(|(differs, _)| *differs).map(|&(_, what)| what.into()).collect()
    }

    /// Whether a design that was read back is one that a plan could have made.
    pub(super) fn is_valid(&self) -> bool {
        let effort_is_valid = match self.effort {
            Effort::Runs(runs) => (1..=MOST_RUNS).contains(&runs),
            Effort::Precision(precision) => precision.is_valid(),
        };
        let heads: u64 = self.groups.iter().map(|group| u64::from(group.count)).sum();
        let mut names = self.groups.iter().map(|group| &group.name).chain(&self.weapons);
        effort_is_valid
            && self.grid.is_valid()
            && self.groups.iter().all(|group| group.count > 0)
            && (self.groups.is_empty() || heads == u64::from(self.gladiators))
            && names.all(|name| *name == printable(name))
    }
}

/// The number of gladiators at a point, if it is varied.
pub(super) fn gladiators_at(grid: &Grid, point: usize) -> Option<u32> {
    grid.at(point).find_map(|setting| match setting {
        (GLADIATORS, &Level::Number(count)) => Some(count as u32),
        _ => None,
    })
}
