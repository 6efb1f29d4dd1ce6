//! The views of a tournament, for `run` and for `replay`.

use clap::Args;

use super::{Opened, Show, ViewFactory};
use crate::cli::display::Format;
use crate::cli::output::{self, OutputFile};
use crate::cli::{Failure, interrupt};
use crate::dome::Tournament;
use crate::input::Problem;
use crate::input::number::grouped;
use crate::record::View;
use crate::record::dome::{Opening, SummaryWriter, Totals, Writer};
use crate::view::dome::{Detail, Text, TextOptions, Trace};
use crate::view::page;
use crate::view::watch::{LiveTournament, Setup};

/// Above this many gladiators the text tells only of rounds, unless it is asked for more.
const MOST_TOLD_IN_FULL: u32 = 1000;

#[derive(Args)]
pub struct StoryFlags {
    /// How much the text tells [default: all up to 1,000 gladiators, rounds above]
    #[arg(long, value_name = "DETAIL")]
    log: Option<Detail>,

    /// Tell one gladiator's story
    #[arg(long, value_name = "NAME")]
    follow: Option<String>,

    /// Show each strike shrinking layer by layer
    #[arg(long)]
    explain: bool,

    /// Add everyone's place, round of death, killer and kills to the summary
    #[arg(long)]
    standings: bool,
}

impl StoryFlags {
    pub fn any_given(&self) -> bool {
        self.log.is_some() || self.follow.is_some() || self.explain || self.standings
    }

    fn options(&self, show: &Show<Tournament>) -> Result<TextOptions, Problem> {
        let Self { log, ref follow, explain, standings } = *self;
        let roster = show.opening.game.roster();
        let in_full = roster.len() <= MOST_TOLD_IN_FULL || follow.is_some() || explain;
        let detail = log.unwrap_or(if in_full { Detail::All } else { Detail::Rounds });
        Ok(TextOptions {
            detail: if show.display.watch.watch { Detail::None } else { detail },
            follow: follow.as_deref().map(|name| roster.find(name)).transpose()?,
            explain,
            standings,
            pace: show.display.pace,
            palette: show.console.palette,
            stop: show.console.stop.clone(),
        })
    }
}

impl ViewFactory<Tournament> for StoryFlags {
    fn printed(&self, show: &Show<Tournament>) -> Result<Box<dyn View<Tournament>>, Failure> {
        let (opening, options, out) = (show.opening, self.options(show)?, output::stdout());
        Ok(match show.display.format {
            Format::Text => Box::new(Text::new(opening, options, out)?),
            Format::Jsonl => Box::new(Writer::new(opening, self.standings, out)?),
            Format::Json => Box::new(SummaryWriter::new(opening, self.standings, out)?),
        })
    }

    fn record<'a>(&self, opening: &Opening, file: &'a mut OutputFile) -> Opened<'a, Tournament> {
        Ok(Box::new(Writer::new(opening, false, file)?))
    }

    fn page<'a>(&self, opening: &Opening, file: &'a mut OutputFile) -> Opened<'a, Tournament> {
        page::tournament(opening, file)
    }

    fn live(&self, opening: &Opening, setup: Setup) -> Opened<'static, Tournament> {
        Ok(Box::new(LiveTournament::new(opening, setup)?))
    }

    fn diagnostics(&self, show: &Show<Tournament>) -> Option<Box<dyn View<Tournament>>> {
        Some(Box::new(Trace::new(show.opening)?))
    }
}

/// Leaves word of where the tournament stands, in case of Ctrl-C.
pub fn note_standing(opening: &Opening, totals: &Totals) {
    let (living, all) = (grouped(totals.living), grouped(opening.game.roster().len()));
    interrupt::if_interrupted_say(format!(
        "after round {}, with {living} of {all} gladiators alive (seed {})",
        totals.round, opening.seed
    ));
}
