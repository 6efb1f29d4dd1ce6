//! Walks a rules file, or a record's rules, key by key.

use std::collections::HashSet;
use std::sync::Arc;

use toml::de::{DeTable, DeValue};

use super::draft::{Draft, Source};
use super::setting::{Fault, Value};
use super::syntax;
use crate::input::{Error, Problem, Problems, Text, folded};

pub fn apply_toml(draft: &mut Draft, text: &Text) -> Result<(), Error> {
    let text = Arc::new(syntax::with_straight_quotes(text)?);
    let table = DeTable::parse(text.content()).map_err(|error| syntax::explain(&error, &text))?;
    let mut walk = Walk { draft, text: &text, seen: HashSet::new(), problems: Problems::default() };
    walk.table(&mut Vec::new(), table.get_ref());
    walk.problems.into_result()
}

struct Walk<'a> {
    draft: &'a mut Draft,
    text: &'a Arc<Text>,
    /// TOML finds a key that is set twice, but not in two letter cases.
    seen: HashSet<String>,
    problems: Problems,
}

impl Walk<'_> {
    fn table<'t>(&mut self, path: &mut Vec<&'t str>, table: &'t DeTable<'t>) {
        let mut entries: Vec<_> = table.iter().collect();
        entries.sort_by_key(|(key, _)| key.span().start);
        for (key, item) in entries {
            path.push(key.get_ref());
            let inner = item.get_ref().as_table();
            let span = if inner.is_some() { key.span() } else { item.span() };
            let source = Source::File(Arc::clone(self.text), span);
            let name = path.iter().map(|part| folded(part)).collect::<Vec<_>>().join(".");
            let applied = if inner.is_none() && !self.seen.insert(name.clone()) {
                Err(Fault::Key(Problem::new(format!("`{name}` is set twice"))))
            } else {
                self.draft.apply(path, toml_value(item.get_ref()), &source)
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
}

fn toml_value<'a>(value: &'a DeValue<'_>) -> Value<'a> {
    let number = |number: Option<f64>| {
        number
            .filter(|number| number.is_finite())
            .map_or(Value::Other("an endless number"), Value::Number)
    };
    match value {
        DeValue::String(text) => Value::Text(text),
        DeValue::Integer(integer) => number(
            i128::from_str_radix(integer.as_str(), integer.radix()).ok().map(|whole| whole as f64),
        ),
        DeValue::Float(float) => number(float.as_str().parse().ok()),
        DeValue::Table(_) => Value::Table,
        DeValue::Boolean(_) => Value::Other("true or false"),
        DeValue::Datetime(_) => Value::Other("a date"),
        DeValue::Array(_) => Value::Other("a list"),
    }
}

pub fn apply_json<'a>(
    draft: &mut Draft,
    path: &mut Vec<&'a str>,
    rules: &'a serde_json::Value,
) -> Result<(), Problem> {
    let table = rules.as_object().ok_or_else(|| Problem::new("the rules are not an object"))?;
    for (key, item) in table {
        path.push(key);
        let value = match item {
            serde_json::Value::String(text) => Value::Text(text),
            serde_json::Value::Object(_) => Value::Table,
            other => other.as_f64().map_or(Value::Other("that"), Value::Number),
        };
        draft.apply(path, value, &Source::Setting(path.join("."))).map_err(Fault::into_problem)?;
        if item.is_object() {
            apply_json(draft, path, item)?;
        }
        path.pop();
    }
    Ok(())
}
