//! The odds for the standard commands. Where the fighters stand and what they have drunk does not
//! depend on the dice, so one dry run with the real commands finds every attack and its damage.
//! Each fighter's hits are then independent of the other's, and are followed apart.

use super::{Budget, HitDistribution, Odds, Remainder};
use crate::duel::position::Position;
use crate::duel::{Side, Verdict};

/// The cost of a turn that calls for a die, beside that for each outcome.
const COST_OF_A_ROLL: u64 = 50;

pub(super) fn odds(
    rest: Remainder<'_>,
    mut position: Position,
    budget: &mut Budget,
) -> Option<Odds> {
    let mut dealt = Side::BOTH.map(|side| {
        let hit_points = position.of(side.other()).fighter.hit_points();
        HitDistribution::certain(position.of(side).hits, hit_points)
    });
    let mut odds = Odds::NONE;
    for (side, command) in rest.turns() {
        budget.spend(Budget::TURN)?;
        let (_, Some(attempt)) = position.dry_run(side, command) else { continue };
        let (after, kills) = dealt[side as usize].after(attempt);
        let attacker_lives = dealt[side.other() as usize].survival();
        odds.add([Verdict::Orc, Verdict::Knight][side as usize], kills * attacker_lives);
        if after.len() == 0 {
            return Some(odds);
        }
        budget.spend(COST_OF_A_ROLL + 2 * after.len() as u64)?;
        dealt[side as usize] = after;
    }
    let [orc, knight] = dealt.map(|distribution| distribution.hits_only());
    let (orc_ahead, level) = orc.ahead_and_level(&knight);
    odds.add(Verdict::Orc, orc_ahead);
    odds.add(Verdict::Knight, knight.ahead_and_level(&orc).0);
    odds.add(Verdict::Draw, level);
    Some(odds)
}
