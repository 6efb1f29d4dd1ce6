//! The keys of the rules and what each takes. Files, `--set` and records all come through here.

use super::draft::{Draft, SkinDraft, WeaponDraft};
use super::{MOST_STRIKE_TYPES, MOST_WEAPONS};
use crate::dome::Roll;
use crate::input::settings::{self, Fault, Keys, LARGEST, Setting, Source, Value};
use crate::input::{Problem, folded, tidy};

const TOP_KEYS: [&str; 7] =
    ["starting_weapon", "basic_shield", "stalemate_rounds", "luck", "pools", "weapons", "skins"];
const LUCK_KEYS: [&str; 3] = ["medicine", "weapon", "skin"];
const POOL_KEYS: [&str; 3] = ["weapons", "skins", "medicine"];
const WEAPON_KEYS: [&str; 5] = ["strike", "roll", "max_damage", "weight", "description"];
const SKIN_KEYS: [&str; 2] = ["reduction", "weight"];

/// 64 such weights still add up within 32 bits.
const MAX_WEIGHT: u64 = 10_000_000;
const LONGEST_NAME: usize = 40;
const LONGEST_DESCRIPTION: usize = 120;

impl Keys for Draft {
    fn apply(&mut self, path: &[&str], setting: Setting<'_>, source: &Source) -> Result<(), Fault> {
        let key = setting.key;
        let is_value = !matches!(setting.value, Value::Table);
        match *path {
            ["starting_weapon"] => self.starting_weapon = folded(setting.text()?),
            ["basic_shield"] => self.basic_shield = setting.percent(100)?,
            ["stalemate_rounds"] => self.stalemate_rounds = setting.whole(1..=LARGEST * 1000)?,
            ["luck"] => setting.table("medicine")?,
            ["luck", "medicine"] => self.luck.medicine = setting.percent(99)?,
            ["luck", "weapon"] => self.luck.weapon = setting.percent(99)?,
            ["luck", "skin"] => self.luck.skin = setting.percent(99)?,
            ["luck", ref rest @ ..] => return Err(unknown(key, rest, &LUCK_KEYS)),
            ["pools"] => setting.table("medicine")?,
            ["pools", "weapons"] => self.pools.weapons = setting.quantity()?,
            ["pools", "skins"] => self.pools.skins = setting.quantity()?,
            ["pools", "medicine"] => self.pools.medicine = setting.quantity()?,
            ["pools", ref rest @ ..] => return Err(unknown(key, rest, &POOL_KEYS)),
            ["weapons"] => setting.table("sword.max_damage")?,
            ["weapons", name] if is_value && WEAPON_KEYS.contains(&name) => {
                return Err(unknown(key, &[name], &[]));
            }
            ["weapons", name, ref rest @ ..] => self.weapon_named(name)?.apply(rest, setting)?,
            ["skins"] => setting.table("fire.reduction")?,
            ["skins", name] if is_value && SKIN_KEYS.contains(&name) => {
                return Err(unknown(key, &[name], &[]));
            }
            ["skins", name, ref rest @ ..] => self.skin_named(name)?.apply(rest, setting)?,
            [name, ..] if self.weapons.contains_key(name) => {
                return Err(without_table(key, "weapons"));
            }
            [name, ..] if self.skins.contains_key(name) => return Err(without_table(key, "skins")),
            ref rest => return Err(unknown(key, rest, &TOP_KEYS)),
        }
        self.sources.record(path, source);
        Ok(())
    }
}

impl Draft {
    fn weapon_named(&mut self, name: &str) -> Result<&mut WeaponDraft, Fault> {
        let name = kind_name(name, true).map_err(Fault::Key)?;
        if self.weapons.len() >= MOST_WEAPONS && !self.weapons.contains_key(&name) {
            return Err(Fault::Limit(too_many(MOST_WEAPONS, "weapons")));
        }
        Ok(self.weapons.entry(name).or_default())
    }

    fn skin_named(&mut self, name: &str) -> Result<&mut SkinDraft, Fault> {
        let name = kind_name(name, false).map_err(Fault::Key)?;
        if self.skins.len() >= MOST_STRIKE_TYPES && !self.skins.contains_key(&name) {
            return Err(Fault::Limit(too_many(MOST_STRIKE_TYPES, "strike types")));
        }
        Ok(self.skins.entry(name).or_default())
    }
}

