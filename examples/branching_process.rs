//! A family name dies out or spreads. Everyone has 0 to 3 children, each number as likely, and then
//! dies. The chance q that a line ends solves q = (1 + q + q² + q³) / 4, so it is √2 − 1.

use ultradome::agency::{Agent, Engine, Error, Rounds, Settings, Simulation, Turn};
use ultradome::rand::distr::{Distribution, Uniform};

const FAMILIES: u32 = 4000;
/// A family of this size dies out less than once in ten million times.
const SAFE_SIZE: u32 = 20;

struct Person {
    is_dead: bool,
}

impl Agent for Person {
    /// The rules are the distribution of the number of children.
    type Facilitator = Rounds<Self, Uniform<u32>>;
    type Message = ();
    type Reply = ();

    fn act(&mut self, turn: &mut Turn<'_, Self>) {
        let children = turn.rules().sample(turn.dice());
        (0..children).for_each(|_| turn.give_birth(Person { is_dead: false }));
        self.is_dead = true;
    }

    fn has_left(&self) -> bool {
        self.is_dead
    }
}

fn dies_out(seed: u32) -> Result<bool, Error> {
    let children = Uniform::new_inclusive(0, 3).expect("a range that is not empty");
    let settings = Settings::new(seed.into()).engine(Engine::Packed);
    let founder = Person { is_dead: false };
    let mut family = Simulation::new(Rounds::with_rules(u64::MAX, children), [founder], &settings)?;
    while family.census().present < SAFE_SIZE && family.step()? {}
    Ok(family.finish()?.is_empty())
}

fn main() -> Result<(), Error> {
    let ended: u32 =
        (0..FAMILIES).map(|seed| dies_out(seed).map(u32::from)).sum::<Result<_, _>>()?;
    let (share, expected) = (f64::from(ended) / f64::from(FAMILIES), 2_f64.sqrt() - 1.0);
    println!("{share:.3} of {FAMILIES} families died out; theory says {expected:.3}");
    assert!((share - expected).abs() < 0.031, "more than four standard deviations off");
    Ok(())
}
