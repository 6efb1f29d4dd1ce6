//! The flags that say what the text of a tournament tells.

use clap::Args;

use super::DisplayFlags;
use crate::agency::AgentId;
use crate::cli::{Console, Failure, output};
use crate::dome::{Roster, Summary};
use crate::input::Problem;
use crate::view::dome::{Detail, TextOptions, Trace};

/// Above this many gladiators the text tells only of rounds, unless it is asked for more.
const MAX_TOLD_IN_FULL: u32 = 1000;

#[derive(Args)]
pub struct TextFlags {
    /// How much the text tells [default: all up to 1,000 gladiators, rounds above]
    #[arg(long, value_name = "DETAIL")]
    pub log: Option<Detail>,

    /// Tell only this gladiator's story, in the text and in -vv; repeats
    #[arg(long, value_name = "NAME")]
    follow: Vec<String>,

    /// Follow whoever wins, which takes playing it twice
    #[arg(long)]
    pub follow_winner: bool,

    /// Show each strike shrinking layer by layer
    #[arg(long)]
    explain: bool,

    /// Add everyone's place, round of death, killer and kills to the summary
    #[arg(long, required_if_eq("format", "csv"))]
    standings: bool,
}

impl TextFlags {
    /// Whether any is given that means nothing for a duel.
    pub fn need_a_tournament(&self) -> bool {
        self.log == Some(Detail::Rounds) || self.follows() || self.explain || self.standings
    }

    fn follows(&self) -> bool {
        !self.follow.is_empty() || self.follow_winner
    }

    /// Finds those to follow, calling `look_ahead` if that takes the result. Warns of any flag that
    /// has no effect.
    pub fn options(
        &self,
        roster: &Roster,
        display: &DisplayFlags,
        console: &Console,
        look_ahead: impl FnOnce() -> Result<Summary, Failure>,
    ) -> Result<TextOptions, Failure> {
        let named = self.follow.iter().map(|name| roster.find(name));
        let mut follow = named.collect::<Result<Vec<_>, _>>()?;
        if self.follow_winner && (display.hides_text().is_none() || Trace::tells_turns()) {
            match look_ahead()?.winner {
                Some(winner) => follow.push(AgentId(winner.id)),
                None => console.warn(&Problem::new("--follow-winner: nobody wins this tournament")),
            }
        }
        let mut seen = std::collections::HashSet::new();
        follow.retain(|&id| seen.insert(id));

        let in_full = roster.len() <= MAX_TOLD_IN_FULL || !follow.is_empty() || self.explain;
        let detail = self.log.unwrap_or(if in_full { Detail::All } else { Detail::Rounds });
        let options = TextOptions {
            detail: if display.watch.watch { Detail::None } else { detail },
            follow,
            explain: self.explain,
            standings: self.standings,
            pace: display.pace,
            palette: console.palette,
            stop: console.stop.clone(),
        };
        self.warn_of_ignored(&options, display, console);
        Ok(options)
    }

    fn warn_of_ignored(&self, options: &TextOptions, display: &DisplayFlags, console: &Console) {
        let no_text = display.hides_text();
        let no_log = no_text.or(display.watch.watch.then_some("--watch"));
        let no_turns = no_log.or((!options.tells_turns()).then_some("this --log"));
        let no_story = no_text.filter(|_| !Trace::tells_turns());
        for (flag, is_given, cause) in [
            ("--log", self.log.is_some_and(|log| log != Detail::None), no_log),
            ("--follow", !self.follow.is_empty(), no_story),
            ("--follow-winner", self.follow_winner, no_story),
            ("--explain", self.explain, no_turns),
            ("--standings", self.standings, no_text.filter(|_| !output::is_printing())),
        ] {
            cause.filter(|_| is_given).inspect(|cause| console.warn_ignored(flag, cause));
        }
    }
}
