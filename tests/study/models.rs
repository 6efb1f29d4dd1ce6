//! `study` and `merge` in the program of a user's model.

use serde_json::json;

use crate::support::{Folder, Ran};
use crate::{contents, number, rows};

const STUDY: &str = "study --vary prize=-0.3,1e9 --vary players=3,12 --runs 90 --seed 1";

fn lottery(folder: &Folder, line: &str) -> Ran {
    folder.example("lottery", line)
}

#[test]
fn rows_replay_and_the_summary_is_theirs_with_absent_values_left_out() {
    let folder = Folder::new();
    let study = lottery(&folder, &format!("{STUDY} --format json --each e.csv"));
    let replay = study.stderr.trim().split_once("with: lottery ").unwrap().1.to_owned();
    assert!(
        folder.read("e.csv").starts_with("seed,winners,prize,rounds,turns,set.prize,set.players\n")
    );
    let (rows, study) = (rows(&folder.read("e.csv")), study.json());
    for row in rows.iter().step_by(41) {
        let line = replay.replacen("VALUE", &row["set.prize"], 1).replace("SEED", &row["seed"]);
        let line = line.replace("VALUE", &row["set.players"]) + " --format json";
        let run = lottery(&folder, &line).json();
        assert_eq!(run["measures"]["prize"].as_f64(), row["prize"].parse().ok());
    }
    assert_eq!(study["points"][0]["set"], json!({ "prize": -0.3, "players": 3 }));
    let prizes: Vec<f64> = rows[..90].iter().filter_map(|row| row["prize"].parse().ok()).collect();
    let prize = &study["points"][0]["measures"]["prize"];
    assert!((10..80).contains(&prizes.len()) && prize["count"] == prizes.len());
    let mean = prizes.iter().sum::<f64>() / prizes.len() as f64;
    assert!((number(&prize["mean"]) - mean).abs() < 1e-12 && number(&prize["low"]) < mean);
}

#[test]
fn a_measure_that_never_has_a_value_is_null_or_empty() {
    let (folder, study) = (Folder::new(), "study --set odds=0 --runs 5");
    let json = lottery(&folder, &format!("{study} --format json")).json();
    let nothing = json!({ "mean": null, "low": null, "high": null, "count": 0 });
    assert_eq!(json["points"][0]["measures"]["prize"], nothing);
    assert!(lottery(&folder, &format!("{study} --format csv")).text().contains("\n5,prize,,,,\n"));
    assert!(lottery(&folder, study).text().contains("absent in 5 runs"));
}

#[test]
fn threads_engines_and_shards_change_no_byte() {
    let folder = Folder::new();
    for index in [2, 0, 1] {
        lottery(&folder, &format!("{STUDY} --out o --shard {index}/3 --each part.csv")).text();
    }
    let outputs = |line: String| {
        let printed = lottery(&folder, &format!("{line} --each e.csv --html page.html")).text();
        (printed, folder.read("e.csv"), folder.read("page.html"))
    };
    for (format, how) in
        [("text", "--threads 1"), ("csv", "--threads 5"), ("json", "--engine tasks")]
    {
        let merged = outputs(format!("merge o --format {format}"));
        assert!(merged == outputs(format!("{STUDY} --format {format} {how}")), "{format}");
    }
}

#[test]
fn a_precision_is_reached_and_a_finished_folder_prints_the_same() {
    let folder = Folder::new();
    let study = "study --precision winners=0.05 --precision prize=1 --out o --format json";
    let first = lottery(&folder, study).json();
    let winners = &first["points"][0]["measures"]["winners"];
    assert!((0.04..=0.05).contains(&(number(&winners["high"]) - number(&winners["mean"]))));
    assert_eq!(first["precision"], json!({ "prize": 1.0, "winners": 0.05 }));
    assert_eq!(lottery(&folder, study).json(), first);
}

