//! The page of one run of any model.

use std::io::Write;

use serde::Serialize;
use serde_json::Value;

use super::RepeatCommand;
use super::frames::Frames;
use super::model_inputs::with_parameters;
use super::shell::{Assets, Page, web};
use crate::input::parameters::listed;
use crate::model::Run;
use crate::view::Halt;
use crate::view::model::{Description, History, Series, View};
use crate::view::style::counted;

const ASSETS: Assets = Assets {
    template: include_str!("web/model/page.html"),
    styles: web!["shared/player.css", "model/page.css"],
    scripts: web!["shared/player.js", "model/world.js", "model/main.js"],
};
/// What a page of 5 MB has for its data, beside its scripts and a last frame.
const DATA_BYTES: usize = 4_600_000;
/// The most that a measure's curve takes.
const BYTES_A_MEASURE: usize = 80_000;

pub struct ModelPage<'a, W> {
    run: &'a Description,
    command: RepeatCommand,
    /// Without the folders of any files.
    parameters: Vec<(String, String)>,
    world: Frames,
    out: W,
}

#[derive(Serialize)]
struct Data<'a> {
    parameters: &'a [(String, String)],
    names: &'a [&'static str],
    series: Vec<Series>,
    stride: u64,
    world: Option<&'a Frames>,
}

impl<'a, W: Write> ModelPage<'a, W> {
    pub fn new(run: &'a Description, mut parameters: Value, out: W) -> Self {
        let world = Frames::new(DATA_BYTES.saturating_sub(run.measures.len() * BYTES_A_MEASURE));
        let command =
            with_parameters(RepeatCommand::new(&run.command), &mut parameters, &mut Value::Null);
        Self { run, command, parameters: listed(&parameters), world, out }
    }
}

impl<W: Write> View for ModelPage<'_, W> {
    fn round(&mut self, _: &History, run: Option<&dyn Run>) -> Result<(), Halt> {
        run.into_iter().for_each(|run| self.world.note_round(run));
        Ok(())
    }

    fn end(&mut self, history: &History, run: &dyn Run) -> Result<(), Halt> {
        self.world.note_end(run);
        let (Description { model, measures, seed, .. }, last) = (self.run, history.last());
        let facts = vec![
            counted(last.rounds, "round"),
            counted(last.turns, "turn"),
            format!("seed {seed}"),
        ];
        let data = Data {
            parameters: &self.parameters,
            names: measures,
            series: history.series(),
            stride: history.stride(),
            world: Some(&self.world).filter(|world| !world.is_empty()),
        };
        Ok(Page { assets: &ASSETS, title: model.to_string(), facts, command: &self.command }
            .write(&data, &mut self.out)?)
    }
}
