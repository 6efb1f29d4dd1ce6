//! Who is on which team.

use std::collections::HashMap;

use super::Roster;
use super::id_map::IdMap;
use crate::agency::AgentId;

/// The teams of a roster, numbered in the order in which they first appear.
pub(crate) struct Teams {
    names: Vec<String>,
    /// `None` if the names are generated, so that each gladiator is a team.
    numbers: Option<IdMap>,
}

impl Teams {
    pub(super) fn new(roster: &Roster) -> Self {
        let (mut names, mut known) = (Vec::new(), HashMap::new());
        let rows = roster.entries().iter().map(|entry| {
            let name = entry.team.as_deref().unwrap_or(&entry.name);
            let number = *known.entry(name).or_insert_with(|| {
                names.push(name.to_owned());
                names.len() as u32 - 1
            });
            (entry.size(), number)
        });
        let numbers = (!roster.entries().is_empty()).then(|| IdMap::new(rows));
        Self { names, numbers }
    }

    /// By number; none if the gladiators' names are generated.
    pub fn names(&self) -> &[String] {
        &self.names
    }

    /// The number of a gladiator's team.
    #[inline(always)]
    pub fn of(&self, id: AgentId) -> u32 {
        self.numbers.as_ref().map_or(id.0, |numbers| numbers.get(id))
    }

    /// The name of a gladiator's team, unless the gladiators' names are generated.
    pub fn name_of(&self, id: AgentId) -> Option<&str> {
        self.names.get(self.of(id) as usize).map(String::as_str)
    }
}
