//! Writes parameters as a rules file.

use std::fmt;

use serde_json::Value as Json;

use super::Parameters;
use super::typed::NONE;
use crate::input::settings::{quoted, table_key};
use crate::input::tidy;

/// A longer one gets a line for each item, or it could outgrow the limit of a line.
const LONGEST_LIST: usize = 80;

impl<P> fmt::Display for Parameters<P> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write_table(f, "", self.json())
    }
}

/// Values come before tables, since a value after a heading would belong to it.
fn write_table(f: &mut fmt::Formatter<'_>, prefix: &str, table: &Json) -> fmt::Result {
    let entries = || table.as_object().into_iter().flatten();
    for (name, value) in entries().filter(|(_, value)| !value.is_object()) {
        match value.as_array().filter(|_| inline(value).len() > LONGEST_LIST) {
            None => writeln!(f, "{} = {}", table_key(name), inline(value))?,
            Some(items) => {
                writeln!(f, "{} = [", table_key(name))?;
                items.iter().try_for_each(|item| writeln!(f, "  {},", inline(item)))?;
                writeln!(f, "]")?;
            }
        }
    }
    for (name, inner) in entries().filter(|(_, value)| value.is_object()) {
        let heading = format!("{prefix}{}", table_key(name));
        writeln!(f, "\n[{heading}]")?;
        write_table(f, &format!("{heading}."), inner)?;
    }
    Ok(())
}

/// A value as TOML writes it on one line.
pub fn inline(value: &Json) -> String {
    match value {
        Json::Null => quoted(NONE),
        Json::String(text) => quoted(text).chars().map(escaped).collect(),
        Json::Array(items) => {
            format!("[{}]", items.iter().map(inline).collect::<Vec<_>>().join(", "))
        }
        Json::Object(table) => {
            let entry =
                |(name, value): (&String, _)| format!("{} = {}", table_key(name), inline(value));
            format!("{{ {} }}", table.iter().map(entry).collect::<Vec<_>>().join(", "))
        }
        Json::Bool(_) | Json::Number(_) => value.to_string(),
    }
}

/// Escapes what a terminal would obey, or the reader of files would turn into a plain space.
fn escaped(mark: char) -> String {
    let text = mark.to_string();
    if mark == ' ' || tidy(&text) == text { text } else { format!("\\U{:08X}", u32::from(mark)) }
}
