//! `--rules` and `--set`, for a user's parameters.

use std::path::Path;

use clap::Args;

use crate::cli::flags::{CommandLine, RulesFlags};
use crate::input::{Error, Parameters};
use crate::model::{self, Model};

#[derive(Args)]
#[command(mut_arg("rules", |flag| flag.help(RULES_HELP)), mut_arg("set", |flag| flag.help(SET_HELP)))]
pub struct ParameterFlags {
    #[command(flatten)]
    flags: RulesFlags,
}

const RULES_HELP: &str =
    "A file of parameters, as `rules` prints it; it changes only the keys it names";
const SET_HELP: &str = "Change one parameter; repeats, and wins over the file";

impl ParameterFlags {
    /// The parameters as far as the flags change them, not yet checked by the model.
    pub fn parameters<M: Model>(&self) -> Result<Parameters<M>, Error> {
        self.applied_to(model::parameters())
    }

    pub fn are_absent(&self) -> bool {
        self.file().is_none() && self.flags.settings("").next().is_none()
    }

    pub fn applied_to<M: Model>(&self, start: Parameters<M>) -> Result<Parameters<M>, Error> {
        let parameters = self.file().iter().try_fold(start, Parameters::read)?;
        self.flags.settings(&format!("{}=100", M::SIZE)).try_fold(
            parameters,
            |parameters, setting| {
                let (key, value) = setting?;
                parameters.set(key, value)
            },
        )
    }

    pub fn file(&self) -> Option<&Path> {
        self.flags.file()
    }

    pub fn append_to(&self, command: &mut CommandLine) {
        self.flags.append_to(command);
    }
}
