//! The keys of the rules and what each takes. Files, `--set` and records all come through here.

use super::advice::{no_table_of_teams, only_weight, unknown, without_table};
use super::build::{BUILD_KEYS, BuildDraft};
use super::draft::{Draft, SkinDraft, WeaponDraft};
use super::{MOST_BUILDS, MOST_STRIKE_TYPES, MOST_WEAPONS};
use crate::dome::Roll;
use crate::input::settings::{Fault, Keys, LARGEST, Setting, Source, Value};
use crate::input::{Problem, folded, tidy};

/// The first five take a value, and the others are tables.
pub const TOP_KEYS: [&str; 10] = [
    "starting_weapon",
    "basic_shield",
    "stalemate_rounds",
    "max_rounds",
    "teams",
    "luck",
    "pools",
    "weapons",
    "skins",
    "builds",
];
pub const LUCK_KEYS: [&str; 3] = ["medicine", "weapon", "skin"];
pub const POOL_KEYS: [&str; 3] = ["weapons", "skins", "medicine"];
pub const WEAPON_KEYS: [&str; 5] = ["strike", "roll", "max_damage", "weight", "description"];
pub const SKIN_KEYS: [&str; 2] = ["reduction", "weight"];

/// 64 such weights still add up within 32 bits.
pub const MAX_WEIGHT: u64 = 10_000_000;
pub const MAX_ROUNDS: u64 = 1000 * LARGEST;
pub const STRIKE_TYPE: &str = "strike type";
const LONGEST_NAME: usize = 40;
const LONGEST_DESCRIPTION: usize = 120;

impl Keys for Draft {
    fn apply(&mut self, path: &[&str], setting: Setting<'_>, source: &Source) -> Result<(), Fault> {
        let key = setting.key;
        let is_value = !matches!(setting.value, Value::Table);
        match *path {
            ["starting_weapon"] => self.starting_weapon = folded(setting.text()?),
            ["basic_shield"] => self.basic_shield = setting.percent(100)?,
            ["stalemate_rounds"] => self.stalemate_rounds = setting.whole(1..=MAX_ROUNDS)?,
            ["max_rounds"] => self.max_rounds = max_rounds(setting)?,
            ["teams"] if is_value => self.teams = setting.flag()?,
            ["teams", ..] => return Err(no_table_of_teams(key)),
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
            ["builds"] => setting.table("tank.max_health")?,
            ["builds", name] if is_value && BUILD_KEYS.contains(&name) => {
                return Err(unknown(key, &[name], &[]));
            }
            ["builds", name, ref rest @ ..] => {
                let build = self.build_named(name)?;
                build.is_from_a_file |= matches!(source, Source::File(..));
                build.apply(rest, setting)?;
            }
            [name, ..] if self.builds.contains_key(name) => {
                return Err(without_table(key, "builds"));
            }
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
        let name = kind_name(name, "weapon").map_err(Fault::Key)?;
        if self.weapons.len() >= MOST_WEAPONS && !self.weapons.contains_key(&name) {
            return Err(Fault::Limit(too_many(MOST_WEAPONS, "weapons")));
        }
        Ok(self.weapons.entry(name).or_default())
    }

    fn skin_named(&mut self, name: &str) -> Result<&mut SkinDraft, Fault> {
        let name = kind_name(name, STRIKE_TYPE).map_err(Fault::Key)?;
        if self.skins.len() >= MOST_STRIKE_TYPES && !self.skins.contains_key(&name) {
            return Err(Fault::Limit(too_many(MOST_STRIKE_TYPES, "strike types")));
        }
        Ok(self.skins.entry(name).or_default())
    }

    fn build_named(&mut self, name: &str) -> Result<&mut BuildDraft, Fault> {
        let name = kind_name(name, "build").map_err(Fault::Key)?;
        if self.builds.len() >= MOST_BUILDS && !self.builds.contains_key(&name) {
            let message = format!("the rules are above the limit of {MOST_BUILDS} builds");
            return Err(Fault::Limit(Problem::new(message)));
        }
        Ok(self.builds.entry(name).or_default())
    }
}

impl WeaponDraft {
    fn apply(&mut self, rest: &[&str], setting: Setting<'_>) -> Result<(), Fault> {
        match rest {
            [] => setting.table("max_damage")?,
            ["weight"] => self.weight = Some(setting.whole(0..=MAX_WEIGHT)? as u32),
            _ if self.custom.is_some() => return Err(only_weight(setting.key)),
            ["strike"] => {
                self.strike = Some(kind_name(setting.text()?, STRIKE_TYPE).map_err(Fault::Value)?)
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

/// `none` lets a flag take back a file's limit.
fn max_rounds(setting: Setting<'_>) -> Result<Option<u64>, Fault> {
    match setting.value {
        Value::Text(text) if folded(text) == "none" => Ok(None),
        _ => setting.whole(1..=MAX_ROUNDS).map(Some),
    }
}

fn description(setting: Setting<'_>) -> Result<String, Fault> {
    let description = tidy(setting.text()?);
    if (1..=LONGEST_DESCRIPTION).contains(&description.chars().count()) {
        return Ok(description);
    }
    Err(setting.refuse(format_args!("it takes 1 to {LONGEST_DESCRIPTION} characters")))
}

/// The name of a weapon, build or strike type. The last has no spaces, which separate a roster's skins.
pub fn kind_name(name: &str, noun: &str) -> Result<String, Problem> {
    let spaces_allowed = noun != STRIKE_TYPE;
    let name = folded(name);
    let is_banned =
        |mark| matches!(mark, '.' | '=' | ',' | ';' | '"') || (mark == ' ' && !spaces_allowed);
    if (1..=LONGEST_NAME).contains(&name.chars().count()) && !name.contains(is_banned) {
        return Ok(name);
    }
    let spaces = if spaces_allowed { "" } else { "spaces or " };
    let help = format!("use 1 to {LONGEST_NAME} characters, without {spaces}any of . = , ; \"");
    Err(Problem::new(format!("`{name}` cannot name a {noun}")).help(help))
}

pub fn too_many(limit: usize, kinds: &str) -> Problem {
    Problem::new(format!("the rules are above the limit of {limit} {kinds}"))
        .help("the four of the default rules count too".to_owned())
}
