//! Keyed dice. Their draws follow from the seed, the round, a purpose, and an agent or a whole
//! space, so neither scheduling nor logging can move them.
//!
//! The generator, the bounded draw and the shuffle are ours because a seed must keep its result
//! for ever, and `rand` promises no stable values.

use std::convert::Infallible;

use serde::{Deserialize, Serialize};

const GOLDEN_RATIO: u64 = 0x9e37_79b9_7f4a_7c15;
const STREAM_STEP: u64 = 0xa076_1d64_78bd_642f;
const STREAM_TWIST: u64 = 0xe703_7ed1_a0b4_28db;
/// Two draws below this from one word differ in chance by at most one part in 2^26.
const PAIRED_DRAWS: usize = 1 << 19;

/// A small, fast generator whose values never change between releases. Not for secrets.
///
/// It implements [`rand::Rng`], so the distributions of `rand`, which this crate re-exports, work on
/// it. Only its own methods promise the same values under every version of `rand`.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Dice {
    state: u64,
}

impl Dice {
    /// Dice for use outside a simulation. Neighbouring seeds give unrelated rolls.
    pub fn new(seed: u64) -> Self {
        Self { state: scramble(seed) }
    }

    /// 64 random bits, by the wyrand construction.
    #[inline]
    pub fn word(&mut self) -> u64 {
        self.state = self.state.wrapping_add(STREAM_STEP);
        let product = u128::from(self.state) * u128::from(self.state ^ STREAM_TWIST);
        (product >> 64) as u64 ^ product as u64
    }

    /// A whole number in `0..bound`, or 0 if `bound` is 0.
    ///
    /// No two values differ in chance by more than 2^-64, so nothing is ever rolled again.
    #[inline]
    pub fn below(&mut self, bound: u32) -> u32 {
        self.place_among(bound as usize) as u32
    }

    /// A number from 0 up to, but not including, 1: one of the 2^53 multiples of 2^-53.
    #[inline]
    pub fn unit(&mut self) -> f64 {
        (self.word() >> 11) as f64 / (1_u64 << 53) as f64
    }

    /// `true` with the given probability: never at 0 or below, or for NaN, and always at 1 or
    /// above. It rolls once whatever the probability, so changing that moves no later roll.
    #[inline]
    pub fn chance(&mut self, probability: f64) -> bool {
        // `unit() < probability`, but the scaling need not wait for the roll.
        ((self.word() >> 11) as f64) < probability * (1_u64 << 53) as f64
    }

    /// One of `items`, each as likely as any other, or `None` if there are none. It rolls once.
    #[inline]
    pub fn pick<'a, T>(&mut self, items: &'a [T]) -> Option<&'a T> {
        items.get(self.place_among(items.len()))
    }

    /// [`below`](Self::below) for an index.
    #[inline]
    pub(crate) fn place_among(&mut self, length: usize) -> usize {
        ((u128::from(self.word()) * length as u128) >> 64) as usize
    }

    /// [`below`](Self::below) from products of 32-bit halves, which vector instructions have.
    #[inline(always)]
    pub(super) fn below_by_halves(self, bound: u32) -> u32 {
        let halves = |word: u64| (word >> 32, u64::from(word as u32));
        let state = self.state.wrapping_add(STREAM_STEP);
        let ((a_high, a_low), (b_high, b_low)) = (halves(state), halves(state ^ STREAM_TWIST));
        let (carry, lowest) = halves(a_low * b_low);
        let (first_carry, cross) = halves(a_high * b_low + carry);
        let (second_carry, second) = halves(a_low * b_high + cross);
        let (highest, third) = halves(a_high * b_high + first_carry + second_carry);
        let (high, low, bound) = (highest ^ second, third ^ lowest, u64::from(bound));
        ((high * bound + ((low * bound) >> 32)) >> 32) as u32
    }

    /// Puts `items` in a uniformly random order.
    #[inline]
    pub fn shuffle<T>(&mut self, items: &mut [T]) {
        self.finish_shuffle(items, 0);
    }

    /// Shuffles the start of a list that is still growing, of which `done` items are shuffled, and
    /// returns how many are now.
    #[inline]
    pub(super) fn continue_shuffle<T>(&mut self, items: &mut [T], done: usize) -> usize {
        // A word has bits enough for two draws, unless their bounds are very large.
        let paired = items.len().min(PAIRED_DRAWS);
        let mut last = done.max(1);
        while last + 1 < paired {
            let first = u128::from(self.word()) * (last + 1) as u128;
            let second = u128::from(first as u64) * (last + 2) as u128;
            swap_back(items, last, (first >> 64) as usize);
            swap_back(items, last + 1, (second >> 64) as usize);
            last += 2;
        }
        last
    }

    /// Shuffles the rest, once the list is whole.
    #[inline]
    pub(super) fn finish_shuffle<T>(&mut self, items: &mut [T], done: usize) {
        for last in self.continue_shuffle(items, done)..items.len() {
            swap_back(items, last, self.place_among(last + 1));
        }
    }
}

