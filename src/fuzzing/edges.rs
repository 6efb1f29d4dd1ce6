//! A network's edge list.

use super::{accepted, assert_printable};
use crate::input::Text;
use crate::space::Network;

/// An edge list. Its network must be undirected, and must read back from a plain export.
pub fn edges(bytes: &[u8]) {
    let read = |bytes: &[u8]| Text::new("edges", bytes).and_then(|text| <Network>::parse(&text));
    let Some(network) = accepted(read(bytes)) else { return };
    let mut export = "source,target\n".to_owned();
    for node in 0..network.nodes() {
        let name = network.name(node).expect("every node has a name");
        assert!(!name.is_empty());
        assert_printable(name);
        export += &format!("{node},{node}\n");
        for &other in network.adjacent(node) {
            assert!(other != node && network.adjacent(other).contains(&node));
            export += &format!("{node},{other}\n");
        }
    }
    let again = read(export.as_bytes()).expect("the export is valid");
    assert!(again.nodes() == network.nodes() && again.edges().eq(network.edges()));
}
