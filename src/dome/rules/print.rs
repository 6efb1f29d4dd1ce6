//! Writes rules out again: as a commented rules file, and with the same keys through serde.

use std::fmt;

use serde::{Serialize, Serializer};
use serde_json::{Map, json};

use super::{Luck, PoolSizes, Rules, SkinDefinition};
use crate::input::settings::{quoted, table_key};

impl fmt::Display for Rules {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let line =
            |f: &mut fmt::Formatter<'_>, key: &str, value: &dyn fmt::Display, comment: &str| {
                writeln!(f, "{:<27} # {comment}", format!("{key} = {value}"))
            };
        writeln!(f, "# Ultra Dome rules. A rules file needs only the keys that it changes.\n")?;
        line(f, "starting_weapon", &quoted(self.starting_weapon), "unless the roster names one")?;
        line(f, "basic_shield", &self.basic_shield, "percent taken off every strike")?;
        line(f, "stalemate_rounds", &self.stalemate_rounds, "this many without a wound end it")?;

        let Luck { medicine, weapon, skin } = self.luck;
        writeln!(f, "\n# Percent of turns, at most 99 together. The rest are attacks.")?;
        writeln!(f, "[luck]\nmedicine = {medicine}\nweapon = {weapon}\nskin = {skin}")?;
        let PoolSizes { weapons, skins, medicine } = self.pools;
        writeln!(f, "\n# Per gladiator. Fractions are allowed, and the total rounds down.")?;
        writeln!(f, "[pools]\nweapons = {weapons}\nskins = {skins}\nmedicine = {medicine}")?;

        writeln!(f, "\n# A strike stays below both max_damage and the attacker's health.")?;
        writeln!(f, "# The roll is \"even\", \"best-of-two\" or \"percent\".")?;
        write!(f, "# The weight is a kind's share of its pool; 0 keeps it out.")?;
        for kind in &self.weapons {
            writeln!(f, "\n[weapons.{}]", table_key(kind.name))?;
            match kind.configured() {
                None => writeln!(f, "# defined in code")?,
                Some(weapon) => {
                    writeln!(f, "strike = {}", quoted(weapon.strike))?;
                    writeln!(f, "roll = {}", quoted(weapon.roll.name()))?;
                    writeln!(f, "max_damage = {}", weapon.max_damage)?;
                    if let Some(description) = weapon.description {
                        writeln!(f, "description = {}", quoted(description))?;
                    }
                }
            }
            writeln!(f, "weight = {}", kind.weight)?;
        }

        write!(f, "\n# Each layer takes this percentage off strikes of its own type.")?;
        for kind in &self.skins {
            writeln!(f, "\n[skins.{}]", table_key(kind.name))?;
            match kind.definition {
                SkinDefinition::Configured { reduction } => writeln!(f, "reduction = {reduction}")?,
                SkinDefinition::Custom(_) => writeln!(f, "# defined in code")?,
            }
            writeln!(f, "weight = {}", kind.weight)?;
        }
        Ok(())
    }
}

impl Serialize for Rules {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let size = |size: f64| if size.fract() == 0.0 { json!(size as u64) } else { json!(size) };
        let weapons = self.weapons.iter().map(|kind| {
            let mut keys = json!({ "weight": kind.weight });
            if let Some(weapon) = kind.configured() {
                keys["strike"] = json!(weapon.strike);
                keys["roll"] = json!(weapon.roll.name());
                keys["max_damage"] = json!(weapon.max_damage);
                if let Some(description) = weapon.description {
                    keys["description"] = json!(description);
                }
            }
            (kind.name.to_owned(), keys)
        });
        let skins = self.skins.iter().map(|kind| {
            let mut keys = json!({ "weight": kind.weight });
            if let SkinDefinition::Configured { reduction } = kind.definition {
                keys["reduction"] = json!(reduction);
            }
            (kind.name.to_owned(), keys)
        });
        let PoolSizes { weapons: weapon_pool, skins: skin_pool, medicine } = self.pools;
        json!({
            "starting_weapon": self.starting_weapon,
            "basic_shield": self.basic_shield,
            "stalemate_rounds": self.stalemate_rounds,
            "luck": self.luck,
            "pools": { "weapons": size(weapon_pool), "skins": size(skin_pool), "medicine": size(medicine) },
            "weapons": weapons.collect::<Map<_, _>>(),
            "skins": skins.collect::<Map<_, _>>(),
        })
        .serialize(serializer)
    }
}
