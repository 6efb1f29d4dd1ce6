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
    pub down: Moved,
    pub up: Moved,
    /// Up less down, run by run.
    pub difference: Mean,
}

/// A value of the key, and the measure there.
#[derive(Serialize)]
pub struct Moved {
    pub value: Level,
    #[serde(flatten)]
    pub measure: Mean,
}

impl Effect<'_> {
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
        let effects = steps.map(|(step, tally)| Effect {
            key: &step.key,
            value: Level::Number(step.value),
            runs: tally.runs,
            down: Moved { value: Level::Number(step.down), measure: self.mean(tally, 0) },
            up: Moved { value: Level::Number(step.up), measure: self.mean(tally, 1) },
            difference: tally.estimate(2).mean,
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
        map.serialize_entry("measure", &self.design.subject.measure)?;
        map.serialize_entry("shard", &self.shard)?;
        map.serialize_entry("runs", &self.tallies[0].runs)?;
        map.serialize_entry("baseline", &self.baseline())?;
        map.serialize_entry("effects", &self.effects())?;
        map.end()
    }
}
