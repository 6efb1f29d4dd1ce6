//! `fit`, on the example `school`.

use serde_json::{Value, json};

use crate::support::{Folder, Ran, repository};

const RATES: &str = "--range infection=0.5..4 --range recovery=0.1..1";

/// With the outbreak of 1978 as `real.csv`, and the first 16 days of a run as `own.csv`.
fn school() -> Folder {
    let folder = Folder::new();
    let own = folder.example(
        "school",
        "run --set rounds=16 --set steps=4 --set first_cases=3 --seed 1 --format csv",
    );
    let in_bed = |line: &str| line.split(',').take(2).collect::<Vec<_>>().join(",") + "\n";
    folder.write("own.csv", own.text().lines().map(in_bed).collect::<String>());
    folder.write("real.csv", std::fs::read(repository("examples/school.csv")).unwrap());
    folder
}

/// A quick fit of `own.csv`, unless `flags` name other data.
fn fit(folder: &Folder, flags: &str) -> Ran {
    let usual = "--data own.csv --set first_cases=3 --set steps=4 --runs 1500 --seed 1";
    folder.example("school", &format!("fit {usual} {flags}"))
}

fn interval(fit: &Value, key: &str) -> [f64; 3] {
    ["low", "median", "high"].map(|figure| fit["parameters"][key][figure].as_f64().unwrap())
}

#[test]
fn the_outbreak_of_1978_comes_near_its_least_squares_fit() {
    let line = "fit --data real.csv --range infection --range recovery --seed 1 --format json";
    let fit = school().example("school", line).json();
    for (key, least_squares) in [("infection", 1.67), ("recovery", 0.44)] {
        let [low, median, high] = interval(&fit, key);
        assert!((median / least_squares - 1.0).abs() < 0.15 && high - low < median / 3.0, "{key}");
    }
    assert!(fit["verdict"] != "cannot_produce" && fit["runs"] == 10_000);
    // A seed keeps its result.
    let [infection, recovery] = ["infection", "recovery"].map(|key| interval(&fit, key));
    assert_eq!(infection, [1.545663161579642, 1.7871414911549635, 2.0516651054988104]);
    assert_eq!(recovery, [0.4184984871039713, 0.4628194437400666, 0.5070325174741382]);
}

#[test]
fn the_models_own_data_give_its_values_back_without_a_warning() {
    let folder = school();
    let files = "--save-rules fitted.toml --save-sample sample.csv --format json";
    let fit = fit(&folder, &format!("{RATES} {files}"));
    assert_eq!(fit.stderr, "");
    let fit = fit.json();
    let rules: toml::Table = folder.read("fitted.toml").parse().unwrap();
    for (key, truth) in [("infection", 1.67), ("recovery", 0.44)] {
        let [low, median, high] = interval(&fit, key);
        assert!(low < truth && truth < high && high - low < truth / 2.0, "{}", fit["parameters"]);
        assert_eq!(rules[key].as_float(), Some(median));
    }
    assert_eq!((rules["first_cases"].as_integer(), &fit["verdict"]), (Some(3), &json!("fits")));
    let sample = folder.read("sample.csv");
    let first = format!("{},{}", fit["sample"][0]["infection"], fit["sample"][0]["recovery"]);
    assert_eq!(Vec::from_iter(sample.lines().take(2)), ["infection,recovery", &first]);
    assert_eq!(sample.lines().count(), 1 + fit["sample"].as_array().unwrap().len());
}

#[test]
fn threads_change_no_byte_and_the_runs_are_bounded() {
    let folder = school();
    let outputs = ["1", "3"].map(|threads| {
        let flags = format!("{RATES} --runs 700 --threads {threads} --html fit.html --format json");
        (fit(&folder, &flags).text(), folder.read("fit.html"))
    });
    assert!(outputs[0] == outputs[1]);
    for runs in [50, 700] {
        let fit = fit(&folder, &format!("{RATES} --runs {runs} --format json")).json();
        assert!(fit["runs"].as_u64().unwrap() <= runs);
    }
}

