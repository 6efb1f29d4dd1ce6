//! What holds under any rules and roster.

use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::RngSeed;
use ultradome::dome::{Armour, BasicShield, Skin};

use super::*;

const SKINS: [&str; 4] = ["iron", "fire", "magic", "chemical"];
const WEAPONS: [&str; 4] = ["sword", "flamethrower", "wand", "poison"];

#[derive(Debug)]
struct Setup {
    basic_shield: u8,
    luck: [u8; 3],
    pools: [u8; 3],
    reductions: [u8; 4],
    max_damages: [u8; 4],
    /// Each gladiator's health, weapon and skins.
    roster: Vec<(u8, &'static str, Vec<&'static str>)>,
}

prop_compose! {
    fn setups()(
        basic_shield in 0..=100_u8,
        luck in [0..=33_u8, 0..=33, 0..=33],
        pools in [0..9_u8, 0..200, 0..99],
        reductions in prop::array::uniform4(0..=100_u8),
        max_damages in prop::array::uniform4(1..=120_u8),
        roster in vec((1..=100_u8, select(&WEAPONS[..]), vec(select(&SKINS[..]), 0..9)), 1..30),
    ) -> Setup {
        Setup { basic_shield, luck, pools, reductions, max_damages, roster }
    }
}

impl Setup {
    fn tournament(&self) -> Tournament {
        let mut all =
            vec![format!("basic_shield={}", self.basic_shield), "stalemate_rounds=20".into()];
        let mut set = |table, names: &[&str], key, values: &[u8]| {
            let pairs = names.iter().zip(values);
            all.extend(pairs.map(|(name, value)| format!("{table}.{name}{key}={value}")));
        };
        set("luck", &["medicine", "weapon", "skin"], "", &self.luck);
        set("pools", &["weapons", "skins", "medicine"], "", &self.pools);
        set("skins", &SKINS, ".reduction", &self.reductions);
        set("weapons", &WEAPONS, ".max_damage", &self.max_damages);
        let rows = self.roster.iter().enumerate().map(|(row, (health, weapon, skins))| {
            format!("No. {row},{health},{weapon},{}\n", skins.join(" "))
        });
        let csv = "name,health,weapon,skins\n".to_owned() + &rows.collect::<String>();
        with_roster(&csv, rules(&all.iter().map(String::as_str).collect::<Vec<_>>()))
    }

    fn stretch(&self, kind: &'static str, inner: Armour) -> Armour {
        let place = SKINS.iter().position(|&skin| skin == kind).unwrap();
        Armour::new(Skin::new(kind, self.reductions[place], inner))
    }
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 200,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn health_stays_in_range_the_dead_never_act_and_the_run_ends(setup in setups(), seed: u64) {
        let (events, summary) = watched(&setup.tournament(), &packed(seed));
        let mut healths: Vec<u8> = setup.roster.iter().map(|&(health, ..)| health).collect();
        for (_, event) in events {
            let own = healths[event.gladiator().index()];
            prop_assert_eq!(own == 0, matches!(event, Event::Death { .. }));
            match event {
                Event::Medicine { gladiator, amount, health, .. } => {
                    prop_assert!(health <= 100 && health == own + amount.unwrap_or(0));
                    healths[gladiator.index()] = health;
                }
                Event::Attack { hit: Some(hit), .. } => {
                    let health = &mut healths[hit.target.index()];
                    prop_assert!(*health > 0 && hit.strike.strength < own);
                    *health = health.saturating_sub(hit.damage);
                    prop_assert_eq!(*health, hit.target_health);
                }
                _ => {}
            }
        }
        let living = healths.iter().filter(|&&health| health > 0).count();
        prop_assert!(living >= 1);
        prop_assert_eq!(summary.winner.is_some(), living == 1);
    }

    #[test]
    fn what_leaves_a_pool_reaches_a_gladiator(setup in setups(), seed: u64) {
        let (events, summary) = watched(&setup.tournament(), &packed(seed));
        let mut totals = [summary.pools.weapons, summary.pools.skins, summary.pools.medicine];
        for (_, event) in events {
            match event {
                Event::Weapon { weapon: Some(_), .. } => totals[0] += 1,
                Event::Skin { skin: Some(_), .. } => totals[1] += 1,
                Event::Medicine { amount: Some(amount), .. } => totals[2] += u64::from(amount),
                _ => {}
            }
        }
        prop_assert_eq!(totals, setup.pools.map(|size| u64::from(size) * setup.roster.len() as u64));
    }

    #[test]
    fn the_fast_shield_equals_the_decorator_chain(setup in setups(), seed: u64) {
        let dress = |(_, _, skins): &(_, _, Vec<&'static str>)| {
            let basic = Armour::new(BasicShield::new(setup.basic_shield));
            skins.iter().fold(basic, |inner, kind| setup.stretch(kind, inner))
        };
        let mut chains: Vec<Armour> = setup.roster.iter().map(dress).collect();
        for (_, event) in watched(&setup.tournament(), &packed(seed)).0 {
            match event {
                Event::Skin { gladiator, skin: Some(kind), .. } => {
                    let chain = &mut chains[gladiator.index()];
                    *chain = setup.stretch(kind, std::mem::take(chain));
                }
                Event::Attack { hit: Some(hit), .. } => {
                    prop_assert_eq!(chains[hit.target.index()].damage(hit.strike), hit.damage);
                }
                _ => {}
            }
        }
    }
}
