//! A weapon's strike for each health and each face of its die.

use std::collections::HashMap;
use std::sync::Arc;

use crate::agency::Dice;
use crate::dome::rules::WeaponKind;
use crate::dome::weapon::capped_strike;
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
        let mut table = Self::default();
        for health in 1..=FULL_HEALTH {
            // A die without faces rolls 0.
            let faces = Some(weapon.faces(health).max(1)).filter(|&faces| faces <= MOST_FACES)?;
            let row = (0..faces).map(|face| numbers.of(capped_strike(&mut *weapon, health, face)));
            let row: Vec<u16> = row.collect::<Option<_>>()?;
            let before = &table.0[usize::from(health) - 1];
            table.0[usize::from(health)] =
                if **before == row { Arc::clone(before) } else { row.into() };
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

/// Numbers the different strikes of all weapons.
#[derive(Default)]
pub(super) struct StrikeNumbers {
    strikes: Vec<Strike>,
    numbers: HashMap<(&'static str, u8, &'static str), u16>,
    /// The last number given for each strength, which spares nearly all faces the hashing.
    last: Vec<Option<u16>>,
}

impl StrikeNumbers {
    /// `None` once the numbers have run out.
    fn of(&mut self, strike: Strike) -> Option<u16> {
        self.last.resize(HEALTHS, None);
        let last = &mut self.last[usize::from(strike.strength)];
        if last.is_none_or(|last| self.strikes[usize::from(last)] != strike) {
            let unused = u16::try_from(self.strikes.len()).ok()?;
            let key = (strike.kind, strike.strength, strike.description);
            *last = Some(*self.numbers.entry(key).or_insert_with(|| {
                self.strikes.push(strike);
                unused
            }));
        }
        *last
    }

    pub fn into_strikes(self) -> Vec<Strike> {
        self.strikes
    }
}
