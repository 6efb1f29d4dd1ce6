//! From lines of text to commands. Nothing here plays.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::command::{Attack, Drink, Move};
use super::syntax::{Call, statement};
use super::{Command, Direction, Potion, Script};
use crate::input::{Error, Problem, Problems, Text, number, spelling};
use crate::memory;

const MAX_COMMANDS: u32 = 1_000_000;
/// In the script and in the duel, if both sides play it.
const BYTES_PER_COMMAND: u64 = 80;

/// Wrong words that are too far from the right one for a spelling check to find.
const SYNONYMS: [(&str, &str); 4] =
    [("up", "north"), ("down", "south"), ("left", "west"), ("right", "east")];

/// The commands that a script may use. The default has `move`, `attack` and `drink`.
#[derive(Clone)]
#[must_use]
pub struct Language {
    /// By verb and argument. Lines that say the same share one command.
    commands: BTreeMap<(String, String), Arc<dyn Command>>,
}

impl Default for Language {
    fn default() -> Self {
        let empty = Self { commands: BTreeMap::new() };
        let moving = Direction::ALL.map(Move).into_iter().fold(empty, Self::command);
        moving.command(Attack).command(Drink::defense()).command(Drink::power())
    }
}

impl Language {
    /// Adds a command, in place of any that is spelled the same.
    ///
    /// # Panics
    ///
    /// If the command does not display as `verb` or `verb(argument)`.
    pub fn command(mut self, command: impl Command) -> Self {
        let line = command.to_string();
        let Some(call) = Call::parse(&line).filter(|_| statement(&line) == line) else {
            panic!("a command must display as `verb` or `verb(argument)`, not as `{line}`")
        };
        self.commands.insert(call.standard(), Arc::new(command));
        self
    }

    /// Adds `drink(NAME)`, and gives each fighter one flask of the potion.
    ///
    /// # Panics
    ///
    /// If the name holds punctuation that a script line cannot.
    pub fn potion(self, potion: impl Potion) -> Self {
        self.command(Drink::other(potion))
    }

    /// Parses a whole script. An empty one is valid.
    ///
    /// # Errors
    ///
    /// With every line that is no command, or if there are more than 1,000,000 commands.
    pub fn parse(&self, text: &Text) -> Result<Script, Error> {
        let statements = text.lines().map(|(_, line)| statement(line));
        let statements = statements.filter(|statement| !statement.is_empty());
        let at = |problem: Problem, part: &str| {
            let start = part.as_ptr().addr() - text.content().as_ptr().addr();
            problem.at(text, start..start + part.len())
        };
        if let Some(excess) = statements.clone().nth(MAX_COMMANDS as usize) {
            let limit = number::grouped(MAX_COMMANDS);
            let message = format!("this is above the limit of {limit} commands for a script");
            return Err(at(Problem::new(message), excess).into());
        }
        if !memory::fits(statements.clone().count() as u64 * BYTES_PER_COMMAND) {
            let why = format!("memory is short: the commands of {} do not fit", text.origin());
            return Err(Problem::out_of_memory(why).into());
        }
        let (mut script, mut problems) = (Script::default(), Problems::default());
        for statement in statements {
            match Call::parse(statement).and_then(|call| self.commands.get(&call.standard())) {
                Some(command) => script.commands.push(Arc::clone(command)),
                None => problems.add(|| {
                    let (problem, part) = self.diagnose(statement);
                    at(problem, part)
                }),
            }
        }
        problems.into_result().map(|()| script)
    }

    /// Why `statement` is no command, and the part of it that is at fault.
    fn diagnose<'a>(&self, statement: &'a str) -> (Problem, &'a str) {
        let Some(call) = Call::parse(statement) else {
            let problem = Problem::new(format!("`{statement}` is not a command"));
            return (problem.help(self.advice_on_line(statement)), statement);
        };
        let (verb, argument) = call.standard();
        let known = self.commands.keys().filter(|(known, _)| *known == verb);
        let arguments: Vec<_> = known.map(|(_, argument)| argument.as_str()).collect();
        let noun = match verb.as_str() {
            "move" => "direction",
            "drink" => "potion",
            _ => "choice",
        };
        let (message, help, part) = match arguments[..] {
            [] => {
                let message = format!("`{}` is not a command", call.verb);
                (message, self.advice_on_verb(&verb, statement), call.verb)
            }
            [""] => {
                let help = format!("write `{verb}` alone, one command a line");
                (format!("`{verb}` takes nothing after it"), help, call.argument)
            }
            _ if argument.is_empty() => {
                (format!("`{verb}` needs a {noun}"), spelling::advice("", arguments), statement)
            }
            _ => {
                let intended = SYNONYMS.iter().find(|&&(word, _)| word == argument);
                let meant = intended.map_or(argument.as_str(), |&(_, meant)| meant);
                let message = format!("`{}` is not a {noun}", call.argument);
                (message, spelling::advice(meant, arguments), call.argument)
            }
        };
        (Problem::new(message).help(help), part)
    }

    fn advice_on_verb(&self, verb: &str, statement: &str) -> String {
        let verbs = self.commands.keys().map(|(verb, _)| verb.as_str());
        let as_argument = self.commands.iter().find(|((_, argument), _)| argument == verb);
        match (as_argument, spelling::nearest(verb, verbs)) {
            (Some((_, command)), _) => format!("did you mean `{command}`?"),
            (None, Some(verb)) => format!("did you mean `{verb}`?"),
            (None, None) => self.advice_on_line(statement),
        }
    }

    fn advice_on_line(&self, statement: &str) -> String {
        let lines: Vec<_> = self.commands.values().map(ToString::to_string).collect();
        match spelling::nearest(statement, lines.iter().map(String::as_str)) {
            Some(line) => format!("did you mean `{line}`?"),
            None => {
                let mut verbs: Vec<_> = self.commands.keys().map(|(verb, _)| &**verb).collect();
                verbs.dedup();
                format!("write one command a line; {}", spelling::advice("", verbs))
            }
        }
    }
}
