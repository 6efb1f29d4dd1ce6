//! Which columns of a header are read, skipped or refused.

use super::builder::RosterBuilder;
use super::header::Header;
use crate::input::Problem;

pub const KNOWN: [&str; 5] = ["name", "health", "weapon", "skins", "count"];
/// All but `name`.
pub const OPTIONAL: [&str; 4] = *KNOWN.last_chunk().unwrap();
/// What other people's sheets call our columns.
const SYNONYMS: [(&str, &[&str]); 4] = [
    ("health", &["hp", "hit points", "hitpoints", "health points", "life", "lives", "vitality"]),
    ("weapon", &["arm", "arms", "armament", "weapon name", "weapon type"]),
    ("skins", &["armor", "armour", "shield", "shields", "layers"]),
    ("count", &["qty", "quantity", "amount", "copies", "how many"]),
];
const MAX_LISTED: usize = 8;
/// Columns of real address lists that are one letter from one of ours.
const NOT_TYPOS: [&str; 2] = ["county", "court"];

/// Refuses doubled and misspelt columns, and returns the other titled ones that are not read.
pub fn check(header: &Header<'_>, builder: &mut RosterBuilder<'_>) -> Vec<usize> {
    let text = builder.text;
    if let Some(&start) = header.above.first() {
        builder.warnings.add(|| {
            let line = text.line_of(header.cells[0].span.start);
            Problem::new(format!("skipped what stands above the header in line {line}, as a title"))
                .at(text, text.line_around(start))
        });
    }
    let read: Vec<_> = header.names.iter().chain(header.optional.iter().flatten()).collect();
    // Where another column was asked for in place of ours, a similar title is no mistake.
    let remapped = OPTIONAL.into_iter().zip(header.optional);
    let expected = remapped.filter(|&(ours, at)| at.is_none_or(|at| header.titles[at] == ours));
    let mut skipped = Vec::new();
    for (column, (title, cell)) in header.titles.iter().zip(&header.cells).enumerate() {
        let here = |problem: Problem| problem.at(text, cell.span.clone());
        if title.is_empty() || read.contains(&&column) {
            continue;
        } else if read.iter().any(|&&other| header.titles[other] == *title) {
            builder.problems.add(|| here(Problem::new(format!("there are two `{title}` columns"))));
        } else if let Some((meant, _)) = expected.clone().find(|(ours, _)| is_typo_of(title, ours))
        {
            builder.problems.add(|| here(misspelt(&cell.text, meant)));
        } else {
            skipped.push(column);
        }
    }
    skipped
}

/// One warning for all the columns that were skipped, however many they are.
pub fn warn_of_skipped(header: &Header<'_>, skipped: &[usize], builder: &mut RosterBuilder<'_>) {
    let Some(&first) = skipped.first() else { return };
    let title = |column: usize| match &*header.cells[column].text {
        "" => format!("number {} (it has no title)", column + 1),
        title => format!("`{title}`"),
    };
    let listed: Vec<_> = skipped.iter().copied().take(MAX_LISTED).map(title).collect();
    let message = match (skipped.len(), listed.join(", ")) {
        (1, listed) => format!("skipped the column {listed}"),
        (count, listed) if count <= MAX_LISTED => format!("skipped {count} columns: {listed}"),
        (count, listed) => format!("skipped {count} columns: {listed}, …"),
    };
    let missing = OPTIONAL.into_iter().zip(header.optional).filter(|(_, at)| at.is_none());
    let likely: Vec<_> = missing
        .filter_map(|(ours, _)| {
            let means_ours = |&&column: &&usize| is_synonym(&header.titles[column], ours);
            Some((ours, *skipped.iter().find(means_ours)?))
        })
        .collect();
    let advice = likely.iter().map(|&(ours, column)| {
        let theirs = &header.cells[column].text;
        let quote = if theirs.contains(' ') { "\"" } else { "" };
        format!("to read `{theirs}` as `{ours}`, add --column {quote}{ours}={theirs}{quote}")
    });
    let help = (!likely.is_empty()).then(|| advice.collect::<Vec<_>>().join("; "));
    let span = header.cells[likely.first().map_or(first, |&(_, column)| column)].span.clone();
    let text = builder.text;
    builder.warnings.add(|| Problem::new(message).help(help).at(text, span));
}

fn is_synonym(title: &str, ours: &str) -> bool {
    let title = title.replace(['_', '-'], " ");
    SYNONYMS.iter().any(|(column, synonyms)| *column == ours && synonyms.contains(&&*title))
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
