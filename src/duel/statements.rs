//! Cuts a script into statements, leaving out comments and the numbers or bullets of a list.

use std::ops::Range;

use crate::input::Text;

const BULLETS: [char; 12] = ['-', '*', '+', '•', '◦', '▪', '‣', '·', '●', '–', '—', WORD_BULLET];
/// What Word's bullet becomes when a list is pasted as text.
const WORD_BULLET: char = '\u{f0b7}';

/// What should be one command, as a slice of the script.
#[derive(Debug, Clone, Copy)]
pub(super) struct Statement<'a> {
    /// The line of the file, from 1.
    pub line: u32,
    /// Never empty. For a comment that is never closed, its `/*`.
    pub code: &'a str,
    pub starts_line: bool,
}

/// A statement ends at a line break, a comment, or a `;` or `,` outside brackets.
pub(super) fn statements(script: &str) -> impl Iterator<Item = Statement<'_>> {
    let (mut rest, mut line, mut last_line) = (script, 1, 0);
    std::iter::from_fn(move || {
        while !rest.is_empty() {
            let (mut code, after) = rest.split_at(code_length(rest));
            let mut skipped = separator_length(after);
            if skipped.is_none() && code.trim().is_empty() {
                (code, skipped) = (&after[..2], Some(after.len()));
            }
            let (separator, next) = after.split_at(skipped.unwrap_or(0));
            let statement = Statement { line, code: code.trim(), starts_line: line != last_line };
            line += separator.bytes().filter(|&byte| byte == b'\n').count() as u32;
            rest = next;
            if !statement.code.is_empty() {
                last_line = statement.line;
                return Some(statement);
            }
        }
        None
    })
}

fn code_length(text: &str) -> usize {
    let (bytes, mut is_in_brackets) = (text.as_bytes(), false);
    let ends = |at: usize| {
        match bytes[at] {
            b'\n' | b'#' => return true,
            b'/' => return matches!(bytes.get(at + 1), Some(b'/' | b'*')),
            b';' | b',' => return !is_in_brackets,
            b'(' => is_in_brackets = true,
            b')' => is_in_brackets = false,
            _ => {}
        }
        false
    };
    (0..bytes.len()).position(ends).unwrap_or(bytes.len())
}

/// The length of the separator or comment that starts `text`; `None` if it is never closed.
fn separator_length(text: &str) -> Option<usize> {
    match text.as_bytes() {
        [] => Some(0),
        [b'/', b'*', ..] => text[2..].find("*/").map(|end| end + 4),
        [b'#' | b'/', ..] => Some(text.find('\n').unwrap_or(text.len())),
        _ => Some(1),
    }
}

/// The bytes of `text` that its slice `part` covers.
pub(super) fn span_of(part: &str, text: &Text) -> Range<usize> {
    let start = part.as_ptr().addr() - text.content().as_ptr().addr();
    start..start + part.len()
}

/// Takes the marks of a list off the starts of lines.
#[derive(Default)]
pub(super) struct Numbering {
    last: u32,
}

impl Numbering {
    /// `code` without a bullet, or a number such as `3.`, `3)`, `(3)` or `3:`. A bare number must
    /// be the next of its list or that of its `line`, since `4 attack` may mean four attacks.
    pub fn strip<'a>(&mut self, code: &'a str, line: u32) -> &'a str {
        if let Some(rest) = code.strip_prefix(BULLETS) {
            return rest.trim_start();
        }
        let opened = code.strip_prefix(['(', '[']).unwrap_or(code);
        let rest = opened.trim_start_matches(|digit: char| digit.is_ascii_digit());
        let Ok(number) = opened[..opened.len() - rest.len()].parse() else { return code };
        let unmarked = rest.trim_start().trim_start_matches(['.', ')', ']', ':', '-', '–']);
        let is_marked = unmarked.len() < rest.trim_start().len();
        let is_next = number == self.last.saturating_add(1) || number == line;
        if !(is_marked || is_next && rest.starts_with(char::is_whitespace)) {
            return code;
        }
        self.last = number;
        unmarked.trim_start()
    }
}
