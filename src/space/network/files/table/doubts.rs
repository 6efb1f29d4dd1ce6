//! Signs that a list means another network than the one that was read. Each ends in a refusal.

use super::super::cells::{Row, is_number, span_of};
use super::super::options::EXAMPLE;
use super::Body;
use super::form::Form;
use super::overlap::likelier_ends;
use crate::input::Problem;

/// Nobody counts fewer edges in a first row.
const FEWEST_COUNTED: usize = 4;

fn refuse(form: &Form<'_>, row: Row<'_>, why: &str, help: &str) -> Result<(), Problem> {
    Err(Problem::new(why).help(help.to_owned()).at(form.text, span_of(row)))
}

/// Doubts the columns that were taken for the ends, if nobody has said that they are.
pub fn ensure_ends(form: &Form<'_>, body: &Body<'_>) -> Result<(), Problem> {
    let first = form.head.first;
    if !form.is_assumed {
        return Ok(());
    } else if let Some(header) = &form.head.header
        && form.ends.iter().any(|&end| header.titles.is_no_end(end))
    {
        let why = match header.titles.has_an_end() {
            true => "this header names only one end of an edge",
            false => "this header does not say which columns hold an edge's two ends",
        };
        let help = format!("call them `source` and `target`, or name them as in {EXAMPLE}");
        return refuse(form, first, why, &help);
    }
    let Some([one, other]) = likelier_ends(form, body) else { return Ok(()) };
    let [left, right, one, other] = [form.ends[0], form.ends[1], one, other].map(|at| at + 1);
    let why = format!("an edge's ends may be in columns {one} and {other}, not {left} and {right}");
    let help = format!("name the columns: `columns={one},{other}`, or `columns={left},{right}`");
    refuse(form, first, &why, &help)
}

/// Doubts the rows that were taken for titles, and those that were taken for edges.
pub fn ensure_rows(form: &Form<'_>, body: &Body<'_>) -> Result<(), Problem> {
    let are_nodes = |(_, line): &&Row<'_>| {
        let mut words = line.split([' ', '\t', ',', ';']).filter(|word| !word.is_empty());
        words.all(|word| body.names.has(word)) || body.names.has(line.trim_end_matches([',', ';']))
    };
    if let Some(&row) = form.head.titles.iter().find(are_nodes) {
        let help = "write an edge as the rows below do, or put `# ` before a title";
        return refuse(form, row, "this row names nodes, but is not like the edges below", help);
    } else if let [Some(_), Some(row)] = body.types {
        let help = "write `Directed` or `Undirected`, as other rows do";
        return refuse(form, row, "this row's `Type` is no direction", help);
    } else if let Some((row, name)) = body.remarks.iter().find(|(_, name)| body.names.has(name)) {
        let why = format!("the `#` after `{name}` may start a comment, or be a part of a name");
        return refuse(form, *row, &why, "put quotes around the name");
    }
    let first = form.rows().next().filter(|_| form.head.header.is_none());
    first.map_or(Ok(()), |first| ensure_edge(form, body, first))
}

/// Doubts the first row of a list without a header.
fn ensure_edge(form: &Form<'_>, body: &Body<'_>, first: Row<'_>) -> Result<(), Problem> {
    let split = form.split(first);
    let ends @ [one, other] = form.ends.map(|end| split.get(end));
    // Naming the usual columns by position is how the user says that the row is an edge.
    let is_vouched = form.is_named && form.ends == [0, 1];
    let (nodes, edges) = (body.mentions.len() - 1, body.edges - 1);
    // With few edges, chance makes it look so more often, and the count must be exact.
    let counts_nodes = one.parse().is_ok_and(|count: usize| {
        let is_roughly = edges > nodes + 1 && count < edges && count + 1 >= nodes;
        is_roughly || (edges >= FEWEST_COUNTED && count == nodes_below(body, one == other))
    });
    if other.parse() == Ok(edges) && counts_nodes && !is_vouched {
        let help = "if so, put `# ` before it; if it is an edge, say so with `columns=1,2`";
        return refuse(form, first, "this row may count the nodes and the edges", help);
    }

    let is_single = |counts: &[u8; 2]| matches!(counts, [1, 0] | [0, 1]);
    let (own, others) = body.mentions.split_at(body.mentions.len().min(2));
    let mut other_columns = (0..split.width()).filter(|at| !form.ends.contains(at));
    let has_number = other_columns.any(|at| is_number(split.get(at)));
    let are_like_others = |look: fn(&str) -> String| {
        let others = || body.names.all().filter(|name| !ends.contains(name));
        ends.map(look).iter().all(|own| others().any(|name| look(name) == *own))
    };
    if has_number || others.is_empty() || !own.iter().all(is_single) || are_like_others(stem) {
        return Ok(());
    }
    let as_an_edge = match are_like_others(style) {
        true if is_vouched || others.iter().all(is_single) => return Ok(()),
        true if form.ends == [0, 1] => "say so with `columns=1,2`",
        _ => "add a header",
    };
    let help = format!(
        "if it is a header, name the ends by it, as in `columns={one},{other}`; if it is a title, \
         put `# ` before it; if it is an edge, {as_an_edge}"
    );
    refuse(form, first, "this row may be a header: no other row has its names", &help)
}

/// How many nodes the rows below the first name.
fn nodes_below(body: &Body<'_>, first_is_loop: bool) -> usize {
    let own: &[[u8; 2]] = if first_is_loop { &[[1, 1]] } else { &[[1, 0], [0, 1]] };
    body.mentions.len() - own.iter().zip(&body.mentions).filter(|(own, all)| own == all).count()
}

/// The same for `n1` and `n27`, for any two numbers, and for any two letters.
fn stem(name: &str) -> String {
    match name.chars().count() {
        _ if is_number(name) => String::new(),
        1 => "a".to_owned(),
        _ => name.replace(|mark: char| mark.is_ascii_digit(), ""),
    }
}

/// The same for `Ann` and `Bo`, but not for `ann`, `A` or `A7`.
fn style(name: &str) -> String {
    let style = match name.chars().count() {
        _ if name.contains(|mark: char| mark.is_ascii_digit()) => "code",
        1 => "letter",
        _ if name.starts_with(char::is_uppercase) => "name",
        _ => "word",
    };
    style.to_owned()
}
