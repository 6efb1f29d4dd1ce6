//! `--explain`: a strike shrinking layer by layer.
//!
//! A fast shield forgets the order of its skins, so the order is gathered from the events, and the
//! game's own skins are asked what each lets through.

use std::io::Write;

use super::line_buffer::LineBuffer;
use super::story::{MARGIN, find};
use crate::agency::{AgentId, Error, memory};
use crate::dome::{Armour, Event, Strike, Tournament};
use crate::view::style::{Tone, counted, strike_tones};

/// A deeper shield's inner layers are told as one.
const MOST_LAYERS_TOLD: usize = 24;

pub struct Explainer {
    tournament: Tournament,
    /// One layer of each kind of skin, alone.
    samples: Vec<(&'static str, Armour)>,
    tones: Vec<(&'static str, Tone)>,
    /// The skins that each gladiator has taken, innermost first, as places in `samples`.
    taken: Vec<Vec<u8>>,
}

impl Explainer {
    pub fn new(tournament: &Tournament) -> Result<Self, Error> {
        let (rules, gladiators) = (tournament.rules(), tournament.roster().len());
        memory::ensure(u64::from(gladiators) * 64)?;
        let samples = rules.skins.iter().map(|kind| (kind.name, kind.wrap(Armour::default())));
        Ok(Self {
            tournament: tournament.clone(),
            samples: samples.collect(),
            tones: strike_tones(rules),
            taken: vec![Vec::new(); gladiators as usize],
        })
    }

    pub fn note(&mut self, event: &Event) {
        if let Event::Skin { gladiator, skin: Some(skin), .. } = *event {
            let place = self.place_of(skin);
            self.taken[gladiator.index()].extend(place);
        }
    }

    pub fn explain(&mut self, event: &Event, buffer: &mut LineBuffer<impl Write>) {
        let Event::Attack { hit: Some(hit), .. } = *event else { return };
        let (outermost, depth) = self.skins_of(hit.target);
        let mut strike = hit.strike;
        buffer.plain(MARGIN).paint(Tone::Faint, "└ ").plain(strike.strength);
        for &place in &outermost {
            let (name, sample) = &mut self.samples[usize::from(place)];
            strike = Strike { strength: sample.damage(strike), ..strike };
            let tone = find(&self.tones, name).filter(|_| *name == strike.kind);
            buffer.paint(*tone.unwrap_or(&Tone::Faint), format_args!(" → {name} skin "));
            buffer.plain(strike.strength);
        }
        let untold = match depth - outermost.len() {
            0 => String::new(),
            more => format!("{} and the ", counted(more as u64, "more skin")),
        };
        buffer.paint(Tone::Faint, format_args!(" → {untold}basic shield "));
        buffer.paint(Tone::Strong, hit.damage).plain("\n");
    }

    /// The outermost skins, from the outside in, and how many there are in all.
    fn skins_of(&self, id: AgentId) -> (Vec<u8>, usize) {
        let roster = self.tournament.roster();
        let entry = roster.entries().get(roster.entry_of(id));
        let (worn, taken) = (entry.map_or(&[][..], |entry| &entry.skins), &self.taken[id.index()]);
        let inner = worn.iter().rev().filter_map(|skin| self.place_of(skin));
        let skins = taken.iter().rev().copied().chain(inner);
        (skins.take(MOST_LAYERS_TOLD).collect(), worn.len() + taken.len())
    }

    fn place_of(&self, skin: &str) -> Option<u8> {
        self.samples.iter().position(|&(name, _)| name == skin).map(|place| place as u8)
    }
}
