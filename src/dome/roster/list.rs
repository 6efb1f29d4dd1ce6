//! Reads a roster that is one name a line.

use super::columns::{Header, KNOWN, SEPARATORS, cells, filled_lines, is_slip_for, title};
use super::signup::{Row, Signup, span};
use crate::input::{Error, Problem, Text, number};

/// First lines that are surely headings, though not the one we know.
const HEADINGS: [&str; 8] =
    ["names", "name:", "names:", "nmae", "naem", "full name", "gladiator", "gladiators"];

pub fn read(signup: &mut Signup<'_>, header: Option<&Header>) -> Result<(), Error> {
    let text = signup.text;
    if let Some(header) = header {
        header.review(signup);
    }
    let below_header =
        |&(offset, _): &(usize, &str)| header.is_none_or(|header| offset > header.offset);
    for (index, (offset, line)) in filled_lines(text).filter(below_header).enumerate() {
        let line = line.trim_matches([' ', '\t']).trim_end_matches([',', ';', '\t', ' ']);
        let name = match unquoted(line) {
            Some(name) => name,
            None if is_a_row_of_cells(line, header.is_some())
                || (index == 0 && names_columns(line)) =>
            {
                return Err(not_a_list(text, offset, line, header.is_some()).into());
            }
            None => line.to_owned(),
        };
        if index == 0 && header.is_none() && HEADINGS.contains(&title(&name).as_str()) {
            let problem = Problem::new(format!("`{name}` looks like a heading"));
            let help =
                "did you mean `name`? Under that header, every line is a gladiator".to_owned();
            return Err(problem.help(help).at(text, span(text, offset, &name)).into());
        }
        signup.add(&Row { offset, name: &name, ..Row::default() })?;
    }
    Ok(())
}

/// The name in a line that is one quoted cell.
fn unquoted(line: &str) -> Option<String> {
    let inside = line.strip_prefix('"')?.strip_suffix('"')?;
    (!inside.replace("\"\"", "").contains('"')).then(|| inside.replace("\"\"", "\""))
}

/// "Smith, John" is a name; "Smith,John" and "Smith, 80" are cells that lack a header.
fn is_a_row_of_cells(line: &str, under_header: bool) -> bool {
    let mut after_commas = line.split(',').skip(1);
    let is_cell =
        |part: &str| (!under_header && !part.starts_with(' ')) || number::decimal(part).is_ok();
    line.contains('\t')
        || line.contains("\",")
        || (!under_header && (line.contains(';') || line.matches(',').count() > 2))
        || after_commas.any(is_cell)
}

/// Whether a line is a header with a separator that we do not know, or with `name` missing.
fn names_columns(line: &str) -> bool {
    let line = line.to_lowercase();
    let parts: Vec<_> = line.split([',', '|']).map(str::trim).collect();
    let is_heading = |part: &&str| part.ends_with("name") || KNOWN.contains(part);
    let words: Vec<_> = line.split_whitespace().collect();
    (parts.len() > 1 && parts.iter().any(is_heading))
        || (words.len() > 1 && words.iter().all(|word| KNOWN.contains(word)))
}

fn not_a_list(text: &Text, offset: usize, line: &str, under_header: bool) -> Problem {
    if under_header {
        let help = "name the other columns in the header, or put quotes around the name".to_owned();
        let problem = Problem::new("this row has more cells than the header");
        return problem.help(help).at(text, span(text, offset, ""));
    }
    let mut cells = SEPARATORS.into_iter().flat_map(|separator| cells(line, separator));
    if let Some(slip) = cells.find(|cell| is_slip_for(&title(cell), "name")) {
        let problem = Problem::new(format!("unknown column `{slip}`"));
        return problem.help("did you mean `name`?".to_owned()).at(text, span(text, offset, &slip));
    }
    let help = "add a header with a `name` column and `,`, `;` or tabs between cells, choose a column \
                with --name-column, or put quotes around a name that holds a separator";
    Problem::new("this line has several cells, but the roster has no `name` column")
        .help(help.to_owned())
        .at(text, span(text, offset, ""))
}
