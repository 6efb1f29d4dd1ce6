//! Writes rules through serde, with the keys of a rules file, as records and folders hold them.

use serde::{Serialize, Serializer};
use serde_json::{Map, Value, json};

use super::{Build, PoolSizes, Rules, SkinDefinition};

impl Serialize for Rules {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let size = |size: f64| if size.fract() == 0.0 { json!(size as u64) } else { json!(size) };
        let weapons = self.weapons.iter().map(|kind| {
            let mut keys = json!({ "weight": kind.weight });
            if let Some(weapon) = kind.configured() {
                keys["strike"] = json!(weapon.strike);
                keys["roll"] = json!(weapon.roll.name());
                keys["max_damage"] = json!(weapon.max_damage);
                set_if_any(&mut keys, "description", weapon.description);
            }
            (kind.name.to_owned(), keys)
        });
        let skins = self.skins.iter().map(|kind| {
            let mut keys = json!({ "weight": kind.weight });
            if let SkinDefinition::Configured { reduction } = kind.definition {
                keys["reduction"] = json!(reduction);
            }
            (kind.name.to_owned(), keys)
        });
        let PoolSizes { weapons: weapon_pool, skins: skin_pool, medicine } = self.pools;
        let mut keys = json!({
            "starting_weapon": self.starting_weapon,
            "basic_shield": self.basic_shield,
            "stalemate_rounds": self.stalemate_rounds,
            "luck": self.luck,
            "pools": { "weapons": size(weapon_pool), "skins": size(skin_pool), "medicine": size(medicine) },
            "weapons": weapons.collect::<Map<_, _>>(),
            "skins": skins.collect::<Map<_, _>>(),
        });
        // Only where they are used, so that all other rules keep to format 1.
        let builds: Map<_, _> =
            self.builds.iter().map(|it| (it.name.into(), it.to_json())).collect();
        set_if_any(&mut keys, "max_rounds", self.max_rounds);
        set_if_any(&mut keys, "teams", self.teams.then_some(true));
        set_if_any(&mut keys, "builds", (!builds.is_empty()).then_some(builds));
        keys.serialize(serializer)
    }
}

impl Build {
    fn to_json(&self) -> Value {
        let luck: Map<_, _> =
            self.own_luck().map(|(key, share)| (key.into(), json!(share))).collect();
        let mut keys = json!({});
        set_if_any(&mut keys, "max_health", self.max_health);
        set_if_any(&mut keys, "weapon", self.weapon);
        set_if_any(&mut keys, "skins", (!self.skins.is_empty()).then_some(&self.skins));
        set_if_any(&mut keys, "luck", (!luck.is_empty()).then_some(luck));
        keys
    }
}

fn set_if_any(keys: &mut Value, key: &str, value: Option<impl Serialize>) {
    if let Some(value) = value {
        keys[key] = json!(value);
    }
}
