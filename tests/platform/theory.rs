//! Small models whose results are known from theory.

use std::convert::Infallible;
use std::marker::PhantomData;
use std::sync::Arc;

use ultradome::agency::{Agent, AgentId, Census, Dice, Engine, Facilitator, Pairing, Seating};
use ultradome::agency::{Settings, Simulation, Survivors, Turn};

use crate::on;

/// A facilitator that shares nothing, and leaves the rest to functions.
pub struct Host<A: Agent<Facilitator = Self>> {
    pub pairs: Option<ChoosePairs<A>>,
    pub halts: fn(&Census) -> bool,
    pub agents: PhantomData<A>,
}

pub type ChoosePairs<A> = Box<dyn Fn(&mut Pairing<'_, Host<A>>) + Send>;

impl<A: Agent<Facilitator = Self>> Host<A> {
    pub fn new(pairs: Option<ChoosePairs<A>>, halts: fn(&Census) -> bool) -> Self {
        Self { pairs, halts, agents: PhantomData }
    }
}

impl<A: Agent<Facilitator = Self>> Facilitator for Host<A> {
    type Agent = A;
    type Rules = ();
    type Request = Infallible;
    type Grant = Infallible;
    type Event = ();
    type Outcome = Vec<A>;

    fn rules(&self) -> Arc<()> {
        Arc::new(())
    }

    fn seating(&self) -> Seating {
        if self.pairs.is_some() { Seating::Chosen } else { Seating::Shuffled }
    }

    fn tallies(&self) -> Vec<i64> {
        vec![1]
    }

    fn choose_pairs(&mut self, pairing: &mut Pairing<'_, Self>) {
        self.pairs.iter().for_each(|choose| choose(pairing));
    }

    fn serve(&mut self, request: Infallible, _: AgentId, _: &mut Dice) -> Infallible {
        request
    }

    fn should_halt(&self, census: &Census) -> bool {
        (self.halts)(census)
    }

    /// The one tally counts the cells' mutants, and other models leave it at 1.
    fn should_halt_on_tallies(&self, tallies: &[i64]) -> bool {
        tallies == [0] || tallies == [CELLS]
    }

    fn conclude(self, _: &Census, survivors: Survivors<A>) -> Vec<A> {
        survivors.into_iter().map(|(_, agent)| agent).collect()
    }
}

const CELLS: i64 = 20;
const MUTANT_FITNESS: f64 = 1.5;

/// The first of a pair replaces the second with its child, at a rate in proportion to its fitness.
struct Cell {
    is_mutant: bool,
}

impl Agent for Cell {
    type Facilitator = Host<Self>;
    type Message = bool;
    type Reply = ();

    fn speak(&mut self, turn: &mut Turn<'_, Self>) -> Option<bool> {
        let rate = if self.is_mutant { 1.0 } else { 1.0 / MUTANT_FITNESS };
        (turn.is_first() && turn.dice().chance(rate)).then_some(self.is_mutant)
    }

    fn hear(&mut self, is_mutant: bool, turn: &mut Turn<'_, Self>) -> Option<()> {
        turn.add_to_tally(0, i64::from(is_mutant) - i64::from(self.is_mutant));
        self.is_mutant = is_mutant;
        None
    }
}

fn moran(settings: &Settings) -> Vec<Cell> {
    let cells = (0..CELLS).map(|cell| Cell { is_mutant: cell == 0 });
    Simulation::new(Host::new(None, |_| false), cells, settings).unwrap().run().unwrap()
}

#[test]
fn a_moran_mutant_takes_over_as_often_as_theory_says() {
    let fixes = |&seed: &u64| moran(&Settings::new(seed).engine(Engine::Packed))[0].is_mutant;
    let share = (0..3000).filter(fixes).count() as f64 / 3000.0;
    let expected = (1.0 - 1.0 / MUTANT_FITNESS) / (1.0 - MUTANT_FITNESS.powi(-CELLS as i32));
    // Four standard deviations.
    assert!((share - expected).abs() < 0.035, "{share}, not {expected}");
}

#[test]
fn tallies_halt_a_run_on_every_engine() {
    crate::on_each(&crate::ENGINES, |_, settings| {
        let cells = moran(&settings);
        assert!(cells.iter().all(|cell| cell.is_mutant == cells[0].is_mutant));
    });
}

const TRANSMISSION: f64 = 0.5;

/// Once ill, it has one chance of infecting each neighbour.
struct Person {
    is_ill: bool,
    exposed: Vec<AgentId>,
}

impl Agent for Person {
    type Facilitator = Host<Self>;
    type Message = ();
    type Reply = ();

    fn speak(&mut self, turn: &mut Turn<'_, Self>) -> Option<()> {
        let neighbour = turn.partner().filter(|id| self.is_ill && !self.exposed.contains(id))?;
        self.exposed.push(neighbour);
        turn.note_progress(true);
        turn.dice().chance(TRANSMISSION).then_some(())
    }

    fn hear(&mut self, (): (), _: &mut Turn<'_, Self>) -> Option<()> {
        self.is_ill = true;
        None
    }
}

/// On a random network of mean degree k, the share z that falls ill solves z = 1 - exp(-k T z).
#[test]
fn an_epidemic_on_a_random_network_has_its_final_size() {
    let (people, degree, mut dice) = (4000, 4, Dice::new(1));
    let edges: Vec<_> =
        (0..people * degree / 2).map(|_| (dice.below(people), dice.below(people))).collect();
    let host = Host::new(
        Some(Box::new(move |pairing| pairing.match_along(edges.iter().copied()))),
        |census| census.quiet_rounds >= 10,
    );
    let town = (0..people).map(|person| Person { is_ill: person < 20, exposed: Vec::new() });
    let town = Simulation::new(host, town, &on(Engine::Packed, 1)).unwrap().run().unwrap();

    let share = town.iter().filter(|person| person.is_ill).count() as f64 / f64::from(people);
    let expected =
        (0..100).fold(1.0, |z: f64, _| 1.0 - (-f64::from(degree) * TRANSMISSION * z).exp());
    // About four standard deviations.
    assert!((share - expected).abs() < 0.04, "{share}, not {expected}");
}

#[derive(Default)]
pub struct Prisoner {
    defects: bool,
    score: usize,
    met: Vec<u32>,
    times_first: usize,
}

impl Agent for Prisoner {
    type Facilitator = Host<Self>;
    type Message = bool;
    type Reply = ();

    const NOUN: &'static str = "prisoner";

    fn speak(&mut self, _: &mut Turn<'_, Self>) -> Option<bool> {
        Some(self.defects)
    }

    fn hear(&mut self, other_defects: bool, turn: &mut Turn<'_, Self>) -> Option<()> {
        self.score += [[3, 0], [5, 1]][usize::from(self.defects)][usize::from(other_defects)];
        self.met.push(turn.partner()?.0);
        self.times_first += usize::from(turn.is_first());
        None
    }
}

#[test]
fn in_a_round_robin_of_the_prisoners_dilemma_every_pair_meets_once() {
    for (count, engine) in [2, 3, 4, 9, 10, 67]
        .into_iter()
        .flat_map(|count| [(count, Engine::Tasks), (count, Engine::Packed)])
    {
        let halts = |census: &Census| census.rounds == u64::from((census.population - 1) | 1);
        let host = Host::new(Some(Box::new(|pairing| pairing.round_robin())), halts);
        let (cheats, saints) = (count / 3, count - count / 3);
        let prisoners =
            (0..count).map(|own| Prisoner { defects: own < cheats, ..Prisoner::default() });
        let prisoners = Simulation::new(host, prisoners, &on(engine, 2)).unwrap().run().unwrap();
        for (own, mut prisoner) in (0..).zip(prisoners) {
            prisoner.met.sort_unstable();
            assert!(prisoner.met.into_iter().eq((0..count as u32).filter(|&other| other != own)));
            let expected =
                if prisoner.defects { 5 * saints + cheats - 1 } else { 3 * (saints - 1) };
            assert_eq!(prisoner.score, expected);
            assert!((2 * prisoner.times_first).abs_diff(count - 1) <= 1);
        }
    }
}
