//! Finds a roster's header and its separator.

use std::cmp::Reverse;

use super::RosterOptions;
use super::columns::{KNOWN, OPTIONAL};
use crate::input::cells::{Cell, Cells, SEPARATORS};
use crate::input::{Error, LONGEST_LINE, Problem, Text, folded, spelling};

/// How far down a header is looked for, in lines that are not blank.
const MAX_TITLE_LINES: usize = 30;
/// Further down than this, a lone "name" could have gladiators above it rather than a title.
const MAX_TITLE_LINES_OVER_A_LIST: usize = 3;

pub struct Header<'a> {
    pub separator: u8,
    /// As they are written.
    pub cells: Vec<Cell<'a>>,
    /// As they are compared.
    pub titles: Vec<String>,
    /// The columns that are joined into a name.
    pub names: Vec<usize>,
    /// The column that holds each of [`OPTIONAL`], if any does.
    pub optional: [Option<usize>; OPTIONAL.len()],
    /// Where each line of a title above it starts.
    pub above: Vec<usize>,
    /// Where the rows start.
    pub below: usize,
}

/// The first of the top lines with the columns asked for and the most known ones, since a title may
/// hold the word "name" too.
pub fn find<'a>(text: &'a Text, options: &RosterOptions) -> Result<Option<Header<'a>>, Error> {
    let separators = declared_separator(text).map_or(SEPARATORS.to_vec(), |mark| vec![mark]);
    let top: Vec<_> = filled_lines(text).map(|(start, _)| start).take(MAX_TITLE_LINES).collect();
    let readings = || {
        let lines =
            (0..top.len()).flat_map(|depth| separators.iter().map(move |&mark| (depth, mark)));
        lines.map(|(depth, separator)| Header::at(text, &top[..depth], top[depth], separator))
    };

    let headers = readings().filter_map(|header| header.with_columns(options));
    let headers = headers
        .filter(|header| header.above.len() <= MAX_TITLE_LINES_OVER_A_LIST || header.filled() > 1);
    match headers.min_by_key(|header| Reverse(header.known())) {
        None if !options.columns.is_empty() => {
            let likeliest = readings().min_by_key(|header| Reverse(header.filled()));
            likeliest.map_or(Ok(None), |header| Err(header.lacks(options, text).into()))
        }
        header => Ok(header),
    }
}

impl<'a> Header<'a> {
    fn at(text: &'a Text, above: &[usize], start: usize, separator: u8) -> Self {
        // A title's stray quote is not followed through the whole file.
        let near = &text.content()[..text.line_around(start + LONGEST_LINE).end];
        let mut row = Cells::new(near, start, separator);
        let cells: Vec<_> = row.by_ref().collect::<Result<_, _>>().unwrap_or_default();
        let titles = cells.iter().map(|cell| folded(&cell.text)).collect();
        let (above, below) = (above.to_vec(), row.next_row());
        let (names, optional) = Default::default();
        Self { separator, cells, titles, names, optional, above, below }
    }

    /// Finds each of our columns. `None` if one that is needed or was asked for is missing.
    fn with_columns(mut self, options: &RosterOptions) -> Option<Self> {
        let asked = options.columns.iter().map(|mapping| self.position(&mapping.header));
        let asked: Vec<usize> = asked.collect::<Option<_>>()?;
        let unclaimed = |title| self.position(title).filter(|column| !asked.contains(column));
        let mut names: Vec<_> =
            options.headers_for("name").filter_map(|header| self.position(header)).collect();
        if names.is_empty() {
            names.push(unclaimed("name")?);
        }
        let optional = OPTIONAL.map(|ours| match options.headers_for(ours).last() {
            Some(header) => self.position(header),
            None => unclaimed(ours),
        });
        (self.names, self.optional) = (names, optional);
        Some(self)
    }

    fn position(&self, title: &str) -> Option<usize> {
        let title = folded(title);
        self.titles.iter().position(|own| *own == title)
    }

    fn filled(&self) -> usize {
        self.titles.iter().filter(|title| !title.is_empty()).count()
    }

    fn known(&self) -> usize {
        self.titles.iter().filter(|title| KNOWN.contains(&title.as_str())).count()
    }

    fn lacks(&self, options: &RosterOptions, text: &Text) -> Problem {
        let mut asked = options.columns.iter().map(|mapping| mapping.header.as_str());
        let missing = asked.find(|header| self.position(header).is_none()).unwrap_or("name");
        let choices = self.cells.iter().map(|cell| &*cell.text).filter(|title| !title.is_empty());
        let start = self.cells.first().map_or(0, |cell| cell.span.start);
        Problem::new(format!("the roster has no column `{missing}`"))
            .help((self.filled() > 0).then(|| spelling::advice(missing, choices)))
            .at(text, text.line_around(start))
    }
}

/// The lines that hold more than empty cells, without Excel's `sep=` line.
pub fn filled_lines(text: &Text) -> impl Iterator<Item = (usize, &str)> + Clone {
    let is_filler = |byte| matches!(byte, b' ' | b'"') || SEPARATORS.contains(&byte);
    let lines = text.lines().filter(move |(_, line)| !line.bytes().all(is_filler));
    lines.skip(usize::from(declared_separator(text).is_some()))
}

fn declared_separator(text: &Text) -> Option<u8> {
    let first = text.content().trim_start().lines().next()?.trim_start_matches('"');
    let (key, [separator, rest @ ..]) = first.as_bytes().split_at_checked(4)? else { return None };
    let is_declared = key.eq_ignore_ascii_case(b"sep=")
        && (*separator == b'\t' || (separator.is_ascii_punctuation() && *separator != b'"'))
        && rest.iter().all(|mark| b" \"".contains(mark) || SEPARATORS.contains(mark));
    is_declared.then_some(*separator)
}
