//! The summary as JSON: a record's `end` event.

use std::io::Write;

use serde::{Serialize, Serializer};

use super::{Opening, View};
use crate::dome::standings::Standings;
use crate::dome::{Event, Roster, Summary, Tournament};
use crate::view::{Halt, json_line};

pub struct Json<W> {
    pub(super) out: W,
    tournament: Tournament,
    standings: Option<Standings>,
}

#[derive(Serialize)]
#[serde(tag = "event", rename = "end")]
struct End<'a> {
    #[serde(flatten)]
    summary: &'a Summary,
    #[serde(skip_serializing_if = "Option::is_none")]
    standings: Option<Table<'a>>,
}

/// Serializes line by line, so that a million names are never in memory together.
struct Table<'a>(&'a Standings, &'a Roster);

#[derive(Serialize)]
struct Line {
    place: u32,
    id: u32,
    name: String,
    round: Option<u64>,
    killer: Option<u32>,
    kills: u32,
}

impl Serialize for Table<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.0.ranked().map(|standing| Line {
            place: standing.place,
            id: standing.gladiator.0,
            name: self.1.name(standing.gladiator),
            round: standing.death.map(|death| death.round),
            killer: standing.death.map(|death| death.killer.0),
            kills: standing.kills,
        }))
    }
}

impl<W: Write> Json<W> {
    pub fn new(opening: &Opening, standings: bool, out: W) -> Result<Self, Halt> {
        let tournament = opening.tournament.clone();
        let standings = standings.then(|| Standings::new(tournament.roster().len())).transpose()?;
        Ok(Self { out, tournament, standings })
    }
}

impl<W: Write> View for Json<W> {
    fn wants_events(&self, _: u32) -> bool {
        self.standings.is_some()
    }

    fn event(&mut self, round: u64, event: &Event) -> Result<(), Halt> {
        self.standings.iter_mut().for_each(|standings| standings.record(round, event));
        Ok(())
    }

    fn end(&mut self, summary: &Summary) -> Result<(), Halt> {
        self.standings.iter_mut().for_each(Standings::sort);
        let standings = self.standings.as_ref().map(|all| Table(all, self.tournament.roster()));
        json_line(&mut self.out, &End { summary, standings })?;
        Ok(self.out.flush()?)
    }
}
