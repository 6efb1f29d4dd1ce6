//! What a benchmark needs of the thing that it times. The dome is one, and so is every model.

use serde_json::Value;

use crate::agency::{Engine, Settings};
use crate::dome::{Roster, Rules, Tournament};
use crate::input::Error;
use crate::model::{self, Fault, Model, Run};

pub trait Workload: Sized {
    /// The model's name; `None` for the dome.
    const MODEL: Option<&str>;
    /// What the size is called.
    const SIZE: &str;

    /// Sizes that take a few seconds together.
    fn default_sizes(rules: &Value, engine: Engine) -> Vec<u64>;

    /// The largest size that the engine takes, if that is known before a run.
    fn limit(_: Engine) -> Option<u64> {
        None
    }

    /// Takes the rules as JSON, in which form they reach the process that measures.
    fn new(rules: &Value, size: u64) -> Result<Self, Error>;

    /// Plays one whole run, and returns its turns.
    fn play(&self, settings: &Settings) -> Result<u64, Fault>;
}

impl Workload for Tournament {
    const MODEL: Option<&str> = None;
    const SIZE: &str = "gladiators";

    fn default_sizes(_: &Value, engine: Engine) -> Vec<u64> {
        let million = (engine == Engine::Packed).then_some(1_000_000);
        [100, 1000, 10_000, 100_000].into_iter().chain(million).collect()
    }

    fn limit(engine: Engine) -> Option<u64> {
        Some(engine.limit().into())
    }

    fn new(rules: &Value, size: u64) -> Result<Self, Error> {
        let rules = Rules::draft().parse_json(rules)?.finish()?;
        Tournament::new(rules, Roster::generated(u32::try_from(size).unwrap_or(u32::MAX)))
    }

    fn play(&self, settings: &Settings) -> Result<u64, Fault> {
        Ok(Tournament::play(self, settings)?.turns)
    }
}

impl<M: Model> Workload for M {
    const MODEL: Option<&str> = Some(M::NAME);
    const SIZE: &str = <M as Model>::SIZE;

    /// Only the model knows what a size costs, so these stay near its own.
    fn default_sizes(rules: &Value, _: Engine) -> Vec<u64> {
        let own = <M as Model>::SIZE.split('.').fold(rules, |table, key| &table[key]);
        let own = own.as_f64().map_or(100, |size| size as u64).max(1);
        let is_usable = |&size: &u64| size == own || (size > 0 && Self::new(rules, size).is_ok());
        [own / 10, own, own.saturating_mul(10)].into_iter().filter(is_usable).collect()
    }

    fn new(rules: &Value, size: u64) -> Result<Self, Error> {
        let parameters = model::parameters::<M>().parse_json(rules)?;
        parameters.set(<M as Model>::SIZE, &size.to_string())?.finish()
    }

    /// Without the measures, whose cost is not the engine's.
    fn play(&self, settings: &Settings) -> Result<u64, Fault> {
        let mut run = model::start(self, settings)?;
        while run.step()? {}
        Ok(run.census().turns)
    }
}
