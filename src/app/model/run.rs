//! `run`, for a user's model: its flags, and what they open.

use std::io::IsTerminal;
use std::path::PathBuf;
use std::time::Instant;

use clap::Args;

use super::checkpoint::format::Identity;
use super::checkpoint::{CheckpointFile, FromFlag, OriginFile, ensure_has_checkpoints};
use super::follow::FollowFlags;
use super::live::LiveModel;
use super::page::ModelPage;
use super::picture::gif::Animation;
use super::program_name;
use super::session::Session;
use super::snapshots::SnapshotFlags;
use super::table::{Csv, Json};
use super::text::Text;
use super::view::Description;
use crate::app::diagnostics::SharedWaits;
use crate::app::flags::{PlayFlags, RulesFlags, SameModelFlag, TableFormat, WatchFlags};
use crate::app::output::OutputFile;
use crate::app::play::{Output, Outputs, ViewFactory};
use crate::app::style::Palette;
use crate::app::view::AnyView;
use crate::app::{CommandLine, Console, Failure, Views, output};
use crate::input::{Inputs, Parameters, Problem, files_named_in};
use crate::model::Definition;

/// Play one run, and show its measures
#[derive(Args)]
#[command(after_help = EXAMPLES, mut_arg("engine", |flag| flag.default_value("packed")))]
pub struct RunModel {
    #[command(flatten)]
    parameters: RulesFlags,

    #[command(flatten)]
    play: PlayFlags,

    /// What to print: sparklines, a CSV row for the start and each round, or the end as JSON
    #[arg(long, default_value = "text")]
    format: TableFormat,

    #[command(flatten)]
    watch: WatchFlags,

    /// Also write a page with a chart of each measure, for any browser, offline
    #[arg(long, value_name = "FILE")]
    html: Option<PathBuf>,

    /// Also write the world's animation, with its key
    #[arg(long, value_name = "FILE")]
    gif: Option<PathBuf>,

    #[command(flatten)]
    snapshots: SnapshotFlags,

    #[command(flatten)]
    follow: FollowFlags,

    /// Save the run as it goes; the same command then resumes it
    #[arg(long, value_name = "FILE")]
    #[arg(value_parser = output::stored_path())]
    checkpoint: Option<PathBuf>,

    #[command(flatten)]
    from: FromFlag,

    #[command(flatten)]
    same_model: SameModelFlag,
}

const EXAMPLES: &str = "\
Examples:
  <PROGRAM> run --watch
  <PROGRAM> run --seed 7 --set <SIZE>=100 --format csv > run.csv
  <PROGRAM> run --rules mine.toml --html run.html
  <PROGRAM> run --seed 7 --follow 17 --during 38..41
  <PROGRAM> run --save-agents agents.csv --every 10";

