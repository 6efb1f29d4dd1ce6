//! Who sits where. This fixes every result, so it depends on the seed and on nothing else.
//!
//! A shuffled round is seated in three steps, which together give a uniformly random order:
//!
//! 1. Each agent, in last round's seat order, joins a bucket drawn by its own dice.
//! 2. Each bucket is shuffled. Buckets fit a processor's cache, and threads can take one each.
//! 3. The last agent of each odd bucket, a *leftover*, moves to the very end, so that no pair spans
//!    two buckets.
//!
//! [`SeatingPlan::seat`] says this plainly; the `packed` engine takes the same steps in parallel.

use serde::{Deserialize, Serialize};

use super::AgentId;
use super::dice::{Dice, Key, Purpose};

/// How a facilitator wants its agents paired.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Seating {
    /// A fresh, uniformly random order each round.
    Shuffled,
    /// By ascending number, every round. The `free` engine has no seats and refuses such a model.
    Fixed,
    /// As the facilitator [chooses](super::Facilitator::choose_pairs) before each round. The `free`
    /// engine refuses such a model.
    Chosen,
}

/// Up to this many agents share one bucket.
const SMALLEST_BUCKET: u32 = 16_384;
/// In a large crowd a bucket holds this many times its square root, which keeps both the buckets
/// and their number within what a cache can serve.
const BUCKET_PER_ROOT: u32 = 12;

/// The seating of one round.
#[derive(Debug, Clone, Copy)]
pub(super) struct SeatingPlan {
    seating: Seating,
    key: Key,
    buckets: u32,
}

impl SeatingPlan {
    /// `crowd` is the number seated in the round before (or at the start), because agents join
    /// their next bucket before it is known how many will.
    #[inline]
    pub fn new(seating: Seating, key: Key, crowd: u32) -> Self {
        Self { seating, key, buckets: Self::bucket_count(seating, crowd) }
    }

    #[inline(always)]
    pub fn bucket_count(seating: Seating, crowd: u32) -> u32 {
        if seating != Seating::Shuffled || crowd <= SMALLEST_BUCKET {
            return 1;
        }
        crowd.div_ceil(SMALLEST_BUCKET.max(BUCKET_PER_ROOT * crowd.isqrt()))
    }

    #[inline]
    pub fn buckets(self) -> usize {
        self.buckets as usize
    }

    #[inline]
    pub fn bucket_of(self, id: AgentId) -> usize {
        self.key.dice(Purpose::Bucket, id.0).place_among(self.buckets())
    }

    #[inline]
    pub fn shuffle<T>(self, bucket: usize, members: &mut [T]) {
        if self.seating == Seating::Shuffled {
            self.dice_of(bucket).shuffle(members);
        }
    }

    /// The dice that shuffle a bucket.
    #[inline]
    pub fn dice_of(self, bucket: usize) -> Dice {
        self.key.dice(Purpose::Shuffle, bucket as u32)
    }

    /// Turns last round's seat order into this round's.
    pub fn seat<T>(
        self,
        members: impl ExactSizeIterator<Item = T>,
        id: impl Fn(&T) -> AgentId,
    ) -> Vec<T> {
        let mut seats = Vec::with_capacity(members.len());
        // Chance seldom makes a bucket a sixteenth larger than the mean.
        let room = members.len() / self.buckets() * 17 / 16;
        let mut buckets: Vec<_> = (0..self.buckets).map(|_| Vec::with_capacity(room)).collect();
        for member in members {
            buckets[self.bucket_of(id(&member))].push(member);
        }
        let mut leftovers = Vec::new();
        for (index, mut bucket) in buckets.into_iter().enumerate() {
            self.shuffle(index, &mut bucket);
            leftovers.extend(take_leftover(&mut bucket));
            seats.append(&mut bucket);
        }
        seats.append(&mut leftovers);
        seats
    }
}

pub(super) fn take_leftover<T>(bucket: &mut Vec<T>) -> Option<T> {
    if bucket.len() % 2 == 1 { bucket.pop() } else { None }
}

/// The seats of a shuffled `round`, from those of the round before without its leavers. `crowd` is
/// how many that round seated, or the population if there was none.
pub(crate) fn seat_next_round(
    seed: u64,
    round: u64,
    crowd: u32,
    ids: Vec<AgentId>,
) -> Vec<AgentId> {
    SeatingPlan::new(Seating::Shuffled, Key::new(seed, round), crowd)
        .seat(ids.into_iter(), |&id| id)
}
