//! What agents did, step by step: the story of `--follow`, and the turns of `-vv`.

use std::collections::HashSet;
use std::io::Write;

use serde_json::{Map, Value, json};

use crate::agency::trace::{Deed, Entry, Fields, Remark};
use crate::agency::{AgentId, Census, Tracer};
use crate::app::diagnostics::{self, Cast, Grain, Line, RoundRange};
use crate::app::style::{Palette, Tone};
use crate::app::{Failure, output};

pub struct Story<'a> {
    cast: &'a Cast,
    tracer: &'a Tracer,
    rounds: RoundRange,
    /// For standard output, if the story is told there.
    palette: Option<Palette>,
    /// Those whose whole state has been told.
    introduced: HashSet<AgentId>,
    /// Whether any of `rounds` has been played.
    has_begun: bool,
}

impl<'a> Story<'a> {
    pub fn new(
        cast: &'a Cast,
        tracer: &'a Tracer,
        rounds: RoundRange,
        palette: Option<Palette>,
    ) -> Self {
        Self { cast, tracer, rounds, palette, introduced: HashSet::new(), has_begun: false }
    }

    pub fn is_printed(&self) -> bool {
        self.palette.is_some()
    }

    /// Comes after the round's steps have been told.
    pub fn round_ended(&mut self, &Census { rounds, present, .. }: &Census) {
        if self.rounds.contains(&rounds) {
            self.has_begun = true;
            let line = || Line::new("round").value("present", present).say(" present");
            self.cast.tell_of_all(Some(rounds), line);
        }
    }

    /// Tells what has happened since the last call.
    pub fn tell(&mut self) -> Result<(), Failure> {
        let entries = self.tracer.take_entries();
        for round in entries.chunk_by(|one, next| one.round == next.round) {
            let mut lines = Vec::new();
            for own in round.chunk_by(|one, next| one.agent == next.agent) {
                lines.extend(self.introduction(own).map(|line| (&own[0], line)));
                lines.extend(own.iter().filter_map(|entry| Some((entry, self.line(entry)?))));
            }
            self.print(round[0].round, &lines)?;
            lines.into_iter().for_each(|(entry, line)| self.diagnose(entry, line));
        }
        Ok(())
    }

    /// Says who was followed in vain.
    pub fn end(&mut self) -> Result<(), Failure> {
        self.tell()?;
        let Some(palette) = self.palette else { return Ok(()) };
        let mut out = output::stdout();
        let why = match self.has_begun {
            true => " was not there in these rounds",
            false => " has no story, since none of the rounds to tell was played",
        };
        for &id in self.tracer.followed().iter().filter(|id| !self.introduced.contains(id)) {
            let line = self.cast.line("absent", id).say(why);
            write!(out, "{}", line.wrapped(palette, 0))?;
        }
        writeln!(out)?;
        Ok(out.flush()?)
    }

    fn print(&self, round: u64, lines: &[(&Entry, Line)]) -> Result<(), Failure> {
        let mut lines = lines.iter().filter(|(entry, _)| entry.agent.is_some()).peekable();
        let (Some(palette), Some(_)) = (self.palette, lines.peek()) else { return Ok(()) };
        let (mut out, title) = (output::stdout(), format!("Round {round}"));
        let rule = palette.paint(Tone::Faint, "─".repeat(68_usize.saturating_sub(title.len())));
        writeln!(
            out,
            "{} {} {rule}",
            palette.paint(Tone::Faint, "──"),
            palette.paint(Tone::Strong, title)
        )?;
        lines.try_for_each(|(_, line)| write!(out, "{}", line.wrapped(palette, 0)))?;
        Ok(out.flush()?)
    }

    fn diagnose(&self, entry: &Entry, line: Line) {
        let mut line =
            if diagnostics::has_stamps() { line.at(entry.time, entry.thread) } else { line };
        match (&entry.deed, entry.agent) {
            (Deed::Remarks(remark), _) if line.event == "log" => {
                (line.level, line.round) = (remark.level, Some(entry.round));
                remark.is_diagnostic.then(|| diagnostics::print(&line));
            }
            (_, Some(id)) if diagnostics::tells_turns() => {
                self.cast.tell(Grain::Turn, (Some(entry.round), id.into()), || [line]);
            }
            _ => {}
        }
    }