#[test]
fn a_bad_run_is_named_by_point_and_seed_and_the_runs_before_it_are_kept() {
    for (fault, words) in [("nan", "`prize` is NaN"), ("panic", "the prize is gone")] {
        let folder = Folder::new();
        let study = format!("study --vary fault=never,{fault} --runs 50 --seed 1 --out o");
        let failed = lottery(&folder, &study).failed(1, &[words, &format!("at Fault = {fault}")]);
        assert_eq!(failed.stdout, "");
        let seed = failed.stderr.split_once("with seed ").unwrap().1.split(' ').next().unwrap();
        lottery(&folder, &format!("run --set fault={fault} --seed {seed}")).failed(1, &[words]);
        lottery(&folder, &study).failed(1, &["Resuming after 5", seed]);
    }
}

#[test]
fn bad_settings_are_refused_before_anything_is_played_or_written() {
    let folder = Folder::new();
    for (flags, words) in [
        ("--vary player=1,2", "did you mean `players`"),
        ("--vary players=1..2:0.5", "1.5"),
        ("--vary odds=0.5,1.5", "odds must be from 0 to 1"),
        ("--vary fault=nun", "did you mean `nan`"),
        ("--precision 0.1", "MEASURE=P"),
        ("--precision prise=0.1", "did you mean `prize`"),
        ("--precision prize=-1", "above 0"),
        ("--precision prize=1 --seed 1 --shard 0/2", "a shard sees only its own"),
        ("--sensitivity luck", "`winners`"),
    ] {
        lottery(&folder, &format!("study --out o --each e.csv {flags}")).refused(&[words]);
        assert!(folder.listing().is_empty(), "{flags}");
    }
}

#[test]
fn a_folder_knows_its_model_and_parameters() {
    let folder = Folder::new();
    let (ours, domes) = (
        "study --set odds=0.5 --vary players=2,3 --runs 3 --seed 1 --out o",
        "study -n 2 --runs 3 --out d",
    );
    let printed = lottery(&folder, ours).text();
    folder.ultradome(domes).text();
    let before = [contents(&folder.path("o")), contents(&folder.path("d"))];
    for line in ["study --out d", "merge d"] {
        lottery(&folder, line).refused(&["of the dome, not of the model `lottery`"]);
    }
    for line in ["study --out o", "merge o"] {
        folder.ultradome(line).refused(&["of the model `lottery`, not of the dome"]);
    }
    for line in [ours, "merge o"] {
        for (flags, what) in [
            ("--set prize=1", "the parameters"),
            ("--seed 2", "--seed"),
            ("--engine free", "--engine"),
        ] {
            lottery(&folder, &format!("{line} {flags}")).refused(&["other settings", what]);
        }
    }
    let agreeing = "merge o --seed 1 --threads 2 --engine packed --set prize=2.5 --set players=9";
    assert_eq!(lottery(&folder, agreeing).text(), printed);
    assert_eq!([contents(&folder.path("o")), contents(&folder.path("d"))], before);

    std::fs::remove_file(folder.path("d/study.jsonl")).unwrap();
    lottery(&folder, "study --out d").refused(&["foreign"]);
}

#[test]
fn sensitivity_finds_the_parameters_that_matter_within_the_models_own_limits() {
    let line = "study --set odds=0.9 --sensitivity winners --runs 200 --seed 1 --format json";
    let effects = lottery(&Folder::new(), line).json()["effects"].take();
    let found = [0, 1, 2].map(|at| {
        json!([effects[at]["key"], effects[at]["down"]["value"], effects[at]["up"]["value"]])
    });
    assert_eq!(
        found,
        [json!(["players", 8, 12]), json!(["odds", 0.72, 1]), json!(["prize", 2, 3])]
    );
    for (at, expected) in [3.6, 2.8, 0.0].into_iter().enumerate() {
        assert!((number(&effects[at]["difference"]["mean"]) - expected).abs() < 0.3);
    }
}
