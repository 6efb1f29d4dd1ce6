//! Agents that live somewhere: on a grid, in a plane or on a network.
//!
#![doc = include_str!("../manual_links.md")]
#![doc = include_str!("../../docs/spaces.md")]

mod around;
mod cell_lists;
mod colour;
mod engine;
mod geometry;
mod grid;
mod here;
mod index;
mod lists;
mod memory_check;
mod network;
mod plane;
mod rules;
mod world;

pub use around::Around;
pub use colour::Colour;
pub use geometry::Space;
pub use grid::{Grid, SingleGrid};
pub use here::{Handle, Here, Neighbour};
pub(crate) use network::edge_list_of;
pub use network::{Edge, Network, ReadOptions};
pub use plane::{Plane, Vector};
pub use rules::{Cell, Distance, Offset, Place, Rules};
pub use world::World;
