//! The page of one run of any model.

use std::io::Write;

use serde::Serialize;

use super::RepeatCommand;
use super::shell::{Assets, Page, web};
use crate::model::Run;
use crate::view::Halt;
use crate::view::model::{Description, History, Series, View};
use crate::view::style::counted;

const ASSETS: Assets = Assets {
    template: include_str!("web/model/page.html"),
    styles: &[],
    scripts: web!["model/main.js"],
};

pub struct ModelPage<'a, W> {
    run: &'a Description,
    command: RepeatCommand,
    out: W,
}

#[derive(Serialize)]
struct Data<'a> {
    parameters: &'a [(String, String)],
    names: &'a [&'static str],
    series: Vec<Series>,
    stride: u64,
}

impl<'a, W: Write> ModelPage<'a, W> {
    pub fn new(run: &'a Description, rules: impl ToString, out: W) -> Self {
        Self { run, command: RepeatCommand::new(&run.command).with_rules(rules), out }
    }
}

impl<W: Write> View for ModelPage<'_, W> {
    fn end(&mut self, history: &History, _: &dyn Run) -> Result<(), Halt> {
        let (Description { model, measures, parameters, seed, .. }, last) =
            (self.run, history.last());
        let facts = vec![
            counted(last.rounds, "round"),
            counted(last.turns, "turn"),
            format!("seed {seed}"),
        ];
        let data = Data {
            parameters,
            names: measures,
            series: history.series(),
            stride: history.stride(),
        };
        Ok(Page { assets: &ASSETS, title: model.to_string(), facts, command: &self.command }
            .write(&data, &mut self.out)?)
    }
}
