//! A byte for each cell, with a border so that no window meets a wall, and a list of vacancies.

use rules::Dice;

use crate::Run;

const ROUNDS: u64 = 20;
const VACANT: u8 = 2;

pub struct Size {
    side: usize,
    agents: usize,
    radius: usize,
    wanted: usize,
}

pub const SIZES: [Size; 3] = [
    Size { side: 40, agents: 1000, radius: 1, wanted: 3 },
    Size { side: 100, agents: 8000, radius: 2, wanted: 8 },
    Size { side: 1000, agents: 800_000, radius: 2, wanted: 8 },
];

pub fn play(&Size { side, agents, radius, wanted }: &Size, dice: &mut Dice) -> Run {
    let (stride, window) = (side + 2 * radius, 2 * radius + 1);
    let inside = radius..radius + side;
    let row = |row| inside.clone().map(move |column| (row * stride + column) as u32);
    let mut cells: Vec<u32> = inside.clone().flat_map(row).collect();
    dice.shuffle(&mut cells);
    let (residents, vacancies) = cells.split_at_mut(agents);
    let mut town = vec![VACANT; stride * stride];
    residents
        .iter()
        .zip([0, 1].into_iter().cycle())
        .for_each(|(&cell, group)| town[cell as usize] = group);

    let mut movers = 0;
    for _ in 0..ROUNDS {
        movers = 0;
        dice.shuffle(residents);
        for cell in residents.iter_mut() {
            let group = town[*cell as usize];
            let corner = *cell as usize - radius * (stride + 1);
            let mut with_self = 0;
            for row in 0..window {
                for &other in &town[corner + row * stride..][..window] {
                    with_self += usize::from(other == group);
                }
            }
            if with_self <= wanted {
                let vacancy = &mut vacancies[dice.below(vacancies.len() as u32) as usize];
                town.swap(*cell as usize, *vacancy as usize);
                (*cell, *vacancy) = (*vacancy, *cell);
                movers += 1;
            }
        }
    }
    Run {
        turns: ROUNDS * agents as u64,
        measures: vec![("happy", 1.0 - f64::from(movers) / agents as f64)],
    }
}
