//! The rules and rosters in `tournament/` play, without a warning.

use crate::support::{repository, ultradome};

fn files_in(folder: &str) -> Vec<String> {
    let files = repository(folder).read_dir().unwrap().map(|file| file.unwrap().file_name());
    let paths: Vec<_> = files.map(|name| format!("{folder}/{}", name.display())).collect();
    assert!(!paths.is_empty());
    paths
}

#[track_caller]
fn assert_has_a_winner(flags: &str) {
    let ran = ultradome(&format!("run {flags} --seed 1 --format json"));
    assert_eq!(ran.stderr, "", "{flags}");
    assert_eq!(ran.json()["outcome"], "winner", "{flags}");
}

#[test]
fn each_rule_set_plays() {
    for rules in files_in("tournament/rules") {
        assert_has_a_winner(&format!("--rules {rules}"));
    }
}

#[test]
fn each_roster_plays() {
    for roster in files_in("tournament/rosters") {
        let rules = match roster.rsplit('/').next().unwrap() {
            "elementals.csv" => "--rules tournament/rules/elements.toml",
            "guilds.csv" => "--rules tournament/rules/builds.toml --set teams=true",
            "sides.csv" => "--rules tournament/rules/teams.toml",
            _ => "",
        };
        assert_has_a_winner(&format!("--roster {roster} {rules}"));
    }
}

#[test]
fn weapons_and_strike_types_of_a_file_are_drawn_and_used() {
    let line = "run --rules tournament/rules/elements.toml -n 60 --seed 1";
    let events = ultradome(&format!("{line} --format jsonl")).events();
    for (key, kind) in [("weapon", "ice spear"), ("strike", "lightning"), ("skin", "frost")] {
        assert!(events.iter().any(|event| event[key] == kind), "no {kind}");
    }
    assert!(ultradome(line).text().contains("a forked bolt"));
}
