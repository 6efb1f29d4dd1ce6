//! Spaces: neighbours, the order of turns, faults, networks, pictures and the example models.

mod edge_lists;
mod faults;
mod moves;
mod neighbours;
mod networks;
mod order;
mod pictures;
mod probe;
