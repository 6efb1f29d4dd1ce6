//! The gladiators one by one: a health bar, the weapon, and the skins from the outside in.

use std::cmp::Reverse;

use ratatui::buffer::Buffer;
use ratatui::layout::{Constraint, Layout, Rect};
use ratatui::style::Stylize;
use ratatui::text::{Line, Span};
use unicode_width::UnicodeWidthStr;

use super::ledger::{Gear, LAYERS_KEPT};
use super::moment::{Actor, Moment};
use crate::dome::{Event, FULL_HEALTH};
use crate::view::style::Tone;
use crate::view::watch::widgets::{boxed, faint, fitted, gauge, list, panel, toned};

const NARROWEST_COLUMN: u16 = 37;
/// The mark, the health's figure, and the gaps between the parts of a row.
const FIXED_WIDTH: usize = 8;

#[derive(Clone, Copy)]
pub struct Grid {
    columns: u16,
    rows: u16,
}

/// The columns that each part of a row takes.
#[derive(Clone, Copy)]
struct Widths {
    name: usize,
    bar: usize,
    weapon: usize,
    skins: usize,
}

impl Grid {
    /// The grid for a panel of at most this size, unless the living do not fit.
    pub fn within(moment: &Moment, width: u16, height: u16) -> Option<Self> {
        let (most_columns, most_rows) = (((width - 3) / (NARROWEST_COLUMN + 1)).max(1), height - 2);
        let room = u32::from(most_columns) * u32::from(most_rows);
        if moment.cast.is_empty() || moment.totals.living > room {
            return None;
        }
        // A cast that fits keeps its places. Otherwise columns go as the living dwindle.
        let shown = match moment.cast.len() as u32 {
            everyone if everyone <= room => everyone,
            everyone => {
                moment.totals.living.max(1).next_multiple_of(most_rows.into()).min(everyone)
            }
        } as u16;
        let columns = shown.div_ceil(most_rows);
        Some(Self { columns, rows: shown.div_ceil(columns) })
    }

    pub fn height(self) -> u16 {
        self.rows + 2
    }

    pub fn draw(self, moment: &Moment, area: Rect, buffer: &mut Buffer) {
        let mut legend = Line::from(faint(" skins, outermost first:")).not_bold().right_aligned();
        for skin in &moment.kinds.skins {
            legend.extend([
                toned(skin.tone, format!(" {}", skin.letter)),
                faint(" "),
                faint(skin.name),
            ]);
        }
        legend.push_span(" ");
        let inner = panel(boxed("Gladiators").title_bottom(legend), area, buffer);

        // The living always have a row, and the rest go to those who fell last.
        let mut actors = moment.cast.clone();
        let room = usize::from(self.columns) * usize::from(self.rows);
        if actors.len() > room {
            actors.sort_by_key(|actor| Reverse(actor.fall.unwrap_or(u64::MAX)));
            actors.truncate(room);
        }

        let columns = Layout::horizontal(vec![Constraint::Fill(1); self.columns.into()]);
        let columns = columns.spacing(1).split(inner);
        let narrowest = columns.iter().map(|column| column.width).min().unwrap_or(0);
        let widths = Widths::within(narrowest.into(), moment, &actors);
        for (actors, &column) in actors.chunks(self.rows.into()).zip(columns.iter()) {
            list(actors.iter().map(|actor| row(moment, actor, widths)), column, buffer);
        }
    }
}

impl Widths {
    /// Starts each part at its least, and hands out the spare columns in turn.
    fn within(width: usize, moment: &Moment, actors: &[Actor]) -> Self {
        let name = actors.iter().map(|actor| moment.name(actor.id).width()).max().unwrap_or(0);
        let weapon = moment.kinds.weapons.iter().map(|kind| kind.name.width()).max().unwrap_or(0);
        let mut spare = width.saturating_sub(FIXED_WIDTH);
        let mut widths = [0; 4];
        let (name, weapon) = (name.min(32), weapon.min(16));
        let passes = [
            [name.min(11), 6, weapon.min(6), 5],
            [name.min(20), 10, weapon.min(6), 5],
            [name, 10, weapon, LAYERS_KEPT + 1],
            [name, 50, weapon, LAYERS_KEPT + 1],
        ];
        for wanted in passes {
            for (width, wanted) in widths.iter_mut().zip(wanted) {
                let more = wanted.saturating_sub(*width).min(spare);
                (*width, spare) = (*width + more, spare - more);
            }
        }
        let [name, bar, weapon, skins] = widths;
        Self { name, bar, weapon, skins }
    }
}

fn row(moment: &Moment, actor: &Actor, widths: Widths) -> Line<'static> {
    let (name, gear) = (fitted(&moment.name(actor.id), widths.name), actor.gear);
    if let Some(round) = actor.fall {
        return faint(format!("†{name} fell in round {round}")).into();
    }
    let is_struck = matches!(moment.latest, Some(Event::Attack { hit: Some(hit), .. }) if hit.target == actor.id);
    let acts = moment.latest.is_some_and(|event| event.gladiator() == actor.id);
    let name = match () {
        () if moment.winner == Some(actor.id) => {
            toned(Tone::Triumph, format!("★{name}")).reversed()
        }
        () if is_struck => toned(Tone::Grave, format!("!{name}")),
        () if acts => format!(">{name}").reversed(),
        () => format!(" {name}").into(),
    };
    let mut line = Line::from(vec![name, " ".into()]);
    let tone = Tone::of_health(gear.health);
    line.extend(gauge(tone, gear.health.into(), FULL_HEALTH.into(), widths.bar));
    let weapon = &moment.kinds.weapons[usize::from(gear.weapon)];
    line.push_span(format!(" {:>3} ", gear.health));
    line.push_span(toned(weapon.tone, fitted(weapon.name, widths.weapon) + " "));
    line.extend(skins(moment, &gear, widths.skins));
    line
}

/// A letter a layer, and `+` if there are more than fit.
fn skins(moment: &Moment, gear: &Gear, width: usize) -> Vec<Span<'static>> {
    let all_fit = usize::from(gear.depth) <= width.min(LAYERS_KEPT);
    let shown = gear.layers().iter().take(if all_fit { width } else { width.saturating_sub(1) });
    let kinds = shown.filter_map(|&skin| moment.kinds.skins.get(usize::from(skin)));
    let letters = kinds.map(|skin| toned(skin.tone, skin.letter.to_string()).bold());
    letters.chain((!all_fit).then(|| faint("+"))).collect()
}
