//! Edge lists as people and programs save them.

use ultradome::input::Text;
use ultradome::space::{Network, ReadOptions};

/// A file's edges, as in `a-b b>c*2.5`, and then its lone nodes. Or else its refusal.
pub fn read(file: impl AsRef<[u8]>, columns: &str, directed: bool) -> Result<String, String> {
    let options = ReadOptions::new().columns(columns.split_terminator(',')).directed(directed);
    let network = <Network>::from_bytes("file", file.as_ref(), &options);
    let network = network.map_err(|error| error.to_string())?;
    let name = |node| network.name(node).unwrap();
    let edges = network.weighted_edges().map(|(ends, weight)| {
        let weight = if weight == 1.0 { String::new() } else { format!("*{weight}") };
        ends.map(name).join(if network.is_directed() { ">" } else { "-" }) + &weight
    });
    let is_lone = |&node: &u32| network.edges_in(node).len() + network.edges_out(node).len() == 0;
    let lone = (0..network.nodes()).filter(is_lone).map(|node| name(node).to_owned());
    Ok(edges.chain(lone).collect::<Vec<_>>().join(" "))
}

/// Each case is a file, its `columns`, and its edges.
#[track_caller]
pub fn assert_read(cases: &[(&str, &str, &str)]) {
    for (file, columns, edges) in cases {
        assert_eq!(read(file, columns, false).as_deref(), Ok(*edges), "{file:?}");
    }
}

/// Each case is a file, its `columns`, and words of its refusal.
#[track_caller]
pub fn assert_refused(cases: &[(&str, &str, &str)]) {
    for (file, columns, words) in cases {
        let result = read(file, columns, false);
        assert!(result.as_ref().is_err_and(|why| why.contains(words)), "{file:?}: {result:?}");
    }
}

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

#[test]
fn the_ends_are_found_or_named_wherever_they_stand() {
    assert_read(&[
        (",p,q\n0,5,6\n1,6,7\n", "", "5-6 6-7"),
        (",0,1\n0,5,6\n1,6,7\n2,7,8\n", "", "5-6 6-7 7-8"),
        ("Unnamed: 0,u,v\n0,a,b\n", "", "a-b"),
        ("\"from\" \"to\"\n\"1\" \"a\" \"b\"\n\"2\" \"b\" \"c\"\n", "", "a-b b-c"),
        ("#,source,target\n1,a,b\n2,b,c\n", "", "a-b b-c"),
        ("t,i,j,Ci,Cj\n20,7,8,A,B\n40,8,9,B,B\n", "", "7-8 8-9"),
        ("call_id,from_id,to_id\n1,a,b\n2,b,c\n", "From_ID,3", "a-b b-c"),
        ("20 7 8 A B\n40 8 9 B B\n", "2,3", "7-8 8-9"),
        ("when,who,whom\n2020-01-01,a,b\n2020-01-02,b,c\n", "2,3", "a-b b-c"),
        ("Calls\nwhen;who;whom;n\n1;a;b;2\n", "whom,who,n", "b-a*2"),
    ]);
    assert_refused(&[
        ("20\t7\t8\n40\t7\t9\n60\t8\t9\n", "", "`columns=2,3`"),
        ("0,0,1\n1,0,2\n2,1,2\n3,2,3\n4,3,0\n", "", "`columns=2,3`"),
        ("a,likes,b\nb,hates,c\nc,likes,a\n", "", "`columns=1,3`"),
        ("time,who,whom\n1,a,b\n", "", "does not say which columns"),
        ("a,b\n", "1,3", "no column 3"),
        ("who,whom\na,b\n", "who,whim", "did you mean `whom`"),
        ("a,b\n", "0,1", "counts from 0"),
        ("a,b\n", "1", "two or three"),
        ("who,whom\na,b\n", "who,1", "one column twice"),
    ]);
}

