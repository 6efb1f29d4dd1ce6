//! Which columns of a header are read, skipped or refused.

use super::builder::RosterBuilder;
use super::header::Header;
use crate::dome::Rules;
use crate::input::Problem;

pub const ALL: [&str; 7] = ["name", "health", "weapon", "skins", "count", "build", "team"];
/// Those that are read under any rules, and so can tell a header from a title.
pub const KNOWN: [&str; 5] = *ALL.first_chunk().unwrap();
/// All but `name`.
pub const OPTIONAL: [&str; 6] = *ALL.last_chunk().unwrap();
/// What other people's sheets call our columns.
const SYNONYMS: [(&str, &[&str]); 6] = [
    ("health", &["hp", "hit points", "hitpoints", "health points", "life", "lives", "vitality"]),
    ("weapon", &["arm", "arms", "armament", "weapon name", "weapon type"]),
    ("skins", &["armor", "armour", "shield", "shields", "layers"]),
    ("count", &["qty", "quantity", "amount", "copies", "how many"]),
    ("build", &["class", "role", "archetype"]),
    ("team", &["side", "faction", "guild", "clan", "house", "club", "squad", "party"]),
];
const MAX_LISTED: usize = 8;
/// Columns of real sheets that are one letter from one of ours.
const NOT_TYPOS: [&str; 4] = ["county", "court", "guild", "term"];

/// What the rules would need for one of our columns to be read, if they lack it.
fn missing_rule(column: &str, rules: &Rules) -> Option<&'static str> {
    match column {
        "build" if rules.builds.is_empty() => Some("builds"),
        "team" if !rules.teams => Some("`teams = true`"),
        _ => None,
    }
}

/// The optional columns that these rules read, and where the header has each.
fn in_use<'a>(
    header: &Header<'_>,
    rules: &'a Rules,
) -> impl Iterator<Item = (&'static str, Option<usize>)> + Clone + use<'a> {
    let all = OPTIONAL.into_iter().zip(header.optional);
    all.filter(|(ours, _)| missing_rule(ours, rules).is_none())
}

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
    let ours = in_use(header, builder.rules);
    let read: Vec<_> =
        header.names.iter().copied().chain(ours.clone().filter_map(|(_, at)| at)).collect();
    // Where another column was asked for in place of ours, a similar title is no mistake.
    let expected = ours.filter(|&(ours, at)| at.is_none_or(|at| header.titles[at] == ours));
    let mut skipped = Vec::new();
    for (column, (title, cell)) in header.titles.iter().zip(&header.cells).enumerate() {
        let here = |problem: Problem| problem.at(text, cell.span.clone());
        if title.is_empty() || read.contains(&column) {
            continue;
        } else if read.iter().any(|&other| header.titles[other] == *title) {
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
    let missing = in_use(header, builder.rules).filter(|(_, at)| at.is_none());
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
    let mut advice: Vec<_> = advice.collect();
    for (ours, at) in OPTIONAL.into_iter().zip(header.optional) {
        if let (Some(_), Some(rule)) = (at, missing_rule(ours, builder.rules)) {
            advice.push(format!("`{ours}` is read only if the rules have {rule}"));
        }
    }
    let help = (!advice.is_empty()).then(|| advice.join("; "));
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
