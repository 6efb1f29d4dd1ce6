//! `PORT GLADIATORS [TOURNAMENTS]` in, one line of JSON out.

use std::num::NonZeroU32;
use std::process::ExitCode;

use crate::Dice;

const SEED: u64 = 1;

/// Calls `play`, which returns the turns of one tournament, as often as the command line asks.
pub fn play_from_arguments(mut play: impl FnMut(u32, Dice) -> u64) -> ExitCode {
    let counts: Result<Vec<NonZeroU32>, _> =
        std::env::args().skip(1).map(|word| word.parse()).collect();
    let (gladiators, tournaments) = match counts.as_deref() {
        Ok([gladiators]) => (gladiators.get(), 1),
        Ok([gladiators, tournaments]) => (gladiators.get(), tournaments.get()),
        _ => {
            eprintln!("expected GLADIATORS [TOURNAMENTS], each at least 1");
            return ExitCode::from(2);
        }
    };

    let mut seeds = Dice::with_seed(SEED);
    let (mut turns, mut turns_squared) = (0, 0);
    for _ in 0..tournaments {
        let length = u128::from(play(gladiators, seeds.fork()));
        turns += length;
        turns_squared += length * length;
    }
    println!(r#"{{"turns":{turns},"turns_squared":{turns_squared}}}"#);
    ExitCode::SUCCESS
}
