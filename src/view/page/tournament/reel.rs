//! The rounds that a page plays back, in bounded space.

use serde::Serialize;

use super::field::{Condition, Field, number_of};
use crate::agency::AgentId;
use crate::dome::{Event, Roster};

/// A scene ends with the round that brings it to this many events.
const SCENE_EVENTS: usize = 15_000;
/// Of a longer tournament, this many scenes are kept at each end.
const SCENES_AT_EACH_END: usize = 2;

#[derive(Serialize)]
pub struct Reel {
    /// Those alive when the playback starts, by number.
    cast: Vec<Member>,
    scenes: Vec<Scene>,
    #[serde(skip)]
    round_so_far: Vec<Beat>,
}

/// A place in the cast.
type Who = u16;

#[derive(Serialize)]
struct Member {
    id: u32,
    name: String,
    /// The round of its death, and its killer.
    fall: Option<(u64, Who)>,
}

/// Rounds in a row, which can be played without those before them.
#[derive(Serialize)]
struct Scene {
    /// The round after which it opens.
    after: u64,
    opening: Vec<Condition>,
    rounds: Vec<(u64, Vec<Beat>)>,
    #[serde(skip)]
    size: usize,
}

/// An event in few bytes: who, its luck, and the rest as in [`Event`], with kinds by number.
#[derive(Serialize)]
#[serde(rename_all = "lowercase")]
enum Beat {
    Medicine(Who, u8, Option<u8>, u8),
    Weapon(Who, u8, Option<u8>),
    Skin(Who, u8, Option<u8>),
    /// After the luck: target, type, strength, damage and the target's health.
    Hit(Who, u8, Who, u8, u8, u8, u8),
    Alone(Who, u8),
    /// Who, and by whom.
    Death(Who, Who),
}

impl Reel {
    pub fn new(after: u64, field: &Field, roster: &Roster) -> Self {
        let member = |id: AgentId| Member { id: id.0, name: roster.name(id), fall: None };
        let cast = field.survivors().map(member).collect();
        let mut reel = Self { cast, scenes: Vec::new(), round_so_far: Vec::new() };
        reel.open_scene(after, field);
        reel
    }

    fn open_scene(&mut self, after: u64, field: &Field) {
        if self.scenes.len() == 2 * SCENES_AT_EACH_END {
            self.scenes.remove(SCENES_AT_EACH_END);
        }
        let opening = self.cast.iter().map(|member| field.condition(AgentId(member.id))).collect();
        self.scenes.push(Scene { after, opening, rounds: Vec::new(), size: 0 });
    }

    pub fn add(&mut self, round: u64, event: &Event, field: &Field) {
        let beat = self.beat(event, field);
        if let Some(Beat::Death(who, by)) = beat {
            self.cast[usize::from(who)].fall = Some((round, by));
        }
        self.round_so_far.extend(beat);
    }

    pub fn end_round(&mut self, round: u64, field: &Field) {
        let Some(scene) = self.scenes.last_mut() else { return };
        scene.size += self.round_so_far.len().max(1);
        scene.rounds.push((round, std::mem::take(&mut self.round_so_far)));
        if scene.size >= SCENE_EVENTS {
            self.open_scene(round, field);
        }
    }

    /// `None` if the event is of someone who is not in the cast, which takes an edited record.
    fn beat(&self, event: &Event, field: &Field) -> Option<Beat> {
        let place = |id: AgentId| {
            self.cast.binary_search_by_key(&id.0, |member| member.id).ok().map(|at| at as Who)
        };
        let who = place(event.gladiator())?;
        Some(match *event {
            Event::Medicine { luck, amount, health, .. } => {
                Beat::Medicine(who, luck, amount, health)
            }
            Event::Weapon { luck, weapon, .. } => {
                Beat::Weapon(who, luck, weapon.and_then(|it| number_of(it, &field.weapon_names)))
            }
            Event::Skin { luck, skin, .. } => {
                Beat::Skin(who, luck, skin.and_then(|it| number_of(it, &field.skin_names)))
            }
            Event::Attack { luck, hit: None, .. } => Beat::Alone(who, luck),
            Event::Attack { luck, hit: Some(hit), .. } => {
                let target = place(hit.target)?;
                let kind = number_of(hit.strike.kind, &field.strike_types)?;
                let strength = hit.strike.strength;
                Beat::Hit(who, luck, target, kind, strength, hit.damage, hit.target_health)
            }
            Event::Death { by, .. } => Beat::Death(who, place(by)?),
        })
    }
}
