//! The rules that are numbers, and how far each can move while the others stay.

use super::keys::{LUCK_KEYS, MAX_ROUNDS, MAX_WEIGHT};
use super::{Kind, Luck, Rules, SkinDefinition};
use crate::dome::{FULL_HEALTH, Tournament};
use crate::input::settings::LARGEST;

#[derive(Debug, Clone, PartialEq)]
pub(crate) struct NumericKey {
    /// As [`Draft::set`](super::Draft::set) takes it.
    pub key: String,
    pub value: f64,
    /// The limits, both included.
    pub low: f64,
    pub high: f64,
    pub is_whole: bool,
    /// Whether it is a build's share of luck that only repeats the rules'.
    pub is_inherited: bool,
}

impl NumericKey {
    fn whole(key: impl Into<String>, value: impl Into<u64>, low: u64, high: u64) -> Self {
        let (key, value, low, high) = (key.into(), value.into() as f64, low as f64, high as f64);
        Self { key, value, low, high, is_whole: true, is_inherited: false }
    }
}

impl Tournament {
    /// Like [`Rules::numeric_keys`], and no `max_health` goes below a health in the roster.
    pub(crate) fn numeric_keys(&self) -> Vec<NumericKey> {
        let mut keys = self.rules().numeric_keys();
        for build in self.rules().build_names() {
            let rows = self.roster().entries().iter().filter(|entry| entry.build == Some(build));
            let name = format!("builds.{build}.max_health");
            if let Some(health) = rows.filter_map(|entry| entry.health).max()
                && let Some(key) = keys.iter_mut().find(|key| key.key == name)
            {
                key.low = health.into();
            }
        }
        keys
    }
}

impl Rules {
    /// Every numeric rule, in the order of a rules file.
    pub(crate) fn numeric_keys(&self) -> Vec<NumericKey> {
        let mut keys = vec![
            NumericKey::whole("basic_shield", self.basic_shield, 0, 100),
            NumericKey::whole("stalemate_rounds", self.stalemate_rounds, 1, MAX_ROUNDS),
        ];
        keys.extend(
            self.max_rounds.map(|most| NumericKey::whole("max_rounds", most, 1, MAX_ROUNDS)),
        );
        for (place, (key, share)) in LUCK_KEYS.into_iter().zip(self.luck.shares()).enumerate() {
            let inheriting = self.builds.iter().filter(|build| build.luck[place].is_none());
            let spare = inheriting
                .map(|build| spare(build.luck_under(self)))
                .fold(spare(self.luck), u64::min);
            keys.push(NumericKey::whole(format!("luck.{key}"), share, 0, u64::from(share) + spare));
        }
        let pools = [
            ("weapons", self.pools.weapons, total_weight(&self.weapons) > 0),
            ("skins", self.pools.skins, total_weight(&self.skins) > 0),
            ("medicine", self.pools.medicine, true),
        ];
        for (pool, value, can_be_filled) in pools {
            let high = if can_be_filled { LARGEST.max(value as u64) } else { 0 };
            let key = NumericKey::whole(format!("pools.{pool}"), 0_u8, 0, high);
            keys.push(NumericKey { value, is_whole: false, ..key });
        }
        for kind in &self.weapons {
            let key = format!("weapons.{}.max_damage", kind.name);
            keys.extend(
                kind.configured().map(|it| NumericKey::whole(key, it.max_damage, 1, LARGEST)),
            );
            keys.push(weight("weapons", kind, &self.weapons, self.pools.weapons));
        }
        for kind in &self.skins {
            if let SkinDefinition::Configured { reduction } = kind.definition {
                keys.push(NumericKey::whole(
                    format!("skins.{}.reduction", kind.name),
                    reduction,
                    0,
                    100,
                ));
            }
            keys.push(weight("skins", kind, &self.skins, self.pools.skins));
        }
        for build in &self.builds {
            let (table, luck) = (format!("builds.{}", build.name), build.luck_under(self));
            let health = build.max_health.unwrap_or(FULL_HEALTH);
            keys.push(NumericKey::whole(
                format!("{table}.max_health"),
                health,
                1,
                FULL_HEALTH.into(),
            ));
            for ((key, share), own) in LUCK_KEYS.into_iter().zip(luck.shares()).zip(build.luck) {
                let high = u64::from(share) + spare(luck);
                let key = NumericKey::whole(format!("{table}.luck.{key}"), share, 0, high);
                keys.push(NumericKey { is_inherited: own.is_none(), ..key });
            }
        }
        keys
    }
}

/// By how much the shares may still grow.
fn spare(luck: Luck) -> u64 {
    (Luck::MOST - luck.total()).into()
}

fn total_weight<D>(kinds: &[Kind<D>]) -> u32 {
    kinds.iter().map(|kind| kind.weight).sum()
}

/// A pool that is not empty needs some kind with a weight.
fn weight<D>(table: &str, kind: &Kind<D>, kinds: &[Kind<D>], pool_size: f64) -> NumericKey {
    let is_needed = pool_size > 0.0 && kind.weight == total_weight(kinds);
    NumericKey::whole(
        format!("{table}.{}.weight", kind.name),
        kind.weight,
        is_needed.into(),
        MAX_WEIGHT,
    )
}

#[cfg(test)]
mod tests {
    use crate::dome::{Draft, Roster, Rules, Tournament};
    use crate::input::Text;

    const RULES: &str = "max_rounds = 50\nskins.fire.weight = 0\nskins.iron.weight = 0\n\
        skins.magic.weight = 0\n[builds.tank]\nmax_health = 90\nluck.skin = 70\n[builds.plain]";

    fn tournament(draft: &Draft) -> Option<Tournament> {
        let (rules, roster) = (draft.finish().ok()?, "name,build,health\nA,tank,60\nB,plain,");
        let roster = Roster::parse(&Text::new("roster", roster).unwrap(), &rules).ok()?;
        Tournament::new(rules, roster).ok()
    }

    #[test]
    fn each_key_takes_its_limits_and_nothing_beyond_them() {
        let draft = Rules::draft().parse(&Text::new("rules", RULES).unwrap()).unwrap();
        let keys = tournament(&draft).unwrap().numeric_keys();
        assert_eq!(keys.len(), 3 + 3 + 3 + 8 + 8 + 8);
        for key in keys {
            let takes = |value: f64| {
                let changed = draft.clone().set(&key.key, &value.to_string());
                changed.is_ok_and(|draft| tournament(&draft).is_some())
            };
            let values = [key.low - 1.0, key.low, key.value, key.high, key.high + 1.0];
            assert_eq!(values.map(takes), [false, true, true, true, false], "{key:?}");
        }
    }
}
