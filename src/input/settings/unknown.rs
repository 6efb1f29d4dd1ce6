//! What to say about a key that does not exist.

use super::Fault;
use crate::input::{Problem, spelling};

/// Refuses `key`, with [`key_advice`].
pub fn unknown(
    key: &str,
    rest: &[&str],
    choices: &[&str],
    elsewhere: impl FnOnce() -> Option<String>,
) -> Fault {
    let help = key_advice(key, rest, choices, elsewhere);
    Fault::Key(Problem::new(format!("unknown rule `{key}`")).help(help))
}

/// `rest` is the part of `key` that was not found among `choices`. If no choice is near,
/// `elsewhere` may know the word from another table.
pub fn key_advice(
    key: &str,
    rest: &[&str],
    choices: &[&str],
    elsewhere: impl FnOnce() -> Option<String>,
) -> String {
    let word = rest.first().copied().unwrap_or("");
    match spelling::nearest(word, choices.iter().copied()) {
        Some(choice) if choice == word => format!("`{word}` takes a value and has no keys"),
        Some(choice) => {
            let (before, after) = (&key[..key.len() - rest.join(".").len()], &rest[1..]);
            let parts: Vec<&str> = std::iter::once(choice).chain(after.iter().copied()).collect();
            format!("did you mean `{before}{}`?", parts.join("."))
        }
        None => elsewhere().unwrap_or_else(|| spelling::advice(word, choices.iter().copied())),
    }
}
