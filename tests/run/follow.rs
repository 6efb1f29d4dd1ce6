//! `--follow` and `--follow-winner`, and flags that a format ignores.

use std::fs::File;

use crate::support::{Folder, Ran, ultradome};

fn turns(log: &str) -> Vec<&str> {
    let rounds = &log[log.find("── Round").unwrap()..log.find("Congratulations").unwrap()];
    rounds.lines().filter(|line| !line.is_empty() && !line.starts_with("──")).collect()
}

#[test]
fn several_are_followed_at_once() {
    let whole = ultradome("run --seed 3").text();
    let followed = ultradome("run --seed 3 --follow Verus --follow Mevia --follow verus").text();
    assert!(followed.contains("This is the story of Verus and Mevia.\n"), "{followed}");
    let mut expected = turns(&whole);
    expected.retain(|line| ["Verus", "Mevia", "! ! !"].iter().any(|word| line.contains(word)));
    assert_eq!(turns(&followed), expected);
}

#[test]
fn the_story_ends_with_the_place_that_the_standings_give() {
    for rules in ["", "--set max_rounds=20"] {
        let run = format!("run -n 40 --seed 2 {rules}");
        let end = ultradome(&format!("{run} --standings --format json")).json();
        let lines = end["standings"].as_array().unwrap();
        let flags: String =
            lines.iter().map(|line| format!(" --follow {}", line["name"])).collect();
        let log = ultradome(&format!("{run} --log none {flags}")).text();
        let told: Vec<_> = log.lines().filter(|line| line.contains(" place of 40")).collect();
        assert_eq!(told.len(), 40);
        for (told, line) in told.iter().zip(lines) {
            let (start, rest) = told.split_once(" place of 40, with ").unwrap();
            let name = line["name"].as_str().unwrap();
            assert_eq!(start[..start.len() - 2], format!("{name} took {}", line["place"]));
            assert!(rest.starts_with(&format!("{} kill", line["kills"])), "{told}");
            let fate = line["round"].as_u64().map_or("alive.".into(), |at| format!("round {at}."));
            assert!(rest.ends_with(&fate), "{told}");
        }
    }
}

#[test]
fn the_winner_is_followed_without_knowing_its_name() {
    let folder = Folder::new();
    let end = folder.ultradome("run --seed 3 --record r --format json").json();
    let by_name = ultradome(&format!("run --seed 3 --follow {}", end["winner"]["name"])).text();
    assert!(by_name.contains(" took 1st place of 20"), "{by_name}");
    assert_eq!(ultradome("run --seed 3 --follow-winner").text(), by_name);
    for flags in ["r", "r --check", "-", "- --check"] {
        let mut replay = folder.command(&format!("replay {flags} --follow-winner"));
        let replayed = Ran::of(replay.stdin(File::open(folder.path("r")).unwrap())).text();
        assert_eq!(turns(&replayed), turns(&by_name));
    }
    ultradome("run --follow-winner --engine free").refused(&["not repeatable", "--record"]);
    ultradome("run --follow-winner --set max_rounds=1").failed(0, &["nobody wins"]);
}

#[test]
fn a_flag_without_effect_gets_a_warning() {
    for (line, warning) in [
        ("run --follow Verus --format jsonl", "--follow is ignored with --format jsonl"),
        ("run --follow-winner --format json", "--follow-winner is ignored with --format json"),
        ("run --log deaths --format json", "--log is ignored"),
        ("run --explain --format jsonl", "--explain is ignored"),
        ("run --explain --log deaths", "--explain is ignored with this --log"),
        ("run --standings --record -", "--standings is ignored with an output of `-`"),
        ("run --format json --record -", "--format is ignored"),
        ("duel --knight-name Bo", "--knight-name is ignored"),
        ("duel --pace 9 --format json", "--pace is ignored"),
    ] {
        assert_eq!(ultradome(line).failed(0, &[warning]).stderr.matches("warning").count(), 1);
    }
    assert_eq!(ultradome("run --standings --format json").stderr, "");
}

/// A record takes every event, so with one nothing is dropped at the source.
#[test]
fn dropping_the_others_events_changes_no_byte() {
    let scarce = "--set pools.weapons=0.7 --set pools.skins=0.7 --set pools.medicine=20";
    for flags in [
        "-n 17000 --follow-winner --follow Verus --set max_rounds=25",
        "-n 3000 --follow-winner --engine packed",
        "-n 300 --follow Verus --log rounds --standings --engine tasks",
        "-n 3000 --log deaths --engine packed",
    ] {
        let run = format!("run --seed 5 {scarce} {flags}");
        let (few, all) = (ultradome(&run), Folder::new().ultradome(&format!("{run} --record r")));
        assert_eq!(few.stdout.matches("has run out of").count(), 3, "{flags}");
        assert!(few.text() == all.text(), "{flags}");
    }
}
