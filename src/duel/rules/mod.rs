//! The numbers of a duel: the arena's size, both fighters, the roll that hits and the potions.

mod draft;
mod print;

pub use draft::Draft;

use super::grid::Size;
use super::{ARENA_SIZE, Blow, Side, Square};

/// The rules of a duel. They display as a commented rules file, and serialize with the same keys.
///
/// ```
/// use ultradome::duel::{Duel, Rules, Script};
///
/// let rules = Rules::draft().set("arena.width", "3")?.set("hit_roll", "16")?.finish()?;
/// let duel = Duel::with_rules(&"attack".parse()?, &Script::default(), &rules);
/// assert_eq!(duel.odds().orc, 0.25);
/// # Ok::<(), ultradome::input::Error>(())
/// ```
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Rules {
    pub(crate) arena: Size,
    /// The orc's, then the knight's.
    pub(super) fighters: [FighterRules; 2],
    /// The lowest d20 roll that hits.
    pub(crate) hit_roll: u8,
    pub(crate) power: PotionRules,
    pub(crate) defense: PotionRules,
    /// A longer script is cut.
    pub(crate) max_commands: Option<u32>,
}

/// A fighter before any potion or wound.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) struct FighterRules {
    pub start: Square,
    pub hit_points: i32,
    pub blow: Blow,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, serde::Serialize)]
pub(crate) struct PotionRules {
    /// What it adds to the damage dealt, or takes off the damage taken.
    pub strength: u32,
    pub rounds: u16,
}

impl Default for Rules {
    fn default() -> Self {
        let arena = Size { width: ARENA_SIZE, height: ARENA_SIZE };
        let fighter = |side, hit_points, reach, strength| FighterRules {
            start: default_start(side, arena),
            hit_points,
            blow: Blow { reach, strength },
        };
        let potion = PotionRules { strength: 1, rounds: 5 };
        Self {
            arena,
            fighters: [fighter(Side::Orc, 5, 2, 2), fighter(Side::Knight, 10, 1, 1)],
            hit_roll: 11,
            power: potion,
            defense: potion,
            max_commands: None,
        }
    }
}

impl Rules {
    /// The default rules, open to changes from rules files and settings.
    pub fn draft() -> Draft {
        Draft::default()
    }

    pub(crate) fn fighter(&self, side: Side) -> FighterRules {
        self.fighters[side as usize]
    }

    /// Whether they differ from the default ones in nothing but `max_commands`.
    pub(crate) fn has_default_fight(&self) -> bool {
        Self { max_commands: None, ..*self } == Self::default()
    }

    /// How many of a script's `commands` are played.
    pub(crate) fn played(&self, commands: usize) -> usize {
        self.max_commands.map_or(commands, |most| commands.min(most as usize))
    }
}

/// The middle of the west wall for the orc, and of the east wall for the knight.
fn default_start(side: Side, arena: Size) -> Square {
    Square { x: if side == Side::Orc { 0 } else { arena.width - 1 }, y: arena.height / 2 }
}
