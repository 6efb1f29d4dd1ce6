//! A weapon's strike for each health and each face of its die.

use std::collections::HashMap;
use std::ptr;
use std::sync::Arc;

use crate::agency::Dice;
use crate::dome::rules::WeaponKind;
use crate::dome::weapon::capped;
use crate::dome::{FULL_HEALTH, Strike};

/// Above any health, and a power of two, so that a mask can stand in for a bounds check.
const HEALTHS: usize = 128;
/// A larger die would take too long to tabulate.
const MOST_FACES: u32 = 1 << 16;

/// For each health, the number of each face's strike. Equal rows are shared, and so stay in cache.
pub(super) struct WeaponTable([Arc<[u16]>; HEALTHS]);

impl Default for WeaponTable {
    fn default() -> Self {
        Self(std::array::from_fn(|_| Arc::default()))
    }
}

impl WeaponTable {
    /// `None` if the weapon may keep state, or has too many faces or strikes.
    pub fn new(kind: &WeaponKind, numbers: &mut StrikeNumbers) -> Option<Self> {
        let mut weapon = kind.is_stateless().then(|| kind.create())?;
        let (mut table, mut row) = (Self::default(), Vec::new());
        // The last strike of each strength and its number, which spares nearly all faces the hashing.
        let mut last = [None; HEALTHS];
        for health in 1..=FULL_HEALTH {
            // A die without faces rolls 0.
            let faces = Some(weapon.faces(health).max(1)).filter(|&faces| faces <= MOST_FACES)?;
            row.resize(faces as usize, 0);
            for (face, number) in (0..).zip(&mut row) {
                let strike = weapon.strike(health, face);
                let strength = capped(strike.strength, health);
                let last = &mut last[usize::from(strength) % HEALTHS];
                *number = match *last {
                    Some((known, number)) if has_the_same_words(&known, &strike) => number,
                    _ => last.insert((strike, numbers.of(Strike { strength, ..strike })?)).1,
                };
            }
            let before = &table.0[usize::from(health) - 1];
            table.0[usize::from(health)] =
                if **before == row { Arc::clone(before) } else { row[..].into() };
        }
        Some(table)
    }

    #[inline(always)]
    pub fn is_empty(&self) -> bool {
        self.0[1].is_empty()
    }

    #[inline(always)]
    pub fn roll(&self, health: u8, dice: &mut Dice) -> u16 {
        let faces = &self.0[usize::from(health) % HEALTHS];
        faces[dice.place_among(faces.len())]
    }
}

/// By address, since a study makes these tables for every point. Equal words elsewhere cost only a
/// look-up.
#[inline]
fn has_the_same_words(one: &Strike, other: &Strike) -> bool {
    ptr::eq(one.kind, other.kind) && ptr::eq(one.description, other.description)
}

/// Numbers the different strikes of all weapons.
#[derive(Default)]
pub(super) struct StrikeNumbers {
    strikes: Vec<Strike>,
    numbers: HashMap<(&'static str, u8, &'static str), u16>,
}

impl StrikeNumbers {
    /// `None` once the numbers have run out.
    fn of(&mut self, strike: Strike) -> Option<u16> {
        let unused = u16::try_from(self.strikes.len()).ok()?;
        let key = (strike.kind, strike.strength, strike.description);
        Some(*self.numbers.entry(key).or_insert_with(|| {
            self.strikes.push(strike);
            unused
        }))
    }

    pub fn into_strikes(self) -> Vec<Strike> {
        self.strikes
    }
}
