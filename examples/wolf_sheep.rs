//! Wolves eat sheep, sheep eat grass, and grass grows back. Their numbers rise and fall in turn.

use Species::{Sheep, Wolf};
use ultradome::prelude::*;

parameters!(WolfSheep {
    side: u32 = 100, "cells along each edge of the land";
    sheep: u32 = 1000, "sheep at the start";
    wolves: u32 = 500, "wolves at the start";
    regrowth: u16 = 10, 1.., "rounds until grazed grass is back";
    sheep_gain: u32 = 5, 1..=1000, "the energy in a cell's grass; a round costs 1";
    wolf_gain: u32 = 13, 1..=1000, "the energy in a sheep";
    sheep_births: f64 = 0.4, 0.0..=1.0, "a sheep's chance of a lamb in a round";
    wolf_births: f64 = 0.2, 0.0..=1.0, "a wolf's chance of a cub in a round";
    rounds: u64 = 100, "the length of a run";
});

#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
enum Species {
    Sheep,
    Wolf,
}

#[derive(Clone, Serialize, Deserialize)]
struct Animal {
    species: Species,
    energy: f64,
}

impl Rules for WolfSheep {
    type Agent = Animal;
    /// A cell holds the rounds until it has grass.
    type Space = Grid<u16>;
    const NOUN: &str = "animal";

    fn act(&self, me: &mut Animal, here: &mut Here<Self>, dice: &mut Dice) {
        here.step_at_random(dice);
        me.energy -= 1.0;
        let births = match me.species {
            Sheep => {
                if *here.cell() == 0 {
                    *here.cell_mut() = self.regrowth.saturating_add(1);
                    me.energy += f64::from(self.sheep_gain);
                }
                self.sheep_births
            }
            Wolf => {
                if let Some(prey) = here.pick_of_kind(0, dice, Sheep as u8) {
                    here.remove(prey);
                    me.energy += f64::from(self.wolf_gain);
                }
                self.wolf_births
            }
        };
        if me.energy < 0.0 {
            here.die();
        } else if dice.chance(births) {
            me.energy /= 2.0;
            here.give_birth(me.clone());
        }
    }

    fn update_cell(&self, wait: &mut u16, _: &mut Dice) {
        *wait = wait.saturating_sub(1);
    }

    fn kind(&self, animal: &Animal) -> u8 {
        animal.species as u8
    }

    fn reach(&self) -> Option<u32> {
        Some(1)
    }

    fn colour(&self, animal: &Animal) -> Colour {
        if animal.species == Wolf { Colour::RED } else { Colour::WHITE }
    }

    fn cell_colour(&self, &wait: &u16) -> Colour {
        if wait == 0 { Colour::GREEN } else { Colour::BROWN }
    }

    fn colour_names(&self) -> Vec<(&str, Colour)> {
        vec![
            ("sheep", Colour::WHITE),
            ("wolves", Colour::RED),
            ("grass", Colour::GREEN),
            ("grazed", Colour::BROWN),
        ]
    }
}

impl Model for WolfSheep {
    type Run = World<Self>;
    const NAME: &str = "wolf_sheep";
    const ABOUT: &str = "Wolves eat sheep, sheep eat grass, and grass grows back.";
    const SIZE: &str = "sheep";
    const MEASURES: &[Measure<Self>] = &[
        ("sheep", |_, land| Some(land.count(|animal| animal.species == Sheep))),
        ("wolves", |_, land| Some(land.count(|animal| animal.species == Wolf))),
        ("grass", |_, land| Some(land.count_cells(|&wait| wait == 0))),
    ];
    const MEANINGS: &[(&str, &str)] =
        &[("sheep", "sheep alive"), ("wolves", "wolves alive"), ("grass", "cells that have grass")];

    fn start(&self, settings: &Settings) -> Result<World<Self>, Error> {
        let grid = Grid::walled(self.side, self.side);
        let mut land = World::new(self.clone(), grid, self.rounds, settings)?;
        land.fill_cells(|_, dice| (dice.below(2) * (1 + dice.below(self.regrowth.into()))) as u16);
        let herds = [(Sheep, self.sheep, self.sheep_gain), (Wolf, self.wolves, self.wolf_gain)];
        for (species, count, gain) in herds {
            // Each starts with less than two meals' energy.
            land.scatter(count, |_, dice| Animal { species, energy: dice.below(2 * gain).into() })?;
        }
        Ok(land)
    }
}

fn main() -> std::process::ExitCode {
    ultradome::main::<WolfSheep>()
}
