//! The page of a duel.

use std::collections::VecDeque;
use std::io::Write;

use serde::{Serialize, Serializer};

use super::RepeatCommand;
use super::shell::{Assets, Page, web};
use crate::duel::{ARENA_SIZE, Action, Duel, Forecast, Odds, Side, Square, Status, Summary, Turn};
use crate::record::View;
use crate::record::duel::Opening;
use crate::view::Halt;
use crate::view::duel::story::{self, Sentence};
use crate::view::style::counted;

/// Of a longer duel, this many turns are kept at each end.
const TURNS_AT_EACH_END: usize = 4000;

const ASSETS: Assets = Assets {
    template: include_str!("web/duel/page.html"),
    styles: web!["shared/player.css", "duel/page.css", "duel/arena.css"],
    scripts: web![
        "shared/player.js",
        "duel/data.js",
        "duel/arena.js",
        "duel/panel.js",
        "duel/odds.js",
        "duel/main.js",
    ],
};

/// A view that writes a duel's page to `out` when the duel ends.
pub fn duel<'a>(opening: &Opening, out: impl Write + 'a) -> Box<dyn View<Duel> + 'a> {
    let forecast = opening.forecast();
    let data = Data {
        size: ARENA_SIZE,
        orc: FighterData::new(Side::Orc),
        knight: FighterData::new(Side::Knight),
        opening: story::opening(opening),
        odds: forecast.odds(),
        frames: Frames::default(),
        ending: Vec::new(),
        winner: None,
    };
    Box::new(DuelPage {
        seed: opening.seed,
        command: RepeatCommand::new(&opening.command),
        forecast,
        data,
        out,
    })
}

struct DuelPage<W> {
    seed: Option<u64>,
    command: RepeatCommand,
    forecast: Forecast,
    data: Data,
    out: W,
}

/// See `web/duel/data.js`.
#[derive(Serialize)]
struct Data {
    size: u8,
    orc: FighterData,
    knight: FighterData,
    opening: String,
    odds: Option<Odds>,
    frames: Frames,
    ending: Vec<String>,
    winner: Option<Side>,
}

#[derive(Serialize)]
struct FighterData {
    start: Status,
    /// The squares that it can strike, as steps east and north.
    reach: Vec<(i8, i8)>,
    strength: u32,
    /// Each potion that it drank, with the turn.
    drinks: Vec<(String, u64)>,
}

impl FighterData {
    fn new(side: Side) -> Self {
        let blow = side.build().blow;
        let middle = Square { x: ARENA_SIZE / 2, y: ARENA_SIZE / 2 };
        let squares = (0..ARENA_SIZE).flat_map(|x| (0..ARENA_SIZE).map(move |y| Square { x, y }));
        let reach = squares
            .filter(|&square| middle.reaches(square, blow.reach))
            .map(|square| (square.x as i8 - middle.x as i8, square.y as i8 - middle.y as i8))
            .collect();
        Self { start: Status::at_start(side), reach, strength: blow.strength, drinks: Vec::new() }
    }
}

fn words(sentences: Vec<Sentence>) -> Vec<String> {
    sentences.into_iter().map(|(_, words)| words).collect()
}

/// The first and the last turns, each with the odds after it.
#[derive(Default)]
struct Frames {
    first: Vec<(Turn, Option<Odds>)>,
    last: VecDeque<(Turn, Option<Odds>)>,
}

impl Frames {
    fn add(&mut self, turn: Turn, odds: Option<Odds>) {
        if self.first.len() < TURNS_AT_EACH_END {
            return self.first.push((turn, odds));
        }
        if self.last.len() == TURNS_AT_EACH_END {
            self.last.pop_front();
        }
        self.last.push_back((turn, odds));
    }
}

impl Serialize for Frames {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        #[derive(Serialize)]
        struct Frame<'a> {
            #[serde(flatten)]
            turn: &'a Turn,
            odds: Option<Odds>,
            story: Vec<String>,
        }
        let kept = self.first.iter().chain(&self.last);
        serializer.collect_seq(kept.map(|(turn, odds)| Frame {
            turn,
            odds: *odds,
            story: words(story::turn(turn)),
        }))
    }
}

impl<W: Write> View<Duel> for DuelPage<W> {
    fn event(&mut self, _: u64, turn: &Turn) -> Result<(), Halt> {
        let Data { orc, knight, frames, .. } = &mut self.data;
        if let Action::Drank { potion } = &turn.action {
            let fighter = if turn.side == Side::Orc { orc } else { knight };
            fighter.drinks.push((potion.clone(), turn.number));
        }
        frames.add(turn.clone(), self.forecast.follow(turn));
        Ok(())
    }

    fn end(&mut self, summary: &Summary) -> Result<(), Halt> {
        self.data.ending = words(story::ending(summary));
        self.data.winner = summary.result.winner();
        let seed = self.seed.map(|seed| format!("seed {seed}"));
        let facts = seed.into_iter().chain([counted(summary.turns, "turn")]).collect();
        let title = "The Orc against the Knight".to_owned();
        let page = Page { assets: &ASSETS, title, facts, command: &self.command };
        Ok(page.write(&self.data, &mut self.out)?)
    }
}
