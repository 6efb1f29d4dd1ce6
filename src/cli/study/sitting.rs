//! One stretch of work on a study: its progress bar, its folder, its rows, and Ctrl-C.

use std::io::Write;
use std::path::Path;

use indicatif::ProgressBar;

use crate::cli::output::OutputFile;
use crate::cli::{Console, Failure, interrupt};
use crate::input::number::grouped;
use crate::input::{Problem, printable};
use crate::study::folder::Keeper;
use crate::study::{self, Crew, Design, Error, Observer, Plan, Progress, Shard, Tally, rows};
use crate::view::style::counted;

const BAR_STEPS: u64 = 1_000_000_000;

pub struct Sitting<'a> {
    progress: Progress,
    each: Option<&'a Path>,
    console: &'a Console,
    clerk: Clerk<'a>,
}

/// Takes in what the study reports as it goes.
struct Clerk<'a> {
    design: &'a Design,
    store: Store<'a>,
    bar: ProgressBar,
    /// For each point and for the end, the gladiators of the points before it: a measure of work.
    work_before: Vec<f64>,
    planned_runs: Option<u64>,
}

enum Store<'a> {
    /// Rows go straight to the file of `--each`, if there is one.
    Direct(Option<OutputFile>),
    Folder(Keeper, &'a Path),
}

impl<'a> Sitting<'a> {
    pub fn open(
        design: &'a Design,
        command: &str,
        shard: Shard,
        out: Option<&'a Path>,
        each: Option<&'a Path>,
        console: &'a Console,
    ) -> Result<Self, Failure> {
        let (store, progress) = if let Some(folder) = out {
            let warn = |problem| console.warn(&problem);
            let (keeper, progress) =
                Keeper::open(folder, design, command, shard, each.is_some(), warn)?;
            (Store::Folder(keeper, folder), progress)
        } else {
            let file = each.map(|path| start_rows(path, design)).transpose()?;
            (Store::Direct(file), Progress::new(design, shard))
        };
        let mut work_before = vec![0.0];
        for point in 0..design.grid.points() {
            work_before.push(work_before[point] + f64::from(design.gladiators_at(point)));
        }
        let planned_runs = progress.planned_runs(design);
        let clerk = Clerk { design, store, bar: ProgressBar::hidden(), work_before, planned_runs };
        Ok(Self { progress, each, console, clerk })
    }

    /// Plays what is left, writes the rows, and returns a tally for each point.
    pub fn play(self, plan: &Plan, threads: usize) -> Result<Vec<Tally>, Failure> {
        let Self { mut progress, each, console, mut clerk } = self;
        if progress.runs() > 0 {
            console.note(&format!("Resuming after {}.", clerk.standing(&progress)));
        }
        clerk.bar = console.progress(BAR_STEPS);
        clerk.show(&progress);
        clerk.bar.reset_eta();
        clerk.save(&progress)?;

        let writes_rows = match &clerk.store {
            Store::Direct(file) => file.is_some(),
            Store::Folder(keeper, _) => keeper.keeps_rows(),
        };
        let crew = Crew { threads, writes_rows, stop: &console.stop };
        let played = study::play(plan, &mut progress, &crew, &mut clerk);
        clerk.bar.finish_and_clear();
        // After a failed write, the rows may lag behind the progress.
        if !matches!(played, Err(Error::Write(_))) {
            clerk.save(&progress)?;
        }
        played?;

        match (clerk.store, each) {
            (Store::Direct(Some(file)), _) => file.commit()?,
            (Store::Folder(mut keeper, _), Some(path)) => {
                let mut file = start_rows(path, &plan.design)?;
                keeper.copy_rows(&mut file)?;
                file.commit()?;
            }
            _ => {}
        }
        Ok(progress.finished)
    }
}

fn start_rows(path: &Path, design: &Design) -> Result<OutputFile, Failure> {
    let mut file = OutputFile::create(path).map_err(|why| Failure::Running(why.into()))?;
    file.write_all(rows::header(&design.grid).as_bytes())?;
    Ok(file)
}

impl Clerk<'_> {
    /// Such as "1,200 of 5,000 tournaments, at point 2 of 5".
    fn standing(&self, progress: &Progress) -> String {
        let runs = match self.planned_runs {
            Some(all) => format!("{} of {}", grouped(progress.runs()), counted(all, "tournament")),
            None => counted(progress.runs(), "tournament"),
        };
        let (point, points) =
            (progress.finished.len() as u64 + 1, self.design.grid.points() as u64);
        if points == 1 || point > points {
            return runs;
        }
        format!("{runs}, at point {} of {}", grouped(point), grouped(points))
    }

    fn show(&self, progress: &Progress) {
        if self.bar.is_hidden() {
            return;
        }
        let [.., all] = self.work_before[..] else { return };
        let done = match self.work_before[progress.finished.len()..] {
            [start, end, ..] => start + (end - start) * progress.part_of_point(self.design),
            _ => all,
        };
        // With a precision the goal can recede, but a bar that steps back forgets its pace.
        self.bar.set_position(self.bar.position().max((done / all * BAR_STEPS as f64) as u64));
        self.bar.set_message(self.standing(progress));
    }

    /// Saves if there is a folder, and leaves word of what a Ctrl-C would keep.
    fn save(&mut self, progress: &Progress) -> Result<(), Error> {
        let advice = match &mut self.store {
            Store::Direct(_) => "With --out DIR, a study keeps its progress".to_owned(),
            Store::Folder(keeper, folder) => {
                keeper.save(progress)?;
                let folder = printable(&folder.to_string_lossy());
                format!("Progress is kept in {folder}, and the same command resumes")
            }
        };
        let (standing, seed) = (self.standing(progress), self.design.seed);
        interrupt::if_interrupted_say(format!("after {standing} (seed {seed}). {advice}"));
        Ok(())
    }
}

impl Observer for Clerk<'_> {
    fn rows(&mut self, rows: &[u8]) -> Result<(), Error> {
        match &mut self.store {
            Store::Direct(None) => Ok(()),
            Store::Direct(Some(file)) => {
                file.write_all(rows).map_err(|cause| Error::Write(Problem::new(cause.to_string())))
            }
            Store::Folder(keeper, _) => keeper.append(rows),
        }
    }

    fn tick(&mut self, progress: &Progress) -> Result<(), Error> {
        self.show(progress);
        match &self.store {
            Store::Folder(keeper, _) if !keeper.is_due() => Ok(()),
            _ => self.save(progress),
        }
    }
}
