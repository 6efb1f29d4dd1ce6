//! The dome's keys, for a `*` to be matched against.

use super::build::BUILD_KEYS;
use super::draft::Draft;
use super::keys::{LUCK_KEYS, POOL_KEYS, SKIN_KEYS, WEAPON_KEYS};
use crate::input::Problem;
use crate::input::settings::{ONLY_WHOLE_NAMES, Wildcards, is_partial_wildcard, parts_of};

impl Wildcards for Draft {
    const EXAMPLE: &str = "weapons.*.max_damage";

    fn advice_if_empty(&self, table: &str) -> Option<&'static str> {
        (table == "builds" && self.builds.is_empty()).then_some("the rules have no builds")
    }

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

impl Draft {
    /// Any name makes a new build, so `builds.t*.max_health` would change nothing in silence.
    pub(super) fn ensure_no_partial_wildcard(&self, key: &str) -> Result<(), Problem> {
        let [table, name, ..] = &parts_of(key)[..] else { return Ok(()) };
        if table == "builds" && is_partial_wildcard(name) && !self.builds.contains_key(name) {
            let problem = Problem::new(format!("there is no build `{name}`"));
            return Err(problem.help(ONLY_WHOLE_NAMES.to_owned()));
        }
        Ok(())
    }
}
