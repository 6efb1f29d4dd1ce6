//! The page of a tournament: charts of all of it, and a playback of the last survivors.

mod field;
mod history;
mod reel;

use std::io::Write;

use serde::Serialize;

use self::field::Field;
use self::history::{History, Sample};
use self::reel::Reel;
use super::RepeatCommand;
use super::shell::{Assets, Page, web};
use crate::dome::{Event, Summary, Tournament};
use crate::record::View;
use crate::record::dome::{Opening, Totals};
use crate::view::Halt;
use crate::view::style::counted;

/// The playback starts once no more than this many are alive.
const LARGEST_CAST: u32 = 300;

const ASSETS: Assets = Assets {
    template: include_str!("../web/tournament/page.html"),
    styles: web!["shared/player.css", "tournament/page.css", "tournament/arena.css"],
    scripts: web![
        "shared/player.js",
        "tournament/data.js",
        "tournament/playback.js",
        "tournament/gear.js",
        "tournament/floor.js",
        "tournament/token.js",
        "tournament/arena.js",
        "tournament/story.js",
        "tournament/cards.js",
        "tournament/charts.js",
        "tournament/main.js",
    ],
};

/// A view that writes a tournament's page to `out` when the tournament ends.
pub fn tournament<'a>(
    opening: &Opening,
    out: impl Write + 'a,
) -> Result<Box<dyn View<Tournament> + 'a>, Halt> {
    let field = Field::new(&opening.game)?;
    let history = History::default();
    let mut page = TournamentPage { opening: opening.clone(), field, history, reel: None, out };
    page.round_ended(&opening.totals())?;
    Ok(Box::new(page))
}

struct TournamentPage<W> {
    opening: Opening,
    field: Field,
    history: History,
    reel: Option<Reel>,
    out: W,
}

/// See `web/tournament/data.js`.
#[derive(Serialize)]
struct Data<'a> {
    weapons: &'a [&'static str],
    skins: &'a [&'static str],
    strikes: &'a [&'static str],
    history: Vec<&'a Sample>,
    reel: Option<&'a Reel>,
    summary: &'a Summary,
}

impl<W: Write> View<Tournament> for TournamentPage<W> {
    fn event(&mut self, round: u64, event: &Event) -> Result<(), Halt> {
        self.field.apply(event);
        if let Some(reel) = &mut self.reel {
            reel.add(round, event, &self.field);
        }
        Ok(())
    }

    fn round_ended(&mut self, totals: &Totals) -> Result<(), Halt> {
        self.history.add(Sample::new(totals, self.field.weapons_held()));
        match &mut self.reel {
            Some(reel) => reel.end_round(totals.round, &self.field),
            None if self.field.living() <= LARGEST_CAST => {
                let roster = self.opening.game.roster();
                self.reel = Some(Reel::new(totals.round, &self.field, roster));
            }
            None => {}
        }
        Ok(())
    }

    fn end(&mut self, summary: &Summary) -> Result<(), Halt> {
        let Opening { game, seed, command, .. } = &self.opening;
        let command = &RepeatCommand::new(command)
            .with_rules(game.rules())
            .with_roster(game.roster().entries());
        let data = Data {
            weapons: &self.field.weapon_names,
            skins: &self.field.skin_names,
            strikes: &self.field.strike_types,
            history: self.history.samples().collect(),
            reel: self.reel.as_ref(),
            summary,
        };
        let verb = if summary.gladiators == 1 { "enters" } else { "enter" };
        let title = format!("{} {verb} the dome", counted(summary.gladiators, "gladiator"));
        let mut facts = vec![
            format!("seed {seed}"),
            counted(summary.rounds, "round"),
            counted(summary.turns, "turn"),
        ];
        if !self.opening.is_lockstep() {
            facts.push("free engine: every run differs".to_owned());
        }
        Ok(Page { assets: &ASSETS, title, facts, command }.write(&data, &mut self.out)?)
    }
}
