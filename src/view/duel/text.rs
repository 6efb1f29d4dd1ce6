//! The duel as text: after every command the grid, what happened, and the score.

use std::io::{self, Write};
use std::time::Duration;

use super::story::{self, Sentence};
use super::{initial, tone_of};
use crate::agency::Stop;
use crate::duel::{ARENA_SIZE, Duel, Side, Square, Status, Summary, Turn};
use crate::record::duel::Opening;
use crate::view::style::{Palette, Tone};
use crate::view::{Halt, View, pause};

pub struct Log<W> {
    out: W,
    palette: Palette,
    seed: Option<u64>,
    /// The pause after each command, and what cuts it short.
    pace: Option<(Duration, Stop)>,
    /// The line between two rows of the grid.
    rule: String,
}

impl<W: Write> Log<W> {
    /// Tells the whole duel.
    pub fn new(opening: &Opening, out: W, palette: Palette) -> io::Result<Self> {
        let mut log = Self::of_the_ending(opening, out, palette);
        writeln!(log.out, "{}\n", story::opening(opening))?;
        Ok(log)
    }

    /// For a duel whose turns were shown elsewhere.
    pub fn of_the_ending(opening: &Opening, out: W, palette: Palette) -> Self {
        let rule = "+---".repeat(ARENA_SIZE.into()) + "+";
        Self { out, palette, seed: opening.seed, pace: None, rule }
    }

    pub fn paced(self, pace: Option<Duration>, stop: &Stop) -> Self {
        Self { pace: pace.map(|length| (length, stop.clone())), ..self }
    }

    fn grid(&mut self, turn: &Turn) -> io::Result<()> {
        let (faint, plain) = self.palette.codes(Tone::Faint);
        let mut grid = format!("{faint}{}{plain}\n", self.rule);
        for y in (0..ARENA_SIZE).rev() {
            grid += &faint;
            for x in 0..ARENA_SIZE {
                let stands_here = |side: &Side| turn.status(*side).square() == Square { x, y };
                match Side::BOTH.into_iter().find(stands_here) {
                    Some(side) => {
                        let letter = self.palette.paint(Tone::Strong, initial(side));
                        let letter = self.palette.paint(tone_of(side), letter);
                        grid += &format!("|{plain} {letter} {faint}");
                    }
                    None => grid += "|   ",
                }
            }
            grid.extend(["|", &plain, "\n", &faint, &self.rule, &plain, "\n"]);
        }
        self.out.write_all(grid.as_bytes())
    }

    fn tell(&mut self, sentences: Vec<Sentence>) -> io::Result<()> {
        sentences.into_iter().try_for_each(|(tone, words)| match tone {
            Some(tone) => writeln!(self.out, "{}", self.palette.paint(tone, words)),
            None => writeln!(self.out, "{words}"),
        })
    }

    fn scores(&mut self, knight: &Status, orc: &Status) -> io::Result<()> {
        [(Side::Knight, knight), (Side::Orc, orc)].into_iter().try_for_each(|(side, status)| {
            let name = self.palette.paint(tone_of(side), side);
            writeln!(self.out, "{name}: {}", story::score(status))
        })
    }
}

impl<W: Write> View<Duel> for Log<W> {
    fn event(&mut self, _: u64, turn: &Turn) -> Result<(), Halt> {
        let sentences = story::turn(turn);
        let Some(command) = &turn.command else {
            if !sentences.is_empty() {
                self.tell(sentences)?;
                writeln!(self.out)?;
            }
            return Ok(());
        };
        let heading = format!("Turn {}, the {}'s {command}", turn.number, turn.side);
        writeln!(self.out, "{}", self.palette.paint(Tone::Strong, heading))?;
        self.grid(turn)?;
        self.tell(sentences)?;
        self.scores(&turn.knight, &turn.orc)?;
        writeln!(self.out)?;
        if let Some((length, stop)) = &self.pace {
            self.out.flush()?;
            pause(*length, stop)?;
        }
        Ok(())
    }

    fn end(&mut self, summary: &Summary) -> Result<(), Halt> {
        self.tell(story::ending(summary))?;
        let seed = self.seed.map(|seed| format!("Play it again with --seed {seed}"));
        self.tell(seed.map(|words| (Some(Tone::Faint), words)).into_iter().collect())?;
        Ok(self.out.flush()?)
    }
}
