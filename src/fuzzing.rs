//! What the targets in `fuzz/` call. Each takes any bytes as one kind of file. Whatever they are,
//! the reader must refuse them in printable words or give something that keeps its promises.

mod duel;
mod edges;
mod model;
mod simulation;

use std::collections::HashSet;
use std::io::Cursor;

pub use self::duel::duel_rules;
pub use self::edges::edges;
pub use self::model::{parameters, run_checkpoint};
pub use self::simulation::simulation;
use crate::agency::{AgentId, Engine, Settings, Stop};
use crate::dome::{FULL_HEALTH, Roster, Rules, Tournament};
use crate::duel::{Duel, Language, Script};
use crate::input::{Error, Problem, Text, printable};
use crate::record::dome::{Frame, Playback};
use crate::record::{self, Fault, GameKind, Lines};
use crate::view::View as _;
use crate::view::dome::{Detail, TextOptions};
use crate::view::study::{Format, Summary};
use crate::view::style::Palette;
use crate::{study, view};

const SHOWN: &str = "a view shows whatever a reader lets through";

/// A rules file, whose first line is also tried as a `--set`.
pub fn rules(bytes: &[u8]) {
    let first_line = String::from_utf8_lossy(bytes).lines().next().map(str::to_owned);
    if let Some((key, value)) = first_line.as_ref().and_then(|line| line.split_once('='))
        && let Some(rules) =
            accepted(Rules::draft().set(key, value).and_then(|draft| draft.finish()))
    {
        assert_reads_back(&rules);
    }
    let Some(rules) = accepted(rules_in(bytes)) else { return };
    assert_printable_warnings(&rules.warnings);
    assert_reads_back(&rules);
    if is_worth_playing(bytes) {
        play_a_little(rules, Roster::generated(5));
    }
}

/// A roster, as it stands and with other columns and each remedy for duplicate names.
pub fn roster(bytes: &[u8]) {
    let Some(text) = accepted(Text::new("roster", bytes)) else { return };
    let rules = Rules::default();
    let mapped = ["name=first", "name=last", "health=hp"].map(|mapping| mapping.parse().unwrap());
    for (columns, duplicates) in [
        (Vec::new(), None),
        (Vec::new(), Some(crate::dome::Duplicates::Number)),
        (mapped.to_vec(), Some(crate::dome::Duplicates::Drop)),
    ] {
        let options = crate::dome::RosterOptions { columns, duplicates };
        let Some(roster) = accepted(Roster::parse_with(&text, &rules, &options)) else {
            continue;
        };
        assert_printable_warnings(&roster.warnings);
        assert!(
            roster
                .entries()
                .iter()
                .flat_map(|row| row.health)
                .all(|it| (1..=FULL_HEALTH).contains(&it))
        );
        let mut names = HashSet::new();
        for id in (0..roster.len().min(20)).map(AgentId) {
            let name = roster.name(id);
            assert!(!name.is_empty() && name == printable(&name));
            assert_eq!(roster.find(&name), Ok(id));
            assert!(names.insert(name));
        }
        if roster.len() <= 100 && is_worth_playing(bytes) {
            play_a_little(rules.clone(), roster);
        }
    }
}

/// A benchmark's baseline. Any two of its rows compare to a positive, finite ratio.
pub fn baseline(bytes: &[u8]) {
    use crate::cli::bench::{Baseline, compare};

    let parse = |text| Baseline::parse::<Tournament>(&text).map_err(Error::from);
    let Some(baseline) = accepted(Text::new("baseline", bytes).and_then(parse)) else { return };
    let (_, first) = &baseline.rows[0];
    for (case, timing) in &baseline.rows {
        assert!(baseline.timing(case).is_some());
        assert!(compare(timing, timing).within_spread);
        let ratio = compare(timing, first).ratio;
        assert!(ratio > 0.0 && ratio.is_finite(), "{ratio}");
    }
}

