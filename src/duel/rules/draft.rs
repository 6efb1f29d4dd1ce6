//! Rules while they are being changed: each key with its limits, and the checks between keys.

use std::fmt;
use std::path::Path;

use super::{Rules, default_start};
use crate::duel::grid::MAX_ARENA_SIZE;
use crate::duel::language::MAX_COMMANDS;
use crate::duel::{D20, Side, Square};
use crate::input::settings::{self, Fault, Keys, Setting, Source, Sources, Wildcards};
use crate::input::{Error, Problem, Text};

/// The limit of hit points, damage and a potion's strength.
const MAX_POINTS: u64 = 1_000_000;
const MAX_ROUNDS: u64 = 10_000;

const TOP_KEYS: [&str; 6] = ["arena", "orc", "knight", "hit_roll", "potions", "max_commands"];
const ARENA_KEYS: [&str; 2] = ["width", "height"];
const FIGHTER_KEYS: [&str; 4] = ["hp", "reach", "damage", "start"];
const POTIONS: [&str; 2] = ["power", "defense"];
const POTION_KEYS: [&str; 2] = ["strength", "rounds"];

/// [`Rules`] that are still being changed. A later change wins over an earlier one.
#[derive(Clone, Default)]
#[must_use]
pub struct Draft {
    rules: Rules,
    /// A start that is not set follows the arena's size.
    starts: [Option<Square>; 2],
    sources: Sources,
}

impl Draft {
    /// Applies a rules file, which changes only the keys that it names.
    ///
    /// # Errors
    ///
    /// If the file cannot be read or is above 1 MB, and as for [`parse`](Self::parse).
    pub fn read(mut self, path: impl AsRef<Path>) -> Result<Self, Error> {
        settings::read(&mut self, path.as_ref()).map(|()| self)
    }

    /// Applies the text of a rules file.
    ///
    /// # Errors
    ///
    /// If it is not TOML, or with every unknown key and every value outside its limits.
    pub fn parse(mut self, text: &Text) -> Result<Self, Error> {
        settings::parse(&mut self, text).map(|()| self)
    }

    /// Changes one rule, such as `orc.hp`. A `*` stands for every name, as in `*.hp`.
    ///
    /// # Errors
    ///
    /// If the key is unknown, or the value is outside its limits.
    pub fn set(mut self, key: &str, value: &str) -> Result<Self, Error> {
        self.set_each(key, value).map(|()| self)
    }

    /// The rules, once they agree with each other.
    ///
    /// # Errors
    ///
    /// If a fighter starts outside the arena, or both start on one square.
    pub fn finish(self) -> Result<Rules, Error> {
        Ok(self.checked()?)
    }

    /// The rules that a record holds.
    pub(crate) fn from_json(json: &serde_json::Value) -> Result<Rules, Problem> {
        let mut draft = Self::default();
        settings::parse_json(&mut draft, json)?;
        draft.checked()
    }

    fn checked(&self) -> Result<Rules, Problem> {
        let (mut rules, arena) = (self.rules, self.rules.arena);
        let at_start =
            |side: Side, problem| self.sources.locate(&format!("{}.start", side.key()), problem);
        for side in Side::BOTH {
            let start = self.starts[side as usize].unwrap_or(default_start(side, arena));
            if !arena.contains(start) {
                let why =
                    format!("the {} starts at {start}, outside the {arena} arena", side.key());
                let help =
                    "x and y count from 0; leave `start` out to start at the middle of a wall";
                return Err(at_start(side, Problem::new(why).help(help.to_owned())));
            }
            rules.fighters[side as usize].start = start;
        }
        let [orc, knight] = rules.fighters.map(|fighter| fighter.start);
        if orc == knight {
            let moved = if self.starts[1].is_some() { Side::Knight } else { Side::Orc };
            return Err(at_start(moved, Problem::new(format!("both fighters start at {orc}"))));
        }
        Ok(rules)
    }

    fn set_fighter(&mut self, side: Side, key: &[&str], setting: Setting<'_>) -> Result<(), Fault> {
        let fighter = &mut self.rules.fighters[side as usize];
        match key {
            [] => setting.table("hp")?,
            ["hp"] => fighter.hit_points = setting.whole(1..=MAX_POINTS)? as i32,
            ["reach"] => fighter.blow.reach = setting.whole(1..=MAX_ARENA_SIZE.into())? as u8,
            ["damage"] => fighter.blow.strength = setting.whole(0..=MAX_POINTS)? as u32,
            ["start"] => self.starts[side as usize] = Some(square(setting)?),
            _ => return Err(unknown(setting, key, &FIGHTER_KEYS)),
        }
        Ok(())
    }

