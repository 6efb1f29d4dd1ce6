//! `--follow`, `--during` and `-v`, for a model.

use std::collections::HashMap;

use serde_json::Value;

use crate::support::{Folder, Ran};

fn bank(line: &str) -> Ran {
    Folder::new().example("bank", &format!("run --seed 3 {line}"))
}

pub fn objects(ran: &Ran) -> Vec<Value> {
    ran.stderr.lines().map(|line| serde_json::from_str(line).expect(line)).collect()
}

/// Each agent's last value of a field, from its first state and every change, which must join up.
pub fn replayed(lines: &[Value], field: &str) -> HashMap<u64, Value> {
    let mut values = HashMap::new();
    for line in lines.iter().filter(|line| line["id"].is_u64()) {
        let (id, change) = (line["id"].as_u64().unwrap(), &line["changes"][field]);
        if !line["state"].is_null() {
            values.insert(id, line["state"][field].clone());
        } else if !change.is_null() {
            assert_eq!(values.insert(id, change[1].clone()).as_ref(), Some(&change[0]), "{line}");
        }
    }
    values
}

#[test]
fn a_story_tells_every_kind_of_step_alike_on_any_engine_and_threads() {
    let everyone = (0..30).map(|id| format!("--follow {id} ")).collect::<String>();
    let story = bank(&everyone).text();
    assert_eq!(story, bank(&format!("{everyone} --engine tasks --threads 2")).text());
    for words in [
        "── Round 1 ",
        "trader 4 has coins 6, standing Sound",
        " is paired with trader ",
        " has no partner",
        " logs: planning coins=6",
        " asks the facilitator for 5, and is granted 5, whose state changes: vault 42 → 37",
        " accepts the grant: coins ",
        "standing Sound → Owing, standing.loan none → 5",
        " hears and answers trader ",
        " hears the reply of trader ",
        " gives birth to trader 21",
        "trader 21 is born to trader ",
        " is changed between rounds: coins ",
        " leaves, at the hand of trader ",
    ] {
        assert!(story.contains(words), "no `{words}` in:\n{story}");
    }
    assert!(story.ends_with(&bank("").text()) && !story.contains("paying interest"));
}

#[test]
fn the_changes_of_a_story_lead_to_the_saved_agents() {
    for engine in ["packed", "tasks", "free"] {
        let folder = Folder::new();
        let line =
            format!("run --seed 3 --engine {engine} -vv --trace-format json --save-agents a");
        let coins = replayed(&objects(&folder.example("bank", &line)), "coins");
        let mut table = csv::Reader::from_path(folder.path("a")).unwrap();
        let rows: Vec<_> = table.records().map(Result::unwrap).collect();
        assert!(!rows.is_empty());
        rows.iter()
            .for_each(|row| assert_eq!(coins[&row[1].parse().unwrap()].to_string(), &row[2]));
    }
}

#[test]
fn following_one_of_a_crowd_changes_no_result_and_keeps_to_its_rounds() {
    let crowd = "--set traders=40k --set rounds=5 --threads 2";
    let story = bank(&format!("{crowd} --follow 17 --during 3..4")).text();
    let (story, summary) = story.split_once("\n\n").unwrap();
    assert_eq!(summary, bank(crowd).text());
    let (headings, steps): (Vec<_>, Vec<_>) = story.lines().partition(|line| line.starts_with('─'));
    assert!(headings.len() == 2 && headings[0].contains("Round 3 "), "{story}");
    assert!(steps.iter().all(|line| line.starts_with("trader 17 ")), "{story}");
    assert_eq!(story.matches("planning").count(), 2);
}

#[test]
fn a_models_own_lines_have_their_agent_and_round() {
    for engine in ["packed", "tasks"] {
        let lines = objects(&bank(&format!("--engine {engine} -v --during 5 --trace-format json")));
        let logged: Vec<_> =
            lines.iter().filter(|it| it["event"] == "log" && it["round"] == 5).collect();
        assert_eq!(
            (&logged[0]["message"], &logged[0]["level"]),
            (&"paying interest".into(), &"INFO".into())
        );
        assert!(logged[1..].iter().all(|line| line["agent"].is_u64() && line["coins"].is_u64()));
        assert!(logged.len() > 15 && logged.windows(2).all(|pair| pair[0]["id"] != pair[1]["id"]));
    }
    let folder = Folder::new();
    let mut run = folder.example_command("bank", "run --seed 3 --set rounds=2");
    let told = Ran::of(run.env("RUST_LOG", "[agent{id=7}]=debug")).stderr;
    assert!(
        told.lines().count() == 2 && told.contains("DEBUG round 2   trader 7 logs: planning"),
        "{told}"
    );
}

