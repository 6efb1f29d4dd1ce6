//! `bench`: its rows and formats, never its speed.

use crate::support::ultradome;

#[test]
fn there_is_a_row_for_each_engine_thread_count_and_size() {
    let rows = ultradome("bench -n 10,1e2 --threads 1,2 --repeats 2 --seed 4 --format json").json();
    let rows = rows.as_array().unwrap();
    let cell = |row: &serde_json::Value| {
        format!("{} {} {}", row["engine"].as_str().unwrap(), row["threads"], row["gladiators"])
    };
    assert_eq!(
        rows.iter().map(cell).collect::<Vec<_>>().join(", "),
        "tasks 1 10, tasks 1 100, tasks 2 10, tasks 2 100, \
         packed 1 10, packed 1 100, packed 2 10, packed 2 100"
    );
    let played = ultradome("run -n 100 --seed 4 --format json").json();
    assert_eq!([&rows[1]["turns"], &rows[7]["turns"]], [&played["turns"]; 2]);
    for row in rows {
        let figure = |field: &str| row[field].as_f64().unwrap();
        assert!(["seconds_min", "seconds", "seconds_max"].map(figure).is_sorted());
        assert_eq!(figure("turns_per_second"), figure("turns") / figure("seconds"));
    }
}

#[test]
fn the_rules_reach_the_measured_runs_and_each_peak_is_its_rows_own() {
    let rules = "--set basic_shield=100 --set stalemate_rounds=1";
    let rows =
        ultradome(&format!("bench -n 3M,10 --engine packed --repeats 1 {rules} --format json"))
            .json();
    assert_eq!([&rows[0]["turns"], &rows[1]["turns"]], [3_000_000, 10]);
    let peak = |row: usize| rows[row]["peak_bytes"].as_u64().unwrap();
    assert!(peak(0) > peak(1) + 30_000_000, "{rows}");
}

#[test]
fn a_size_that_an_engine_cannot_hold_is_skipped_with_the_reason() {
    let ran = ultradome("bench -n 3M,5 --engine free --format csv");
    assert!(ran.stderr.contains("skipped 3,000,000 on free") && ran.stderr.contains("2,000,000"));
    let csv = ran.text();
    let lines: Vec<_> = csv.lines().collect();
    assert!(
        lines.len() == 2
            && lines[0].starts_with("engine,gladiators,")
            && lines[1].starts_with("free,5,")
    );
    assert_eq!(lines[0].split(',').count(), lines[1].split(',').count());
}

#[test]
fn bad_flags_are_refused() {
    ultradome("bench --engine auto").refused(&["tasks, packed, free"]);
    ultradome("bench -n 1,000").refused(&["write 1000"]);
    ultradome("bench --repeats 0").refused(&["--repeats"]);
    ultradome("bench --set basic_shield=140").refused(&["140"]);
}
