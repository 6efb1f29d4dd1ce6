//! What a duel reports of each turn.

use serde::{Deserialize, Serialize};

use super::state::FighterState;
use super::{Direction, Rules, Side, Square};

/// One fighter's turn. It serializes to the fields of a record's `turn` event.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Turn {
    /// Counted from 1, over both fighters.
    #[serde(rename = "turn")]
    pub number: u64,
    /// Whose turn it was.
    #[serde(rename = "fighter")]
    pub side: Side,
    /// The command's place in its script, from 1, not counting comments and blank lines. `None` if
    /// the script had run out.
    pub line: Option<u32>,
    /// The command, in its standard spelling.
    pub command: Option<String>,
    /// The d20, if one was rolled.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub die: Option<u8>,
    /// What came of it.
    #[serde(flatten)]
    pub action: Action,
    /// After a hit, the hit points that the opponent lost.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub damage: Option<u32>,
    /// The fighter's potions that came off at the end of this turn.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub worn_off: Vec<String>,
    /// The orc afterwards.
    pub orc: Status,
    /// The knight afterwards.
    pub knight: Status,
}

impl Turn {
    /// One side after this turn.
    pub fn status(&self, side: Side) -> &Status {
        [&self.orc, &self.knight][side as usize]
    }
}

/// What came of a turn, or why nothing did.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(tag = "action", rename_all = "snake_case")]
#[non_exhaustive]
pub enum Action {
    /// The fighter moved.
    Moved {
        /// Which way.
        direction: Direction,
    },
    /// The wall was in the way.
    Wall {
        /// Which way it tried.
        direction: Direction,
    },
    /// The opponent was in the way.
    Blocked {
        /// Which way it tried.
        direction: Direction,
    },
    /// A blow landed.
    Hit {
        /// The damage before the opponent's potions.
        strength: u32,
    },
    /// The roll was too low.
    Missed,
    /// The opponent was out of reach.
    OutOfReach,
    /// The opponent was already dead.
    OpponentDead,
    /// The fighter drank.
    Drank {
        /// Which potion.
        potion: String,
    },
    /// The flask was empty.
    PotionGone {
        /// Which potion.
        potion: String,
    },
    /// The fighter is dead, so its command was dropped.
    Dead,
    /// The fighter did nothing, as when its script has run out.
    Idle,
    /// The fighter let its turn pass, as its script said.
    Waited,
}

/// Where a fighter stands, and its score.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Status {
    /// Hit points, which may be negative.
    pub hp: i32,
    /// Blows landed, those for no damage included.
    pub hits: u32,
    /// Squares from the west wall.
    pub x: u8,
    /// Squares from the south wall.
    pub y: u8,
    /// The potions in effect, in the order drunk. A [`Summary`](super::Summary) has none.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub potions: Vec<Dose>,
}

impl Status {
    /// A side before the first turn, under the default rules.
    pub fn at_start(side: Side) -> Self {
        Self::at_start_under(side, &Rules::default())
    }

    pub(crate) fn at_start_under(side: Side, rules: &Rules) -> Self {
        FighterState::new(side, rules).status()
    }

    /// `x` and `y` together.
    pub fn square(&self) -> Square {
        Square { x: self.x, y: self.y }
    }
}

/// A potion in effect.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Dose {
    /// Its name.
    pub potion: String,
    /// How many more of the drinker's turns it covers.
    pub rounds_left: u32,
}
