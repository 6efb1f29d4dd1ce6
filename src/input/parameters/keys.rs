//! Changes the value of one key: as its row says for a game, and as its type says for a model.

use serde_json::{Map, Value as Json};

use super::source::Source;
use super::table::is_placeholder;
use super::{Owner, Parameters, Reread, Takes};
use crate::input::settings::{Fault, Setting, Value};
use crate::input::{Problem, folded, number};

/// Each key of a model costs a pass over all its parameters.
const MOST_KEYS: usize = 1000;

impl Parameters {
    /// Sets one key, or opens one table, whose keys then follow.
    pub(super) fn apply(
        &mut self,
        path: &[&str],
        value: Value<'_>,
        source: &Source,
    ) -> Result<(), Fault> {
        let path: Vec<_> = path.iter().map(|part| folded(part)).collect();
        let path: Vec<_> = path.iter().map(String::as_str).collect();
        let (spelt, setting) = (self.spelt(&path), Setting { key: &path.join("."), value });
        let spelt: Vec<_> = spelt.iter().map(String::as_str).collect();
        match self.owner {
            Owner::Model(reread, _) => self.set_field(&spelt, setting, reread)?,
            _ => self.set_rule(&spelt, setting)?,
        }
        self.sources.record(&path, source);
        Ok(())
    }

