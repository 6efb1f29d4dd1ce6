//! The duel's scripts and rules, and the names of a league's files.

use std::path::Path;

use super::{accepted, assert_printable, is_worth_playing, settings};
use crate::duel::{Duel, Language, Rules, Script, names_of_scripts};
use crate::input::{Error, Text};

/// A duel's script.
pub fn script(bytes: &[u8]) {
    let parsed = Text::new("script", bytes).and_then(|text| Language::default().parse(&text));
    let Some(script) = accepted(parsed) else { return };
    let printed = script.to_string();
    assert_eq!(printed.parse::<Script>().expect("a printed script").to_string(), printed);
    if is_worth_playing(bytes) {
        Duel::new(&script, &script).play(&settings()).expect("a valid script plays");
    }
}

fn rules_in(bytes: &[u8]) -> Result<Rules, Error> {
    Rules::draft().parse(&Text::new("rules", bytes)?)?.finish()
}

/// A duel's rules file. Its first line is also tried as a `--set`, and as a script's path.
pub fn duel_rules(bytes: &[u8]) {
    let text = String::from_utf8_lossy(bytes);
    let line = text.lines().next().unwrap_or_default();
    let names = names_of_scripts([Path::new(line), Path::new("knight.txt")]);
    names.iter().flatten().for_each(|name| assert_printable(name));

    let set = line.split_once('=').map(|(key, value)| Rules::draft().set(key, value)?.finish());
    let script: Script = "drink power; move e; attack; drink defense; move sw; attack"
        .parse()
        .expect("a valid script");
    for rules in set.into_iter().chain([rules_in(bytes)]).filter_map(accepted) {
        assert_eq!(rules_in(rules.to_string().as_bytes()), Ok(rules));
        let duel = Duel::with_rules(&script, &script, &rules);
        duel.play(&settings()).expect("valid rules play");
        let odds = duel.odds();
        assert!((odds.orc + odds.knight + odds.draw - 1.0).abs() < 1e-9, "{odds:?}");
    }
}
