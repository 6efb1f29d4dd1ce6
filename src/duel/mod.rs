//! The duel: an orc and a knight follow two scripts in a 10 by 10 arena.
//!
//! A [`Duel`] is two [`Script`]s. Play it for a [`Summary`], [start](Duel::start) it and step through
//! its [`Turn`]s, or ask for its exact [`Odds`].
//!
//! ```
//! use ultradome::agency::Settings;
//! use ultradome::duel::{Duel, Script, Side, Verdict};
//!
//! let orc: Script = ("move(east)\n".repeat(7) + "attack").parse()?;
//! let duel = Duel::new(&orc, &Script::default());
//! assert_eq!(duel.odds().orc, 0.5);
//!
//! let summary = duel.first(Side::Orc).dice([11])?.play(&Settings::new(7))?;
//! assert_eq!((summary.result, summary.knight.hp), (Verdict::Orc, 8));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! A script line is a [`Command`], and a [`Potion`] decorates a [`Fighter`]. A [`Language`] takes
//! your own of each, and the odds then cover them too: see `examples/custom_duel.rs`.

mod agent;
mod arena;
mod bout;
mod command;
mod event;
mod fighter;
mod grid;
mod language;
mod odds;
mod potion;
mod script;
mod setup;
mod side;
mod state;
mod syntax;

pub use bout::{Bout, Error};
pub use command::{Command, Opponent};
pub use event::{Action, Dose, Reason, Status, Summary, Turn, Verdict};
pub use fighter::{Blow, Fighter};
pub use grid::{ARENA_SIZE, Direction, Square};
pub use language::Language;
pub(crate) use odds::Forecast;
pub use odds::Odds;
pub use potion::Potion;
pub use script::Script;
pub use setup::Duel;
pub use side::Side;

/// The faces of the die.
const D20: u8 = 20;
