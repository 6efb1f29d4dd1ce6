//! A league and the coach, as the program runs them. Run with `cargo bench --bench league`.
//!
//! The baseline is a league by script: one launch of `duel --odds` for each pairing.

use std::path::Path;
use std::process::Command;
use std::time::Instant;

use ultradome::agency::Dice;

const ENTRANTS: u32 = 100;
const COMMANDS: usize = 50;
const BASELINE_LAUNCHES: u32 = 100;

/// The seconds that the program takes in `folder`, and what it prints.
fn run(folder: &Path, line: &str) -> (f64, String) {
    let mut program = Command::new(env!("CARGO_BIN_EXE_ultradome"));
    let start = Instant::now();
    let output = program.args(line.split(' ')).current_dir(folder).output().expect("it starts");
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    (start.elapsed().as_secs_f64(), String::from_utf8_lossy(&output.stdout).into_owned())
}

/// Walks to the middle and mostly attacks, which is the slow case for the odds.
fn script(way: &str, dice: &mut Dice) -> String {
    let step = format!("move({way})\n");
    let rest = (4..COMMANDS).map(|_| match dice.below(12) {
        0 => "drink(power)\n",
        1 => "drink(defense)\n",
        2 => &step,
        _ => "attack\n",
    });
    step.repeat(4) + &rest.collect::<String>()
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let folder = tempfile::tempdir()?;
    let (folder, mut dice) = (folder.path(), Dice::new(1));
    std::fs::create_dir(folder.join("entries"))?;
    for entrant in 0..ENTRANTS {
        for (side, way) in [("orc", "east"), ("knight", "west")] {
            let path = folder.join(format!("entries/e{entrant}-{side}.txt"));
            std::fs::write(path, script(way, &mut dice))?;
        }
    }
    let launch = |knight| format!("duel entries/e0-orc.txt entries/e{knight}-knight.txt --odds");
    let launches: f64 = (0..BASELINE_LAUNCHES).map(|n| run(folder, &launch(n % ENTRANTS)).0).sum();
    let baseline = launches * f64::from(ENTRANTS * (ENTRANTS - 1)) / f64::from(BASELINE_LAUNCHES);
    println!("{baseline:6.2} s  a launch for each pairing, from {BASELINE_LAUNCHES} launches");
    for flags in ["--threads 1", "--html page", "--feedback feedback"] {
        let (seconds, _) = run(folder, &format!("league entries {flags}"));
        println!(
            "{seconds:6.2} s  league of {ENTRANTS}, {flags}: {:.3} of that",
            seconds / baseline
        );
    }
    println!("{:6.2} MB its page", folder.join("page").metadata()?.len() as f64 / 1e6);

    let samples = Path::new(env!("CARGO_MANIFEST_DIR")).join("tournament/duels");
    for (place, task) in [
        (&*samples, "--as orc --commands 12 --against potions-knight.txt"),
        (&samples, "--as knight --commands 14 --against potions-orc.txt"),
        (&samples, "--as knight --commands 18 --against slugfest-orc.txt"),
        (folder, "--as orc --against entries"),
    ] {
        let (seconds, json) = run(place, &format!("coach {task} --format json"));
        let found: serde_json::Value = serde_json::from_str(&json)?;
        let (win, proved) = (&found["after"]["win"], &found["proved"]);
        println!("{seconds:6.2} s  coach {task}: wins {win}, proved {proved}");
    }
    Ok(())
}
