//! `ultradome run`.

use clap::Args;

use super::{Console, Failure};

/// Play a tournament
#[derive(Args)]
pub struct Run {}

impl Run {
    pub fn execute(self, _: &Console) -> Result<(), Failure> {
        Err(Failure::running("`run` is not built yet"))
    }
}
