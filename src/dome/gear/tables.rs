//! Every answer that the weapons and skins of a rules file can give, asked of them once.

use super::compact::KILLS;
use crate::agency::Dice;
use crate::dome::rules::{SkinKind, WeaponKind};
use crate::dome::weapon::Blade;
use crate::dome::{Armour, FULL_HEALTH, Rules, SkinDesign, WeaponDesign};

/// Above any health or strength, and a power of two, so that a mask can stand in for a check.
const SPAN: usize = 128;

#[derive(Default)]
pub(in crate::dome) struct Tables(Vec<WeaponTable>);

pub(super) struct WeaponTable {
    /// For each health, where its faces lie in `strengths`.
    dice: [Die; SPAN],
    strengths: Vec<u8>,
    /// The damage by the target's layers against this weapon, and by strength. More layers than the
    /// last row's change nothing.
    damages: Vec<[u8; SPAN]>,
    /// The target's counter of those layers.
    pub counter: usize,
    pub blade: Blade,
}

#[derive(Clone, Copy, Default)]
struct Die {
    first: u32,
    faces: u32,
}

impl Tables {
    /// `None` if some weapon or skin is a library user's own.
    pub fn new(rules: &Rules) -> Option<Self> {
        if rules.skins.iter().any(|skin| matches!(skin.design, SkinDesign::Custom(_))) {
            return None;
        }
        let tables = rules.weapons.iter().map(|weapon| WeaponTable::new(weapon, rules));
        tables.collect::<Option<_>>().map(Self)
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    #[inline(always)]
    pub(super) fn weapon(&self, number: u8) -> &WeaponTable {
        &self.0[usize::from(number)]
    }
}

impl WeaponTable {
    fn new(kind: &WeaponKind, rules: &Rules) -> Option<Self> {
        let WeaponDesign::Stated(stated) = &kind.design else { return None };
        let skin = rules.skins.iter().position(|skin| skin.name == stated.strike);
        let (dice, strengths) = tabulate_strikes(kind);
        Some(Self {
            dice,
            strengths,
            damages: tabulate_damage(stated.blade, skin.map(|skin| &rules.skins[skin]), rules),
            // Without a skin there is one row of damages, so any counter will do.
            counter: skin.map_or(KILLS, |skin| skin + 1),
            blade: stated.blade,
        })
    }

    #[inline(always)]
    pub fn strength(&self, health: u8, dice: &mut Dice) -> u8 {
        let die = self.dice[usize::from(health) % SPAN];
        self.strengths[die.first as usize + dice.below(die.faces) as usize]
    }

    #[inline(always)]
    pub fn damage(&self, strength: u8, layers: u8) -> u8 {
        self.damages[usize::from(layers).min(self.damages.len() - 1)][usize::from(strength) % SPAN]
    }
}

fn tabulate_strikes(kind: &WeaponKind) -> ([Die; SPAN], Vec<u8>) {
    let mut weapon = kind.forge();
    let mut dice = [Die::default(); SPAN];
    let mut strengths = Vec::new();
    let mut last = Die::default();
    for health in 1..=FULL_HEALTH {
        let faces = weapon.faces(health);
        let row: Vec<u8> = (0..faces).map(|face| weapon.strike(health, face).strength).collect();
        // Above `max_damage` most weapons strike alike, and a shared row stays in cache.
        if row != strengths[last.first as usize..] {
            last = Die { first: strengths.len() as u32, faces };
            strengths.extend(row);
        }
        dice[usize::from(health)] = last;
    }
    (dice, strengths)
}

/// Each row is the row before it behind one more skin.
fn tabulate_damage(blade: Blade, skin: Option<&SkinKind>, rules: &Rules) -> Vec<[u8; SPAN]> {
    let answers = |mut armour: Armour| -> [u8; SPAN] {
        std::array::from_fn(|strength| {
            armour.damage(blade.strike((strength as u8).min(FULL_HEALTH)))
        })
    };
    let mut rows = vec![answers(rules.basic_armour())];
    let Some(skin) = skin else { return rows };
    let through_skin = answers(skin.stretch_over(Armour::default()));
    // Rows may repeat before they settle, so it is the strengths behind the skins that must stop.
    let mut behind_skins = answers(Armour::default());
    loop {
        let next = behind_skins.map(|strength| through_skin[usize::from(strength)]);
        if next == behind_skins {
            return rows;
        }
        behind_skins = next;
        rows.push(behind_skins.map(|strength| rows[0][usize::from(strength)]));
    }
}
