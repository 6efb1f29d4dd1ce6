//! Ultra Dome with a weapon strategy and a skin decorator from outside the crate. Both keep state,
//! which no rules file can say: a crossbow must be wound between shots, and glass stops one strike.

use ultradome::agency::{Engine, Settings};
use ultradome::dome::{Armour, Event, Roster, Rules, Shield, Strike, Summary, Tournament, Weapon};

const GLADIATORS: u32 = 200;

/// Shoots hard, then spends its next attack being wound.
struct Crossbow {
    is_wound: bool,
}

impl Weapon for Crossbow {
    fn faces(&self, _health: u8) -> u32 {
        20
    }

    fn strike(&mut self, _health: u8, face: u32) -> Strike {
        self.is_wound = !self.is_wound;
        if self.is_wound {
            Strike::new("winding", 0, "a creak of the windlass")
        } else {
            Strike::new("bolt", 30 + face as u8, "a whistling bolt")
        }
    }
}

/// Stops the first real strike of any type, and shatters.
struct Glass {
    is_whole: bool,
    inner: Armour,
}

impl Shield for Glass {
    fn absorb(&mut self, strike: Strike) -> u8 {
        if self.is_whole && strike.strength > 0 {
            self.is_whole = false;
            return 0;
        }
        strike.strength
    }

    fn inner(&mut self) -> Option<&mut Armour> {
        Some(&mut self.inner)
    }
}

fn play(
    tournament: &Tournament,
    engine: Engine,
) -> Result<(Vec<Event>, Summary), ultradome::agency::Error> {
    let mut events = Vec::new();
    let settings = Settings::new(7).engine(engine);
    let summary = tournament.play_watched(&settings, |_round, event| events.push(event))?;
    Ok((events, summary))
}

/// Holds the events against what the two promise, and counts the bolts shot and panes shattered.
fn check(events: &[Event]) -> (u32, u32) {
    let mut crossbow_is_wound = [None; GLADIATORS as usize];
    let mut whole_panes = [0_u32; GLADIATORS as usize];
    let (mut bolts, mut shattered) = (0, 0);
    for event in events {
        let who = event.gladiator().index();
        match *event {
            Event::Weapon { weapon: Some(weapon), .. } => {
                crossbow_is_wound[who] = (weapon == "crossbow").then_some(true);
            }
            Event::Skin { skin: Some("glass"), .. } => whole_panes[who] += 1,
            Event::Attack { hit: Some(hit), .. } => {
                if let Some(is_wound) = &mut crossbow_is_wound[who] {
                    assert_eq!(hit.strike.kind, if *is_wound { "bolt" } else { "winding" });
                    bolts += u32::from(*is_wound);
                    *is_wound = !*is_wound;
                }
                let panes = &mut whole_panes[hit.target.index()];
                if *panes > 0 && hit.strike.strength > 0 {
                    assert_eq!(hit.damage, 0, "whole glass stops any strike");
                    *panes -= 1;
                    shattered += 1;
                } else {
                    // The default layers never round a strike down to nothing.
                    assert_eq!(hit.damage > 0, hit.strike.strength > 0, "shards stop nothing");
                }
            }
            _ => {}
        }
    }
    (bolts, shattered)
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let rules = Rules::draft()
        .weapon("crossbow", || Crossbow { is_wound: true })?
        .skin("glass", |inner| Glass { is_whole: true, inner })?
        .set("skins.glass.weight", "2")?
        .finish()?;
    let tournament = Tournament::new(rules, Roster::generated(GLADIATORS))?;

    for engine in [Engine::Tasks, Engine::Packed, Engine::Free] {
        let (events, summary) = play(&tournament, engine)?;
        let (bolts, shattered) = check(&events);
        assert!(bolts > 0 && shattered > 0);
        let winner = summary.winner.map_or("nobody".to_owned(), |winner| winner.name);
        println!("{engine:6}  {winner} wins, after {bolts} bolts and {shattered} shattered panes");
    }
    let same = play(&tournament, Engine::Tasks)? == play(&tournament, Engine::Packed)?;
    assert!(same, "one seed gives one tournament on tasks and packed");
    Ok(())
}
