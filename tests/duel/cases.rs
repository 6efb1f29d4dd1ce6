//! Worked duels: scripts, first player, dice, the final state, and the odds with a fair coin.

use serde_json::Value;

use crate::support::Folder;

fn check(name: &str) {
    let mut cases = include_str!("cases.jsonl").lines().map(|line| line.parse::<Value>().unwrap());
    let case = cases.find(|case| case["name"] == name).unwrap();
    let list = |key: &str, joint: &str| {
        let word = |item: &Value| item.as_str().map_or_else(|| item.to_string(), str::to_owned);
        case[key].as_array().unwrap().iter().map(word).collect::<Vec<_>>().join(joint)
    };
    let folder = Folder::new();
    folder.write("orc", list("orc", "\n")).write("knight", list("knight", "\n"));

    let duel = "duel orc knight --format json";
    let (first, dice) = (&case["first"], list("dice", ","));
    let end =
        folder.ultradome(&format!("{duel} --first {first} --dice '{dice}' --record r")).json();
    for key in ["result", "orc", "knight"] {
        assert_eq!(end[key], case["expect"][key], "{key}");
    }
    assert_eq!(&end["first"], first);
    assert_eq!(folder.ultradome("replay r --check --format json").json(), end);
    assert_eq!(folder.ultradome(&format!("{duel} --odds")).json(), case["odds_with_coin"]);
}

macro_rules! cases {
    ($($name:ident),*) => {
        $(#[test]
        fn $name() {
            check(&stringify!($name).replace('_', "-"));
        })*

        #[test]
        fn every_case_is_listed() {
            assert_eq!([$(stringify!($name)),*].len(), include_str!("cases.jsonl").lines().count());
        }
    };
}

cases!(
    diagonal_reach,
    off_the_rays,
    wall_and_blocked,
    ten_misses_eleven_hits,
    power_lasts_five_turns,
    defense_lasts_five_turns,
    both_potions_overlap,
    survivor_wins_with_fewer_hits,
    second_drink_is_wasted
);
