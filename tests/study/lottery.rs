//! A small model for the tests of a user's `study`: everyone buys tickets, and a few win. The stored
//! folder of format 2 is of this model, so its results must never change.

use std::process::ExitCode;

use serde::{Deserialize, Serialize};
use ultradome::agency::{Agent, Dice, Rounds, Settings, Simulation, Turn};
use ultradome::model::{Error, Measure, Model, Run};

#[derive(Serialize, Deserialize)]
struct Lottery {
    players: u32,
    odds: f64,
    prize: f64,
    #[serde(rename = "Fault")]
    fault: Fault,
}

/// What goes wrong in a run that has a winner.
#[derive(Clone, Copy, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
enum Fault {
    Never,
    Nan,
    Panic,
}

impl Default for Lottery {
    fn default() -> Self {
        Self { players: 10, odds: 0.1, prize: 2.5, fault: Fault::Never }
    }
}

struct Bystander;

impl Agent for Bystander {
    type Facilitator = Rounds<Self>;
    type Message = ();
    type Reply = ();

    fn speak(&mut self, _: &mut Turn<'_, Self>) -> Option<()> {
        None
    }

    fn hear(&mut self, (): (), _: &mut Turn<'_, Self>) -> Option<()> {
        None
    }
}

/// A round is played for each winner.
fn winners(run: &Simulation<Rounds<Bystander>>) -> f64 {
    Run::census(run).rounds as f64
}

impl Model for Lottery {
    type Run = Simulation<Rounds<Bystander>>;

    const NAME: &str = "lottery";
    const SIZE: &str = "players";
    const MEASURES: &[Measure<Self>] = &[
        ("winners", |_, run| Some(winners(run))),
        ("prize", |lottery, run| {
            (winners(run) > 0.0).then(|| match lottery.fault {
                Fault::Never => lottery.prize / winners(run),
                Fault::Nan => f64::NAN,
                Fault::Panic => panic!("the prize is gone"),
            })
        }),
    ];

    fn start(&self, settings: &Settings) -> Result<Self::Run, Error> {
        let mut dice = Dice::new(settings.seed());
        let winners = (0..self.players).filter(|_| dice.chance(self.odds)).count();
        let players = (0..self.players).map(|_| Bystander);
        Ok(Simulation::new(Rounds::new(winners as u64), players, settings)?)
    }

    fn check(&self) -> Result<(), String> {
        let is_chance = (0.0..=1.0).contains(&self.odds);
        if is_chance { Ok(()) } else { Err("odds must be from 0 to 1".to_owned()) }
    }
}

fn main() -> ExitCode {
    ultradome::main_without_checkpoints::<Lottery>()
}
