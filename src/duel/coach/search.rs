//! Searches with ever wider beams, and improves each result by single edits, until a beam has left
//! out nothing that could win more often or the work is used up. Work is counted and not timed, so
//! the result is the same on any machine.

use super::beam::{Beam, Width};
use super::model::Model;
use super::tables::{COMMANDS, CommandId, WAIT};
use super::{NO_GAIN, edits};
use crate::duel::Progress;

/// In rounds of one duel that a beam tries: a second or two. Many opponents get several times that.
const WORK: u64 = 16_000_000;
/// Each beam in turn: how many times narrower than the widest it is, and its scripts in a group.
const BEAMS: [(u64, usize); 4] = [(256, 1), (32, 2), (5, 4), (1, 64)];
/// Of the duels that a beam holds: about 50 MB.
const MAX_HELD: u64 = 2_000_000;
/// A round that an edit plays costs this many times less than one that a beam tries.
const EDIT_ROUNDS_PER_BEAM_ROUND: u64 = 16;

fn work(model: &Model) -> u64 {
    WORK * (model.start.duels.len() as u64 / 2).isqrt().min(4)
}

/// The most that the beams count as progress.
pub(super) fn budget(model: &Model) -> u64 {
    BEAMS.iter().map(|&(narrower, _)| work(model) / narrower).sum()
}

/// The best script found, and whether none of that `length` is better.
pub(super) fn best(
    model: &mut Model,
    length: usize,
    mut start: Vec<CommandId>,
    progress: Progress<'_>,
) -> (Vec<CommandId>, bool) {
    let duels = model.start.duels.len() as u64;
    let rounds = length.max(model.rounds).max(1) as u64;
    let widest = (work(model) / rounds).min(MAX_HELD) / (duels * COMMANDS as u64);
    let edits_of_one_script = COMMANDS as u64 * length as u64 * rounds * duels;
    let climbs = (work(model) * EDIT_ROUNDS_PER_BEAM_ROUND
        / BEAMS.len() as u64
        / edits_of_one_script.max(1))
    .min(50);
    let climb = |model: &mut Model, mut script: Vec<CommandId>| {
        for _ in 0..climbs {
            let Some(edit) = edits::best(model, &script, length, Progress::unseen(progress.stop))
            else {
                break;
            };
            script = edit.applied_to(&script, length);
        }
        script
    };

    start.truncate(length);
    let (mut best, mut is_proved) = (climb(model, start), false);
    let mut most = model.win(&best);
    for (narrower, in_a_group) in BEAMS {
        let width = Width { scripts: (widest / narrower).max(1) as usize, in_a_group };
        let each_round = work(model) / narrower / length.max(1) as u64;
        let mut beam = Beam::new(model, length, width, most);
        while !progress.stop.is_requested() && beam.extend(progress.stop) {
            (progress.advance)(each_round);
        }
        let Some((found, is_exhaustive)) = beam.finish(progress.stop) else { break };
        is_proved = is_exhaustive;
        if let Some(found) = found {
            best = if is_proved { found } else { climb(model, found) };
            most = model.win(&best);
        }
        tracing::debug!(width = width.scripts, best = most, is_proved, "beam searched");
        if is_proved {
            break;
        }
    }
    (simplified(model, best, progress), is_proved)
}

/// The same chance of winning, with `wait` for each command that adds nothing, and none at the end.
fn simplified(
    model: &mut Model,
    mut script: Vec<CommandId>,
    progress: Progress<'_>,
) -> Vec<CommandId> {
    let needed = model.win(&script) - NO_GAIN;
    let ends = |model: &Model| progress.stop.is_requested() || model.is_full();
    for length in 0..script.len() {
        if ends(model) {
            break;
        } else if model.win(&script[..length]) >= needed && !model.is_full() {
            script.truncate(length);
            break;
        }
    }
    for at in (0..script.len()).rev() {
        if ends(model) {
            break;
        }
        let command = std::mem::replace(&mut script[at], WAIT);
        if model.win(&script) < needed || model.is_full() {
            script[at] = command;
        }
    }
    script.truncate(script.iter().rposition(|&command| command != WAIT).map_or(0, |last| last + 1));
    script
}
