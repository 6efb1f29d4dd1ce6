//! A facilitator that compares its agents with each other, to pair them and to change them.

use std::cmp::Reverse;
use std::convert::Infallible;
use std::sync::Arc;

use ultradome::agency::{
    Agent, AgentId, Census, Dice, Engine, Facilitator, Pairing, Seating, Simulation, Steering,
    Survivors, Turn,
};

use crate::on_each;

struct Player {
    points: u32,
    partners: Vec<u32>,
}

impl Agent for Player {
    type Facilitator = Ladder;
    type Message = ();
    type Reply = ();

    fn speak(&mut self, turn: &mut Turn<'_, Self>) -> Option<()> {
        self.partners.extend(turn.partner().map(|partner| partner.0));
        None
    }

    fn has_left(&self) -> bool {
        self.points == 0
    }
}

/// After each round the leader takes all the points of the last, who leaves.
struct Ladder;

impl Facilitator for Ladder {
    type Agent = Player;
    type Rules = ();
    type Request = Infallible;
    type Grant = Infallible;
    type Event = ();
    type Outcome = Vec<(u32, u32, Vec<u32>)>;

    fn rules(&self) -> Arc<()> {
        Arc::new(())
    }

    fn seating(&self) -> Seating {
        Seating::Chosen
    }

    fn choose_pairs(&mut self, pairing: &mut Pairing<'_, Self>) {
        for wish in [[0, 1], [1, 2], [0, 3], [2, 3], [2, 9]] {
            let [first, second] = wish.map(AgentId);
            if pairing.is_available(first) && pairing.is_available(second) {
                pairing.pair(first, second);
            }
        }
    }

    fn serve(&mut self, request: Infallible, _: AgentId, _: &mut Dice) -> Infallible {
        request
    }

    fn after_round(&mut self, steering: &mut Steering<'_, Self>) {
        let mut players: Vec<_> = steering.agents_mut().map(|(_, player)| player).collect();
        players.sort_by_key(|player| Reverse(player.points));
        if let [leader, .., last] = &mut players[..] {
            leader.points += std::mem::take(&mut last.points);
        }
    }

    fn should_halt(&self, census: &Census) -> bool {
        census.rounds == 2
    }

    fn conclude(self, _: &Census, survivors: Survivors<Player>) -> Self::Outcome {
        survivors.into_iter().map(|(id, player)| (id.0, player.points, player.partners)).collect()
    }
}

#[test]
fn wishes_for_taken_or_absent_partners_are_passed_over_and_points_change_hands() {
    on_each(&[Engine::Tasks, Engine::Packed], |_, settings| {
        let players = [5, 1, 3, 2].map(|points| Player { points, partners: Vec::new() });
        let left = Simulation::new(Ladder, players, &settings).unwrap().run().unwrap();
        assert_eq!(left, [(0, 8, vec![1, 3]), (2, 3, vec![3])]);
    });
}
