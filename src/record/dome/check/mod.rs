//! Holds a record against the rules.
//!
//! This is a second, plain reading of them. It takes the rules' figures and the roster, and shares
//! no logic with the game and no dice, so it can judge a run of the `free` engine too.

mod order;
mod turns;

use self::order::Order;
use self::turns::World;
use super::line::Blow;
use super::{Line, Start};
use crate::agency::{AgentId, memory};
use crate::dome::{Outcome, Reason, Summary};
use crate::record::dome::Opening;
use crate::record::{Fault, Lines};

/// What is wrong, in words.
type Verdict = Result<(), String>;

/// Fails with the message unless the condition holds.
macro_rules! require {
    ($condition:expr, $($message:tt)+) => {
        let holds: bool = $condition;
        if !holds {
            return Err(format!($($message)+));
        }
    };
}
use require;

/// Checks a record whose `start` event is the current line, and returns how many events it has.
pub fn check(lines: &mut Lines) -> Result<u64, Fault> {
    let opening = Start::read(lines)?;
    let (rules, roster) = (opening.game.rules(), opening.game.roster());
    memory::ensure(u64::from(roster.len()) * (64 + 8 * rules.skins.len() as u64))?;
    let mut referee = Referee {
        world: World::new(rules, roster),
        order: Order::new(roster.len(), opening.is_lockstep()),
        opening: &opening,
        round: 0,
        last_wound: 0,
        dying: None,
    };
    let mut events = 1;
    loop {
        lines.expect_more()?;
        events += 1;
        let line = lines.parse()?;
        let is_last = matches!(line, Line::End(_));
        referee.judge(line).map_err(|why| lines.broken(why))?;
        if is_last {
            return lines.expect_no_more().map(|()| events);
        }
    }
}

struct Referee<'a> {
    opening: &'a Opening,
    world: World<'a>,
    order: Order,
    round: u64,
    /// The last round in which somebody lost health.
    last_wound: u64,
    /// The victim and killer whose `death` event must come next.
    dying: Option<(u32, u32)>,
}

impl Referee<'_> {
    fn judge(&mut self, line: Line) -> Verdict {
        if let Some((victim, killer)) = self.dying.take() {
            let told = matches!(line, Line::Death { round, gladiator, by }
                if (round, gladiator, by) == (self.round, victim, killer));
            require!(told, "the death of gladiator {victim} by {killer} must come here");
            return Ok(());
        }
        if let Some((round, gladiator)) = line.when_and_who() {
            if round != self.round || round == 0 {
                self.open_round(round)?;
            }
            self.world.require_living(gladiator)?;
        }
        match line {
            Line::Medicine { gladiator, luck, amount, health, .. } => {
                self.order.served(gladiator)?;
                self.world.drink(gladiator, luck, amount, health)
            }
            Line::Weapon { gladiator, luck, weapon, .. } => {
                self.order.served(gladiator)?;
                self.world.swap_weapon(gladiator, luck, weapon.as_deref())
            }
            Line::Skin { gladiator, luck, skin, .. } => {
                self.order.served(gladiator)?;
                self.world.stretch_skin(gladiator, luck, skin.as_deref())
            }
            Line::Attack { gladiator, luck, target, blow, .. } => {
                self.attack(gladiator, luck, target, blow)
            }
            Line::Death { gladiator, .. } => {
                Err(format!("no attack has killed gladiator {gladiator}"))
            }
            Line::End(summary) => self.end(&summary),
        }
    }

    fn attack(
        &mut self,
        attacker: u32,
        luck: u8,
        target: Option<u32>,
        blow: Option<Blow>,
    ) -> Verdict {
        self.world.require_luck(attacker, luck, "an attack")?;
        let Some(target) = target else {
            require!(blow.is_none(), "an attack without a target makes no strike");
            return self.order.alone(attacker);
        };
        self.world.require_living(target)?;
        require!(target != attacker, "gladiator {attacker} cannot attack itself");
        let blow = Blow::required(blow)?;
        self.order.attacked(attacker, target)?;
        self.world.strike(attacker, target, &blow)?;
        if blow.damage > 0 {
            self.last_wound = self.round;
        }
        if blow.target_health == 0 {
            self.order.died(target);
            self.dying = Some((target, attacker));
        }
        Ok(())
    }

    fn open_round(&mut self, round: u64) -> Verdict {
        require!(round == self.round + 1, "round {round} cannot follow round {}", self.round);
        self.order.close_round(self.round, self.world.living)?;
        require!(self.outcome().is_none(), "the tournament was over after round {}", self.round);
        self.round = round;
        self.order.open_round(round, self.world.living);
        Ok(())
    }

    fn outcome(&self) -> Option<(Outcome, Option<Reason>)> {
        let rules = self.opening.game.rules();
        if self.world.living == 1 {
            Some((Outcome::Winner, None))
        } else if self.round - self.last_wound >= rules.stalemate_rounds {
            Some((Outcome::Stalemate, None))
        } else if rules.max_rounds == Some(self.round) {
            Some((Outcome::Stalemate, Some(Reason::MaxRounds)))
        } else {
            None
        }
    }

    fn end(&mut self, summary: &Summary) -> Verdict {
        self.order.close_round(self.round, self.world.living)?;
        let Some((outcome, reason)) = self.outcome() else {
            return Err(format!("the tournament is not over: {} are alive", self.world.living));
        };
        let roster = self.opening.game.roster();
        let winner = (outcome == Outcome::Winner).then(|| self.world.survivor());
        let winner = winner.map(|id| self.world.describe(id, roster.name(AgentId(id))));
        let due = Summary {
            seed: self.opening.seed,
            gladiators: roster.len(),
            outcome,
            reason,
            rounds: self.round,
            turns: self.order.turns,
            winner,
            team: None,
            pools: self.world.pools,
        };
        let [due, told] = [&due, summary].map(|summary| serde_json::json!(summary));
        // Some fields are left out when they have no value, so both sides' are compared.
        for (field, _) in [&due, &told].into_iter().filter_map(|side| side.as_object()).flatten() {
            let value = &due[field];
            require!(told[field] == *value, "by the events, `{field}` is {value}");
        }
        Ok(())
    }
}
