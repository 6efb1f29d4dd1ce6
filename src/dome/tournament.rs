//! Rules and a roster, ready to be played from any seed.

use std::sync::Arc;

use super::armoury::Armoury;
use super::{Bout, Event, Pools, Roster, Rules, Summary};
use crate::agency::{Error, Settings};
use crate::input::{self, Problem};

/// Rules and a roster that fit each other. Cheap to clone, and to play from many seeds.
#[derive(Clone)]
pub struct Tournament {
    armoury: Arc<Armoury>,
}

impl Tournament {
    /// Prepares a tournament.
    ///
    /// # Errors
    ///
    /// If the roster is empty, or names a weapon or skin that the rules lack.
    pub fn new(rules: Rules, roster: Roster) -> Result<Self, input::Error> {
        if roster.is_empty() {
            return Err(Problem::new("a tournament needs at least 1 gladiator").into());
        }
        Ok(Self { armoury: Arc::new(Armoury::new(rules, roster)?) })
    }

    /// The rules.
    pub fn rules(&self) -> &Rules {
        &self.armoury.rules
    }

    /// Who fights.
    pub fn roster(&self) -> &Roster {
        &self.armoury.roster
    }

    /// What the dome holds at the start.
    pub fn full_pools(&self) -> Pools {
        self.armoury.full_pools
    }

    /// Plays to the end without events, which is the fastest way.
    ///
    /// # Errors
    ///
    /// If the gladiators do not fit the engine or the memory, if a weapon or skin of your own
    /// panics, or if a stop is requested.
    pub fn play(&self, settings: &Settings) -> Result<Summary, Error> {
        self.start(settings)?.finish()
    }

    /// Plays to the end, showing `watch` each event with its round.
    ///
    /// # Errors
    ///
    /// As for [`play`](Self::play).
    pub fn play_watched(
        &self,
        settings: &Settings,
        mut watch: impl FnMut(u64, Event),
    ) -> Result<Summary, Error> {
        let mut bout = self.start(settings)?;
        bout.record_events(true)?;
        while bout.step()? {
            let round = bout.census().rounds;
            bout.events().for_each(|event| watch(round, event));
        }
        bout.finish()
    }

    /// Lets the gladiators in, for the caller to step round by round.
    ///
    /// # Errors
    ///
    /// If the gladiators do not fit the engine or the memory.
    pub fn start(&self, settings: &Settings) -> Result<Bout, Error> {
        Bout::start(&self.armoury, settings)
    }
}
