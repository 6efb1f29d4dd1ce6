//! Gathers a roster's rows, checking each against the others and all against the limits.

use std::ops::Range;

use super::row::Row;
use super::{Duplicates, Entry, Roster, duplicates, heuristics, teams};
use crate::agency::Engine;
use crate::dome::Rules;
use crate::input::{Error, Problem, Problems, Text, number};
use crate::memory;

const MAX_ROWS: u32 = 1_000_000;
/// An entry, its place in the file and its share of the search for duplicates.
const BYTES_A_ROW: usize = 280;
/// How much the entries grow between two checks that memory is left.
const MEMORY_CHECK_STEP: usize = 32 << 20;

pub struct RosterBuilder<'a> {
    pub text: &'a Text,
    pub rules: &'a Rules,
    pub problems: Problems,
    pub warnings: Problems,
    entries: Vec<Entry>,
    /// Where each entry's name stands.
    spans: Vec<Range<usize>>,
    rows: u32,
    bytes: usize,
    /// Once memory is short, rows are only counted.
    out_of_memory: bool,
}

impl<'a> RosterBuilder<'a> {
    pub fn new(text: &'a Text, rules: &'a Rules) -> Self {
        let (problems, warnings, entries, spans) = Default::default();
        // The shortest row has two bytes, and a list that grows holds twice its entries for a moment.
        let out_of_memory = !memory::can_reserve(
            text.content().len().saturating_mul(BYTES_A_ROW).min(2 * MEMORY_CHECK_STEP),
        );
        Self { text, rules, problems, warnings, entries, spans, rows: 0, bytes: 0, out_of_memory }
    }

    /// Fails only at the limit on rows; other errors are gathered.
    pub fn add(&mut self, row: &Row<'_>) -> Result<(), Error> {
        let (text, span) = (self.text, row.name.span.clone());
        self.rows += 1;
        if self.rows > MAX_ROWS {
            let limit = number::grouped(MAX_ROWS);
            let problem = Problem::new(format!("the roster is above the limit of {limit} rows"));
            let help = "a `count` column gives many gladiators in one row".to_owned();
            return Err(problem.help(help).at(text, span).into());
        }
        if !self.has_room_for(BYTES_A_ROW + row.heap_bytes()) {
            return Ok(());
        }
        match (heuristics::comment_or_markdown(&row.name), row.entry(self.rules)) {
            (Some(problem), _) => self.problems.add(|| problem.at(text, span)),
            (_, Err(error)) => self.problems.add(|| row.explain(error, self.rules, text)),
            (_, Ok(entry)) => {
                self.entries.push(entry);
                self.spans.push(span);
            }
        }
        Ok(())
    }

    pub fn skip_repeated_header(&mut self, start: usize) {
        let text = self.text;
        self.warnings.add(|| {
            Problem::new("skipped this line, which repeats the header")
                .at(text, text.line_around(start))
        });
    }

    fn has_room_for(&mut self, bytes: usize) -> bool {
        let steps = self.bytes / MEMORY_CHECK_STEP;
        self.bytes += bytes;
        if !self.out_of_memory && self.bytes / MEMORY_CHECK_STEP > steps {
            self.out_of_memory = !memory::fits((bytes + MEMORY_CHECK_STEP) as u64);
        }
        !self.out_of_memory
    }

    pub fn finish(mut self, duplicates: Option<Duplicates>) -> Result<Roster, Error> {
        let origin = self.text.origin();
        let refuse = |why: String| Err(Problem::new(format!("{origin}: {why}")).into());
        if self.out_of_memory {
            let megabytes = number::grouped((self.bytes >> 20) as u64);
            let why = format!("{origin}: memory is short: the roster needs about {megabytes} MB");
            return Err(Problem::out_of_memory(why).into());
        }
        // While `spans` still match the entries, of which some may now be dropped.
        if self.rules.teams {
            self.warn_of_alike_teams();
        }
        match duplicates {
            Some(remedy) => self.resolve_duplicates(remedy),
            None => self.refuse_duplicates(),
        }
        self.problems.into_result()?;
        let total: u64 = self.entries.iter().map(|entry| u64::from(entry.size())).sum();
        let limit = Engine::Packed.limit();
        if total == 0 {
            return refuse("the roster names no gladiator".to_owned());
        } else if total > limit.into() {
            let (total, limit) = (number::grouped(total), number::grouped(limit));
            return refuse(format!("{total} gladiators are above the limit of {limit}"));
        }
        Ok(Roster { warnings: self.warnings.into_shown(), ..Roster::of_entries(self.entries) })
    }

    fn refuse_duplicates(&mut self) {
        let Self { text, entries, spans, problems, .. } = self;
        let mut help = Some("rename one, or add --duplicates number|drop".to_owned());
        for (index, other) in duplicates::find(entries) {
            problems.add(|| {
                let (name, line) = (&entries[index].name, text.line_of(spans[other].start));
                Problem::new(format!("duplicate name `{name}`: line {line} has it too"))
                    .help(help.take())
                    .at(text, spans[index].clone())
            });
        }
    }

    fn warn_of_alike_teams(&mut self) {
        let Self { text, entries, spans, warnings, .. } = self;
        for (index, other) in teams::find_alike(entries) {
            warnings.add(|| {
                let [team, other] = [index, other].map(|row| teams::team_of(&entries[row]));
                Problem::new(format!("`{team}` and `{other}` are two teams"))
                    .help("if they are one, spell them exactly alike".to_owned())
                    .at(text, text.line_around(spans[index].start))
            });
        }
    }

    fn resolve_duplicates(&mut self, remedy: Duplicates) {
        let (rows, verb) = match remedy {
            Duplicates::Number => (duplicates::number(&mut self.entries), "numbered"),
            Duplicates::Drop => (duplicates::drop(&mut self.entries), "dropped"),
        };
        let (origin, plural) = (self.text.origin(), if rows == 1 { "" } else { "s" });
        if rows > 0 {
            let rows = number::grouped(rows as u64);
            let message = format!("{origin}: {verb} {rows} row{plural} with a duplicate name");
            self.warnings.add(|| Problem::new(message));
        }
    }
}
