//! `*` in a key, which stands for every name at its place: `weapons.*.max_damage`.
//!
//! Only flags have it. In a file or a record, and in quotes, `*` is a name like any other.

use super::build::BUILD_KEYS;
use super::draft::Draft;
use super::keys::{LUCK_KEYS, POOL_KEYS, SKIN_KEYS, WEAPON_KEYS};
use crate::input::settings::{self, Fault, Keys, Setting, Source};
use crate::input::{Error, Problem, folded, spelling};

impl Draft {
    /// The keys that `pattern` stands for. Without a `*` that is itself, whether it exists or not.
    pub(crate) fn expand(&self, pattern: &str) -> Result<Vec<String>, Error> {
        if !has_wildcard(pattern) {
            return Ok(vec![pattern.to_owned()]);
        }
        Ok(self.keys_matching(pattern)?)
    }

    pub(super) fn set_each(&mut self, pattern: &str, value: &str) -> Result<(), Error> {
        let within_flag = |problem: Problem| problem.within(&format!("{pattern}={value}"));
        let keys = self.keys_matching(pattern).map_err(within_flag)?;
        settings::set(&mut EachKey { draft: self, keys }, pattern, value)
    }

    fn keys_matching(&self, pattern: &str) -> Result<Vec<String>, Problem> {
        let parts: Vec<_> =
            pattern.split('.').map(|part| folded(settings::unquoted(part))).collect();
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
        let help = match spelling::nearest(&pattern, patterns.iter().map(String::as_str)) {
            _ if parts[0] == "builds" && self.builds.is_empty() => {
                "the rules have no builds".into()
            }
            Some(near) => format!("did you mean `{near}`?"),
            None => "`*` stands for one part of a key, as in `weapons.*.max_damage`".into(),
        };
        Err(Problem::new(format!("`{pattern}` matches no rule")).help(help))
    }

    /// Every key that can be set without making a new kind, but for those above the first table.
    fn keys_in_tables(&self) -> Vec<String> {
        let mut all = Vec::new();
        let mut add = |table: &str, keys: &[&str]| {
            all.extend(keys.iter().map(|key| format!("{table}.{key}")));
        };
        add("luck", &LUCK_KEYS);
        add("pools", &POOL_KEYS);
        for (name, weapon) in &self.weapons {
            let keys: &[_] = if weapon.custom.is_some() { &["weight"] } else { &WEAPON_KEYS };
            add(&format!("weapons.{name}"), keys);
        }
        for (name, skin) in &self.skins {
            let keys: &[_] = if skin.custom.is_some() { &["weight"] } else { &SKIN_KEYS };
            add(&format!("skins.{name}"), keys);
        }
        for name in self.builds.keys() {
            add(&format!("builds.{name}"), &BUILD_KEYS[..3]);
            add(&format!("builds.{name}.luck"), &LUCK_KEYS);
        }
        all
    }
}

pub(super) fn has_wildcard(key: &str) -> bool {
    key.split('.').any(|part| part.trim() == "*")
}

/// Gives one setting to several keys, so that an error quotes the flag as it was written.
struct EachKey<'a> {
    draft: &'a mut Draft,
    keys: Vec<String>,
}

impl Keys for EachKey<'_> {
    fn apply(&mut self, _: &[&str], setting: Setting<'_>, source: &Source) -> Result<(), Fault> {
        self.keys.iter().try_for_each(|key| {
            self.draft.apply(&key.split('.').collect::<Vec<_>>(), setting, source)
        })
    }
}
