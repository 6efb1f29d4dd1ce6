//! A beam search: extends every kept script by every command, and keeps the most promising.
//!
//! Two kinds of script are dropped at no loss: those that cannot beat the best one known, and those
//! that another one dominates. If no others are dropped, the search is exhaustive.

use std::hash::{DefaultHasher, Hash, Hasher};

use super::NO_GAIN;
use super::model::{DuelState, Model, Potions, State, mean};
use super::tables::{COMMANDS, CommandId, DEFENSE, Effect, POWER, WAIT, distance};
use crate::agency::Stop;

#[derive(Clone, Copy)]
pub(super) struct Width {
    pub scripts: usize,
    /// Of those that leave the same squares and potions, so that one idea cannot fill the beam.
    pub in_a_group: usize,
}

/// A script, as its last command and the place of the rest in the round before.
#[derive(Clone, Copy)]
struct Candidate {
    parent: u32,
    command: CommandId,
    potions: Potions,
    /// Where its duels start in the round's list of them.
    first_duel: u32,
    /// A hash of its squares and potions.
    group: u64,
    promise: f64,
}

pub(super) struct Beam<'a> {
    model: &'a mut Model,
    length: usize,
    width: Width,
    /// The chance of winning that a script must beat.
    to_beat: f64,
    /// The parent and the command of each script that was kept, round by round.
    history: Vec<Vec<(u32, CommandId)>>,
    kept: Vec<Candidate>,
    duels: Vec<DuelState>,
    is_exhaustive: bool,
}

impl<'a> Beam<'a> {
    pub fn new(model: &'a mut Model, length: usize, width: Width, to_beat: f64) -> Self {
        let State { potions, duels, .. } = model.start.clone();
        let empty =
            Candidate { parent: 0, command: WAIT, potions, first_duel: 0, group: 0, promise: 0.0 };
        let (history, kept) = (Vec::new(), vec![empty]);
        Self { model, length, width, to_beat, history, kept, duels, is_exhaustive: true }
    }

    fn duels_of(&self, script: &Candidate) -> &[DuelState] {
        &self.duels[script.first_duel as usize..][..self.model.start.duels.len()]
    }

    fn load(&self, script: &Candidate, state: &mut State) {
        (state.round, state.potions) = (self.history.len(), script.potions);
        state.duels.copy_from_slice(self.duels_of(script));
    }

    /// Adds a command to every script, and says whether there was room for one.
    pub fn extend(&mut self, stop: &Stop) -> bool {
        let Some(commands_left) = self.length.checked_sub(self.history.len() + 1) else {
            return false;
        };
        let (mut candidates, mut duels, mut state) =
            (Vec::new(), Vec::new(), self.model.start.clone());
        for (parent, script) in (0..).zip(&self.kept) {
            // An attack is never worse than a wait, and an empty flask is only a wait.
            for command in (0..COMMANDS as CommandId).filter(|&command| command != WAIT) {
                let effect = self.model.tables.effects[usize::from(command)];
                if matches!(effect, Effect::Drink(potion) if !script.potions.is_full(potion)) {
                    continue;
                }
                self.load(script, &mut state);
                self.model.play(&mut state, command);
                let bound = self.model.upper_bound(&state, commands_left);
                if bound > self.to_beat + NO_GAIN {
                    let (potions, first_duel) = (state.potions, duels.len() as u32);
                    let (group, promise) = (group(&state), promise(self.model, &state, bound));
                    candidates.push(Candidate {
                        parent,
                        command,
                        potions,
                        first_duel,
                        group,
                        promise,
                    });
                    duels.extend_from_slice(&state.duels);
                }
            }
            if stop.is_requested() || self.model.is_full() {
                return false;
            }
        }
        self.duels = duels;
        self.select(candidates);
        self.history.push(self.kept.iter().map(|script| (script.parent, script.command)).collect());
        true
    }

