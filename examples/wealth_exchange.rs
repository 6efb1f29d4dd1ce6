//! Boltzmann wealth exchange: everyone starts with ten coins and gives them away at random. Fair
//! as that is, wealth ends up exponentially distributed, with a Gini coefficient of about 1/2.

use ultradome::agency::{Agent, Engine, Error, Rounds, Settings, Simulation, Turn};

const PEOPLE: u32 = 500;
const COINS_EACH: u32 = 10;

struct Person {
    coins: u32,
}

impl Agent for Person {
    type Facilitator = Rounds<Self>;
    type Message = u32;
    type Reply = ();

    fn speak(&mut self, turn: &mut Turn<'_, Self>) -> Option<u32> {
        // On a toss of a coin, or partners would only ever swap.
        let gives = self.coins > 0 && turn.dice().below(2) == 0;
        self.coins -= u32::from(gives);
        gives.then_some(1)
    }

    fn hear(&mut self, gift: u32, _: &mut Turn<'_, Self>) -> Option<()> {
        self.coins += gift;
        None
    }
}

fn fortunes(engine: Engine) -> Result<Vec<u32>, Error> {
    let people = (0..PEOPLE).map(|_| Person { coins: COINS_EACH });
    let run = Simulation::new(Rounds::new(1000), people, &Settings::new(7).engine(engine))?;
    Ok(run.run()?.iter().map(|person| person.coins).collect())
}

/// The mean gap between two fortunes, over twice the mean fortune.
fn gini(fortunes: &[u32]) -> f64 {
    let gaps = fortunes.iter().flat_map(|one| fortunes.iter().map(|other| one.abs_diff(*other)));
    f64::from(gaps.sum::<u32>()) / f64::from(2 * PEOPLE * PEOPLE * COINS_EACH)
}

fn main() -> Result<(), Error> {
    let engines = [Engine::Tasks, Engine::Packed, Engine::Free];
    let runs = engines.map(fortunes).into_iter().collect::<Result<Vec<_>, _>>()?;
    for (engine, fortunes) in engines.iter().zip(&runs) {
        println!("{engine:6}  Gini coefficient {:.3}", gini(fortunes));
        assert_eq!(fortunes.iter().sum::<u32>(), PEOPLE * COINS_EACH, "no coin is made or lost");
    }
    // Not on `free`, where some give more often than others.
    assert!((0.45..0.55).contains(&gini(&runs[0])));
    assert_eq!(runs[0], runs[1], "one seed gives one result on tasks and packed");
    Ok(())
}
