//! The page of a league.

use std::io::{self, Write};
use std::path::Path;

use serde::Serialize;

use super::RepeatCommand;
use super::duel_inputs::with_duel_rules;
use super::repeat::quoted;
use super::shell::{Assets, Page, web};
use crate::duel::Side;
use crate::duel::league::{League, Refusal, Standing};
use crate::view::duel::{file_names, league::facts};

/// The page holds chances as whole parts of this, which keeps a million pairings small.
const PARTS: f64 = 1e6;

const ASSETS: Assets = Assets {
    template: include_str!("web/league/page.html"),
    styles: web!["league/page.css"],
    scripts: web!["league/data.js", "league/grid.js", "league/pairing.js", "league/main.js"],
};

/// See `web/league/data.js`.
#[derive(Serialize)]
struct Data<'a> {
    entrants: Vec<Entrant<'a>>,
    parts: f64,
    pairings: Vec<Vec<Option<[u32; 3]>>>,
    rules_flags: String,
    refused: &'a [Refusal],
}

#[derive(Serialize)]
struct Entrant<'a> {
    #[serde(flatten)]
    standing: &'a Standing<'a>,
    /// For each side, the name under which its script is offered, and that name as a shell's word.
    files: [Option<(String, String)>; 2],
}

/// Writes the page. `rules_file` is where the rules came from, if anywhere.
pub fn league(league: &League<'_>, rules_file: Option<&Path>, out: impl Write) -> io::Result<()> {
    const COMMAND: &str = "ultradome league .";
    let mut command = with_duel_rules(RepeatCommand::new(COMMAND), &league.rules, rules_file);
    let rules_flags = command.text()[COMMAND.len()..].to_owned();
    let names: Vec<_> = league.standings.iter().map(|standing| standing.name).collect();
    let mut entrants = Vec::new();
    for (standing, stem) in league.standings.iter().zip(file_names::of(&names)) {
        let mut files = [None, None];
        for side in Side::BOTH {
            let Some(entry) = league.entries.entrants[standing.index].entry(side) else { continue };
            let name = format!("{stem}-{}.txt", side.key());
            command = command.offering(&name, entry.script.to_string());
            files[side as usize] = Some((name.clone(), quoted(&name)));
        }
        entrants.push(Entrant { standing, files });
    }
    let row = |orc: &Standing<'_>| {
        let odds = league.standings.iter().map(|knight| league.pairings[orc.index][knight.index]);
        odds.map(|odds| odds.map(|odds| [odds.orc, odds.draw, odds.knight].map(in_parts))).collect()
    };
    let pairings = league.standings.iter().map(row).collect();
    let data =
        Data { entrants, parts: PARTS, pairings, rules_flags, refused: &league.entries.refused };
    let page = Page {
        assets: &ASSETS,
        title: "The league".to_owned(),
        facts: facts(league),
        command: &command,
    };
    page.write(&data, out)
}

/// Never rounded to impossible or to certain.
fn in_parts(chance: f64) -> u32 {
    let parts = (chance * PARTS).round();
    (if 0.0 < chance && chance < 1.0 { parts.clamp(1.0, PARTS - 1.0) } else { parts }) as u32
}
