//! `ultradome replay`, for a duel's record.

use super::built_in;
use crate::cli::flags::DisplayFlags;
use crate::cli::presenter::Presenter;
use crate::cli::presenter::duel::{DuelViews, command, show_turn};
use crate::cli::{Console, Failure};
use crate::duel::Side;
use crate::record::Lines;
use crate::record::duel::Reader;
use crate::view::duel::Detail;
use crate::view::page::DuelFiles;

/// Shows a duel's record, whose `start` event is the current line.
pub fn replay(
    lines: Lines,
    log: Option<Detail>,
    display: &DisplayFlags,
    console: &Console,
) -> Result<(), Failure> {
    let mut reader = Reader::new(lines)?;
    let mut setup = reader.setup().clone();
    setup.command = command(&setup.game, setup.seed);
    let is_built_in = Side::BOTH.into_iter().all(|side| {
        setup.game.commands(side).map(ToString::to_string).eq(built_in(side).to_string().lines())
    });
    let files = DuelFiles { is_built_in, ..DuelFiles::default() };
    let presenter = Presenter { setup: &setup, display, record: None, console };
    presenter.present(&DuelViews { log, names: [None, None], files }, |views| {
        while let Some(turn) = reader.turn()? {
            show_turn(&turn, &presenter, views)?;
        }
        Ok(reader.end()?)
    })
}
