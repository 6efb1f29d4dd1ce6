//! `ultradome replay`.

use std::fs::File;
use std::io::{self, Read, Seek, Write};
use std::path::{Path, PathBuf};

use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};
use clap::{Args, ValueEnum};

use super::flags::{DisplayFlags, TextFlags};
use super::presenter::Presenter;
use super::presenter::dome::note_progress;
use super::{Console, Failure, duel, output};
use crate::dome::{Summary, Tournament};
use crate::input::Problem;
use crate::record::dome::{Frame, Playback};
use crate::record::{self, Fault, GameKind, Lines, View};
use crate::view::dome::Detail;
use crate::view::duel::Detail as DuelDetail;
use crate::view::style::counted;

const CANNOT_COPY: &str = "cannot keep a copy to read again";

/// Show a record of either game, and check it against the rules
#[derive(Args)]
#[command(after_help = EXAMPLES, mut_arg("log", |flag| flag.value_parser(detail_of_either_game())))]
pub struct Replay {
    /// A file from --record or --format jsonl, or - for standard input
    file: PathBuf,

    /// First hold every event against the recorded rules; exit 1 at one that breaks them
    #[arg(long)]
    check: bool,

    #[command(flatten)]
    text: TextFlags,

    #[command(flatten)]
    display: DisplayFlags,
}

const EXAMPLES: &str = "\
Examples:
  ultradome run --record fight.jsonl
  ultradome replay fight.jsonl --follow Priscus --explain
  ultradome replay fight.jsonl --check --log none";

/// The game is not known yet, so a duel's `blows` is read as its like in a tournament, `deaths`.
fn detail_of_either_game() -> impl TypedValueParser<Value = Detail> {
    let blows = PossibleValue::new("blows").help("For a duel: each attack within reach");
    let names = Detail::value_variants().iter().filter_map(Detail::to_possible_value);
    PossibleValuesParser::new(names.chain([blows]))
        .map(|name| Detail::from_str(&name, false).unwrap_or(Detail::Deaths))
}

impl Replay {
    pub fn execute(self, console: &Console) -> Result<(), Failure> {
        output::ensure_distinct([&*self.file], self.display.html.as_deref())?;
        let mut kept = None;
        if self.check {
            match record::check(&mut self.lines_keeping(&mut kept)?) {
                Ok(events) => {
                    console.note(&format!("All {} follow the rules.", counted(events, "event")))
                }
                Err(Fault::Broken(problem)) => return Err(Failure::Running(problem.into())),
                Err(unusable) => return Err(unusable.into()),
            }
        }
        let mut summary = None;
        if self.text.follow_winner {
            let mut lines = self.lines_keeping(&mut kept)?;
            self.ensure_flags_fit(lines.start()?)?;
            summary = Some(skip_to_the_end(Playback::open(lines)?)?);
        }
        let mut lines = match kept {
            Some(_) => self.lines_keeping(&mut kept)?,
            None => self.lines(self.open()?),
        };
        match self.ensure_flags_fit(lines.start()?)? {
            GameKind::Duel => duel::replay(lines, self.duel_log(), &self.display, console),
            GameKind::Dome => {
                let playback = Playback::open(lines)?;
                let (setup, display) = (&playback.setup.clone(), &self.display);
                let look_ahead = || Ok(summary.expect("it was read for --follow-winner"));
                let options =
                    self.text.options(setup.game.roster(), display, console, look_ahead)?;
                let presenter = Presenter { setup, display, record: None, console };
                presenter.present(&options, |views| play_back(playback, views, console))
            }
        }
    }

    fn duel_log(&self) -> Option<DuelDetail> {
        self.text.log.map(|detail| match detail {
            Detail::All => DuelDetail::All,
            Detail::Deaths | Detail::Rounds => DuelDetail::Blows,
            Detail::None => DuelDetail::None,
        })
    }

    fn ensure_flags_fit(&self, game: GameKind) -> Result<GameKind, Problem> {
        if game == GameKind::Duel && self.text.need_a_tournament() {
            let flags = "--log rounds, --follow, --follow-winner, --explain and --standings";
            return Err(Problem::new(format!("{flags} are for tournaments, and this is a duel")));
        }
        Ok(game)
    }

    /// The record from its start. The first call leaves in `kept` a file that can be read again.
    fn lines_keeping(&self, kept: &mut Option<File>) -> Result<Lines, Failure> {
        let cannot_copy = |cause| Failure::running(format!("{CANNOT_COPY}: {cause}"));
        let file = match kept {
            Some(file) => file,
            None if self.is_piped() || !self.file.is_file() => {
                let (source, copy) = (self.open()?, tempfile::tempfile().map_err(cannot_copy)?);
                *kept = Some(copy.try_clone()?);
                return Ok(self.lines(Tee { source, copy }));
            }
            None => kept.insert(File::open(&self.file).map_err(|cause| self.unreadable(&cause))?),
        };
        file.rewind()?;
        Ok(self.lines(file.try_clone()?))
    }

    fn open(&self) -> Result<Box<dyn Read>, Problem> {
        if self.is_piped() {
            return Ok(Box::new(io::stdin()));
        }
        Ok(Box::new(File::open(&self.file).map_err(|cause| self.unreadable(&cause))?))
    }

    fn lines(&self, bytes: impl Read + 'static) -> Lines {
        let origin = self.file.display().to_string();
        Lines::new(if self.is_piped() { "standard input" } else { &origin }, bytes)
    }

    fn is_piped(&self) -> bool {
        self.file == Path::new("-")
    }

    fn unreadable(&self, cause: &io::Error) -> Problem {
        Problem::new(format!("cannot read {}: {cause}", self.file.display()))
    }
}

/// Copies what can be read only once as it is read, so that endless rubbish is refused at once.
struct Tee {
    source: Box<dyn Read>,
    copy: File,
}

impl Read for Tee {
    fn read(&mut self, bytes: &mut [u8]) -> io::Result<usize> {
        let length = self.source.read(bytes)?;
        let copied = self.copy.write_all(&bytes[..length]);
        copied.map_err(|cause| io::Error::other(format!("{CANNOT_COPY}: {cause}")))?;
        Ok(length)
    }
}

fn skip_to_the_end(mut playback: Playback) -> Result<Summary, Fault> {
    loop {
        if let Frame::End(summary) = playback.next_frame()? {
            return Ok(*summary);
        }
    }
}

fn play_back(
    mut playback: Playback,
    views: &mut impl View<Tournament>,
    console: &Console,
) -> Result<Summary, Failure> {
    let mut totals = playback.setup.totals();
    note_progress(&playback.setup, &totals);
    views.begin()?;
    while !console.stop.is_requested() {
        let frame = playback.next_frame()?;
        let goes_on = matches!(frame, Frame::Event(round, _) if round == totals.round);
        if !goes_on && totals.round > 0 {
            note_progress(&playback.setup, &totals);
            views.round_ended(&totals)?;
        }
        match frame {
            Frame::End(summary) => return Ok(*summary),
            Frame::Event(round, event) => {
                totals.round = round;
                totals.apply(&event);
                views.event(round, &event)?;
            }
        }
    }
    Err(Failure::Interrupted)
}
