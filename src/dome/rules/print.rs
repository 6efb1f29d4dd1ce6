//! Writes rules as a commented rules file.

use std::fmt;

use super::{Build, Luck, PoolSizes, Rules, SkinDefinition};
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
        if let Some(most) = self.max_rounds {
            line(f, "max_rounds", &most, "this many end it as a stalemate")?;
        }
        if self.teams {
            line(f, "teams", &true, "team mates spare each other")?;
        }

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

        if !self.builds.is_empty() {
            write!(f, "\n# A roster's `build` column picks one. What it leaves out is as above.")?;
        }
        self.builds.iter().try_for_each(|build| write!(f, "\n{build}"))
    }
}

impl fmt::Display for Build {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "[builds.{}]", table_key(self.name))?;
        if let Some(health) = self.max_health {
            writeln!(f, "max_health = {health}")?;
        }
        if let Some(weapon) = self.weapon {
            writeln!(f, "weapon = {}", quoted(weapon))?;
        }
        if !self.skins.is_empty() {
            let skins: Vec<_> = self.skins.iter().map(|skin| quoted(skin)).collect();
            writeln!(f, "skins = [{}]", skins.join(", "))?;
        }
        self.own_luck().try_for_each(|(key, share)| writeln!(f, "luck.{key} = {share}"))
    }
}
