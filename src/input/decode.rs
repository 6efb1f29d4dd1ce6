//! From bytes to characters, whichever editor saved them.

use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE, WINDOWS_1252};

use super::Problem;

const ZIP: &str = "a workbook, a document or a zip archive";
const OLD_OFFICE: &str = "an old Office file";
const RICH_TEXT: &str = "rich text";

/// The first bytes of files that people mistake for text.
const NOT_TEXT: [(&[u8], &str); 11] = [
    (b"PK\x03\x04", ZIP),
    (b"\xd0\xcf\x11\xe0", OLD_OFFICE),
    (b"{\\rtf", RICH_TEXT),
    (b"%PDF-", "a PDF"),
    (b"<?xml ", "XML"),
    (b"<!doctype html", "a web page"),
    (b"<html", "a web page"),
    (b"\x1f\x8b", "compressed"),
    (b"\xff\xfe\0\0", "UTF-32"),
    (b"\0\0\xfe\xff", "UTF-32"),
    (b"+/v8", "UTF-7"),
];

/// The characters of `bytes`, or what keeps them from being read.
pub fn decode(origin: &str, mut bytes: Vec<u8>) -> Result<String, Problem> {
    let refuse = |place: &str, what: &str| {
        Problem::new(format!("{origin}{place}: the file is {what}")).help(how_to_save(origin, what))
    };
    let begins = |magic: &[u8]| {
        bytes.get(..magic.len()).is_some_and(|start| start.eq_ignore_ascii_case(magic))
    };
    if let Some((_, kind)) = NOT_TEXT.iter().find(|(magic, _)| begins(magic)) {
        return Err(refuse("", kind));
    }
    let marked = Encoding::for_bom(&bytes).map(|(encoding, length)| {
        bytes.drain(..length);
        encoding
    });
    let text = match marked.or_else(|| unmarked_utf_16(&bytes)) {
        Some(wide) if wide != UTF_8 => wide
            .decode_without_bom_handling_and_without_replacement(&bytes)
            .ok_or_else(|| refuse("", "damaged UTF-16"))?
            .into_owned(),
        _ if bytes.contains(&0) => return Err(refuse("", "not text")),
        _ => String::from_utf8(bytes).or_else(|error| {
            let bytes = error.as_bytes();
            let partly_utf_8 =
                marked.is_some() || bytes.utf8_chunks().any(|chunk| !chunk.valid().is_ascii());
            let (at, what) = match byte_of_other_code_page(bytes) {
                Some(at) if marked.is_none() => (at, "neither UTF-8 nor Windows-1252"),
                _ if partly_utf_8 => (error.utf8_error().valid_up_to(), "only partly UTF-8"),
                _ => return Ok(WINDOWS_1252.decode_without_bom_handling(bytes).0.into_owned()),
            };
            Err(refuse(&format!(":{}", line_at(bytes, at)), what))
        })?,
    };
    if text.contains('\0') { Err(refuse("", "not text")) } else { Ok(text) }
}

/// Only a file that is named like a table is told of CSV, since a script or rules cannot be that.
fn how_to_save(origin: &str, what: &str) -> String {
    const TABLES: [&str; 7] = ["csv", "tsv", "xls", "xlsx", "xlsm", "ods", "numbers"];
    let extension = origin.rsplit('.').next().unwrap_or_default().to_lowercase();
    let (form, how) = match what {
        _ if TABLES.contains(&&*extension) => ("CSV", ": in Excel, Save As > CSV UTF-8"),
        RICH_TEXT => {
            ("plain text", ": in TextEdit, Format > Make Plain Text; in Word, Save As > Plain Text")
        }
        ZIP | OLD_OFFICE => ("plain text", ": in Word, Save As > Plain Text (.txt)"),
        _ => ("plain text", ""),
    };
    format!("save it as {form} in UTF-8{how}")
}

/// The line, from 1, of a byte that has not been decoded.
pub fn line_at(bytes: &[u8], at: usize) -> usize {
    let count = |mark| bytes[..at].iter().filter(|&&byte| byte == mark).count();
    1 + count(b'\n').max(count(b'\r'))
}

/// In UTF-16 every line break, digit, separator and Latin letter has a zero half. A stray zero in
/// other text is not enough, or it would turn the whole file into Chinese.
fn unmarked_utf_16(bytes: &[u8]) -> Option<&'static Encoding> {
    let (units, []) = bytes.as_chunks::<2>() else { return None };
    let sample = &units[..units.len().min(4096)];
    let evidence = |high: usize| {
        let low = sample.iter().filter(|unit| unit[high] == 0).map(|unit| unit[1 - high]);
        let (narrow, has_break) =
            (low.clone().count(), low.clone().any(|low| b"\r\n".contains(&low)));
        let convincing = 2 * narrow > sample.len() || (has_break && narrow > 1);
        if convincing && 16 * narrow > sample.len() { narrow } else { 0 }
    };
    match (evidence(1), evidence(0)) {
        (0, 0) => None,
        (little, big) => Some(if little > big { UTF_16LE } else { UTF_16BE }),
    }
}

/// The first sign of another code page. Any bytes are valid Windows-1252, but those of a Russian,
/// Polish, Mac or DOS file make words that nobody writes.
fn byte_of_other_code_page(bytes: &[u8]) -> Option<usize> {
    let is_upper_half = |byte: &u8| *byte >= 0x80 && *byte != 0xa0;
    (0..bytes.len()).filter(|&at| is_upper_half(&bytes[at])).find(|&at| {
        let before = at.checked_sub(1).map_or(b' ', |before| bytes[before]);
        let after = bytes.get(at + 1).copied().unwrap_or(b' ');
        let is_out_of_place = match bytes[at] {
            // Unassigned.
            0x81 | 0x8d | 0x8f | 0x90 | 0x9d => true,
            // Š Œ Ž Ÿ, and ‚ ƒ „ † ‡ ˆ ‰ ‹ ˜
            0x8a | 0x8c | 0x8e | 0x9f | 0x82..=0x84 | 0x86..=0x89 | 0x8b | 0x98 => {
                before.is_ascii_lowercase()
            }
            // ¡ ¢ £ ¤ ¥ ¦ ¨ ¯ ± ³ ¶ ¹ ¼ ¾ ¿
            0xa1..=0xa6 | 0xa8 | 0xaf | 0xb1 | 0xb3 | 0xb6 | 0xb9 | 0xbc | 0xbe | 0xbf => {
                let opens_spanish = matches!(bytes[at], 0xa1 | 0xbf);
                before.is_ascii_alphabetic() || (after.is_ascii_lowercase() && !opens_spanish)
            }
            _ => false,
        };
        // Western text has an accent here and there, or a rule of dashes, but no words of them.
        let starts_a_word = bytes.get(at..at + 4).is_some_and(|run| {
            run.iter().all(is_upper_half) && run.iter().any(|&byte| byte != run[0])
        });
        is_out_of_place || starts_a_word
    })
}
