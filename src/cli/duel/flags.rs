//! The flags that `duel`, `league` and `coach` share.

use std::path::Path;

use clap::{Args, ValueEnum};

use crate::cli::Console;
use crate::cli::flags::{CommandLine, RulesFlags};
use crate::duel::{Cut, Rules, Script, Side};
use crate::input::Error;

#[derive(Args)]
#[command(mut_arg("rules", |flag| flag.help(RULES_HELP)), mut_arg("set", |flag| flag.help(SET_HELP)))]
pub struct DuelRulesFlags {
    #[command(flatten)]
    flags: RulesFlags,
}

const RULES_HELP: &str =
    "A rules file; it changes only the keys it names (see `ultradome rules --game duel`)";
const SET_HELP: &str = "Change one rule, such as orc.hp=8; repeats, and wins over the file";

impl DuelRulesFlags {
    pub fn rules(&self) -> Result<Rules, Error> {
        duel_rules(&self.flags)
    }

    pub fn file(&self) -> Option<&Path> {
        self.flags.file()
    }

    pub fn append_to(&self, command: &mut CommandLine) {
        self.flags.append_to(command);
    }
}

pub fn duel_rules(flags: &RulesFlags) -> Result<Rules, Error> {
    let mut draft = flags.file().iter().try_fold(Rules::draft(), |draft, path| draft.read(path))?;
    for setting in flags.settings("orc.hp=8") {
        let (key, value) = setting?;
        draft = draft.set(key, value)?;
    }
    draft.finish()
}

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
