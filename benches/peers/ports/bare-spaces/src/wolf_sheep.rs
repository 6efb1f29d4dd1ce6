//! A vector for each species. Only sheep are found by cell, and only while the wolves hunt.

use rules::Dice;

use crate::Run;

const ROUNDS: u32 = 100;

pub struct Size {
    side: u32,
    /// Sheep, then wolves.
    counts: [u32; 2],
    births: [f64; 2],
    regrowth: u32,
}

pub const SIZES: [Size; 3] = [
    Size { side: 25, counts: [60, 40], births: [0.2, 0.1], regrowth: 20 },
    Size { side: 100, counts: [1000, 500], births: [0.4, 0.2], regrowth: 10 },
    Size { side: 1000, counts: [100_000, 50_000], births: [0.4, 0.2], regrowth: 10 },
];

#[derive(Clone, Copy)]
struct Animal {
    x: u32,
    y: u32,
    energy: f64,
}

struct Species {
    animals: Vec<Animal>,
    births: f64,
    side: u32,
    turns: u64,
}

impl Species {
    fn new(size: &Size, kind: usize, most_energy: u32, dice: &mut Dice) -> Self {
        let side = size.side;
        let place = |_| Animal {
            x: dice.below(side),
            y: dice.below(side),
            energy: dice.below(most_energy + 1).into(),
        };
        Self {
            animals: (0..size.counts[kind]).map(place).collect(),
            births: size.births[kind],
            side,
            turns: 0,
        }
    }

    /// `meal` is the energy that a cell gives.
    fn act(&mut self, dice: &mut Dice, mut meal: impl FnMut(usize, &mut Dice) -> f64) {
        const STEPS: [(i32, i32); 8] =
            [(1, 0), (1, 1), (0, 1), (-1, 1), (-1, 0), (-1, -1), (0, -1), (1, -1)];
        self.turns += self.animals.len() as u64;
        dice.shuffle(&mut self.animals);
        let mut next = Vec::with_capacity(2 * self.animals.len());
        for &Animal { x, y, energy } in &self.animals {
            let steps = std::iter::repeat_with(|| STEPS[dice.below(8) as usize]);
            let mut targets =
                steps.map(|(dx, dy)| (x.wrapping_add_signed(dx), y.wrapping_add_signed(dy)));
            let (x, y) = targets.find(|&(x, y)| x.max(y) < self.side).expect("the steps never end");
            let energy = energy - 1.0 + meal((y * self.side + x) as usize, dice);
            if energy < 0.0 {
                continue;
            }
            if dice.unit() < self.births {
                next.extend([Animal { x, y, energy: energy / 2.0 }; 2]);
            } else {
                next.push(Animal { x, y, energy });
            }
        }
        self.animals = next;
    }
}

pub fn play(size: &Size, dice: &mut Dice) -> Run {
    let (mut sheep, mut wolves) = (Species::new(size, 0, 9, dice), Species::new(size, 1, 25, dice));
    let cells = (size.side * size.side) as usize;
    let wait = |_| if dice.below(2) == 0 { 0 } else { 1 + dice.below(size.regrowth) as u8 };
    let mut waits: Vec<u8> = (0..cells).map(wait).collect();
    let mut top = vec![None; cells];
    for _ in 0..ROUNDS {
        sheep.act(dice, |cell, _| {
            let grazes = waits[cell] == 0;
            waits[cell] += u8::from(grazes) * (size.regrowth as u8 + 1);
            if grazes { 5.0 } else { 0.0 }
        });
        // Each cell has a stack of its sheep in a random order, so the top one is a random one.
        dice.shuffle(&mut sheep.animals);
        let cell_of = |one: &Animal| (one.y * size.side + one.x) as usize;
        let stack = |(number, one)| top[cell_of(one)].replace(number);
        let under: Vec<Option<u32>> = (0u32..).zip(&sheep.animals).map(stack).collect();
        let mut is_eaten = vec![false; under.len()];
        wolves.act(dice, |cell, _| {
            let Some(prey) = top[cell] else { return 0.0 };
            (top[cell], is_eaten[prey as usize]) = (under[prey as usize], true);
            13.0
        });
        sheep.animals.iter().for_each(|one| top[cell_of(one)] = None);
        let mut fates = is_eaten.into_iter();
        sheep.animals.retain(|_| fates.next() == Some(false));
        for wait in &mut waits {
            *wait -= u8::from(*wait > 0);
        }
    }
    let counts = [
        sheep.animals.len(),
        wolves.animals.len(),
        waits.iter().filter(|&&wait| wait == 0).count(),
    ];
    let measures =
        ["sheep", "wolves", "grass"].into_iter().zip(counts.map(|count| count as f64)).collect();
    Run { turns: sheep.turns + wolves.turns, measures }
}
