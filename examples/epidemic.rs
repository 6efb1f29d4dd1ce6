//! An epidemic on a network of contacts, with one person on each node. In each round the sick pass
//! the disease along each of their edges by chance, and may then recover for good.
//!
//! The network is random, unless `--set edges=contacts.csv` names an edge list.

use serde::{Deserialize, Serialize};
use ultradome::agency::{Dice, Settings};
use ultradome::model::{Error, Measure, Model};
use ultradome::space::{Colour, Here, Network, Rules, World};

#[derive(Clone, Serialize, Deserialize)]
struct Epidemic {
    people: u32,
    /// The mean number of edges that a person has.
    contacts: f64,
    edges: Option<String>,
    first_cases: u32,
    transmission: f64,
    recovery: f64,
    rounds: u64,
}

#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
enum Health {
    Susceptible,
    Infected,
    Recovered,
}

impl Rules for Epidemic {
    type Agent = Health;
    type Space = Network;
    const NOUN: &str = "person";

    fn act(&self, me: &mut Health, here: &mut Here<Self>, dice: &mut Dice) {
        if *me != Health::Infected {
            return;
        }
        let exposed = here.neighbours(1).filter(|other| **other == Health::Susceptible);
        let cases = exposed.filter(|_| dice.chance(self.transmission)).map(|one| one.handle());
        for case in cases.collect::<Vec<_>>() {
            here.neighbour_mut(case).into_iter().for_each(|health| *health = Health::Infected);
        }
        if dice.chance(self.recovery) {
            *me = Health::Recovered;
        }
    }

    fn should_halt(&self, town: &World<Self>) -> bool {
        town.count(|&health| health == Health::Infected) == 0.0
    }

    fn colour(&self, &health: &Health) -> Colour {
        [Colour::GREY, Colour::RED, Colour::BLUE][health as usize]
    }
}

impl Model for Epidemic {
    type Run = World<Self>;
    const NAME: &str = "epidemic";
    const SIZE: &str = "people";
    const MEASURES: &[Measure<Self>] = &[
        ("susceptible", |_, town| town.mean(|&health| health == Health::Susceptible)),
        ("infected", |_, town| town.mean(|&health| health == Health::Infected)),
        ("recovered", |_, town| town.mean(|&health| health == Health::Recovered)),
    ];

    fn start(&self, settings: &Settings) -> Result<World<Self>, Error> {
        let mut dice = Dice::new(settings.seed());
        let edges = (f64::from(self.people) * self.contacts / 2.0).round() as u64;
        let network = match &self.edges {
            Some(file) => Network::read(file)?,
            None => Network::random(self.people, edges, &mut dice)?,
        };
        let mut people = vec![Health::Susceptible; network.nodes() as usize];
        people.iter_mut().take(self.first_cases as usize).for_each(|one| *one = Health::Infected);
        dice.shuffle(&mut people);
        let mut town = World::new(self.clone(), network, self.rounds, settings)?;
        for (node, health) in (0..).zip(people) {
            town.add(node, health)?;
        }
        Ok(town)
    }

    fn check(&self) -> Result<(), String> {
        let chances = [("transmission", self.transmission), ("recovery", self.recovery)];
        match chances.iter().find(|(_, chance)| !(0.0..=1.0).contains(chance)) {
            Some((key, _)) => Err(format!("`{key}` is a chance, from 0 to 1")),
            None if self.contacts < 0.0 => Err("`contacts` cannot be below 0".into()),
            None => Ok(()),
        }
    }
}

impl Default for Epidemic {
    fn default() -> Self {
        let (transmission, recovery) = (0.06, 0.12);
        Self {
            people: 10_000,
            contacts: 6.0,
            edges: None,
            first_cases: 10,
            transmission,
            recovery,
            rounds: 1000,
        }
    }
}

fn main() -> std::process::ExitCode {
    ultradome::main::<Epidemic>()
}
