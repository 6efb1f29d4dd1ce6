//! Networks: nodes joined by edges, with any number of agents on a node.

mod adjacency;
mod build;
mod edge;
mod edges;
mod files;
mod generators;
mod graph;

use std::marker::PhantomData;

use serde::{Deserialize, Serialize};

use self::build::Listed;
pub use self::edge::Edge;
pub use self::files::ReadOptions;
pub(crate) use self::files::edge_list_of;
use self::graph::Graph;
use super::cell_lists::CellLists;
use super::geometry::{Cut, Discrete, Geometry, Strips};
use crate::agency::{Dice, Error};
use crate::model::Wiring;

const MOST_NODES: u32 = 500_000_000;
const MOST_EDGES: usize = 1_000_000_000;

/// A network, with a `Cell` of data on each node. Its edges may have a direction and weights.
///
/// Clones share the edges and names, and a change copies only the edges of the nodes that it touches.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(bound = "", transparent)]
pub struct Network<Cell = ()> {
    graph: Graph,
    #[serde(skip)]
    contents: PhantomData<fn() -> Cell>,
}

impl<Cell> Network<Cell> {
    /// An undirected network of the nodes `0..nodes`. An edge given twice, in either direction,
    /// counts once, and one from a node to itself is left out.
    ///
    /// # Errors
    ///
    /// If an edge names no node, or the network is too large.
    pub fn new(nodes: u32, edges: impl IntoIterator<Item = [u32; 2]>) -> Result<Self, Error> {
        Listed::plain(nodes, edges)?.build(nodes, false).map(Self::of)
    }

    /// A network whose edges lead from their first node to their second.
    ///
    /// # Errors
    ///
    /// As for [`new`](Self::new).
    pub fn directed(nodes: u32, edges: impl IntoIterator<Item = [u32; 2]>) -> Result<Self, Error> {
        Listed::plain(nodes, edges)?.build(nodes, true).map(Self::of)
    }

    /// An undirected network with weights. Repeated edges add their weights, but an edge that is
    /// given once each way with one weight counts once.
    ///
    /// # Errors
    ///
    /// As for [`new`](Self::new), or if a weight is negative, above 10^290 or not a number.
    pub fn weighted(
        nodes: u32,
        edges: impl IntoIterator<Item = ([u32; 2], f64)>,
    ) -> Result<Self, Error> {
        Listed::weighted(nodes, edges)?.build(nodes, false).map(Self::of)
    }

    /// A directed network with weights. Repeated edges add their weights.
    ///
    /// # Errors
    ///
    /// As for [`weighted`](Self::weighted).
    pub fn directed_weighted(
        nodes: u32,
        edges: impl IntoIterator<Item = ([u32; 2], f64)>,
    ) -> Result<Self, Error> {
        Listed::weighted(nodes, edges)?.build(nodes, true).map(Self::of)
    }

    fn of(graph: Graph) -> Self {
        Self { graph, contents: PhantomData }
    }

    /// The number of nodes.
    #[inline]
    pub fn nodes(&self) -> u32 {
        self.graph.outward.nodes()
    }

    /// What the file called a node, if the network was read from one.
    pub fn name(&self, node: u32) -> Option<&str> {
        self.graph.names.get(node as usize).map(String::as_str)
    }

    /// The node that the file called `name`. It looks through them all.
    pub fn node(&self, name: &str) -> Option<u32> {
        self.graph.names.iter().position(|known| known == name).map(|node| node as u32)
    }
}

impl<Cell: Send + Sync + 'static> Geometry for Network<Cell> {
    type Place = u32;
    type Offset = u32;
    type Distance = u32;
    type Cell = Cell;
    type Index<A: Send + 'static> = CellLists;

    fn check(&self) -> Result<(), String> {
        // Only a network that was deserialized can be unsound.
        let is_sound = self.graph.outward.is_sound();
        match self.nodes() {
            _ if !is_sound => Err("the network's edges are damaged".to_owned()),
            0 => Err("the network has no nodes".to_owned()),
            _ => Ok(()),
        }
    }

    #[inline]
    fn locate(&self, node: u32) -> Option<u32> {
        (node < self.nodes()).then_some(node)
    }

    fn place_name(&self, node: u32) -> Option<&str> {
        self.name(node)
    }

    fn random_place(&self, dice: &mut Dice) -> u32 {
        dice.below(self.nodes())
    }

    fn distance(&self, from: u32, to: u32, limit: f64) -> f64 {
        self.graph.distance(from, to, limit as u32)
    }

    #[inline(always)]
    fn length(distance: u32) -> f64 {
        distance.into()
    }

    fn cut(&self, _: f64) -> Option<Cut> {
        None
    }

    fn strip_of(&self, _: u32, _: u32) -> u32 {
        0
    }

    fn cell_count(&self) -> usize {
        self.nodes() as usize
    }

    #[inline(always)]
    fn cell_number(&self, node: u32, _: Strips) -> usize {
        node as usize
    }

    /// Nodes are drawn row by row, in a square.
    fn picture_size(&self, _: u32) -> [f64; 2] {
        let columns = f64::from(self.nodes()).sqrt().ceil();
        [columns, (f64::from(self.nodes()) / columns).ceil()]
    }

    fn wiring(&self) -> Option<Wiring> {
        Some(self.graph.wiring())
    }

    fn in_picture(&self, node: u32) -> [f64; 2] {
        let [columns, rows] = self.picture_size(0);
        let (column, row) = (node % columns as u32, node / columns as u32);
        [(f64::from(column) + 0.5) / columns, (f64::from(row) + 0.5) / rows]
    }

    fn place_of_cell(&self, cell_number: usize) -> Option<u32> {
        Some(self.place_of(cell_number))
    }

    fn cell_in_picture(&self, [across, down]: [f64; 2]) -> Option<u32> {
        let [columns, rows] = self.picture_size(0);
        self.locate((down * rows) as u32 * columns as u32 + (across * columns) as u32)
    }
}

impl<Cell: Send + Sync + 'static> Discrete for Network<Cell> {
    fn place_of(&self, cell_number: usize) -> u32 {
        cell_number as u32
    }

    #[inline(always)]
    fn within(&self, centre: u32, radius: u32) -> impl Iterator<Item = (u32, u32)> {
        let adjacent = if radius > 0 { self.adjacent(centre) } else { &[] };
        let further =
            if radius > 1 { self.graph.beyond_adjacent(centre, radius) } else { Vec::new() };
        std::iter::once((centre, 0)).chain(adjacent.iter().map(|&node| (node, 1))).chain(further)
    }

    #[inline]
    fn try_adjacent(&self, node: u32, dice: &mut Dice) -> Option<u32> {
        let adjacent = self.adjacent(node);
        adjacent.get(dice.place_among(adjacent.len())).copied()
    }
}
