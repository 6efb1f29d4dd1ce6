//! Walks a rules file, or a record's rules, key by key.

use std::collections::HashSet;
use std::sync::Arc;

use serde_json::Value as Json;
use toml::de::{DeTable, DeValue};

use super::{Fault, Keys, Source, Value, apply, syntax};
use crate::input::{Error, Problem, Problems, Text, folded};

/// Applies the text of a rules file, and reports all its faults together.
pub fn parse(keys: &mut impl Keys, text: &Text) -> Result<(), Error> {
    let text = Arc::new(syntax::with_straight_quotes(text)?);
    let table = DeTable::parse(text.content()).map_err(|error| syntax::explain(&error, &text))?;
    let mut walk = Walk { keys, text: &text, seen: HashSet::new(), problems: Problems::default() };
    walk.table(&mut Vec::new(), table.get_ref());
    walk.problems.into_result()
}

struct Walk<'a, K> {
    keys: &'a mut K,
    text: &'a Arc<Text>,
    /// TOML finds a key that is set twice, but not in two letter cases.
    seen: HashSet<String>,
    problems: Problems,
}

impl<K: Keys> Walk<'_, K> {
    fn table<'t>(&mut self, path: &mut Vec<&'t str>, table: &'t DeTable<'t>) {
        let mut entries: Vec<_> = table.iter().collect();
        entries.sort_by_key(|(key, _)| key.span().start);
        for (key, item) in entries {
            path.push(key.get_ref());
            let inner = item.get_ref().as_table();
            let span = if inner.is_some() { key.span() } else { item.span() };
            let source = Source::File(Arc::clone(self.text), span);
            let applied = match inner {
                Some(_) => apply(self.keys, path, Value::Table, &source),
                None => self.value(path, item.get_ref(), &source),
            };
            match (applied, inner) {
                (Ok(()), Some(inner)) => self.table(path, inner),
                (Ok(()), None) => {}
                (Err(Fault::Key(problem)), _) => {
                    self.problems.add(|| problem.at(self.text, key.span()))
                }
                (Err(Fault::Value(problem)), _) => self.problems.add(|| source.locate(problem)),
                (Err(Fault::Limit(problem)), _) => {
                    self.problems.add(|| problem.at(self.text, key.span()));
                    path.pop();
                    return;
                }
            }
            path.pop();
        }
    }

    fn value(&mut self, path: &[&str], item: &DeValue<'_>, source: &Source) -> Result<(), Fault> {
        let name = path.iter().map(|part| folded(part)).collect::<Vec<_>>().join(".");
        if !self.seen.insert(name.clone()) {
            return Err(Fault::Key(Problem::new(format!("`{name}` is set twice"))));
        }
        let json = as_json(item);
        let value = json.as_ref().map_or_else(|&what| Value::Other(what), Value::from);
        apply(self.keys, path, value, source)
    }
}

/// The same value in JSON, or the name of what JSON cannot hold.
fn as_json(value: &DeValue<'_>) -> Result<Json, &'static str> {
    use serde_json::Number;
    let number = |number: Option<Number>| number.map(Json::Number).ok_or("an endless number");
    match value {
        DeValue::String(text) => Ok(text.as_ref().into()),
        DeValue::Integer(integer) => {
            let whole = i128::from_str_radix(integer.as_str(), integer.radix()).ok();
            number(whole.and_then(|whole| {
                Number::from_i128(whole).or_else(|| Number::from_f64(whole as f64))
            }))
        }
        DeValue::Float(float) => number(float.as_str().parse().ok().and_then(Number::from_f64)),
        DeValue::Boolean(flag) => Ok((*flag).into()),
        DeValue::Datetime(_) => Err("a date"),
        DeValue::Array(items) => items.iter().map(|item| as_json(item.get_ref())).collect(),
        DeValue::Table(table) => table
            .iter()
            .map(|(key, item)| Ok((key.get_ref().to_string(), as_json(item.get_ref())?)))
            .collect(),
    }
}

/// Applies settings in their serialized form, as a record or a study's folder holds them.
pub fn parse_json(keys: &mut impl Keys, settings: &Json) -> Result<(), Problem> {
    json_table(keys, &mut Vec::new(), settings)
}

fn json_table<'a>(
    keys: &mut impl Keys,
    path: &mut Vec<&'a str>,
    table: &'a Json,
) -> Result<(), Problem> {
    let table = table.as_object().ok_or_else(|| Problem::new("the rules are not an object"))?;
    for (key, item) in table {
        path.push(key);
        apply(keys, path, item.into(), &Source::Flag(path.join(".")))
            .map_err(Fault::into_problem)?;
        if item.is_object() {
            json_table(keys, path, item)?;
        }
        path.pop();
    }
    Ok(())
}
