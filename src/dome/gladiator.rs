//! The gladiator: the dome's agent, and the rules of a turn.

use std::hint::select_unpredictable;

use super::Loadout;
use super::facilitator::{Dome, Grant, Request, RunContext};
use super::gear::Gear;
use super::pools::Action;
use super::{Event, FULL_HEALTH, Hit};
use crate::agency::{Agent, Plan, Turn};

pub(super) struct Gladiator<G> {
    pub health: u8,
    pub gear: G,
}

/// What an attacker sends its partner.
pub(super) struct Attack<Blow> {
    luck: u8,
    blow: Blow,
}

/// The only reply: how an attacker learns of a kill.
pub(super) struct LastWords;

impl<G: Gear> Gladiator<G> {
    #[inline]
    pub fn new(loadout: &Loadout, context: &RunContext) -> Self {
        Self { health: loadout.health, gear: G::new(loadout, context) }
    }
}

#[inline(always)]
fn luck<G: Gear>(turn: &Turn<'_, Gladiator<G>>) -> u8 {
    turn.luck().below(100) as u8
}

// Luck is a coin toss to the processor too, so these steps select values where they could branch.
impl<G: Gear> Agent for Gladiator<G> {
    type Facilitator = Dome<G>;
    type Message = Attack<G::Blow>;
    type Reply = LastWords;

    const NOUN: &'static str = "gladiator";

    #[inline(always)]
    fn plan(&self, turn: &Turn<'_, Self>) -> Plan<Request> {
        let action = turn.rules().setup.actions[usize::from(luck(turn))];
        let amount = select_unpredictable(action == Action::Medicine, FULL_HEALTH - self.health, 1);
        let request = Request { pool: action, amount };
        if action == Action::Attack { Plan::meet() } else { Plan::ask(request) }
    }

    #[inline(always)]
    fn accept(&mut self, grant: Grant, turn: &mut Turn<'_, Self>) {
        let (gladiator, context) = (turn.id(), turn.rules());
        let got = |pool| select_unpredictable(grant.pool == pool, grant.amount, 0);
        self.health += got(Action::Medicine);
        self.gear.wield_if(got(Action::Weapon) > 0, grant.kind, context);
        self.gear.stretch_if(got(Action::Skin) > 0, grant.kind, gladiator, context);

        let (luck, rules) = (luck(turn), &context.setup.rules);
        let kind = (!grant.was_empty).then_some(usize::from(grant.kind));
        turn.emit(match grant.pool {
            Action::Weapon => {
                let weapon = kind.and_then(|kind| rules.weapons.get(kind)).map(|kind| kind.name);
                Event::Weapon { gladiator, luck, weapon }
            }
            Action::Skin => {
                let skin = kind.and_then(|kind| rules.skins.get(kind)).map(|kind| kind.name);
                Event::Skin { gladiator, luck, skin }
            }
            _ => {
                let amount = kind.map(|_| grant.amount);
                Event::Medicine { gladiator, luck, amount, health: self.health }
            }
        });
    }

    #[inline(always)]
    fn speak(&mut self, turn: &mut Turn<'_, Self>) -> Option<Self::Message> {
        let context = turn.rules();
        let blow = self.gear.strike(self.health, turn.dice(), context);
        Some(Attack { luck: luck(turn), blow })
    }

    #[inline(always)]
    fn hear(&mut self, attack: Self::Message, turn: &mut Turn<'_, Self>) -> Option<LastWords> {
        let (target, attacker, context) = (turn.id(), turn.partner()?, turn.rules());
        let damage = self.gear.damage(attack.blow, context);
        self.health = self.health.saturating_sub(damage);
        turn.note_progress(damage > 0);

        let strike = G::describe(attack.blow, context);
        let hit = Some(Hit { target, strike, damage, target_health: self.health });
        turn.emit(Event::Attack { gladiator: attacker, luck: attack.luck, hit });
        self.has_left().then(|| {
            turn.emit(Event::Death { gladiator: target, by: attacker });
            LastWords
        })
    }

    #[inline(always)]
    fn hear_reply(&mut self, _: LastWords, turn: &mut Turn<'_, Self>) {
        self.gear.record_kill(turn.id(), turn.rules());
    }

    #[inline(always)]
    fn find_nobody(&mut self, turn: &mut Turn<'_, Self>) {
        turn.emit(Event::Attack { gladiator: turn.id(), luck: luck(turn), hit: None });
    }

    #[inline(always)]
    fn has_left(&self) -> bool {
        self.health == 0
    }
}
