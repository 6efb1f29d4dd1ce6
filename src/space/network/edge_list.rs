//! Reads a network from a list of its edges, as people and other programs save one.

use std::collections::HashMap;
use std::path::Path;

use super::Network;
use crate::input::cells::{Cell, Cells, SEPARATORS};
use crate::input::{Error, MEGABYTE, Problem, Problems, Text, folded, tidy};
use crate::memory;

const LARGEST_FILE: u64 = 256 * MEGABYTE;
/// How many rows may stand above a header.
const MOST_TITLE_ROWS: usize = 10;
/// The most that a line costs, if it brings two new names.
const BYTES_A_LINE: u64 = 200;
/// What headers call the two ends of an edge, without case, spaces and punctuation.
const ENDS: [[&str; 2]; 12] = [
    ["source", "target"],
    ["source", "destination"],
    ["src", "dst"],
    ["from", "to"],
    ["fromnode", "tonode"],
    ["fromnodeid", "tonodeid"],
    ["sourceid", "targetid"],
    ["node1", "node2"],
    ["nodea", "nodeb"],
    ["id1", "id2"],
    ["vertex1", "vertex2"],
    ["ego", "alter"],
];

impl<C> Network<C> {
    /// Reads an [edge list](crate::space#edge-lists) of up to 256 MB.
    ///
    /// # Errors
    ///
    /// If the file cannot be read or has no edge, or with the line of each row that is no edge.
    pub fn read(path: impl AsRef<Path>) -> Result<Self, Error> {
        Self::parse(&Text::read_within(path.as_ref(), LARGEST_FILE, "an edge list")?)
    }

    /// [`read`](Self::read), from a text.
    ///
    /// # Errors
    ///
    /// As for [`read`](Self::read).
    pub fn parse(text: &Text) -> Result<Self, Error> {
        let origin = text.origin();
        if !memory::fits(rows(text).count() as u64 * BYTES_A_LINE) {
            return Err(
                Problem::out_of_memory(format!("cannot read {origin}: memory is short")).into()
            );
        }
        let Some(form) = Form::of(text) else {
            return Err(Problem::new(format!("{origin} has no edges")).into());
        };
        let (mut nodes, mut edges, mut problems) =
            (Nodes::default(), Vec::new(), Problems::default());
        for row in rows(text).skip(form.rows_above) {
            match form.edge(text, row) {
                Ok(Some(ends)) => edges.push(ends.map(|name| nodes.number(name))),
                Ok(None) => {}
                Err((fault, span)) => problems.add(|| fault.explain(form.separator).at(text, span)),
            }
        }
        problems.into_result()?;
        if edges.is_empty() {
            return Err(Problem::new(format!("{origin} has no edges")).into());
        }
        let (names, renumbered) = nodes.in_order();
        let edges = edges.into_iter().map(|edge| edge.map(|node| renumbered[node as usize]));
        let network = Self::new(names.len() as u32, edges)
            .map_err(|error| Problem::out_of_memory(format!("cannot read {origin}: {error}")))?;
        Ok(Self { names, ..network })
    }
}

/// A line that is neither blank nor a comment, and the offset of its first byte.
type Row<'a> = (usize, &'a str);

fn rows(text: &Text) -> impl Iterator<Item = Row<'_>> + Clone {
    text.lines().filter(|(_, line)| {
        let line = line.trim_start_matches([' ', '\t', ',', ';']);
        !(line.is_empty() || line.starts_with(['#', '%']) || line.starts_with("sep="))
    })
}

/// How a file writes its edges.
struct Form<'a> {
    separator: u8,
    /// The columns of an edge's two ends.
    ends: [usize; 2],
    header: Option<&'a str>,
    /// The header and the titles above it.
    rows_above: usize,
    /// How many cells a row may have.
    columns: usize,
}

