//! The keys of the rules and what each takes. Files, `--set` and records all come through here.

use super::draft::{Draft, SkinDraft, Source, WeaponDraft};
use super::setting::{Fault, LARGEST, Setting, Value};
use super::{MOST_STRIKE_TYPES, MOST_WEAPONS};
use crate::input::{Problem, folded, spelling};

const TOP_KEYS: [&str; 7] =
    ["starting_weapon", "basic_shield", "stalemate_rounds", "luck", "pools", "weapons", "skins"];
const LUCK_KEYS: [&str; 3] = ["medicine", "weapon", "skin"];
const POOL_KEYS: [&str; 3] = ["weapons", "skins", "medicine"];
const WEAPON_KEYS: [&str; 5] = ["strike", "roll", "max_damage", "weight", "description"];
const SKIN_KEYS: [&str; 2] = ["reduction", "weight"];

/// 64 such weights still add up within 32 bits.
const HEAVIEST: u64 = 10_000_000;
const LONGEST_NAME: usize = 40;

impl Draft {
    pub(super) fn apply(
        &mut self,
        path: &[&str],
        value: Value<'_>,
        source: &Source,
    ) -> Result<(), Fault> {
        let path: Vec<String> = path.iter().map(|part| folded(part)).collect();
        let key = path.join(".");
        let setting = Setting { key: &key, value };
        let parts: Vec<&str> = path.iter().map(String::as_str).collect();
        let is_value = !matches!(value, Value::Table);
        match parts[..] {
            ["starting_weapon"] => self.starting_weapon = folded(setting.text()?),
            ["basic_shield"] => self.basic_shield = setting.percent(100)?,
            ["stalemate_rounds"] => self.stalemate_rounds = setting.whole(1..=LARGEST * 1000)?,
            ["luck"] => setting.table("medicine")?,
            ["luck", "medicine"] => self.luck.medicine = setting.percent(99)?,
            ["luck", "weapon"] => self.luck.weapon = setting.percent(99)?,
            ["luck", "skin"] => self.luck.skin = setting.percent(99)?,
            ["luck", ref rest @ ..] => return Err(unknown(&key, rest, &LUCK_KEYS)),
            ["pools"] => setting.table("medicine")?,
            ["pools", "weapons"] => self.pools.weapons = setting.quantity()?,
            ["pools", "skins"] => self.pools.skins = setting.quantity()?,
            ["pools", "medicine"] => self.pools.medicine = setting.quantity()?,
            ["pools", ref rest @ ..] => return Err(unknown(&key, rest, &POOL_KEYS)),
            ["weapons"] => setting.table("sword.max_damage")?,
            ["weapons", name] if is_value && WEAPON_KEYS.contains(&name) => {
                return Err(unknown(&key, &[name], &[]));
            }
            ["weapons", name, ref rest @ ..] => self.weapon_named(name)?.apply(rest, setting)?,
            ["skins"] => setting.table("fire.reduction")?,
            ["skins", name] if is_value && SKIN_KEYS.contains(&name) => {
                return Err(unknown(&key, &[name], &[]));
            }
            ["skins", name, ref rest @ ..] => self.skin_named(name)?.apply(rest, setting)?,
            [name, ..] if self.weapons.contains_key(name) => return Err(homeless(&key, "weapons")),
            [name, ..] if self.skins.contains_key(name) => return Err(homeless(&key, "skins")),
            ref rest => return Err(unknown(&key, rest, &TOP_KEYS)),
        }
        if let [group, name, _] = parts[..] {
            self.sources.entry(format!("{group}.{name}")).or_insert_with(|| source.clone());
        }
        self.sources.insert(key.clone(), source.clone());
        Ok(())
    }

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
            ["weight"] => self.weight = Some(setting.whole(0..=HEAVIEST)? as u32),
            _ if self.custom.is_some() => return Err(only_weight(setting.key)),
            ["strike"] => {
                self.strike = Some(kind_name(setting.text()?, false).map_err(Fault::Value)?)
            }
            ["roll"] => self.roll = Some(setting.roll()?),
            ["max_damage"] => self.max_damage = Some(setting.whole(1..=LARGEST)? as u32),
            ["description"] => self.description = Some(setting.description()?),
            _ => return Err(unknown(setting.key, rest, &WEAPON_KEYS)),
        }
        Ok(())
    }
}

impl SkinDraft {
    fn apply(&mut self, rest: &[&str], setting: Setting<'_>) -> Result<(), Fault> {
        match rest {
            [] => setting.table("reduction")?,
            ["weight"] => self.weight = Some(setting.whole(0..=HEAVIEST)? as u32),
            _ if self.custom.is_some() => return Err(only_weight(setting.key)),
            ["reduction"] => self.reduction = Some(setting.percent(100)?),
            _ => return Err(unknown(setting.key, rest, &SKIN_KEYS)),
        }
        Ok(())
    }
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
    let help = match spelling::nearest(word, choices.iter().copied()) {
        Some(choice) if choice == word => format!("`{word}` takes a value and has no keys"),
        Some(choice) => {
            let (before, after) = (&key[..key.len() - rest.join(".").len()], &rest[1..]);
            let parts: Vec<&str> = std::iter::once(choice).chain(after.iter().copied()).collect();
            format!("did you mean `{before}{}`?", parts.join("."))
        }
        None if !is_top && TOP_KEYS[..3].contains(&word) => {
            format!("`{word}` belongs to no table; in a file, put it above the first one")
        }
        None => misplaced(word).unwrap_or_else(|| spelling::advice(word, choices.iter().copied())),
    };
    Fault::Key(Problem::new(format!("unknown rule `{key}`")).help(help))
}

/// A kind that is named without its table.
fn homeless(key: &str, table: &str) -> Fault {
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
    let homes = tables.iter().filter(|(_, keys)| keys.contains(&word));
    let homes: Vec<_> = homes.map(|(table, _)| format!("`{table}.{word}`")).collect();
    (!homes.is_empty()).then(|| format!("did you mean {}?", homes.join(" or ")))
}
