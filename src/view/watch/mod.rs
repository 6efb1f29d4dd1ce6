//! `--watch`: a game, live in the terminal.
//!
//! A view gathers events into a [`Scene`](frame::Scene) and hands that to the
//! [`LiveScreen`](screen::LiveScreen), which shows it for a while. The game waits meanwhile,
//! so pausing the view pauses the game.

mod controls;
mod dome;
mod duel;
mod frame;
mod model;
mod screen;
mod widgets;
mod world;

pub use dome::LiveTournament;
pub use duel::LiveDuel;
pub use model::LiveModel;
pub use screen::LiveOptions;
