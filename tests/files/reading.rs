//! Reads bytes as the library does, and tells the outcome in a form that is easy to compare.

use ultradome::dome::{Roster, Rules};
use ultradome::input::{Error, Text};

use crate::support::{Folder, Ran};

pub fn rules(bytes: impl AsRef<[u8]>) -> Result<String, Error> {
    Ok(Rules::draft().parse(&Text::new("my.toml", bytes)?)?.finish()?.to_string())
}

pub fn roster(bytes: impl AsRef<[u8]>) -> Result<Roster, Error> {
    Roster::parse(&Text::new("my.csv", bytes)?, &Rules::default())
}

/// Everyone's name, in order.
#[track_caller]
pub fn names(bytes: impl AsRef<[u8]>) -> Vec<String> {
    let roster = roster(bytes).unwrap();
    (0..roster.len()).map(|id| roster.name(ultradome::agency::AgentId(id))).collect()
}

/// Plays a roster with the program, which alone shows warnings.
pub fn run(roster: impl AsRef<[u8]>, flags: &str) -> Ran {
    let line = format!("run --roster my.csv --seed 1 --engine packed --threads 1 {flags}");
    Folder::new().write("my.csv", roster).ultradome(&line)
}

#[track_caller]
pub fn assert_refused<T: std::fmt::Debug>(result: Result<T, Error>, words: &[&str]) {
    let message = result.expect_err("a refusal").to_string();
    for word in words {
        assert!(message.contains(word), "no `{word}` in:\n{message}");
    }
}

pub fn utf_16(text: &str, order: fn(u16) -> [u8; 2]) -> Vec<u8> {
    text.encode_utf16().flat_map(order).collect()
}

/// One test for each `name: input => expected;`, which `$check` judges.
macro_rules! cases {
    ($check:ident; $($name:ident: $input:expr $(=> $expected:expr)?;)*) => {
        $(#[test]
        fn $name() {
            $check($input $(, &$expected)?);
        })*
    };
}
pub(crate) use cases;