    /// A model's parameters with new values for keys that are spelt as its struct spells them. It
    /// reads the struct once for all of them, and gives no reason for a refusal.
    pub fn with_values<'a>(&self, set: impl Iterator<Item = (&'a str, Json)>) -> Option<Self> {
        let Owner::Model(reread, _) = self.owner else { return None };
        let mut values = self.values.clone();
        for (key, value) in set {
            *key.split('.').try_fold(&mut values, |table, name| table.get_mut(name))? = value;
        }
        let (values, table) = reread(&values, "").ok()?;
        Some(Self::of(values, table.into(), self.owner.clone()))
    }

    /// `path` as a game's table or a model's struct spells it.
    fn spelt(&self, path: &[&str]) -> Vec<String> {
        let mut spelt: Vec<&str> = Vec::new();
        for &part in path {
            let own = match self.game() {
                Some(game) => game.synonyms.iter().find(|it| it.0 == part).map(|it| it.1),
                None => self.names_in(&spelt).into_iter().find(|name| folded(name) == part),
            };
            spelt.push(own.unwrap_or(part));
        }
        spelt.into_iter().map(str::to_owned).collect()
    }

    fn set_rule(&mut self, path: &[&str], setting: Setting<'_>) -> Result<(), Fault> {
        for (depth, &name) in path.iter().enumerate() {
            let (table, here) = (&path[..depth], &path[..=depth]);
            if self.is_in_code(table) && self.value_at(here).is_null() {
                let (key, own) = (setting.key, self.names_in(table).join(" and a "));
                let message =
                    format!("`{key}` cannot be set: a kind defined in code has only a {own}");
                return Err(Fault::Key(Problem::new(message)));
            }
            // `weapons.max_damage = 5` has left the name out.
            let lacks_name = here == path
                && !matches!(setting.value, Value::Table)
                && self.rows_below(here).any(|mut rest| rest.next() == Some(name));
            if lacks_name || self.rows_below(here).next().is_none() {
                // A key that takes a value may have advice of its own for a table.
                let as_table = Setting { value: Value::Table, ..setting };
                return match self.row_at(table).and_then(|row| row.takes.read(as_table)) {
                    Some(Err(own @ Fault::Key(_))) => Err(own),
                    _ => Err(Fault::Key(self.unknown(path, depth))),
                };
            }
            if let Some(Takes::Named(admit)) = self.row_at(here).map(|row| row.takes)
                && self.value_at(here).is_null()
            {
                admit(name, self.names_in(table).len())?;
                self.add_table(here);
            }
        }
        match self.row_at(path).and_then(|row| row.takes.read(setting)) {
            Some(value) => put(&mut self.values, path, Some(value?).filter(|it| !it.is_null())),
            None => {
                let first = self
                    .rows_below(path)
                    .map(Vec::from_iter)
                    .find(|rest| rest.last().is_some_and(|it| !is_placeholder(it)));
                setting.table(&first.unwrap_or_default().join(".").replace(['<', '>'], ""))?;
            }
        }
        Ok(())
    }

    /// Adds a table for something defined in code, or replaces one. Only its keys that have a
    /// default can be set.
    pub fn define_in_code(&mut self, table: &str, name: &str) {
        self.in_code.retain(|path| path != &[table, name]);
        self.add_table(&[table, name]);
        self.in_code.push(vec![table.to_owned(), name.to_owned()]);
    }

    fn add_table(&mut self, path: &[&str]) {
        put(&mut self.values, path, Some(Map::new().into()));
        self.fill_defaults();
    }

    pub(super) fn fill_defaults(&mut self) {
        let mut values = self.values.clone();
        for key in self.keys().iter().filter(|key| key.value.is_null()) {
            if let Some(row) = key.row.filter(|row| !row.default.is_empty()) {
                let value =
                    row.takes.read(Setting { key: &row.key, value: Value::Text(row.default) });
                put(&mut values, &key.path, value.map(|it| it.expect("a default is valid")));
            }
        }
        self.values = values;
    }

    fn set_field(
        &mut self,
        path: &[&str],
        setting: Setting<'_>,
        reread: Reread,
    ) -> Result<(), Fault> {
        self.keys_read += 1;
        if self.keys_read > MOST_KEYS {
            return Err(Fault::Limit(Problem::new(
                "the parameters are above the limit of 1,000 keys",
            )));
        }
        let with = |value: Json| {
            let mut values = self.values.clone();
            put(&mut values, path, Some(value));
            reread(&values, setting.key)
        };
        let old = find(&self.values, path);
        let changed = match setting.value {
            Value::Table if matches!(old, Some(Json::Object(_) | Json::Null)) => return Ok(()),
            Value::Table => with(Map::new().into()),
            // Serde does not tell the type of a flattened field, so text may have to be a number.
            Value::Text(text) => with(text.into()).or_else(|fault| {
                let read = serde_json::from_str(text).ok().and_then(|json| with(json).ok());
                // To JSON `10.000` is 10, but of a whole number it may mean ten thousand.
                let is_whole = |values: &Json| find(values, path).is_some_and(|it| it.is_i64());
                read.filter(|it| number::decimal(text).is_ok() || !is_whole(&it.0)).ok_or(fault)
            }),
            Value::Number(number) => with(number.clone().into()),
            Value::Flag(flag) => with(flag.into()),
            Value::List(items) => with(items.into()),
            Value::Nothing => with(Json::Null),
            Value::Other(what) => Err(setting.refuse(format_args!("it cannot be {what}"))),
        };
        // A map takes keys that it does not have yet, and a struct drops them.
        let is_taken = || changed.as_ref().is_ok_and(|(values, _)| find(values, path).is_some());
        if old.is_none() && (!is_taken() || setting.key.contains('*')) {
            let depth = (0..path.len()).rfind(|&depth| self.is_table(&path[..depth]));
            return Err(Fault::Key(self.unknown(path, depth.unwrap_or(0))));
        }
        let (values, table) = changed?;
        (self.values, self.table) = (values, table.into());
        Ok(())
    }
}

/// The value at `path`, in whatever case the struct spells it.
fn find<'a>(values: &'a Json, path: &[&str]) -> Option<&'a Json> {
    path.iter().try_fold(values, |table, &name| {
        let (table, name) = (table.as_object()?, folded(name));
        table.iter().find(|(key, _)| folded(key) == name).map(|(_, value)| value)
    })
}

/// Sets or removes the value at `path`, and makes the tables on the way.
fn put(table: &mut Json, path: &[&str], value: Option<Json>) {
    if !table.is_object() {
        *table = Map::new().into();
    }
    match (path, value) {
        (&[name], Some(value)) => table[name] = value,
        (&[name], None) => drop(table.as_object_mut().and_then(|table| table.remove(name))),
        (_, value) => put(&mut table[path[0]], &path[1..], value),
    }
}
