//! `--shard` and `merge`.

use std::fs;
use std::process::Stdio;

use super::{native, rows};
use crate::support::Folder;

const STUDY: &str = "study --compare weapons --vary gladiators=4,8,12 --seed 9";

/// A folder `o` with all three shards of a small study, and what the whole study prints.
fn sharded() -> (Folder, String) {
    let folder = Folder::new();
    for index in 0..3 {
        folder.ultradome(&format!("{STUDY} --runs 20 --out o --shard {index}/3")).text();
    }
    let whole = folder.ultradome(&format!("{STUDY} --runs 20")).text();
    (folder, whole)
}

fn shard(index: u32) -> String {
    format!("o/shard-{index}-of-3.jsonl")
}

#[test]
fn shards_that_start_together_merge_into_the_bytes_of_the_whole() {
    for (runs, shards) in [(101, 6), (2, 5), (7, 1)] {
        let folder = Folder::new();
        let study = format!("{STUDY} --runs {runs}");
        let start = |index| {
            let flags = format!("--out o --shard {index}/{shards} --each o/part-{index}.csv");
            let mut command = folder.command(&format!("{study} {flags}"));
            command.stdout(Stdio::null()).stderr(Stdio::piped()).spawn().unwrap()
        };
        for child in (0..shards).map(start).collect::<Vec<_>>() {
            let ended = child.wait_with_output().unwrap();
            assert!(ended.status.success(), "{}", String::from_utf8_lossy(&ended.stderr));
        }
        for format in ["text", "csv", "json"] {
            let whole = folder.ultradome(&format!("{study} --format {format} --each whole.csv"));
            let merged = folder.ultradome(&format!("merge o --format {format} --each merged.csv"));
            assert_eq!(merged.text(), whole.text());
        }
        assert_eq!(folder.read("merged.csv"), folder.read("whole.csv"));

        let parts =
            (0..shards).flat_map(|index| rows(&folder.read(&format!("o/part-{index}.csv"))));
        let (mut parts, mut whole) = (parts.collect::<Vec<_>>(), rows(&folder.read("whole.csv")));
        parts.sort();
        whole.sort();
        assert_eq!(parts, whole);
    }
}

#[test]
fn merge_writes_the_page_of_the_whole_study() {
    let (folder, _) = sharded();
    folder.ultradome(&format!("{STUDY} --runs 20 --threads 3 --html whole.html")).text();
    folder.ultradome("merge o --html merged.html").text();
    assert!(folder.read("whole.html").contains("--compare weapons"));
    assert!(folder.read("merged.html") == folder.read("whole.html"));
}

#[test]
fn a_shard_says_that_it_is_only_a_part() {
    let part = format!("{STUDY} --runs 20 --out o --shard 1/4");
    let folder = Folder::new();
    assert!(folder.ultradome(&part).text().contains("shard 1/4 only"));
    let part = folder.ultradome(&format!("{part} --format json")).json();
    assert_eq!([&part["shard"]["index"], &part["points"][0]["runs"]], [1, 5]);
}

#[test]
fn a_shard_without_runs_shows_no_shares() {
    let line = "study --seed 1 --runs 1 --vary basic_shield=0,10 --out o --shard 0/5";
    let text = Folder::new().ultradome(line).text();
    assert!(text.contains("0 tournaments") && !text.contains('%'), "{text}");
}

#[test]
fn missing_shards_are_named_with_the_command_that_plays_them() {
    let folder = Folder::new();
    for index in [1, 5] {
        folder.ultradome(&format!("{STUDY} --runs 20 --out o --shard {index}/8")).text();
    }
    folder.ultradome("merge o").refused(&["missing shards 0,2-4,6,7 of 8"]);
    folder.ultradome(&format!("{STUDY} --runs 20 --out o --shard 0/4")).refused(&["in 8 shards"]);
    folder.ultradome("merge nowhere").refused(&["nowhere"]);

    let (folder, whole) = sharded();
    fs::remove_file(folder.path(&shard(1))).unwrap();
    let refusal = folder.ultradome("merge o").failed(2, &["missing shard 1 of 3"]).stderr;
    folder.ultradome(refusal.split_once("run it: ultradome ").unwrap().1).text();
    assert_eq!(folder.ultradome("merge o").text(), whole);
}

#[test]
fn the_command_for_a_missing_shard_keeps_rows_and_curves_and_writes_no_file() {
    let folder = Folder::new();
    let study = "study --seed 1 -n 4 --runs 6 --each rows.csv --series curves.csv";
    folder.ultradome(study).text();
    let whole = ["rows.csv", "curves.csv"].map(|name| folder.read(name));
    folder.ultradome(&format!("{study} --out o --shard 0/2")).text();
    let refusal = folder.ultradome("merge o").failed(2, &["missing shard 1 of 2"]).stderr;
    folder.ultradome(refusal.split_once("run it: ultradome ").unwrap().1).text();
    assert!(!folder.path("series.csv").exists());
    folder.ultradome("merge o --each rows.csv --series curves.csv").text();
    assert_eq!(["rows.csv", "curves.csv"].map(|name| folder.read(name)), whole);
}