/// `items.swap(last, earlier)`, which for items above a word is slower, as it allows for an overlap.
#[inline(always)]
pub(crate) fn swap_back<T>(items: &mut [T], last: usize, earlier: usize) {
    if size_of::<T>() <= size_of::<u64>() {
        items.swap(last, earlier);
    } else if let (before, [item, ..]) = items.split_at_mut(last)
        && let Some(other) = before.get_mut(earlier)
    {
        std::mem::swap(item, other);
    }
}

impl rand::TryRng for Dice {
    type Error = Infallible;

    fn try_next_u32(&mut self) -> Result<u32, Infallible> {
        Ok((self.word() >> 32) as u32)
    }

    fn try_next_u64(&mut self) -> Result<u64, Infallible> {
        Ok(self.word())
    }

    fn try_fill_bytes(&mut self, bytes: &mut [u8]) -> Result<(), Infallible> {
        for chunk in bytes.chunks_mut(8) {
            chunk.copy_from_slice(&self.word().to_le_bytes()[..chunk.len()]);
        }
        Ok(())
    }
}

/// What a draw is for. The numbers are part of every seed's result.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) enum Purpose {
    Bucket = 1,
    Shuffle = 2,
    Luck = 3,
    Serve = 4,
    Accept = 5,
    Speak = 6,
    Hear = 7,
    HearReply = 8,
    Partner = 9,
    Act = 10,
    Steer = 11,
    Pairs = 12,
    // From 32 up, the draws of spaces.
    Setup = 32,
    Shuffled = 33,
    Cells = 35,
    BeforeRound = 36,
    AfterRound = 37,
    Time = 38,
    Turn = 39,
}

/// A seed and a round, from which all of that round's dice come.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Key(u64);

impl Key {
    #[inline]
    pub fn new(seed: u64, round: u64) -> Self {
        Self(scramble(seed)).branch(round)
    }

    /// An unrelated key for each `number`. A full hash, because keys that differ in a few bits only
    /// give correlated draws.
    #[inline]
    pub fn branch(self, number: u64) -> Self {
        Self(scramble(self.0.wrapping_add(number.wrapping_mul(GOLDEN_RATIO))))
    }

    /// When in a round an agent acts. No two get the same time, since [`scramble`] is a bijection.
    #[inline]
    pub fn time(self, agent: u32) -> u64 {
        self.branch(agent.into()).0
    }

    /// The dice of one agent or bucket.
    #[inline]
    pub fn dice(self, purpose: Purpose, owner: u32) -> Dice {
        let Self(key) = self.branch(purpose as u64);
        Dice { state: key.wrapping_add(u64::from(owner).wrapping_mul(GOLDEN_RATIO)) }
    }
}

