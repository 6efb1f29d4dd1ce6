//! The keys, ranked by their effect. A report serializes to what `--format json` prints.

use serde::ser::SerializeMap;
use serde::{Serialize, Serializer};

use super::Sensitivity;
use crate::study::measures::MeasureTally;
use crate::study::{Level, Mean, Report};

#[derive(Serialize)]
pub struct Effect<'a> {
    pub key: &'a str,
    pub value: Level,
    pub runs: u64,
    pub down: Moved<'a>,
    pub up: Moved<'a>,
    /// Up less down, run by run.
    pub difference: Mean,
    /// The reason, for a key that has no difference because it kept its value.
    pub not_moved: Option<&'a str>,
}

/// A value of the key, and the measure there.
#[derive(Serialize)]
pub struct Moved<'a> {
    pub value: Level,
    #[serde(flatten)]
    pub measure: Mean,
    /// Why the value is short of a fifth, if it is.
    pub limit: Option<&'a str>,
}

impl Effect<'_> {
    /// A sentence for each way in which the key was moved less than a fifth.
    pub fn shortfalls(&self) -> Vec<String> {
        let Self { key, down, up, .. } = self;
        if let Some(why) = self.not_moved {
            return vec![format!("{key} was not moved: {why}")];
        }
        let shortfall = |(side, moved): (_, &Moved<'_>)| {
            Some(format!("{key} was not moved {side} {}: {}", moved.value, moved.limit?))
        };
        [("below", down), ("above", up)].into_iter().filter_map(shortfall).collect()
    }

    /// Whether the difference's interval leaves out zero.
    pub fn is_clear(&self) -> bool {
        let Mean { low, high, .. } = self.difference;
        low.is_some_and(|low| low > 0.0) || high.is_some_and(|high| high < 0.0)
    }
}

impl<'a> Report<'a, Sensitivity> {
    /// The measure with nothing moved.
    pub fn baseline(&self) -> Mean {
        self.mean(&self.tallies[0], 0)
    }

    /// The largest difference first.
    pub fn effects(&self) -> Vec<Effect<'a>> {
        let steps = self.design.subject.steps.iter().zip(&self.tallies[1..]);
        let effects = steps.map(|(step, tally)| {
            let moved = |side: usize| Moved {
                value: Level::Number([step.down, step.up][side]),
                measure: self.mean(tally, side),
                limit: step.limits[side].as_deref(),
            };
            let not_moved = step.why_not_moved();
            Effect {
                key: &step.key,
                value: Level::Number(step.value),
                runs: tally.runs,
                down: moved(0),
                up: moved(1),
                difference: not_moved.map_or_else(|| tally.estimate(2).mean, |_| Mean::default()),
                not_moved,
            }
        });
        let size = |effect: &Effect<'_>| effect.difference.mean.map_or(-1.0, f64::abs);
        let mut effects: Vec<_> = effects.collect();
        effects.sort_by(|one, other| size(other).total_cmp(&size(one)));
        effects
    }

    fn mean(&self, tally: &MeasureTally, place: usize) -> Mean {
        let mean = tally.estimate(place).mean;
        if self.design.subject.is_share { mean.map(|figure| figure.clamp(0.0, 1.0)) } else { mean }
    }
}

impl Serialize for Report<'_, Sensitivity> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut map = serializer.serialize_map(None)?;
        if let Some(model) = &self.design.subject.model {
            map.serialize_entry("model", model)?;
        }
        map.serialize_entry("seed", &self.design.seed)?;
        if let Some(from) = crate::study::measures::origin_in(&self.design.subject.baseline) {
            map.serialize_entry("from", &from)?;
        }
        map.serialize_entry("measure", &self.design.subject.measure)?;
        map.serialize_entry("shard", &self.shard)?;
        map.serialize_entry("runs", &self.tallies[0].runs)?;
        map.serialize_entry("baseline", &self.baseline())?;
        map.serialize_entry("effects", &self.effects())?;
        map.end()
    }
}