#[test]
fn the_round_of_a_panic_is_told_up_to_it() {
    let ran = bank("--set panic_in=2 --set traders=1 --follow 0").failed(1, &["the bubble bursts"]);
    let story = ran.stdout;
    assert!(story.contains("Round 2") && story.ends_with("trader 0 panics\n"), "{story}");
}

#[test]
fn following_in_vain_says_so() {
    assert!(bank("--follow 9999").text().starts_with("trader 9999 was not there in these rounds"));
    let too_late = bank("--follow 1 --during 99..").text();
    assert!(too_late.starts_with("trader 1 has no story, since none of the rounds"), "{too_late}");
    bank("--follow Ada").refused(&["no agent has the number or place `Ada`"]);
    bank("--follow 1 --format csv").failed(0, &["--follow is ignored with --format csv"]);
    assert_eq!(bank("--waits --format json").json()["waits"]["rounds"], 30);
}

#[test]
fn a_story_in_a_space_is_the_same_on_any_threads_and_changes_no_result() {
    let run = |flags: &str| {
        let world = "run --seed 2 --set side=300 --set sheep=20k --set wolves=9k --set rounds=4";
        Folder::new().example("wolf_sheep", &format!("{world} {flags}")).text()
    };
    let some = (19_980..20_020).chain(29_000..29_005).map(|id| format!("--follow {id} "));
    let some = some.collect::<String>();
    let story = run(&format!("{some} --threads 2"));
    assert_eq!(story, run(&format!("{some} --threads 1")));
    assert!(story.ends_with(&run("")));
    for words in [
        "animal 19980 has species Sheep, energy ",
        " takes its turn at (",
        " moves to (",
        " gives birth at (",
        " is born: species ",
        " removes animal ",
        " is removed by animal ",
        " dies\n",
    ] {
        assert!(story.contains(words), "no `{words}` in:\n{story}");
    }
}

#[test]
fn what_others_did_to_an_agent_is_in_its_story_and_so_is_a_refused_move() {
    let folder = Folder::new();
    let line = "run --seed 1 --set rounds=6 -vv --trace-format json --save-agents a";
    let lines = objects(&folder.example("jostle", line));
    let own: Vec<_> = lines.iter().filter(|line| line["event"] != "did").cloned().collect();
    let bruises = replayed(&own, "bruises");
    for row in csv::Reader::from_path(folder.path("a")).unwrap().records().map(Result::unwrap) {
        assert_eq!(bruises[&row[1].parse().unwrap()].to_string(), &row[4]);
    }
    let count =
        |words| lines.iter().filter(|it| it["message"].as_str().unwrap().contains(words)).count();
    assert!(count(" is changed by ") > 10 && count(" is changed by ") == count(" changes agent "));
    assert!(count(" is refused a move to (") > 10 && count(" is changed between rounds") > 0);
    assert_eq!(count(" is refused a move to (") + count(" moves to ("), 6 * 20);
}

#[test]
fn a_worlds_timeline_has_its_bands() {
    let folder = Folder::new();
    let world = "run --set side=400 --set sheep=40k --set rounds=2 --threads 2";
    let line = format!("{world} --timeline t --waits --format json");
    let waits = &folder.example("wolf_sheep", &line).json()["waits"];
    let timeline: Value = serde_json::from_str(&folder.read("t")).unwrap();
    let spans = timeline["traceEvents"].as_array().unwrap().iter().filter(|it| it["cat"] == "play");
    assert!(spans.filter(|it| it["args"]["job"] == "plays").any(|it| it["args"]["band"] == 1));
    assert!(
        waits["threads"]
            .as_array()
            .unwrap()
            .iter()
            .all(|it| it["busy_share"].as_f64() <= Some(1.0))
    );
}

#[test]
fn the_rehearsal_of_a_checkpoint_is_no_part_of_the_story() {
    assert_eq!(bank("--follow 4 --checkpoint saved").text(), bank("--follow 4").text());
    let lines = |flags| bank(flags).stderr.matches("planning").count();
    assert!(lines("-v") > 0 && lines("-v --checkpoint saved") == lines("-v"));
}
