//! The actor that owns the pools and starts each round.

use ractor::{Actor, ActorProcessingErr, ActorRef};
use rules::{Action, Dice, Pools};
use tokio::sync::oneshot;

use crate::gladiator::{Fighter, GladiatorActor, Move};

pub struct Tournament {
    pub gladiators: u32,
    pub dice: Dice,
    /// Receives the number of turns.
    pub result: oneshot::Sender<u64>,
}

/// A living gladiator, and what it rolled for the coming round.
pub struct Entrant {
    pub actor: ActorRef<Move>,
    pub action: Action,
}

/// Those who are left of a pair, or of the odd seat.
pub struct Survivors(pub [Option<Entrant>; 2]);

pub struct Dome {
    entrants: Vec<Entrant>,
    awaited_reports: usize,
    pools: Pools,
    dice: Dice,
    turns: u64,
    result: Option<oneshot::Sender<u64>>,
}

impl Dome {
    fn start_round_or_halt(
        &mut self,
        myself: &ActorRef<Survivors>,
    ) -> Result<(), ActorProcessingErr> {
        if let [winner] = &self.entrants[..] {
            winner.actor.stop(None);
            myself.stop(None);
            let result = self.result.take().ok_or("the dome halted twice")?;
            return Ok(result.send(self.turns).or(Err("nobody awaits the result"))?);
        }

        self.turns += self.entrants.len() as u64;
        self.awaited_reports = self.entrants.len().div_ceil(2);
        self.dice.shuffle(&mut self.entrants);
        let mut served = self.entrants.drain(..).map(|entrant| {
            let item = self.pools.serve(entrant.action, &mut self.dice);
            (entrant.actor, item)
        });
        while let Some((lower, item)) = served.next() {
            let partner = served.next();
            lower.cast(Move::Open { item, partner })?;
        }
        Ok(())
    }
}

pub struct DomeActor;

impl Actor for DomeActor {
    type Msg = Survivors;
    type State = Dome;
    type Arguments = Tournament;

    async fn pre_start(
        &self,
        myself: ActorRef<Survivors>,
        mut tournament: Tournament,
    ) -> Result<Dome, ActorProcessingErr> {
        let mut entrants = Vec::with_capacity(tournament.gladiators as usize);
        for id in 0..tournament.gladiators {
            let (fighter, action) = Fighter::new(id, tournament.dice.fork(), myself.clone());
            let (actor, _) = Actor::spawn(None, GladiatorActor, fighter).await?;
            entrants.push(Entrant { actor, action });
        }
        Ok(Dome {
            entrants,
            awaited_reports: 0,
            pools: Pools::for_gladiators(tournament.gladiators),
            dice: tournament.dice,
            turns: 0,
            result: Some(tournament.result),
        })
    }

    async fn post_start(
        &self,
        myself: ActorRef<Survivors>,
        dome: &mut Dome,
    ) -> Result<(), ActorProcessingErr> {
        dome.start_round_or_halt(&myself)
    }

    async fn handle(
        &self,
        myself: ActorRef<Survivors>,
        Survivors(survivors): Survivors,
        dome: &mut Dome,
    ) -> Result<(), ActorProcessingErr> {
        dome.entrants.extend(survivors.into_iter().flatten());
        dome.awaited_reports -= 1;
        if dome.awaited_reports == 0 {
            dome.start_round_or_halt(&myself)?;
        }
        Ok(())
    }
}
