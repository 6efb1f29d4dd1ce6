//! Rules that are still being changed.

use std::collections::BTreeMap;
use std::path::Path;
use std::sync::Arc;

use super::build::BuildDraft;
use super::keys::{STRIKE_TYPE, kind_name};
use super::{CustomSkin, CustomWeapon, Luck, PoolSizes, Rules};
use crate::dome::{Armour, Roll, Shield, Weapon};
use crate::input::settings::{self, Sources, Wildcards};
use crate::input::{Error, Problem, Text};

/// The default rules and the changes made so far. Each change touches only the keys it names, and a
/// later one wins. What involves several keys is checked by [`finish`](Self::finish).
#[derive(Clone)]
#[must_use]
pub struct Draft {
    pub(super) starting_weapon: String,
    pub(super) basic_shield: u8,
    pub(super) stalemate_rounds: u64,
    pub(super) max_rounds: Option<u64>,
    pub(super) on_long_run: Option<fn(u64)>,
    pub(super) teams: bool,
    pub(super) luck: Luck,
    pub(super) pools: PoolSizes,
    pub(super) weapons: BTreeMap<String, WeaponDraft>,
    pub(super) skins: BTreeMap<String, SkinDraft>,
    pub(super) builds: BTreeMap<String, BuildDraft>,
    /// Where each key and table was last set, to point there if it conflicts with another.
    pub(super) sources: Sources,
}

#[derive(Clone, Default)]
pub(super) struct WeaponDraft {
    pub strike: Option<String>,
    pub roll: Option<Roll>,
    pub max_damage: Option<u32>,
    pub description: Option<String>,
    pub weight: Option<u32>,
    pub custom: Option<CustomWeapon>,
}

#[derive(Clone, Default)]
pub(super) struct SkinDraft {
    pub reduction: Option<u8>,
    pub weight: Option<u32>,
    pub custom: Option<CustomSkin>,
}

impl Default for Draft {
    fn default() -> Self {
        let weapons = [
            ("sword", "iron", Roll::Even, 20),
            ("wand", "magic", Roll::Percent, 14),
            ("poison", "chemical", Roll::BestOfTwo, 18),
            ("flamethrower", "fire", Roll::Even, 26),
        ];
        let skin = SkinDraft { reduction: Some(20), ..SkinDraft::default() };
        let weapon = |strike: &str, roll, max_damage| WeaponDraft {
            strike: Some(strike.to_owned()),
            roll: Some(roll),
            max_damage: Some(max_damage),
            ..WeaponDraft::default()
        };
        Self {
            starting_weapon: "sword".to_owned(),
            basic_shield: 10,
            stalemate_rounds: 1000,
            max_rounds: None,
            on_long_run: None,
            teams: false,
            luck: Luck { medicine: 10, weapon: 10, skin: 10 },
            pools: PoolSizes { weapons: 3.0, skins: 3.0, medicine: 50.0 },
            weapons: weapons
                .map(|(name, strike, roll, most)| (name.to_owned(), weapon(strike, roll, most)))
                .into(),
            skins: weapons.map(|(_, strike, ..)| (strike.to_owned(), skin.clone())).into(),
            builds: BTreeMap::new(),
            sources: Sources::default(),
        }
    }
}

impl Draft {
    /// Applies a rules file.
    ///
    /// # Errors
    ///
    /// If it cannot be read or is above 1 MB, and as for [`parse`](Self::parse).
    pub fn read(mut self, path: impl AsRef<Path>) -> Result<Self, Error> {
        settings::read(&mut self, path.as_ref())?;
        Ok(self)
    }

    /// Applies the text of a rules file.
    ///
    /// # Errors
    ///
    /// If it is not TOML, or has an unknown key or a value out of range.
    pub fn parse(mut self, text: &Text) -> Result<Self, Error> {
        settings::parse(&mut self, text)?;
        Ok(self)
    }

    /// Sets one key, such as `skins.fire.reduction`. A `*` stands for every name that the draft
    /// has so far, as in `weapons.*.max_damage`.
    ///
    /// # Errors
    ///
    /// If the key is unknown or the value is out of range.
    pub fn set(mut self, key: &str, value: &str) -> Result<Self, Error> {
        self.ensure_no_partial_wildcard(key).map_err(|it| it.within(&format!("{key}={value}")))?;
        self.set_each(key, value)?;
        Ok(self)
    }

    /// Adds a weapon of your own, or replaces one. `create` makes one for each gladiator who takes
    /// it, so it may keep state. Its weight is 1 until `weapons.NAME.weight` is set.
    ///
    /// # Errors
    ///
    /// If `name` could not be a key of a rules file.
    pub fn weapon<W: Weapon + 'static>(
        mut self,
        name: &str,
        create: impl Fn() -> W + Send + Sync + 'static,
    ) -> Result<Self, Error> {
        let create = Arc::new(move || Box::new(create()) as Box<dyn Weapon>);
        let custom = CustomWeapon { create, is_stateless: W::is_stateless() };
        let weapon = WeaponDraft { custom: Some(custom), ..WeaponDraft::default() };
        self.weapons.insert(kind_name(name, "weapon")?, weapon);
        Ok(self)
    }

    /// Adds a skin of your own, or replaces one. `wrap` wraps it around a gladiator's armour.
    /// Its weight is 1 until `skins.NAME.weight` is set.
    ///
    /// # Errors
    ///
    /// If `name` could not be a key of a rules file.
    pub fn skin<S: Shield + 'static>(
        mut self,
        name: &str,
        wrap: impl Fn(Armour) -> S + Send + Sync + 'static,
    ) -> Result<Self, Error> {
        let wrap = Arc::new(move |inner| Armour::new(wrap(inner)));
        let custom = CustomSkin { wrap, guards_one_type_alone: S::guards_one_type_alone() };
        let skin = SkinDraft { custom: Some(custom), ..SkinDraft::default() };
        self.skins.insert(kind_name(name, STRIKE_TYPE)?, skin);
        Ok(self)
    }

    /// Checks the keys against each other.
    ///
    /// # Errors
    ///
    /// If the luck shares exceed 99, a starting weapon or skin is unknown, a new kind lacks a key, a
    /// pool has nothing to hold, or there are too many kinds.
    pub fn finish(&self) -> Result<Rules, Error> {
        super::validate::finish(self)
    }

    /// Has `notify` called, on whichever thread plays it, when a tournament without `max_rounds`
    /// has gone on for very long.
    pub(crate) fn on_long_run(self, notify: fn(rounds: u64)) -> Self {
        Self { on_long_run: Some(notify), ..self }
    }

    /// Applies rules in their serialized form, as a record holds them.
    pub(crate) fn parse_json(mut self, rules: &serde_json::Value) -> Result<Self, Problem> {
        settings::parse_json(&mut self, rules)?;
        Ok(self)
    }
}
