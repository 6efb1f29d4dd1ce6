//! Parameters in their serialized form.

use serde::Serialize;
use serde_json::Value as Json;

use super::print;

/// Each dotted key with its value, as a rules file writes it.
pub fn listed(table: &Json) -> Vec<(String, String)> {
    leaves(table).into_iter().map(|(key, value)| (key, print::inline(value))).collect()
}

/// Every value outside a list, with its dotted key.
pub fn leaves(table: &Json) -> Vec<(String, &Json)> {
    let mut found = Vec::new();
    for (name, value) in table.as_object().into_iter().flatten() {
        if value.is_object() {
            found.extend(
                leaves(value).into_iter().map(|(key, leaf)| (format!("{name}.{key}"), leaf)),
            );
        } else {
            found.push((name.clone(), value));
        }
    }
    found
}

/// By way of text, so that an `f32` of 0.1 does not become 0.10000000149.
pub fn serialized(parameters: &impl Serialize) -> Result<Json, String> {
    match serde_json::to_string(parameters).and_then(|text| serde_json::from_str(&text)) {
        Ok(Json::Null) => Ok(Json::Object(serde_json::Map::new())),
        Ok(table @ Json::Object(_)) => Ok(table),
        Ok(_) => Err("they have no names".to_owned()),
        Err(error) => Err(error.to_string()),
    }
}
