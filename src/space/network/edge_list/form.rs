//! Works out how an edge list is written, and reads its rows.

use super::fault::{Fault, Located};
use crate::input::cells::{Cell, Cells, SEPARATORS};
use crate::input::{Text, folded, tidy};

/// How many rows may stand above a header.
const MOST_TITLE_ROWS: usize = 10;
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

/// A line that is neither blank nor a comment, and the offset of its first byte.
type Row<'a> = (usize, &'a str);

pub fn rows(text: &Text) -> impl Iterator<Item = Row<'_>> + Clone {
    text.lines().filter(|(_, line)| {
        let line = line.trim_start_matches([' ', '\t', ',', ';']);
        !(line.is_empty() || line.starts_with(['#', '%']) || line.starts_with("sep="))
    })
}

/// How a file writes its edges.
pub struct Form<'a> {
    pub separator: u8,
    /// The columns of an edge's two ends.
    ends: [usize; 2],
    header: Option<&'a str>,
    /// The header and the titles above it.
    pub rows_above: usize,
    /// Where the header starts, or else the first edge.
    first_row: usize,
    /// How many cells a row may have.
    columns: usize,
}

impl<'a> Form<'a> {
    pub fn of(text: &'a Text) -> Option<Self> {
        let form = |row: Row<'a>, header, ends, rows_above| {
            let separator = separator_of(row.1);
            let columns = split(text, row, separator).map_or(2, |cells| cells.len());
            Self { separator, ends, header, rows_above, first_row: row.0, columns }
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
    pub fn edge(&self, text: &Text, row: Row<'_>) -> Result<Option<[String; 2]>, Located> {
        if self.header == Some(row.1) && !row.1.starts_with(|first: char| first.is_ascii_digit()) {
            return Ok(None);
        }
        let cells = split(text, row, self.separator)?;
        if self.header.is_none() && row.0 == self.first_row && is_half_a_header(&cells) {
            return Err((Fault::HalfAHeader, row.0..row.0 + row.1.len()));
        }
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

fn column_titled(title: &str, cells: &[Cell<'_>]) -> Option<usize> {
    cells
        .iter()
        .position(|cell| folded(&cell.text).replace(|c: char| !c.is_alphanumeric(), "") == title)
}

fn titled_ends(cells: &[Cell<'_>]) -> Option<[usize; 2]> {
    ENDS.iter()
        .find_map(|[one, other]| Some([column_titled(one, cells)?, column_titled(other, cells)?]))
}

fn is_half_a_header(cells: &[Cell<'_>]) -> bool {
    let has_any =
        |titles: &[&str]| titles.iter().any(|title| column_titled(title, cells).is_some());
    has_any(ENDS.as_flattened()) && has_any(&["weight", "type", "label", "id"])
}

fn is_number(cell: &Cell<'_>) -> bool {
    cell.text.replace(',', ".").parse::<f64>().is_ok_and(f64::is_finite)
}
