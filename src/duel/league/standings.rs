//! From the odds of all pairings to a ranking.

use serde::Serialize;

use super::Entrant;
use crate::duel::{Odds, Side};

/// Scores closer than this differ only by rounding, and share a place.
const SAME_SCORE: f64 = 1e-12;

/// One side's mean chances over its opponents.
#[derive(Debug, Clone, Copy, PartialEq, Serialize)]
pub(crate) struct Chances {
    pub win: f64,
    pub draw: f64,
    pub loss: f64,
}

impl Chances {
    /// `None` if there are no duels.
    pub fn mean(side: Side, duels: &[Odds]) -> Option<Self> {
        let mean = |chance: &dyn Fn(&Odds) -> f64| {
            let mut chances: Vec<_> = duels.iter().map(chance).collect();
            // A sum of floats depends on their order, which must not follow the entrants' names.
            chances.sort_unstable_by(f64::total_cmp);
            chances.iter().sum::<f64>() / chances.len() as f64
        };
        (!duels.is_empty()).then(|| Self {
            win: mean(&|odds| odds.of(side)),
            draw: mean(&|odds| odds.draw),
            loss: mean(&|odds| odds.of(side.other())),
        })
    }
}

#[derive(Serialize)]
pub(crate) struct Standing<'a> {
    /// From 1. Equal scores share a place.
    pub place: usize,
    pub name: &'a str,
    /// The mean of both sides' chances of winning.
    pub score: f64,
    /// `None` for a side that is missing or has no opponent.
    pub orc: Option<Chances>,
    pub knight: Option<Chances>,
    /// Its place among the entrants.
    #[serde(skip)]
    pub index: usize,
}

impl Standing<'_> {
    pub fn of(&self, side: Side) -> Option<Chances> {
        [self.orc, self.knight][side as usize]
    }
}

pub(super) fn rank<'a>(
    entrants: &'a [Entrant],
    pairings: &[Vec<Option<Odds>>],
) -> Vec<Standing<'a>> {
    let standing = |(index, entrant): (usize, &'a Entrant)| {
        let as_orc: Vec<_> = pairings[index].iter().flatten().copied().collect();
        let as_knight: Vec<_> = pairings.iter().filter_map(|row| row[index]).collect();
        let (orc, knight) =
            (Chances::mean(Side::Orc, &as_orc), Chances::mean(Side::Knight, &as_knight));
        let win = |side: Option<Chances>| side.map_or(0.0, |chances| chances.win);
        let score = win(orc).midpoint(win(knight));
        Standing { place: 0, name: &entrant.name, score, orc, knight, index }
    };
    let mut standings: Vec<_> = entrants.iter().enumerate().map(standing).collect();
    standings.sort_by(|one, other| other.score.total_cmp(&one.score));
    let mut place = 1;
    for tied in standings.chunk_by_mut(|one, next| one.score - next.score < SAME_SCORE) {
        tied.sort_by_key(|standing| standing.index);
        tied.iter_mut().for_each(|standing| standing.place = place);
        place += tied.len();
    }
    standings
}
