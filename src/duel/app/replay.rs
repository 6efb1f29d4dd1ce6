//! `replay`, for a duel's record.

use super::DuelGame;
use super::page::inputs::DuelFiles;
use super::play::{Turns, built_in};
use super::record::{self, Reader};
use super::text::Detail as DuelDetail;
use super::views::DuelViews;
use crate::app::flags::{Detail, Format};
use crate::app::record::{Fault, Lines};
use crate::app::replay::{Records, Replay};
use crate::app::{Console, Failure};
use crate::duel::Side;
use crate::input::Problem;

impl Records for DuelGame {
    fn check(&self, lines: &mut Lines) -> Result<u64, Fault> {
        record::check(lines)
    }

    fn show(
        &self,
        lines: Lines,
        _: &mut dyn FnMut() -> Result<Lines, Failure>,
        Replay { story, display, .. }: &Replay,
        console: &Console,
    ) -> Result<(), Failure> {
        let follows = !story.follow.is_empty() || story.follow_winner || story.during.is_given();
        let adds = story.explain || story.standings || story.forecast;
        if display.format == Format::Csv || story.log == Some(Detail::Rounds) || follows || adds {
            let flags = "--format csv, --log rounds, --follow, --follow-winner, --during, --forecast, --explain and --standings";
            return Err(
                Problem::new(format!("{flags} are for tournaments, and this is a duel")).into()
            );
        }
        let log = story.log.map(|detail| match detail {
            Detail::All => DuelDetail::All,
            Detail::Deaths | Detail::Rounds => DuelDetail::Blows,
            Detail::None => DuelDetail::None,
        });
        let reader = Reader::new(lines)?;
        let setup = &reader.setup().clone();
        let is_built_in = Side::BOTH.into_iter().all(|side| {
            setup
                .game
                .commands(side)
                .map(ToString::to_string)
                .eq(built_in(side).to_string().lines())
        });
        let files = DuelFiles { is_built_in, ..DuelFiles::default() };
        let factory = &DuelViews { setup, log, names: [None, None], files, display, console };
        Turns::Read(reader.into()).play(factory, None)
    }
}
