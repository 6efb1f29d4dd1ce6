//! The page of a benchmark.

use std::io::{self, Write};

use super::RepeatCommand;
use super::shell::{Assets, Page, web};
use crate::view::bench::Row;
use crate::view::style::counted;

const ASSETS: Assets = Assets {
    template: include_str!("web/bench/page.html"),
    styles: &[],
    scripts: web!["bench/main.js"],
};

/// Writes the page of a benchmark that `command` repeats.
pub fn bench(rows: &[Row], command: &RepeatCommand, out: impl Write) -> io::Result<()> {
    let title = "Speed and memory, by population".to_owned();
    let facts = vec![counted(rows.len() as u64, "measurement")];
    Page { assets: &ASSETS, title, facts, command }.write(&rows, out)
}
