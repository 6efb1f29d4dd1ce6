//! `--from`: a checkpoint as the start of other runs.

use std::fs::File;
use std::io::BufReader;
use std::path::{Path, PathBuf};

use clap::Args;

use super::format::{Checkpoint, ReadError};
use crate::app::flags::SameModelFlag;
use crate::app::{CommandLine, Console, Failure};
use crate::input::number::grouped;
use crate::input::{Parameters, Problem, printable};
use crate::model::Definition;
use crate::model::future::{Origin, OriginId};

#[derive(Args)]
pub struct FromFlag {
    /// Start from the state and the parameters that `run --checkpoint` saved, with fresh dice
    #[arg(long, value_name = "CHECKPOINT")]
    pub from: Option<PathBuf>,
}

pub struct OriginFile<'a> {
    pub origin: Origin<'a>,
    pub id: OriginId,
    /// With the rows before that of its round, which a future measures anew.
    pub past: Checkpoint,
}

impl FromFlag {
    pub fn append_to(&self, command: &mut CommandLine, same_model: &SameModelFlag) {
        self.from.iter().for_each(|path| command.file_flag("--from", path));
        if self.from.is_some() && same_model.same_model {
            command.word("--same-model");
        }
    }

    /// Call it within the scope of the command's inputs.
    pub fn open<'a>(
        &self,
        model: &Definition,
        same_model: &SameModelFlag,
        warn: &'a (dyn Fn(&Problem) + Sync),
    ) -> Result<Option<OriginFile<'a>>, Failure> {
        let Some(path) = &self.from else { return Ok(None) };
        super::ensure_has_checkpoints(model)?;
        let file = File::open(path).map_err(ReadError::from);
        let read = file.and_then(|file| Checkpoint::read(BufReader::new(file)));
        let (mut past, state) = read.map_err(|why| refusal(path, why))?;
        let saved = &past.identity;
        if saved.model != model.name {
            let why = format!("is of the model {}, not of {}", saved.model, model.name);
            return Err(refusal(path, why).into());
        } else if saved.measures != model.measures {
            let why = format!("has other measures: {}", saved.measures.join(", "));
            return Err(refusal(path, why).into());
        }
        same_model.producer()?.ensure_continues(&past.provenance, path.display())?;
        let parameters = model.defaults.clone().parse_json(&saved.parameters);
        let parameters = parameters
            .map_err(|why| refusal(path, format_args!("has other parameters: {}", why.brief())))?;
        let name = printable(&path.to_string_lossy());
        let origin = Origin::new(model, name, (parameters, saved.seed, &state), warn)?;
        if origin.round + 1 != past.rows().len() as u64 {
            return Err(refusal(path, ReadError::Damaged).into());
        }
        past.drop_last_row();
        // Not of the whole file, which also tells which build made it.
        let content = crate::agency::checkpoint::content_of(&state).unwrap_or(state);
        let id = OriginId { round: origin.round, crc32: crc32fast::hash(&content) };
        Ok(Some(OriginFile { origin, id, past }))
    }
}

impl OriginFile<'_> {
    /// What `--rules` and `--set` change: the parameters of any `file`, or else the defaults.
    pub fn parameters_or(file: Option<&Self>, model: &Definition) -> Parameters {
        file.map_or(&model.defaults, |file| &file.origin.parameters).clone()
    }

    /// Any change to a run that has ended is refused instead, unless it only changes a measure.
    pub fn warn_if_ended(&self, parameters: &Parameters, console: &Console) {
        if parameters.json() == self.origin.parameters.json() && self.origin.has_ended() {
            let round = grouped(self.id.round);
            let why = format!("the run ended after round {round}, so its futures play no round");
            let help = "if a parameter such as `rounds` ended it, raise that with --set";
            console.warn(&Problem::new(why).help(help.to_owned()));
        }
    }
}

fn refusal(path: &Path, why: impl std::fmt::Display) -> Problem {
    Problem::new(format!("{} {why}", path.display()))
        .help("--from takes a file that this model's `run --checkpoint` saved".to_owned())
}
