//! Plays the turns of a band, a seam or a whole world, with an index to find agents by place.

use std::mem::swap;
use std::panic::{AssertUnwindSafe, catch_unwind};

use super::bands::Slots;
use super::diary::Diary;
use super::due::{schedule_due, shuffle_due};
use super::fronts::Fronts;
use super::schedule::{Schedule, TURNS_AHEAD};
use super::{Abort, Pass, Played};
use crate::agency::{AgentId, Dice, Error, Purpose, prefetch};
use crate::space::geometry::{Cut, Geometry, Strips};
use crate::space::here::{culprit, take_turn};
use crate::space::index::{Index, Slot, State, prefetch_around};
use crate::space::{Cell, Rules, memory_check};

/// How many turns are played between two checks for a stop.
const TURNS_IN_A_BATCH: usize = 1024;

pub struct Region<R: Rules> {
    pub strips: Strips,
    pub slots: Slots<R>,
    pub index: <R::Space as Geometry>::Index<R::Agent>,
    /// The slots whose agents are gone.
    pub gaps: Vec<u32>,
    /// What turns have added to each tally in this round.
    pub tallies: Vec<i64>,
    /// An empty buffer for the slots that a search finds.
    pub found: Vec<u32>,
    /// Of the turn under way, if that is traced.
    pub diary: Option<Box<Diary<R>>>,
    pub(super) schedule: Schedule,
    pub(super) fronts: Fronts,
}

/// The cells of a region, in two runs: a seam may lie across the world's edge.
pub struct Cells<'a, C>(pub &'a mut [C], pub &'a mut [C]);

/// Two ways to a uniformly random order.
#[derive(Clone, Copy)]
pub enum Order {
    /// A world that is not cut shuffles its agents, who share their dice.
    Shuffled,
    /// Each agent has a random time, and dice of its own. After the first region of a pass that an
    /// agent is in, it is due only if it has waited.
    Timed { cut: Cut, is_wall: [bool; 2], is_first: bool },
}

impl<R: Rules> Default for Region<R> {
    fn default() -> Self {
        let (strips, slots, index, gaps, tallies, found, diary, schedule, fronts) =
            Default::default();
        Self { strips, slots, index, gaps, tallies, found, diary, schedule, fronts }
    }
}

impl<R: Rules> Region<R> {
    /// Gives a turn to each of `slots` that is due one and need not wait. The newborn are put last.
    pub(super) fn play(
        &mut self,
        pass: &Pass<'_, R>,
        strips: Strips,
        slots: &mut Slots<R>,
        cells: Cells<'_, Cell<R>>,
        order: Order,
    ) -> Result<Played, Abort> {
        swap(&mut self.slots, slots);
        self.strips = strips;
        self.gaps.clear();
        self.tallies.resize(pass.tallies, 0);
        if let Order::Timed { cut, is_wall, .. } = order {
            let span = if strips.total > 1 { strips } else { Strips::all(cut.strips) };
            self.fronts.reset(cut, span, is_wall);
        }
        let (mut current, mut is_open) = (0, false);
        let played = catch_unwind(AssertUnwindSafe(|| {
            let key = pass.key.branch(Purpose::Shuffled as u64).branch(pass.kind.into());
            let mut dice = key.dice(Purpose::Shuffled, 0);
            let (due, next_kind) = match order {
                Order::Shuffled => shuffle_due(pass, &mut self.slots, &mut dice, &mut current),
                Order::Timed { is_first, .. } => {
                    schedule_due(pass, &self.slots, &mut self.schedule, is_first, &mut current)
                }
            };
            let played = Played { due: due as u64, next_kind, ..Played::default() };
            if due == 0 {
                return Ok(played);
            }
            self.index.open(pass.space, strips, &mut self.slots);
            is_open = true;
            Ok(played.and(self.take_turns(pass, cells, (order, due), dice, &mut current)?))
        }));
        let played = played.unwrap_or_else(|panic| {
            self.gaps.push(current as u32);
            let slot = &mut self.slots[current];
            slot.state = State::Gone;
            let culprit = culprit::<R>(slot.id);
            let error = panic.downcast().map_or_else(|p| culprit.blame(pass.round, &*p), |e| *e);
            Err(Abort::Fault(error))
        });
        if is_open {
            self.index.close(pass.space, &mut self.slots);
        }
        swap(&mut self.slots, slots);
        played
    }

