//! Diagnostics: `-v`, `--waits` and `--timeline`, for any game.
//!
//! An engine [records](crate::agency::trace) what it does, and after each round that is told here.
//! A game adds [lines](Line) of its own through its [`Cast`].

mod cast;
mod engine;
mod flags;
mod lanes;
mod line;
pub mod stderr;
mod subscriber;
mod timeline;
mod waits;

use std::cell::RefCell;
use std::rc::Rc;

pub use self::cast::{Cast, Grain};
pub use self::flags::{DuringFlag, RoundRange, TimingFlags, TraceFormat};
pub use self::line::Line;
pub use self::subscriber::{capture, has_stamps, is_json, is_on, muted, print, start, tells_turns};
use self::timeline::Timeline;
use self::waits::Waits;
use super::Failure;
use super::output::OutputFile;
use crate::agency::Tracer;
use crate::agency::trace::{Activity, Party, Record, Scope, Steps, Timing};

/// Shared with the view that writes a run's JSON.
pub type SharedWaits = Rc<RefCell<Waits>>;

/// What a run asks of its engine's diagnostics.
pub struct Request<'a> {
    pub flags: &'a TimingFlags,
    pub rounds: RoundRange,
    pub steps: Steps,
    pub is_free: bool,
    /// Whether the waits are a part of the printed JSON, and so need no text.
    pub prints_json: bool,
}

/// Those of one run.
pub struct EngineDiagnostics {
    pub cast: Cast,
    /// For the printed JSON.
    pub json_waits: Option<SharedWaits>,
    waits: Option<SharedWaits>,
    timeline: RefCell<Option<Timeline>>,
    /// Whether any record may be wanted as a line.
    tells: bool,
    is_free: bool,
    /// Kept for its memory.
    records: RefCell<Vec<Record>>,
}

impl EngineDiagnostics {
    pub fn open(request: Request<'_>, mut cast: Cast) -> Result<Self, Failure> {
        let Request { flags, rounds, steps, is_free, prints_json } = request;
        let tells = subscriber::tells_engines() || (is_free && tells_turns());
        let timing = match () {
            () if subscriber::tells_engines() => Timing::Requests,
            () if flags.timeline.is_some() => Timing::Messages,
            () if flags.waits || tells => Timing::Spans,
            () => Timing::Off,
        };
        if timing > Timing::Off || steps > Steps::Off {
            cast.tracer = Tracer::new(Scope { rounds, timing, steps });
        }
        let file = OutputFile::create_if(flags.timeline.as_deref())?;
        let timeline =
            file.map(|file| Timeline::new(file, cast.clone(), is_free)).transpose()?.into();
        let waits = flags.waits.then(|| Rc::new(RefCell::new(Waits::new(cast.clone()))));
        let (json_waits, records) = (waits.clone().filter(|_| prints_json), RefCell::default());
        Ok(Self { cast, json_waits, waits, timeline, tells, is_free, records })
    }

    /// For the run's settings.
    pub fn tracer(&self) -> &Tracer {
        &self.cast.tracer
    }

    pub fn writes_a_file(&self) -> bool {
        self.timeline.borrow().is_some()
    }

    /// Tells what the engine did in the round that has just been played, or has failed.
    pub fn round_ended(&self) -> Result<(), Failure> {
        let records = &mut *self.records.borrow_mut();
        records.clear();
        let Some(round) = self.tracer().take_records(records) else { return Ok(()) };
        let followed = self.followed_parties(records);
        let is_followed = |record: &Record| followed.is_empty() || followed.contains(&record.who);
        if let Some(waits) = &self.waits {
            waits.borrow_mut().add_round(round.clone(), records, is_followed);
        }
        if self.tells {
            engine::tell(
                records.iter().filter(|it| is_followed(it)),
                round.0,
                self.is_free,
                &self.cast,
            );
        }
        if let Some(timeline) = &mut *self.timeline.borrow_mut() {
            records.sort_by_key(|record| (record.start, std::cmp::Reverse(record.end)));
            timeline.add_round(round, records, is_followed)?;
        }
        Ok(())
    }

    /// The followed agents, and the buckets or bands that they played in; none if all are followed.
    fn followed_parties(&self, records: &[Record]) -> Vec<Party> {
        let mut parties: Vec<_> = self.tracer().followed().iter().map(|&id| id.into()).collect();
        if !parties.is_empty() {
            parties.extend(records.iter().filter_map(|record| match record.what {
                Activity::Within(part) => Some(part),
                _ => None,
            }));
        }
        parties
    }

    /// Ends a run that went well.
    pub fn finish(&self) -> Result<(), Failure> {
        match self.waits.as_ref().filter(|_| self.json_waits.is_none()) {
            Some(waits) if is_json() => {
                let mut line = Line::new("waits").field("waits", serde_json::json!(waits));
                line.level = tracing::Level::INFO;
                print(&line);
            }
            Some(waits) => {
                let mut text = Vec::new();
                waits.borrow().write_text(subscriber::palette(), &mut text)?;
                stderr::write(&String::from_utf8_lossy(&text));
            }
            None => {}
        }
        stderr::flush();
        Ok(self.timeline.take().map_or(Ok(()), Timeline::commit)?)
    }
}
