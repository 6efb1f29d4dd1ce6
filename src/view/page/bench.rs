//! The page of a benchmark.

use std::io::{self, Write};

use serde_json::Value;

use super::RepeatCommand;
use super::model_inputs::with_parameters;
use super::shell::{Assets, Page, web};
use crate::input::Parameters;
use crate::view::bench::Report;
use crate::view::style::counted;

const ASSETS: Assets = Assets {
    template: include_str!("web/bench/page.html"),
    styles: web!["bench/page.css"],
    scripts: web!["bench/main.js"],
};

/// Writes the page of a benchmark that `command` repeats, with these `rules` and the text of any
/// `baseline`.
pub fn bench(
    report: &Report,
    command: &str,
    mut rules: Value,
    baseline: Option<String>,
    out: impl Write,
) -> io::Result<()> {
    let command = RepeatCommand::new(command);
    let command = match report.heading.model {
        Some(_) => with_parameters(command, &mut rules, &mut Value::Null),
        None => command.with_rules(Parameters::new(&rules)),
    };
    let command =
        &command.with_file("--baseline", "baseline.json", || baseline.unwrap_or_default());
    let title = match report.heading.model {
        Some(model) => format!("Speed and memory of {model}"),
        None => "Speed and memory, by population".to_owned(),
    };
    let measurements = counted(report.rows.len() as u64, "measurement");
    let facts = vec![measurements, report.heading.processor.clone()];
    Page { assets: &ASSETS, title, facts, command }.write(report, out)
}
