//! Finds, numbers or drops the entries of a roster that share a name.

use std::collections::{HashMap, HashSet};
use std::hash::{BuildHasher, RandomState};

use super::{Entry, member_of};

/// Each entry whose name is taken, with the entry that took it, in the order of the rows.
pub fn find(entries: &[Entry]) -> Vec<(usize, usize)> {
    let mut duplicates = same_names(entries);
    duplicates.extend(named_like_members(entries));
    duplicates.sort_unstable();
    duplicates
}

/// Groups are settled first, since their names and sizes decide which members there are.
const SEARCHES: [Search; 2] = [same_names, named_like_members];
type Search = fn(&[Entry]) -> Vec<(usize, usize)>;

/// Renames each entry whose name is taken to "Name (2)" or the next free number. Says how many.
pub fn number(entries: &mut [Entry]) -> usize {
    let numbered = entries.iter().filter(|entry| entry.name.ends_with(')'));
    let taken: HashSet<_> = numbered.map(|entry| entry.name.clone()).collect();
    let mut last_numbers = HashMap::new();
    let mut renamed = 0;
    for search in SEARCHES {
        for (index, _) in search(entries) {
            let name = &mut entries[index].name;
            let last = last_numbers.entry(name.clone()).or_insert(1_u32);
            *name = loop {
                *last += 1;
                let candidate = format!("{name} ({last})");
                if !taken.contains(&candidate) {
                    break candidate;
                }
            };
            renamed += 1;
        }
    }
    renamed
}

/// Removes each entry whose name is taken, and says how many.
pub fn drop(entries: &mut Vec<Entry>) -> usize {
    let before = entries.len();
    for search in SEARCHES {
        let mut keep = vec![true; entries.len()];
        search(entries).into_iter().for_each(|(index, _)| keep[index] = false);
        let mut keep = keep.into_iter();
        entries.retain(|_| keep.next() == Some(true));
    }
    before - entries.len()
}

/// Sorts the names' hashes, which at a million rows is several times faster than a hash table that
/// no cache holds.
fn same_names(entries: &[Entry]) -> Vec<(usize, usize)> {
    let hasher = RandomState::new();
    let hashes = entries.iter().map(|entry| hasher.hash_one(&entry.name) << 32);
    let mut keys: Vec<u64> = hashes.zip(0..).map(|(hash, index)| hash | index).collect();
    keys.sort_unstable();
    let mut duplicates = Vec::new();
    for alike in keys.chunk_by(|key, next| key >> 32 == next >> 32).filter(|alike| alike.len() > 1)
    {
        let mut firsts = HashMap::new();
        for index in alike.iter().map(|&key| key as u32 as usize) {
            let first = *firsts.entry(&entries[index].name).or_insert(index);
            duplicates.extend((first != index).then_some((index, first)));
        }
    }
    duplicates
}

/// A single gladiator named "Guard #2" duplicates a member of any group of two guards or more.
fn named_like_members(entries: &[Entry]) -> Vec<(usize, usize)> {
    let numbered = || entries.iter().enumerate();
    let groups =
        numbered().filter_map(|(index, entry)| Some((&*entry.name, (index, entry.count?))));
    let mut all_groups = None;
    let singles = numbered().filter(|(_, entry)| entry.count.is_none());
    let duplicates = singles.filter_map(|(index, entry)| {
        let (name, member) = member_of(&entry.name)?;
        let groups = all_groups.get_or_insert_with(|| groups.clone().collect::<HashMap<_, _>>());
        groups.get(name).filter(|(_, count)| member <= *count).map(|&(group, _)| (index, group))
    });
    duplicates.collect()
}
