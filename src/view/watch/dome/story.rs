//! The story as it scrolls, in lines short enough for half a screen.

use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::style::Stylize;
use ratatui::text::{Line, Span};
use unicode_width::UnicodeWidthStr;

use super::kinds::place;
use super::moment::{Moment, News};
use crate::agency::AgentId;
use crate::dome::Event;
use crate::input::number::grouped;
use crate::view::style::{Tone, counted};
use crate::view::watch::widgets::{boxed, faint, fitted, list, panel, toned};

pub fn draw(moment: &Moment, area: Rect, buffer: &mut Buffer) {
    let inner = panel(boxed("Story"), area, buffer);
    let teller = Teller { moment, width: inner.width.into() };
    let hidden = moment.news.len().saturating_sub(inner.height.into());
    list(moment.news.iter().skip(hidden).map(|news| teller.news(news)), inner, buffer);
}

struct Teller<'a> {
    moment: &'a Moment,
    width: usize,
}

impl Teller<'_> {
    fn news(&self, news: &News) -> Line<'static> {
        let proclaim = |words: String| toned(Tone::Triumph, words).into();
        match *news {
            News::Opening => {
                let everyone = counted(self.moment.tournament.roster().len(), "gladiator");
                proclaim(format!("The gates close on {everyone}."))
            }
            News::Event(event) => self.event(event).into(),
            News::Round { round, blows, fell } => Line::from(vec![
                faint(format!("Round {round}: ")),
                format!("{}, ", counted(blows, "blow")).into(),
                toned(if fell > 0 { Tone::Bad } else { Tone::Faint }, grouped(fell) + " fell"),
            ]),
            News::RanDry(pool) => proclaim(format!("The dome has run out of {pool}.")),
            News::Winner(id) => proclaim(format!("Congratulations, {}!", self.moment.name(id))),
            News::Stalemate => proclaim("A stalemate: there is no winner.".to_owned()),
        }
    }

    fn event(&self, event: Event) -> Vec<Span<'static>> {
        let (who, kinds) = (self.name(event.gladiator()), &self.moment.kinds);
        let in_vain = |words| vec![faint(format!("{who} {words}"))];
        match event {
            Event::Medicine { amount: None, .. } => in_vain("finds no medicine left"),
            Event::Medicine { amount: Some(0), .. } => in_vain("needs no medicine"),
            Event::Weapon { weapon: None, .. } => in_vain("finds no weapon left"),
            Event::Skin { skin: None, .. } => in_vain("finds no skin left"),
            Event::Attack { hit: None, .. } => in_vain("finds nobody to fight"),
            Event::Medicine { amount: Some(amount), .. } => {
                vec![
                    format!("{who} drinks ").into(),
                    toned(Tone::Good, format!("{amount} medicine")),
                ]
            }
            Event::Weapon { weapon: Some(weapon), .. } => {
                let tone = kinds.weapons[usize::from(place(&kinds.weapons, weapon))].tone;
                vec![format!("{who} takes up the ").into(), toned(tone, weapon)]
            }
            Event::Skin { skin: Some(skin), .. } => {
                let skin = toned(kinds.tone_of(skin), format!("{skin} skin"));
                vec![format!("{who} puts on the ").into(), skin]
            }
            Event::Attack { hit: Some(hit), .. } => vec![
                format!("{who} hits {}: ", self.name(hit.target)).into(),
                toned(kinds.tone_of(hit.strike.kind), hit.strike.kind),
                match hit.damage {
                    0 => faint(", in vain"),
                    damage => format!(" -{damage}").bold(),
                },
            ],
            Event::Death { by, .. } => {
                vec![toned(Tone::Grave, format!("† {who} falls to {}", self.name(by)))]
            }
        }
    }

    /// Cut so that two names leave room for the rest of a line.
    fn name(&self, id: AgentId) -> String {
        let name = self.moment.name(id);
        fitted(&name, name.width().min((self.width.saturating_sub(20) / 2).max(8)))
    }
}
