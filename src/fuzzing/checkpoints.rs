//! The checkpoints of a simulation and of a world.

use std::marker::PhantomData;

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use super::{assert_printable, settings};
use crate::agency::{Agent, Dice, Rounds, Simulation, Turn};
use crate::space::{Cell, Distance, Grid, Here, Network, Plane, Rules, SingleGrid, Vector, World};

/// The bytes before the content of the first frame, and after that of a short checkpoint's only one.
const BEFORE: usize = 20;
const AFTER: usize = 12;

/// The agent of the simulation's fixture.
#[derive(Serialize, Deserialize)]
struct Saver {
    coins: u32,
}

impl Agent for Saver {
    type Facilitator = Rounds<Self>;
    type Message = ();
    type Reply = ();

    fn act(&mut self, turn: &mut Turn<'_, Self>) {
        turn.give_birth(Self { coins: self.coins });
    }
}

/// The rules of the worlds' fixtures. They cannot fail, so any panic is the engine's.
#[derive(Serialize, Deserialize)]
#[serde(bound = "")]
struct Mixing<S>(PhantomData<S>);

macro_rules! mixing {
    ($space:ty, $reach:expr, |$here:ident, $dice:ident| $wander:expr) => {
        impl Rules for Mixing<$space> {
            type Agent = u32;
            type Space = $space;

            fn act(&self, _: &mut u32, $here: &mut Here<Self>, $dice: &mut Dice) {
                let left = $here.place();
                if let Some(other) = $here.pick_neighbour($reach, $dice, |other| other % 3 == 0) {
                    $here.remove(other);
                }
                _ = $wander;
                _ = $here.give_birth_at(left, $dice.below(9));
            }

            fn kind(&self, agent: &u32) -> u8 {
                (agent % 2) as u8
            }

            fn reach(&self) -> Option<Distance<Self>> {
                Some($reach)
            }
        }
    };
}

mixing!(Grid<u32>, 1, |here, dice| here.step_at_random(dice));
mixing!(SingleGrid, 2, |here, dice| here.step_at_random(dice));
mixing!(Plane, 3.0, |here, dice| here.move_by(Vector::new(dice.unit(), dice.unit())));
mixing!(Network, 1, |here, dice| here.step_at_random(dice));

/// A simulation's checkpoint.
pub fn simulation(bytes: &[u8]) {
    for bytes in [bytes, &with_right_checksums(bytes)] {
        match Simulation::<Rounds<Saver>>::resume(bytes, &settings()) {
            Err(error) => assert_printable(&error.to_string()),
            Ok(mut run) => {
                if run.step().is_ok() {
                    assert_eq!(run.agents().len(), run.census().present as usize);
                    run.checkpoint(Vec::new()).expect("a run that can be saved again");
                }
            }
        }
    }
}

/// A world's checkpoint, tried in each space.
pub fn world(bytes: &[u8]) {
    resume_world::<Mixing<Grid<u32>>>(bytes);
    let bytes = &with_right_checksums(bytes);
    resume_world::<Mixing<Grid<u32>>>(bytes);
    resume_world::<Mixing<SingleGrid>>(bytes);
    resume_world::<Mixing<Plane>>(bytes);
    resume_world::<Mixing<Network>>(bytes);
}

fn resume_world<R>(bytes: &[u8])
where
    R: Rules<Agent = u32> + Serialize + DeserializeOwned,
    Cell<R>: Serialize + DeserializeOwned,
{
    let mut world = match World::<R>::resume(bytes, &settings()) {
        Ok(world) => world,
        Err(error) => return assert_printable(&error.to_string()),
    };
    world.picture(8, 8);
    world.update_agents(|_, _, _| {});
    match world.step() {
        Err(error) => assert_eq!(error, crate::agency::Error::OutOfNumbers),
        Ok(_) => {
            let ids: Vec<_> = world.agents().map(|(id, ..)| id).collect();
            assert_eq!(ids.len(), world.census().present as usize);
            assert!(ids.is_sorted_by(|one, next| one < next));
            world.checkpoint(Vec::new()).expect("a world that can be saved again");
        }
    }
}

/// The same content as one frame, with checksums that a fuzzer would never find.
fn with_right_checksums(bytes: &[u8]) -> Vec<u8> {
    let Some(content) = bytes.get(BEFORE..bytes.len().saturating_sub(AFTER)) else {
        return Vec::new();
    };
    let (mut mended, mut checksum) = (bytes[..BEFORE - 4].to_vec(), crc32fast::Hasher::new());
    for frame in [content, &[]] {
        let checked = [&(frame.len() as u32).to_le_bytes(), frame].concat();
        checksum.update(&checked);
        mended.extend(checked.into_iter().chain(checksum.clone().finalize().to_le_bytes()));
    }
    mended
}
