//! The default Ultra Dome rules and the command line that the Rust ports share, so that they differ
//! only in how they schedule turns.

mod cli;
mod dice;
mod gladiator;
mod pools;

pub use cli::play_from_arguments;
pub use dice::Dice;
pub use gladiator::{Gladiator, Kind, Strike};
pub use pools::{Action, Item, Pools};
