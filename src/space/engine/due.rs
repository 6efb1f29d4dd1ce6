//! Finds who is due a turn in a pass, and puts them in a random order.
//!
//! Those of the pass's kind are due, and so are those of a lower one, if another agent has changed
//! them since its pass. Both ways return how many are due, and the next kind that has yet to act.
//! `current` has the slot whose kind is asked for, in case that panics.

use std::hint::select_unpredictable;

use super::Pass;
use super::bands::Slots;
use super::schedule::Schedule;
use crate::agency::{Dice, Purpose, swap_back};
use crate::space::Rules;
use crate::space::index::{Slot, State};

const NO_KIND: u32 = u32::MAX;

/// Moves them to the front. That keeps each kind together, so the branches are easy to predict.
#[inline(never)]
pub fn shuffle_due<R: Rules>(
    pass: &Pass<'_, R>,
    slots: &mut Slots<R>,
    dice: &mut Dice,
    current: &mut usize,
) -> (usize, Option<u8>) {
    let (rules, acted, own_kind, slots) = (pass.rules, pass.acted, pass.kind, &mut slots[..]);
    let mut kind_if_left = |slots: &[Slot<_, _>], number: usize| {
        *current = number;
        let Slot { agent, state, .. } = &slots[number];
        agent.as_ref().filter(|_| *state != acted).map(|agent| rules.kind(agent))
    };
    // With one kind, all are in place already.
    let mut due =
        (0..slots.len()).take_while(|&at| kind_if_left(slots, at) == Some(own_kind)).count();
    let (rest, mut next_kind) = (due..slots.len(), NO_KIND);
    for number in rest {
        match kind_if_left(slots, number) {
            Some(kind) if kind > own_kind => next_kind = next_kind.min(kind.into()),
            Some(_) => {
                swap_back(slots, number, due);
                due += 1;
            }
            None => {}
        }
    }
    dice.shuffle(&mut slots[..due]);
    (due, next_kind.try_into().ok())
}

/// Lists them by time. After the first region of a pass, only those who have waited are due.
#[inline(never)]
pub fn schedule_due<R: Rules>(
    pass: &Pass<'_, R>,
    slots: &Slots<R>,
    schedule: &mut Schedule,
    is_first: bool,
    current: &mut usize,
) -> (usize, Option<u8>) {
    let (rules, acted, own_kind, mut next_kind) = (pass.rules, pass.acted, pass.kind, NO_KIND);
    if is_first {
        schedule.gather(slots, |number, slot| {
            let Some(agent) = &slot.agent else { return (false, 0) };
            *current = number;
            let kind = select_unpredictable(slot.state == acted, NO_KIND, rules.kind(agent).into());
            let is_due = kind <= own_kind.into();
            next_kind = next_kind.min(select_unpredictable(is_due, NO_KIND, kind));
            (is_due, slot.id)
        });
    } else {
        schedule.gather(slots, |_, slot| (slot.state == State::Waiting, slot.id));
    }
    schedule.sort(pass.key.branch(Purpose::Time as u64), &|slot| slots[slot].id);
    (schedule.len(), next_kind.try_into().ok())
}
