//! What the tournaments of one point add up to. Only integers, so the order cannot matter.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::Tournaments;
use crate::agency::AgentId;
use crate::dome::{Summary, Tournament};
use crate::study::{self, Sums};

#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Tally {
    pub runs: u64,
    pub stalemates: u64,
    pub rounds: Sums,
    pub turns: Sums,
    pub winner_health: Sums,
    pub by_weapon: Wins,
    pub by_group: Wins,
}

/// Wins by the number of a weapon or group. Sparse, as a roster may have a million rows.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Wins(BTreeMap<u32, u64>);

impl Tally {
    pub fn count(&mut self, summary: &Summary, tournament: &Tournament) {
        self.runs += 1;
        self.rounds.count(summary.rounds);
        self.turns.count(summary.turns);
        let Some(winner) = &summary.winner else {
            self.stalemates += 1;
            return;
        };
        self.winner_health.count(winner.health.into());
        let weapon = tournament.rules().weapon_names().position(|name| name == winner.weapon);
        self.by_weapon.add(weapon.expect("the rules hold every weapon") as u32, 1);
        let roster = tournament.roster();
        if !roster.entries().is_empty() {
            self.by_group.add(roster.entry_of(AgentId(winner.id)) as u32, 1);
        }
    }

    /// The runs that had a winner.
    pub fn decided(&self) -> u64 {
        self.runs - self.stalemates
    }

    /// Every count that is reported as a share of the runs, bar some that are 0.
    pub fn counts(&self) -> impl Iterator<Item = u64> {
        let wins = self.by_weapon.0.values().chain(self.by_group.0.values());
        wins.copied().chain([self.stalemates])
    }

    /// Whether a tally that was read back adds up.
    pub(super) fn fits(&self, subject: &Tournaments) -> bool {
        let Some(decided) = self.runs.checked_sub(self.stalemates) else { return false };
        let named = if subject.groups.is_empty() { 0 } else { decided };
        self.by_weapon.fits(subject.weapons.len(), decided)
            && self.by_group.fits(subject.groups.len(), named)
    }
}

impl study::Tally for Tally {
    fn runs(&self) -> u64 {
        self.runs
    }

    fn add(&mut self, other: &Self) {
        self.runs += other.runs;
        self.stalemates += other.stalemates;
        self.rounds.add(other.rounds);
        self.turns.add(other.turns);
        self.winner_health.add(other.winner_health);
        other.by_weapon.0.iter().for_each(|(&weapon, &wins)| self.by_weapon.add(weapon, wins));
        other.by_group.0.iter().for_each(|(&group, &wins)| self.by_group.add(group, wins));
    }
}

impl Wins {
    pub fn of(&self, number: usize) -> u64 {
        self.0.get(&(number as u32)).copied().unwrap_or(0)
    }

    fn add(&mut self, number: u32, wins: u64) {
        *self.0.entry(number).or_default() += wins;
    }

    fn fits(&self, contenders: usize, total: u64) -> bool {
        self.0.keys().all(|&number| (number as usize) < contenders)
            && self.0.values().map(|&wins| u128::from(wins)).sum::<u128>() == total.into()
    }
}
