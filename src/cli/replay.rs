//! `ultradome replay`.

use std::fs::File;
use std::io::{self, Read, Seek, Write};
use std::path::{Path, PathBuf};

use clap::Args;

use super::display::DisplayFlags;
use super::show::Show;
use super::show::dome::{StoryFlags, note_standing};
use super::{Console, Failure, duel, output};
use crate::dome::{Summary, Tournament};
use crate::input::Problem;
use crate::record::dome::{Frame, Playback};
use crate::record::{self, Fault, GameKind, Lines, View};
use crate::view::style::counted;

/// Show a record of either game, and check it against the rules
#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub struct Replay {
    /// A file from --record or --format jsonl, or - for standard input
    file: PathBuf,

    /// First hold every event against the recorded rules; exit 1 at one that breaks them
    #[arg(long)]
    check: bool,

    #[command(flatten)]
    story: StoryFlags,

    #[command(flatten)]
    display: DisplayFlags,
}

const EXAMPLES: &str = "\
Examples:
  ultradome run --record fight.jsonl
  ultradome replay fight.jsonl --follow Priscus --explain
  ultradome replay fight.jsonl --check --log none";

impl Replay {
    pub fn execute(self, console: &Console) -> Result<(), Failure> {
        output::ensure_distinct([&*self.file], self.display.html.as_deref())?;
        let mut lines = if self.check { self.checked(console)? } else { self.lines(self.open()?) };
        match lines.start()? {
            GameKind::Duel if self.story.any_given() => {
                let flags = "--log, --follow, --explain and --standings";
                Err(Problem::new(format!("{flags} are for tournaments, and this is a duel")).into())
            }
            GameKind::Duel => duel::replay(lines, &self.display, console),
            GameKind::Dome => {
                let playback = Playback::open(lines)?;
                let (opening, display, story) =
                    (&playback.opening.clone(), &self.display, &self.story);
                let show = Show { opening, display, record: None, console };
                show.present(story, |views| play_back(playback, views, console))
            }
        }
    }

    /// Checks the record, and returns it from its start again.
    fn checked(&self, console: &Console) -> Result<Lines, Failure> {
        let cannot_copy = |cause| Failure::running(format!("cannot keep a copy to check: {cause}"));
        let (mut file, lines) = if self.is_piped() || !self.file.is_file() {
            let (source, copy) = (self.open()?, tempfile::tempfile().map_err(cannot_copy)?);
            (copy.try_clone()?, self.lines(Tee { source, copy }))
        } else {
            let file = File::open(&self.file).map_err(|cause| self.unreadable(&cause))?;
            (file.try_clone()?, self.lines(file))
        };
        match record::check(&mut { lines }) {
            Ok(events) => {
                console.note(&format!("All {} follow the rules.", counted(events, "event")))
            }
            Err(Fault::Broken(problem)) => return Err(Failure::Running(problem.into())),
            Err(unusable) => return Err(unusable.into()),
        }
        file.rewind()?;
        Ok(self.lines(file))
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

/// Copies what can be read only once as it is checked, so that endless rubbish is refused at once.
struct Tee {
    source: Box<dyn Read>,
    copy: File,
}

impl Read for Tee {
    fn read(&mut self, bytes: &mut [u8]) -> io::Result<usize> {
        let length = self.source.read(bytes)?;
        let copied = self.copy.write_all(&bytes[..length]);
        copied
            .map_err(|cause| io::Error::other(format!("cannot keep a copy to check: {cause}")))?;
        Ok(length)
    }
}

fn play_back(
    mut playback: Playback,
    views: &mut impl View<Tournament>,
    console: &Console,
) -> Result<Summary, Failure> {
    let mut totals = playback.opening.totals();
    note_standing(&playback.opening, &totals);
    views.begin()?;
    while !console.stop.is_requested() {
        let frame = playback.next_frame()?;
        let goes_on = matches!(frame, Frame::Event(round, _) if round == totals.round);
        if !goes_on && totals.round > 0 {
            note_standing(&playback.opening, &totals);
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
