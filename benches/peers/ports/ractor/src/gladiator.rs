//! The actor that owns one gladiator and its dice.

use ractor::{Actor, ActorProcessingErr, ActorRef};
use rules::{Action, Dice, Gladiator, Item, Strike};

use crate::dome::{Entrant, Survivors};

pub enum Move {
    /// From the dome to the lower seat.
    Open { item: Option<Item>, partner: Option<(ActorRef<Move>, Option<Item>)> },
    /// From the lower seat to the upper.
    Answer { item: Option<Item>, strike: Option<Strike>, partner: ActorRef<Move> },
    /// From the upper seat back to the lower.
    Close { strike: Option<Strike>, partner: Option<Entrant> },
}

pub struct Fighter {
    gladiator: Gladiator,
    dice: Dice,
    dome: ActorRef<Survivors>,
}

impl Fighter {
    /// A fresh fighter, and what it rolled for the first round.
    pub fn new(id: u32, mut dice: Dice, dome: ActorRef<Survivors>) -> (Self, Action) {
        let mut gladiator = Gladiator::new(id);
        let action = gladiator.roll_luck(&mut dice);
        let fighter = Self { gladiator, dice, dome };
        (fighter, action)
    }

    fn enter_next_round_or_stop(&mut self, actor: ActorRef<Move>) -> Option<Entrant> {
        if !self.gladiator.is_alive() {
            actor.stop(None);
            return None;
        }
        let action = self.gladiator.roll_luck(&mut self.dice);
        Some(Entrant { actor, action })
    }
}

pub struct GladiatorActor;

impl Actor for GladiatorActor {
    type Msg = Move;
    type State = Fighter;
    type Arguments = Fighter;

    async fn pre_start(
        &self,
        _: ActorRef<Move>,
        fighter: Fighter,
    ) -> Result<Fighter, ActorProcessingErr> {
        Ok(fighter)
    }

    async fn handle(
        &self,
        myself: ActorRef<Move>,
        message: Move,
        fighter: &mut Fighter,
    ) -> Result<(), ActorProcessingErr> {
        match message {
            Move::Open { item, partner } => {
                fighter.gladiator.accept(item);
                if let Some((upper, item)) = partner {
                    upper.cast(Move::Answer {
                        item,
                        strike: fighter.gladiator.strike(&mut fighter.dice),
                        partner: myself,
                    })?;
                } else {
                    let entrant = fighter.enter_next_round_or_stop(myself);
                    fighter.dome.cast(Survivors([entrant, None]))?;
                }
            }
            Move::Answer { item, strike, partner } => {
                fighter.gladiator.accept(item);
                fighter.gladiator.suffer(strike);
                partner.cast(Move::Close {
                    strike: fighter.gladiator.strike(&mut fighter.dice),
                    partner: fighter.enter_next_round_or_stop(myself),
                })?;
            }
            Move::Close { strike, partner } => {
                fighter.gladiator.suffer(strike);
                let entrant = fighter.enter_next_round_or_stop(myself);
                fighter.dome.cast(Survivors([entrant, partner]))?;
            }
        }
        Ok(())
    }
}
