//! The views of a duel, for `duel` and for `replay`.

use std::path::Path;

use crate::cli::command_line::CommandLine;
use crate::cli::display::Format;
use crate::cli::output::{self, OutputFile};
use crate::cli::show::{Opened, Show, ViewFactory};
use crate::cli::{Failure, interrupt};
use crate::duel::{Duel, Summary, Turn};
use crate::input::number::grouped;
use crate::record::duel::{Opening, Writer, write_end};
use crate::record::{Halt, View};
use crate::view::duel::Log;
use crate::view::page;
use crate::view::watch::{LiveDuel, Setup};

pub struct DuelViews;

impl ViewFactory<Duel> for DuelViews {
    fn printed(&self, show: &Show<Duel>) -> Result<Box<dyn View<Duel>>, Failure> {
        let Show { opening, display, console, .. } = *show;
        let (mut out, seed) = (output::stdout(), opening.seed);
        Ok(match display.format {
            Format::Text if display.watch.watch => {
                let mut log = Log::of_the_ending(opening, out, console.palette);
                Box::new(OnlyTheEnd(move |summary: &Summary| log.end(summary)))
            }
            Format::Text => {
                let log = Log::new(opening, out, console.palette)?;
                Box::new(log.paced(display.pace, &console.stop))
            }
            Format::Jsonl => Box::new(Writer::new(opening, out)?),
            Format::Json => Box::new(OnlyTheEnd(move |summary: &Summary| {
                Ok(write_end(summary, seed, &mut out)?)
            })),
        })
    }

    fn record<'a>(&self, opening: &Opening, file: &'a mut OutputFile) -> Opened<'a, Duel> {
        Ok(Box::new(Writer::new(opening, file)?))
    }

    fn page<'a>(&self, opening: &Opening, file: &'a mut OutputFile) -> Opened<'a, Duel> {
        Ok(page::duel(opening, file))
    }

    fn live(&self, opening: &Opening, setup: Setup) -> Opened<'static, Duel> {
        Ok(Box::new(LiveDuel::new(opening, setup)))
    }
}

/// The command that plays a duel again. The built-in pair has no `scripts`.
pub fn command(duel: &Duel, seed: Option<u64>, scripts: &[&Path]) -> String {
    let mut command = CommandLine::new("duel");
    scripts.iter().for_each(|script| command.file(script));
    seed.iter().for_each(|seed| command.flag("--seed", seed));
    if let Some(first) = duel.fixed_first {
        command.flag("--first", first.to_string().to_lowercase());
    }
    if let Some(dice) = &duel.loaded_dice {
        command.flag("--dice", dice.iter().map(u8::to_string).collect::<Vec<_>>().join(","));
    }
    command.finish()
}

/// Shows a turn unless a signal has come, and leaves word of where the duel stands in case one does.
pub fn show_turn(turn: &Turn, show: &Show<Duel>, views: &mut impl View<Duel>) -> Result<(), Halt> {
    if show.console.stop.is_requested() {
        return Err(Halt::Interrupted);
    }
    let seed = show.opening.seed.map(|seed| format!(" (seed {seed})")).unwrap_or_default();
    let (played, turns) = (grouped(turn.number), grouped(show.opening.turns()));
    interrupt::if_interrupted_say(format!("after turn {played} of {turns}{seed}"));
    views.event(turn.number, turn)
}

struct OnlyTheEnd<F>(F);

impl<F: FnMut(&Summary) -> Result<(), Halt>> View<Duel> for OnlyTheEnd<F> {
    fn event(&mut self, _: u64, _: &Turn) -> Result<(), Halt> {
        Ok(())
    }

    fn end(&mut self, summary: &Summary) -> Result<(), Halt> {
        self.0(summary)
    }
}