    #[inline(never)]
    fn take_turns(
        &mut self,
        pass: &Pass<'_, R>,
        cells: Cells<'_, Cell<R>>,
        (order, due): (Order, usize),
        mut dice: Dice,
        current: &mut usize,
    ) -> Result<Played, Abort> {
        let (space, mut removed, mut waiting) = (pass.space, 0, 0);
        let holds = |AgentId(id)| self.slots.iter().any(|slot| slot.id == id);
        let is_traced = pass.tracer.is_on() && pass.tracer.must_trace(None, &holds);
        let (is_timed, is_large) =
            (matches!(order, Order::Timed { .. }), self.index.is_large(space));
        let (mut first, looks_ahead) = (0, is_timed || is_large);
        while first < due {
            if pass.stop.cuts_short() {
                return Err(Abort::Stopped);
            }
            let traced = is_traced.then(|| {
                let slot = if is_timed { self.schedule.slots_from(first)[0] } else { first };
                self.begin_traced(pass, slot)
            });
            let end = due.min(first + if is_traced { 1 } else { TURNS_IN_A_BATCH });
            while first < end {
                // The slots to play next: one at a time, or all that are left of a small shuffle.
                let turn = first;
                first = if looks_ahead { first + 1 } else { end };
                let mut run = turn..first;
                if looks_ahead {
                    let mut soon = turn + TURNS_AHEAD;
                    if let Order::Timed { cut, .. } = order {
                        let Some([number, ahead]) = self.admit(space, cut, turn) else {
                            waiting += 1;
                            continue;
                        };
                        dice = pass.key.dice(Purpose::Turn, self.slots[number].id);
                        (run, soon) = (number..number + 1, ahead);
                    }
                    self.prefetch_surroundings(space, cells.0, soon, is_large);
                }
                for number in run.start as u32..run.end as u32 {
                    *current = number as usize;
                    if !take_turn(pass, self, Cells(cells.0, cells.1), number, &mut dice) {
                        removed += 1;
                    }
                }
            }
            if let Some(turn) = traced {
                self.end_traced(pass, turn);
            }
        }
        Ok(Played { turns: due as u64 - removed - waiting, waiting, ..Played::default() })
    }

    /// The slot of a timed turn and of one that comes soon, unless the agent must wait.
    #[inline(always)]
    fn admit(&mut self, space: &R::Space, cut: Cut, turn: usize) -> Option<[usize; 2]> {
        let [number, soon, later] = self.schedule.slots_from(turn);
        prefetch(self.slots.as_ptr().wrapping_add(later));
        let slot = &mut self.slots[number];
        if slot.state != State::Gone && self.fronts.must_wait(space.site_of(slot.place, cut)) {
            slot.state = State::Waiting;
            return None;
        }
        Some([number, soon])
    }

    /// Those of the agent in `slot`, if there is one.
    #[inline(always)]
    fn prefetch_surroundings(
        &self,
        space: &R::Space,
        cells: &[Cell<R>],
        slot: usize,
        is_large: bool,
    ) {
        let has_cells = size_of::<Cell<R>>() > 0;
        if let Some(&Slot { place, .. }) = self.slots.get(slot).filter(|_| has_cells || is_large) {
            let cell = space.cell_number(place, self.strips);
            if has_cells {
                prefetch_around(cells, cell, space.row_length());
            }
            if is_large {
                self.index.prepare(space, place, cell);
            }
        }
    }

    /// Makes room for births.
    #[cold]
    pub fn grow(&mut self) -> Result<(), Error> {
        let more = self.slots.len() / 2 + 16;
        memory_check::ensure_agents::<R>(self.slots.len() + 1, more)?;
        self.slots.reserve_exact(more);
        Ok(())
    }
}

impl<C> Cells<'_, C> {
    #[inline(always)]
    pub fn get(&self, number: usize) -> &C {
        self.0.get(number).unwrap_or_else(|| &self.1[number - self.0.len()])
    }

    #[inline(always)]
    pub fn get_mut(&mut self, number: usize) -> &mut C {
        if number < self.0.len() { &mut self.0[number] } else { &mut self.1[number - self.0.len()] }
    }
}
