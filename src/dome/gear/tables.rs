//! Every answer that the weapons and skins of a rules file can give, asked of them once.

use std::sync::Arc;

use super::compact::KILLS;
use crate::agency::Dice;
use crate::dome::rules::{SkinKind, WeaponKind};
use crate::dome::weapon::WeaponStats;
use crate::dome::{Armour, FULL_HEALTH, Rules, SkinDefinition, WeaponDefinition};

/// Above any health or strength, and a power of two, so that a mask can stand in for a check.
const SPAN: usize = 128;
/// Every value of a one-byte counter, so that looking one up needs no check.
const COUNTS: usize = 256;

#[derive(Default)]
pub(in crate::dome) struct Tables(Vec<WeaponTable>);

pub(super) struct WeaponTable {
    /// For each health, the strength of each face. Equal rows are shared, and so stay in cache.
    strengths: [Arc<[u8]>; SPAN],
    /// The damage by the target's count of layers against this weapon, and by strength.
    damages: Box<[[u8; SPAN]; COUNTS]>,
    /// The target's counter of those layers.
    pub counter: usize,
    pub stats: WeaponStats,
}

impl Tables {
    /// `None` if some weapon or skin is a library user's own.
    pub fn new(rules: &Rules) -> Option<Self> {
        if rules.skins.iter().any(|skin| matches!(skin.definition, SkinDefinition::Custom(_))) {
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
        let WeaponDefinition::Configured(configured) = &kind.definition else { return None };
        let skin = rules.skins.iter().position(|skin| skin.name == configured.strike);
        let mut damages =
            tabulate_damage(configured.stats, skin.map(|skin| &rules.skins[skin]), rules);
        damages.resize(COUNTS, *damages.last()?);
        Some(Self {
            strengths: tabulate_strikes(kind),
            damages: damages.try_into().ok()?,
            // Without a skin all rows of damages are alike, so any counter will do.
            counter: skin.map_or(KILLS, |skin| skin + 1),
            stats: configured.stats,
        })
    }

    #[inline(always)]
    pub fn strength(&self, health: u8, dice: &mut Dice) -> u8 {
        let faces = &self.strengths[usize::from(health) % SPAN];
        faces[dice.place_among(faces.len())]
    }

    #[inline(always)]
    pub fn damage(&self, strength: u8, layers: u8) -> u8 {
        self.damages[usize::from(layers)][usize::from(strength) % SPAN]
    }
}

fn tabulate_strikes(kind: &WeaponKind) -> [Arc<[u8]>; SPAN] {
    let mut weapon = kind.create();
    let mut last: Arc<[u8]> = Arc::default();
    std::array::from_fn(|health| {
        if let health @ 1..=FULL_HEALTH = health as u8 {
            let faces = 0..weapon.faces(health);
            let row: Vec<u8> = faces.map(|face| weapon.strike(health, face).strength).collect();
            if *row != *last {
                last = row.into();
            }
        }
        Arc::clone(&last)
    })
}

/// Each row is the row before it behind one more skin, up to the last that differs.
fn tabulate_damage(stats: WeaponStats, skin: Option<&SkinKind>, rules: &Rules) -> Vec<[u8; SPAN]> {
    let answers = |mut armour: Armour| -> [u8; SPAN] {
        std::array::from_fn(|strength| {
            armour.damage(stats.strike((strength as u8).min(FULL_HEALTH)))
        })
    };
    let mut rows = vec![answers(rules.basic_armour())];
    let Some(skin) = skin else { return rows };
    let through_skin = answers(skin.wrap(Armour::default()));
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
