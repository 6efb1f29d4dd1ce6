//! What can be wrong with a row of an edge list.

use std::ops::Range;

use crate::input::Problem;

/// A fault, and the bytes of the file that show it.
pub type Located = (Fault, Range<usize>);

pub enum Fault {
    HalfAHeader,
    OpenQuote,
    OneEnd,
    MoreColumns,
    ThirdWord,
}

impl Fault {
    pub fn explain(&self, separator: u8) -> Problem {
        let separator = match separator {
            b' ' => "a space",
            b'\t' => "a tab",
            b',' => "a comma",
            _ => "a semicolon",
        };
        let (message, help) = match self {
            Self::HalfAHeader => (
                "this header names only one end of an edge",
                "call the two columns `source` and `target`".into(),
            ),
            Self::OpenQuote => {
                ("a quote in this line is never closed", "close it, or remove it".into())
            }
            Self::OneEnd => (
                "an edge needs two nodes",
                format!(
                    "put {separator} between them, as in the first row; join a lone node to itself"
                ),
            ),
            Self::MoreColumns => (
                "this row has more columns than the first",
                format!(
                    "write one edge to a row, and put quotes around a name that holds {separator}"
                ),
            ),
            Self::ThirdWord => (
                "this is neither one of the two nodes nor a number",
                "put quotes around a name with a space, or add a header with `source` and `target`"
                    .into(),
            ),
        };
        Problem::new(message).help(help)
    }
}
