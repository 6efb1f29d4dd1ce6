//! `ultradome duel`, and `replay` of a duel's record.

mod show;

use std::io::Write;
use std::path::{Path, PathBuf};

use clap::{Args, ValueEnum};
use tracing::debug;

use self::show::{DuelViews, command, show_turn};
use super::display::{DisplayFlags, Format};
use super::flags::SeedFlag;
use super::show::Show;
use super::{Console, Failure, output};
use crate::agency::{Engine, Settings};
use crate::duel::{self, Script, Side, Summary};
use crate::input::{Problem, Problems, number};
use crate::record::duel::{Opening, Reader};
use crate::record::{Lines, View};
use crate::view::duel::odds;
use crate::view::json_line;

const BUILT_IN: [&str; 2] = [
    include_str!("../../tournament/duels/potions-orc.txt"),
    include_str!("../../tournament/duels/potions-knight.txt"),
];

/// Play a scripted duel between an orc and a knight
#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub struct Duel {
    /// The orc's commands, one a line [default: a built-in pair of scripts]
    #[arg(requires = "knight_script")]
    orc_script: Option<PathBuf>,

    /// The knight's commands
    knight_script: Option<PathBuf>,

    /// Who acts first [default: a fair coin]
    #[arg(long, value_name = "SIDE", ignore_case = true)]
    first: Option<First>,

    /// Use these d20 rolls, in order, such as 15,3,20; spare ones are ignored
    #[arg(long, value_name = "ROLLS", value_parser = rolls, allow_hyphen_values = true)]
    dice: Option<Box<[u8]>>,

    /// Play nothing, and give the exact chance of each result
    #[arg(long, conflicts_with_all = ["dice", "record", "watch", "paused", "html", "pace"])]
    odds: bool,

    #[command(flatten)]
    seed: SeedFlag,

    #[command(flatten)]
    display: DisplayFlags,

    /// Also save every event, for `ultradome replay`
    #[arg(long, value_name = "FILE")]
    record: Option<PathBuf>,
}

const EXAMPLES: &str = "\
A script has one command a line: move(DIRECTION), attack, drink(defense) or drink(power).
The directions are north, northeast, east, and so on round the compass.

Examples:
  ultradome duel --watch
  ultradome duel orc.txt knight.txt --seed 7
  ultradome duel orc.txt knight.txt --first orc --dice 15,3,20 --format json
  ultradome duel orc.txt knight.txt --odds";

#[derive(Clone, Copy, ValueEnum)]
enum First {
    Orc,
    Knight,
}

fn rolls(list: &str) -> Result<Box<[u8]>, String> {
    if list.trim().is_empty() {
        return Ok(Box::default());
    }
    list.split(',').map(|roll| number::whole(roll.trim(), 1..=20).map(|roll| roll as u8)).collect()
}

impl Duel {
    pub fn execute(self, console: &Console) -> Result<(), Failure> {
        let (display, record) = (&self.display, self.record.as_deref());
        let scripts = self.orc_script.iter().chain(&self.knight_script).map(PathBuf::as_path);
        let scripts = &scripts.collect::<Vec<_>>();
        output::ensure_distinct(
            scripts.iter().copied(),
            record.into_iter().chain(display.html.as_deref()),
        )?;
        let duel = self.duel()?;
        if self.odds {
            return self.show_odds(&duel, console);
        }
        // A drawn seed that decides nothing would only make equal duels differ.
        let is_fixed = self.first.is_some() && self.dice.is_some();
        let seed = if is_fixed { self.seed.seed } else { Some(self.seed.given_or_drawn()?) };
        let settings = Settings::new(seed.unwrap_or_default()).threads(1).stop_on(&console.stop);
        if self.dice.is_some() {
            // Too few dice are bad input, so find that out before anything is shown.
            duel.play(&settings.clone().engine(Engine::Packed))?;
        }

        // The fighters take turns, so their tasks gain nothing from a second thread.
        let runtime = tokio::runtime::Builder::new_current_thread().build()?;
        let bout = duel.start(&settings.engine(Engine::Tasks).runtime(runtime.handle().clone()))?;
        let command = command(&duel, seed, scripts);
        let opening = &Opening { game: duel, seed, turn_order: bout.first(), command };
        debug!(seed, first = %opening.first(), turns = opening.turns(), "starting");
        let show = Show { opening, display, record, console };
        show.present(&DuelViews, |views| runtime.block_on(play(bout, &show, views)))
    }

