//! Self-contained pages. Rust gathers what a page shows as JSON; the files in `web/` draw it.

mod bench;
mod duel;
mod duel_inputs;
mod frames;
mod league;
mod measures;
mod model;
mod model_inputs;
mod repeat;
mod roster_csv;
mod sensitivity;
mod shell;
mod study;
mod tournament;

pub use bench::bench;
pub use duel::duel;
pub use duel_inputs::DuelFiles;
pub use league::league;
pub use measures::measures;
pub use model::ModelPage;
use repeat::RepeatCommand;
pub use sensitivity::sensitivity;
pub use study::study;
pub use tournament::tournament;
