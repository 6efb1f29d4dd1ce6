//! The agents that are due a turn, and their order in time.

use std::mem::replace;

use crate::agency::{Key, prefetch, swap_back};

/// The bits of time that each of two passes sorts by.
const DIGIT_BITS: u32 = 10;
const DIGITS: usize = 1 << DIGIT_BITS;
const SLOT_BITS: u64 = u32::MAX as u64;
/// Up to so many turns are sorted sooner by insertion alone.
const MOST_BY_INSERTION: usize = 64;
/// The processor's own prefetching stops at the end of each page.
const SLOTS_AHEAD: usize = 32;
/// How many turns ahead an agent's surroundings are fetched, and twice as far ahead its slot.
pub const TURNS_AHEAD: usize = 6;

#[derive(Default)]
pub struct Schedule {
    /// The low half of each is a slot. The high half is its agent's number, and once they are
    /// sorted, the high half of its time.
    turns: Vec<u64>,
    count: usize,
    spare: Vec<u64>,
}

impl Schedule {
    /// Lists those of `slots` slots for which `offer` gives `true`, beside the agent's number.
    #[inline(always)]
    pub fn gather<T>(&mut self, slots: &[T], mut offer: impl FnMut(usize, &T) -> (bool, u32)) {
        if self.turns.len() < slots.len() + 2 * TURNS_AHEAD {
            self.turns.resize(slots.len() + slots.len() / 8 + 2 * TURNS_AHEAD, 0);
        }
        let (turns, mut count) = (self.turns.as_mut_slice(), 0);
        for (number, slot) in slots.iter().enumerate() {
            prefetch(std::ptr::from_ref(slot).wrapping_add(SLOTS_AHEAD));
            // Kinds are mixed at random, so a branch on them would be mispredicted.
            let (is_due, id) = offer(number, slot);
            turns[count] = u64::from(id) << 32 | number as u64;
            count += usize::from(is_due);
        }
        self.count = count;
    }

    /// Keeps the slots that `keeps`.
    #[inline(never)]
    pub fn retain(&mut self, keeps: impl Fn(usize) -> bool) {
        let (turns, mut count) = (&mut self.turns[..self.count], 0);
        for turn in 0..turns.len() {
            let turn = turns[turn];
            turns[count] = turn;
            count += usize::from(keeps(turn as u32 as usize));
        }
        self.count = count;
    }

    /// Takes out the slots that are listed, and fills their places with the last ones.
    pub fn take_from<T>(&self, slots: &mut Vec<T>) -> Vec<T> {
        let staying = slots.len() - self.count;
        // Swapping moves a slot whole, where the compiler would take it apart to push it.
        for (at, &turn) in self.turns[..self.count].iter().enumerate().rev() {
            swap_back(slots, staying + at, turn as u32 as usize);
        }
        slots.split_off(staying)
    }

    #[inline(always)]
    pub fn len(&self) -> usize {
        self.count
    }

    /// The slot of a turn, and of two that are ahead. Past the last turn those are any numbers.
    #[inline(always)]
    pub fn slots_from(&self, turn: usize) -> [usize; 3] {
        let turns = &self.turns[turn..][..=2 * TURNS_AHEAD];
        [0, TURNS_AHEAD, 2 * TURNS_AHEAD].map(|ahead| turns[ahead] as u32 as usize)
    }

    /// Sorts by the times that `key` gives to the agents' numbers. Times are uniform, so a radix sort
    /// of their first bits leaves next to nothing for an insertion sort.
    #[inline(never)]
    pub fn sort(&mut self, key: Key, id_in_slot: &dyn Fn(usize) -> u32) {
        let turns = &mut self.turns[..self.count];
        let timed = |turn: u64| key.time((turn >> 32) as u32) >> 32 << 32 | u64::from(turn as u32);
        if turns.len() > MOST_BY_INSERTION {
            self.spare.resize(self.spare.len().max(turns.len()), 0);
            radix_sort(turns, &mut self.spare, timed);
        } else {
            turns.iter_mut().for_each(|turn| *turn = timed(*turn));
        }
        let time = |turn: u64| key.time(id_in_slot(turn as u32 as usize));
        let is_after = |one: u64, other: u64| {
            one >> 32 >= other >> 32 && (one >> 32 > other >> 32 || time(one) > time(other))
        };
        let mut sorted = 0;
        while let Some(gap) = turns[sorted..].windows(2).position(|it| it[0] | SLOT_BITS >= it[1]) {
            sorted += gap + 1;
            let mut at = sorted;
            while at > 0 && is_after(turns[at - 1], turns[at]) {
                turns.swap(at - 1, at);
                at -= 1;
            }
        }
    }
}

/// Sorts what `timed` makes of the turns by its first two digits.
fn radix_sort(turns: &mut [u64], spare: &mut [u64], timed: impl Fn(u64) -> u64) {
    let high = |turn: u64| (turn >> (64 - DIGIT_BITS)) as usize;
    let low = |turn: u64| (turn >> (64 - 2 * DIGIT_BITS)) as usize % DIGITS;
    let (mut lows, mut highs) = ([0; DIGITS], [0; DIGITS]);
    for turn in turns.iter_mut() {
        *turn = timed(*turn);
        lows[low(*turn)] += 1;
        highs[high(*turn)] += 1;
    }
    deal(turns, spare, &mut lows, low);
    deal(&spare[..turns.len()], turns, &mut highs, high);
}

#[inline(always)]
fn deal(from: &[u64], to: &mut [u64], counts: &mut [u32; DIGITS], digit: impl Fn(u64) -> usize) {
    counts.iter_mut().fold(0, |start, count| start + replace(count, start));
    for &turn in from {
        let next = &mut counts[digit(turn)];
        to[replace(next, *next + 1) as usize] = turn;
    }
}
