//! Records, their replay and their check.

use serde_json::{Value, json};
use ultradome::agency::Dice;

use super::program::with_scripts;
use crate::support::{Folder, Ran, ultradome};

const FIXTURE: &str = include_str!("../fixtures/duel-format-1.jsonl");

fn events() -> Vec<Value> {
    FIXTURE.lines().map(|line| line.parse().unwrap()).collect()
}

fn replay(events: &[Value], flags: &str) -> Ran {
    let folder = Folder::new();
    folder.write("r", events.iter().map(|event| format!("{event}\n")).collect::<String>());
    folder.ultradome(&format!("replay r {flags}"))
}

/// The place of the first event with this action.
fn first(action: &str) -> usize {
    events().iter().position(|event| event["action"] == action).unwrap()
}

#[test]
fn a_record_of_format_1_opens_and_passes_the_check() {
    let ran = ultradome("replay tests/fixtures/duel-format-1.jsonl --check");
    assert!(ran.stderr.contains(&format!("All {} events", events().len())), "{}", ran.stderr);
    assert!(ran.text().contains("The Knight wins!\nThe Orc is dead.\n"));
}

#[test]
fn a_start_event_holds_all_that_is_needed_to_play_again() {
    let (events, folder) = (events(), Folder::new());
    for side in ["orc", "knight"] {
        let commands = events[0]["scripts"][side].as_array().unwrap().iter();
        folder.write(side, commands.map(|it| it.as_str().unwrap()).collect::<Vec<_>>().join("\n"));
    }
    let line = format!("duel orc knight --seed {} --format jsonl", events[0]["seed"]);
    let mut again = folder.ultradome(&line).events();
    // Format 1 had only the default rules, and did not give them.
    assert_eq!(again[0].as_object_mut().unwrap().remove("rules").unwrap()["hit_roll"], 11);
    assert_eq!(std::mem::replace(&mut again[0]["format"], 1.into()), 2);
    assert_eq!(again, events);
}

#[test]
fn a_duel_has_no_csv() {
    ultradome("replay tests/fixtures/duel-format-1.jsonl --format csv").refused(&["--format csv"]);
}

#[test]
fn a_replay_shows_byte_for_byte_what_the_duel_showed() {
    let (folder, dice) = (Folder::new(), ["12,3"; 10].join(","));
    for duel in ["--seed 1", "--first knight", &format!("--first orc --dice {dice}")] {
        for display in ["", "--color always", "--format json", "--format jsonl"] {
            let shown = folder.ultradome(&format!("duel {duel} --record r {display}")).text();
            assert_eq!(folder.ultradome(&format!("replay r --check {display}")).text(), shown);
            assert_eq!(folder.read("r") == shown, display.ends_with("jsonl"));
        }
    }
}

#[test]
fn a_replay_shows_the_recorded_events_and_does_not_roll_again() {
    let mut events = events();
    events[0]["seed"] = json!(99);
    events[first("hit")]["die"] = json!(77);
    assert!(replay(&events, "").text().contains("The die shows 77"));
}

#[test]
fn the_game_and_the_check_agree_on_random_scripts() {
    let ways = ["n", "ne", "e", "se", "s", "sw", "w", "nw"];
    let mut actions = std::collections::BTreeSet::new();
    for seed in 0..60 {
        let mut dice = Dice::new(seed);
        let [orc, knight] = ["e", "w"].map(|forwards| {
            let length = dice.below(40);
            let lines = (0..length).map(|_| match dice.below(20) {
                0 => "drink(power)".to_owned(),
                1 => "drink(defense)".to_owned(),
                2 | 3 => format!("move {}", ways[dice.below(8) as usize]),
                _ => "attack".to_owned(),
            });
            let lines = lines.collect::<Vec<_>>().join(", ");
            format!("move sw, move ne, 5 move {forwards}, {lines}")
        });
        let folder = with_scripts(&orc, &knight);
        folder.ultradome(&format!("duel orc knight --seed {seed} --format json --record r")).text();
        let events = folder.ultradome("replay r --check --format jsonl").events();
        actions
            .extend(events.iter().filter_map(|event| event["action"].as_str().map(str::to_owned)));
    }
    assert_eq!(actions.len(), 11, "every action should have come up: {actions:?}");
}

