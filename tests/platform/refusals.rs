//! What cannot run is refused by name, before any agent is made.

use ultradome::agency::{Engine, Error, Seating, Simulation};

use crate::market::Terms;
use crate::{ENGINES, on};

fn refusal(terms: Terms, population: u32, engine: Engine) -> Error {
    let (bank, traders) = terms.cast(population);
    let traders = traders.inspect(|_| panic!("an agent was made"));
    Simulation::new(bank, traders, &on(engine, 2)).err().expect("a refusal")
}

#[test]
fn a_population_above_the_engines_limit() {
    for engine in ENGINES {
        let (limit, asked) = (engine.limit(), engine.limit() + 1);
        let expected = format!("{asked} traders are above the {engine} engine's limit of {limit}");
        assert_eq!(refusal(Terms::rounds(1), asked, engine).to_string(), expected);
    }
}

#[test]
fn a_fixed_order_on_the_free_engine() {
    let terms = Terms { seating: Seating::Fixed, ..Terms::rounds(1) };
    assert_eq!(refusal(terms, 2, Engine::Free), Error::NeedsFixedOrder);
}
