//! Ultra Dome on krABMaga: an agent a gladiator, a schedule step a round.

use std::any::Any;
use std::process::ExitCode;

use krabmaga::engine::agent::Agent;
use krabmaga::engine::schedule::Schedule;
use krabmaga::engine::state::State;
use rules::{Action, Dice, Gladiator, Pools};

/// Scheduled agents cannot reach each other, so what a partner may change lives in the state.
#[derive(Clone)]
struct GladiatorAgent {
    id: usize,
}

impl Agent for GladiatorAgent {
    fn step(&mut self, state: &mut dyn State) {
        let dome = Dome::behind(state);
        let gladiator = &mut dome.gladiators[self.id];
        if gladiator.is_alive() {
            dome.actions[self.id] = gladiator.roll_luck(&mut dome.dice);
            dome.seats.push(gladiator.id);
        }
    }

    fn is_stopped(&mut self, state: &mut dyn State) -> bool {
        !Dome::behind(state).gladiators[self.id].is_alive()
    }
}

struct Dome {
    gladiators: Vec<Gladiator>,
    actions: Vec<Action>,
    seats: Vec<u32>,
    pools: Pools,
    dice: Dice,
    living: usize,
    turns: u64,
}

impl Dome {
    fn new(gladiators: u32, dice: Dice) -> Self {
        Self {
            gladiators: (0..gladiators).map(Gladiator::new).collect(),
            actions: vec![Action::Attack; gladiators as usize],
            seats: Vec::with_capacity(gladiators as usize),
            pools: Pools::for_gladiators(gladiators),
            dice,
            living: gladiators as usize,
            turns: 0,
        }
    }

    fn behind(state: &mut dyn State) -> &mut Self {
        let state = state.as_any_mut();
        state.downcast_mut().expect("the only state is a dome")
    }

    fn serve_items(&mut self) {
        for &id in &self.seats {
            let item = self.pools.serve(self.actions[id as usize], &mut self.dice);
            self.gladiators[id as usize].accept(item);
        }
    }

    fn fight_in_pairs(&mut self) {
        for pair in self.seats.as_chunks::<2>().0 {
            let [lower, upper] = self
                .gladiators
                .get_disjoint_mut(pair.map(|id| id as usize))
                .expect("nobody has two seats");
            lower.fight(upper, &mut self.dice);
            self.living -= usize::from(!(lower.is_alive() && upper.is_alive()));
        }
    }
}

impl State for Dome {
    fn init(&mut self, schedule: &mut Schedule) {
        for id in 0..self.gladiators.len() {
            // With one priority for all, the schedule's heap never has to sift.
            schedule.schedule_repeating(Box::new(GladiatorAgent { id }), 0.0, 0);
        }
    }

    fn after_step(&mut self, _: &mut Schedule) {
        self.turns += self.seats.len() as u64;
        self.dice.shuffle(&mut self.seats);
        self.serve_items();
        self.fight_in_pairs();
        self.seats.clear();
    }

    fn end_condition(&mut self, _: &mut Schedule) -> bool {
        self.living == 1
    }

    fn reset(&mut self) {
        *self = Self::new(self.gladiators.len() as u32, self.dice.fork());
    }

    fn update(&mut self, _: u64) {}

    fn as_any(&self) -> &dyn Any {
        self
    }

    fn as_any_mut(&mut self) -> &mut dyn Any {
        self
    }

    fn as_state(&self) -> &dyn State {
        self
    }

    fn as_state_mut(&mut self) -> &mut dyn State {
        self
    }
}

fn play(gladiators: u32, dice: Dice) -> u64 {
    let mut dome = Dome::new(gladiators, dice);
    let mut schedule = Schedule::new();
    dome.init(&mut schedule);
    while !dome.end_condition(&mut schedule) {
        schedule.step(&mut dome);
    }
    dome.turns
}

fn main() -> ExitCode {
    rules::play_from_arguments(play)
}
