//! Wolves eat sheep, sheep eat grass, and grass grows back. Their numbers rise and fall in turn.

use serde::{Deserialize, Serialize};
use ultradome::agency::{Dice, Settings};
use ultradome::model::{Error, Measure, Model};
use ultradome::space::{Colour, Grid, Here, Rules, World};

#[derive(Clone, Serialize, Deserialize)]
struct WolfSheep {
    side: u32,
    sheep: u32,
    wolves: u32,
    regrowth: u16,
    sheep_births: f64,
    wolf_births: f64,
    rounds: u64,
}

#[derive(Clone, Serialize, Deserialize)]
struct Animal {
    is_wolf: bool,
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
        if me.is_wolf {
            if let Some(sheep) = here.pick_neighbour(0, dice, |other| !other.is_wolf) {
                here.remove(sheep);
                me.energy += 13.0;
            }
        } else if *here.cell() == 0 {
            *here.cell_mut() = self.regrowth.saturating_add(1);
            me.energy += 5.0;
        }
        if me.energy < 0.0 {
            here.die();
        } else if dice.chance(if me.is_wolf { self.wolf_births } else { self.sheep_births }) {
            me.energy /= 2.0;
            here.give_birth(me.clone());
        }
    }

    fn update_cell(&self, wait: &mut u16, _: &mut Dice) {
        *wait = wait.saturating_sub(1);
    }

    fn kind(&self, animal: &Animal) -> u8 {
        animal.is_wolf.into()
    }

    fn reach(&self) -> Option<u32> {
        Some(1)
    }

    fn colour(&self, animal: &Animal) -> Colour {
        if animal.is_wolf { Colour::RED } else { Colour::WHITE }
    }

    fn cell_colour(&self, &wait: &u16) -> Colour {
        if wait == 0 { Colour::GREEN } else { Colour::BROWN }
    }
}

impl Model for WolfSheep {
    type Run = World<Self>;
    const NAME: &str = "wolf_sheep";
    const SIZE: &str = "sheep";
    const MEASURES: &[Measure<Self>] = &[
        ("sheep", |_, land| Some(land.count(|animal| !animal.is_wolf))),
        ("wolves", |_, land| Some(land.count(|animal| animal.is_wolf))),
        ("grass", |_, land| Some(land.count_cells(|&wait| wait == 0))),
    ];

    fn start(&self, settings: &Settings) -> Result<World<Self>, Error> {
        let grid = Grid::walled(self.side, self.side);
        let mut land = World::new(self.clone(), grid, self.rounds, settings)?;
        land.fill_cells(|_, dice| (dice.below(2) * (1 + dice.below(self.regrowth.into()))) as u16);
        for (is_wolf, count, most) in [(false, self.sheep, 9), (true, self.wolves, 25)] {
            land.scatter(count, |_, dice| Animal { is_wolf, energy: dice.below(most + 1).into() })?;
        }
        Ok(land)
    }

    fn check(&self) -> Result<(), String> {
        let chances = [("sheep_births", self.sheep_births), ("wolf_births", self.wolf_births)];
        match chances.iter().find(|(_, chance)| !(0.0..=1.0).contains(chance)) {
            Some((key, _)) => Err(format!("`{key}` is a chance, from 0 to 1")),
            None if self.regrowth == 0 => Err("`regrowth` must be at least 1".into()),
            None => Ok(()),
        }
    }
}

impl Default for WolfSheep {
    fn default() -> Self {
        let (sheep_births, wolf_births) = (0.4, 0.2);
        Self {
            side: 100,
            sheep: 1000,
            wolves: 500,
            regrowth: 10,
            sheep_births,
            wolf_births,
            rounds: 100,
        }
    }
}

fn main() -> std::process::ExitCode {
    ultradome::main::<WolfSheep>()
}
