//! Gathers a tournament's events into what the screen needs.

use std::sync::Arc;

use super::kinds::Kinds;
use super::snapshot::{BANDS, Curve, Gladiator, Snapshot, StoryLine};
use crate::agency::{AgentId, Error};
use crate::dome::{Event, FULL_HEALTH, Summary};
use crate::record::dome::{Opening, State, Totals};

/// From this many down, every turn is told.
const TURN_BY_TURN: u32 = 40;
/// From this many down, each gladiator is followed, and shown if the screen has room.
const MOST_TRACKED: u32 = 240;
const STORY_LINES_KEPT: usize = 64;

pub struct SnapshotBuilder {
    state: State,
    /// Its parts from the state are filled in only when it is asked for.
    snapshot: Snapshot,
    /// The totals at the start of the round under way.
    before: Totals,
    blows: u64,
}

impl SnapshotBuilder {
    pub fn new(opening: &Opening) -> Result<Self, Error> {
        let (kinds, totals) = (Arc::new(Kinds::new(opening.game.rules())), opening.totals());
        let state = State::new(&opening.game)?;
        let snapshot = Snapshot {
            tournament: opening.game.clone(),
            seed: opening.seed,
            kinds,
            totals,
            tracked: Vec::new(),
            by_health: [0; BANDS],
            by_weapon: Vec::new(),
            survivors: Curve::new(totals.living),
            story: [StoryLine::Opening].into(),
            latest: None,
            winner: None,
        };
        let mut builder = Self { state, snapshot, before: totals, blows: 0 };
        builder.start_tracking();
        Ok(builder)
    }

    /// How many began this round, if they are few enough to tell it turn by turn.
    pub fn turn_by_turn(&self) -> Option<u32> {
        Some(self.before.living).filter(|&living| living <= TURN_BY_TURN)
    }

    #[inline]
    pub fn apply(&mut self, round: u64, event: &Event) {
        self.state.apply(event);
        self.snapshot.totals.round = round;
        self.snapshot.totals.apply(event);
        self.blows += u64::from(matches!(event, Event::Attack { hit: Some(_), .. }));
        if let Event::Death { gladiator, by } = *event {
            self.record_death(round, gladiator, by);
        }
        if self.turn_by_turn().is_some() {
            self.snapshot.latest = Some(*event);
            self.tell(StoryLine::Event(*event));
        }
    }

    pub fn end_round(&mut self, totals: &Totals) {
        let (before, blows) = (self.before, std::mem::take(&mut self.blows));
        if self.turn_by_turn().is_none() {
            let fell = before.living.saturating_sub(totals.living);
            self.tell(StoryLine::Round { round: totals.round, blows, fell });
        }
        totals.pools_emptied(before.pools).for_each(|pool| self.tell(StoryLine::PoolEmptied(pool)));
        (self.before, self.snapshot.totals) = (*totals, *totals);
        self.snapshot.survivors.push(totals.living);
        self.start_tracking();
    }

    pub fn conclude(&mut self, summary: &Summary) {
        self.snapshot.latest = None;
        self.snapshot.winner = summary.winner.as_ref().map(|winner| AgentId(winner.id));
        self.tell(self.snapshot.winner.map_or(StoryLine::Stalemate, StoryLine::Winner));
    }

    pub fn snapshot(&self) -> Snapshot {
        let mut snapshot = self.snapshot.clone();
        let bands = self.state.with_health()[1..].chunks(usize::from(FULL_HEALTH) / BANDS);
        for (bar, band) in snapshot.by_health.iter_mut().zip(bands) {
            *bar = band.iter().sum::<u32>().into();
        }
        snapshot.by_weapon = self.state.with_weapon().iter().map(|&count| count.into()).collect();
        for gladiator in &mut snapshot.tracked {
            *gladiator = Gladiator::new(gladiator.id, &self.state, gladiator.died_in);
        }
        snapshot
    }

    fn start_tracking(&mut self) {
        if self.snapshot.tracked.is_empty() && self.before.living <= MOST_TRACKED {
            let survivors = self.state.survivors().map(|id| Gladiator::new(id, &self.state, None));
            self.snapshot.tracked = survivors.collect();
        }
    }

    fn record_death(&mut self, round: u64, gladiator: AgentId, by: AgentId) {
        let tracked = &mut self.snapshot.tracked;
        if let Ok(place) = tracked.binary_search_by_key(&gladiator, |gladiator| gladiator.id) {
            tracked[place].died_in = Some(round);
            if self.turn_by_turn().is_none() {
                self.tell(StoryLine::Event(Event::Death { gladiator, by }));
            }
        }
    }

    fn tell(&mut self, line: StoryLine) {
        let told = &mut self.snapshot.story;
        told.drain(..told.len().saturating_sub(STORY_LINES_KEPT - 1));
        told.push_back(line);
    }
}
