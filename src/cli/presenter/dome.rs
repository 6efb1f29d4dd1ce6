//! The views of a tournament, for `run` and for `replay`.

use super::{Presenter, ViewFactory, ViewResult};
use crate::cli::flags::Format;
use crate::cli::output::{self, OutputFile};
use crate::cli::{Failure, interrupt};
use crate::dome::Tournament;
use crate::input::number::grouped;
use crate::record::View;
use crate::record::dome::{Setup, SummaryWriter, Totals, Writer};
use crate::view::dome::{StandingsCsv, Text, TextOptions, Trace};
use crate::view::page;
use crate::view::watch::{LiveOptions, LiveTournament};

impl ViewFactory<Tournament> for TextOptions {
    fn printed(
        &self,
        presenter: &Presenter<Tournament>,
    ) -> Result<Box<dyn View<Tournament>>, Failure> {
        let (setup, options, mut out) = (presenter.setup, self.clone(), output::stdout());
        Ok(match presenter.display.format {
            Format::Text => Box::new(Text::new(setup, options, out)?),
            Format::Jsonl => Box::new(Writer::new(setup, self.standings, out)?),
            Format::Json => Box::new(SummaryWriter::new(setup, self.standings, out)?),
            Format::Csv => {
                output::start_csv(&mut out)?;
                Box::new(StandingsCsv::new(&setup.game, out)?)
            }
        })
    }

    fn record<'a>(&self, setup: &Setup, file: &'a mut OutputFile) -> ViewResult<'a, Tournament> {
        Ok(Box::new(Writer::new(setup, false, file)?))
    }

    fn page<'a>(&self, setup: &Setup, file: &'a mut OutputFile) -> ViewResult<'a, Tournament> {
        page::tournament(setup, file)
    }

    fn live(&self, setup: &Setup, options: LiveOptions) -> ViewResult<'static, Tournament> {
        Ok(Box::new(LiveTournament::new(setup, options)?))
    }

    fn diagnostics(&self, presenter: &Presenter<Tournament>) -> Option<Box<dyn View<Tournament>>> {
        Some(Box::new(Trace::new(presenter.setup, &self.follow)?))
    }
}

/// Records where the tournament stands, for the message that a signal prints.
pub fn note_progress(setup: &Setup, totals: &Totals) {
    let (living, all) = (grouped(totals.living), grouped(setup.game.roster().len()));
    interrupt::if_interrupted_say(format!(
        "after round {}, with {living} of {all} gladiators alive (seed {})",
        totals.round, setup.seed
    ));
}