#[test]
fn a_header_or_a_title_never_becomes_an_edge() {
    assert_read(&[
        ("gene1,gene2\np53,myc\nmyc,ras\n", "", "p53-myc myc-ras"),
        ("user_a,user_b\nann,bo\n", "1,2", "ann-bo"),
        ("Hero,Villain,fights\nann,bo,3\n", "", "ann-bo"),
        ("Hero,Villain\nann,bo\nbo,cy\n", "hero,villain", "ann-bo bo-cy"),
        ("Ward 7, in March\n1\t2\n2\t3\n", "", "1-2 2-3"),
        ("Who meets whom here\n1 2\n2 3\n", "", "1-2 2-3"),
        ("Contacts,\n,\nann,bo\nbo,cy\n", "", "ann-bo bo-cy"),
    ]);
    assert_refused(&[
        ("Hero,Villain\nann,bo\nbo,cy\n", "", "`columns=Hero,Villain`"),
        ("person,friend\na,b\nb,c\n", "1,2", "may be a header"),
        ("husband,wife\nAl,Bea\nCy,Di\n", "", "may be a header"),
        ("0,1\nann,bo\nbo,cy\n", "", "may be a header"),
        ("Ward 7\n1 2\n2 3\n", "", "if it is a title"),
        ("a b\nb,c\nc,a\n", "", "names nodes"),
        ("4 6\n1 2\n1 3\n1 4\n2 3\n2 4\n3 4\n", "", "may count the nodes"),
        ("5 4\n0 1\n1 2\n2 3\n3 4\n", "", "may count the nodes"),
        ("5 4\n1 2\n2 3\n3 4\n3 5\n", "", "may count the nodes"),
        ("4 4\n1 2\n2 3\n3 4\n4 1\n", "", "may count the nodes"),
    ]);
    let rows: String = (0..99).map(|row| format!("{row} {} 1\n", row + 1)).collect();
    let refusal = read(format!("100 99\n{rows}"), "", false).unwrap_err();
    assert!(refusal.contains("99 of 100 rows") && refusal.matches("error").count() == 2);
}

#[test]
fn an_edge_that_looks_a_little_like_a_header_stays_an_edge() {
    assert_read(&[
        ("node1,node2\nnode2,node3\n", "", "node1-node2 node2-node3"),
        ("n1,n2\nn3,n4\nn4,n5\n", "", "n1-n2 n3-n4 n4-n5"),
        ("a,b\nc,d\nd,e\n", "", "a-b c-d d-e"),
        ("time,flies\nflies,away\n", "", "time-flies flies-away"),
        ("Ann,Bo\nCy,Di\nDi,Ed\n", "1,2", "Ann-Bo Cy-Di Di-Ed"),
        ("1 2 3\n2 3 4\n3 4 5\n", "", "1-2 2-3 3-4"),
        ("1 2 1\n2 3 1\n3 1 1\n", "", "1-2 1-3 2-3"),
        ("1 2 1\n1 3 1\n1 4 1\n", "", "1-2 1-3 1-4"),
        ("1 2 0,5\n2 3\n", "", "1-2 2-3"),
    ]);
}

#[test]
fn a_hash_is_a_part_of_a_name_or_starts_a_comment() {
    assert_read(&[
        ("from,to\n#x,#y\n# a note\nz,#x\n", "", "#x-#y #x-z"),
        ("#x #y\n#y z\n", "", "#x-#y #y-z"),
        ("from,to\n#x,ann\nbo,ann\n", "", "#x-ann ann-bo"),
        ("%C3%A9\tb\nb\t%C3%A8\n", "", "%C3%A9-b b-%C3%A8"),
        ("Flat # 4,C#\nC#,Flat # 5\n", "", "Flat # 4-C# C#-Flat # 5"),
        ("\"a # b\" c # a note, with a comma\n", "", "a # b-c"),
        ("1,2 # a note\n#2,3\n2,4\n", "", "1-2 2-4"),
        ("#my network\n#-----\na b\nb c\n", "", "a-b b-c"),
    ]);
    assert_refused(&[
        ("a,b\n#b,c\nc,a\n", "", "a comment or an edge"),
        ("a,b # a note\nb,c\n", "", "may start a comment"),
    ]);
}

#[test]
fn quotes_and_tuples_keep_a_name_whole() {
    assert_read(&[
        ("\"a, b\"\t\"c\"\n\"c\"\t\"d;e\"\n", "", "a, b-c c-d;e"),
        ("(0, 0) (0, 1) {}\n(0, 1) ((1, 1), 2) {}\n", "", "(0, 0)-(0, 1) (0, 1)-((1, 1), 2)"),
        ("(0, 0),(0, 1),{'weight': 2}\n", "", "(0, 0)-(0, 1)*2"),
    ]);
}

