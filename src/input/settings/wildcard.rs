//! `*` in a key, which stands for every name at its place: `weapons.*.max_damage`.
//!
//! Only flags have it. In a file or a record, and in quotes, `*` is a name like any other.

use super::{Fault, Keys, Setting, Source, unquoted};
use crate::input::{Error, Problem, folded, spelling};

pub const ONLY_WHOLE_NAMES: &str = "`*` stands for a whole name, and not for a part of one";

/// Rules that can list their keys, for a `*` to be matched against.
pub trait Wildcards: Keys + Sized {
    /// A key with a `*`, for advice.
    const EXAMPLE: &str;

    /// Every key that exists so far, but for those above the first table.
    fn keys_in_tables(&self) -> Vec<String>;

    /// Advice for a pattern within `table`, if that has no keys at all.
    fn advice_if_empty(&self, _table: &str) -> Option<&'static str> {
        None
    }

    /// The keys that `pattern` stands for. Without a `*` that is itself, whether it exists or not.
    fn expand(&self, pattern: &str) -> Result<Vec<String>, Problem> {
        if !has_wildcard(pattern) {
            return Ok(vec![pattern.to_owned()]);
        }
        let parts = parts_of(pattern);
        // The key with a `*` wherever the pattern has one.
        let masked = |key: &str| {
            let is_wild = |place| parts.get(place).is_some_and(|part| part == "*");
            let own = key.split('.').enumerate();
            let own = own.map(|(place, part)| if is_wild(place) { "*" } else { part });
            own.collect::<Vec<_>>().join(".")
        };
        let (pattern, all) = (parts.join("."), self.keys_in_tables());
        let matching: Vec<_> = all.iter().filter(|key| masked(key) == pattern).cloned().collect();
        if !matching.is_empty() {
            return Ok(matching);
        }
        let patterns: Vec<_> = all.iter().map(|key| masked(key)).collect();
        let nearest = spelling::nearest(&pattern, patterns.iter().map(String::as_str));
        let help = match (self.advice_if_empty(&parts[0]), nearest) {
            (Some(advice), _) => advice.to_owned(),
            _ if parts.iter().any(|part| is_partial_wildcard(part)) => ONLY_WHOLE_NAMES.to_owned(),
            (None, Some(near)) => format!("did you mean `{near}`?"),
            (None, None) => format!("`*` stands for one part of a key, as in `{}`", Self::EXAMPLE),
        };
        Err(Problem::new(format!("`{pattern}` matches no rule")).help(help))
    }

    /// Applies `--set pattern=value` to each key that the pattern stands for.
    fn set_each(&mut self, pattern: &str, value: &str) -> Result<(), Error> {
        if !has_wildcard(pattern) {
            return super::set(self, pattern, value);
        }
        let within_flag = |problem: Problem| problem.within(&format!("{pattern}={value}"));
        let keys = self.expand(pattern).map_err(within_flag)?;
        super::set(&mut EachKey { rules: self, keys }, pattern, value)
    }
}

/// The parts of a flag's key, as they are compared.
pub fn parts_of(key: &str) -> Vec<String> {
    key.split('.').map(|part| folded(unquoted(part))).collect()
}

/// Whether a name is such as `f*`.
pub fn is_partial_wildcard(name: &str) -> bool {
    name != "*" && name.contains('*')
}

fn has_wildcard(key: &str) -> bool {
    key.split('.').any(|part| part.trim() == "*")
}

/// Gives one setting to several keys, so that an error quotes the flag as it was written.
struct EachKey<'a, K> {
    rules: &'a mut K,
    keys: Vec<String>,
}

impl<K: Keys> Keys for EachKey<'_, K> {
    fn apply(&mut self, _: &[&str], setting: Setting<'_>, source: &Source) -> Result<(), Fault> {
        self.keys.iter().try_for_each(|key| {
            self.rules.apply(&key.split('.').collect::<Vec<_>>(), setting, source)
        })
    }
}
