//! The odds after each turn of a played duel.

use super::{Budget, Odds, Remainder};
use crate::duel::position::Position;
use crate::duel::{Duel, Side, Turn};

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
    budget: Budget,
}

impl Forecast {
    const BUDGET: u64 = 200_000_000;

    /// Before the first turn, and after the coin.
    pub fn new(duel: &Duel, first: Side) -> Self {
        Self::within(duel, first, Self::BUDGET)
    }

    fn within(duel: &Duel, first: Side, units: u64) -> Self {
        let (position, budget) = (Position::start(&duel.rules), Budget { units, stop: None });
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
        let rest = Remainder { duel: &self.duel, first: self.first, played: self.played };
        self.odds = rest.odds_from(self.position.clone(), &mut self.budget);
        if self.odds.is_none() {
            self.budget.units = 0;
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
        assert_eq!(forecasts(0), expected);
    }
}
