//! Views of a tournament, whether it is being played or read from a record.

mod csv;

mod text;
mod trace;
pub mod wording;

pub use csv::StandingsCsv;

pub use text::{Detail, Text, TextOptions};
pub use trace::{Trace, WaitTrace};
