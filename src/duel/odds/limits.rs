//! Refuses odds that would need too much memory or time, before any work.

use crate::duel::{Rules, Side};
use crate::input::Problem;
use crate::input::number::grouped;
use crate::memory;

/// Of one fighter's hits and damage.
const MAX_OUTCOMES: u64 = 4_000_000;
/// An outcome takes 16, and an attack holds the old list beside a new one of twice its length.
const BYTES_PER_OUTCOME: u64 = 64;
/// Outcomes times attacks: a minute or two, if every command is an attack in reach.
const MAX_WORK: u64 = 5_000_000_000;

/// For standard scripts of these lengths, the orc's first, and `at_once` duels at a time.
pub(crate) fn ensure_feasible(
    rules: &Rules,
    commands: [usize; 2],
    at_once: usize,
) -> Result<(), Problem> {
    Side::BOTH.into_iter().try_for_each(|side| {
        let attacks = rules.played(commands[side as usize]) as u64;
        let outcomes = most_outcomes(rules, side, attacks);
        let because = |what: &str| {
            let (attacker, victim) = (side.key(), side.other().key());
            let (attacks, outcomes) = (grouped(attacks), grouped(outcomes));
            format!(
                "the odds {what}: under these rules the {attacker}'s {attacks} commands can leave \
                 the {victim} in up to {outcomes} states"
            )
        };
        let problem = if outcomes > MAX_OUTCOMES {
            let limit = grouped(MAX_OUTCOMES);
            Problem::new(format!(
                "{}, and the limit is {limit}",
                because("would not fit in memory")
            ))
        } else if outcomes * attacks > MAX_WORK {
            Problem::new(because("would need too much time and memory"))
        } else if !memory::fits(outcomes * BYTES_PER_OUTCOME * at_once as u64) {
            Problem::out_of_memory(because("would not fit in memory"))
        } else {
            return Ok(());
        };
        let help = format!("lower {}.hp, the potions' rounds or max_commands", side.other().key());
        Err(problem.help(help))
    })
}

/// An upper bound for the pairs of hits and damage that leave the opponent alive.
fn most_outcomes(rules: &Rules, side: Side, attacks: u64) -> u64 {
    let hit_points = u64::from(rules.fighter(side.other()).hit_points.unsigned_abs());
    let [powered, defended] =
        [rules.power, rules.defense].map(|potion| attacks.min(potion.rounds.into()));
    let hits = match rules.fighter(side).blow.strength {
        0 => attacks,
        damage => attacks.min(hit_points / u64::from(damage) + defended),
    };
    // For one number of hits, the damage varies only with how many fell under each potion.
    (hits + 1) * hit_points.min((powered + 1) * (defended + 1))
}
