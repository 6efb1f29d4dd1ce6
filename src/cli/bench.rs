//! `ultradome bench`.

use clap::Args;

use super::{Console, Failure};

/// Measure
#[derive(Args)]
pub struct Bench {}

impl Bench {
    pub fn execute(self, _: &Console) -> Result<(), Failure> {
        Err(Failure::running("`bench` is not built yet"))
    }
}
