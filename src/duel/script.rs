//! A parsed script: commands, not yet any fighter's.

use std::fmt;
use std::path::Path;
use std::str::FromStr;
use std::sync::Arc;

use super::command::BoundCommand;
use super::{Command, Language, Side};
use crate::input::{Error, Text};

/// A list of commands. It displays as a script file in the standard spelling.
///
/// [`read`](Self::read) and [`str::parse`] take the standard commands; a [`Language`] can take more.
#[derive(Clone, Default)]
pub struct Script {
    pub(super) commands: Vec<Arc<dyn Command>>,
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

    pub(super) fn bind(&self, side: Side) -> Arc<[BoundCommand]> {
        let commands = self.commands.iter().cloned();
        commands.zip(1..).map(|(command, line)| BoundCommand { side, line, command }).collect()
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
