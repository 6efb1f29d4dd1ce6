//! Turns a record's lines back into events. It refuses only what no view could show; whether the
//! events are legal is for the [check](super::check()) to say.

use super::line::Blow;
use super::start::known;
use super::{Line, Opening, Start};
use crate::agency::{AgentId, memory};
use crate::dome::{Event, FULL_HEALTH, Hit, Outcome, Summary};
use crate::record::{Fault, Lines};

pub enum Frame {
    Event(u64, Event),
    End(Box<Summary>),
}

pub struct Playback {
    pub opening: Opening,
    lines: Lines,
    round: u64,
    /// Each gladiator's weapon, as the rules number them, or `DEAD`. It gives a strike its words.
    weapons: Vec<u8>,
}

const DEAD: u8 = u8::MAX;

impl Playback {
    /// Takes a record whose `start` event is the current line.
    pub fn open(lines: Lines) -> Result<Self, Fault> {
        let opening = Start::read(&lines)?;
        let (rules, roster) = (opening.game.rules(), opening.game.roster());
        memory::ensure(roster.len().into())?;
        let number =
            |weapon| rules.weapon_names().position(|name| name == weapon).unwrap_or(0) as u8;
        let mut weapons = Vec::with_capacity(roster.len() as usize);
        for entry in roster.entries() {
            let weapon = number(entry.weapon.unwrap_or(rules.starting_weapon));
            weapons.resize(weapons.len() + entry.size() as usize, weapon);
        }
        weapons.resize(roster.len() as usize, number(rules.starting_weapon));
        Ok(Self { opening, lines, round: 0, weapons })
    }

    pub fn next_frame(&mut self) -> Result<Frame, Fault> {
        self.lines.expect_more()?;
        let frame = self.frame(self.lines.parse()?).map_err(|why| self.lines.broken(why))?;
        if matches!(frame, Frame::End(_)) {
            self.lines.expect_no_more()?;
        }
        Ok(frame)
    }

    fn frame(&mut self, line: Line) -> Result<Frame, String> {
        if let Some((round, _)) = line.when_and_who() {
            if round != self.round.max(1) && round != self.round + 1 {
                return Err(format!("round {round} cannot follow round {}", self.round));
            }
            self.round = round;
        }
        let rules = self.opening.game.rules();
        let event = match line {
            Line::Medicine { gladiator, luck, amount, health, .. } => {
                let (gladiator, health) = (self.living(gladiator)?, as_health(health)?);
                Event::Medicine { gladiator, luck, amount, health }
            }
            Line::Weapon { gladiator, luck, weapon, .. } => {
                let gladiator = self.living(gladiator)?;
                let weapon = weapon.map(|name| known("weapon", &name, rules.weapon_names()));
                let weapon = weapon.transpose()?;
                if let Some(number) = rules.weapon_names().position(|name| Some(name) == weapon) {
                    self.weapons[gladiator.index()] = number as u8;
                }
                Event::Weapon { gladiator, luck, weapon }
            }
            Line::Skin { gladiator, luck, skin, .. } => {
                let skin = skin.map(|name| known("skin", &name, rules.skin_names())).transpose()?;
                Event::Skin { gladiator: self.living(gladiator)?, luck, skin }
            }
            Line::Attack { gladiator, luck, target, blow, .. } => {
                let gladiator = self.living(gladiator)?;
                let hit = target.map(|target| self.hit(gladiator, target, blow)).transpose()?;
                Event::Attack { gladiator, luck, hit }
            }
            Line::Death { gladiator, by, .. } => {
                let gladiator = self.living(gladiator)?;
                self.weapons[gladiator.index()] = DEAD;
                Event::Death { gladiator, by: self.living(by)? }
            }
            Line::End(summary) => return self.vet(&summary).map(|()| Frame::End(summary)),
        };
        Ok(Frame::Event(self.round, event))
    }

    fn hit(&self, attacker: AgentId, target: u32, blow: Option<Blow>) -> Result<Hit, String> {
        let Blow { strike, strength, damage, target_health } = Blow::required(blow)?;
        let weapon =
            &self.opening.game.rules().weapons[usize::from(self.weapons[attacker.index()])];
        let made = weapon.configured().map(|weapon| weapon.strike_of(strength));
        let made = made.filter(|made| made.kind == strike);
        Ok(Hit {
            target: self.living(target)?,
            strike: made
                .ok_or_else(|| format!("the {} makes no `{strike}` strike", weapon.name))?,
            damage,
            target_health: as_health(target_health)?,
        })
    }

    fn living(&self, gladiator: u32) -> Result<AgentId, String> {
        match self.weapons.get(gladiator as usize) {
            None => Err(format!("there is no gladiator {gladiator}")),
            Some(&DEAD) => Err(format!("gladiator {gladiator} is dead")),
            Some(_) => Ok(AgentId(gladiator)),
        }
    }

    /// Views print the summary's texts, so they must be the ones that the `start` event gave.
    fn vet(&self, summary: &Summary) -> Result<(), String> {
        let (rules, roster) = (self.opening.game.rules(), self.opening.game.roster());
        if summary.rounds != self.round || summary.gladiators != roster.len() {
            return Err(format!(
                "the record has {} rounds of {} gladiators",
                self.round,
                roster.len()
            ));
        } else if summary.winner.is_some() != (summary.outcome == Outcome::Winner) {
            return Err("the outcome and the winner contradict each other".to_owned());
        }
        let Some(winner) = &summary.winner else { return Ok(()) };
        let name = roster.name(self.living(winner.id)?);
        if winner.name != name {
            return Err(format!("gladiator {} is named `{name}`", winner.id));
        }
        as_health(winner.health)?;
        known("weapon", &winner.weapon, rules.weapon_names())?;
        winner.skins.keys().try_for_each(|skin| known("skin", skin, rules.skin_names()).map(drop))
    }
}

fn as_health(health: u8) -> Result<u8, String> {
    if health > FULL_HEALTH {
        Err(format!("a health of {health} is impossible"))
    } else {
        Ok(health)
    }
}
