//! Which columns of a header are read, skipped or refused.

use super::builder::RosterBuilder;
use super::header::Header;
use crate::input::Problem;

pub const KNOWN: [&str; 5] = ["name", "health", "weapon", "skins", "count"];
/// Columns of real address lists that are one letter from one of ours.
const NOT_TYPOS: [&str; 2] = ["county", "court"];

/// Refuses doubled and misspelt columns, and warns of whatever is skipped.
pub fn check(header: &Header<'_>, builder: &mut RosterBuilder<'_>) {
    let text = builder.text;
    if let Some(&start) = header.above.first() {
        builder.warnings.add(|| {
            let line = text.line_of(header.cells[0].span.start);
            Problem::new(format!("skipped what stands above the header in line {line}, as a title"))
                .at(text, text.line_around(start))
        });
    }
    let mut read = Vec::new();
    for (title, cell) in header.titles.iter().zip(&header.cells) {
        let here = |problem: Problem| problem.at(text, cell.span.clone());
        let is_name = header.names.iter().any(|&name| &header.titles[name] == title);
        if read.contains(&title) {
            builder.problems.add(|| here(Problem::new(format!("there are two `{title}` columns"))));
        } else if is_name || KNOWN[1..].contains(&title.as_str()) {
            read.push(title);
        } else if let Some(meant) = KNOWN[1..].iter().find(|known| is_typo_of(title, known)) {
            builder.problems.add(|| here(misspelt(&cell.text, meant)));
        } else if !title.is_empty() {
            let skipped = || Problem::new(format!("skipped the column `{}`", cell.text));
            builder.warnings.add(|| here(skipped()));
        }
    }
}

pub fn misspelt(title: &str, meant: &str) -> Problem {
    Problem::new(format!("unknown column `{title}`")).help(format!("did you mean `{meant}`?"))
}

/// Stricter than a suggestion, since a match refuses the file: `country` is not a typo for `count`.
pub fn is_typo_of(title: &str, known: &str) -> bool {
    let has_unit = |rest: &str| rest.trim_start().starts_with(['(', '[', '%', ':']);
    let max_edits = if known.len() > 5 && title.starts_with(&known[..1]) { 2 } else { 1 };
    let is_near = title.len().abs_diff(known.len()) <= 2
        && !NOT_TYPOS.contains(&title)
        && strsim::osa_distance(title, known) <= max_edits;
    is_near || title.strip_prefix(known).is_some_and(has_unit)
}
