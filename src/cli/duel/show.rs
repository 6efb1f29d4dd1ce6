//! Sets up the views of a duel, played or replayed, and shows them all the same things.

use std::path::Path;

use crate::cli::display::{DisplayFlags, Format};
use crate::cli::flags::CommandLine;
use crate::cli::output::{self, OutputFile};
use crate::cli::{Console, Failure, interrupt};
use crate::duel::{Summary, Turn};
use crate::input::number::grouped;
use crate::record::duel::{Writer, write_end};
use crate::view::duel::{Log, Opening, View};
use crate::view::{Audience, Halt, page};

pub struct Show<'a> {
    pub opening: &'a Opening,
    /// The names of the two script files; none for the built-in pair.
    pub scripts: &'a [&'a Path],
    pub display: &'a DisplayFlags,
    pub record: Option<&'a Path>,
    pub console: &'a Console,
}

impl Show<'_> {
    /// Opens the views, lets `play` show them the turns, and saves the files if all went well.
    pub fn present(
        &self,
        play: impl FnOnce(&mut dyn View) -> Result<Summary, Failure>,
    ) -> Result<(), Failure> {
        let Self { opening, display, console, .. } = *self;
        let mut record = OutputFile::create_if(self.record)?;
        let mut html = OutputFile::create_if(display.html.as_deref())?;
        let outlasts_viewer = record.is_some() || html.is_some();
        let mut views: Vec<Box<dyn View>> = Vec::new();
        if let Some(file) = &mut record {
            views.push(Box::new(Writer::new(opening, file)?));
        }
        if let Some(file) = &mut html {
            views.push(page::duel(opening, &self.command(), file));
        }
        views.push(self.printed_view()?);
        let live = display.watch.duel(opening, display.pace, console)?;

        let audience = Audience { live, views, outlasts_viewer };
        let mut stage = Stage { show: self, audience };
        let ended = play(&mut stage).and_then(|summary| Ok(stage.end(&summary)?));
        drop(stage);
        ended?;
        Ok(record.into_iter().chain(html).try_for_each(OutputFile::commit)?)
    }

    fn printed_view(&self) -> Result<Box<dyn View>, Failure> {
        let Self { opening, display, console, .. } = *self;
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

    /// The command that plays this duel again.
    fn command(&self) -> String {
        let (Opening { duel, seed, .. }, mut command) = (self.opening, CommandLine::new("duel"));
        self.scripts.iter().for_each(|script| command.file(script));
        seed.iter().for_each(|seed| command.flag("--seed", seed));
        if let Some(first) = duel.fixed_first {
            command.flag("--first", first.to_string().to_lowercase());
        }
        if let Some(dice) = &duel.loaded_dice {
            command.flag("--dice", dice.iter().map(u8::to_string).collect::<Vec<_>>().join(","));
        }
        command.finish()
    }

    /// Leaves word of where the duel stands, in case of Ctrl-C.
    fn note_standing(&self, played: u64) {
        let seed = self.opening.seed.map(|seed| format!(" (seed {seed})")).unwrap_or_default();
        let (played, turns) = (grouped(played), grouped(self.opening.turns()));
        interrupt::if_interrupted_say(format!("after turn {played} of {turns}{seed}"));
    }
}

struct OnlyTheEnd<F>(F);

impl<F: FnMut(&Summary) -> Result<(), Halt>> View for OnlyTheEnd<F> {
    fn turn(&mut self, _: &Turn) -> Result<(), Halt> {
        Ok(())
    }

    fn end(&mut self, summary: &Summary) -> Result<(), Halt> {
        self.0(summary)
    }
}

/// Passes each turn on to the audience, unless Ctrl-C has come.
struct Stage<'a> {
    show: &'a Show<'a>,
    audience: Audience<dyn View + 'a>,
}

impl View for Stage<'_> {
    fn turn(&mut self, turn: &Turn) -> Result<(), Halt> {
        if self.show.console.stop.is_requested() {
            return Err(Halt::Interrupted);
        }
        self.show.note_standing(turn.number);
        self.audience.show(|view| view.turn(turn))
    }

    fn end(&mut self, summary: &Summary) -> Result<(), Halt> {
        self.audience.show_last(|view| view.end(summary))
    }
}
