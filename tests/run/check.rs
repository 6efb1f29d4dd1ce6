//! `replay --check` finds each way in which a record can be wrong, at its line.

use serde_json::{Value, json};

use crate::support::{Folder, Ran, ultradome};

fn record() -> Vec<Value> {
    ultradome("run -n 7 --seed 3 --format jsonl").events()
}

pub fn text(events: &[Value]) -> String {
    events.iter().map(|event| format!("{event}\n")).collect()
}

pub fn replay(text: &str, flags: &str) -> Ran {
    Folder::new().write("fight", text).ultradome(&format!("replay fight {flags}"))
}

#[track_caller]
pub fn assert_broken_at(events: &[Value], index: usize, words: &str) {
    let line = format!("fight, line {}:", index + 1);
    assert_eq!(replay(&text(events), "--check").failed(1, &[&line, words]).stdout, "");
}

pub fn first(events: &[Value], kind: &str, field: &str) -> usize {
    let fits =
        |event: &Value| event["event"] == kind && !event[field].is_null() && event[field] != 0;
    events.iter().position(fits).unwrap()
}

#[test]
fn an_edited_field_is_caught_on_its_line() {
    let events = record();
    for (kind, field, value, words) in [
        ("attack", "damage", json!(99), "makes the damage"),
        ("attack", "damage", json!("lots"), "needs a valid"),
        ("attack", "strength", json!(20), "cannot strike with strength 20"),
        ("attack", "strike", json!("fire"), "makes no `fire` strike"),
        ("attack", "target_health", json!(0), "now has"),
        ("attack", "target", json!(7), "no gladiator 7"),
        ("attack", "luck", json!(21), "luck 21 means a skin"),
        ("attack", "luck", json!(100), "from 0 to 99"),
        ("attack", "round", json!(5), "round 5 cannot follow"),
        ("medicine", "amount", json!(0), "must drink"),
        ("medicine", "amount", json!(null), "units of medicine"),
        ("medicine", "health", json!(1), "now has 100"),
        ("weapon", "weapon", json!("spoon"), "holds no weapon `spoon`"),
        ("skin", "skin", json!(null), "the dome has 21 skins"),
        ("skin", "luck", json!(20), "luck 20 means an attack"),
        ("death", "round", json!(1), "must come here"),
        ("death", "event", json!("nap"), "unknown variant"),
        ("end", "turns", json!(1), "`turns` is"),
        ("end", "seed", json!(4), "`seed` is 3"),
        ("end", "winner", json!(null), "`winner` is"),
        ("end", "pools", json!({"weapons": 9, "skins": 9, "medicine": 9}), "`pools` is"),
    ] {
        let (mut edited, index) = (events.clone(), first(&events, kind, field));
        edited[index][field] = value;
        assert_broken_at(&edited, index, words);
    }
}

#[test]
fn a_line_lost_or_doubled_anywhere_is_caught() {
    let events =
        ultradome("run -n 3 --seed 3 --set weapons.sword.max_damage=90 --format jsonl").events();
    for index in 1..events.len() {
        let (mut lost, mut doubled) = (events.clone(), events.clone());
        lost.remove(index);
        doubled.insert(index, events[index].clone());
        replay(&text(&lost), "--check").failed(1, &["fight, line "]);
        replay(&text(&doubled), "--check").failed(1, &[&format!("fight, line {}:", index + 2)]);
    }
}

#[test]
fn turns_that_fit_no_seating_are_caught() {
    let start = |gladiators| json!({"event": "start", "format": 1, "seed": 1, "gladiators": gladiators, "rules": {}});
    let attack = |gladiator, target: Option<u8>| {
        let mut attack = json!({"event": "attack", "round": 1, "gladiator": gladiator, "luck": 50, "target": target});
        if target.is_some() {
            let blow = json!({"strike": "iron", "strength": 0, "damage": 0, "target_health": 100});
            attack.as_object_mut().unwrap().extend(blow.as_object().unwrap().clone());
        }
        attack
    };
    let hit = |gladiator, target| attack(gladiator, Some(target));
    let skin = |gladiator| json!({"event": "skin", "round": 1, "gladiator": gladiator, "luck": 25, "skin": "fire"});
    for (events, words) in [
        (vec![start(4), hit(0, 0)], "cannot attack itself"),
        (vec![start(4), hit(0, 1), hit(2, 1)], "has had a partner"),
        (vec![start(4), hit(0, 1), hit(2, 3), hit(1, 0)], "has had a partner"),
        (vec![start(4), hit(0, 1), skin(2)], "served before"),
        (vec![start(4), skin(0), hit(0, 1)], "has had its turn"),
        (vec![start(6), skin(0), skin(1), skin(2), hit(3, 2), hit(4, 0)], "seat order"),
        (vec![start(4), skin(0), skin(2), hit(3, 2)], "would have no partner"),
        (vec![start(4), attack(0, None)], "everyone has a partner"),
        (vec![start(3), attack(0, None), hit(1, 2)], "last seat"),
        (vec![start(1), attack(0, None)], "was over"),
    ] {
        assert_broken_at(&events, events.len() - 1, words);
    }
}

#[test]
fn the_dead_may_not_act_on_any_engine() {
    for engine in ["packed", "free"] {
        let mut events = ultradome(&format!("run --engine {engine} --format jsonl")).events();
        let index = first(&events, "death", "round");
        let (round, gladiator) = (&events[index]["round"], &events[index]["gladiator"]);
        let ghost = json!({"event": "attack", "round": round, "gladiator": gladiator, "luck": 50, "target": null});
        events.insert(index + 1, ghost);
        assert_broken_at(&events, index + 1, "is dead");
    }
}

#[test]
fn a_cut_record_is_named_with_its_line_checked_or_not() {
    let lines = text(&record()[..10]);
    for (cut, words) in
        [(&lines[..], "no `end` event"), (&lines[..lines.len() - 9], "in the middle")]
    {
        replay(cut, "--check").failed(1, &["line 10:", words]);
        replay(cut, "").failed(2, &["line 10:", words]);
    }
}

#[test]
fn what_is_no_record_of_this_release_is_bad_input() {
    let mut newer = record();
    newer[0]["format"] = json!(3);
    for flags in ["", "--check"] {
        replay(&text(&newer), flags).refused(&["line 1:", "format 3", "newer"]);
        replay("", flags).refused(&["empty"]);
        replay("name,health\n", flags).refused(&["line 1:", "not a record"]);
        ultradome(&format!("replay missing.jsonl {flags}")).refused(&["cannot read missing.jsonl"]);
        ultradome(&format!("replay src {flags}")).refused(&["cannot read src"]);
    }
}

#[test]
fn items_in_an_order_that_no_seating_gives_are_caught() {
    let mut events = ultradome("run -n 4 --seed 14 --format jsonl").events();
    events.swap(1, 2);
    assert_broken_at(&events, 4, "no seating gives this attack");
}
