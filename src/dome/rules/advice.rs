//! What to say about a key that the rules do not have.

use super::build::BUILD_KEYS;
use super::keys::{LUCK_KEYS, POOL_KEYS, SKIN_KEYS, TOP_KEYS, WEAPON_KEYS};
use crate::input::Problem;
use crate::input::settings::{self, Fault};

pub fn only_weight(key: &str) -> Fault {
    Fault::Key(Problem::new(format!(
        "`{key}` cannot be set: a kind defined in code has only a weight"
    )))
}

/// `rest` is the part of `key` that was not found among `choices`.
pub fn unknown(key: &str, rest: &[&str], choices: &[&str]) -> Fault {
    let word = rest.first().copied().unwrap_or("");
    let is_top = key == rest.join(".");
    settings::unknown(key, rest, choices, || match !is_top && TOP_KEYS[..5].contains(&word) {
        true => {
            Some(format!("`{word}` belongs to no table; in a file, put it above the first one"))
        }
        false => misplaced(word),
    })
}

pub fn no_table_of_teams(key: &str) -> Fault {
    let help = "write `teams = true`, and name the teams in the roster's `team` column";
    Fault::Key(Problem::new(format!("unknown rule `{key}`")).help(help.to_owned()))
}

/// A kind that is named without its table.
pub fn without_table(key: &str, table: &str) -> Fault {
    let help = format!("did you mean `{table}.{key}`?");
    Fault::Key(Problem::new(format!("unknown rule `{key}`")).help(help))
}

/// Advice for a key that exists, but in another table.
fn misplaced(word: &str) -> Option<String> {
    let tables: [(_, &[&str]); 5] = [
        ("luck", &LUCK_KEYS),
        ("pools", &POOL_KEYS),
        ("weapons.NAME", &WEAPON_KEYS),
        ("skins.TYPE", &SKIN_KEYS),
        ("builds.NAME", &BUILD_KEYS[..1]),
    ];
    let keys = tables.iter().filter(|(_, keys)| keys.contains(&word));
    let keys: Vec<_> = keys.map(|(table, _)| format!("`{table}.{word}`")).collect();
    (!keys.is_empty()).then(|| format!("did you mean {}?", keys.join(" or ")))
}
