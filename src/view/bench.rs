//! A benchmark's rows, as a table and as CSV.

use serde::{Deserialize, Serialize};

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
}
