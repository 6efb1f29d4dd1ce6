//! `ultradome merge`.

use std::path::PathBuf;

use clap::Args;

use super::output::{self, OutputFile};
use super::study::ResultFlags;
use super::{Console, Failure};
use crate::study::{Report, folder};

/// Join the shards of a study, and print what the whole study would
#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub struct Merge {
    /// The folder that the shards wrote with --out
    #[arg(value_name = "DIR")]
    folder: PathBuf,

    #[command(flatten)]
    results: ResultFlags,
}

const EXAMPLES: &str = "\
Examples:
  ultradome study --seed 1 --out parts --shard 0/2    one half, here
  ultradome study --seed 1 --out parts --shard 1/2    the other, anywhere
  ultradome merge parts --format csv                  the whole";

impl Merge {
    pub fn execute(self, console: &Console) -> Result<(), Failure> {
        self.results.check([], None, Some(&self.folder))?;
        let merged = folder::merge(&self.folder)?;
        merged.warnings.iter().for_each(|warning| console.warn(warning));
        if let Some(mut file) = OutputFile::create_if(self.results.each.as_deref())? {
            output::start_csv(&mut file)?;
            merged.write_rows(&mut file)?;
            file.commit()?;
        }
        let report = Report::new(&merged.design, None, &merged.tallies);
        self.results.show(&report, &merged.command, console)
    }
}
