//! Recognises headings, comments, sums and unsplit rows. Any text can be a name, so each of these
//! would otherwise become a gladiator silently.

use super::columns::{KNOWN, is_typo_of, misspelt};
use super::row::find_kind;
use crate::dome::Rules;
use crate::input::cells::Cell;
use crate::input::{Problem, folded};

/// First lines that are surely headings, though not the one we know.
const HEADINGS: [&str; 15] = [
    "names",
    "nmae",
    "naem",
    "full name",
    "first name",
    "student name",
    "gladiator",
    "gladiators",
    "student",
    "students",
    "player",
    "players",
    "participants",
    "fighters",
    "roster",
];
const TOTALS: [&str; 3] = ["total", "totals", "grand total"];
const JSON_STARTS: [&str; 5] = ["[{", "[\"", "{\"", "[ {", "{ \""];
const RULES_STARTS: [&str; 8] = [
    "starting_weapon",
    "basic_shield",
    "stalemate_rounds",
    "[luck]",
    "[pools]",
    "[weapons.",
    "[skins.",
    "# ultra dome rules",
];

pub const QUOTE_IT: &str = "if it is a name, put quotes around it";

/// A line that was never meant as a gladiator, wherever it stands.
pub fn comment_or_markdown(name: &Cell<'_>) -> Option<Problem> {
    let text = &*name.text;
    let is_comment = text.starts_with("# ") || text.starts_with("//") || text == "#";
    let is_ruler = text.len() > 2 && text.bytes().all(|byte| b"-=_*".contains(&byte));
    if name.quoted || !(is_comment || is_ruler || text.starts_with("```")) {
        return None;
    }
    let what = if is_comment { "a comment" } else { "Markdown" };
    let problem =
        Problem::new(format!("this looks like {what}, which has no place among gladiators"));
    Some(problem.help(format!("remove it; {QUOTE_IT}")))
}

/// A spreadsheet's sum, as the last row.
pub fn total_row(name: &Cell<'_>) -> Option<Problem> {
    TOTALS.contains(&folded(&name.text).trim_end_matches(':')).then(|| {
        Problem::new(format!("the last row, `{}`, looks like a sum", name.text))
            .help("remove it; if it is a gladiator, move it up".to_owned())
    })
}

/// The first line of a file without a header, if it shows that the file is no plain list.
pub fn not_a_list(line: &str) -> Option<Problem> {
    let title = folded(line);
    if matches!(line, "[" | "{") || JSON_STARTS.iter().any(|start| line.starts_with(start)) {
        Some(other_format("JSON"))
    } else if RULES_STARTS.iter().any(|start| title.starts_with(start)) {
        Some(other_format("a rules file"))
    } else if HEADINGS.contains(&title.as_str()) || title.ends_with(':') {
        let help = "did you mean `name`? Under that header, every line is a gladiator";
        Some(Problem::new(format!("`{line}` looks like a heading")).help(help.to_owned()))
    } else {
        unusable_header(line)
    }
}

/// A header that lacks `name`, or has a separator that we do not know.
fn unusable_header(line: &str) -> Option<Problem> {
    let written =
        line.split([',', ';', '\t', '|', '，', '；']).map(|title| title.trim_matches([' ', '"']));
    let titles: Vec<_> = written.clone().map(folded).collect();
    let is_known = |title: &str| KNOWN.contains(&title);
    if titles.len() == 1 {
        let words: Vec<_> = titles[0].split(' ').collect();
        return (words.len() > 1 && words.into_iter().all(is_known)).then(no_name_column);
    }
    let is_heading = |title: &str| {
        title.ends_with("name")
            || is_known(title)
            || ["id", "email", "e-mail", "student"].contains(&title)
    };
    if !titles.iter().any(|title| is_heading(title)) {
        return None;
    }
    let typo =
        written.zip(&titles).find(|&(_, title)| title != "name" && is_typo_of(title, "name"));
    Some(typo.map_or_else(no_name_column, |(typo, _)| misspelt(typo, "name")))
}

fn other_format(format: &str) -> Problem {
    Problem::new(format!("this looks like {format}, not a roster"))
        .help("a roster is one name a line, or CSV with a `name` column".to_owned())
}

fn has_separator(name: &Cell<'_>) -> bool {
    !name.quoted && name.text.bytes().any(|byte| matches!(byte, b',' | b';' | b'|' | b'\t'))
}

/// Whether a name is several cells that the separator in use did not split: "Smith, John" is a
/// name, but "Smith, 80" and "Smith;wand" are not.
pub fn holds_cells(name: &Cell<'_>, rules: &Rules) -> bool {
    if !has_separator(name) {
        return false;
    }
    let is_number = |part: &str| {
        part.starts_with(|first: char| first.is_ascii_digit())
            && part.chars().all(|mark| mark.is_ascii_digit() || matches!(mark, '.' | '%'))
    };
    let is_gear = |part| find_kind(part, rules.weapon_names().chain(rules.skin_names())).is_some();
    let parts = name.text.split([',', ';', '|']).map(str::trim);
    name.text.contains('\t') || parts.clone().any(is_number) || parts.skip(1).any(is_gear)
}

/// Whether a line has a separator as programs write them, and not as in "Smith, John".
pub fn may_hold_cells(name: &Cell<'_>) -> bool {
    let mut after_commas = name.text.split(',').skip(1);
    has_separator(name)
        && (name.text.contains(';')
            || after_commas.clone().count() > 2
            || after_commas.any(|part| !part.starts_with(' ')))
}

/// Whether a sheet's line of one cell is such as "Saved on 1 May" or "Anna 80".
pub fn may_be_a_note(name: &Cell<'_>) -> bool {
    name.text.contains(' ')
        && name.text.contains(|letter: char| letter.is_ascii_digit() || letter == ':')
}

pub fn no_name_column() -> Problem {
    Problem::new("this line has several cells, but the roster has no `name` column").help(format!(
        "add a header with `name` in it and `,`, `;` or tabs between cells, or choose a column with \
         --name-column; {QUOTE_IT}"
    ))
}