/// The keys of a run's rounds. Each is hashed a round early, so that a short round need not wait.
pub(crate) struct RoundKeys {
    seed: Key,
    next: (u64, Key),
}

impl RoundKeys {
    pub fn new(seed: u64) -> Self {
        Self { seed: Key(scramble(seed)), next: (1, Key::new(seed, 1)) }
    }

    #[inline(always)]
    pub fn of(&mut self, round: u64) -> Key {
        let next = (round + 1, self.seed.branch(round + 1));
        let (expected, key) = std::mem::replace(&mut self.next, next);
        if round == expected { key } else { self.hash(round) }
    }

    #[cold]
    fn hash(&self, round: u64) -> Key {
        self.seed.branch(round)
    }
}

/// One step of SplitMix64: a bijection in which every bit moves every other.
#[inline]
fn scramble(word: u64) -> u64 {
    let word = word.wrapping_add(GOLDEN_RATIO);
    let word = (word ^ (word >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    let word = (word ^ (word >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
    word ^ (word >> 31)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_purpose_owner_and_round_has_its_pinned_roll() {
        let roll = |seed, round, purpose, owner| Key::new(seed, round).dice(purpose, owner).word();
        let rolls = [
            roll(7, 1, Purpose::Luck, 0),
            roll(7, 1, Purpose::Luck, 1),
            roll(7, 1, Purpose::Speak, 0),
            roll(7, 2, Purpose::Luck, 0),
            roll(u64::MAX, 1, Purpose::Luck, u32::MAX),
        ];
        assert_eq!(
            rolls,
            [
                0xace4_06ab_8189_e94f,
                0xc67c_a3a2_293f_7ba0,
                0x141c_a64c_1ca2_96ef,
                0x41e4_67f4_ba65_0810,
                0x7019_c1d1_1845_3a38
            ]
        );
    }

    #[test]
    fn free_standing_dice_are_pinned() {
        let mut dice = Dice::new(7);
        assert_eq!(dice.word(), 0x9fa5_d83a_a608_d7e3);
        assert_eq!([6, 100, u32::MAX, 0].map(|bound| dice.below(bound)), [4, 25, 3_799_476_233, 0]);
        let mut items = [0, 1, 2, 3, 4, 5, 6, 7];
        dice.shuffle(&mut items);
        assert_eq!(items, [0, 7, 1, 2, 4, 3, 6, 5]);
    }

    /// The first word of seed 7 is 0x9fa5_d83a_a608_d7e3, which is 0.6236 of 2^64.
    #[test]
    fn unit_chance_and_pick_are_pinned() {
        assert_eq!(Dice::new(7).unit(), 0x13_f4bb_0754_c11a_u64 as f64 / 2_f64.powi(53));
        let chances = [f64::NAN, -1.0, 0.0, 0.62, 0.63, 1.0].map(|p| Dice::new(7).chance(p));
        assert_eq!(chances, [false, false, false, false, true, true]);
        assert_eq!(Dice::new(7).pick(&[10, 11, 12, 13, 14]), Some(&13));
        assert_eq!(Dice::new(7).pick::<u8>(&[]), None);
    }

    #[test]
    fn a_draw_by_halves_is_the_same_draw() {
        let mut dice = Dice::new(1);
        for bound in [0, 1, 100, 2635, u32::MAX].repeat(20_000) {
            assert_eq!(dice.clone().below_by_halves(bound), dice.below(bound));
        }
    }

    #[test]
    fn every_order_of_a_shuffle_is_equally_likely() {
        let mut dice = Dice::new(1);
        let mut counts = std::collections::HashMap::new();
        for _ in 0..24_000 {
            let mut items = [0, 1, 2, 3];
            dice.shuffle(&mut items);
            *counts.entry(items).or_insert(0) += 1;
        }
        assert_eq!(counts.len(), 24);
        // Four standard deviations.
        assert!(counts.values().all(|count| (876..=1124).contains(count)), "{counts:?}");
    }
}
