//! The CSV of `--each`: one line a tournament. Names are printable, so no cell holds a line break.

use std::borrow::Cow;

use super::Grid;
use crate::dome::Summary;

const COLUMNS: [&str; 7] =
    ["seed", "outcome", "winner", "winner_weapon", "winner_health", "rounds", "turns"];

pub fn header(grid: &Grid) -> String {
    let titles: Vec<_> = COLUMNS.into_iter().chain(grid.keys()).map(cell).collect();
    titles.join(",") + "\n"
}

/// `text` as a cell that a spreadsheet shows and never evaluates.
pub fn cell(text: &str) -> Cow<'_, str> {
    const FORMULA_MARKS: [char; 8] = ['=', '+', '-', '@', '＝', '＋', '－', '＠'];
    let guard = if text.trim_start().starts_with(FORMULA_MARKS) { "'" } else { "" };
    // Many spreadsheets split at semicolons too.
    if text.contains([',', ';', '"']) {
        format!("\"{guard}{}\"", text.replace('"', "\"\"")).into()
    } else if guard.is_empty() {
        text.into()
    } else {
        format!("{guard}{text}").into()
    }
}

/// The rows of some runs of one point.
pub(super) struct Rows {
    text: String,
    /// The point's levels and the line break.
    ending: String,
}

impl Rows {
    pub fn new(grid: &Grid, point: usize) -> Self {
        let cells = grid.at(point).map(|(_, level)| format!(",{}", cell(&level.to_string())));
        Self { text: String::new(), ending: cells.collect::<String>() + "\n" }
    }

    pub fn push(&mut self, summary: &Summary) {
        let Self { text, ending } = self;
        let mut digits = itoa::Buffer::new();
        text.push_str(digits.format(summary.seed));
        match &summary.winner {
            None => text.push_str(",stalemate,,,"),
            Some(winner) => {
                let (name, weapon) = (cell(&winner.name), cell(&winner.weapon));
                text.extend([",winner,", &name, ",", &weapon, ",", digits.format(winner.health)]);
            }
        }
        text.extend([",", digits.format(summary.rounds)]);
        text.extend([",", digits.format(summary.turns), ending]);
    }

    pub fn into_bytes(self) -> Vec<u8> {
        self.text.into_bytes()
    }
}
