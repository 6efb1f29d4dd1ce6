//! The nearest valid spelling of a word.

use strsim::osa_distance;
use unicode_normalization::UnicodeNormalization;

/// No keyword is near a longer text, and comparing costs its length.
const MAX_WORD_LENGTH: usize = 100;
const MAX_LISTED: usize = 12;

/// The choice that `word` is most likely a typo of, ignoring case.
pub fn nearest<'a>(word: &str, choices: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    if word.len() > MAX_WORD_LENGTH {
        return None;
    }
    let word = word.to_lowercase();
    let distances = choices
        .into_iter()
        .filter(|choice| choice.len() <= MAX_WORD_LENGTH)
        .map(|choice| (osa_distance(&word, &choice.to_lowercase()), choice));
    let close =
        distances.filter(|(distance, choice)| *distance <= choice.chars().count().div_ceil(3));
    close.min_by_key(|&(distance, _)| distance).map(|(_, choice)| choice)
}

/// "did you mean ...?" if a choice is near, and otherwise the choices.
pub fn advice<'a>(word: &str, choices: impl IntoIterator<Item = &'a str> + Clone) -> String {
    if let Some(choice) = nearest(word, choices.clone()) {
        return format!("did you mean `{choice}`?");
    }
    let mut quoted = choices.into_iter().map(|choice| format!("`{choice}`"));
    let listed: Vec<_> = quoted.by_ref().take(MAX_LISTED).collect();
    let more = if quoted.next().is_some() { ", …" } else { "" };
    format!("the choices are {}{more}", listed.join(", "))
}

/// What is left of a name without letter case, width, Latin accents, spaces and punctuation.
pub fn skeleton(name: &str) -> String {
    let is_ignored = |mark| {
        " .,;:!?'\"‘’“”*_-‐–—()[]。、".contains(mark) || ('\u{300}'..='\u{36f}').contains(&mark)
    };
    name.nfkd().filter(|&mark| !is_ignored(mark)).collect::<String>().to_lowercase()
}
