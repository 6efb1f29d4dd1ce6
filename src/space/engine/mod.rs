//! The engine that all spaces share.
//!
//! A round has a [pass](Pass) for each kind of agent, and then the cells' step. A world that is not
//! [cut](Cut) plays a pass as one [region](Region). One that is keeps its agents in [bands](Bands),
//! and plays a pass in [sweeps](sweep), on all threads.

mod aside;
mod bands;
mod cells;
mod diary;
mod due;
mod fronts;
mod region;
mod schedule;
mod sweep;
mod threads;

use std::mem::{replace, take};
use std::ops::Range;
use std::sync::{Mutex, MutexGuard, PoisonError};

use self::aside::Aside;
pub use self::bands::{Bands, Slots};
pub use self::cells::cells_in_a_job;
pub use self::diary::{Sightings, place_words};
use self::region::Order;
pub use self::region::{Cells, Region};
use self::sweep::Sweep;
use self::threads::Threads;
use super::geometry::{Cut, Geometry, Strips};
use super::index::State;
use super::{Cell, Rules};
use crate::agency::{Culprit, Error, Key, Settings, Stop, Timers, Tracer};

pub struct Engine<R: Rules> {
    /// The model's reach with room for rounding, or infinity.
    reach: f64,
    cut: Option<Cut>,
    /// Kept for their buffers: one for each thread that has played.
    spare_regions: Mutex<Vec<Region<R>>>,
    /// Kept for their buffers: one for each band.
    asides: Vec<Aside<R>>,
    pub threads: Threads,
    pub stop: Stop,
    pub sightings: Sightings,
}

/// What all turns of one kind of agent in one round have in common.
pub struct Pass<'a, R: Rules> {
    pub rules: &'a R,
    pub space: &'a R::Space,
    pub reach: f64,
    pub round: u64,
    /// The state of an agent that has acted in this round.
    pub acted: State,
    /// Those born in this pass get this number or a higher one.
    pub first_newborn: u32,
    pub tracer: &'a Tracer,
    pub kind: u8,
    /// How many tallies the model has.
    tallies: usize,
    key: Key,
    stop: &'a Stop,
}

/// What came of a pass, in one region or several.
#[derive(Default, Clone, Copy)]
struct Played {
    due: u64,
    turns: u64,
    waiting: u64,
    /// The lowest kind that has yet to act.
    next_kind: Option<u8>,
}

impl Played {
    fn and(self, other: Self) -> Self {
        Self {
            due: self.due + other.due,
            turns: self.turns + other.turns,
            waiting: self.waiting + other.waiting,
            next_kind: self.next_kind.into_iter().chain(other.next_kind).min(),
        }
    }

    /// In order, so that the same fault is reported on any number of threads.
    fn sum(results: Vec<Result<Self, Abort>>) -> Result<Self, Abort> {
        results.into_iter().try_fold(Self::default(), |all, one| Ok(all.and(one?)))
    }
}

/// Why a round was given up.
pub enum Abort {
    Stopped,
    Fault(Error),
}

impl From<Error> for Abort {
    fn from(error: Error) -> Self {
        Self::Fault(error)
    }
}

impl<R: Rules> Engine<R> {
    pub fn new(rules: &R, space: &R::Space, settings: &Settings) -> Result<Self, Error> {
        let mut threads = Threads::new(settings);
        if size_of::<Cell<R>>() > 0 {
            threads.provide_for(space.cell_count().div_ceil(cells_in_a_job(space)))?;
        }
        let (spare_regions, asides, stop) = (Mutex::default(), Vec::new(), settings.stop.clone());
        let mut engine = Self {
            reach: 0.0,
            cut: None,
            spare_regions,
            asides,
            threads,
            stop,
            sightings: Sightings::default(),
        };
        engine.read_reach(rules, space, 0).map(|()| engine)
    }

    /// An engine for a copy of the world, on the same threads.
    pub fn fork(&self) -> Self {
        let (mut threads, stop) = (self.threads.clone(), self.stop.clone());
        (threads.timers, threads.tracer) = (Timers::default(), Tracer::default());
        let sightings = Sightings::default();
        Self {
            spare_regions: Mutex::default(),
            asides: Vec::new(),
            threads,
            stop,
            sightings,
            ..*self
        }
    }

