//! `ultradome duel`.

use clap::Args;

use super::{Console, Failure};

/// Play a scripted duel
#[derive(Args)]
pub struct Duel {}

impl Duel {
    pub fn execute(self, _: &Console) -> Result<(), Failure> {
        Err(Failure::running("`duel` is not built yet"))
    }
}

/// Shows a duel's record, whose `start` event is the current line.
pub fn replay(
    _: crate::record::Lines,
    _: &super::display::DisplayFlags,
    _: &Console,
) -> Result<(), Failure> {
    Err(Failure::running("`duel` is not built yet"))
}
