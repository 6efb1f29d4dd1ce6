//! A model's benchmark, against a stored baseline.

use crate::support::{Folder, repository};

#[test]
fn a_stored_baseline_of_a_model_gives_its_rows_and_a_ratio() {
    let folder = Folder::new();
    folder.write("old.json", std::fs::read(repository("tests/fixtures/bench-model.json")).unwrap());
    let line = "bench --baseline old.json --repeats 1 --format json";
    let rows = folder.example("wealth_exchange", line).json();
    assert_eq!(rows.as_array().unwrap().len(), 2);
    for (row, agents) in rows.as_array().unwrap().iter().zip([10, 20]) {
        assert_eq!([&row["agents"], &row["seed"], &row["turns"]], [agents, 7, agents * 1000]);
        assert!(row["baseline_ratio"].as_f64().unwrap() > 0.0);
    }
    assert_eq!(folder.ultradome(line).status, Some(2), "the dome takes no model's baseline");
}
