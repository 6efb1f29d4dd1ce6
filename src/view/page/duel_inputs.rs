//! The command at the foot of a duel's page or a league's, with the scripts and rules that it needs.

use std::path::Path;

use super::RepeatCommand;
use crate::duel::{Rules, Side};
use crate::record::duel::Setup;

/// The files that a duel was read from.
#[derive(Default)]
pub struct DuelFiles<'a> {
    /// `None` for a record, which keeps no names.
    pub scripts: Option<[&'a Path; 2]>,
    pub rules: Option<&'a Path>,
    /// The built-in scripts need no files.
    pub is_built_in: bool,
}

/// The command of `setup` with its inputs, written from what is played.
pub(super) fn repeat_command(setup: &Setup, files: &DuelFiles<'_>) -> RepeatCommand {
    let mut command = RepeatCommand::new("ultradome duel");
    for side in Side::BOTH.into_iter().filter(|_| !files.is_built_in) {
        let name = files.scripts.map(|paths| paths[side as usize].to_string_lossy());
        let text = setup.game.commands(side).map(|command| format!("{command}\n")).collect();
        let fallback = format!("{}.txt", side.key());
        command = command.with_argument(name.as_deref().unwrap_or(""), &fallback, text);
    }
    with_duel_rules(command.followed_by(setup.flags()), &setup.game.rules, files.rules)
}

/// Adds the flags that give these `rules`, with a file of them unless only `max_commands` is set.
pub(super) fn with_duel_rules(
    command: RepeatCommand,
    rules: &Rules,
    file: Option<&Path>,
) -> RepeatCommand {
    match rules.max_commands {
        _ if !rules.has_default_fight() => {
            let name = file.map(Path::to_string_lossy).unwrap_or_default();
            command.followed_by("--rules").with_argument(&name, "rules.toml", rules.to_string())
        }
        Some(most) => command.followed_by(&format!("--set max_commands={most}")),
        None => command,
    }
}
