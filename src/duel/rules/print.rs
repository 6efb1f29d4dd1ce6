//! Writes rules out again: as a commented rules file, and with the same keys through serde.

use std::fmt;

use serde::{Serialize, Serializer};
use serde_json::json;

use super::{FighterRules, PotionRules, Rules};
use crate::duel::{Side, Square};

impl fmt::Display for Rules {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "# Rules of the duel. A rules file needs only the keys that it changes.\n")?;
        writeln!(f, "# The lowest d20 roll that hits.\nhit_roll = {}", self.hit_roll)?;
        writeln!(f, "# A longer script is cut. If it is not set, a league allows 50.")?;
        match self.max_commands {
            Some(most) => writeln!(f, "max_commands = {most}")?,
            None => writeln!(f, "# max_commands = 50")?,
        }
        writeln!(f, "\n# Squares, from 2 to 40.")?;
        writeln!(f, "[arena]\nwidth = {}\nheight = {}", self.arena.width, self.arena.height)?;

        write!(
            f,
            "\n# A start is [x, y] from the lower left corner. Left out, it is the middle of"
        )?;
        write!(f, "\n# the west wall for the orc and of the east wall for the knight.")?;
        for side in Side::BOTH {
            let FighterRules { start: Square { x, y }, hit_points, blow } = self.fighter(side);
            writeln!(f, "\n[{}]\nhp = {hit_points}\nreach = {}", side.key(), blow.reach)?;
            writeln!(f, "damage = {}\nstart = [{x}, {y}]", blow.strength)?;
        }

        write!(
            f,
            "\n# Power adds its strength to the damage dealt, and defense takes its strength"
        )?;
        write!(f, "\n# off the damage taken.")?;
        for (name, potion) in [("power", self.power), ("defense", self.defense)] {
            let PotionRules { strength, rounds } = potion;
            writeln!(f, "\n[potions.{name}]\nstrength = {strength}\nrounds = {rounds}")?;
        }
        Ok(())
    }
}

impl Serialize for Rules {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let [orc, knight] = self.fighters.map(|FighterRules { start, hit_points, blow }| {
            let start = [start.x, start.y];
            json!({"hp": hit_points, "reach": blow.reach, "damage": blow.strength, "start": start})
        });
        let mut rules = json!({
            "hit_roll": self.hit_roll,
            "arena": self.arena,
            "orc": orc,
            "knight": knight,
            "potions": {"power": self.power, "defense": self.defense},
        });
        if let Some(most) = self.max_commands {
            rules["max_commands"] = most.into();
        }
        rules.serialize(serializer)
    }
}
