//! Gathers a tournament's events into what the screen needs.

use std::sync::Arc;

use super::kinds::Kinds;
use super::ledger::Ledger;
use super::moment::{Actor, Curve, Moment, News};
use crate::agency::{AgentId, Error};
use crate::dome::{Event, Summary};
use crate::record::dome::{Opening, Totals};

/// From this many down, every turn is told.
const TURN_BY_TURN: u32 = 40;
/// From this many down, each gladiator is followed, and shown if the screen has room.
const LARGEST_CAST: u32 = 240;
const NEWS_KEPT: usize = 64;

pub struct Chronicle {
    ledger: Ledger,
    /// Its parts from the ledger are filled in only when it is asked for.
    moment: Moment,
    /// The totals at the start of the round under way.
    before: Totals,
    blows: u64,
}

impl Chronicle {
    pub fn new(opening: &Opening) -> Result<Self, Error> {
        let (kinds, totals) = (Arc::new(Kinds::new(opening.game.rules())), opening.totals());
        let ledger = Ledger::new(&opening.game, Arc::clone(&kinds))?;
        let moment = Moment {
            tournament: opening.game.clone(),
            seed: opening.seed,
            kinds,
            totals,
            cast: Vec::new(),
            healths: ledger.healths,
            wielders: Vec::new(),
            survivors: Curve::new(totals.living),
            news: [News::Opening].into(),
            latest: None,
            winner: None,
        };
        let mut chronicle = Self { ledger, moment, before: totals, blows: 0 };
        chronicle.choose_cast();
        Ok(chronicle)
    }

    /// How many began this round, if they are few enough to tell it turn by turn.
    pub fn turn_by_turn(&self) -> Option<u32> {
        Some(self.before.living).filter(|&living| living <= TURN_BY_TURN)
    }

    #[inline]
    pub fn note(&mut self, round: u64, event: &Event) {
        self.ledger.note(event);
        self.moment.totals.round = round;
        self.moment.totals.apply(event);
        self.blows += u64::from(matches!(event, Event::Attack { hit: Some(_), .. }));
        if let Event::Death { gladiator, by } = *event {
            self.note_death(round, gladiator, by);
        }
        if self.turn_by_turn().is_some() {
            self.moment.latest = Some(*event);
            self.tell(News::Event(*event));
        }
    }

    pub fn end_round(&mut self, totals: &Totals) {
        let (before, blows) = (self.before, std::mem::take(&mut self.blows));
        if self.turn_by_turn().is_none() {
            let fell = before.living.saturating_sub(totals.living);
            self.tell(News::Round { round: totals.round, blows, fell });
        }
        for (pool, was, is) in [
            ("weapons", before.pools.weapons, totals.pools.weapons),
            ("skins", before.pools.skins, totals.pools.skins),
            ("medicine", before.pools.medicine, totals.pools.medicine),
        ] {
            if was > 0 && is == 0 {
                self.tell(News::RanDry(pool));
            }
        }
        (self.before, self.moment.totals) = (*totals, *totals);
        self.moment.survivors.push(totals.living);
        self.choose_cast();
    }

    pub fn conclude(&mut self, summary: &Summary) {
        self.moment.latest = None;
        self.moment.winner = summary.winner.as_ref().map(|winner| AgentId(winner.id));
        self.tell(self.moment.winner.map_or(News::Stalemate, News::Winner));
    }

    pub fn moment(&self) -> Moment {
        let Ledger { healths, wielders, .. } = &self.ledger;
        let mut moment =
            Moment { healths: *healths, wielders: wielders.clone(), ..self.moment.clone() };
        moment.cast.iter_mut().for_each(|actor| actor.gear = self.ledger.of(actor.id));
        moment
    }

    fn choose_cast(&mut self) {
        if self.moment.cast.is_empty() && self.before.living <= LARGEST_CAST {
            let actor = |id| Actor { id, gear: self.ledger.of(id), fall: None };
            self.moment.cast =
                self.ledger.living().take(LARGEST_CAST as usize).map(actor).collect();
        }
    }

    fn note_death(&mut self, round: u64, gladiator: AgentId, by: AgentId) {
        let cast = &mut self.moment.cast;
        if let Ok(place) = cast.binary_search_by_key(&gladiator, |actor| actor.id) {
            cast[place].fall = Some(round);
            if self.turn_by_turn().is_none() {
                self.tell(News::Event(Event::Death { gladiator, by }));
            }
        }
    }

    fn tell(&mut self, news: News) {
        let told = &mut self.moment.news;
        told.drain(..told.len().saturating_sub(NEWS_KEPT - 1));
        told.push_back(news);
    }
}
