//! A duel as a stream of events: each turn, those of a script that has run out included.

use crate::duel::{Duel, Forecast, Side, Summary, Turn};
use crate::record::Game;

pub type Setup = crate::record::Setup<Duel>;

impl Game for Duel {
    /// `None` if neither the coin nor the dice were left to chance.
    type Seed = Option<u64>;
    /// Who goes first.
    type TurnOrder = Side;
    type Event = Turn;
    type Totals = ();
    type Summary = Summary;
}

impl Setup {
    pub fn first(&self) -> Side {
        self.turn_order
    }

    /// Whether the coin chose who goes first.
    pub fn tossed(&self) -> bool {
        self.game.fixed_first.is_none()
    }

    /// What follows the subcommand in `command`: the flags that fix the coin and the dice.
    pub fn flags(&self) -> &str {
        self.command.strip_prefix("ultradome duel").unwrap_or_default()
    }

    /// How many turns there will be.
    pub fn turns(&self) -> u64 {
        self.game.turns(self.first())
    }

    /// The odds before the first turn. Show it each turn to get the odds after that one.
    pub fn forecast(&self) -> Forecast {
        Forecast::new(&self.game, self.first())
    }
}
