//! Tells a [tracer](crate::agency::Tracer) of the turns in a region that holds a followed agent.
//!
//! Such a region plays one turn at a time, and most of what happened is found by looking before and
//! after it. So a region without one pays nothing for that.

use super::{Bands, Pass, Region};
use crate::agency::trace::{Deed, Fields, StepSpan};
use crate::agency::{AgentId, Census, Tracer};
use crate::model::contents::describe;
use crate::space::geometry::Geometry;
use crate::space::index::{Index, Slot, State};
use crate::space::{Place, Rules};

/// What cannot be seen once a turn is over.
pub struct Diary<R: Rules> {
    /// Whose turn it is.
    id: AgentId,
    /// Where its story last had it.
    place: Place<R>,
    /// Those whom it has been given to change: each one's slot, and its state before.
    touched: Vec<(u32, Option<Fields>)>,
    /// Its own, if it dies.
    last_state: Option<Fields>,
}

/// A turn under way.
pub struct TracedTurn<'a, R: Rules> {
    slot: usize,
    origin: Place<R>,
    slots_before: usize,
    step: Option<StepSpan<'a>>,
}

impl<R: Rules> Region<R> {
    #[inline(never)]
    pub(super) fn begin_traced<'a>(
        &mut self,
        pass: &Pass<'a, R>,
        slot: usize,
    ) -> TracedTurn<'a, R> {
        let (id, place) = (AgentId(self.slots[slot].id), self.slots[slot].place);
        self.diary = Some(Box::new(Diary { id, place, touched: Vec::new(), last_state: None }));
        let agent = pass.tracer.follows(id).then(|| self.agent_in(slot)).flatten();
        let step = agent.and_then(|agent| pass.tracer.begin_step(id, agent));
        TracedTurn { slot, origin: place, slots_before: self.slots.len(), step }
    }

    /// Comes also if the turn has been put off.
    #[inline(never)]
    pub(super) fn end_traced(&mut self, pass: &Pass<'_, R>, turn: TracedTurn<'_, R>) {
        let (Some(mut diary), tracer) = (self.diary.take(), pass.tracer) else { return };
        let (id, own) = (diary.id, &self.slots[turn.slot]);
        let (state, place) = (own.state, own.place);
        let Some(step) = turn.step else { return self.tell_touched(pass, id, diary.touched) };
        if state == State::Waiting {
            return step.end_with(Deed::Routine("waits"), None);
        }
        let words = format!("takes its turn at {}", place_words(pass.space, turn.origin));
        let after = self.state_in(turn.slot, tracer).or(diary.last_state.take());
        step.end_with(Deed::does(words, None), after);
        if state != State::Gone {
            diary.tell_move(pass, place);
        }
        self.tell_touched(pass, id, diary.touched);
        for child in turn.slots_before..self.slots.len() {
            let words =
                format!("gives birth at {}", place_words(pass.space, self.slots[child].place));
            tracer.note_change(id, Deed::does(words, None), [None, self.state_in(child, tracer)]);
        }
        if state == State::Gone {
            tracer.note(id, Deed::does("dies", None), None);
        }
    }

    fn tell_touched(
        &mut self,
        pass: &Pass<'_, R>,
        by: AgentId,
        touched: Vec<(u32, Option<Fields>)>,
    ) {
        for (slot, before) in touched {
            let (id, after) =
                (self.slots[slot as usize].id, self.state_in(slot as usize, pass.tracer));
            let [active, passive] = match self.slots[slot as usize].state {
                State::Gone => ["removes", "is removed by"],
                _ if before.is_some() && before == after => continue,
                _ => ["changes", "is changed by"],
            };
            let states = || [before.clone(), after.clone()];
            if id < pass.first_newborn {
                pass.tracer.note_change(AgentId(id), Deed::does(passive, Some(by)), states());
                pass.tracer.note_change(by, Deed::DoesTo(active, Some(AgentId(id))), states());
            } else {
                pass.tracer.note_change(by, Deed::DoesTo(active, None), states());
            }
        }
    }

    fn agent_in(&mut self, slot: usize) -> Option<&R::Agent> {
        let slot = Some(&mut self.slots[slot]).filter(|slot| slot.state != State::Gone)?;
        self.index.agent_mut(slot).map(|agent| &*agent)
    }

    fn state_in(&mut self, slot: usize, tracer: &Tracer) -> Option<Fields> {
        tracer.describe(self.agent_in(slot)?)
    }

    /// A turn is about to change or remove the agent in `slot`.
    #[cold]
    pub fn note_touch(&mut self, pass: &Pass<'_, R>, slot: u32) {
        let (Some(diary), Some(other)) = (&self.diary, self.slots.get(slot as usize)) else {
            return;
        };
        let is_followed = pass.tracer.follows(diary.id) || pass.tracer.follows(AgentId(other.id));
        if is_followed && other.state != State::Gone && diary.touched.iter().all(|it| it.0 != slot)
        {
            let before = self.state_in(slot as usize, pass.tracer);
            if let Some(diary) = &mut self.diary {
                diary.touched.push((slot, before));
            }
        }
    }
}

