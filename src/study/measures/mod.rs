//! The subject of any model whose runs end in named numbers.

mod plan;
mod report;
mod tally;

use std::path::PathBuf;

use serde::{Deserialize, Serialize};
use serde_json::Value;

pub use plan::{MeasurePlan, Play, follow_model, play_model};
pub use report::{Estimate, MeasuredPoint};
pub use tally::MeasureTally;

use super::control::Label;
use super::{Grid, Precision, Subject};
use crate::input::{Inputs, Parameters, Problem, number, printable, spelling};
use crate::model::Definition;
use crate::model::future::OriginId;

/// What every run of a model has, besides its own measures.
const CENSUS: [&str; 2] = ["rounds", "turns"];

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Measures {
    pub model: String,
    /// At the first point.
    pub parameters: Value,
    /// Of each file that the parameters name, so that a folder never mixes runs on two contents.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub checksums: Vec<u32>,
    /// The saved run whose futures the runs are.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub from: Option<OriginId>,
    /// The parameter that says how large a run is, and its value there.
    pub size_key: String,
    pub size: u32,
    /// In the order of a run's values and a tally's sums.
    pub measures: Vec<String>,
    /// Whether the values of [`CENSUS`] follow those of the measures.
    pub has_census: bool,
}

impl Measures {
    /// `parameters` are those of the first point.
    pub fn of_model(model: &Definition, parameters: &Parameters) -> Self {
        let size = parameters.numbers().into_iter().find(|(key, ..)| key == model.size);
        Self {
            model: printable(model.name),
            parameters: parameters.json().clone(),
            checksums: Vec::new(),
            from: None,
            size_key: model.size.to_owned(),
            size: size.map_or(1, |(_, size, _)| size as u32),
            measures: model.measures.iter().copied().map(printable).collect(),
            has_census: true,
        }
    }

    /// Watches the files that the parameters name, and keeps their checksums.
    pub fn with_files(self, files: &[PathBuf]) -> Self {
        Self { checksums: Inputs::current().watch(files), ..self }
    }

    /// Such as "A study of epidemic from round 20".
    pub fn title(&self) -> String {
        let from = self.from.map(|from| format!(" from round {}", number::grouped(from.round)));
        format!("A study of {}{}", self.model, from.unwrap_or_default())
    }

    /// The name of each value of a run.
    fn all_names(&self) -> impl Iterator<Item = &str> + Clone {
        let census = CENSUS.into_iter().filter(|_| self.has_census);
        self.measures.iter().map(String::as_str).chain(census)
    }

    /// The values that can be asked for by name, with their places. A measure hides a value of the
    /// census that has its name.
    pub fn named(&self) -> impl Iterator<Item = (usize, &str)> + Clone {
        let is_shown = |&(place, name): &(usize, &str)| {
            place < self.measures.len() || !self.measures.iter().any(|own| own == name)
        };
        self.all_names().enumerate().filter(is_shown)
    }

    pub fn place_of(&self, name: &str) -> Result<usize, Problem> {
        let found = self.named().find(|&(_, known)| known == name);
        found.map(|(place, _)| place).ok_or_else(|| {
            let advice = spelling::advice(name, self.named().map(|(_, known)| known));
            Problem::new(format!("there is no measure `{name}`")).help(advice)
        })
    }
}

impl Subject for Measures {
    type Tally = MeasureTally;

    fn noun(&self) -> &'static str {
        "run"
    }

    fn size_at(&self, grid: &Grid, point: usize) -> u32 {
        grid.number_at(point, &self.size_key).map_or(self.size, |size| size as u32).max(1)
    }

    fn columns(&self, grid: &Grid) -> Vec<String> {
        let results = std::iter::once("seed").chain(self.named().map(|(_, name)| name));
        results.map(str::to_owned).chain(grid.keys().map(|key| format!("set.{key}"))).collect()
    }

    fn compared(&self) -> Vec<Label> {
        let label = |(place, name): (usize, &str)| Label {
            measure: name.to_owned(),
            title: self.named().any(|it| it.0 == place).then(|| name.to_owned()),
            ..Label::default()
        };
        self.all_names().enumerate().map(label).collect()
    }

    fn curves(&self) -> Vec<&str> {
        self.measures.iter().map(String::as_str).collect()
    }

    fn differences(&self, other: &Self) -> Vec<&'static str> {
        // Another checkpoint brings other parameters too, which would only mislead.
        if self.from != other.from {
            return vec!["--from"];
        }
        let differences = [
            (self.parameters != other.parameters, "the parameters"),
            (
                self.parameters == other.parameters && self.checksums != other.checksums,
                "the content of a file that a parameter names",
            ),
            (self.measures != other.measures, "the model's measures"),
            (self.size_key != other.size_key, "the model's size"),
        ];
        differences.into_iter().filter_map(|(differs, what)| differs.then_some(what)).collect()
    }

    fn excess(&self, tally: &MeasureTally, precision: &Precision) -> f64 {
        let Precision::Means(margins) = precision else { return 0.0 };
        let excesses = margins.iter().filter_map(|margin| {
            Some(margin.excess(tally.scored(self.place_of(&margin.measure).ok()?), tally.runs))
        });
        excesses.fold(0.0, f64::max)
    }

    fn is_valid(&self, _: &Grid) -> bool {
        self.measures.iter().chain([&self.model]).all(|name| *name == printable(name))
    }

    fn fits(&self, tally: &MeasureTally, _: u32) -> bool {
        tally.fits(self.all_names().count()) && tally.series.fits(self.measures.len(), tally.runs)
    }
}

/// What a report's JSON has as `from`, if this stored subject starts from a checkpoint.
pub fn origin_in(subject: &serde_json::Value) -> Option<serde_json::Value> {
    subject.pointer("/from/round").map(|round| serde_json::json!({ "round": round }))
}
