//! Sets up the views of a tournament, for `run` and for `replay`.

use std::path::Path;

use clap::Args;

use super::display::{DisplayFlags, Format};
use super::output::{self, OutputFile};
use super::{Console, Failure, interrupt};
use crate::dome::Summary;
use crate::input::Problem;
use crate::input::number::grouped;
use crate::view::dome::{
    Audience, Detail, Json, Jsonl, Opening, Telling, Text, Totals, Trace, View,
};
use crate::view::page;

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
}

pub struct Show<'a> {
    pub opening: &'a Opening,
    pub display: &'a DisplayFlags,
    pub story: &'a StoryFlags,
    pub record: Option<&'a Path>,
    pub console: &'a Console,
}

impl Show<'_> {
    /// Opens the views, lets `play` show them the rounds, and saves the files if all went well.
    pub fn present(
        &self,
        play: impl FnOnce(&mut Audience<'_>) -> Result<Summary, Failure>,
    ) -> Result<(), Failure> {
        let Self { opening, display, console, .. } = *self;
        let mut record = OutputFile::create_if(self.record)?;
        let mut html = OutputFile::create_if(display.html.as_deref())?;
        let outlasts_viewer = record.is_some() || html.is_some();
        let mut audience = Audience { live: None, views: Vec::new(), outlasts_viewer };
        audience.views.push(self.printed_view()?);
        if let Some(file) = &mut record {
            audience.views.push(Box::new(Jsonl::new(opening, false, file)?));
        }
        if let Some(file) = &mut html {
            audience.views.push(page::tournament(opening, file)?);
        }
        if let Some(trace) = Trace::new(opening) {
            audience.views.push(Box::new(trace));
        }
        audience.live = display.watch.tournament(opening, display.pace, console)?;

        note_standing(opening, &opening.totals());
        let summary = play(&mut audience)?;
        audience.end(&summary)?;
        drop(audience);
        Ok(record.into_iter().chain(html).try_for_each(OutputFile::commit)?)
    }

    fn printed_view(&self) -> Result<Box<dyn View>, Failure> {
        let (opening, telling, out) = (self.opening, self.telling()?, output::stdout());
        Ok(match self.display.format {
            Format::Text => Box::new(Text::new(opening, telling, out)?),
            Format::Jsonl => Box::new(Jsonl::new(opening, telling.standings, out)?),
            Format::Json => Box::new(Json::new(opening, telling.standings, out)?),
        })
    }

    fn telling(&self) -> Result<Telling, Problem> {
        let StoryFlags { log, ref follow, explain, standings } = *self.story;
        let roster = self.opening.tournament.roster();
        let in_full = roster.len() <= MOST_TOLD_IN_FULL || follow.is_some() || explain;
        let detail = log.unwrap_or(if in_full { Detail::All } else { Detail::Rounds });
        Ok(Telling {
            detail: if self.display.watch.watch { Detail::None } else { detail },
            follow: follow.as_deref().map(|name| roster.find(name)).transpose()?,
            explain,
            standings,
            pace: self.display.pace,
            palette: self.console.palette,
            stop: self.console.stop.clone(),
        })
    }
}

/// Leaves word of where the tournament stands, in case of Ctrl-C.
pub fn note_standing(opening: &Opening, totals: &Totals) {
    let (living, all) = (grouped(totals.living), grouped(opening.tournament.roster().len()));
    interrupt::if_interrupted_say(format!(
        "after round {}, with {living} of {all} gladiators alive (seed {})",
        totals.round, opening.seed
    ));
}
