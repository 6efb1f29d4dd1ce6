//! The views of a duel, for `duel` and for `replay`.

use super::{Presenter, ViewFactory, ViewResult};
use crate::cli::flags::Format;
use crate::cli::output::{self, OutputFile};
use crate::cli::{CommandLine, Failure, interrupt};
use crate::duel::{Duel, Summary, Turn};
use crate::input::number::grouped;
use crate::record::duel::{Setup, Writer, write_end};
use crate::record::{Halt, View};
use crate::view::duel::{Detail, Log, Names, Trace};
use crate::view::page::{self, DuelFiles};
use crate::view::watch::{LiveDuel, LiveOptions};

pub struct DuelViews<'a> {
    pub log: Option<Detail>,
    pub names: Names,
    pub files: DuelFiles<'a>,
}

impl ViewFactory<Duel> for DuelViews<'_> {
    fn printed(&self, presenter: &Presenter<Duel>) -> Result<Box<dyn View<Duel>>, Failure> {
        let Presenter { setup, display, console, .. } = *presenter;
        let (mut out, seed) = (output::stdout(), setup.seed);
        let hidden_by = display.hides_text().or(display.watch.watch.then_some("--watch"));
        if let Some(cause) = hidden_by.filter(|_| self.log.is_some_and(|log| log != Detail::None)) {
            console.warn_ignored("--log", cause);
        }
        Ok(match display.format {
            Format::Text => {
                let detail = if display.watch.watch { Some(Detail::None) } else { self.log };
                let log = Log::new(setup, detail.unwrap_or_default(), out, console.palette)?;
                Box::new(log.paced(display.pace, &console.stop))
            }
            Format::Jsonl => Box::new(Writer::new(setup, out)?),
            Format::Json | Format::Csv => Box::new(OnlyTheEnd(move |summary: &Summary| {
                Ok(write_end(summary, seed, &mut out)?)
            })),
        })
    }

    fn record<'a>(&self, setup: &Setup, file: &'a mut OutputFile) -> ViewResult<'a, Duel> {
        Ok(Box::new(Writer::new(setup, file)?))
    }

    fn page<'a>(&self, setup: &Setup, file: &'a mut OutputFile) -> ViewResult<'a, Duel> {
        Ok(page::duel(setup, &self.names, &self.files, file))
    }

    fn live(&self, setup: &Setup, options: LiveOptions) -> ViewResult<'static, Duel> {
        Ok(Box::new(LiveDuel::new(setup, &self.names, options)))
    }

    fn diagnostics(&self, presenter: &Presenter<Duel>) -> Option<Box<dyn View<Duel>>> {
        Some(Box::new(Trace::new(presenter.setup)))
    }
}

/// The command that gives the same coin and dice. The page adds the scripts and the rules.
pub fn command(duel: &Duel, seed: Option<u64>) -> String {
    let mut command = CommandLine::new("duel");
    seed.iter().for_each(|seed| command.flag("--seed", seed));
    if let Some(first) = duel.fixed_first {
        command.flag("--first", first.key());
    }
    if let Some(dice) = &duel.loaded_dice {
        command.flag("--dice", dice.iter().map(u8::to_string).collect::<Vec<_>>().join(","));
    }
    command.finish()
}

/// Shows a turn unless a signal has come, and leaves word of where the duel stands in case one does.
pub fn show_turn(
    turn: &Turn,
    presenter: &Presenter<Duel>,
    views: &mut impl View<Duel>,
) -> Result<(), Halt> {
    if presenter.console.stop.is_requested() {
        return Err(Halt::Interrupted);
    }
    let seed = presenter.setup.seed.map(|seed| format!(" (seed {seed})")).unwrap_or_default();
    let (played, turns) = (grouped(turn.number), grouped(presenter.setup.turns()));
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