    fn duel(&self) -> Result<duel::Duel, Failure> {
        let [orc, knight] = match (&self.orc_script, &self.knight_script) {
            (Some(orc), Some(knight)) => read_scripts(orc, knight)?,
            _ => built_in(),
        };
        let duel = duel::Duel::new(&orc, &knight);
        let duel = match self.first {
            Some(First::Orc) => duel.first(Side::Orc),
            Some(First::Knight) => duel.first(Side::Knight),
            None => duel,
        };
        match &self.dice {
            Some(rolls) => Ok(duel.dice(rolls.iter().copied())?),
            None => Ok(duel),
        }
    }

    fn show_odds(&self, duel: &duel::Duel, console: &Console) -> Result<(), Failure> {
        let (chances, mut out) = (duel.odds(), output::stdout());
        if console.stop.is_requested() {
            return Err(Failure::Interrupted);
        }
        match self.display.format {
            Format::Text => odds::table(chances, duel.fixed_first, &mut out, console.palette)?,
            Format::Json | Format::Jsonl => json_line(&mut out, &chances)?,
        }
        Ok(out.flush()?)
    }
}

fn built_in() -> [Script; 2] {
    BUILT_IN.map(|script| script.parse().expect("the built-in scripts are valid"))
}

/// Both scripts, or the errors of both.
fn read_scripts(orc: &Path, knight: &Path) -> Result<[Script; 2], Failure> {
    if orc == knight {
        let script = Script::read(orc)?;
        return Ok([script.clone(), script]);
    }
    let mut problems = Problems::default();
    let scripts = [orc, knight].map(|path| problems.absorb(Script::read(path)));
    problems.into_result()?;
    Ok(scripts.map(Option::unwrap_or_default))
}

async fn play(
    mut bout: duel::Bout,
    show: &Show<'_, duel::Duel>,
    views: &mut impl View<duel::Duel>,
) -> Result<Summary, Failure> {
    while let Some(turn) = bout.step_async().await? {
        debug!(turn = turn.number, fighter = %turn.side, action = ?turn.action, "played");
        show_turn(&turn, show, views)?;
    }
    Ok(bout.finish_async().await?)
}

/// Shows a duel's record, whose `start` event is the current line.
pub fn replay(lines: Lines, display: &DisplayFlags, console: &Console) -> Result<(), Failure> {
    let mut reader = Reader::new(lines)?;
    let mut opening = reader.opening().clone();
    // A record keeps the scripts, but not the names of their files.
    let is_built_in = Side::BOTH.into_iter().zip(built_in()).all(|(side, script)| {
        opening.game.commands(side).map(ToString::to_string).eq(script.to_string().lines())
    });
    let scripts = if is_built_in { &[][..] } else { &["orc.txt", "knight.txt"].map(Path::new) };
    opening.command = command(&opening.game, opening.seed, scripts);
    let show = Show { opening: &opening, display, record: None, console };
    show.present(&DuelViews, |views| {
        while let Some(turn) = reader.turn()? {
            show_turn(&turn, &show, views)?;
        }
        Ok(reader.end()?)
    })
}

impl From<duel::Error> for Failure {
    fn from(error: duel::Error) -> Self {
        match error {
            duel::Error::Engine(error) => error.into(),
            shortage @ duel::Error::TooFewDice { .. } => {
                let help = "give more rolls, or leave --dice out".to_owned();
                Problem::new(shortage.to_string()).within("--dice").help(help).into()
            }
        }
    }
}
