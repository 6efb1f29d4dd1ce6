//! The shape of a statement: a verb and perhaps an argument, however they were typed.

use crate::input::folded;

/// The two words of a command, as slices of its line. The argument may be empty.
#[derive(Debug, Clone, Copy)]
pub(super) struct Call<'a> {
    pub verb: &'a str,
    pub argument: &'a str,
}

const QUOTES: [char; 7] = ['"', '\'', '“', '”', '„', '‘', '’'];

impl<'a> Call<'a> {
    /// Reads `verb`, `verb()`, `verb(argument)` or `verb argument`. The argument may be in quotes.
    pub fn parse(statement: &'a str) -> Option<Self> {
        let ends_verb = |mark: char| mark == '(' || mark.is_whitespace();
        let (verb, rest) = statement.split_at(statement.find(ends_verb).unwrap_or(statement.len()));
        let argument = match rest.trim_start().strip_prefix('(') {
            Some(opened) => opened.strip_suffix(')')?.trim(),
            None => rest.trim_start(),
        };
        let unquoted = argument.strip_prefix(QUOTES).and_then(|rest| rest.strip_suffix(QUOTES));
        let argument = unquoted.map_or(argument, str::trim);
        let is_word = |word: &str| !word.contains(['(', ')', ';', ',']);
        (!verb.is_empty() && is_word(verb) && is_word(argument)).then_some(Self { verb, argument })
    }

    /// Both words in their standard spelling, in which `drinkPowerPotion` is `drink` and `power`.
    pub fn standard(self) -> (String, String) {
        let (verb, argument) = (folded(self.verb), folded(self.argument));
        let potion = verb.strip_prefix("drink").and_then(|rest| rest.strip_suffix("potion"));
        let (verb, argument) = match potion {
            Some(potion) if !potion.is_empty() && argument.is_empty() => {
                ("drink".to_owned(), potion.trim_matches('_').to_owned())
            }
            _ => (verb, argument),
        };
        let argument = match verb.as_str() {
            "move" => compass_point(&argument).unwrap_or(argument),
            "drink" if argument == "defence" => "defense".to_owned(),
            _ => argument,
        };
        (verb, argument)
    }
}

/// `northeast` for `ne`, `north-east` and `north east`, and so on round the compass.
fn compass_point(word: &str) -> Option<String> {
    let (north_or_south, rest) = heading(word, ["north", "south"]);
    let rest = match rest.trim_start().strip_prefix('-') {
        Some(rest) if !north_or_south.is_empty() && !rest.is_empty() => rest,
        _ => rest,
    };
    let (east_or_west, rest) = heading(rest.trim_start(), ["east", "west"]);
    rest.is_empty().then(|| north_or_south.to_owned() + east_or_west)
}

/// The name that `word` starts with, in full or as an initial, and the rest of the word.
fn heading<'a>(word: &'a str, names: [&'static str; 2]) -> (&'static str, &'a str) {
    let after = |name: &str| word.strip_prefix(name).or_else(|| word.strip_prefix(&name[..1]));
    names.into_iter().find_map(|name| Some((name, after(name)?))).unwrap_or(("", word))
}
