//! Exact odds. Every position that a duel can be in is carried, with its chance, through the same
//! fighters and commands as a played duel. A die splits a position in two, and equal positions
//! merge, so their number stays small however long the scripts are.

use std::collections::HashMap;

use serde::Serialize;

use super::command::BoundCommand;
use super::state::FighterState;
use super::{D20, Duel, Side, Turn, Verdict};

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

    pub(super) fn mean([one, other]: [Self; 2]) -> Self {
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
}

/// Both fighters, the orc's first.
#[derive(Clone, PartialEq, Eq, Hash)]
struct Position([FighterState; 2]);

impl Position {
    fn start() -> Self {
        Self(Side::BOTH.map(FighterState::new))
    }

    fn roll_needed(&self, side: Side, bound: Option<&BoundCommand>) -> Option<u8> {
        self.0[side as usize].roll_needed(bound, self.0[side.other() as usize].as_opponent())
    }

    fn play(&mut self, side: Side, bound: Option<&BoundCommand>, success: Option<bool>) {
        let [orc, knight] = &mut self.0;
        let (own, other) = if side == Side::Orc { (orc, knight) } else { (knight, orc) };
        other.receive(&own.act(bound, other.as_opponent(), success).action);
    }

    fn decided(&self) -> Option<Verdict> {
        Verdict::by_death(self.0.each_ref().map(|state| state.fighter.is_dead()))
    }
}

/// The positions that a duel may be in after some turn.
struct Distribution {
    undecided: Vec<(Position, f64)>,
    decided: Odds,
}

impl Distribution {
    fn certain(position: Position) -> Self {
        Self { undecided: vec![(position, 1.0)], decided: Odds::NONE }
    }

    /// Plays one turn in every position, and says whether a die was rolled in any.
    fn play(&mut self, side: Side, bound: Option<&BoundCommand>) -> bool {
        let mut successes = Vec::new();
        for (position, chance) in &mut self.undecided {
            let Some(needed) = position.roll_needed(side, bound) else {
                position.play(side, bound, None);
                continue;
            };
            let failing_faces = needed.saturating_sub(1).min(D20);
            let share = |faces| f64::from(faces) / f64::from(D20);
            let mut succeeded = position.clone();
            succeeded.play(side, bound, Some(true));
            successes.push((succeeded, *chance * share(D20 - failing_faces)));
            position.play(side, bound, Some(false));
            *chance *= share(failing_faces);
        }
        let rolled = !successes.is_empty();
        self.undecided.append(&mut successes);
        self.remove_decided();
        if rolled {
            self.merge();
        }
        rolled
    }

    /// Drops the positions that a death has decided, and those too unlikely for an `f64` to hold.
    fn remove_decided(&mut self) {
        self.undecided.retain(|&(ref position, chance)| {
            let verdict = position.decided();
            verdict.inspect(|&verdict| self.decided.add(verdict, chance));
            verdict.is_none() && chance >= f64::MIN_POSITIVE
        });
    }

    fn merge(&mut self) {
        let mut merged = HashMap::with_capacity(self.undecided.len());
        for (place, (position, chance)) in self.undecided.drain(..).enumerate() {
            merged.entry(position).or_insert((place, 0.0)).1 += chance;
        }
        // Sums of floats depend on their order, which a hash map does not keep.
        let mut merged: Vec<_> = merged.into_iter().collect();
        merged.sort_unstable_by_key(|&(_, (place, _))| place);
        self.undecided.extend(merged.into_iter().map(|(position, (_, chance))| (position, chance)));
    }

    /// Plays every turn after the first `played`, unless that takes more than the `budget`.
    fn play_out(mut self, duel: &Duel, first: Side, played: u64, budget: &mut u64) -> Option<Odds> {
        /// How much more a position costs when it is split and merged.
        const COST_OF_A_ROLL: u64 = 25;
        self.remove_decided();
        for number in played + 1..=duel.turns(first) {
            let positions = self.undecided.len() as u64;
            if positions == 0 {
                break;
            }
            let rolled = self.play(first.side_of_turn(number), duel.command_of_turn(first, number));
            *budget = budget.checked_sub(positions * if rolled { COST_OF_A_ROLL } else { 1 })?;
        }
        for (Position(states), chance) in self.undecided {
            self.decided.add(Verdict::by_hits(states.map(|state| state.hits)), chance);
        }
        Some(self.decided)
    }
}

