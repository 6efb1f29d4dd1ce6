//! The one reader of settings: rules files, `--set`, and the rules that a record holds.
//!
//! It knows the forms that people write, and points at what is wrong. Which keys exist, and what
//! each takes, is left to an implementation of [`Keys`].

mod file;
mod print;
mod setting;
mod source;
mod syntax;
mod unknown;
mod wildcard;

use std::path::Path;

pub use file::{parse, parse_json};
pub use print::{quoted, table_key};
pub use setting::{Fault, LARGEST, Setting, Value, parse_flag};
pub use source::{Source, Sources};
pub use unknown::{key_advice, unknown};
pub use wildcard::{ONLY_WHOLE_NAMES, Wildcards, is_partial_wildcard, parts_of};

use super::{Error, MEGABYTE, Text, folded};

/// Something that settings can change.
pub trait Keys {
    /// Sets one key, or opens one table, whose keys then follow. `path` holds the parts of
    /// `setting.key`, in lower case.
    fn apply(&mut self, path: &[&str], setting: Setting<'_>, source: &Source) -> Result<(), Fault>;
}

/// Applies a rules file of at most 1 MB.
pub fn read(keys: &mut impl Keys, path: &Path) -> Result<(), Error> {
    parse(keys, &Text::read_within(path, MEGABYTE, "a rules file")?)
}

/// Applies `--set key=value`.
pub fn set(keys: &mut impl Keys, key: &str, value: &str) -> Result<(), Error> {
    let source = Source::Flag(format!("{key}={value}"));
    let path: Vec<&str> = key.split('.').map(unquoted).collect();
    apply(keys, &path, Value::Text(unquoted(value)), &source)
        .map_err(|fault| source.locate(fault.into_problem()).into())
}

fn apply(
    keys: &mut impl Keys,
    path: &[&str],
    value: Value<'_>,
    source: &Source,
) -> Result<(), Fault> {
    let path: Vec<String> = path.iter().map(|part| folded(part)).collect();
    let parts: Vec<&str> = path.iter().map(String::as_str).collect();
    keys.apply(&parts, Setting { key: &path.join("."), value }, source)
}

pub fn unquoted(text: &str) -> &str {
    let text = text.trim();
    let inside = |quote| text.strip_prefix(quote)?.strip_suffix(quote);
    inside('"').or_else(|| inside('\'')).unwrap_or(text)
}
