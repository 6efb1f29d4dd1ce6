//! Adds up the shards of a folder, each exactly once.

use std::collections::BTreeMap;
use std::collections::btree_map::Entry;
use std::io::Write;
use std::path::{Path, PathBuf};

use super::checkpoint::Checkpoint;
use super::checksummed::ReadError;
use super::manifest::{self, Manifest};
use super::row_file::{Prefix, RowReader};
use super::row_order::copy_in_order;
use super::{MANIFEST, checkpoint_path, checkpoint_paths, rows_path};
use crate::input::number::grouped;
use crate::input::{Inputs, OTHER_ORDER, Problem, Problems, Provenance, printable};
use crate::study::{Design, Error, Progress, Shard, Subject, Tally, rows};

pub struct Merged<S: Subject> {
    pub design: Design<S>,
    pub command: String,
    pub tallies: Vec<S::Tally>,
    /// The files that the runs were made from.
    pub inputs: Inputs,
    /// The files that were left out, though the study is whole without them.
    pub warnings: Vec<Problem>,
    /// By shard.
    sources: Vec<Source>,
    stages: Vec<u64>,
}

struct Source {
    path: PathBuf,
    shard: Shard,
    rows: Option<Prefix>,
    provenance: Provenance,
}

/// A shard is known by what its file says, whatever the file is called.
pub fn merge<S: Subject>(folder: &Path, same_model: bool) -> Result<Merged<S>, Error> {
    let paths = checkpoint_paths(folder)?;
    let manifest = Manifest::<S>::read(folder).map_err(|error| match error {
        ReadError::Missing => Problem::new(format!("{} holds no {MANIFEST}", folder.display()))
            .help("name the folder that `study --out` wrote".to_owned()),
        error => manifest::explain(&error, folder),
    })?;
    let mut tallies = vec![S::Tally::default(); manifest.design.grid.points()];
    let mut sources = BTreeMap::new();
    let mut problems = Problems::default();
    for path in paths {
        let Checkpoint { progress, rows, provenance, .. } = match Checkpoint::read(&path, &manifest)
        {
            Ok(checkpoint) => checkpoint,
            Err(error) => {
                problems.add(|| error.describe(&path));
                continue;
            }
        };
        match sources.entry(progress.shard.index) {
            Entry::Occupied(first) => problems.add(|| repeated(&path, progress.shard, first.get())),
            Entry::Vacant(_) if !progress.is_complete(&manifest.design) => {
                problems.add(|| unfinished(&path, &progress, &manifest.design));
            }
            Entry::Vacant(place) => {
                place.insert(Source { path, shard: progress.shard, rows, provenance });
                let parts = progress.into_owned().into_tallies();
                tallies.iter_mut().zip(&parts).for_each(|(sum, part)| sum.add(part));
            }
        }
    }

    let missing: Vec<_> =
        (0..manifest.shards).filter(|index| !sources.contains_key(index)).collect();
    if !missing.is_empty() {
        let has_rows = sources.values().any(|source| source.rows.is_some());
        let mut all = Problems::default();
        all.add(|| incomplete(folder, &missing, &manifest, has_rows));
        all.absorb(problems.into_result());
        return Err(all.into_result().expect_err("a problem was added").into());
    }
    let (stages, Manifest { design, command, .. }) = (manifest.stages(), manifest);
    let (warnings, sources) = (problems.into_shown(), Vec::from_iter(sources.into_values()));
    ensure_one_order(folder, &sources)?;
    if !same_model {
        ensure_one_program(folder, &sources)?;
    }
    let inputs = common_inputs(&sources)?;
    Ok(Merged { design, command, tallies, inputs, warnings, sources, stages })
}

fn ensure_one_order(folder: &Path, sources: &[Source]) -> Result<(), Problem> {
    let old = sources.iter().filter(|it| !it.provenance.exact_order);
    let old: Vec<_> = old.map(|it| it.shard.index).collect();
    if old.is_empty() || old.len() == sources.len() {
        return Ok(());
    }
    let (folder, old) = (folder.display(), spans(&old));
    let why = format!("in {folder}, shard {old} came from an earlier release, {OTHER_ORDER}");
    Err(Problem::new(why).help("remove those shards, and play them again".to_owned()))
}

