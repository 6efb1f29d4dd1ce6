//! Two scripts bound to their fighters, ready to be played from any seed.

use std::fmt;
use std::sync::Arc;

use super::agent::FighterAgent;
use super::arena::{Arena, Schedule};
use super::command::BoundCommand;
use super::position::Position;
use super::{Bout, D20, Error, Odds, Rules, Script, Side, Summary, odds};
use crate::agency::{Dice, Settings, Simulation, Stop};
use crate::input::{self, Problem};

/// An orc's script against a knight's. Cheap to clone, and to play from many seeds.
#[derive(Debug, Clone)]
#[must_use]
pub struct Duel {
    commands: [Arc<[BoundCommand]>; 2],
    pub(crate) rules: Rules,
    pub(super) has_custom_commands: bool,
    pub(crate) fixed_first: Option<Side>,
    pub(crate) loaded_dice: Option<Arc<[u8]>>,
}

impl Duel {
    /// Binds each script's commands to its fighter, under the default rules.
    pub fn new(orc: &Script, knight: &Script) -> Self {
        Self::with_rules(orc, knight, &Rules::default())
    }

    /// [`new`](Self::new) under other rules. Commands beyond their `max_commands` are left out.
    pub fn with_rules(orc: &Script, knight: &Script, rules: &Rules) -> Self {
        Self {
            commands: [orc.bind(Side::Orc, rules), knight.bind(Side::Knight, rules)],
            rules: *rules,
            has_custom_commands: orc.is_custom || knight.is_custom,
            fixed_first: None,
            loaded_dice: None,
        }
    }

    /// Lets `side` act first, in place of the coin.
    pub fn first(self, side: Side) -> Self {
        Self { fixed_first: Some(side), ..self }
    }

    /// Uses these d20 rolls, in order, in place of the seed's. Spare ones are ignored.
    ///
    /// # Errors
    ///
    /// If a roll is not from 1 to 20.
    pub fn dice(self, rolls: impl IntoIterator<Item = u8>) -> Result<Self, input::Error> {
        let rolls: Arc<[u8]> = rolls.into_iter().collect();
        match rolls.iter().find(|roll| !(1..=D20).contains(roll)) {
            Some(roll) => Err(Problem::new(format!("a d20 shows 1 to 20, never {roll}")).into()),
            None => Ok(Self { loaded_dice: Some(rolls), ..self }),
        }
    }

    /// Plays to the end.
    ///
    /// # Errors
    ///
    /// As for [`start`](Self::start) and [`Bout::step`].
    pub fn play(&self, settings: &Settings) -> Result<Summary, Error> {
        self.start(settings)?.finish()
    }

    /// Tosses the coin and starts the duel, for the caller to step turn by turn.
    ///
    /// # Errors
    ///
    /// On the `free` engine, which has no order of turns, or if threads cannot be started.
    pub fn start(&self, settings: &Settings) -> Result<Bout, Error> {
        let coin = || Side::BOTH[Dice::new(settings.seed).below(2) as usize];
        let first = self.fixed_first.unwrap_or_else(coin);
        let schedule = Schedule { first, turns: self.turns(first) };
        let arena = Arena::new(schedule, self.loaded_dice.clone());
        let agents = Side::BOTH
            .map(|side| FighterAgent::new(side, &self.commands[side as usize], &self.rules));
        Ok(Bout::new(Simulation::new(arena, agents, settings)?, first))
    }

    /// The exact chance of each result, over all dice and, unless [`first`](Self::first) was
    /// called, over the coin. Loaded dice play no part.
    pub fn odds(&self) -> Odds {
        odds::of_duel(self, None).expect("nothing stops it")
    }

    /// [`odds`](Self::odds), or `None` once a stop is requested.
    pub(crate) fn odds_unless(&self, stop: &Stop) -> Option<Odds> {
        odds::of_duel(self, Some(stop))
    }

    /// Whether either can ever have the other within reach. It holds for the standard commands.
    pub(crate) fn can_meet(&self) -> bool {
        let meet = |first| {
            let mut position = Position::start(&self.rules);
            position.is_within_reach()
                || self.turns_after(first, 0).any(|(side, command)| {
                    position.dry_run(side, command);
                    position.is_within_reach()
                })
        };
        self.fixed_first.map_or_else(|| Side::BOTH.into_iter().any(meet), meet)
    }

    /// Each turn after the first `played`: whose it is, and its command.
    pub(super) fn turns_after(
        &self,
        first: Side,
        played: u64,
    ) -> impl Iterator<Item = (Side, Option<&BoundCommand>)> {
        let turn = move |number| (first.side_of_turn(number), self.command_of_turn(first, number));
        (played + 1..=self.turns(first)).map(turn)
    }

    /// The turns until both queues are empty.
    pub(crate) fn turns(&self, first: Side) -> u64 {
        let [early, late] = [first, first.other()].map(|side| self.commands(side).len() as u64);
        (2 * early).saturating_sub(1).max(2 * late)
    }

    /// A side's commands, each of which displays in its standard spelling.
    pub(crate) fn commands(
        &self,
        side: Side,
    ) -> impl ExactSizeIterator<Item = &dyn fmt::Display> + Clone {
        self.commands[side as usize].iter().map(|bound| &bound.command as _)
    }

    /// The command at `line` of a side's script, counted from 1.
    pub(crate) fn command(&self, side: Side, line: u32) -> Option<String> {
        let bound = self.commands[side as usize].get(line.checked_sub(1)? as usize)?;
        Some(bound.command.to_string())
    }

    /// The command of turn `number`, unless that side's script has run out.
    pub(super) fn command_of_turn(&self, first: Side, number: u64) -> Option<&BoundCommand> {
        self.commands[first.side_of_turn(number) as usize].get((number - 1) as usize / 2)
    }
}
