//! The dome's three finite pools, and the roll of luck that leads to them.

use serde::{Deserialize, Serialize};

use crate::agency::Dice;

/// What is left in the dome.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Pools {
    /// Weapons.
    pub weapons: u64,
    /// Skins.
    pub skins: u64,
    /// Units of medicine.
    pub medicine: u64,
}

/// What a roll of luck asks for. The first three are also the pools' places in a list.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Action {
    Medicine,
    Weapon,
    Skin,
    Attack,
}

/// Picks a kind of weapon or skin by its weight.
///
/// A pool's items are drawn as they are handed out, which is the same as filling it beforehand and
/// takes no memory.
#[derive(Debug, Default)]
pub(super) struct Lottery {
    /// For each kind, the first ticket that is not its own or an earlier kind's.
    ends: Vec<u32>,
    tickets: u32,
    /// The kinds of the first tickets, which for everyday weights are all of them.
    shortcut: Vec<u8>,
}

impl Lottery {
    const LONGEST_SHORTCUT: u32 = 1024;

    pub fn new(weights: impl Iterator<Item = u32>) -> Self {
        let mut lottery = Self::default();
        for weight in weights {
            lottery.tickets += weight;
            lottery.ends.push(lottery.tickets);
        }
        let first_tickets = 0..lottery.tickets.clamp(1, Self::LONGEST_SHORTCUT);
        lottery.shortcut = first_tickets.map(|ticket| lottery.holder(ticket)).collect();
        lottery
    }

    /// The number of a kind, or 0 if none has any weight.
    #[inline]
    pub fn draw(&self, dice: &mut Dice) -> u8 {
        let ticket = dice.below(self.tickets);
        self.shortcut.get(ticket as usize).copied().unwrap_or_else(|| self.holder(ticket))
    }

    fn holder(&self, ticket: u32) -> u8 {
        let kind = self.ends.partition_point(|&end| end <= ticket);
        if kind < self.ends.len() { kind as u8 } else { 0 }
    }
}

/// `per_gladiator * gladiators`, rounded down. It multiplies the decimal digits as they were
/// written, because in binary 0.29 * 100 is just under 29.
pub(super) fn total(per_gladiator: f64, gladiators: u32) -> u64 {
    let gladiators = u64::from(gladiators);
    let written = per_gladiator.to_string();
    let decimals = written.split_once('.').map_or("", |(_, decimals)| decimals);
    let carry = |carry, digit: u8| (u64::from(digit - b'0') * gladiators + carry) / 10;
    per_gladiator as u64 * gladiators + decimals.bytes().rev().fold(0, carry)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn totals_round_down_from_the_decimal_value() {
        let cases = [(0.29, 100, 29), (2.5, 3, 7), (0.1, 9, 0), (1e-300, 9, 0), (3.0, 20, 60)];
        for (per_gladiator, gladiators, expected) in cases {
            assert_eq!(total(per_gladiator, gladiators), expected);
        }
    }

    #[test]
    fn kinds_are_drawn_by_weight_within_and_beyond_the_shortcut() {
        for scale in [1, 100_000] {
            let lottery = Lottery::new([1, 0, 3].into_iter().map(|weight| weight * scale));
            let mut dice = Dice::new(1);
            let mut counts = [0; 3];
            (0..40_000).for_each(|_| counts[usize::from(lottery.draw(&mut dice))] += 1);
            assert_eq!(counts[1], 0);
            assert!((9650..10_350).contains(&counts[0]), "{counts:?}");
        }
    }
}