#[test]
fn any_damage_to_a_file_is_named() {
    let (folder, _) = sharded();
    for file in [shard(2), "o/study.jsonl".to_owned()] {
        let sound = folder.read(&file).into_bytes();
        for at in (0..sound.len() - 1).step_by(47) {
            let mut flipped = sound.clone();
            flipped[at] ^= 1;
            for damaged in [&flipped[..], &sound[..at]] {
                folder.write(&file, damaged);
                folder.ultradome("merge o").refused(&[&format!("{} is damaged", native(&file))]);
            }
        }
        folder.write(&file, sound);
    }
}

#[test]
fn figures_that_do_not_add_up_are_refused_even_with_a_right_checksum() {
    let (folder, _) = sharded();
    let sound = folder.read(&shard(0));
    for (old, new) in [
        ("\"stalemates\":0", "\"stalemates\":18446744073709551615"),
        ("\"runs\":6", "\"runs\":7"),
        ("\"by_group\":{", "\"by_group\":{\"4\":0,"),
        ("\"index\":0", "\"index\":3"),
    ] {
        let line = sound.lines().nth(1).unwrap().replacen(old, new, 1);
        let crc32 = crc32fast::hash(line.as_bytes());
        folder.write(&shard(0), format!("{{\"format\":1,\"crc32\":{crc32}}}\n{line}\n"));
        folder.ultradome("merge o").refused(&["does not add up"]);
    }
}

/// A season's events are played again from the folder's rules and roster.
#[test]
fn a_season_that_cannot_be_played_is_refused_even_with_a_right_checksum() {
    let folder = Folder::new();
    let study = "study --roster two.csv --points 3,1 --runs 3 --seed 1 --out o";
    folder.write("two.csv", "name,health\nAda,77\nBo,50\n").ultradome(study).text();
    let sound = folder.read("o/study.jsonl");
    let health = "\"health\":77";
    for (old, new) in
        [(health, "\"health\":0"), (health, "\"health\":239"), ("starting_", "first_")]
    {
        let line = sound.lines().nth(1).unwrap().replacen(old, new, 1);
        let crc32 = crc32fast::hash(line.as_bytes());
        folder.write("o/study.jsonl", format!("{{\"format\":3,\"crc32\":{crc32}}}\n{line}\n"));
        folder.ultradome("merge o").refused(&["study.jsonl", "does not add up"]);
    }
}

#[test]
fn a_foreign_shard_is_named_and_never_counted_or_replaced() {
    let (folder, whole) = sharded();
    folder.ultradome(&format!("{STUDY} --runs 20 --seed 10 --out other --shard 1/3")).text();
    let foreign = folder.read("other/shard-1-of-3.jsonl");
    folder.write("o/shard-7-of-3.jsonl", &foreign);
    let merged = folder.ultradome("merge o");
    assert!(merged.stderr.contains("shard-7-of-3.jsonl is foreign"));
    assert_eq!(merged.text(), whole);

    folder.write(&shard(1), &foreign);
    folder.ultradome("merge o").refused(&["shard-1-of-3.jsonl is foreign", "missing shard 1"]);
    folder.ultradome(&format!("{STUDY} --runs 20 --out o --shard 1/3")).refused(&["foreign"]);
    assert_eq!(folder.read(&shard(1)), foreign);
}

#[test]
fn no_shard_is_counted_twice() {
    let (folder, whole) = sharded();
    folder.write("o/shard-0-of-3 (copy).jsonl", folder.read(&shard(0)));
    let merged = folder.ultradome("merge o");
    assert!(merged.stderr.contains("(copy).jsonl repeats shard 0/3"));
    assert_eq!(merged.text(), whole);

    folder.write(&shard(1), folder.read(&shard(0)));
    folder.ultradome("merge o").refused(&["missing shard 1", "shard-1-of-3.jsonl repeats shard 0"]);
}

#[test]
fn a_copied_or_renamed_shard_keeps_its_rows() {
    let folder = Folder::new();
    let study = format!("{STUDY} --runs 20");
    folder.ultradome(&format!("{study} --each whole.csv")).text();
    for index in 0..3 {
        folder.ultradome(&format!("{study} --out o --shard {index}/3 --each part.csv")).text();
    }
    let merge = || {
        let merged = folder.ultradome("merge o --each all.csv").failed(0, &[]);
        assert_eq!(folder.read("all.csv"), folder.read("whole.csv"));
        merged.stderr
    };
    folder.write("o/shard-1.jsonl", folder.read(&shard(1)));
    assert!(merge().contains("shard-1.jsonl repeats shard 1/3"));
    fs::remove_file(folder.path(&shard(1))).unwrap();
    assert_eq!(merge(), "");
    fs::rename(folder.path("o/shard-1-of-3.rows"), folder.path("o/shard-1.rows")).unwrap();
    assert_eq!(merge(), "");
}
