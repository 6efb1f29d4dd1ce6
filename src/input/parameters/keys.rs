//! Finds a key among a struct's fields, and changes its value.

use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::{Map, Value as Json};

use super::{Parameters, leaves, serialized, typed};
use crate::input::settings::{Fault, Keys, Setting, Source, Value, key_advice};
use crate::input::{Problem, folded};

/// Each key costs a pass over all the parameters.
const MOST_KEYS: usize = 1000;

impl<P: Serialize + DeserializeOwned> Keys for Parameters<P> {
    fn apply(&mut self, path: &[&str], setting: Setting<'_>, source: &Source) -> Result<(), Fault> {
        self.keys_read += 1;
        if self.keys_read > MOST_KEYS {
            let message = "the parameters are above the limit of 1,000 keys";
            return Err(Fault::Limit(Problem::new(message)));
        }
        if let Some(paths) = self.matches_of_star(path) {
            return paths.iter().try_for_each(|path| {
                let parts: Vec<_> = path.iter().map(String::as_str).collect();
                self.apply(&parts, Setting { key: &path.join("."), ..setting }, source)
            });
        }
        match (find(self.json(), path), setting.value) {
            (Some(Json::Object(_) | Json::Null), Value::Table) => {}
            (Some(_), _) => self.json = Ok(self.changed(path, setting)?),
            // A map takes keys that it does not have yet, and a struct drops them.
            (None, _) => match self.changed(path, setting) {
                Ok(json) if find(&json, path).is_some() && !setting.key.contains('*') => {
                    self.json = Ok(json);
                }
                _ => return Err(self.unknown(path, setting.key)),
            },
        }
        self.sources.record(path, source);
        Ok(())
    }
}

impl<P: Serialize + DeserializeOwned> Parameters<P> {
    /// The parameters with one value replaced, if their type accepts it.
    fn changed(&self, path: &[&str], setting: Setting<'_>) -> Result<Json, Fault> {
        let with = |value: Json| {
            let mut json = self.json().clone();
            *path.iter().fold(&mut json, |table, name| entry(table, name)) = value;
            let parameters: P = typed::read(&json, setting.key)?;
            serialized(&parameters).map_err(|why| setting.refuse(why))
        };
        match setting.value {
            // Serde does not tell the type of a flattened field, so text may have to be a number.
            Value::Text(text) => with(text.into()).or_else(|fault| {
                serde_json::from_str(text).ok().and_then(|json| with(json).ok()).ok_or(fault)
            }),
            Value::Number(number) => with(number.clone().into()),
            Value::Flag(flag) => with(flag.into()),
            Value::List(items) => with(items.into()),
            Value::Table => with(Map::new().into()),
            Value::Nothing => with(Json::Null),
            Value::Other(what) => Err(setting.refuse(format_args!("it cannot be {what}"))),
        }
    }

    /// `path` with each key of the table in place of its first `*`, if any of those exists.
    fn matches_of_star(&self, path: &[&str]) -> Option<Vec<Vec<String>>> {
        let at = path.iter().position(|&part| part == "*")?;
        let names = find(self.json(), &path[..at])?.as_object()?.keys().filter(|name| *name != "*");
        let replaced = |name: &String| {
            let mut path: Vec<_> = path.iter().map(ToString::to_string).collect();
            path[at] = folded(name);
            path
        };
        Some(names.map(replaced).collect::<Vec<_>>()).filter(|paths| !paths.is_empty())
    }

    fn unknown(&self, path: &[&str], key: &str) -> Fault {
        let table_at = |depth| Some((depth, find(self.json(), &path[..depth])?.as_object()?));
        let help = (0..path.len()).rev().find_map(table_at).map(|(depth, table)| {
            let choices: Vec<_> = table.keys().map(String::as_str).collect();
            key_advice(key, &path[depth..], &choices, || {
                let mut keys = leaves(self.json()).into_iter().map(|(key, _)| key);
                let meant = keys.find(|key| key.rsplit('.').next() == path.last().copied())?;
                Some(match meant.contains('.') {
                    true => format!("did you mean `{meant}`?"),
                    false => format!(
                        "`{meant}` belongs to no table; in a file, put it above the first one"
                    ),
                })
            })
        });
        Fault::Key(Problem::new(format!("unknown parameter `{key}`")).help(help))
    }
}

fn find<'a>(json: &'a Json, path: &[&str]) -> Option<&'a Json> {
    path.iter().try_fold(json, |table, &name| {
        table.as_object()?.iter().find(|(key, _)| folded(key) == name).map(|(_, value)| value)
    })
}

/// The value under `name`, in whatever case the struct spells it. What is missing is made.
fn entry<'a>(table: &'a mut Json, name: &str) -> &'a mut Json {
    if !table.is_object() {
        *table = Map::new().into();
    }
    let spelt = table.as_object().and_then(|table| table.keys().find(|key| folded(key) == name));
    let key = spelt.map_or(name, String::as_str).to_owned();
    &mut table[key]
}
