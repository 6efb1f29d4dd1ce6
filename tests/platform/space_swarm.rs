//! A swarm of worlds: one seed draws the space, the habits of three kinds of hunter, the threads, and
//! the round of a checkpoint and a fork. `SWARM=0..100000` chooses the seeds.

use std::marker::PhantomData;

use ultradome::prelude::*;
use ultradome::space::{Distance, Neighbour};

use crate::swarm::seeds;

const KINDS: u32 = 3;

#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
struct Hunter {
    kind: u8,
    /// Of all that it has seen, and in which order.
    memory: u64,
}

#[derive(Clone, Serialize, Deserialize)]
#[serde(bound = "")]
struct Hunt<S> {
    /// Whether it asks for a kind, rather than filter all neighbours. That must change nothing.
    asks_for_kinds: bool,
    sight: u8,
    states_reach: bool,
    /// The chances to look for any kind, to look at everyone, to convert its prey, to change its own
    /// kind, and to have a child of another. Each is often 0, since any can end a shortcut.
    whims: [f64; 5],
    space: PhantomData<S>,
}

macro_rules! hunt {
    ($space:ty, |$here:ident, $dice:ident| $step:expr) => {
        impl Rules for Hunt<$space> {
            type Agent = Hunter;
            type Space = $space;

            fn act(&self, me: &mut Hunter, $here: &mut Here<Self>, $dice: &mut Dice) {
                let [roves, gazes, converts, defects, mutates] =
                    self.whims.map(|it| $dice.chance(it));
                let (any_kind, left) = ($dice.below(KINDS) as u8, $here.place());
                let prey = if roves { any_kind } else { (me.kind + 1) % KINDS as u8 };
                let sight: Distance<Self> = self.sight.into();
                _ = $dice.chance(0.8) && $step;
                let note =
                    |memory: u64, other: Neighbour<Self>| Dice::new(memory ^ other.memory).word();
                let mut caught = if self.asks_for_kinds {
                    me.memory = $here.neighbours_of_kind(sight, prey).fold(me.memory, note);
                    $here.pick_of_kind(sight, $dice, prey)
                } else {
                    let seen = $here.neighbours(sight).filter(|other| other.kind == prey);
                    me.memory = seen.fold(me.memory, note);
                    $here.pick_neighbour(sight, $dice, |other| other.kind == prey)
                };
                if gazes {
                    caught = $here.pick_neighbour(sight, $dice, |_| true);
                }
                match caught {
                    Some(other) if converts => $here.neighbour_mut(other).unwrap().kind = any_kind,
                    Some(other) if $dice.chance(0.3) => _ = $here.remove(other),
                    _ => {}
                }
                if $dice.chance(0.2) {
                    let kind = if mutates { any_kind } else { me.kind };
                    let is_born = $here.give_birth_at(left, Hunter { kind, memory: $dice.word() });
                    $here.add_to_tally(0, is_born.into());
                }
                if defects {
                    me.kind = any_kind;
                }
            }

            fn kind(&self, hunter: &Hunter) -> u8 {
                hunter.kind
            }

            fn reach(&self) -> Option<Distance<Self>> {
                self.states_reach.then_some((self.sight + 1).into())
            }

            fn tallies(&self) -> Vec<i64> {
                vec![0]
            }
        }

        impl Hunt<$space> {
            /// Returns the bands that the world had.
            fn check(space: $space, hunters: u32, seed: u64, dice: &mut Dice) -> usize {
                let (sight, states_reach) = (dice.below(3) as u8, dice.chance(0.8));
                let whims = [(); 5].map(|()| *dice.pick(&[0.0, 0.0, 0.01, 0.3]).unwrap());
                let [mut plain, mut first] = [false, true].map(|asks_for_kinds| {
                    let hunt =
                        Self { asks_for_kinds, sight, states_reach, whims, space: PhantomData };
                    let settings = Settings::new(seed).threads(1 + dice.below(3) as usize);
                    let mut world = World::new(hunt, space.clone(), 4, &settings).unwrap();
                    let hunter = |_, dice: &mut Dice| Hunter {
                        kind: dice.below(KINDS) as u8,
                        memory: dice.word(),
                    };
                    world.scatter(hunters, hunter).unwrap();
                    world
                });
                for _ in 0..dice.below(4) {
                    assert!(plain.step().unwrap() && first.step().unwrap());
                }
                let (mut saved, future) = (Vec::new(), *dice.pick(&[seed, !seed]).unwrap());
                first.checkpoint(&mut saved).unwrap();
                let mut resumed =
                    World::<Self>::resume(&saved[..], &Settings::new(0).threads(2)).unwrap();
                plain.reseed(future).unwrap();
                plain.run().unwrap();
                resumed.reseed(future).unwrap();
                for mut world in [first.fork(future).unwrap(), resumed] {
                    world.run().unwrap();
                    assert!(
                        world.agents().eq(plain.agents()) && world.tallies() == plain.tallies()
                    );
                }
                plain.bands()
            }
        }
    };
}

hunt!(Grid, |here, dice| here.step_at_random(dice));
hunt!(SingleGrid, |here, dice| here.step_at_random(dice));
hunt!(Network, |here, dice| here.step_at_random(dice));
hunt!(Plane, |here, dice| here.move_by(Vector::new(dice.unit() - 0.5, dice.unit() - 0.5)));

#[test]
fn any_world_has_one_future_however_it_searches_and_is_copied() {
    let mut most_bands = 0;
    for seed in seeds(0..200) {
        println!("SWARM={seed}..{}", seed + 1);
        let dice = &mut Dice::new(seed);
        let is_large = seed % 8 == 0;
        let [width, height] =
            if is_large { [60, 300] } else { [1 + dice.below(12), 1 + dice.below(12)] };
        let (cells, wraps) = (width * height, dice.chance(0.5));
        let hunters = dice.below(1 + cells / if is_large { 4 } else { 1 });
        let bands = match dice.below(5) {
            0 | 1 => {
                let shape = if wraps { Grid::wrapping } else { Grid::walled };
                Hunt::<Grid>::check(shape(width, height), hunters, seed, dice)
            }
            2 => {
                let shape = if wraps { SingleGrid::wrapping } else { SingleGrid::walled };
                Hunt::<SingleGrid>::check(shape(width, height), hunters, seed, dice)
            }
            3 => {
                let shape = if wraps { Plane::wrapping } else { Plane::walled };
                Hunt::<Plane>::check(shape(width.into(), height.into()), hunters, seed, dice)
            }
            _ => {
                let network = Network::random(cells + 3, cells.into(), dice).unwrap();
                Hunt::<Network>::check(network, hunters, seed, dice)
            }
        };
        most_bands = most_bands.max(bands);
    }
    assert!(most_bands > 1 || std::env::var("SWARM").is_ok());
}
