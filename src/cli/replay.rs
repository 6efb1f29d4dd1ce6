//! `ultradome replay`.

use clap::Args;

use super::{Console, Failure};

/// Show a record
#[derive(Args)]
pub struct Replay {}

impl Replay {
    pub fn execute(self, _: &Console) -> Result<(), Failure> {
        Err(Failure::running("`replay` is not built yet"))
    }
}