#[test]
fn the_check_names_the_line_of_any_edit() {
    let (hit, drank, end) = (first("hit"), first("drank"), events().len() - 1);
    let worn = events().iter().position(|event| !event["worn_off"].is_null()).unwrap();
    for (place, field, value) in [
        (1, "/orc/y", json!(4)),
        (1, "/fighter", json!("troll")),
        (2, "/line", json!(2)),
        (2, "/command", json!("attack")),
        (2, "/direction", json!("north")),
        (3, "/turn", json!(4)),
        (drank, "/action", json!("potion_gone")),
        (drank, "/orc/potions/0/rounds_left", json!(6)),
        (worn, "/worn_off", json!([])),
        (hit, "/die", json!(10)),
        (hit, "/die", json!(21)),
        (hit, "/die", Value::Null),
        (hit, "/strength", json!(9)),
        (hit, "/damage", json!(9)),
        (hit, "/knight/hp", json!(11)),
        (hit, "/knight/hits", json!(7)),
        (first("missed"), "/die", json!(11)),
        (end, "/result", json!("draw")),
        (end, "/reason", json!("hits")),
        (end, "/met", json!(false)),
        (end, "/seed", json!(1)),
        (end, "/orc/hp", json!(1)),
        (0, "/scripts/orc/3", json!("fly")),
        (0, "/dice", json!([0])),
        (0, "/seed", Value::Null),
    ] {
        let mut events = events();
        *events[place].pointer_mut(field).unwrap() = value;
        let ran = replay(&events, "--check").failed(1, &[&format!("r, line {}:", place + 1)]);
        assert_eq!(ran.stdout, "", "{field}");
    }
}

#[test]
fn the_check_holds_dice_against_the_rules_and_the_loaded_list() {
    let mut events = events();
    events[1]["die"] = json!(20);
    replay(&events, "--check").failed(1, &["line 2:", "`die` is 20"]);

    let mut events = self::events();
    let rolls: Vec<_> = events.iter().filter_map(|event| event["die"].as_u64()).collect();
    events[0]["dice"] = json!(rolls);
    replay(&events, "--check").text();
    events[0]["dice"] = json!(rolls[..2]);
    replay(&events, "--check").failed(1, &["the loaded dice have run out"]);
    events[0]["dice"] = json!([rolls[0] % 20 + 1]);
    replay(&events, "--check")
        .failed(1, &[&format!("line {}:", first("hit").min(first("missed")) + 1)]);
}

#[test]
fn a_cut_or_spliced_record_gets_a_message_with_its_line() {
    let events = events();
    let (last, end) = (events.len() - 2, events.len() - 1);
    for (events, line, words) in [
        (events[..9].to_vec(), 9, "cut off"),
        ([&events[..5], &events[6..]].concat(), 6, "turn 5 should be here"),
        ([&events[..5], &events[end..]].concat(), 6, "turn 5 should be here"),
        ([&events[..end], &events[last..]].concat(), end + 1, "turn"),
        ([&events[..], &events[end..]].concat(), end + 2, "after the `end` event"),
    ] {
        replay(&events, "--check").failed(1, &[&format!("line {line}:"), words]);
        replay(&events, "").failed(2, &[&format!("line {line}:"), words]);
    }
}

#[test]
fn a_replay_refuses_what_no_view_could_show() {
    for (place, field, value, words) in [
        (0, "/format", json!(3), "newer ultradome"),
        (0, "/format", json!(2), "must give its `rules`"),
        (0, "/scripts/orc/0", json!("wait"), "not a command of format 1"),
        (0, "/scripts/orc/0", json!("attack\nattack"), "no command"),
        (1, "/orc/x", json!(10), "outside the arena"),
        (1, "/command", json!("\x1b[2J"), "not at that line"),
        (1, "/line", json!(0), "not at that line"),
        (first("drank"), "/potion", json!("\x1b[2J"), "no such potion"),
    ] {
        let mut events = events();
        *events[place].pointer_mut(field).unwrap() = value;
        let ran = replay(&events, "").failed(2, &[&format!("line {}:", place + 1), words]);
        assert!(!ran.stdout.contains('\x1b'));
    }
}

#[test]
fn fields_that_a_later_release_adds_are_passed_over() {
    let mut events = events();
    events.iter_mut().for_each(|event| event["weather"] = json!("fair"));
    events[1]["orc"]["mood"] = json!("grim");
    let plain = replay(&self::events(), "--format jsonl").events();
    assert_eq!(replay(&events, "--check --format jsonl").events(), plain);
    assert_eq!(plain[1..], self::events()[1..]);
}

#[test]
fn a_replay_writes_the_duels_page_with_the_command_that_plays_it() {
    let folder = Folder::new();
    folder.write("orc.txt", "attack").write("knight.txt", "");
    for duel in ["duel --seed 5", "duel orc.txt knight.txt --first knight --dice 3,20"] {
        folder.ultradome(&format!("{duel} --record r --html played.html")).text();
        folder.ultradome("replay r --html replayed.html").text();
        let page = folder.read("played.html");
        assert!(
            page.contains(&format!("ultradome {duel}")) && page == folder.read("replayed.html")
        );
    }
}
