//! The records of both games.

use std::io::Cursor;

use super::{SHOWN, assert_printable};
use crate::agency::{Engine, Stop};
use crate::input::Error;
use crate::record::dome::{Frame, Playback};
use crate::record::{self, Fault, GameKind, Lines};
use crate::view::dome::{Detail, TextOptions};
use crate::view::style::Palette;
use crate::view::{self, View as _};

/// A record of either game, checked and shown. One that passes the check can be shown.
pub fn record(bytes: &[u8]) {
    let lines = || Lines::new("record", Cursor::new(bytes.to_vec()));
    if claims_a_crowd(lines()) {
        return;
    }
    let mut log = Vec::new();
    let (checked, shown) = (record::check(&mut lines()).map(drop), show(lines(), &mut log));
    assert_printable(&String::from_utf8(log).expect("a log is text"));
    assert!(checked.is_err() || shown.is_ok(), "{shown:?}");
    for Fault::Unusable(problem) | Fault::Broken(problem) in
        [checked, shown].into_iter().filter_map(Result::err)
    {
        assert_printable(&Error::from(problem).to_string());
    }
}

/// A few bytes may rightly ask for gigabytes, which a fuzzer would report as a fault.
fn claims_a_crowd(mut lines: Lines) -> bool {
    let start = lines.start().and_then(|_| lines.parse::<serde_json::Value>());
    let gladiators = start.ok().and_then(|start| start["gladiators"].as_u64());
    gladiators.is_some_and(|count| (1000..=Engine::Packed.limit().into()).contains(&count))
}

fn show(mut lines: Lines, log: &mut Vec<u8>) -> Result<(), Fault> {
    match lines.start()? {
        GameKind::Dome => show_tournament(Playback::open(lines)?, log),
        GameKind::Duel => show_duel(record::duel::Reader::new(lines)?, log),
    }
}

fn show_tournament(mut playback: Playback, log: &mut Vec<u8>) -> Result<(), Fault> {
    let options = TextOptions {
        detail: Detail::All,
        follow: Vec::new(),
        explain: true,
        standings: true,
        pace: None,
        palette: Palette::new(false),
        stop: Stop::new(),
    };
    let mut text = view::dome::Text::new(&playback.setup, options, log).expect(SHOWN);
    let mut totals = playback.setup.totals();
    text.begin().expect(SHOWN);
    loop {
        let frame = playback.next_frame()?;
        if totals.round > 0 && !matches!(frame, Frame::Event(round, _) if round == totals.round) {
            text.round_ended(&totals).expect(SHOWN);
        }
        match frame {
            Frame::End(summary) => break text.end(&summary).expect(SHOWN),
            Frame::Event(round, event) => {
                totals.round = round;
                totals.apply(&event);
                text.event(round, &event).expect(SHOWN);
            }
        }
    }
    Ok(())
}

fn show_duel(mut reader: record::duel::Reader, log: &mut Vec<u8>) -> Result<(), Fault> {
    let (detail, palette) = (view::duel::Detail::All, Palette::new(false));
    let mut text = view::duel::Log::new(reader.setup(), detail, log, palette).expect(SHOWN);
    while let Some(turn) = reader.turn()? {
        text.event(turn.number, &turn).expect(SHOWN);
    }
    text.end(&reader.end()?).expect(SHOWN);
    Ok(())
}