    /// The rules may have changed since it was last read.
    fn read_reach(&mut self, rules: &R, space: &R::Space, round: u64) -> Result<(), Error> {
        let (reach, stays_whole) =
            Culprit::World.catch_panic(round, || (rules.reach(), rules.needs_uniform_order()))?;
        let reach = reach.map_or(f64::INFINITY, R::Space::length);
        if reach.is_nan() || reach < 0.0 {
            return Err(Error::BadWorld(format!("a reach of {reach} is not a distance")));
        }
        self.reach = reach * (1.0 + 16.0 * f64::EPSILON) + space.rounding();
        self.cut = space.cut(self.reach).filter(|_| self.reach.is_finite() && !stays_whole);
        if self.cut.is_some() {
            crate::input::note_large_world();
        }
        Ok(())
    }

    pub fn band_count(&self, agents: u32) -> usize {
        self.cut.map_or(1, |cut| bands::count_for(cut, agents))
    }

    /// Plays a round and returns its turns. Newborns take their numbers from `next_id`.
    pub fn play(
        &mut self,
        (rules, space): (&R, &R::Space),
        (bands, cells): (&mut Bands<R>, &mut [Cell<R>]),
        (seed, round): (u64, u64),
        next_id: &mut u32,
        totals: &mut [i64],
    ) -> Result<u64, Abort> {
        self.read_reach(rules, space, round)?;
        let (key, acted) = (Key::new(seed, round), State::acted_in(round));
        let (population, mut asides) = (bands.population(), take(&mut self.asides));
        let band_count = self.band_count(population);
        self.threads.provide_for(if population > 0 { band_count } else { 1 })?;
        let (mut turns, mut next_kind) = (0, (population > 0).then_some(0));
        while let Some(kind) = next_kind {
            bands.rearrange(space, self.cut.map_or(1, |cut| cut.strips), band_count);
            let (reach, stop, tallies, first_newborn) =
                (self.reach, &self.stop, totals.len(), *next_id);
            let pass = &Pass {
                rules,
                space,
                reach,
                round,
                acted,
                first_newborn,
                tracer: &self.threads.tracer,
                tallies,
                kind,
                key,
                stop,
            };
            let played = match self.cut {
                Some(cut) => {
                    let sweep = Sweep { engine: self, pass, cut, asides: &mut asides };
                    self.threads.enter(|| sweep.play(bands, cells, next_id))?
                }
                None => {
                    let _section = pass.tracer.section();
                    let whole = || self.play_whole(pass, &mut bands.slots[0], cells, next_id);
                    pass.tracer.job(0, "plays", whole)?
                }
            };
            (turns, next_kind) = (turns + played.turns, played.next_kind);
        }
        self.asides = asides;
        for region in self.spare_regions().iter_mut() {
            let added = totals.iter_mut().zip(region.tallies.drain(..));
            added.for_each(|(total, amount)| *total = total.wrapping_add(amount));
        }
        if size_of::<Cell<R>>() > 0 {
            self.update_cells(rules, cells, (key, round))?;
        }
        Ok(turns)
    }

    fn play_whole(
        &self,
        pass: &Pass<'_, R>,
        slots: &mut Slots<R>,
        cells: &mut [Cell<R>],
        next_id: &mut u32,
    ) -> Result<Played, Abort> {
        self.with_region(|region| {
            let (before, cells) = (slots.len(), Cells(cells, &mut []));
            let played = region.play(pass, Strips::WHOLE, slots, cells, Order::Shuffled);
            let numbered = reserve_numbers(next_id, slots.len() - before).map(|numbers| {
                slots.iter_mut().rev().zip(numbers).for_each(|(slot, id)| slot.id = id);
            });
            bands::close_gaps(slots, region.gaps.iter().map(|&gap| gap as usize));
            numbered?;
            played
        })
    }

    fn with_region<T>(&self, work: impl FnOnce(&mut Region<R>) -> T) -> T {
        let mut region = self.spare_regions().pop().unwrap_or_default();
        let result = work(&mut region);
        self.spare_regions().push(region);
        result
    }

    fn spare_regions(&self) -> MutexGuard<'_, Vec<Region<R>>> {
        self.spare_regions.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

fn reserve_numbers(next_id: &mut u32, count: usize) -> Result<Range<u32>, Error> {
    let end = u32::try_from(*next_id as u64 + count as u64).map_err(|_| Error::OutOfNumbers)?;
    Ok(replace(next_id, end)..end)
}
