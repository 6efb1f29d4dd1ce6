//! `ultradome merge`.

use clap::Args;

use super::{Console, Failure};

/// Join shards
#[derive(Args)]
pub struct Merge {}

impl Merge {
    pub fn execute(self, _: &Console) -> Result<(), Failure> {
        Err(Failure::running("`merge` is not built yet"))
    }
}