#[test]
fn it_says_what_the_data_leave_open() {
    let folder = school();
    let says = |flags: &str, words: &str| {
        let text = fit(&folder, flags).text();
        assert!(text.contains(words), "{text}");
        let ran = fit(&folder, &format!("{flags} --format json"));
        assert!(ran.stderr.contains(words), "{}", ran.stderr);
        ran.json()
    };
    let unused = says(&format!("{RATES} --range closure_cut"), "do not pin closure_cut down");
    let pinned = ["infection", "closure_cut"].map(|key| &unused["parameters"][key]["pinned_down"]);
    assert_eq!(pinned, [true, false]);
    assert_eq!(unused["parameters"]["closure_cut"]["at_range_end"], Value::Null);

    let short = says("--range recovery=0.1..0.4", "recovery lies at the high end of its range");
    assert_eq!(short["parameters"]["recovery"]["at_range_end"], "high");
    assert!(short["warnings"].to_string().contains("may be beyond 0.4"));
    says("--range closure_cut --set closure=0", "which is the model's limit of 0");

    says(&format!("{RATES} --set rounds=12"), "The runs end after round 12");
    says("--range boys=100..900 --range first_cases=1..300", "The model refused");
    says("--range infection --range closure_cut --set closure=0", "make up for each other");

    folder.write("waves.csv", "round,in_bed\n2,40\n4,300\n6,20\n8,5\n10,280\n12,310\n14,30\n");
    let waves = says(&format!("{RATES} --data waves.csv"), "cannot produce the data");
    assert_eq!(waves["verdict"], "cannot_produce");
}

#[test]
fn a_whole_parameter_is_fitted_in_whole_numbers_from_several_measures_with_gaps() {
    let folder = school();
    let run = folder
        .example("school", "run --set first_cases=3 --set steps=4 --seed 1 --format csv")
        .text();
    let row = |day: usize| run.lines().nth(day + 1).unwrap().split(',').collect::<Vec<_>>();
    folder.write("gaps.csv", format!("round,cases,in_bed\n5,,{}\n60,{},\n", row(5)[1], row(60)[3]));
    let fit = fit(&folder, "--data gaps.csv --range boys=300..2000 --format json").json();
    let [low, _, high] = interval(&fit, "boys");
    assert!(low <= 763.0 && 763.0 <= high && high - low < 100.0, "{}", fit["parameters"]);
    assert!(fit["parameters"]["boys"]["median"].is_u64() && fit["sample"][0]["boys"].is_u64());
}

#[test]
fn bad_input_is_refused_before_any_work() {
    let folder = school();
    folder.write("typo.csv", "round,in_bde\n1,3\n").write("days.csv", "day,in_bed\n1,3\n");
    for (flags, words) in [
        ("", "--range"),
        ("--range boys", "no declared range"),
        ("--range infection=1..9", "outside the limits of 0 to 5"),
        ("--range infection --runs 3", "outside the limits of 50"),
        ("--range infection --data typo.csv", "did you mean `in_bed`"),
        ("--range infection --data days.csv", "no column `round`"),
        ("--range infection --data none.csv", "no such file"),
        ("--range infection --save-rules own.csv", "already a file of this command"),
        ("--range infection --html no/such/page.html", "cannot write"),
    ] {
        fit(&folder, flags).refused(&[words]);
    }
}

#[test]
fn a_failed_run_and_a_measure_without_values_are_named() {
    let folder = Folder::new();
    folder.write("start.csv", "round,prize\n0,1\n").write("end.csv", "round,prize\n9,1\n");
    let fit = |flags| folder.example("lottery", &format!("fit --range odds=0..1 --seed 1 {flags}"));
    fit("--data start.csv --runs 200").refused(&["cannot produce the data", "`prize` in round 0"]);
    let [one, more] = ["--threads 1", "--threads 3"].map(|threads| {
        let line =
            format!("fit --range odds=0..1 --seed 1 --data end.csv --set fault=nan {threads}");
        folder.example("lottery", &line).failed(1, &["the run with seed", "odds = "]).stderr
    });
    assert_eq!(one, more);
}
