//! Which gear a run gets. The choice changes its speed and memory, never its result.

use super::compact::Compact;
use crate::agency::Engine;
use crate::dome::setup::Setup;

/// Gladiators of 12, 16 and 24 bytes with their number.
pub(in crate::dome) type Narrow = Compact<6>;
pub(in crate::dome) type Medium = Compact<10>;
pub(in crate::dome) type Wide = Compact<18>;

/// Above this many tasks, plain gear no longer fits the cache.
const MOST_PLAIN_TASKS: u32 = 10_000;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(in crate::dome) enum GearKind {
    Plain,
    Narrow,
    Medium,
    Wide,
}

impl GearKind {
    pub fn choose(setup: &Setup, engine: Engine) -> Self {
        let wants_speed = engine == Engine::Packed || setup.roster.len() > MOST_PLAIN_TASKS;
        match setup.rules.skins.len() {
            _ if !wants_speed || setup.tables.is_empty() => Self::Plain,
            skins if skins <= Narrow::MOST_SKINS => Self::Narrow,
            skins if skins <= Medium::MOST_SKINS => Self::Medium,
            _ => Self::Wide,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::dome::{Roster, Rules};

    fn choice(gladiators: u32, extra_skins: u32, engine: Engine) -> GearKind {
        let draft = (0..extra_skins).fold(Rules::draft(), |draft, kind| {
            draft.set(&format!("skins.s{kind}.reduction"), "40").unwrap()
        });
        let setup = Setup::new(draft.finish().unwrap(), Roster::generated(gladiators)).unwrap();
        GearKind::choose(&setup, engine)
    }

    /// The tests that hold `packed` equal to `tasks` rely on this to compare two kinds of gear.
    #[test]
    fn packed_gets_the_narrowest_compact_gear_and_a_few_tasks_get_plain() {
        use GearKind::{Medium, Narrow, Plain, Wide};
        for (extra_skins, compact) in
            [(0, Narrow), (1, Narrow), (2, Medium), (5, Medium), (6, Wide), (12, Wide)]
        {
            assert_eq!(choice(41, extra_skins, Engine::Packed), compact);
            assert_eq!(choice(10_001, extra_skins, Engine::Tasks), compact);
            assert_eq!(choice(10_000, extra_skins, Engine::Tasks), Plain);
        }
    }
}