impl RunModel {
    pub fn execute(self, definition: &Definition, console: &Console) -> Result<(), Failure> {
        let (_scope, warn) = (Inputs::default().enter(), |it: &Problem| console.warn(it));
        let from = self.from.open(definition, &self.same_model, &warn)?;
        let start = OriginFile::parameters_or(from.as_ref(), definition);
        let parameters = &self.parameters.applied_to(start, definition)?;
        let files = files_named_in(parameters.json());
        let inputs =
            files.iter().chain(&self.checkpoint).chain(&self.from.from).map(PathBuf::as_path);
        let outputs = self
            .html
            .iter()
            .chain(&self.gif)
            .chain(&self.follow.timing.timeline)
            .map(PathBuf::as_path);
        let outputs = outputs.chain(self.snapshots.files());
        output::ensure_distinct(inputs.chain(self.parameters.file()), outputs)?;
        let is_kept = self.checkpoint.is_some() || self.html.is_some();
        let checksums = if is_kept { Inputs::current().watch(&files) } else { Vec::new() };
        let model = &match &from {
            Some(from) => Box::new(from.origin.future(parameters)?),
            None => (definition.finish)(parameters)?,
        };
        from.iter().for_each(|from| from.warn_if_ended(parameters, console));
        let identity = Identity {
            model: definition.name.to_owned(),
            seed: self.play.seed.given_or_drawn()?,
            parameters: parameters.json().clone(),
            checksums,
            measures: definition.measures.iter().map(ToString::to_string).collect(),
            from: from.as_ref().map(|from| from.id),
        };
        let (mut seed, mut checkpoint) = (identity.seed, None);
        if let Some(path) = &self.checkpoint {
            ensure_has_checkpoints(definition)?;
            output::ensure_distinct(self.from.from.as_deref(), [path.as_path()])?;
            let (is_given, producer) = (self.play.seed.seed.is_some(), self.same_model.producer()?);
            let mut file = CheckpointFile::open(
                path,
                model,
                &definition.defaults,
                identity,
                is_given,
                producer,
            )?;
            from.iter().try_for_each(|from| file.inherit(&from.past))?;
            (seed, checkpoint) = (file.seed(), Some(file));
        }

        let run = &self.description(definition, seed);
        let hidden_by = self.hides_story();
        let prints_json = self.format == TableFormat::Json && output::is_printing();
        let engine = &self.follow.open(hidden_by, (self.play.is_free(), prints_json), console)?;
        let mut snapshots = self.snapshots.open(console)?;
        let tables = &mut snapshots;
        let gif = OutputFile::create_if(self.gif.as_deref())?;
        let start = |views: &mut Views<'_, _>| {
            views.outlasts_viewer |= self.snapshots.files().next().is_some() || gif.is_some();
            let settings = self.play.settings(seed).traced_by(engine.tracer());
            let started = Session::start_run(model, checkpoint.as_mut(), settings, console)?;
            if let Some(file) = gif {
                if started.picture(1, 1).is_none() {
                    let problem = Problem::new(format!("{} has no world to draw", run.model));
                    return Err(problem.help("--html charts its measures".to_owned()).into());
                }
                views.others.push(Box::new(Animation::new(run, file)));
            }
            let story = self.follow.story(engine, started.contents(), hidden_by, console)?;
            let mut session = Session::new(started, run, checkpoint, story, tables)?;
            session.past = from.as_ref().map(|from| &from.past);
            // The end alone is cheaper, and all that the JSON tells.
            session.measures_every_round =
                self.format != TableFormat::Json || is_kept || self.gif.is_some();
            // Rows on the terminal are progress enough.
            session.shows_progress =
                self.format != TableFormat::Csv || !std::io::stdout().is_terminal();
            if self.play.is_free() && !self.watch.watch {
                console.note("note: the free engine is not repeatable");
            }
            Ok(session)
        };
        let waits = engine.json_waits.as_ref();
        let factory = &ModelViews {
            definition,
            run,
            parameters,
            format: self.format,
            palette: console.palette,
            waits,
        };
        let (html, engine) = (self.html.as_deref(), Some(engine));
        Outputs { record: None, html, watch: &self.watch, pace: None, engine }
            .play(factory, start, console)?;
        snapshots.commit()
    }

    fn hides_story(&self) -> Option<&'static str> {
        match self.format {
            _ if !output::is_printing() => Some("an output of `-`"),
            TableFormat::Text => self.watch.watch.then_some("--watch"),
            TableFormat::Csv => Some("--format csv"),
            TableFormat::Json => Some("--format json"),
        }
    }

    fn description(&self, model: &Definition, seed: u64) -> Description {
        let mut command = CommandLine::of_program(program_name(), "run");
        command.flag("--seed", seed);
        self.from.append_to(&mut command, &self.same_model);
        self.parameters.append_to(&mut command);
        self.play.append_to(&mut command);
        Description { model: model.name, measures: model.measures.clone(), seed, command }
    }
}

struct ModelViews<'a> {
    definition: &'a Definition,
    run: &'a Description,
    parameters: &'a Parameters,
    format: TableFormat,
    palette: Palette,
    waits: Option<&'a SharedWaits>,
}

impl ViewFactory<Definition> for ModelViews<'_> {
    fn view<'a>(&'a self, to: Output<'a>) -> Result<Option<AnyView<'a, Definition>>, Failure> {
        let Self { definition, run, parameters, format, palette, waits } = *self;
        Ok(Some(match (to, format) {
            (Output::Printed, TableFormat::Text) => {
                Box::new(Text { run, palette, out: output::stdout() })
            }
            (Output::Printed, TableFormat::Json) => {
                Box::new(Json { run, waits, out: output::stdout() })
            }
            (Output::Printed, TableFormat::Csv) => {
                Box::new(Csv { run, out: output::stdout(), flushed: Instant::now() })
            }
            (Output::Page(file), _) => {
                Box::new(ModelPage::new(definition, run, parameters.json().clone(), file))
            }
            (Output::Live(options), _) => Box::new(LiveModel::new(run, options)),
            (Output::Record(_) | Output::Diagnostics, _) => return Ok(None),
        }))
    }
}
