//! Turns a roster's rows into entries, checking each against the rules and against the others.

use std::collections::HashMap;
use std::ops::Range;

use super::{Entry, Roster, clean_name, member_of};
use crate::agency::Engine;
use crate::dome::rules::folded;
use crate::dome::{FULL_HEALTH, Rules};
use crate::input::{Error, Problem, Problems, Text, number, spelling};

const MOST_ROWS: usize = 1_000_000;

/// The cells of one row. An empty cell means the default.
#[derive(Default)]
pub struct Row<'a> {
    /// Where it starts in the text.
    pub offset: usize,
    pub name: &'a str,
    pub health: &'a str,
    pub weapon: &'a str,
    pub skins: &'a str,
    pub count: &'a str,
}

pub struct Signup<'a> {
    pub text: &'a Text,
    rules: &'a Rules,
    entries: Vec<Entry>,
    offsets: Vec<usize>,
    rows: usize,
    pub problems: Problems,
    pub warnings: Problems,
}

impl<'a> Signup<'a> {
    pub fn new(text: &'a Text, rules: &'a Rules) -> Self {
        let (problems, warnings) = Default::default();
        Self { text, rules, entries: Vec::new(), offsets: Vec::new(), rows: 0, problems, warnings }
    }

    /// Fails only at the limit on rows; other faults are gathered.
    pub fn add(&mut self, row: &Row<'_>) -> Result<(), Error> {
        self.rows += 1;
        if self.rows > MOST_ROWS {
            let limit = number::grouped(MOST_ROWS as u64);
            let problem = Problem::new(format!("the roster is above the limit of {limit} rows"));
            let help = "a `count` column gives many gladiators in one row".to_owned();
            return Err(problem.help(help).at(self.text, span(self.text, row.offset, "")).into());
        }
        match self.entry(row) {
            Ok(entry) => {
                self.entries.push(entry);
                self.offsets.push(row.offset);
            }
            Err((cell, fault)) => self.problems.add(|| {
                fault.explain(cell, self.rules).at(self.text, span(self.text, row.offset, cell))
            }),
        }
        Ok(())
    }

    fn entry<'r>(&self, row: &Row<'r>) -> Result<Entry, (&'r str, Fault)> {
        let name = clean_name(row.name);
        if name.is_empty() {
            return Err(("", Fault::Nameless));
        }
        let whole = |column, cell: &'r str, digits, most| {
            let number = (!cell.is_empty()).then(|| number::whole(digits, 1..=most));
            number.transpose().map_err(|why| (cell, Fault::Number(column, why)))
        };
        let count = whole("count", row.count, row.count, Engine::Packed.limit().into())?;
        let health =
            whole("health", row.health, row.health.trim_end_matches('%'), FULL_HEALTH.into())?;
        let weapon = (!row.weapon.is_empty()).then(|| {
            known(row.weapon, self.rules.weapon_names()).ok_or((row.weapon, Fault::Weapon))
        });
        let skins = row.skins.split([' ', '\t', '\n', ',', ';']).filter(|skin| !skin.is_empty());
        let skins =
            skins.map(|skin| known(skin, self.rules.skin_names()).ok_or((skin, Fault::Skin)));
        Ok(Entry {
            health: health.map_or(FULL_HEALTH, |health| health as u8),
            weapon: weapon.transpose()?,
            skins: skins.collect::<Result<_, _>>()?,
            ..Entry::group(name, count.map_or(1, |count| count as u32))
        })
    }

    pub fn finish(mut self) -> Result<Roster, Error> {
        self.find_duplicates();
        self.problems.into_result()?;
        let origin = self.text.origin();
        let total: u64 = self.entries.iter().map(|entry| u64::from(entry.size())).sum();
        let limit = Engine::Packed.limit();
        if total == 0 {
            return Err(Problem::new(format!("{origin}: the roster names no gladiator")).into());
        } else if total > limit.into() {
            let (total, limit) = (number::grouped(total), number::grouped(limit));
            let message = format!("{origin}: {total} gladiators are above the limit of {limit}");
            return Err(Problem::new(message).into());
        }
        Ok(Roster { warnings: self.warnings.into_shown(), ..Roster::of_entries(self.entries) })
    }

    fn find_duplicates(&mut self) {
        let Self { text, entries, offsets, problems, .. } = self;
        let mut clash = |index: usize, other: usize| {
            problems.add(|| {
                let (name, line) = (&entries[index].name, text.line_of(offsets[other]));
                Problem::new(format!("duplicate name `{name}`: line {line} has it too"))
                    .at(text, span(text, offsets[index], name))
            });
        };
        let mut rows = HashMap::with_capacity(entries.len());
        for (index, entry) in entries.iter().enumerate() {
            let first = *rows.entry(entry.name.as_str()).or_insert(index);
            if first != index {
                clash(index, first);
            }
        }
        for (index, entry) in entries.iter().enumerate().filter(|(_, entry)| entry.count.is_none())
        {
            if let Some((group, member)) = member_of(&entry.name)
                && let Some(&group) = rows.get(group)
                && entries[group].count.is_some_and(|count| member <= count)
            {
                clash(index, group);
            }
        }
    }
}

/// What is wrong with a cell. It is put into words only if it is among the first few.
enum Fault {
    Nameless,
    Number(&'static str, String),
    Weapon,
    Skin,
}

impl Fault {
    fn explain(self, cell: &str, rules: &Rules) -> Problem {
        match self {
            Self::Nameless => Problem::new("this row has no name"),
            Self::Number(column, why) => Problem::new(format!("bad {column}: {why}")),
            Self::Weapon => Problem::new(format!("unknown weapon `{cell}`"))
                .help(spelling::advice(cell, rules.weapon_names())),
            Self::Skin => Problem::new(format!("unknown skin `{cell}`"))
                .help(spelling::advice(cell, rules.skin_names())),
        }
    }
}

fn known(
    cell: &str,
    mut names: impl Iterator<Item = &'static str> + Clone,
) -> Option<&'static str> {
    names.clone().find(|&name| name == cell).or_else(|| {
        let cell = folded(&clean_name(cell));
        names.find(|&name| name == cell)
    })
}

/// Where `cell` stands in the line at `offset`, or the whole line.
pub fn span(text: &Text, offset: usize, cell: &str) -> Range<usize> {
    let line = text.line_around(offset);
    let content = &text.content()[line.clone()];
    let stands_alone = |&(at, _): &(usize, &str)| {
        !content[..at].ends_with(char::is_alphanumeric)
            && !content[at + cell.len()..].starts_with(char::is_alphanumeric)
    };
    match content.match_indices(cell).find(stands_alone) {
        Some((at, _)) if !cell.is_empty() => line.start + at..line.start + at + cell.len(),
        _ => line,
    }
}
