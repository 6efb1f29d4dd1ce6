//! The weapons and skins of the rules, as the screen shows them.

use crate::dome::Rules;
use crate::view::style::{Tone, strike_tones};

pub struct Kind {
    pub name: &'static str,
    pub tone: Tone,
    /// A letter that no other skin has.
    pub letter: char,
}

pub struct Kinds {
    pub weapons: Vec<Kind>,
    pub skins: Vec<Kind>,
    strikes: Vec<(&'static str, Tone)>,
}

impl Kinds {
    pub fn new(rules: &Rules) -> Self {
        let mut kinds =
            Self { weapons: Vec::new(), skins: Vec::new(), strikes: strike_tones(rules) };
        for weapon in &rules.weapons {
            let tone = kinds.tone_of(weapon.configured().map_or("", |weapon| weapon.strike));
            kinds.weapons.push(Kind { name: weapon.name, tone, letter: ' ' });
        }
        for name in rules.skin_names() {
            let mut letters = name.chars().filter(char::is_ascii_alphanumeric).chain('a'..='z');
            let letter = letters.find(|&it| kinds.skins.iter().all(|skin| skin.letter != it));
            kinds.skins.push(Kind {
                name,
                tone: kinds.tone_of(name),
                letter: letter.unwrap_or('?'),
            });
        }
        kinds
    }

    pub fn tone_of(&self, strike: &str) -> Tone {
        self.strikes
            .iter()
            .find(|&&(kind, _)| kind == strike)
            .map_or(Tone::Strong, |&(_, tone)| tone)
    }
}

/// The place of `name` among `kinds`.
pub fn place(kinds: &[Kind], name: &str) -> u8 {
    kinds.iter().position(|kind| kind.name == name).unwrap_or(0) as u8
}
