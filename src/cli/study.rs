//! `ultradome study`.

use clap::Args;

use super::{Console, Failure};

/// Play many tournaments
#[derive(Args)]
pub struct Study {}

impl Study {
    pub fn execute(self, _: &Console) -> Result<(), Failure> {
        Err(Failure::running("`study` is not built yet"))
    }
}
