//! `--from`: the futures of a checkpoint.

use serde_json::json;
use ultradome::prelude::*;
use ultradome::study::Study;

use crate::support::{Folder, repository};

const EPIDEMIC: &str = "run --seed 7 --set people=400 --set transmission=0.1";

/// With `saved`, a run that ended after round 8.
fn burnt_in(model: &str, line: &str) -> Folder {
    let folder = Folder::new();
    folder.example(model, &format!("{line} --set rounds=8 --checkpoint saved")).text();
    folder
}

#[test]
fn a_finished_run_goes_on_with_fresh_dice_or_with_its_own() {
    for (model, line) in [("epidemic", EPIDEMIC), ("wealth_exchange", "run --seed 7")] {
        let folder = burnt_in(model, line);
        let before = std::fs::read(folder.path("saved")).unwrap();
        let run = |line: &str| {
            folder.example(model, &format!("{line} --set rounds=20 --format csv")).text()
        };
        let (unbroken, future) = (run(line), run("run --from saved --seed 8"));
        assert_eq!(run("run --from saved --seed 7"), unbroken);
        assert!(future.lines().take(10).eq(unbroken.lines().take(10)) && future != unbroken);
        assert_eq!(future.lines().count(), 22);
        assert_eq!(run("run --from saved --seed 8 --threads 3"), future);
        assert_eq!(std::fs::read(folder.path("saved")).unwrap(), before);
    }
}

#[test]
fn a_lockdown_outlasts_a_save_although_the_share_has_fallen_again() {
    let folder = Folder::new();
    let run = |line: &str| folder.example("epidemic", &format!("run --seed 4 {line}"));
    let town = "--set people=3000 --set lockdown_at=0.05";
    let saved = run(&format!("{town} --set rounds=50 --checkpoint saved --format json")).json();
    let share = |measure: &str| saved["measures"][measure].as_f64().unwrap();
    assert!(share("peak") > 0.05 && (0.005..0.05).contains(&share("infected")), "{saved}");
    let resumed = run("--from saved --set rounds=1000 --format csv").text();
    assert_eq!(resumed, run(&format!("{town} --format csv")).text());
}

#[test]
fn a_changed_parameter_takes_effect_or_is_refused_by_name() {
    let folder = burnt_in("epidemic", EPIDEMIC);
    let run = |flags: &str| {
        folder.example("epidemic", &format!("run --from saved --seed 1 --format json {flags}"))
    };
    let susceptible = |flags| run(flags).json()["measures"]["susceptible"].clone();
    let at_first = susceptible("");
    assert_ne!(susceptible("--set rounds=30"), at_first);
    assert_eq!(susceptible("--set rounds=30 --set transmission=0"), at_first);

    for key in ["first_cases", "people", "contacts"] {
        run(&format!("--set rounds=30 --set recovery=0.2 --set {key}=20"))
            .refused(&[&format!("`{key}` cannot change")]);
    }
    run("--set transmission=0").refused(&["`transmission` cannot", "after round 8"]);
    run("--set rounds=5").refused(&["`rounds` cannot", "after round 8"]);
    assert!(run("").stderr.contains("its futures play no round"));
    assert_eq!(run("--set rounds=30 --set lockdown_at=0.01").stderr, "");
    assert!(run("--set rounds=30 --set lockdown_cut=1").stderr.contains("made no difference"));
}

#[test]
fn a_parameter_may_shape_the_start_and_the_rounds_or_only_a_measure() {
    let folder = burnt_in("wolf_sheep", "run --seed 1 --set side=20 --set sheep=80 --set wolves=9");
    let run = |flags| {
        folder.example("wolf_sheep", &format!("run --from saved --seed 2 --set rounds=25 {flags}"))
    };
    let slower = run("--set regrowth=30 --format json");
    assert!(slower.stderr.contains("`regrowth` takes effect in the rounds to come"));
    assert_ne!(slower.json(), run("--format json").json());
    run("--set side=21").refused(&["`side` cannot change"]);

    let folder = burnt_in("rumour", "run --seed 1");
    let run = |flags| folder.example("rumour", &format!("run --from saved --format csv {flags}"));
    assert!(run("--set late_from=9").text().ends_with(",,50\n"));
    run("--set rounds=9 --set fault=agent").refused(&["`fault` cannot change"]);
}

#[test]
fn a_study_of_futures_shards_and_its_rows_replay() {
    let folder = burnt_in("epidemic", EPIDEMIC);
    let epidemic = |line: &str| folder.example("epidemic", line);
    let study = "study --from saved --set rounds=30 --vary transmission=0,0.1 \
                 --control transmission=0.1 --runs 10 --seed 1 --series s.csv --format json";
    let whole = epidemic(&format!("{study} --each e.csv"));
    let replay = whole.stderr.trim().split_once("with: epidemic ").unwrap().1.to_owned();
    let whole = whole.json();
    assert_eq!(whole["from"], json!({ "round": 8 }));
    let start = &whole["points"][1]["series"]["susceptible"][0];
    assert_eq!((&start["round"], &start["p5"]), (&json!(8), &start["p95"]));
    assert_eq!(whole["points"][0]["measures"]["susceptible"]["mean"], start["mean"]);

    let rows = folder.read("e.csv");
    let row: Vec<_> = rows.lines().last().unwrap().split(',').collect();
    let run =
        epidemic(&(replay.replace("VALUE", "0.1").replace("SEED", row[0]) + " --format json"));
    assert_eq!(run.json()["measures"]["susceptible"].as_f64(), row[1].parse().ok());

    for index in 0..2 {
        epidemic(&format!("{study} --out o --shard {index}/2")).text();
    }
    assert_eq!(epidemic("merge o --format json").json(), whole);
    epidemic(&format!("{study} --each saved")).refused(&["already a file"]);
    epidemic(&format!("{study} --vary first_cases=10,20")).refused(&["`first_cases` cannot"]);
    epidemic(&format!("{EPIDEMIC} --set rounds=9 --checkpoint later")).text();
    let other = study.replace("saved", "later");
    epidemic(&format!("{other} --out o --shard 0/2")).refused(&["other settings (--from)"]);
}

