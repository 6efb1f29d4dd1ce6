//! Everyone's place, worked out from the deaths.

use super::Event;
use crate::agency::{AgentId, Error, memory};

/// One gladiator's line in the standings.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Standing {
    /// Those who died in one round share a place, as do the survivors of a stalemate.
    pub place: u32,
    pub gladiator: AgentId,
    pub fall: Option<Fall>,
    pub kills: u32,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Fall {
    pub round: u64,
    pub gladiator: AgentId,
    pub killer: AgentId,
}

impl Fall {
    /// The fall that an event tells of, if it is a death.
    #[inline]
    pub fn of(round: u64, event: &Event) -> Option<Self> {
        let Event::Death { gladiator, by } = *event else { return None };
        Some(Self { round, gladiator, killer: by })
    }
}

pub struct Standings {
    kills: Vec<u32>,
    fallen: Vec<bool>,
    falls: Vec<Fall>,
}

impl Standings {
    pub fn new(gladiators: u32) -> Result<Self, Error> {
        memory::ensure(u64::from(gladiators) * (size_of::<Fall>() as u64 + 5))?;
        let count = gladiators as usize;
        Ok(Self {
            kills: vec![0; count],
            fallen: vec![false; count],
            falls: Vec::with_capacity(count),
        })
    }

    pub fn note(&mut self, round: u64, event: &Event) {
        let Some(fall) = Fall::of(round, event) else { return };
        self.kills[fall.killer.index()] += 1;
        self.fallen[fall.gladiator.index()] = true;
        self.falls.push(fall);
    }

    /// Puts the falls in order, once the last has been noted.
    pub fn settle(&mut self) {
        self.falls.sort_unstable_by_key(|fall| (std::cmp::Reverse(fall.round), fall.gladiator));
    }

    /// From first place to last, and by number within a place. [`settle`](Self::settle) first.
    pub fn ranked(&self) -> impl Iterator<Item = Standing> + Clone {
        let Self { kills, fallen, falls } = self;
        let line = |place, gladiator: AgentId, fall| Standing {
            place,
            gladiator,
            fall,
            kills: kills[gladiator.index()],
        };
        let living = (0..kills.len() as u32).map(AgentId).filter(|id| !fallen[id.index()]);
        let dead = placed(falls, (kills.len() - falls.len()) as u32);
        living
            .map(move |id| line(1, id, None))
            .chain(dead.map(move |(place, fall)| line(place, fall.gladiator, Some(fall))))
    }
}

/// The place of each of the last falls, given latest first, when `survivors` outlived them all.
pub fn placed(falls: &[Fall], survivors: u32) -> impl Iterator<Item = (u32, Fall)> + Clone {
    let rounds = falls.chunk_by(|one, other| one.round == other.round);
    let places = rounds.scan(survivors + 1, |next, round| {
        Some((std::mem::replace(next, *next + round.len() as u32), round))
    });
    places.flat_map(|(place, round)| round.iter().map(move |&fall| (place, fall)))
}
