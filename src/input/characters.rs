//! Characters that look like others, like nothing, or like orders to a terminal.

use std::borrow::Cow;

use unicode_normalization::UnicodeNormalization;

/// Makes line endings and spaces plain, and drops marks that nobody can see.
pub(super) fn uniform(mut text: String) -> String {
    // Old DOS programs end a file with Ctrl-Z.
    text.truncate(text.trim_end_matches('\x1a').len());
    if text.is_ascii() && !['\r', '\x0b', '\x0c'].iter().any(|&mark| text.contains(mark)) {
        return text;
    }
    let mut plain = String::with_capacity(text.len());
    let mut characters = text.chars().peekable();
    while let Some(character) = characters.next() {
        match character {
            '\t' | '!'..='~' => plain.push(character),
            '\r' if characters.peek() == Some(&'\n') => {}
            '\r' | '\n' | '\u{85}' | '\u{2028}' | '\u{2029}' => plain.push('\n'),
            mark if is_invisible(mark) => {}
            space if space.is_whitespace() => plain.push(' '),
            other => plain.push(other),
        }
    }
    plain
}

/// Joiners are not among these, since Persian, Indic scripts and emoji need them.
fn is_invisible(mark: char) -> bool {
    matches!(mark, '\u{feff}' | '\u{200b}' | '\u{2060}' | '\u{ad}' | '\u{200e}' | '\u{200f}')
}

/// A name or phrase as it is kept, whether a file or a flag gave it: printable, with composed
/// accents and single plain spaces.
pub(crate) fn tidy(text: &str) -> String {
    let text = text.trim();
    if text.bytes().all(|byte| matches!(byte, b' '..=b'~')) && !text.contains("  ") {
        return text.to_owned();
    }
    let visible = text.replace(is_invisible, "");
    printable(&visible.split_whitespace().collect::<Vec<_>>().join(" ")).nfc().collect()
}

/// `text` with ASCII for the full-width letters and digits that East Asian keyboards type.
pub(super) fn narrow(text: &str) -> Cow<'_, str> {
    if text.is_ascii() {
        return text.into();
    }
    let narrow = |mark: char| match mark {
        '！'..='～' => char::from((mark as u32 - '！' as u32) as u8 + b'!'),
        other => other,
    };
    text.chars().map(narrow).collect()
}

/// A keyword without regard to letter case, width, accents' encoding or stray spaces.
pub(crate) fn folded(word: &str) -> String {
    let lower = narrow(&tidy(word)).to_lowercase();
    if lower.is_ascii() { lower } else { lower.nfc().collect() }
}

/// `text` with a visible stand-in for each character that could steer a terminal.
pub(crate) fn printable(text: &str) -> String {
    let stand_in = |character: char| match character {
        '\t' | '\n' | '\r' | '\u{2028}' | '\u{2029}' => ' ',
        // Unicode's "control pictures" lie in the same order as the controls.
        '\0'..='\x1f' => char::from_u32(0x2400 + character as u32).unwrap_or('\u{fffd}'),
        '\x7f'..='\u{9f}' | '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}' => '\u{fffd}',
        harmless => harmless,
    };
    text.chars().map(stand_in).collect()
}
