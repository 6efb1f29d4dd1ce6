//! The odds for any commands and potions. Every position that a duel can be in is carried, with its
//! chance, through the same fighters and commands as a played duel. A die splits a position in two,
//! and equal positions merge, so their number stays small however long the scripts are.

use std::collections::HashMap;

use super::{Budget, Odds, Remainder};
use crate::duel::command::BoundCommand;
use crate::duel::position::{Position, chance_of};
use crate::duel::{Side, Verdict};

/// How much more a position costs when it is split and merged.
const COST_OF_A_ROLL: u64 = 25;

pub(super) fn odds(rest: Remainder<'_>, position: Position, budget: &mut Budget) -> Option<Odds> {
    let mut distribution = Distribution { undecided: vec![(position, 1.0)], decided: Odds::NONE };
    for (side, command) in rest.turns() {
        let positions = distribution.undecided.len() as u64;
        if positions == 0 {
            break;
        }
        let rolled = distribution.play(side, command);
        budget.spend(positions * Budget::TURN * if rolled { COST_OF_A_ROLL } else { 1 })?;
    }
    for (Position(states), chance) in distribution.undecided {
        distribution.decided.add(Verdict::by_hits(states.map(|state| state.hits)), chance);
    }
    Some(distribution.decided)
}

/// The positions that a duel may be in after some turn.
struct Distribution {
    undecided: Vec<(Position, f64)>,
    decided: Odds,
}

impl Distribution {
    /// Plays one turn in every position, and says whether a die was rolled in any.
    fn play(&mut self, side: Side, bound: Option<&BoundCommand>) -> bool {
        let mut successes = Vec::new();
        for (position, chance) in &mut self.undecided {
            let Some(needed) = position.roll_needed(side, bound) else {
                position.play(side, bound, None);
                continue;
            };
            let mut succeeded = position.clone();
            succeeded.play(side, bound, Some(true));
            successes.push((succeeded, *chance * chance_of(needed)));
            position.play(side, bound, Some(false));
            *chance *= 1.0 - chance_of(needed);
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
}