pub(super) fn from_the_start(duel: &Duel, first: Side) -> Odds {
    let mut unlimited = u64::MAX;
    let odds = Distribution::certain(Position::start()).play_out(duel, first, 0, &mut unlimited);
    odds.expect("no duel is that long")
}

/// The odds as they shift during a played duel.
///
/// Only a die moves them, so they are worked out again after each roll and cost nothing on other
/// turns. All that work has one budget, about a second's worth; once it is spent the odds are
/// `None` until a death or the last turn makes them certain.
pub(crate) struct Forecast {
    duel: Duel,
    first: Side,
    position: Position,
    played: u64,
    odds: Option<Odds>,
    budget: u64,
}

impl Forecast {
    const BUDGET: u64 = 50_000_000;

    /// Before the first turn, and after the coin.
    pub fn new(duel: &Duel, first: Side) -> Self {
        Self::within(duel, first, Self::BUDGET)
    }

    fn within(duel: &Duel, first: Side, budget: u64) -> Self {
        let position = Position::start();
        let mut forecast =
            Self { duel: duel.clone(), first, position, played: 0, odds: None, budget };
        forecast.recompute();
        forecast
    }

    /// The odds after the turns followed so far.
    pub fn odds(&self) -> Option<Odds> {
        self.odds
    }

    /// Takes the next turn of the duel, and returns the odds after it.
    pub fn follow(&mut self, turn: &Turn) -> Option<Odds> {
        self.played += 1;
        let side = self.first.side_of_turn(self.played);
        let bound = self.duel.command_of_turn(self.first, self.played);
        let needed = self.position.roll_needed(side, bound);
        let success = needed.map(|needed| turn.die.is_some_and(|die| die >= needed));
        self.position.play(side, bound, success);
        if success.is_some() || self.odds.is_none() {
            self.recompute();
        }
        self.odds
    }

    fn recompute(&mut self) {
        let distribution = Distribution::certain(self.position.clone());
        self.odds = distribution.play_out(&self.duel, self.first, self.played, &mut self.budget);
        if self.odds.is_none() {
            self.budget = 0;
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::agency::Settings;

    /// Both walk up and attack twice; the dice are a hit, a miss, a miss and a hit.
    fn forecasts(budget: u64) -> Vec<Option<[f64; 3]>> {
        let script = |way| (format!("move {way}\n").repeat(4) + "attack\nattack").parse().unwrap();
        let duel = Duel::new(&script("east"), &script("west")).first(Side::Orc);
        let duel = duel.dice([11, 10, 1, 20]).unwrap();
        let mut forecast = Forecast::within(&duel, Side::Orc, budget);
        let mut bout = duel.start(&Settings::new(0)).unwrap();
        let mut odds = vec![forecast.odds()];
        while let Some(turn) = bout.step().unwrap() {
            odds.push(forecast.follow(&turn));
        }
        odds.into_iter().map(|odds| odds.map(|odds| [odds.orc, odds.knight, odds.draw])).collect()
    }

    #[test]
    fn a_forecast_shifts_with_each_die() {
        let mut expected = vec![[0.3125, 0.3125, 0.375]; 9];
        expected.extend([[0.5, 0.125, 0.375], [0.75, 0.0, 0.25], [0.5, 0.0, 0.5], [0.0, 0.0, 1.0]]);
        assert_eq!(forecasts(Forecast::BUDGET), expected.into_iter().map(Some).collect::<Vec<_>>());
    }

    #[test]
    fn a_forecast_beyond_its_budget_says_nothing_until_the_result_is_certain() {
        let mut expected = vec![None; 12];
        expected.push(Some([0.0, 0.0, 1.0]));
        assert_eq!(forecasts(10), expected);
    }
}
