//! A file's text, made uniform and held within the limits.

use std::fs::File;
use std::io::Read;
use std::ops::Range;
use std::path::Path;

use super::decode::decode;
use super::{Error, Problem};

pub(crate) const MEGABYTE: u64 = 1 << 20;
const LONGEST_LINE: usize = 64 * 1024;
/// Far above any roster or script within its own limit; it ends an endless pipe.
const LARGEST_FILE: u64 = 256 * MEGABYTE;

/// The text of a rules file, a roster or a script.
///
/// It may have been saved as UTF-8, UTF-16 or Windows-1252, with or without a byte-order mark, and
/// with any line endings. Non-breaking and other special spaces count as plain ones.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Text {
    origin: String,
    content: String,
}

impl Text {
    /// Reads a file.
    ///
    /// # Errors
    ///
    /// If it cannot be read, is not text, is above 256 MB, or has a line above 64 KB.
    pub fn read(path: impl AsRef<Path>) -> Result<Self, Error> {
        Self::read_within(path.as_ref(), LARGEST_FILE, "an input file")
    }

    /// Decodes the bytes of a file, or takes a string. Messages call the text `origin`.
    ///
    /// # Errors
    ///
    /// If it is not text, or has a line above 64 KB.
    pub fn new(origin: &str, bytes: impl AsRef<[u8]>) -> Result<Self, Error> {
        let origin = printable(origin);
        let decoded =
            decode(bytes.as_ref()).map_err(|why| Problem::new(format!("{origin}: {why}")))?;
        let text = Self { origin, content: uniform(&decoded) };
        match text.content.lines().position(|line| line.len() > LONGEST_LINE) {
            Some(index) => Err(line_too_long(&text.origin, index + 1)),
            None => Ok(text),
        }
    }

    /// Reads a file of at most `limit` bytes; `kind` names such files in the refusal.
    pub(crate) fn read_within(path: &Path, limit: u64, kind: &str) -> Result<Self, Error> {
        let origin = printable(&path.display().to_string());
        let unreadable = |cause| Problem::new(format!("cannot read {origin}: {cause}"));
        let too_large = || {
            let megabytes = limit / MEGABYTE;
            Problem::new(format!("{origin} is above the limit of {megabytes} MB for {kind}"))
        };
        let mut file = File::open(path).map_err(unreadable)?;
        if file.metadata().is_ok_and(|about| about.len() > limit) {
            return Err(too_large().into());
        }
        let mut bytes = Vec::new();
        loop {
            let start = bytes.len();
            let read = file.by_ref().take(MEGABYTE).read_to_end(&mut bytes).map_err(unreadable)?;
            let is_break = |byte: &u8| matches!(byte, b'\n' | b'\r');
            if bytes.len() as u64 > limit {
                return Err(too_large().into());
            } else if (read as u64) < MEGABYTE {
                return Self::new(&origin, bytes);
            } else if !bytes[start..].iter().any(is_break) {
                let line = 1 + bytes.iter().filter(|&&byte| byte == b'\n').count();
                return Err(line_too_long(&origin, line));
            }
        }
    }

    pub(crate) fn origin(&self) -> &str {
        &self.origin
    }

    /// The text, with `\n` for every line ending.
    pub(crate) fn content(&self) -> &str {
        &self.content
    }

    /// Each line, with the offset of its first byte.
    pub(crate) fn lines(&self) -> impl Iterator<Item = (usize, &str)> + Clone {
        self.content.split('\n').scan(0, |offset, line| {
            Some((std::mem::replace(offset, *offset + line.len() + 1), line))
        })
    }

    /// The line, from 1, of a byte offset. It counts from the top, so keep it for messages.
    pub(crate) fn line_of(&self, offset: usize) -> usize {
        1 + self.content.bytes().take(offset).filter(|&byte| byte == b'\n').count()
    }

    /// The bytes of the line that holds `offset`.
    pub(crate) fn line_around(&self, offset: usize) -> Range<usize> {
        let (before, after) = self.content.as_bytes().split_at(offset.min(self.content.len()));
        let start = before.iter().rposition(|&byte| byte == b'\n').map_or(0, |at| at + 1);
        start..before.len() + after.iter().position(|&byte| byte == b'\n').unwrap_or(after.len())
    }
}

fn line_too_long(origin: &str, line: usize) -> Error {
    Problem::new(format!("{origin}:{line}: the line is above the limit of 64 KB")).into()
}

/// Makes line endings and spaces plain, and drops marks that nobody can see.
fn uniform(text: &str) -> String {
    let mut plain = String::with_capacity(text.len());
    // Old DOS programs end a file with Ctrl-Z.
    let mut characters = text.trim_end_matches('\x1a').chars().peekable();
    while let Some(character) = characters.next() {
        match character {
            '\r' if characters.peek() == Some(&'\n') => {}
            '\r' | '\n' | '\u{2028}' | '\u{2029}' => plain.push('\n'),
            '\u{feff}' | '\u{200b}' | '\u{2060}' | '\u{ad}' | '\u{200e}' | '\u{200f}' => {}
            '\t' => plain.push('\t'),
            space if space.is_whitespace() => plain.push(' '),
            other => plain.push(other),
        }
    }
    plain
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
