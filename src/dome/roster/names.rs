//! Generated names: distinct and readable for any number of gladiators.
//!
//! They are part of every seed's result, so these lists never change.

use std::fmt::Write;

const NAMES: [&str; 50] = [
    "Priscus",
    "Verus",
    "Flamma",
    "Achillia",
    "Crixus",
    "Tetraites",
    "Mevia",
    "Spiculus",
    "Carpophorus",
    "Amazonia",
    "Hermes",
    "Celadus",
    "Gannicus",
    "Valeria",
    "Oenomaus",
    "Attilius",
    "Livia",
    "Triumphus",
    "Castus",
    "Sabina",
    "Hilarus",
    "Felix",
    "Aurelia",
    "Pugnax",
    "Tigris",
    "Columbus",
    "Drusilla",
    "Prudes",
    "Urbicus",
    "Octavia",
    "Rutuba",
    "Maximus",
    "Cassia",
    "Albanus",
    "Severus",
    "Fulvia",
    "Astyanax",
    "Kalendio",
    "Marcia",
    "Diodorus",
    "Ursus",
    "Camilla",
    "Ferox",
    "Scylax",
    "Junia",
    "Velox",
    "Pardus",
    "Nerva",
    "Aquila",
    "Petronia",
];

const EPITHETS: [&str; 20] = [
    "",
    " the Bold",
    " the Swift",
    " the Grim",
    " the Red",
    " the Lucky",
    " the Tall",
    " the Sly",
    " the Elder",
    " the Wolf",
    " of Capua",
    " of Gaul",
    " of Thrace",
    " of Nubia",
    " of Crete",
    " of Ostia",
    " of Tyre",
    " of Dacia",
    " of Rhodes",
    " of Gades",
];

/// Appends "Priscus", then "Priscus the Bold", and after a thousand "Priscus the Bold 2".
pub fn push(id: u32, text: &mut String) {
    let id = id as usize;
    text.push_str(NAMES[id % NAMES.len()]);
    text.push_str(EPITHETS[id / NAMES.len() % EPITHETS.len()]);
    let generation = id / (NAMES.len() * EPITHETS.len());
    if generation > 0 {
        write!(text, " {}", generation + 1).expect("a string takes any text");
    }
}

/// The only number whose name could be `name`, in any letter case.
pub fn candidate(name: &str) -> Option<u32> {
    let numbered =
        name.rsplit_once(' ').and_then(|(stem, last)| Some((stem, last.parse::<u32>().ok()?)));
    let (stem, generation) = numbered.unwrap_or((name, 1));
    let (first, epithet) = stem.split_at(stem.find(' ').unwrap_or(stem.len()));
    let place =
        |list: &[&str], word: &str| list.iter().position(|known| known.eq_ignore_ascii_case(word));
    let within = place(&EPITHETS, epithet)? * NAMES.len() + place(&NAMES, first)?;
    generation
        .checked_sub(1)?
        .checked_mul((NAMES.len() * EPITHETS.len()) as u32)?
        .checked_add(within as u32)
}
