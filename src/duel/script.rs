//! A parsed script: commands, not yet any fighter's.

use std::fmt;
use std::path::Path;
use std::str::FromStr;
use std::sync::Arc;

use super::command::BoundCommand;
use super::{Command, Language, Rules, Side};
use crate::input::number::grouped;
use crate::input::{Error, Problem, Text};

/// A list of commands. It displays as a script file in the standard spelling.
///
/// [`read`](Self::read) and [`str::parse`] take the standard commands; a [`Language`] can take more.
#[derive(Clone, Default)]
pub struct Script {
    pub(super) commands: Vec<Arc<dyn Command>>,
    /// The line of the file, from 1, on which each command stands.
    pub(super) lines: Vec<u32>,
    /// Whether its language has more than the standard commands.
    pub(super) is_custom: bool,
}

impl Script {
    /// Reads a script file.
    ///
    /// # Errors
    ///
    /// If the file cannot be read, and as for [`Language::parse`].
    pub fn read(path: impl AsRef<Path>) -> Result<Self, Error> {
        Language::default().parse(&Text::read(path)?)
    }

    /// How many commands it has.
    pub fn len(&self) -> usize {
        self.commands.len()
    }

    /// Whether it has none.
    pub fn is_empty(&self) -> bool {
        self.commands.is_empty()
    }

    /// Cuts it to the rules' `max_commands`, and returns what that took off.
    pub(crate) fn cut(&mut self, rules: &Rules) -> Option<Cut> {
        let kept = rules.played(self.len());
        let cut = Cut { kept, dropped: self.len() - kept, line: *self.lines.get(kept)? };
        self.commands = self.commands[..kept].to_vec();
        self.lines = self.lines[..kept].to_vec();
        Some(cut)
    }

    pub(super) fn bind(&self, side: Side, rules: &Rules) -> Arc<[BoundCommand]> {
        let commands = self.commands[..rules.played(self.len())].iter().cloned();
        commands.zip(1..).map(|(command, line)| BoundCommand { side, line, command }).collect()
    }
}

/// The end of a script that lies beyond `max_commands`.
#[derive(Debug, Clone, Copy, serde::Serialize)]
pub(crate) struct Cut {
    pub kept: usize,
    pub dropped: usize,
    /// The line of the file with the first command that is dropped.
    pub line: u32,
}

impl Cut {
    pub fn warning(self, file: &Path) -> Problem {
        let (kept, all) = (grouped(self.kept as u64), grouped((self.kept + self.dropped) as u64));
        let why =
            format!("the script is cut here: it has {all} commands, and max_commands is {kept}");
        Problem::new(why).within(&format!("{}:{}", file.display(), self.line))
    }
}

impl FromStr for Script {
    type Err = Error;

    fn from_str(script: &str) -> Result<Self, Error> {
        Language::default().parse(&Text::new("script", script)?)
    }
}

impl fmt::Display for Script {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.commands.iter().try_for_each(|command| writeln!(f, "{command}"))
    }
}

impl fmt::Debug for Script {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_list().entries(self.commands.iter().map(ToString::to_string)).finish()
    }
}
