//! Means from the tallies of measures. A report serializes to what `--format json` prints.

use serde::ser::SerializeMap;
use serde::{Serialize, Serializer};

use super::Measures;
use crate::study::{Level, Mean, Precision, Report, Seq, as_map};

#[derive(Debug, Clone, Copy, Default, PartialEq, Serialize)]
pub struct Estimate {
    #[serde(flatten)]
    pub mean: Mean,
    /// The runs that had a value.
    pub count: u64,
}

#[derive(Serialize)]
pub struct MeasuredPoint<'a> {
    #[serde(serialize_with = "as_map")]
    pub set: Vec<(&'a str, &'a Level)>,
    pub runs: u64,
    #[serde(serialize_with = "as_map")]
    pub measures: Vec<(&'a str, Estimate)>,
    pub rounds: Mean,
    pub turns: Mean,
}

impl<'a> Report<'a, Measures> {
    /// The places and names of the values that are worth a chart. Rounds and turns are left out if
    /// chance has no part in them.
    pub fn shown_measures(&self) -> Vec<(usize, &'a str)> {
        let subject = &self.design.subject;
        let is_shown = |&(place, _): &(usize, &str)| {
            let mut means = self.tallies.iter().map(|tally| tally.estimate(place).mean);
            place < subject.measures.len()
                || subject.measures.is_empty()
                || means.any(|mean| mean.low != mean.high)
        };
        subject.named().filter(is_shown).collect()
    }

    pub fn points(&self) -> impl ExactSizeIterator<Item = MeasuredPoint<'a>> + Clone {
        let design = self.design;
        let names = &design.subject.measures;
        self.tallies.iter().enumerate().map(move |(point, tally)| {
            let measures = names.iter().enumerate();
            MeasuredPoint {
                set: design.grid.at(point).collect(),
                runs: tally.runs,
                measures: measures.map(|(place, name)| (&**name, tally.estimate(place))).collect(),
                rounds: tally.estimate(names.len()).mean,
                turns: tally.estimate(names.len() + 1).mean,
            }
        })
    }
}

impl Serialize for Report<'_, Measures> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let precision: Option<serde_json::Value> = match self.precision() {
            Some(Precision::Means(margins)) => {
                Some(margins.iter().map(|margin| (&*margin.measure, margin.within)).collect())
            }
            _ => None,
        };
        let mut map = serializer.serialize_map(None)?;
        map.serialize_entry("model", &self.design.subject.model)?;
        map.serialize_entry("seed", &self.design.seed)?;
        map.serialize_entry("precision", &precision)?;
        map.serialize_entry("shard", &self.shard)?;
        map.serialize_entry("vary", &self.design.grid)?;
        map.serialize_entry("points", &Seq(self.points()))?;
        map.end()
    }
}