/// A duel's script.
pub fn script(bytes: &[u8]) {
    let parsed = Text::new("script", bytes).and_then(|text| Language::default().parse(&text));
    let Some(script) = accepted(parsed) else { return };
    let printed = script.to_string();
    assert_eq!(printed.parse::<Script>().expect("a printed script").to_string(), printed);
    if is_worth_playing(bytes) {
        Duel::new(&script, &script).play(&settings()).expect("a valid script plays");
    }
}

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

/// A study folder: its files one after the other, with a form feed between them.
pub fn study(bytes: &[u8]) {
    let names = [
        "study.jsonl",
        "shard-0-of-2.jsonl",
        "shard-0-of-2.rows",
        "shard-1-of-2.jsonl",
        "shard-1-of-2.rows",
    ];
    let folder = tempfile::tempdir().expect("a temporary folder");
    for (name, content) in names.into_iter().zip(bytes.split(|&byte| byte == b'\x0c')) {
        std::fs::write(folder.path().join(name), content).expect("a writable folder");
    }
    let merges = [
        merge_and_show::<crate::dome::study::Tournaments>,
        merge_and_show::<study::measures::Measures>,
        merge_and_show::<study::sensitivity::Sensitivity>,
    ];
    for merge in merges {
        if let Err(study::Error::Input(error)) = merge(folder.path()) {
            assert_printable(&error.to_string());
        }
    }
}

/// Does all that `merge` does with a folder of this subject.
fn merge_and_show<S: study::Subject>(path: &std::path::Path) -> Result<(), study::Error>
where
    for<'a> study::Report<'a, S>: Summary,
{
    let merged = study::folder::merge::<S>(path)?;
    let report = study::Report::new(&merged.design, None, &merged.tallies);
    for format in [Format::Text, Format::Csv, Format::Json] {
        report.write(format, Palette::new(true), &mut std::io::sink()).expect(SHOWN);
    }
    // Rows are optional, so a folder without them is still valid.
    let _ = merged.write_rows(&mut std::io::sink());
    Ok(())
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
    let mut text = view::dome::Text::new(&playback.opening, options, log).expect(SHOWN);
    let mut totals = playback.opening.totals();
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
    let mut text = view::duel::Log::new(reader.opening(), detail, log, palette).expect(SHOWN);
    while let Some(turn) = reader.turn()? {
        text.event(turn.number, &turn).expect(SHOWN);
    }
    text.end(&reader.end()?).expect(SHOWN);
    Ok(())
}

fn rules_in(bytes: &[u8]) -> Result<Rules, Error> {
    Rules::draft().parse(&Text::new("rules", bytes)?)?.finish()
}

/// From `ultradome rules` and from a record alike.
fn assert_reads_back(rules: &Rules) {
    let printed = rules.to_string();
    assert_printable(&printed);
    assert_eq!(rules_in(printed.as_bytes()).expect("printed rules").to_string(), printed);
    let recorded = serde_json::to_value(rules).expect("rules serialize");
    let draft = Rules::draft().parse_json(&recorded).expect("recorded rules");
    assert_eq!(draft.finish().expect("recorded rules").to_string(), printed);
}

/// Preparing a tournament costs as much as reading hundreds of files.
fn is_worth_playing(bytes: &[u8]) -> bool {
    bytes.len().is_multiple_of(64)
}

fn play_a_little(rules: Rules, roster: Roster) {
    let tournament = Tournament::new(rules, roster).expect("valid rules and their roster");
    let mut bout = tournament.start(&settings()).expect("a few gladiators fit");
    for _ in 0..20 {
        bout.step().expect("valid rules play");
    }
}

fn settings() -> Settings {
    Settings::new(1).engine(Engine::Packed).threads(1)
}

fn accepted<T>(result: Result<T, Error>) -> Option<T> {
    result.inspect_err(|error| assert_printable(&error.to_string())).ok()
}

fn assert_printable_warnings(warnings: &[Problem]) {
    warnings.iter().for_each(|warning| assert_printable(&warning.render_warning(false)));
}

fn assert_printable(text: &str) {
    assert!(text.split('\n').all(|line| line == printable(line)), "{text:?}");
}
