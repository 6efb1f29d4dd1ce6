//! The page of a benchmark.

use std::io::{self, Write};

use super::RepeatCommand;
use super::shell::{Assets, Page, web};
use crate::view::bench::Report;
use crate::view::style::counted;

const ASSETS: Assets = Assets {
    template: include_str!("web/bench/page.html"),
    styles: web!["bench/page.css"],
    scripts: web!["bench/main.js"],
};

/// Writes the page of a benchmark that `command` repeats.
pub fn bench(report: &Report, command: &RepeatCommand, out: impl Write) -> io::Result<()> {
    let title = match report.heading.model {
        Some(model) => format!("Speed and memory of {model}"),
        None => "Speed and memory, by population".to_owned(),
    };
    let measurements = counted(report.rows.len() as u64, "measurement");
    let facts = vec![measurements, report.heading.processor.clone()];
    Page { assets: &ASSETS, title, facts, command }.write(report, out)
}
