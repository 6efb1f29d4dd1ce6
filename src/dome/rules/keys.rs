//! The keys of the rules and what each takes. Files, `--set` and records all come through here.

use std::ops::RangeInclusive;

use unicode_normalization::UnicodeNormalization;

use super::draft::{Draft, SkinDraft, Source, WeaponDraft};
use super::{MOST_STRIKE_TYPES, MOST_WEAPONS};
use crate::dome::Roll;
use crate::input::{Problem, number, printable, spelling};

const TOP_KEYS: [&str; 7] =
    ["starting_weapon", "basic_shield", "stalemate_rounds", "luck", "pools", "weapons", "skins"];
const LUCK_KEYS: [&str; 3] = ["medicine", "weapon", "skin"];
const POOL_KEYS: [&str; 3] = ["weapons", "skins", "medicine"];
const WEAPON_KEYS: [&str; 5] = ["strike", "roll", "max_damage", "weight", "description"];
const SKIN_KEYS: [&str; 2] = ["reduction", "weight"];

const LARGEST: u64 = 1_000_000_000;
/// 64 such weights still add up within 32 bits.
const HEAVIEST: u64 = 10_000_000;
const LONGEST_NAME: usize = 40;
const LONGEST_DESCRIPTION: usize = 120;

#[derive(Clone, Copy)]
pub enum Value<'a> {
    Number(f64),
    Text(&'a str),
    /// The start of a table, whose keys follow one by one.
    Table,
    /// What no key takes, such as "a list".
    Other(&'static str),
}

pub enum Fault {
    /// The last part of the key is at fault.
    Key(Problem),
    Value(Problem),
}

impl Fault {
    pub fn into_problem(self) -> Problem {
        let (Self::Key(problem) | Self::Value(problem)) = self;
        problem
    }
}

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
            ["weapons", name, ref rest @ ..] => self.weapon_named(name)?.apply(rest, setting)?,
            ["skins"] => setting.table("fire.reduction")?,
            ["skins", name, ref rest @ ..] => self.skin_named(name)?.apply(rest, setting)?,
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
            return Err(Fault::Key(too_many(MOST_WEAPONS, "weapons")));
        }
        Ok(self.weapons.entry(name).or_default())
    }

    fn skin_named(&mut self, name: &str) -> Result<&mut SkinDraft, Fault> {
        let name = kind_name(name, false).map_err(Fault::Key)?;
        if self.skins.len() >= MOST_STRIKE_TYPES && !self.skins.contains_key(&name) {
            return Err(Fault::Key(too_many(MOST_STRIKE_TYPES, "strike types")));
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

/// A value with the key it is meant for.
#[derive(Clone, Copy)]
struct Setting<'a> {
    key: &'a str,
    value: Value<'a>,
}

impl<'a> Setting<'a> {
    fn refuse(self, why: impl std::fmt::Display) -> Problem {
        Problem::new(format!("bad value for `{}`: {why}", self.key))
    }

    fn expected(self, wanted: &str) -> Fault {
        let found = match self.value {
            Value::Number(_) => "a number",
            Value::Text(_) => "text",
            Value::Table => "a table",
            Value::Other(what) => what,
        };
        Fault::Value(self.refuse(format_args!("it takes {wanted}, not {found}")))
    }

    fn table(self, example: &str) -> Result<(), Fault> {
        if matches!(self.value, Value::Table) {
            return Ok(());
        }
        let help = format!("name one of its keys, such as `{}.{example}`", self.key);
        Err(Fault::Key(Problem::new(format!("`{}` is a table of rules", self.key)).help(help)))
    }

    fn text(self) -> Result<&'a str, Fault> {
        if let Value::Text(text) = self.value { Ok(text) } else { Err(self.expected("a name")) }
    }

    fn number(self) -> Result<f64, Fault> {
        match self.value {
            Value::Number(number) => Ok(number),
            Value::Text(text) => {
                number::decimal(text).map_err(|why| Fault::Value(self.refuse(why)))
            }
            _ => Err(self.expected("a number")),
        }
    }

    fn whole(self, range: RangeInclusive<u64>) -> Result<u64, Fault> {
        number::within(self.number()?, range).map_err(|why| Fault::Value(self.refuse(why)))
    }

    fn percent(mut self, most: u64) -> Result<u8, Fault> {
        if let Value::Text(text) = self.value {
            self.value = Value::Text(text.trim().strip_suffix('%').unwrap_or(text));
        }
        Ok(self.whole(0..=most)? as u8)
    }

    fn quantity(self) -> Result<f64, Fault> {
        let quantity = self.number()?;
        number::within(quantity.floor(), 0..=LARGEST).map_err(|_| {
            let most = number::grouped(LARGEST);
            Fault::Value(
                self.refuse(format_args!("{quantity:?} is outside the limits of 0 to {most}")),
            )
        })?;
        // Without the sign of a negative zero.
        Ok(quantity.abs())
    }

    fn roll(self) -> Result<Roll, Fault> {
        let name = folded(self.text()?).replace([' ', '_'], "-");
        Roll::ALL.into_iter().find(|roll| roll.name() == name).ok_or_else(|| {
            let advice = spelling::advice(&name, Roll::ALL.map(Roll::name));
            Fault::Value(self.refuse(format_args!("there is no roll `{name}`")).help(advice))
        })
    }

    fn description(self) -> Result<String, Fault> {
        let description = printable(self.text()?.trim());
        if (1..=LONGEST_DESCRIPTION).contains(&description.chars().count()) {
            return Ok(description);
        }
        Err(Fault::Value(
            self.refuse(format_args!("it takes 1 to {LONGEST_DESCRIPTION} characters")),
        ))
    }
}

/// A keyword or name without regard to letter case, accents' encoding or stray spaces.
pub fn folded(word: &str) -> String {
    word.trim().to_lowercase().nfc().collect()
}

/// The name of a weapon or strike type. The latter has no spaces, which separate a roster's skins.
pub fn kind_name(name: &str, spaces_allowed: bool) -> Result<String, Problem> {
    let name = folded(name);
    let is_banned =
        |mark| matches!(mark, '.' | '=' | ',' | ';' | '"') || (mark == ' ' && !spaces_allowed);
    if (1..=LONGEST_NAME).contains(&name.chars().count())
        && !name.contains(is_banned)
        && name == printable(&name)
    {
        return Ok(name);
    }
    let (noun, spaces) =
        if spaces_allowed { ("weapon", "") } else { ("strike type", "spaces or ") };
    let help = format!("use 1 to {LONGEST_NAME} characters, without {spaces}any of . = , ; \"");
    Err(Problem::new(format!("`{name}` cannot name a {noun}")).help(help))
}

pub fn too_many(limit: usize, kinds: &str) -> Problem {
    Problem::new(format!("the rules are above the limit of {limit} {kinds}"))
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
            format!("`{word}` belongs above the file's first [table]")
        }
        None => spelling::advice(word, choices.iter().copied()),
    };
    Fault::Key(Problem::new(format!("unknown rule `{key}`")).help(help))
}