fn ensure_one_program(folder: &Path, sources: &[Source]) -> Result<(), Problem> {
    let made = || sources.iter().filter_map(|it| Some((it.provenance.program?, it.shard.index)));
    let Some((program, first)) = made().next() else { return Ok(()) };
    let others: Vec<_> = made().filter(|it| it.0 != program).map(|it| it.1).collect();
    if others.is_empty() {
        return Ok(());
    }
    let (folder, others) = (folder.display(), spans(&others));
    let why = format!("in {folder}, another program or build made shard {first} than {others}");
    let help = "if the model's rules were the same in both, add --same-model; if not, remove the \
                shards of one and play them again";
    Err(Problem::new(why).help(help.to_owned()))
}

fn common_inputs(sources: &[Source]) -> Result<Inputs, Problem> {
    let inputs = Inputs::default();
    for Source { shard, provenance, .. } in sources {
        inputs.adopt(&provenance.inputs).map_err(|path| {
            let path = printable(&path);
            Problem::new(format!("shard {shard} had another content of {path} than the first ones"))
                .help("remove the shards that had the wrong one, and play them again".to_owned())
        })?;
    }
    Ok(inputs)
}

impl<S: Subject> Merged<S> {
    /// Writes the `--each` file of the whole study from the rows that its shards kept.
    pub fn write_rows(&self, out: &mut impl Write) -> Result<(), Error> {
        let files = self.sources.iter().map(|source| Ok((source.shard, source.checked_rows()?)));
        let files = files.collect::<Result<_, Problem>>()?;
        out.write_all(rows::header(&self.design).as_bytes())?;
        Ok(copy_in_order(&self.design, &self.stages, files, out)?)
    }
}

impl Source {
    /// A checkpoint may have been renamed without its rows, or with them.
    fn checked_rows(&self) -> Result<RowReader, Problem> {
        let usual = checkpoint_path(self.path.parent().unwrap_or(&self.path), self.shard);
        let paths = [rows_path(&usual), rows_path(&self.path)];
        let message = match self.rows {
            Some(prefix) => match paths.iter().find(|path| prefix.is_start_of(path)) {
                Some(path) => return Ok(RowReader::new(path, prefix)),
                None => format!("{} is missing or damaged", paths[0].display()),
            },
            None => format!("{} was played without --each, so it has no rows", self.path.display()),
        };
        Err(Problem::new(message).help("run that shard again, with --each".to_owned()))
    }
}

fn repeated(path: &Path, shard: Shard, first: &Source) -> Problem {
    let (path, first) = (path.display(), first.path.display());
    Problem::new(format!("{path} repeats shard {shard}, which is counted once, from {first}"))
}

fn unfinished<S: Subject>(
    path: &Path,
    progress: &Progress<S::Tally>,
    design: &Design<S>,
) -> Problem {
    let planned = progress.planned_runs(design).map(|runs| format!(" of {}", grouped(runs)));
    let (path, runs) = (path.display(), grouped(progress.runs()));
    Problem::new(format!("{path} is unfinished: {runs}{} runs", planned.unwrap_or_default()))
}

fn incomplete(
    folder: &Path,
    missing: &[u32],
    manifest: &Manifest<impl Subject>,
    has_rows: bool,
) -> Problem {
    let (folder, shards) = (folder.to_string_lossy(), manifest.shards);
    let quoted = shlex::try_quote(&folder).unwrap_or_else(|_| folder.clone());
    // A shard keeps its rows and its curves in the folder, for `merge` to write.
    let nowhere = if cfg!(windows) { "NUL" } else { "/dev/null" };
    let command = manifest.command.replace("--series series.csv", &format!("--series {nowhere}"));
    let each = if has_rows { format!(" --each {nowhere}") } else { String::new() };
    let resume = format!("{command}{each} --out {quoted}");
    if shards == 1 {
        let message = format!("the study in {folder} is not complete");
        return Problem::new(message).help(format!("resume it: {resume}"));
    }
    let (message, advice) = match missing {
        [index] => (format!("shard {index}"), format!("run it: {resume} --shard {index}/{shards}")),
        _ => {
            (format!("shards {}", spans(missing)), format!("run each: {resume} --shard I/{shards}"))
        }
    };
    Problem::new(format!("{folder} is missing {message} of {shards}")).help(advice)
}

/// Such as `1,2,4-7`, which is how Slurm's `--array` takes them.
fn spans(numbers: &[u32]) -> String {
    let spans = numbers.chunk_by(|number, next| number + 1 == *next).map(|span| match span {
        [first, _, .., last] => format!("{first}-{last}"),
        few => few.iter().map(u32::to_string).collect::<Vec<_>>().join(","),
    });
    spans.collect::<Vec<_>>().join(",")
}
