//! Decorator chains, deep ones above all.

use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};

use ultradome::dome::{Armour, BasicShield, Outcome, Shield, Skin, Strike};

use super::*;

/// A layer that lets everything through and counts how often it is asked.
struct Counting {
    asked: Arc<AtomicU64>,
    steady: bool,
    inner: Armour,
}

impl Shield for Counting {
    fn absorb(&mut self, strike: Strike) -> u8 {
        self.asked.fetch_add(1, Ordering::Relaxed);
        strike.strength
    }

    fn inner(&mut self) -> Option<&mut Armour> {
        Some(&mut self.inner)
    }

    fn is_steady(&self) -> bool {
        self.steady
    }
}

/// How many of 100,000 layers the second of two equal strikes passes through.
fn layers_asked_again(steady: bool) -> u64 {
    let asked = Arc::new(AtomicU64::new(0));
    let wrap = |inner, _| Armour::new(Counting { asked: Arc::clone(&asked), steady, inner });
    let mut armour = (0..100_000).fold(Armour::new(BasicShield::new(10)), wrap);
    assert_eq!(armour.damage(Strike::new("iron", 20, "a cut")), 18);
    asked.store(0, Ordering::Relaxed);
    assert_eq!(armour.damage(Strike::new("iron", 20, "a cut")), 18);
    asked.load(Ordering::Relaxed)
}

#[test]
fn a_deep_shield_is_not_walked_twice_unless_its_layers_keep_state() {
    assert!(layers_asked_again(true) <= 64);
    assert_eq!(layers_asked_again(false), 100_000);
}

#[test]
fn a_deep_shield_strikes_and_drops_on_a_small_stack() {
    let deep = || {
        let wrap = |inner, _| Armour::new(Skin::new("iron", 20, inner));
        let mut armour = (0..100_000).fold(Armour::new(BasicShield::new(10)), wrap);
        ["iron", "fire"].map(|kind| armour.damage(Strike::new(kind, 99, "a blow")))
    };
    let thread = std::thread::Builder::new().stack_size(128 * 1024).spawn(deep).unwrap();
    // Rounding half up, a fifth off 2 is 2.
    assert_eq!(thread.join().unwrap(), [2, 89]);
}

#[test]
fn gladiators_may_gather_a_hundred_thousand_skins() {
    let hoarding = ["luck.skin=90", "luck.medicine=0", "luck.weapon=0", "pools.skins=1e6"];
    let unhurt = ["basic_shield=100", "stalemate_rounds=112000"];
    let tournament = generated(2, &[&hoarding[..], &unhurt].concat());
    let summary = tournament.play(&packed(1).engine(Engine::Tasks)).unwrap();
    assert_eq!(summary.outcome, Outcome::Stalemate);
    assert!(tournament.full_pools().skins - summary.pools.skins > 200_000);
    assert_eq!(tournament.play(&packed(1)).unwrap(), summary);
}

#[test]
fn a_strike_of_one_passes_every_default_layer() {
    let wrap = |inner, _| Armour::new(Skin::new("iron", 20, inner));
    let mut armour = (0..50).fold(Armour::new(BasicShield::new(10)), wrap);
    assert_eq!(armour.damage(Strike::new("iron", 1, "a scratch")), 1);
}
