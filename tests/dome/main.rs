//! Ultra Dome through the library's public API.

mod engines;
mod fairness;
mod golden;
mod properties;
mod shields;

use ultradome::agency::{Engine, Settings};
use ultradome::dome::{Event, Roster, Rules, Summary, Tournament};
use ultradome::input::Text;

fn packed(seed: u64) -> Settings {
    Settings::new(seed).engine(Engine::Packed).threads(1)
}

/// The default rules with `KEY=VALUE` changes.
fn rules(settings: &[&str]) -> Rules {
    let changes = settings.iter().map(|setting| setting.split_once('=').unwrap());
    changes
        .fold(Rules::draft(), |draft, (key, value)| draft.set(key, value).unwrap())
        .finish()
        .unwrap()
}

fn generated(gladiators: u32, settings: &[&str]) -> Tournament {
    Tournament::new(rules(settings), Roster::generated(gladiators)).unwrap()
}

fn with_roster(csv: &str, rules: Rules) -> Tournament {
    let roster = Roster::parse(&Text::new("roster", csv).unwrap(), &rules).unwrap();
    Tournament::new(rules, roster).unwrap()
}

fn watched(tournament: &Tournament, settings: &Settings) -> (Vec<(u64, Event)>, Summary) {
    let mut events = Vec::new();
    let summary = tournament.play_watched(settings, |round, event| events.push((round, event)));
    (events, summary.unwrap())
}
