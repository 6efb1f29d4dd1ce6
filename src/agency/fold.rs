//! Reads many agents side by side, in groups that no engine or number of threads can change.

use std::panic::resume_unwind;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::thread;

use super::agent::Member;
use super::{AgentId, Settings};

/// How many agents are folded one after another. It is part of every sum of floats.
const GROUP: usize = 16_384;

/// `slices` are the agents in an order on which the engines agree, cut up in any way.
pub(super) fn fold_agents<A: Sync, T: Send>(
    slices: Vec<&[Member<A>]>,
    settings: &Settings,
    start: impl Fn() -> T + Sync,
    add: impl Fn(T, AgentId, &A) -> T + Sync,
    merge: impl FnMut(T, T) -> T,
) -> T {
    let folded = map_in_order(&regroup(slices), settings, |group| {
        let members = group.iter().copied().flatten();
        members.fold(start(), |total, member| add(total, member.id, &member.agent))
    });
    folded.into_iter().reduce(merge).unwrap_or_else(start)
}

fn regroup<T>(slices: Vec<&[T]>) -> Vec<Vec<&[T]>> {
    let (mut groups, mut group, mut room) = (Vec::new(), Vec::new(), GROUP);
    for mut rest in slices {
        while let Some(last_part) = rest.split_off(..room) {
            group.push(last_part);
            groups.push(std::mem::take(&mut group));
            room = GROUP;
        }
        room -= rest.len();
        group.push(rest);
    }
    groups.extend((room < GROUP).then_some(group));
    groups
}

/// The result of `work` on each of `groups`, in their order, made on the settings' threads.
pub(crate) fn map_in_order<G: Sync, T: Send>(
    groups: &[G],
    settings: &Settings,
    work: impl Fn(&G) -> T + Sync,
) -> Vec<T> {
    if groups.len() <= 1 {
        return groups.iter().map(work).collect();
    }
    let next = AtomicUsize::new(0);
    let take_groups = || {
        let indices = std::iter::repeat_with(|| next.fetch_add(1, Relaxed));
        indices.map_while(|index| Some((index, work(groups.get(index)?)))).collect::<Vec<_>>()
    };
    let mut results = thread::scope(|scope| {
        // If the system refuses a thread, the others do its share.
        let helpers: Vec<_> = (1..settings.thread_count().min(groups.len()))
            .map_while(|_| thread::Builder::new().spawn_scoped(scope, take_groups).ok())
            .collect();
        let mut results = take_groups();
        for helper in helpers {
            results.extend(helper.join().unwrap_or_else(|panic| resume_unwind(panic)));
        }
        results
    });
    results.sort_unstable_by_key(|&(index, _)| index);
    results.into_iter().map(|(_, result)| result).collect()
}
