//! `-v`, `-vv`, `-vvv` and `RUST_LOG`.

use crate::support::{Folder, Ran, command, ultradome};

fn lines_with(ran: &Ran, words: &str) -> Vec<String> {
    ran.stderr.lines().filter(|line| line.contains(words)).map(str::to_owned).collect()
}

#[test]
fn a_turn_shows_its_luck_its_request_and_what_is_left() {
    let ran = ultradome("run -n 3 --seed 1 -vv");
    for line in [
        r#"round{number=1}:gladiator{id=1 name="Verus"}: rolled luck=67 band=attack range=31-99"#,
        r#"round{number=1}:gladiator{id=1 name="Verus"}: struck partner="Flamma" kind=iron strength=5"#,
        r#"name="Verus"}: was struck partner="Flamma" blocked=1 damage=12 health=88"#,
        r#"name="Flamma"}: rolled luck=28 band=skin range=21-30"#,
        r#"name="Flamma"}: asked the dome pool=skins request=1 grant=fire left=8"#,
        "round{number=2}: round played living=3 weapons=9 skins=8 medicine=150",
    ] {
        assert!(ran.stderr.contains(line), "no `{line}` in:\n{}", ran.stderr);
    }
    let dry = ultradome("run -n 2 --seed 1 --set pools.medicine=0 --set luck.medicine=50 -vv");
    assert!(dry.stderr.contains("grant=nothing left=0"), "{}", dry.stderr);
    assert!(!ran.stderr.contains(" { ") && !ran.stderr.contains("Some("), "{}", ran.stderr);
    assert!(ultradome("run -n 3 -vv --color always").stderr.contains("\x1b["));
}

#[test]
fn the_lockstep_engines_and_a_replay_tell_the_same_and_only_vvv_shows_their_steps() {
    let folder = Folder::new();
    let rounds = |line: &str| lines_with(&folder.ultradome(line), "round{");
    let tasks = folder.ultradome("run -n 5 --seed 1 -vv --engine tasks --record r");
    let told = lines_with(&tasks, "round{");
    assert_eq!(told.len() + 2, tasks.stderr.lines().count(), "beside `starting` and `finished`");
    assert_eq!(rounds("run -n 5 --seed 1 -vv --engine packed"), told);
    assert_eq!(rounds("replay r -vv"), told);
    assert!(ultradome("run -n 5 --engine tasks -vvv").stderr.contains("ultradome::agency"));
}

#[test]
fn a_span_filter_and_follow_give_all_of_one_gladiators_lines() {
    let everyone = ultradome("run -n 30 --seed 1 -vv");
    let expected = lines_with(&everyone, "gladiator{id=0 ");
    for engine in ["tasks", "packed", "free"] {
        let mut run = command(&format!("run -n 30 --seed 1 --engine {engine} --format jsonl"));
        let ran = Ran::of(run.env("RUST_LOG", "[gladiator{id=0}]=trace"));
        let (lines, rolls) = (lines_with(&ran, "TRACE"), lines_with(&ran, ": rolled ").len());
        assert!(lines.iter().all(|line| line.contains("}:gladiator{id=0 ")), "{lines:?}");
        assert!(engine == "free" || lines == expected, "{lines:?}");
        let is_own_turn =
            |event: &&serde_json::Value| event["gladiator"] == 0 && event["luck"].is_u64();
        assert_eq!(rolls, ran.events().iter().filter(is_own_turn).count(), "{engine}");
    }
    let followed = ultradome("run -n 30 --seed 1 -vv --follow Priscus --format json");
    assert_eq!(lines_with(&followed, "TRACE"), expected);
    assert!(!followed.stderr.contains("ignored"));
}

#[test]
fn a_duel_and_its_replay_tell_the_same() {
    let folder = Folder::new();
    let played = folder.ultradome("duel --seed 1 -vv --record r");
    assert_eq!(folder.ultradome("replay r -vv").stderr, played.stderr);
    let blow = r#"played turn=16 fighter=Orc command="attack" die=14 damage=2"#;
    played.failed(0, &[blow, "in effect potion=defense rounds_left=5", "winner=Knight"]);
}

#[test]
fn every_subcommand_that_works_says_so_without_a_debug_dump() {
    for line in [
        "duel",
        "run -n 3 --engine free",
        "study --runs 2 --vary basic_shield=0,5",
        "balance -n 4 --runs 1000 --seed 1",
        "league tournament/league",
        "coach --as orc --against tournament/duels/potions-knight.txt --commands 4",
    ] {
        let told = ultradome(&format!("{line} -vv")).failed(0, &["DEBUG"]).stderr;
        assert!([" { ", "Some(", "None", "=["].iter().all(|dump| !told.contains(dump)), "{told}");
    }
}

#[test]
fn a_benchmark_tells_of_its_rows() {
    let ran = ultradome("bench -n 2 --engine packed --threads 1 -v");
    ran.failed(0, &["measuring engine=packed size=2 threads=1", "measured turns="]);
}

#[test]
fn the_partner_of_a_roll_is_the_one_who_is_struck() {
    let deadly = "--set luck.medicine=0 --set weapons.sword.max_damage=100 --set max_rounds=4";
    for size in [9, 16_500] {
        let ran =
            ultradome(&format!("run -n {size} --seed 1 {deadly} -vv --log none --engine packed"));
        let lines = lines_with(&ran, "TRACE");
        let partner =
            |line: &str| Some(line.split_once(" partner=\"")?.1.split('"').next()?.to_owned());
        let attacks = lines.windows(2).filter(|pair| pair[0].contains("band=attack"));
        assert!(attacks.clone().count() > size && ran.stderr.contains(": died "));
        attacks.for_each(|pair| assert_eq!(partner(&pair[0]), partner(&pair[1]), "{pair:?}"));
        assert!(lines_with(&ran, "band=skin").iter().any(|line| partner(line).is_some()));
    }
}

#[test]
fn the_free_engine_tells_each_gladiators_waits() {
    let waits = lines_with(&ultradome("run --engine free -vv --follow Verus"), ": waited ");
    assert!(waits.iter().all(|line| line.contains(r#"gladiator{id=1 name="Verus"}"#)), "{waits:?}");
    let all = ultradome("run --engine free -vv");
    for kind in ["for_turn", "for_partner", "for_dome"] {
        let has_waited = |line: &String| !line.contains(&format!("{kind}=0ns"));
        assert!(!waits.is_empty() && lines_with(&all, kind).iter().any(has_waited), "{kind}");
    }
}
