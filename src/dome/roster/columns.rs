//! Finds a roster's header, its separator, and what each column means.

use super::clean_name;
use super::signup::{Signup, span};
use crate::input::{Error, Problem, Text, spelling};

pub const SEPARATORS: [u8; 3] = [b',', b';', b'\t'];
pub const KNOWN: [&str; 5] = ["name", "health", "weapon", "skins", "count"];
/// How far down a header is looked for, in lines that are not blank.
const MOST_TITLE_LINES: usize = 30;
/// A lone "Name" further down than this is a gladiator.
const MOST_TITLE_LINES_OVER_A_LIST: usize = 3;

pub struct Header {
    /// Where its line starts in the text.
    pub offset: usize,
    pub separator: u8,
    /// In lower case.
    pub titles: Vec<String>,
    /// The columns that are joined into a name.
    pub names: Vec<usize>,
    /// Where the first line of a title above it starts.
    title: Option<usize>,
}

pub fn find_header(text: &Text, name_columns: &[String]) -> Result<Option<Header>, Error> {
    let wanted: Vec<String> = name_columns.iter().map(|column| title(column)).collect();
    let wanted = if wanted.is_empty() { vec!["name".to_owned()] } else { wanted };
    let separators =
        declared_separator(text).map_or(SEPARATORS.to_vec(), |declared| vec![declared]);
    let top: Vec<_> = filled_lines(text).take(MOST_TITLE_LINES).collect();

    let headers = top.iter().enumerate().flat_map(|(depth, &(offset, line))| {
        let (wanted, above) = (&wanted, (depth > 0).then(|| top[0].0));
        separators.iter().filter_map(move |&separator| {
            let titles: Vec<String> =
                cells(line, separator).iter().map(|cell| title(cell)).collect();
            let names = wanted.iter().map(|name| titles.iter().position(|title| title == name));
            let names = names.collect::<Option<_>>()?;
            let header = Header { offset, separator, titles, names, title: above };
            (depth <= MOST_TITLE_LINES_OVER_A_LIST || !header.is_lone_column()).then_some(header)
        })
    });
    // A title may hold the word too; the real header is the first with the most known columns.
    let known = |header: &Header| {
        header.titles.iter().filter(|title| KNOWN.contains(&title.as_str())).count()
    };
    match headers.min_by_key(|header| std::cmp::Reverse(known(header))) {
        None if !name_columns.is_empty() => Err(no_such_column(text, &top, &wanted).into()),
        header => Ok(header),
    }
}

impl Header {
    pub fn is_lone_column(&self) -> bool {
        self.titles.iter().skip(1).all(String::is_empty)
    }

    /// The column with a known title, unless it is part of the name.
    pub fn column(&self, title: &str) -> Option<usize> {
        self.titles
            .iter()
            .position(|own| own == title)
            .filter(|column| !self.names.contains(column))
    }

    /// Refuses doubled and misspelt columns, and warns of whatever is skipped.
    pub fn review(&self, signup: &mut Signup<'_>) {
        let text = signup.text;
        if let Some(offset) = self.title {
            let lines = text.line_of(self.offset);
            let message =
                format!("skipped what stands above the header in line {lines}, as a title");
            signup.warnings.add(|| Problem::new(message).at(text, span(text, offset, "")));
        }
        let written = cells(&text.content()[text.line_around(self.offset)], self.separator);
        let absent = || KNOWN.into_iter().skip(1).filter(|known| self.column(known).is_none());
        for (column, (title, cell)) in self.titles.iter().zip(&written).enumerate() {
            let here = |problem: Problem| problem.at(text, span(text, self.offset, cell));
            let is_name = self.names.iter().any(|&name| &self.titles[name] == title);
            if is_name || KNOWN[1..].contains(&title.as_str()) {
                if self.titles[..column].contains(title) {
                    signup
                        .problems
                        .add(|| here(Problem::new(format!("there are two `{title}` columns"))));
                }
            } else if let Some(meant) = absent().find(|known| is_slip_for(title, known)) {
                let problem = Problem::new(format!("unknown column `{cell}`"));
                signup.problems.add(|| here(problem.help(format!("did you mean `{meant}`?"))));
            } else if !title.is_empty() {
                signup.warnings.add(|| here(Problem::new(format!("skipped the column `{cell}`"))));
            }
        }
    }
}

/// Stricter than a suggestion, since a match refuses the file: `country` is not a slip for `count`.
pub fn is_slip_for(title: &str, known: &str) -> bool {
    let with_unit = title
        .strip_prefix(known)
        .is_some_and(|rest| rest.trim_start().starts_with(['(', '[', '%', ':']));
    let slips = if known.len() > 5 && title.starts_with(&known[..1]) { 2 } else { 1 };
    with_unit
        || (title.len() <= known.len() + 2 && strsim::damerau_levenshtein(title, known) <= slips)
}

/// The lines that hold more than separators, without Excel's `sep=` line.
pub fn filled_lines(text: &Text) -> impl Iterator<Item = (usize, &str)> + Clone {
    let is_filler = |mark: char| mark.is_whitespace() || matches!(mark, ',' | ';' | '"');
    let lines = text.lines().skip(usize::from(declared_separator(text).is_some()));
    lines.filter(move |(_, line)| !line.chars().all(is_filler))
}

fn declared_separator(text: &Text) -> Option<u8> {
    let first = text.content().lines().next()?.trim_matches([' ', '"']).as_bytes();
    match first.split_at_checked(4)? {
        (key, [separator, rest @ ..])
            if key.eq_ignore_ascii_case(b"sep=") && separator.is_ascii() =>
        {
            rest.iter().all(|mark| SEPARATORS.contains(mark)).then_some(*separator)
        }
        _ => None,
    }
}

pub fn reader(text: &str, separator: u8) -> csv::Reader<&[u8]> {
    let mut builder = csv::ReaderBuilder::new();
    builder.has_headers(false).flexible(true).delimiter(separator).from_reader(text.as_bytes())
}

/// The cells of one line.
pub fn cells(line: &str, separator: u8) -> Vec<String> {
    let record = reader(line, separator).records().next().and_then(Result::ok).unwrap_or_default();
    record.iter().map(|cell| bare(cell).to_owned()).collect()
}

/// A cell without stray spaces, and without the quotes that a space before them kept in place.
pub fn bare(cell: &str) -> &str {
    let trimmed = cell.trim();
    let inside = trimmed.strip_prefix('"').and_then(|rest| rest.strip_suffix('"'));
    inside
        .filter(|inside| cell.starts_with(' ') && !inside.contains('"'))
        .map_or(trimmed, str::trim)
}

pub fn title(cell: &str) -> String {
    clean_name(cell).to_lowercase()
}

fn no_such_column(text: &Text, top: &[(usize, &str)], wanted: &[String]) -> Problem {
    let splits =
        top.iter().flat_map(|&(offset, line)| SEPARATORS.map(|mark| (offset, cells(line, mark))));
    let filled = |cells: &[String]| cells.iter().filter(|cell| !cell.is_empty()).count();
    let widest = splits.min_by_key(|(_, cells)| std::cmp::Reverse(filled(cells)));
    let (offset, cells) = widest.unwrap_or_default();
    let missing = wanted.iter().find(|&name| !cells.iter().any(|cell| &title(cell) == name));
    let missing = missing.unwrap_or(&wanted[0]);
    Problem::new(format!("the roster has no column `{missing}`"))
        .help(spelling::advice(missing, cells.iter().map(String::as_str)))
        .at(text, span(text, offset, ""))
}
