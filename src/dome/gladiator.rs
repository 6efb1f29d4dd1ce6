//! The gladiator: the dome's agent, and the rules of a turn.

use super::context::RunContext;
use super::facilitator::Dome;
use super::gear::Gear;
use super::luck::Action;
use super::pools::{Grant, Pool, Request};
use super::{Event, Hit, Loadout};
use crate::agency::{Agent, Plan, Turn};

pub(super) struct Gladiator<G> {
    pub health: u8,
    pub gear: G,
}

/// What an attacker sends its partner.
pub(super) struct Attack<G: Gear> {
    /// The attacker's luck, if the attack is to be reported.
    luck: Option<u8>,
    strike: G::Strike,
}

/// What a target answers, at least when it dies.
pub(super) struct Reply {
    killed: bool,
}

impl<G: Gear> Gladiator<G> {
    #[inline]
    pub fn new(loadout: &Loadout, context: &RunContext) -> Self {
        Self { health: loadout.health, gear: G::new(loadout, context) }
    }

    /// The same number in every step of one turn.
    #[inline(always)]
    fn roll_luck(turn: &Turn<'_, Self>) -> u8 {
        turn.luck().below(100) as u8
    }

    #[inline(always)]
    fn wants_from(&self, pool: Pool, max_health: u8) -> u8 {
        let missing_health = max_health - self.health;
        match pool {
            Pool::Medicine => missing_health,
            Pool::Weapons | Pool::Skins => 1,
        }
    }

    /// The event for a grant that it has just taken.
    #[inline(always)]
    fn event_of(&self, grant: Grant, turn: &Turn<'_, Self>) -> Event {
        let (gladiator, luck, rules) =
            (turn.id(), Self::roll_luck(turn), &turn.rules().setup.rules);
        let got = |what: u8| (!grant.was_empty).then_some(what);
        match grant.pool {
            Pool::Medicine => {
                Event::Medicine { gladiator, luck, amount: got(grant.amount), health: self.health }
            }
            Pool::Weapons => {
                let weapon =
                    got(grant.weapon).and_then(|kind| rules.weapons.get(usize::from(kind)));
                Event::Weapon { gladiator, luck, weapon: weapon.map(|kind| kind.name) }
            }
            Pool::Skins => {
                let skin = got(grant.skin).and_then(|kind| rules.skins.get(usize::from(kind)));
                Event::Skin { gladiator, luck, skin: skin.map(|kind| kind.name) }
            }
        }
    }
}

impl<G: Gear> Agent for Gladiator<G> {
    type Facilitator = Dome<G>;
    type Message = Attack<G>;
    type Reply = Reply;

    const NOUN: &'static str = "gladiator";
    const PREFETCH_DEPTH: usize = G::PREFETCH_DEPTH;

    #[inline(always)]
    fn has_usual_rules(context: &RunContext) -> bool {
        context.is_usual
    }

    #[inline(always)]
    fn plan(&self, turn: &Turn<'_, Self>) -> Plan<Request> {
        let profile = turn.rules().profile(turn.id());
        match profile.actions.of(Self::roll_luck(turn)) {
            Action::TakeFrom(pool) => {
                Plan::ask(Request { pool, amount: self.wants_from(pool, profile.max_health) })
            }
            Action::Attack => Plan::meet(),
        }
    }

    #[inline(always)]
    fn accept(&mut self, grant: Grant, turn: &mut Turn<'_, Self>) {
        let (gladiator, context) = (turn.id(), turn.rules());
        // Plain gear returns `false`, and takes the grant in the `match` below.
        if !self.gear.take_without_branching(grant, &mut self.health, gladiator, context) {
            match grant.pool {
                _ if grant.amount == 0 => {}
                Pool::Medicine => self.health += grant.amount,
                Pool::Weapons => self.gear.take_weapon(grant.weapon, context),
                Pool::Skins => self.gear.add_skin(grant.skin, gladiator, context),
            }
        }
        if turn.is_recording() && context.event_filter().keeps_grant(gladiator, grant.pool) {
            turn.emit(self.event_of(grant, turn));
        }
    }

    #[inline(always)]
    fn speak(&mut self, turn: &mut Turn<'_, Self>) -> Option<Attack<G>> {
        let (gladiator, partner, context) = (turn.id(), turn.partner()?, turn.rules());
        let is_reported =
            turn.is_recording() && context.event_filter().keeps_meeting(gladiator, partner);
        let luck = is_reported.then(|| Self::roll_luck(turn));
        if let Some(teams) = context.teams() {
            let spares = teams.are_mates(gladiator, partner);
            if turn.messages_are_free()
                && let Some(strike) =
                    self.gear.strike_without_branching(spares, self.health, turn.dice(), context)
            {
                return Some(Attack { luck, strike });
            } else if spares {
                turn.emit(Event::Spare { gladiator, luck: Self::roll_luck(turn), partner });
                return None;
            }
        }
        Some(Attack { luck, strike: self.gear.strike(self.health, turn.dice(), context) })
    }

    #[inline(always)]
    fn hear(&mut self, attack: Attack<G>, turn: &mut Turn<'_, Self>) -> Option<Reply> {
        let (target, attacker, context) = (turn.id(), turn.partner()?, turn.rules());
        let damage = self.gear.defend(attack.strike, context);
        self.health = self.health.saturating_sub(damage);
        turn.note_progress(damage > 0);

        if let Some(luck) = attack.luck {
            let strike = G::describe(attack.strike, context);
            let hit = Some(Hit { target, strike, damage, target_health: self.health });
            turn.emit(Event::Attack { gladiator: attacker, luck, hit });
        }
        let killed = self.health == 0;
        if killed {
            turn.emit(Event::Death { gladiator: target, by: attacker });
        }
        if let Some(teams) = context.teams()
            && killed
        {
            for (tally, share) in teams.share_of_tallies(target).into_iter().enumerate() {
                turn.add_to_tally(tally, -share);
            }
        }
        // Deaths are random, so answering everyone can be quicker than a branch.
        (killed | turn.messages_are_free()).then_some(Reply { killed })
    }

    #[inline(always)]
    fn hear_reply(&mut self, reply: Reply, turn: &mut Turn<'_, Self>) {
        self.gear.add_kill_if(reply.killed, turn.id(), turn.rules());
    }

    #[inline(always)]
    fn find_nobody(&mut self, turn: &mut Turn<'_, Self>) {
        turn.emit(Event::Attack { gladiator: turn.id(), luck: Self::roll_luck(turn), hit: None });
    }

    #[inline(always)]
    fn prefetch(&self, depth: usize) {
        self.gear.prefetch(depth);
    }

    #[inline(always)]
    fn has_left(&self) -> bool {
        self.health == 0
    }
}
