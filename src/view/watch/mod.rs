//! `--watch`: a game, live in the terminal.
//!
//! A view gathers events into a [`Scene`](frame::Scene) and hands that to the
//! [`Player`](player::Player), which keeps it on the screen for a beat. The game waits meanwhile,
//! so pausing the view pauses the game.

mod controls;
mod dome;
mod duel;
mod frame;
mod ink;
mod player;

pub use dome::LiveTournament;
pub use duel::LiveDuel;
pub use player::Setup;
