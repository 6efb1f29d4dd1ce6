//! Views of a study's report.

mod csv;
mod overview;
mod table;
mod text;

use std::io::{self, Write};

use super::style::Palette;
use crate::study::Report;

#[derive(Debug, Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
pub enum Format {
    /// Tables with bars
    Text,
    /// One row for each point and measure
    Csv,
    /// One object
    Json,
}

pub fn write(
    report: &Report<'_>,
    format: Format,
    palette: Palette,
    out: &mut impl Write,
) -> io::Result<()> {
    match format {
        Format::Text => text::write(report, palette, out),
        Format::Csv => csv::write(report, out),
        Format::Json => super::json_line(out, report),
    }
}