#[test]
fn a_matrix_or_an_adjacency_list_is_named() {
    assert_refused(&[
        ("0 1 0\n0 0 1\n0 0 0\n", "", "adjacency matrix"),
        ("0;2,5;1\n2,5;0;3\n1;3;0\n", "", "adjacency matrix"),
        (",a,b\na,0,1\nb,1,0\n", "", "adjacency matrix"),
        (",0,1,2\n0,0.0,1.0,1.0\n1,1.0,0.0,1.0\n2,1.0,1.0,0.0\n", "", "adjacency matrix"),
        ("a,b,c\n0,1,1\n1,0,0\n1,0,0\n", "", "adjacency matrix"),
        ("who,a,b,c\na,,2,\nb,2,,1\nc,,1,\n", "", "adjacency matrix"),
        ("0 1 2\n1 2\n2 3\n3\n", "", "adjacency list"),
        ("0 1\n1 2\n2\n", "", "adjacency list"),
        ("1 2 3\n2 3\n", "", "adjacency list"),
        ("a,b,c\nb,a,c\nc,a,b\n", "", "adjacency list"),
        ("0 1\n1 {}\n1 0\n", "", "adjacency list"),
        ("1,2,3\n0,5,7\n5,0,0\n7,0,0\n", "", "adjacency matrix"),
        ("1: 2\n2: 3\n", "", "adjacency list"),
    ]);
}

#[test]
fn a_weight_is_headed_declared_or_named() {
    assert_read(&[
        ("source,target,Weight\na,b,2\nb,c,\n", "", "a-b*2 b-c"),
        ("# source, target, weight\n1,2,0.125\n", "", "1-2*0.125"),
        ("who,whom,weight\na,b,2\n", "1,2", "a-b*2"),
        ("1 2 {'x': 'y', 'weight': np.float64(2.5)}\n2 3 {}\n", "", "1-2*2.5 2-3"),
        ("1,2,7\n", "", "1-2"),
        ("1;2;7,5\n", "1,2,3", "1-2*7.5"),
        ("source,target,weight\na,b,-2\n", "1,2,none", "a-b"),
    ]);
    assert_refused(&[
        ("source,target,weight\na,b,-2\n", "", "negative"),
        ("1 2 {'weight': -1}\n", "", "`columns=1,2,none`"),
        ("1,2,nan\n", "1,2,3", "not a number"),
        ("1,2,5m\n", "1,2,3", "not a number"),
        ("1,2,1e290\n1,2,1e290\n", "1,2,3", "at most 1e290"),
    ]);
}

#[test]
fn repeats_add_their_weights_unless_they_are_one_edge_both_ways() {
    assert_read(&[
        ("a,b,2\nb,a,2\n", "1,2,3", "a-b*2"),
        ("a,b,2\na,b,2\n", "1,2,3", "a-b*4"),
        ("a,b,2\nb,a,3\n", "1,2,3", "a-b*5"),
        ("a,b,2\nb,a,2\na,b,2\n", "1,2,3", "a-b*6"),
        ("a,b\nb,a\na,b\n", "", "a-b"),
    ]);
    assert_eq!(read("a,b,2\nb,a,2\na,b,1\n", "1,2,3", true).unwrap(), "a>b*3 b>a*2");
}

#[test]
fn a_declared_direction_is_kept_and_a_plain_list_has_the_one_it_is_given() {
    for (file, plain, directed) in [
        ("b,a\n", "b-a", "b>a"),
        ("source,target,type\nb,a,friend\n", "b-a", "b>a"),
        ("source,target,type\nb,a,Directed\n", "b>a", "b>a"),
        ("source,target,type\nb,a,Undirected\n", "b-a", "b-a"),
        ("# Directed graph: votes.txt\n2\t1\n", "2>1", "2>1"),
        ("# Undirected graph: votes.txt\n2\t1\n", "1-2", "1-2"),
    ] {
        assert_eq!([false, true].map(|it| read(file, "", it).unwrap()), [plain, directed]);
    }
    assert_refused(&[("source,target,type\na,b,Directed\nb,c,Dircted\n", "", "is no direction")]);
}
