//! Both fighters together, played without agents: for the odds and the coach.

use super::command::BoundCommand;
use super::state::FighterState;
use super::{Action, D20, Rules, Side, Verdict};

/// Both fighters, the orc first.
#[derive(Clone, PartialEq, Eq, Hash)]
pub(super) struct Position(pub [FighterState; 2]);

/// A command that calls for a die.
#[derive(Debug, Clone, Copy)]
pub(super) struct Attempt {
    pub chance: f64,
    /// What the opponent loses if it succeeds.
    pub damage: u32,
}

/// The chance that a d20 shows `needed` or more.
pub(super) fn chance_of(needed: u8) -> f64 {
    f64::from(D20 - needed.saturating_sub(1).min(D20)) / f64::from(D20)
}

impl Position {
    pub fn start(rules: &Rules) -> Self {
        Self(Side::BOTH.map(|side| FighterState::new(side, rules)))
    }

    pub fn of(&self, side: Side) -> &FighterState {
        &self.0[side as usize]
    }

    pub fn roll_needed(&self, side: Side, command: Option<&BoundCommand>) -> Option<u8> {
        self.of(side).roll_needed(command, self.of(side.other()).as_opponent())
    }

    /// Plays a turn, and returns its action with the damage if that is a hit.
    pub fn play(
        &mut self,
        side: Side,
        command: Option<&BoundCommand>,
        success: Option<bool>,
    ) -> (Action, Option<u32>) {
        let [orc, knight] = &mut self.0;
        let (own, other) = if side == Side::Orc { (orc, knight) } else { (knight, orc) };
        let action = own.act(command, other.as_opponent(), success).action;
        let damage = other.receive(&action);
        (action, damage)
    }

    /// Plays a turn in which any roll fails, and says what a success would have done.
    ///
    /// No standard command looks at hit points or hits. So while both fighters live, they stand and
    /// drink in every duel just as they do in this one without a hit.
    pub fn dry_run(
        &mut self,
        side: Side,
        command: Option<&BoundCommand>,
    ) -> (Action, Option<Attempt>) {
        let attempt = self.roll_needed(side, command).map(|needed| {
            let (_, damage) = self.clone().play(side, command, Some(true));
            Attempt { chance: chance_of(needed), damage: damage.unwrap_or(0) }
        });
        (self.play(side, command, attempt.map(|_| false)).0, attempt)
    }

    pub fn decided(&self) -> Option<Verdict> {
        Verdict::by_death(self.0.each_ref().map(|state| state.fighter.is_dead()))
    }

    /// Whether either has the other within reach.
    pub fn is_within_reach(&self) -> bool {
        let [orc, knight] = self.0.each_ref().map(|state| &state.fighter);
        orc.reaches(knight.square()) || knight.reaches(orc.square())
    }
}