    /// An agent's whole state, the first time that it is met. A newcomer's own line has that.
    fn introduction(&mut self, entries: &[Entry]) -> Option<Line> {
        let id = entries[0].agent.filter(|&id| self.introduced.insert(id))?;
        let mut own = entries
            .iter()
            .filter(|entry| !matches!(entry.deed, Deed::Asks { .. } | Deed::DoesTo(..)));
        let first = own.find(|entry| entry.before.is_some() || entry.after.is_some())?;
        let state = first.before.as_ref().filter(|state| !state.is_empty())?;
        Some(with_state(self.cast.line("state", id).say(" has "), state))
    }

    fn line(&self, entry: &Entry) -> Option<Line> {
        let (cast, changes) = (self.cast, changes(entry));
        let line = |event| entry.agent.map_or(Line::new(event), |id| cast.line(event, id));
        let line = match &entry.deed {
            Deed::Routine(_) if changes.is_empty() => return None,
            Deed::Routine(words) => line("step").say(" ").say(*words),
            Deed::Does(words, other) => {
                let line = line("step").say(" ").say(words.clone());
                other.iter().fold(line, |line, &other| line.say(" ").party("other", cast, other))
            }
            Deed::DoesTo(words, other) => {
                let line = line("did").say(" ").say(*words).say(" ");
                match *other {
                    Some(other) => line.party("other", cast, other),
                    None => line.say("a newborn"),
                }
            }
            Deed::Asks { request, subject, grant } => {
                let line = line("asked").say(" asks the facilitator");
                let line = if subject.is_empty() {
                    line
                } else {
                    line.say(" for the ").value("subject", *subject)
                };
                let line = with_value(line, " for ", "request", request);
                let line = with_value(line, ", and is granted ", "grant", grant);
                if changes.is_empty() { line } else { line.say(", whose state changes") }
            }
            Deed::Remarks(Remark { fields, .. }) => {
                let gap = if entry.agent.is_some() { " logs: " } else { "" };
                return Some(line("log").paint(Tone::Faint, gap).event_fields(fields.clone()));
            }
        };
        Some(match (&entry.before, &entry.after) {
            (None, Some(state)) if !state.is_empty() => with_state(line.say(": "), state),
            _ => with_changes(line, &changes),
        })
    }
}

/// A field's name, and its values before and after. One that comes or goes has only one.
type Change<'a> = (&'a str, Option<&'a str>, Option<&'a str>);

fn changes(entry: &Entry) -> Vec<Change<'_>> {
    fn value<'a>(state: &'a Fields, name: &str) -> Option<&'a str> {
        state.iter().find(|(other, _)| other == name).map(|(_, value)| &**value)
    }
    let (Some(before), Some(after)) = (&entry.before, &entry.after) else { return Vec::new() };
    let gone = before.iter().filter(|(name, _)| value(after, name).is_none());
    let all = after
        .iter()
        .chain(gone)
        .map(|(name, _)| (&**name, value(before, name), value(after, name)));
    if before == after { Vec::new() } else { all.filter(|(_, old, new)| old != new).collect() }
}

fn with_changes(line: Line, changes: &[Change<'_>]) -> Line {
    let mut fields = Map::new();
    let line = changes.iter().fold(line, |line, &(name, old, new)| {
        let gap = if fields.is_empty() { ": " } else { ", " };
        fields.insert(name.to_owned(), json!([old.map(as_json), new.map(as_json)]));
        let [old, new] = [old, new].map(|value| value.unwrap_or("none").to_owned());
        line.say(format!("{gap}{name} ")).paint(Tone::Faint, old + " → ").paint(Tone::Strong, new)
    });
    if fields.is_empty() { line } else { line.field("changes", fields) }
}

fn with_state(line: Line, state: &Fields) -> Line {
    let words: Vec<_> = state.iter().map(|(name, value)| format!("{name} {value}")).collect();
    let fields: Map<_, _> =
        state.iter().map(|(name, value)| (name.clone(), as_json(value))).collect();
    line.say(words.join(", ")).field("state", fields)
}

fn with_value(line: Line, words: &'static str, key: &'static str, value: &Option<Fields>) -> Line {
    let Some([(_, value)]) = value.as_deref() else { return line };
    line.say(words).say(value.clone()).field(key, as_json(value))
}

fn as_json(value: &str) -> Value {
    serde_json::from_str(value).unwrap_or_else(|_| value.into())
}
