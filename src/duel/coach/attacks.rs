//! What one fighter's attacks may have come to. That depends only on how many there were of each
//! damage, so it is worked out once for all the scripts that share those counts.

use std::collections::HashMap;

use crate::duel::odds::HitDistribution;
use crate::duel::position::Attempt;

/// A place in an [`AttackTable`]; 0 is before any attack.
pub(super) type AttacksId = u32;
const UNKNOWN: AttacksId = AttacksId::MAX;

/// About 100 MB, counted in outcomes.
const MAX_SIZE: usize = 3_000_000;
const SIZE_OF_AN_ENTRY: usize = 8;

pub(super) struct Attacks {
    /// For each type of attack, how many there were with at least its damage.
    at_least: [u16; 4],
    next: [AttacksId; 4],
    distribution: HitDistribution,
    pub hits: HitDistribution,
    /// The chance that the opponent is alive.
    pub survival: f64,
    /// The mean damage, as a share of the opponent's hit points.
    pub wear: f64,
}

impl Attacks {
    /// Whether each of the `other` attacks has one here that is as strong.
    pub fn covers(&self, other: &Self) -> bool {
        self.at_least.iter().zip(&other.at_least).all(|(own, others)| own >= others)
    }
}

pub(super) struct AttackTable {
    entries: Vec<Attacks>,
    ids: HashMap<[u16; 4], AttacksId>,
    damages: [u32; 4],
    hit_chance: f64,
    hit_points: i32,
    size: usize,
}

impl AttackTable {
    /// For these `damages` by type of attack, against an opponent of `hit_points`.
    pub fn new(damages: [u32; 4], hit_chance: f64, hit_points: i32) -> Self {
        let (entries, ids) = (Vec::new(), HashMap::new());
        let mut table = Self { entries, ids, damages, hit_chance, hit_points, size: 0 };
        table.add([0; 4], HitDistribution::certain(0, hit_points), 0.0);
        table
    }

    pub fn get(&self, id: AttacksId) -> &Attacks {
        &self.entries[id as usize]
    }

    /// Once it is, [`after`](Self::after) may ignore an attack, so its answers must be dropped.
    pub fn is_full(&self) -> bool {
        self.size > MAX_SIZE
    }

    /// The same attacks and one more of this `attack_type`.
    #[inline]
    pub fn after(&mut self, id: AttacksId, attack_type: usize) -> AttacksId {
        match self.get(id).next[attack_type] {
            UNKNOWN => self.compute(id, attack_type),
            next => next,
        }
    }

    #[cold]
    fn compute(&mut self, id: AttacksId, attack_type: usize) -> AttacksId {
        let (before, damage) = (self.get(id), self.damages[attack_type]);
        let at_least =
            [0, 1, 2, 3].map(|at| before.at_least[at] + u16::from(damage >= self.damages[at]));
        let next = match self.ids.get(&at_least) {
            Some(&known) => known,
            None if self.is_full() => return id,
            None => {
                let (after, _) =
                    before.distribution.after(Attempt { chance: self.hit_chance, damage });
                let wear = self.hit_chance * f64::from(damage) / f64::from(self.hit_points);
                self.add(at_least, after, before.wear + wear)
            }
        };
        self.entries[id as usize].next[attack_type] = next;
        next
    }

    fn add(&mut self, at_least: [u16; 4], distribution: HitDistribution, wear: f64) -> AttacksId {
        let (hits, survival) = (distribution.hits_only(), distribution.survival());
        self.size += distribution.len() + SIZE_OF_AN_ENTRY;
        let id = self.entries.len() as AttacksId;
        self.ids.insert(at_least, id);
        self.entries.push(Attacks {
            at_least,
            next: [UNKNOWN; 4],
            distribution,
            hits,
            survival,
            wear,
        });
        id
    }
}
