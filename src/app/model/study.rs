//! `study` in the program of a user's model.

use std::collections::BTreeMap;
use std::path::PathBuf;

use clap::Args;

use super::checkpoint::{FromFlag, OriginFile};
use super::program_name;
use crate::agency::Settings;
use crate::app::flags::{RulesFlags, SameModelFlag};
use crate::app::study::{Invocation, Ranking, StudyFlags};
use crate::app::{CommandLine, Console, Failure};
use crate::input::{Inputs, Parameters, Problem};
use crate::model::{AnyModel, Definition};
use crate::study::folder::Kind;
use crate::study::measures::{MeasurePlan, Measures, follow_model, play_model};
use crate::study::target::Target;
use crate::study::{Configurable, Futures, Margin, Precision, Recipe, RunError};

/// Play many runs, and give each measure's mean with its interval
#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub struct StudyModel {
    #[command(flatten)]
    parameters: RulesFlags,

    /// Go on until a measure's mean is known to within P, in its own units; repeats
    #[arg(long, value_name = "MEASURE=P", value_parser = Margin::parse)]
    precision: Vec<Margin>,

    #[command(flatten)]
    study: StudyFlags,

    #[command(flatten)]
    from: FromFlag,

    #[command(flatten)]
    same_model: SameModelFlag,
}

const EXAMPLES: &str = "\
Examples:
  <PROGRAM> study --vary <SIZE>=100..500:100 --format csv
  <PROGRAM> study --vary <SIZE>=100,200 --control <SIZE>=100 --series curves.csv
  <PROGRAM> study --precision <MEASURE>=0.01
  <PROGRAM> study --sensitivity <MEASURE> --html tornado.html
  <PROGRAM> study --sobol <MEASURE> --range <SIZE>=100..500
  <PROGRAM> study --runs 1M --out progress --each runs.csv";

impl StudyModel {
    pub fn execute(self, model: &Definition, console: &Console) -> Result<(), Failure> {
        let (_scope, warn) = (Inputs::default().enter(), |it: &Problem| console.warn(it));
        let from = self.from.open(model, &self.same_model, &warn)?;
        let start = OriginFile::parameters_or(from.as_ref(), model);
        let given = self.parameters.applied_to(start, model)?;
        let recipe = Recipe { parameters: given.clone(), finish: model.finish };
        let parameters = Futures { recipe, origin: from.as_ref().map(|from| &from.origin) };
        let grid = parameters.parse_grid(&self.study.vary, &mut |it| console.warn(&it))?;
        let checked = |all: &Parameters| all.check().map(|()| all.clone());
        let first = Recipe { parameters: given, finish: checked }.build_at(&grid, 0)?;
        let mut subject = Measures::of_model(model, &first);
        // A folder from before the model had some parameter holds the study of its default.
        if let Some(kind) = self.study.out.as_deref().and_then(Kind::stored)
            && model.defaults.completing(kind.parameters()) == subject.parameters
        {
            subject.parameters = kind.parameters().clone();
        }
        let files = grid.files(first.json());
        let mut design =
            self.study.design(self.precision(), grid)?.with_subject(subject.with_files(&files));
        if let Some(from) = &from {
            design.subject.from = Some(from.id);
            design.series.iter_mut().for_each(|series| series.first = from.id.round);
            if design.grid.points() == 1 {
                from.warn_if_ended(&first, console);
            }
        }
        let command = |subcommand| {
            let mut command = CommandLine::of_program(program_name(), subcommand);
            self.from.append_to(&mut command, &self.same_model);
            self.parameters.append_to(&mut command);
            command
        };
        let inputs = files.iter().chain(&self.from.from).map(PathBuf::as_path);
        let inputs = inputs.chain(self.parameters.file()).collect();
        let producer = self.study.out.as_ref().map(|_| self.same_model.producer()).transpose()?;
        let (another_output, producer) = (None, producer.unwrap_or_default());
        let replay = self.study.how_to_replay(command("run"), design.grid.keys());
        let (game, command) = (model, command("study"));
        let invocation = Invocation { game, command, inputs, another_output, producer, replay };

        let options = self.study.options(console);
        let play = |model: &_, settings: &_| follow_model(model, settings, design.series);
        let plan = MeasurePlan::new(design.clone(), &parameters, &play)?;
        plan.check_starts(&options)?;
        let Some((flag, name)) = self.study.ranked_by() else {
            return self.study.play_points(&plan, invocation, console, || Ok(()));
        };
        let place = design.subject.place_of(name).map_err(|it| it.within(flag))?;
        let measure =
            |model: &AnyModel, settings: &Settings| Ok(play_model(model, settings)?[place]);
        let settings = Settings::new(design.seed_of(0)).engine(options.engine);
        let settings = settings.threads(options.threads).stop_on(options.stop);
        let ranking = Ranking {
            design: design.with_subject(Target::of_model(&design.subject, name)),
            model: &parameters,
            numbers: parameters.parameters().numbers(),
            can_start: &|model| can_start(model, &settings),
            measure: &measure,
        };
        self.study.play_ranking(ranking, invocation, console, || Ok(()))
    }

    /// The last one given for each measure.
    fn precision(&self) -> Option<Precision> {
        let last = self.precision.iter().map(|margin| (&margin.measure, margin.clone()));
        let margins: Vec<_> = BTreeMap::from_iter(last).into_values().collect();
        (!margins.is_empty()).then_some(Precision::Means(margins))
    }
}

fn can_start(model: &AnyModel, settings: &Settings) -> Result<(), String> {
    match model.start(settings).map_err(RunError::from) {
        Err(RunError::Input(error)) => Err(error.brief()),
        Err(RunError::Parameters(why) | RunError::Model(why)) => Err(why),
        // The steps must not depend on the machine, so its refusals are left to the runs.
        _ => Ok(()),
    }
}
