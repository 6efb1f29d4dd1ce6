//! From bytes to characters, whichever editor saved them.

use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE, WINDOWS_1252};

const SAVE_AS_UTF_8: &str = "save it as plain text or CSV, in UTF-8";

/// The first bytes of files that people mistake for text.
const NOT_TEXT: [(&[u8], &str); 7] = [
    (b"PK\x03\x04", "a workbook, a document or a zip archive"),
    (b"\xd0\xcf\x11\xe0", "an old Office file"),
    (b"{\\rtf", "rich text"),
    (b"%PDF-", "a PDF"),
    (b"\x1f\x8b", "compressed"),
    (b"\xff\xfe\0\0", "UTF-32"),
    (b"\0\0\xfe\xff", "UTF-32"),
];

/// The characters of `bytes`, or what keeps them from being read.
pub fn decode(bytes: &[u8]) -> Result<String, String> {
    if let Some((_, kind)) = NOT_TEXT.iter().find(|(magic, _)| bytes.starts_with(magic)) {
        return Err(format!("the file is {kind}; {SAVE_AS_UTF_8}"));
    }
    let (encoding, mark) = match Encoding::for_bom(bytes) {
        Some(marked) => marked,
        None => (guess(bytes)?, 0),
    };
    let text = encoding.decode_without_bom_handling_and_without_replacement(&bytes[mark..]);
    match text {
        None => Err(format!("the file is damaged {}; {SAVE_AS_UTF_8}", encoding.name())),
        Some(text) if text.contains('\0') => Err(format!("the file is not text; {SAVE_AS_UTF_8}")),
        Some(text) => Ok(text.into_owned()),
    }
}

fn guess(bytes: &[u8]) -> Result<&'static Encoding, String> {
    // In UTF-16 every line break, digit and separator has a zero half.
    let zeros = |offset| bytes.iter().skip(offset).step_by(2).filter(|&&byte| byte == 0).count();
    let (even, odd) = (zeros(0), zeros(1));
    if bytes.len().is_multiple_of(2) && even.max(odd) > bytes.len() / 32 {
        return Ok(if odd > even { UTF_16LE } else { UTF_16BE });
    }
    if str::from_utf8(bytes).is_ok() {
        return Ok(UTF_8);
    }
    let first_bad = bytes.utf8_chunks().next().map_or(0, |chunk| chunk.valid().len());
    let line = 1 + bytes[..first_bad].iter().filter(|&&byte| byte == b'\n').count();
    // Western text has an accent here and there; other code pages have whole words of them.
    let is_letter = |&byte: &u8| byte >= 0x80 && byte != 0xa0;
    if bytes.windows(4).any(|run| run.iter().all(is_letter))
        || bytes.utf8_chunks().any(|chunk| !chunk.valid().is_ascii())
    {
        return Err(format!(
            "the file is neither all UTF-8 nor Windows-1252 (see line {line}); {SAVE_AS_UTF_8}"
        ));
    }
    Ok(WINDOWS_1252)
}