impl WeaponDraft {
    fn apply(&mut self, rest: &[&str], setting: Setting<'_>) -> Result<(), Fault> {
        match rest {
            [] => setting.table("max_damage")?,
            ["weight"] => self.weight = Some(setting.whole(0..=MAX_WEIGHT)? as u32),
            _ if self.custom.is_some() => return Err(only_weight(setting.key)),
            ["strike"] => {
                self.strike = Some(kind_name(setting.text()?, false).map_err(Fault::Value)?)
            }
            ["roll"] => {
                self.roll = Some(Roll::ALL[setting.choice("roll", &Roll::ALL.map(Roll::name))?])
            }
            ["max_damage"] => self.max_damage = Some(setting.whole(1..=LARGEST)? as u32),
            ["description"] => self.description = Some(description(setting)?),
            _ => return Err(unknown(setting.key, rest, &WEAPON_KEYS)),
        }
        Ok(())
    }
}

impl SkinDraft {
    fn apply(&mut self, rest: &[&str], setting: Setting<'_>) -> Result<(), Fault> {
        match rest {
            [] => setting.table("reduction")?,
            ["weight"] => self.weight = Some(setting.whole(0..=MAX_WEIGHT)? as u32),
            _ if self.custom.is_some() => return Err(only_weight(setting.key)),
            ["reduction"] => self.reduction = Some(setting.percent(100)?),
            _ => return Err(unknown(setting.key, rest, &SKIN_KEYS)),
        }
        Ok(())
    }
}

fn description(setting: Setting<'_>) -> Result<String, Fault> {
    let description = tidy(setting.text()?);
    if (1..=LONGEST_DESCRIPTION).contains(&description.chars().count()) {
        return Ok(description);
    }
    Err(setting.refuse(format_args!("it takes 1 to {LONGEST_DESCRIPTION} characters")))
}

/// The name of a weapon or strike type. The latter has no spaces, which separate a roster's skins.
pub fn kind_name(name: &str, spaces_allowed: bool) -> Result<String, Problem> {
    let name = folded(name);
    let is_banned =
        |mark| matches!(mark, '.' | '=' | ',' | ';' | '"') || (mark == ' ' && !spaces_allowed);
    if (1..=LONGEST_NAME).contains(&name.chars().count()) && !name.contains(is_banned) {
        return Ok(name);
    }
    let (noun, spaces) =
        if spaces_allowed { ("weapon", "") } else { ("strike type", "spaces or ") };
    let help = format!("use 1 to {LONGEST_NAME} characters, without {spaces}any of . = , ; \"");
    Err(Problem::new(format!("`{name}` cannot name a {noun}")).help(help))
}

pub fn too_many(limit: usize, kinds: &str) -> Problem {
    Problem::new(format!("the rules are above the limit of {limit} {kinds}"))
        .help("the four of the default rules count too".to_owned())
}

fn only_weight(key: &str) -> Fault {
    Fault::Key(Problem::new(format!(
        "`{key}` cannot be set: a kind defined in code has only a weight"
    )))
}

/// `rest` is the part of `key` that was not found among `choices`.
fn unknown(key: &str, rest: &[&str], choices: &[&str]) -> Fault {
    let word = rest.first().copied().unwrap_or("");
    let is_top = key == rest.join(".");
    settings::unknown(key, rest, choices, || match !is_top && TOP_KEYS[..3].contains(&word) {
        true => {
            Some(format!("`{word}` belongs to no table; in a file, put it above the first one"))
        }
        false => misplaced(word),
    })
}

/// A kind that is named without its table.
fn without_table(key: &str, table: &str) -> Fault {
    let help = format!("did you mean `{table}.{key}`?");
    Fault::Key(Problem::new(format!("unknown rule `{key}`")).help(help))
}

/// Advice for a key that exists, but in another table.
fn misplaced(word: &str) -> Option<String> {
    let tables: [(_, &[&str]); 4] = [
        ("luck", &LUCK_KEYS),
        ("pools", &POOL_KEYS),
        ("weapons.NAME", &WEAPON_KEYS),
        ("skins.TYPE", &SKIN_KEYS),
    ];
    let keys = tables.iter().filter(|(_, keys)| keys.contains(&word));
    let keys: Vec<_> = keys.map(|(table, _)| format!("`{table}.{word}`")).collect();
    (!keys.is_empty()).then(|| format!("did you mean {}?", keys.join(" or ")))
}
