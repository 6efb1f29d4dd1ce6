//! `bench`, for a user's model.

use clap::Args;

use super::program_name;
use crate::cli::bench::{self, BenchFlags};
use crate::cli::flags::ParameterFlags;
use crate::cli::{CommandLine, Console, Failure};
use crate::model::Model;

/// Measure speed and memory, by size and engine
#[derive(Args)]
#[command(after_help = EXAMPLES, mut_arg("sizes", |flag| flag.long("size").help(SIZES_HELP)))]
#[command(mut_arg("engine", |flag| flag.help(ENGINE_HELP)))]
pub struct BenchModel {
    #[command(flatten)]
    flags: BenchFlags,

    #[command(flatten)]
    parameters: ParameterFlags,
}

const SIZES_HELP: &str =
    "The values of SIZE, such as 1k,100k [default: its own, a tenth of it and ten times it]";
const ENGINE_HELP: &str = "The engines [default: tasks,packed; only packed for a model in a space]";

const EXAMPLES: &str = "\
Examples:
  PROGRAM bench --html speed.html
  PROGRAM bench -n 100k,1M --engine packed --threads 1,2";

impl BenchModel {
    pub fn execute<M: Model>(self, console: &Console) -> Result<(), Failure> {
        let mut command = CommandLine::of_program(program_name(), "bench");
        self.parameters.append_to(&mut command);
        let read = || Ok(self.parameters.parameters::<M>()?.json().clone());
        bench::run::<M>(&self.flags, self.parameters.file(), read, command, console)
    }
}
