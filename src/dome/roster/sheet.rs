//! Reads the rows under a header.

use super::columns::{Header, bare, reader, title};
use super::signup::{Row, Signup, span};
use crate::input::{Error, Problem};

/// Put after the text, where no text can have it: if a cell swallows it, a quote was left open.
const SENTINEL: &str = "\0";

pub fn read(signup: &mut Signup<'_>, header: &Header) -> Result<(), Error> {
    header.review(signup);
    let text = signup.text;
    let content = format!("{}\n{SENTINEL}", &text.content()[header.offset..]);
    let mut records = reader(&content, header.separator);
    let columns = ["health", "weapon", "skins", "count"].map(|title| header.column(title));
    let width =
        header.titles.iter().rposition(|title| !title.is_empty()).map_or(0, |last| last + 1);

    let mut record = csv::StringRecord::new();
    let mut name = String::new();
    while records.read_record(&mut record).map_err(|cause| Problem::new(cause.to_string()))? {
        let start = record.position().map_or(0, |position| position.byte() as usize);
        // The reader counts the blank lines before a row as part of it.
        let offset =
            header.offset + content.len() - content[start..].trim_start_matches('\n').len();
        let cell = |column: usize| record.get(column).map_or("", bare);
        if record.as_slice() == SENTINEL || is_blank_or_header(&record, header) {
            continue;
        }

        let swallows_rows =
            |cell: &str| cell.contains('\n') && cell.contains(char::from(header.separator));
        let fault = if record.as_slice().ends_with(SENTINEL)
            || header.names.iter().any(|&column| swallows_rows(cell(column)))
        {
            Some(("a quote opens in this row and does not close", "close it, or remove it"))
        } else if (width..record.len()).any(|column| !cell(column).is_empty()) {
            Some((
                "this row has more cells than the header",
                "put quotes around a cell that holds the separator",
            ))
        } else {
            None
        };
        if let Some((message, help)) = fault {
            signup.problems.add(|| {
                Problem::new(message).help(help.to_owned()).at(text, span(text, offset, ""))
            });
            continue;
        }

        name.clear();
        header.names.iter().for_each(|&column| name.extend([cell(column), " "]));
        let [health, weapon, skins, count] = columns.map(|column| column.map_or("", cell));
        signup.add(&Row { offset, name: &name, health, weapon, skins, count })?;
    }
    Ok(())
}

/// A header comes again where two exports were joined.
fn is_blank_or_header(record: &csv::StringRecord, header: &Header) -> bool {
    let mut cells = record.iter().map(bare).enumerate().filter(|(_, cell)| !cell.is_empty());
    cells.all(|(column, cell)| header.titles.get(column) == Some(&title(cell)))
}