    fn set_potion(&mut self, key: &[&str], setting: Setting<'_>) -> Result<(), Fault> {
        let (potion, key) = match key {
            [] => return setting.table("power.rounds"),
            ["power", key @ ..] => (&mut self.rules.power, key),
            ["defense" | "defence", key @ ..] => (&mut self.rules.defense, key),
            _ => return Err(unknown(setting, key, &POTIONS)),
        };
        match key {
            [] => setting.table("rounds")?,
            ["strength"] => potion.strength = setting.whole(0..=MAX_POINTS)? as u32,
            ["rounds"] => potion.rounds = setting.whole(1..=MAX_ROUNDS)? as u16,
            _ => return Err(unknown(setting, key, &POTION_KEYS)),
        }
        Ok(())
    }
}

impl Keys for Draft {
    fn apply(&mut self, path: &[&str], setting: Setting<'_>, source: &Source) -> Result<(), Fault> {
        let length = || setting.whole(2..=MAX_ARENA_SIZE.into()).map(|squares| squares as u8);
        match path {
            ["arena"] => setting.table("width")?,
            ["arena", "width"] => self.rules.arena.width = length()?,
            ["arena", "height"] => self.rules.arena.height = length()?,
            ["arena", key @ ..] => return Err(unknown(setting, key, &ARENA_KEYS)),
            ["orc", key @ ..] => self.set_fighter(Side::Orc, key, setting)?,
            ["knight", key @ ..] => self.set_fighter(Side::Knight, key, setting)?,
            ["potions", key @ ..] => self.set_potion(key, setting)?,
            ["hit_roll"] => self.rules.hit_roll = setting.whole(1..=D20.into())? as u8,
            ["max_commands"] => {
                self.rules.max_commands = Some(setting.whole(1..=MAX_COMMANDS.into())? as u32);
            }
            _ => return Err(unknown(setting, path, &TOP_KEYS)),
        }
        self.sources.record(path, source);
        Ok(())
    }
}

impl Wildcards for Draft {
    const EXAMPLE: &str = "potions.*.rounds";

    fn keys_in_tables(&self) -> Vec<String> {
        let tables: [(&str, &[&str]); 5] = [
            ("arena", &ARENA_KEYS),
            ("orc", &FIGHTER_KEYS),
            ("knight", &FIGHTER_KEYS),
            ("potions.power", &POTION_KEYS),
            ("potions.defense", &POTION_KEYS),
        ];
        let keys = tables.map(|(table, keys)| keys.iter().map(move |key| format!("{table}.{key}")));
        keys.into_iter().flatten().collect()
    }
}

impl fmt::Debug for Draft {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Draft").field("rules", &self.rules).finish_non_exhaustive()
    }
}

/// `[3, 4]`, or `(3,4)` as the duel prints a square.
fn square(mut setting: Setting<'_>) -> Result<Square, Fault> {
    if let settings::Value::Text(text) = setting.value {
        let inside = text.strip_prefix('(').and_then(|rest| rest.strip_suffix(')'));
        setting.value = settings::Value::Text(inside.unwrap_or(text));
    }
    let Ok(&[x, y]) = setting.list().as_deref() else {
        return Err(setting.refuse("it takes a square as [x, y], such as [0, 5]"));
    };
    let last = u64::from(MAX_ARENA_SIZE) - 1;
    Ok(Square { x: x.whole(0..=last)? as u8, y: y.whole(0..=last)? as u8 })
}

fn unknown(setting: Setting<'_>, rest: &[&str], choices: &[&str]) -> Fault {
    settings::unknown(setting.key, rest, choices, || {
        let word = *rest.last()?;
        let table = match word {
            "hit_roll" | "max_commands" => {
                return Some(format!("`{word}` is in no table; in a file, put it above them all"));
            }
            _ if ARENA_KEYS.contains(&word) => "arena",
            _ if FIGHTER_KEYS.contains(&word) => "orc",
            _ if POTION_KEYS.contains(&word) => "potions.power",
            _ => return None,
        };
        Some(format!("did you mean `{table}.{word}`?"))
    })
}
