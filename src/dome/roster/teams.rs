//! Finds teams that were most likely meant to be one, such as `Red`, `red` and `Red.`.

use std::collections::{HashMap, HashSet};

use super::Entry;
use crate::input::spelling::skeleton;

pub fn team_of(entry: &Entry) -> &str {
    entry.team.as_deref().unwrap_or(&entry.name)
}

/// The first entry of each team that looks like another, with an entry of that other.
pub fn find_alike(entries: &[Entry]) -> Vec<(usize, usize)> {
    let (mut seen, mut firsts, mut alike) = (HashSet::new(), HashMap::new(), Vec::new());
    let rows = || entries.iter().enumerate();
    for (index, team) in rows().filter_map(|(index, entry)| Some((index, entry.team.as_ref()?))) {
        if seen.insert(team) {
            let first = *firsts.entry(skeleton(team)).or_insert(index);
            alike.extend((first != index).then_some((index, first)));
        }
    }
    // A row without a team is one of its own name. Two such rows may well be two people.
    if !seen.is_empty() {
        let loners =
            rows().filter(|(_, entry)| entry.team.is_none() && !seen.contains(&entry.name));
        alike.extend(
            loners.filter_map(|(index, entry)| Some((index, *firsts.get(&skeleton(&entry.name))?))),
        );
    }
    alike
}
