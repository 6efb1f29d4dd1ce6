//! The arguments that `duel` and `coach` share: a script, and a side.

use std::path::Path;

use clap::ValueEnum;

use crate::cli::Console;
use crate::duel::{Cut, Rules, Script, Side};
use crate::input::Error;

/// Reads a script and cuts it to the rules' `max_commands`, with a warning if that takes any off.
pub fn read_script(
    path: &Path,
    rules: &Rules,
    console: &Console,
) -> Result<(Script, Option<Cut>), Error> {
    let mut script = Script::read(path)?;
    let cut = script.cut(rules);
    cut.iter().for_each(|cut| console.warn(&cut.warning(path)));
    Ok((script, cut))
}

#[derive(Clone, Copy, ValueEnum)]
pub enum SideName {
    Orc,
    Knight,
}

impl From<SideName> for Side {
    fn from(name: SideName) -> Self {
        Self::BOTH[name as usize]
    }
}