#[test]
fn a_page_names_its_checkpoint_without_the_folder() {
    let folder = burnt_in("rumour", "run --seed 1");
    std::fs::create_dir(folder.path("private")).unwrap();
    std::fs::rename(folder.path("saved"), folder.path("private/day8.saved")).unwrap();
    for command in ["run", "study --runs 2"] {
        let line = format!("{command} --from private/day8.saved --set rounds=9 --html page.html");
        folder.example("rumour", &line).text();
        let page = folder.read("page.html");
        assert!(page.contains("--from day8.saved") && !page.contains("private/"));
    }
}

#[test]
fn a_future_has_checkpoints_of_its_own() {
    let folder = burnt_in("rumour", "run --seed 1");
    let rumour = |line: &str| folder.example("rumour", &format!("run {line} --format csv"));
    let line = "--from saved --seed 2 --set rounds=12";
    let future = rumour(line).text();
    for _ in 0..2 {
        assert_eq!(rumour(&format!("{line} --checkpoint next")).text(), future);
    }
    assert!(rumour("--from next --set rounds=15").text().starts_with(&future));
    rumour("--seed 2 --checkpoint next").refused(&["another run's", "--from"]);
    rumour("--from saved --checkpoint saved").refused(&["already a file"]);
}

#[test]
fn a_file_that_is_no_run_of_this_model_is_refused() {
    let folder = burnt_in("rumour", "run");
    folder.write("empty", "");
    for command in ["run", "study"] {
        let from = |model, file| folder.example(model, &format!("{command} --from {file}"));
        from("rumour", "nothing").refused(&["nothing cannot be read"]);
        from("rumour", "empty").refused(&["not a checkpoint"]);
        from("wealth_exchange", "saved").refused(&["of the model rumour"]);
        from("lottery", "saved").refused(&["has no checkpoints"]);
    }
}

/// Every release must open these files, so neither they nor this test may change.
#[test]
fn a_future_of_format_2_resumes() {
    let folder = Folder::new();
    for (name, format) in [("saved", 1), ("next", 2)] {
        let fixture = repository(&format!("tests/fixtures/run-format-{format}.checkpoint"));
        folder.write(name, std::fs::read(fixture).unwrap());
    }
    let line = "run --from saved --seed 2 --set rounds=20 --same-model --format csv";
    let resumed = folder.example("rumour", &format!("{line} --checkpoint next"));
    assert!(resumed.stderr.contains("Resuming next"), "{}", resumed.stderr);
    assert_eq!(resumed.text(), folder.example("rumour", line).text());
}

#[test]
fn every_result_of_a_future_tells_where_it_began() {
    let folder = Folder::new();
    let fixture = repository("tests/fixtures/run-format-1.checkpoint");
    folder.write("saved", std::fs::read(fixture).unwrap());
    let future = |line: &str| {
        folder.example(
            "rumour",
            &format!("{line} --from saved --seed 2 --set rounds=20 --same-model"),
        )
    };
    let from =
        |more: &str| future(&format!("study --runs 4 --format json {more}")).json()["from"].clone();
    assert!(from("")["round"].is_u64());
    for ranking in ["--sobol told", "--sensitivity told"] {
        assert_eq!(from(&format!("{ranking} --range rounds=19..21")), from(""));
    }
    let text = future("run").text();
    assert!(text.contains("--from saved --same-model"), "{text}");
}

parameters!(Savings {
    first: u32 = 5, "what each saver starts with";
    income: u32 = 1, "the most that one earns in a round";
    rounds: u64 = 0, "the length of a run";
});

impl Rules for Savings {
    type Agent = u32;
    type Space = Grid;

    fn act(&self, coins: &mut u32, _: &mut Here<Self>, dice: &mut Dice) {
        *coins += dice.below(self.income + 1);
    }
}

impl Model for Savings {
    type Run = World<Self>;
    const NAME: &str = "savings";
    const SIZE: &str = "first";
    const MEASURES: &[Measure<Self>] = &[];

    fn start(&self, settings: &Settings) -> Result<World<Self>, Error> {
        let mut town = World::new(self.clone(), Grid::walled(3, 3), self.rounds, settings)?;
        town.scatter(10, |_, _| self.first)?;
        Ok(town)
    }
}

#[test]
fn a_library_study_starts_from_a_run_even_one_that_has_played_no_round() {
    let model = Savings::default();
    let run = model.start(&Settings::new(1)).unwrap();
    let study = |vary| {
        let study = Study::from_run(&model, &run).unwrap().vary("rounds=10").vary(vary).runs(50);
        study.run(["coins"], |scenario, settings| {
            let mut town = scenario.start(settings)?;
            town.run()?;
            Ok([town.mean(|&coins| coins)])
        })
    };
    let results = study("income=0,2").unwrap();
    let [poor, rich] = [0, 1].map(|point| results.points()[point].measure("coins"));
    assert_eq!(poor.mean, Some(5.0));
    assert!(!rich.never_varied() && (rich.mean.unwrap() - 15.0).abs() < 0.5);
    assert!(study("first=5,6").unwrap_err().to_string().contains("`first` cannot change"));
}
