//! A benchmark's rows, as a table and as CSV.

use std::io::{self, Write};

use serde::{Deserialize, Serialize};

use super::json_line;
use super::style::{Palette, Tone, counted};
use crate::input::number::grouped;

const CSV_HEADER: &str = "engine,gladiators,threads,turns,seconds,seconds_min,seconds_max,turns_per_second,peak_bytes,seed";

/// One size on one engine and thread count.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Row {
    pub engine: String,
    pub gladiators: u32,
    pub threads: usize,
    pub turns: u64,
    /// The median of the repeats.
    pub seconds: f64,
    pub seconds_min: f64,
    pub seconds_max: f64,
    pub turns_per_second: f64,
    /// The peak resident memory of a process that played this row alone.
    pub peak_bytes: Option<u64>,
    pub seed: u64,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
pub enum Format {
    /// A table, row by row
    #[value(alias = "table")]
    Text,
    /// Row by row
    Csv,
    /// A list, at the end
    Json,
}

pub struct Sheet<W> {
    format: Format,
    palette: Palette,
    out: W,
}

impl<W: Write> Sheet<W> {
    pub fn new(format: Format, palette: Palette, out: W) -> Self {
        Self { format, palette, out }
    }

    pub fn begin(&mut self, seed: u64, repeats: u64) -> io::Result<()> {
        match self.format {
            Format::Text => {
                let runs = counted(repeats, "run");
                writeln!(
                    self.out,
                    "Seed {seed}. The median of {runs} after one to warm up; the spread is slowest less fastest.\n"
                )?;
                let headings = [
                    "engine",
                    "threads",
                    "gladiators",
                    "seconds",
                    "spread",
                    "turns/s",
                    "ns/turn",
                    "peak MB",
                ];
                let headings =
                    self.palette.paint(Tone::Strong, aligned(headings.map(String::from)));
                writeln!(self.out, "{headings}")?;
            }
            Format::Csv => writeln!(self.out, "{CSV_HEADER}")?,
            Format::Json => {}
        }
        self.out.flush()
    }

    pub fn row(&mut self, row: &Row) -> io::Result<()> {
        match self.format {
            Format::Text => writeln!(self.out, "{}", aligned(cells(row)))?,
            Format::Csv => {
                let mut csv = csv::WriterBuilder::new().has_headers(false).from_writer(Vec::new());
                csv.serialize(row)?;
                self.out.write_all(&csv.into_inner().map_err(csv::IntoInnerError::into_error)?)?;
            }
            Format::Json => {}
        }
        self.out.flush()
    }

    pub fn end(&mut self, rows: &[Row]) -> io::Result<()> {
        if self.format == Format::Json {
            json_line(&mut self.out, &rows)?;
        }
        self.out.flush()
    }
}

fn cells(row: &Row) -> [String; 8] {
    let unknown = || "-".to_owned();
    let nanoseconds = (row.turns > 0).then(|| format!("{:.1}", 1e9 / row.turns_per_second));
    [
        row.engine.clone(),
        row.threads.to_string(),
        grouped(row.gladiators),
        format!("{:.*}", if row.seconds < 0.1 { 6 } else { 3 }, row.seconds),
        format!("{:.0}%", 100.0 * (row.seconds_max - row.seconds_min) / row.seconds),
        grouped(row.turns_per_second as u64),
        nanoseconds.unwrap_or_else(unknown),
        row.peak_bytes.map_or_else(unknown, |bytes| format!("{:.1}", bytes as f64 / 1e6)),
    ]
}

fn aligned([engine, threads, size, seconds, spread, rate, pace, peak]: [String; 8]) -> String {
    format!("{engine:<7}{threads:>8}{size:>13}{seconds:>11}{spread:>8}{rate:>14}{pace:>9}{peak:>9}")
}
