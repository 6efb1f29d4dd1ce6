//! The text log.

use crate::support::{Folder, repository, ultradome};

fn count(text: &str, words: &str) -> usize {
    text.lines().filter(|line| line.contains(words)).count()
}

fn closing(text: &str) -> &str {
    &text[text.find("Congratulations").unwrap()..]
}

#[test]
fn the_sample_log_is_current() {
    let sample = std::fs::read_to_string(repository("tournament/tournament.txt")).unwrap();
    let remake = "run -n 6 --seed 7";
    assert!(
        ultradome(remake).text() == sample,
        "remake it: ultradome {remake} > tournament/tournament.txt"
    );
}

#[test]
fn each_level_tells_less_and_all_close_alike() {
    for seed in 0..8 {
        let log = |level| ultradome(&format!("run --seed {seed} --log {level}")).text();
        let [all, deaths, rounds, none] = ["all", "deaths", "rounds", "none"].map(log);
        let told = |words| [&all, &deaths, &rounds, &none].map(|text| count(text, words));
        assert_eq!(told(" dies at the hand of "), [19, 19, 0, 0]);
        assert_eq!(told(" is attacking ")[1..], [0, 0, 0]);
        assert_eq!(told("run out of medicine"), [1, 1, 1, 0]);
        assert_eq!(count(&all, "── Round "), count(&rounds, " alive  "));
        assert_eq!([&all, &deaths, &rounds].map(|text| closing(text)), [&none; 3]);
        assert!(count(&none, "  2nd  ") == 1 && count(&none, "  3rd  ") >= 1, "{none}");
    }
}

#[test]
fn above_a_thousand_only_rounds_are_told() {
    let strikes = |size| {
        count(&ultradome(&format!("run -n {size} --engine packed")).text(), " is attacking ")
    };
    assert!(strikes(1000) > 10_000);
    assert_eq!(strikes(1001), 0);
}

#[test]
fn following_keeps_exactly_the_lines_about_one_gladiator() {
    let about_verus = |text: String| -> Vec<String> {
        let rounds = &text[text.find("── Round").unwrap()..text.find("Congratulations").unwrap()];
        rounds.lines().filter(|line| line.contains("Verus")).map(String::from).collect()
    };
    let followed = ultradome("run --seed 3 --follow verus").text();
    let strikes = followed.lines().filter(|line| line.contains(" is attacking "));
    assert!(strikes.clone().count() > 10 && strikes.clone().all(|line| line.contains("Verus")));
    assert_eq!(about_verus(followed), about_verus(ultradome("run --seed 3").text()));
}

#[test]
fn explaining_goes_from_the_outermost_layer_in() {
    let folder = Folder::new();
    folder.write("pair.csv", "name,skins\nA,iron iron fire\nB,iron iron fire");
    let run = "run --roster pair.csv --set pools.skins=0 --set pools.weapons=0 --explain --seed";
    let logs: String =
        (0..9).map(|seed| folder.ultradome(&format!("{run} {seed}")).text()).collect();
    assert!(logs.contains("└ 19 → fire skin 19 → iron skin 15 → iron skin 12 → basic shield 11\n"));
    assert_eq!(count(&logs, "└ "), count(&logs, " is attacking "));
}

#[test]
fn explaining_a_deep_shield_stays_short() {
    let folder = Folder::new();
    folder.write("pair.csv", format!("name,skins\nA,{}\nB,", "fire ".repeat(5000)));
    let text =
        folder.ultradome("run --roster pair.csv --set pools.skins=0 --explain --seed 1").text();
    assert!(text.contains("→ 4,976 more skins and the basic shield"), "{text}");
}

#[test]
fn the_closing_command_plays_it_again() {
    let folder = Folder::new();
    folder.write("my class.csv", "First,Last\nAda,Byron\nAlan,Turing\nGrace,Hopper");
    folder.write("it's.toml", "basic_shield = 30");
    let flags =
        r#"--roster "my class.csv" --name-column First --name-column Last --rules "it's.toml""#;
    let text = folder.ultradome(&format!("run {flags} --set luck.skin=20 --threads 1")).text();
    let command = text.lines().last().unwrap().split_once("ultradome ").unwrap().1;
    assert_eq!(folder.ultradome(command).text(), text);
}

#[test]
fn colour_is_asked_for_and_adds_only_colour() {
    let run = |flags| ultradome(&format!("run --seed 1 --explain --standings {flags}")).text();
    let (plain, coloured) = (run(""), run("--color always"));
    assert!(!plain.contains('\x1b'));
    let mut pieces = coloured.split('\x1b');
    let start = pieces.next().unwrap().to_owned();
    assert_eq!(pieces.fold(start, |text, piece| text + piece.split_once('m').unwrap().1), plain);

    let colour_of = |kind: &str| {
        let end = coloured.find(&format!(" {kind}\x1b[0m, ")).unwrap();
        coloured[..end].rsplit_once('\x1b').unwrap().1.split_once('m').unwrap().0
    };
    let colours =
        std::collections::BTreeSet::from(["iron", "fire", "magic", "chemical"].map(colour_of));
    assert_eq!(colours.len(), 4);
}

#[test]
fn a_pace_changes_no_byte() {
    assert_eq!(
        ultradome("run -n 2 --seed 1 --pace 0.001").text(),
        ultradome("run -n 2 --seed 1").text()
    );
}