impl<'a> Form<'a> {
    fn of(text: &'a Text) -> Option<Self> {
        let form = |row: Row<'a>, header, ends, rows_above| {
            let separator = separator_of(row.1);
            let columns = split(text, row, separator).map_or(2, |cells| cells.len());
            Self { separator, ends, header, rows_above, columns }
        };
        let names = |row: Row<'a>| split(text, row, separator_of(row.1)).unwrap_or_default();
        for (above, row) in rows(text).take(MOST_TITLE_ROWS).enumerate() {
            if let Some(ends) = titled_ends(&names(row)) {
                return Some(form(row, Some(row.1), ends, above + 1));
            }
        }
        // Two words above nothing but numbers are a header too, as are a matrix's dimensions.
        let first = rows(text).next()?;
        let numbers = |row| names(row).iter().take(2).filter(|cell| is_number(cell)).count();
        let rest = rows(text).skip(1);
        let is_header = text.content().starts_with("%%MatrixMarket")
            || (names(first).len() >= 2
                && numbers(first) == 0
                && rest.clone().next().is_some()
                && rest.clone().all(|row| numbers(row) == 2));
        Some(form(first, is_header.then_some(first.1), [0, 1], is_header.into()))
    }

    /// The names of a row's two ends, or `None` for the header, repeated where files were joined.
    fn edge(&self, text: &Text, row: Row<'_>) -> Result<Option<[String; 2]>, Located> {
        if self.header == Some(row.1) && !row.1.starts_with(|first: char| first.is_ascii_digit()) {
            return Ok(None);
        }
        let cells = split(text, row, self.separator)?;
        let name =
            |column: usize| Some(tidy(&cells.get(column)?.text)).filter(|name| !name.is_empty());
        let [Some(one), Some(other)] = self.ends.map(name) else {
            return Err((Fault::OneEnd, row.0..row.0 + row.1.len()));
        };
        if let Some(extra) = cells.iter().skip(self.columns).find(|cell| !cell.text.is_empty()) {
            return Err((Fault::MoreColumns, extra.span.clone()));
        }
        // Between spaces, a third word is more likely a part of a name than a label.
        let is_unclear = self.separator == b' ' && self.header.is_none();
        match cells.iter().skip(2).find(|cell| is_unclear && !is_number(cell)) {
            Some(word) => Err((Fault::ThirdWord, word.span.clone())),
            None => Ok(Some([one, other])),
        }
    }
}

fn separator_of(line: &str) -> u8 {
    let unquoted = || without_attributes(line).split('"').step_by(2);
    let is_used = |separator: &u8| {
        unquoted().any(|part| part.trim_end_matches('\t').contains(char::from(*separator)))
    };
    SEPARATORS.into_iter().rev().find(is_used).unwrap_or(b' ')
}

/// NetworkX ends a line with `{'weight': 3}`.
fn without_attributes(line: &str) -> &str {
    line.split_once('{').filter(|_| line.trim_end().ends_with('}')).map_or(line, |(ends, _)| ends)
}

fn split<'a>(
    text: &'a Text,
    (start, line): Row<'_>,
    separator: u8,
) -> Result<Vec<Cell<'a>>, Located> {
    let line = without_attributes(line);
    let end = start + line.split_once(" # ").map_or(line, |(edge, _comment)| edge).len();
    let cells = Cells::new(&text.content()[..end], start, separator);
    let cells =
        cells.filter(|cell| separator != b' ' || !matches!(cell, Ok(cell) if cell.span.is_empty()));
    cells.collect::<Result<_, _>>().map_err(|_| (Fault::OpenQuote, start..end))
}

fn titled_ends(cells: &[Cell<'_>]) -> Option<[usize; 2]> {
    let plain = |cell: &Cell<'_>| folded(&cell.text).replace(|c: char| !c.is_alphanumeric(), "");
    let column = |title: &str| cells.iter().position(|cell| plain(cell) == title);
    ENDS.iter().find_map(|[one, other]| Some([column(one)?, column(other)?]))
}

fn is_number(cell: &Cell<'_>) -> bool {
    cell.text.replace(',', ".").parse::<f64>().is_ok_and(f64::is_finite)
}

/// A fault, and the bytes of the file that show it.
type Located = (Fault, std::ops::Range<usize>);

enum Fault {
    OpenQuote,
    OneEnd,
    MoreColumns,
    ThirdWord,
}

impl Fault {
    fn explain(&self, separator: u8) -> Problem {
        let separator = match separator {
            b' ' => "a space",
            b'\t' => "a tab",
            b',' => "a comma",
            _ => "a semicolon",
        };
        let (message, help) = match self {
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

/// The names met so far, each with its rank of first mention.
#[derive(Default)]
struct Nodes(HashMap<String, u32>);

impl Nodes {
    fn number(&mut self, name: String) -> u32 {
        let next = self.0.len() as u32;
        *self.0.entry(name).or_insert(next)
    }

    /// The names in their final order, and the final number for each rank of first mention.
    fn in_order(self) -> (Vec<String>, Vec<u32>) {
        let mut nodes: Vec<_> = self.0.into_iter().collect();
        let are_numbers = nodes.iter().all(|(name, _)| name.parse::<u64>().is_ok());
        nodes.sort_by_cached_key(|(name, rank)| {
            (name.parse::<u64>().ok().filter(|_| are_numbers), *rank)
        });
        let mut renumbered = vec![0; nodes.len()];
        (0..).zip(&nodes).for_each(|(number, &(_, rank))| renumbered[rank as usize] = number);
        (nodes.into_iter().map(|(name, _)| name).collect(), renumbered)
    }
}
