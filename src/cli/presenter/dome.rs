//! The views of a tournament, for `run` and for `replay`.

use super::{Presenter, ViewFactory, ViewResult};
use crate::cli::flags::Format;
use crate::cli::output::{self, OutputFile};
use crate::cli::{Failure, interrupt};
use crate::dome::Tournament;
use crate::input::number::grouped;
use crate::record::View;
use crate::record::dome::{Opening, SummaryWriter, Totals, Writer};
use crate::view::dome::{StandingsCsv, Text, TextOptions, Trace};
use crate::view::page;
use crate::view::watch::{LiveTournament, Setup};

impl ViewFactory<Tournament> for TextOptions {
    fn printed(
        &self,
        presenter: &Presenter<Tournament>,
    ) -> Result<Box<dyn View<Tournament>>, Failure> {
        let (opening, options, mut out) = (presenter.opening, self.clone(), output::stdout());
        Ok(match presenter.display.format {
            Format::Text => Box::new(Text::new(opening, options, out)?),
            Format::Jsonl => Box::new(Writer::new(opening, self.standings, out)?),
            Format::Json => Box::new(SummaryWriter::new(opening, self.standings, out)?),
            Format::Csv => {
                output::start_csv(&mut out)?;
                Box::new(StandingsCsv::new(&opening.game, out)?)
            }
        })
    }

    fn record<'a>(
        &self,
        opening: &Opening,
        file: &'a mut OutputFile,
    ) -> ViewResult<'a, Tournament> {
        Ok(Box::new(Writer::new(opening, false, file)?))
    }

    fn page<'a>(&self, opening: &Opening, file: &'a mut OutputFile) -> ViewResult<'a, Tournament> {
        page::tournament(opening, file)
    }

    fn live(&self, opening: &Opening, setup: Setup) -> ViewResult<'static, Tournament> {
        Ok(Box::new(LiveTournament::new(opening, setup)?))
    }

    fn diagnostics(&self, presenter: &Presenter<Tournament>) -> Option<Box<dyn View<Tournament>>> {
        Some(Box::new(Trace::new(presenter.opening, &self.follow)?))
    }
}

/// Records where the tournament stands, for the message that a signal prints.
pub fn note_progress(opening: &Opening, totals: &Totals) {
    let (living, all) = (grouped(totals.living), grouped(opening.game.roster().len()));
    interrupt::if_interrupted_say(format!(
        "after round {}, with {living} of {all} gladiators alive (seed {})",
        totals.round, opening.seed
    ));
}
