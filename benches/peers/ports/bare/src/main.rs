//! The baseline: one thread, one vector, no framework.

use std::hint::black_box;
use std::process::ExitCode;

use rules::{Dice, Gladiator, Pools};

fn play(gladiators: u32, mut dice: Dice) -> u64 {
    let mut seats: Vec<_> = (0..gladiators).map(Gladiator::new).collect();
    let mut pools = Pools::for_gladiators(gladiators);
    let mut turns = 0;
    while seats.len() > 1 {
        turns += seats.len() as u64;
        dice.shuffle(&mut seats);
        for gladiator in &mut seats {
            let action = gladiator.roll_luck(&mut dice);
            gladiator.accept(pools.serve(action, &mut dice));
        }
        for [lower, upper] in seats.as_chunks_mut().0 {
            lower.fight(upper, &mut dice);
        }
        seats.retain(Gladiator::is_alive);
    }
    black_box(seats[0].id);
    turns
}

fn main() -> ExitCode {
    rules::play_from_arguments(play)
}
