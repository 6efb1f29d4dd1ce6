//! The duel, through the library and through the program.

#[cfg(feature = "cli")]
#[path = "../support/mod.rs"]
mod support;

#[cfg(feature = "cli")]
mod cases;
mod extending;
mod odds;
#[cfg(feature = "cli")]
mod program;
#[cfg(feature = "cli")]
mod records;
mod rules;
mod scripts;

use ultradome::agency::{Engine, Settings};
use ultradome::duel::{Duel, Odds, Script, Summary, Turn};

/// A script's text from a list such as `4 move e, attack`.
fn spelled_out(list: &str) -> String {
    let repeated = |item: &str| {
        let counted =
            item.split_once(' ').and_then(|(count, line)| Some((count.parse().ok()?, line)));
        let (count, line) = counted.unwrap_or((1, item));
        format!("{line}\n").repeat(count)
    };
    list.split(", ").map(repeated).collect()
}

fn script(list: &str) -> Script {
    spelled_out(list).parse().unwrap()
}

fn duel(orc: &str, knight: &str) -> Duel {
    Duel::new(&script(orc), &script(knight))
}

/// The engine that starts quickest.
fn packed(seed: u64) -> Settings {
    Settings::new(seed).engine(Engine::Packed).threads(1)
}

fn played(duel: &Duel, settings: &Settings) -> (Vec<Turn>, Summary) {
    let mut bout = duel.start(settings).unwrap();
    let turns = std::iter::from_fn(|| bout.step().unwrap()).collect();
    (turns, bout.finish().unwrap())
}

fn chances(odds: Odds) -> [f64; 3] {
    [odds.orc, odds.knight, odds.draw]
}
