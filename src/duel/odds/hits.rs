//! What one fighter's attacks so far may have come to.

use crate::duel::position::Attempt;

/// The chance of each number of hits and total damage that leaves the opponent alive. The chances
/// sum to less than 1 once it may be dead.
#[derive(Clone)]
pub(in crate::duel) struct HitDistribution {
    /// Sorted by hits, and then by damage.
    outcomes: Vec<Outcome>,
    /// The damage that kills.
    lethal: u32,
}

#[derive(Clone, Copy)]
struct Outcome {
    hits: u32,
    damage: u32,
    chance: f64,
}

impl Outcome {
    fn key(&self) -> (u32, u32) {
        (self.hits, self.damage)
    }
}

impl HitDistribution {
    /// Of a fighter with these `hits`, against an opponent with `hit_points` left.
    pub fn certain(hits: u32, hit_points: i32) -> Self {
        let outcomes = vec![Outcome { hits, damage: 0, chance: 1.0 }];
        Self { outcomes, lethal: hit_points.unsigned_abs() }
    }

    pub fn len(&self) -> usize {
        self.outcomes.len()
    }

    /// The chance that the opponent is alive.
    pub fn survival(&self) -> f64 {
        self.outcomes.iter().fold(0.0, |sum, outcome| sum + outcome.chance)
    }

    /// The distribution after one more attack, and the chance that this one kills.
    pub fn after(&self, attempt: Attempt) -> (Self, f64) {
        let mut outcomes = Vec::with_capacity(2 * self.len());
        let mut keep = |outcome: Outcome| {
            // Smaller chances would be slow to compute with, and are 0 to any reader.
            outcomes.extend(Some(outcome).filter(|_| outcome.chance >= f64::MIN_POSITIVE));
        };
        let miss = |old: &Outcome| Outcome { chance: old.chance * (1.0 - attempt.chance), ..*old };
        let (mut misses, mut kills) = (self.outcomes.iter().map(miss).peekable(), 0.0);
        // The hits come in the same order as the misses, so one pass merges the two.
        for old in &self.outcomes {
            let (hits, damage) = (old.hits + 1, old.damage + attempt.damage);
            let mut hit = Outcome { hits, damage, chance: old.chance * attempt.chance };
            if damage >= self.lethal {
                kills += hit.chance;
                continue;
            }
            while let Some(earlier) = misses.next_if(|miss| miss.key() < hit.key()) {
                keep(earlier);
            }
            hit.chance +=
                misses.next_if(|miss| miss.key() == hit.key()).map_or(0.0, |it| it.chance);
            keep(hit);
        }
        misses.for_each(keep);
        (Self { outcomes, lethal: self.lethal }, kills)
    }

    /// The same without the damage: a shorter one that compares alike.
    pub fn hits_only(&self) -> Self {
        let sum = |same: &[Outcome]| {
            let chance = same.iter().map(|outcome| outcome.chance).sum();
            Outcome { hits: same[0].hits, damage: 0, chance }
        };
        let outcomes = self.outcomes.chunk_by(|one, next| one.hits == next.hits).map(sum).collect();
        Self { outcomes, lethal: self.lethal }
    }

    /// The chance that both live and this fighter has more hits than the `other`, and as many.
    pub fn ahead_and_level(&self, other: &Self) -> (f64, f64) {
        let (mut ahead, mut level, mut fewer) = (0.0, 0.0, 0.0);
        let mut others = &other.outcomes[..];
        for own in &self.outcomes {
            while let [first, rest @ ..] = others
                && first.hits < own.hits
            {
                (fewer, others) = (fewer + first.chance, rest);
            }
            ahead += own.chance * fewer;
            for equal in others.iter().take_while(|other| other.hits == own.hits) {
                level += own.chance * equal.chance;
            }
        }
        (ahead, level)
    }
}
