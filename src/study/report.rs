//! A study's result. It serializes to what `--format json` prints.

use serde::ser::SerializeMap;
use serde::{Serialize, Serializer};

use super::{Design, Effort, Level, Mean, Precision, Shard, Share, Significance, Tally};
use crate::dome::FULL_HEALTH;

/// Points are worked out as they are asked for, so a large study is never held twice.
pub struct Report<'a> {
    pub design: &'a Design,
    /// Set if this is only a part of the study.
    pub shard: Option<Shard>,
    tallies: &'a [Tally],
}

#[derive(Serialize)]
pub struct Point<'a> {
    #[serde(serialize_with = "as_map")]
    pub set: Vec<(&'a str, &'a Level)>,
    pub gladiators: u32,
    pub runs: u64,
    pub stalemates: u64,
    pub stalemate_share: Share,
    pub rounds: Mean,
    pub turns: Mean,
    pub winner_health: Mean,
    #[serde(serialize_with = "as_map")]
    pub wins_by_weapon: Vec<(&'a str, Share)>,
    #[serde(serialize_with = "as_map")]
    pub wins_by_name: Vec<(&'a str, SideResult)>,
}

/// How a name or group did.
#[derive(Serialize)]
pub struct SideResult {
    #[serde(flatten)]
    pub wins: Share,
    pub gladiators: u32,
    /// The share of the runs that it would win if all gladiators were equal.
    pub head_count_share: f64,
    pub verdict: Significance,
}

impl<'a> Report<'a> {
    pub fn new(design: &'a Design, shard: Option<Shard>, tallies: &'a [Tally]) -> Self {
        Self { design, shard: shard.filter(|&shard| shard != Shard::WHOLE), tallies }
    }

    pub fn precision(&self) -> Option<Precision> {
        match self.design.effort {
            Effort::Precision(precision) => Some(precision),
            Effort::Runs(_) => None,
        }
    }

    pub fn points(&self) -> impl ExactSizeIterator<Item = Point<'a>> + Clone {
        let design = self.design;
        self.tallies.iter().enumerate().map(|(point, tally)| Point::new(design, point, tally))
    }
}

impl<'a> Point<'a> {
    fn new(design: &'a Design, point: usize, tally: &Tally) -> Self {
        let (runs, decided) = (tally.runs, tally.decided());
        let gladiators = design.gladiators_at(point);
        let decided_share = if runs == 0 { 1.0 } else { decided as f64 / runs as f64 };
        let standings = design.groups.iter().enumerate().map(|(number, group)| {
            let wins = tally.by_group.of(number);
            let heads = f64::from(group.count) / f64::from(design.gladiators);
            let size =
                u64::from(group.count) * u64::from(gladiators) / u64::from(design.gladiators);
            let standing = SideResult {
                wins: Share::new(wins, runs),
                gladiators: size as u32,
                head_count_share: heads * decided_share,
                verdict: Significance::new(wins, decided, heads, design.groups.len()),
            };
            (group.name.as_str(), standing)
        });
        let weapons = design.weapons.iter().enumerate().map(|(number, weapon)| {
            (weapon.as_str(), Share::new(tally.by_weapon.of(number), runs))
        });
        Self {
            set: design.grid.at(point).collect(),
            gladiators,
            runs,
            stalemates: tally.stalemates,
            stalemate_share: Share::new(tally.stalemates, runs),
            rounds: Mean::new(tally.rounds, runs, f64::INFINITY),
            turns: Mean::new(tally.turns, runs, f64::INFINITY),
            winner_health: Mean::new(tally.winner_health, decided, FULL_HEALTH.into()),
            wins_by_weapon: weapons.collect(),
            wins_by_name: standings.collect(),
        }
    }
}

impl Serialize for Report<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        struct Points<'a>(&'a Report<'a>);
        impl Serialize for Points<'_> {
            fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                serializer.collect_seq(self.0.points())
            }
        }
        let mut map = serializer.serialize_map(None)?;
        map.serialize_entry("seed", &self.design.seed)?;
        map.serialize_entry("compare", &self.design.compares_weapons.then_some("weapons"))?;
        map.serialize_entry("precision", &self.precision())?;
        map.serialize_entry("shard", &self.shard)?;
        map.serialize_entry("vary", &self.design.grid)?;
        map.serialize_entry("points", &Points(self))?;
        map.end()
    }
}

fn as_map<S: Serializer>(
    pairs: &[(&str, impl Serialize)],
    serializer: S,
) -> Result<S::Ok, S::Error> {
    serializer.collect_map(pairs.iter().map(|(key, value)| (key, value)))
}
