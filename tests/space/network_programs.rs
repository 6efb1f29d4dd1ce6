//! A network's file in a model's program: what it says, what it plays, and what its page offers.

use serde_json::Value;

use crate::support::Folder;

const CALLS: &str = "9:00,ann,bo,2,flu\n9:20,bo,cy,1,flu\n9:40,ann,bo,1,flu\n9:50,cy,cy,1,flu\n";

#[test]
fn one_line_says_what_was_read_however_many_runs_play_it() {
    let folder = Folder::new();
    let line = "study --runs 40 --threads 2 --seed 1 --set edges=calls.csv --set columns=2,3,4 \
                --set directed=true --vary recovery=0.1,0.5";
    let ran = folder.write("calls.csv", CALLS).example("epidemic", line);
    let said = "note: read calls.csv as an edge list: 3 nodes, 2 edges, directed, weighted; \
                columns used: 2, 3, 4; left out: column 1, column 5; 1 repeat merged; 1 loop dropped";
    let lines: Vec<_> = ran.stderr.lines().filter(|line| line.contains("calls.csv")).collect();
    assert_eq!((ran.status, lines), (Some(0), vec![said]));
    folder.example("epidemic", "run --set edges=calls.csv").refused(&["`columns=2,3`"]);
}

#[test]
fn a_node_that_a_number_names_is_followed_with_an_at_sign() {
    let folder = Folder::new();
    let follow = |whom: &str| {
        let line = format!("run --seed 1 --set edges=path.txt --set rounds=1 --follow {whom}");
        folder.write("path.txt", "2 7\n7 9\n").example("epidemic", &line)
    };
    assert_eq!(follow("@2").text(), follow("0").text());
    assert_ne!(follow("@2").text(), follow("2").text());
    assert!(follow("2").stderr.contains("write --follow @2"));
    assert!(!follow("1").stderr.contains("warning"));
}

/// In each of many pairs the first may infect the second, once.
#[test]
fn the_disease_follows_the_direction_and_a_weight_counts_contacts() {
    let folder = Folder::new();
    let pairs: String = (0..10_000).map(|pair| format!("a{pair},b{pair},2.5\n")).collect();
    folder.write("pairs.csv", format!("source,target,weight\n{pairs}"));
    let chance = 1.0 - 0.8_f64.powf(2.5);
    // A quarter of the pairs start with only the first infected, and a quarter with only the second.
    for (directed, exposed) in [(true, 0.25), (false, 0.5)] {
        let line = format!(
            "study --runs 8 --seed 1 --set edges=pairs.csv --set directed={directed} --set \
             first_cases=10000 --set transmission=0.2 --set recovery=1 --format json"
        );
        let study = folder.example("epidemic", &line).json();
        let recovered = study["points"][0]["measures"]["recovered"]["mean"].as_f64().unwrap();
        assert!((recovered - 0.5 - exposed * chance / 2.0).abs() < 0.004, "{recovered}");
    }
}

/// The JSON value that follows `key` in a page.
fn value_in(page: &str, key: &str) -> Value {
    let (_, rest) = page.split_once(&format!("\"{key}\":")).unwrap();
    serde_json::Deserializer::from_str(rest).into_iter().next().unwrap().unwrap()
}

#[test]
fn a_page_offers_a_list_that_its_own_parameters_read_as_the_same_network() {
    let folder = Folder::new();
    let options = "--seed 1 --runs 20 --set first_cases=1 --set transmission=0.2 --set \
                   columns=2,3,4 --vary directed=false,true --format csv";
    let study = format!("study {options} --set edges=calls.dat --out kept --html played.html");
    let played = folder.write("calls.dat", CALLS).example("epidemic", &study).text();
    let page = folder.read("played.html");
    assert!(page.contains("calls.dat.csv") && !page.contains("9:20"));
    let list = value_in(page.split_once("\"name\":\"calls.dat.csv\"").unwrap().1, "text");
    folder.write("offered.csv", list.as_str().unwrap());
    let again = folder.example("epidemic", &format!("study {options} --set edges=offered.csv"));
    assert_eq!(again.text(), played);
    folder.example("epidemic", "merge kept --html merged.html").text();
    assert_eq!(folder.read("merged.html"), page);
}
