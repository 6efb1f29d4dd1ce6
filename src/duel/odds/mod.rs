//! Exact odds: a general method for any commands, and a fast one for the standard commands.

mod forecast;
mod general;
mod hits;
mod limits;
mod standard;

use serde::Serialize;

pub(crate) use forecast::Forecast;
pub(super) use hits::HitDistribution;
pub(crate) use limits::ensure_feasible;

use super::command::BoundCommand;
use super::position::Position;
use super::{Duel, Side, Verdict};
use crate::agency::Stop;

/// The chance of each result, exact but for the rounding of `f64`.
#[derive(Debug, Clone, Copy, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Odds {
    /// That the orc wins.
    pub orc: f64,
    /// That the knight wins.
    pub knight: f64,
    /// That neither does.
    pub draw: f64,
}

impl Odds {
    const NONE: Self = Self { orc: 0.0, knight: 0.0, draw: 0.0 };

    fn midpoint([one, other]: [Self; 2]) -> Self {
        Self {
            orc: one.orc.midpoint(other.orc),
            knight: one.knight.midpoint(other.knight),
            draw: one.draw.midpoint(other.draw),
        }
    }

    fn add(&mut self, verdict: Verdict, chance: f64) {
        let total = match verdict {
            Verdict::Orc => &mut self.orc,
            Verdict::Knight => &mut self.knight,
            Verdict::Draw => &mut self.draw,
        };
        // Rounding must not lift a near certainty above 1.
        *total = (*total + chance).min(1.0);
    }

    /// Rounding must not leave the only possible result just below 1.
    fn with_exact_certainty(self) -> Self {
        let exact = |own: f64, others: f64| if others == 0.0 { 1.0 } else { own };
        Self {
            orc: exact(self.orc, self.knight + self.draw),
            knight: exact(self.knight, self.orc + self.draw),
            draw: exact(self.draw, self.orc + self.knight),
        }
    }

    /// That `side` wins.
    pub(crate) fn of(self, side: Side) -> f64 {
        [self.orc, self.knight][side as usize]
    }
}

/// The odds of a whole duel, or `None` if a stop is requested.
pub(super) fn of_duel(duel: &Duel, stop: Option<&Stop>) -> Option<Odds> {
    let mut budget = Budget { units: u64::MAX, stop: stop.cloned() };
    let mut with_first = |first| {
        Remainder { duel, first, played: 0 }.odds_from(Position::start(&duel.rules), &mut budget)
    };
    match duel.fixed_first {
        Some(first) => with_first(first),
        None => Some(Odds::midpoint([with_first(Side::Orc)?, with_first(Side::Knight)?])),
    }
}

/// The turns of a duel after the first `played`.
#[derive(Clone, Copy)]
struct Remainder<'a> {
    duel: &'a Duel,
    first: Side,
    played: u64,
}

impl<'a> Remainder<'a> {
    fn turns(self) -> impl Iterator<Item = (Side, Option<&'a BoundCommand>)> {
        self.duel.turns_after(self.first, self.played)
    }

    fn odds_from(self, position: Position, budget: &mut Budget) -> Option<Odds> {
        let mut odds = Odds::NONE;
        match position.decided() {
            Some(verdict) => odds.add(verdict, 1.0),
            None if self.duel.has_custom_commands => odds = general::odds(self, position, budget)?,
            None => odds = standard::odds(self, position, budget)?,
        }
        Some(odds.with_exact_certainty())
    }
}

/// How much work the odds may still take. A unit is a few nanoseconds.
struct Budget {
    units: u64,
    stop: Option<Stop>,
}

impl Budget {
    /// The cost of one turn in one position.
    const TURN: u64 = 4;

    /// `None` if the work must end.
    fn spend(&mut self, units: u64) -> Option<()> {
        self.units = self.units.checked_sub(units)?;
        (!self.stop.as_ref().is_some_and(Stop::is_requested)).then_some(())
    }
}
