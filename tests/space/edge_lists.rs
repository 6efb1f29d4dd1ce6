//! Edge lists as people and programs save them.

use ultradome::input::Text;
use ultradome::space::Network;

fn edges(file: impl AsRef<[u8]>) -> Result<String, String> {
    let read = Text::new("edges.csv", file).and_then(|text| <Network>::parse(&text));
    let network = read.map_err(|error| error.to_string())?;
    let named = network.edges().map(|edge| edge.map(|node| network.name(node).unwrap()).join("-"));
    Ok(named.collect::<Vec<_>>().join(" "))
}

#[test]
fn every_usual_form_gives_the_same_network() {
    for file in [
        "1 2\n2 10\n",
        "  1   2 \r\n\r\n10 2 # the same again\r\n2 10",
        "# Nodes: 3\n# FromNodeId\tToNodeId\n1\t2\n2\t10\n",
        "\u{feff}Source,Target,Type,Weight\n1,2,Undirected,1.0\n2,10,Undirected,0.5\n,,,\n",
        "sep=;\nMy contacts;;\n;;\nweight;To;From\n0,5;2;1\n1,5;10;2\n",
        "\"\",\"from\",\"to\"\n\"1\",1,2\n\"2\",2,10\n\"\",\"from\",\"to\"\n",
        "u v\n1 2\n2 10\n",
        "1 2 {'weight': 3, 'colour': 'red'}\n2 10 {}\n",
        "% sym weighted\n10 2 0.5 1234567\n2 1 1e-3 1234568\n",
        "%%MatrixMarket matrix coordinate pattern symmetric\n10 10 2\n2 1\n10 2\n",
    ] {
        assert_eq!(edges(file).as_deref(), Ok("1-2 2-10"), "{file:?}");
    }
}

#[test]
fn names_stay_text_and_come_in_order_of_first_mention() {
    assert_eq!(edges("7,007\n7.0,NA\n").unwrap(), "7-007 7.0-NA");
    assert_eq!(
        edges("\"Lee, Ann\",New  York\nnew york,New York").unwrap(),
        "Lee, Ann-New York New York-new york"
    );
    assert_eq!(edges("\"Lee, Ann\" Bo\nBo Cy").unwrap(), "Lee, Ann-Bo Bo-Cy");
    assert_eq!(edges(b"Zo\xeb;Al\n").unwrap(), "Zoë-Al");
    let alone: Network = Network::parse(&Text::new("alone", "a b\nc c").unwrap()).unwrap();
    assert_eq!((alone.nodes(), alone.node("c"), alone.adjacent(2)), (3, Some(2), &[][..]));
}

#[test]
fn each_fault_is_shown_at_its_line() {
    for (file, line, message) in [
        ("target,weight\nBo,3\n", 1, "names only one end"),
        ("a,b\nc\n", 2, "an edge needs two nodes"),
        ("a,b\n\n# note\nc,\n", 4, "an edge needs two nodes"),
        ("a,b\nc;d\n", 2, "put a comma between them"),
        ("a,b\nLee, Ann,c\n", 2, "more columns than the first"),
        ("0 1\n1 2 3 4\n", 2, "one edge to a row"),
        ("New York Boston\n", 1, "put quotes around a name with a space"),
        ("a,b\n\"c,d\ne,f\"\n", 2, "never closed"),
        ("graph {\n a -- b\n}\n", 2, "more columns"),
    ] {
        let error = edges(file).unwrap_err();
        assert!(
            error.contains(&format!("edges.csv:{line}:")) && error.contains(message),
            "{error}"
        );
    }
    for empty in ["", "# nothing\n", "source,target\n"] {
        assert!(edges(empty).unwrap_err().contains("edges.csv has no edges"));
    }
    assert!(<Network>::read("no-such-file.csv").unwrap_err().to_string().contains("no such file"));
}