impl<R: Rules> Diary<R> {
    /// The agent stands at `place`, and could not go to `target`, or found nowhere to go.
    #[cold]
    pub fn note_refusal(&mut self, pass: &Pass<'_, R>, place: Place<R>, target: Option<Place<R>>) {
        if pass.tracer.follows(self.id) {
            self.tell_move(pass, place);
            let refused = |to| format!("is refused a move to {}", place_words(pass.space, to));
            let words = target.map_or("finds no room to move to".to_owned(), refused);
            pass.tracer.note(self.id, Deed::does(words, None), None);
        }
    }

    #[cold]
    pub fn note_death(&mut self, pass: &Pass<'_, R>, place: Place<R>, agent: R::Agent) {
        if pass.tracer.follows(self.id) {
            self.tell_move(pass, place);
            self.last_state = pass.tracer.describe(&agent);
        }
    }

    fn tell_move(&mut self, pass: &Pass<'_, R>, place: Place<R>) {
        if std::mem::replace(&mut self.place, place) != place {
            let words = format!("moves to {}", place_words(pass.space, place));
            pass.tracer.note(self.id, Deed::does(words, None), None);
        }
    }
}

/// Where followed agents were last found among the bands, which saves looking through them again
/// while nothing has moved.
#[derive(Default)]
pub struct Sightings {
    census: Option<Census>,
    /// Each one's number, band and slot.
    found: Vec<(u32, usize, usize)>,
}

impl Sightings {
    pub fn of<'a, R: Rules>(
        &'a mut self,
        followed: &[AgentId],
        bands: &'a Bands<R>,
        census: Census,
    ) -> impl Iterator<Item = &'a Slot<R::Space, R::Agent>> + use<'a, R> {
        let slot_of = |&(id, band, slot): &(u32, usize, usize)| {
            bands.slots.get(band)?.get(slot).filter(|slot| slot.id == id)
        };
        if self.census.replace(census) != Some(census)
            || self.found.iter().any(|it| slot_of(it).is_none())
        {
            self.found.clear();
            for (band, slots) in bands.slots.iter().enumerate() {
                let all = slots.iter().enumerate().map(|(at, slot)| (slot.id, band, at));
                self.found.extend(
                    all.filter(|it| followed.is_empty() || followed.contains(&AgentId(it.0))),
                );
            }
        }
        self.found.iter().filter_map(slot_of)
    }
}

/// "(3, 4)", "node 7", or a node's name.
pub fn place_words<S: Geometry>(space: &S, place: S::Place) -> String {
    let name = space.locate(place).and_then(|place| space.place_name(place));
    match (name, describe::<S::Place>(&place).as_deref()) {
        (Some(name), _) => crate::input::printable(name),
        (_, Some([(_, x), (_, y)])) => format!("({x}, {y})"),
        _ => format!("node {place:?}"),
    }
}
