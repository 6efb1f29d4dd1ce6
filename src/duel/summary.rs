//! How a duel ended.

use std::cmp::Ordering;

use serde::{Deserialize, Serialize};

use super::{Side, Status, Turn};

/// Who won.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Verdict {
    /// The orc.
    Orc,
    /// The knight.
    Knight,
    /// Neither.
    Draw,
}

impl Verdict {
    /// The winner, if there is one.
    pub fn winner(self) -> Option<Side> {
        match self {
            Self::Orc => Some(Side::Orc),
            Self::Knight => Some(Side::Knight),
            Self::Draw => None,
        }
    }

    /// The first death decides a duel. Only a user's own command can kill both at once.
    pub(super) fn by_death([orc_is_dead, knight_is_dead]: [bool; 2]) -> Option<Self> {
        match (orc_is_dead, knight_is_dead) {
            (false, false) => None,
            (false, true) => Some(Self::Orc),
            (true, false) => Some(Self::Knight),
            (true, true) => Some(Self::Draw),
        }
    }

    pub(super) fn by_hits([orc, knight]: [u32; 2]) -> Self {
        match orc.cmp(&knight) {
            Ordering::Greater => Self::Orc,
            Ordering::Less => Self::Knight,
            Ordering::Equal => Self::Draw,
        }
    }
}

/// What decided a duel.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Reason {
    /// A fighter died.
    Death,
    /// Both lived, so the hits were counted.
    Hits,
}

/// The result of a duel. It serializes to the fields of a record's `end` event.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Summary {
    /// Who won.
    pub result: Verdict,
    /// Who acted first.
    pub first: Side,
    /// The orc at the end.
    pub orc: Status,
    /// The knight at the end.
    pub knight: Status,
    /// What decided it.
    pub reason: Reason,
    /// Whether either ever had the other within reach.
    pub met: bool,
    /// Turns played, over both fighters.
    pub turns: u64,
}

impl Summary {
    /// The duel as it stands after `turn`, if a death has decided it. For the standard commands.
    pub(crate) fn at_death(turn: &Turn, first: Side) -> Option<Self> {
        let result = Verdict::by_death([turn.orc.hp <= 0, turn.knight.hp <= 0])?;
        let (orc, knight) = (turn.orc.clone(), turn.knight.clone());
        let (reason, turns) = (Reason::Death, turn.number);
        Some(Self { result, first, orc, knight, reason, met: true, turns })
    }

    /// One side at the end.
    pub fn status(&self, side: Side) -> &Status {
        [&self.orc, &self.knight][side as usize]
    }
}