    fn select(&mut self, mut candidates: Vec<Candidate>) {
        let by_promise = |one: &Candidate, other: &Candidate| {
            other.promise.total_cmp(&one.promise).then(one.first_duel.cmp(&other.first_duel))
        };
        candidates.sort_unstable_by(|one, other| {
            one.group.cmp(&other.group).then_with(|| by_promise(one, other))
        });
        let mut kept = Vec::new();
        for group in candidates.chunk_by(|one, next| one.group == next.group) {
            let first = kept.len();
            for script in group {
                if kept[first..].iter().any(|better| self.dominates(better, script)) {
                    continue;
                } else if kept.len() - first == self.width.in_a_group {
                    self.is_exhaustive = false;
                    break;
                }
                kept.push(*script);
            }
        }
        kept.sort_unstable_by(by_promise);
        self.is_exhaustive &= kept.len() <= self.width.scripts;
        kept.truncate(self.width.scripts);
        self.kept = kept;
    }

    /// Whether `one` does at least as well as the `other` with any commands after it.
    ///
    /// Suppose that the dead fought on. Then stronger attacks dealt and weaker ones taken can only
    /// help, and all that is left to compare is who died first where both did. Such duels can be
    /// counted as all lost or as all won, and either way of counting gives a proof.
    fn dominates(&self, one: &Candidate, other: &Candidate) -> bool {
        let Model { dealt, taken, .. } = &*self.model;
        let corrections = |duel: &DuelState| {
            let kills = 1.0 - dealt.get(duel.dealt).survival;
            [duel.won - kills * taken.get(duel.taken).survival, duel.won - kills]
        };
        one.potions == other.potions
            && self.duels_of(one).iter().zip(self.duels_of(other)).all(|(one, other)| {
                (one.own, one.opponent) == (other.own, other.opponent)
                    && dealt.get(one.dealt).covers(dealt.get(other.dealt))
                    && taken.get(other.taken).covers(taken.get(one.taken))
                    && corrections(one)
                        .iter()
                        .zip(corrections(other))
                        .any(|(one, other)| one + NO_GAIN >= other)
            })
    }

    /// The best script if it beats the one known, and whether the search was exhaustive. `None` if
    /// the search was cut short.
    pub fn finish(mut self, stop: &Stop) -> Option<(Option<Vec<CommandId>>, bool)> {
        let (mut best, mut state) = (None, self.model.start.clone());
        for (place, script) in self.kept.iter().enumerate() {
            self.load(script, &mut state);
            let win = self.model.win_after(state.clone(), &[]);
            if stop.is_requested() || self.model.is_full() {
                return None;
            } else if win > self.to_beat + NO_GAIN {
                (best, self.to_beat) = (Some(place), win);
            }
        }
        let script = best.map(|mut place| {
            let mut script = vec![WAIT; self.history.len()];
            for (command, round) in script.iter_mut().zip(&self.history).rev() {
                (place, *command) = (round[place].0 as usize, round[place].1);
            }
            script
        });
        Some((script, self.is_exhaustive))
    }
}

fn group(state: &State) -> u64 {
    let mut hasher = DefaultHasher::new();
    state.potions.hash(&mut hasher);
    state
        .duels
        .iter()
        .for_each(|duel| hasher.write_u32(u32::from(duel.own) << 16 | u32::from(duel.opponent)));
    hasher.finish()
}

/// A guess at how well a script may end. It only orders the beam, so its weights are not critical.
fn promise(model: &Model, state: &State, upper_bound: f64) -> f64 {
    let potions =
        [POWER, DEFENSE].into_iter().filter(|&it| !state.potions.has_worn_off(it)).count();
    let so_far = mean(state.duels.iter().map(|duel| {
        let (ahead, level) = model.ahead_and_level(duel);
        let wear = model.dealt.get(duel.dealt).wear - model.taken.get(duel.taken).wear;
        duel.won + ahead + level / 2.0 + wear / 10.0
            - f64::from(distance(duel.own, duel.opponent)) / 200.0
    }));
    so_far + upper_bound + potions as f64 / 50.0
}
