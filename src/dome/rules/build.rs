//! Builds: named kinds of gladiator, each with its own health, starting gear and luck.

use super::advice::unknown;
use super::draft::Draft;
use super::keys::LUCK_KEYS;
use super::validate::luck_above_limit;
use super::{Luck, Rules};
use crate::dome::FULL_HEALTH;
use crate::dome::intern::intern;
use crate::input::settings::{Fault, Setting};
use crate::input::{Problem, Problems, folded, spelling};

pub(super) const BUILD_KEYS: [&str; 4] = ["max_health", "weapon", "skins", "luck"];

/// What a build sets. What it leaves out comes from the rules.
#[derive(Clone)]
pub(crate) struct Build {
    pub name: &'static str,
    /// Where its health starts, and how far medicine heals it.
    pub max_health: Option<u8>,
    pub weapon: Option<&'static str>,
    /// Innermost first.
    pub skins: Vec<&'static str>,
    /// In the order of [`Luck::shares`].
    pub luck: [Option<u8>; 3],
}

impl Build {
    pub fn luck_under(&self, rules: &Rules) -> Luck {
        let [medicine, weapon, skin] = self.luck;
        Luck {
            medicine: medicine.unwrap_or(rules.luck.medicine),
            weapon: weapon.unwrap_or(rules.luck.weapon),
            skin: skin.unwrap_or(rules.luck.skin),
        }
    }

    /// The shares of luck that it sets, by key.
    pub(super) fn own_luck(&self) -> impl Iterator<Item = (&'static str, u8)> {
        LUCK_KEYS.into_iter().zip(self.luck).filter_map(|(key, share)| Some((key, share?)))
    }
}

#[derive(Clone, Default)]
pub(super) struct BuildDraft {
    max_health: Option<u8>,
    weapon: Option<String>,
    skins: Vec<String>,
    luck: [Option<u8>; 3],
    pub is_from_a_file: bool,
}

impl BuildDraft {
    pub fn apply(&mut self, rest: &[&str], setting: Setting<'_>) -> Result<(), Fault> {
        match rest {
            [] => setting.table("max_health")?,
            ["max_health"] => self.max_health = Some(setting.whole(1..=FULL_HEALTH.into())? as u8),
            ["weapon"] => self.weapon = Some(folded(setting.text()?)),
            ["skins"] => self.skins = skin_names(setting)?,
            ["luck"] => setting.table("medicine")?,
            ["luck", "medicine"] => self.luck[0] = Some(setting.percent(99)?),
            ["luck", "weapon"] => self.luck[1] = Some(setting.percent(99)?),
            ["luck", "skin"] => self.luck[2] = Some(setting.percent(99)?),
            ["luck", rest @ ..] => return Err(unknown(setting.key, rest, &LUCK_KEYS)),
            _ => return Err(unknown(setting.key, rest, &BUILD_KEYS)),
        }
        Ok(())
    }
}

/// A list, or text with spaces between the names as in a roster.
fn skin_names(setting: Setting<'_>) -> Result<Vec<String>, Fault> {
    let mut names = Vec::new();
    for item in setting.list()? {
        names.extend(item.text()?.split_whitespace().map(folded));
    }
    Ok(names)
}

/// The builds of a draft, checked against the other `rules`.
pub(super) fn finish(draft: &Draft, rules: &Rules, problems: &mut Problems) -> Vec<Build> {
    let finish_one = |(name, own): (&String, &BuildDraft)| {
        let mut refuse = |key: &str, problem| {
            problems.add(|| draft.sources.locate(&format!("builds.{name}.{key}"), problem));
        };
        let mut find = |key, noun, wanted: &str, known: Vec<&'static str>| {
            let found = known.iter().copied().find(|&known| known == wanted);
            if found.is_none() {
                let message = format!("the {noun} `{wanted}` of the build `{name}` does not exist");
                refuse(key, Problem::new(message).help(spelling::advice(wanted, known)));
            }
            found
        };
        let weapon = own.weapon.as_deref();
        let weapon =
            weapon.and_then(|it| find("weapon", "weapon", it, rules.weapon_names().collect()));
        let skins = own.skins.iter();
        let skins = skins.map_while(|it| find("skins", "skin", it, rules.skin_names().collect()));
        let (max_health, luck, skins) = (own.max_health, own.luck, skins.collect());
        let build = Build { name: intern(name), max_health, weapon, skins, luck };

        let whose = format!(" of the build `{name}`");
        if let Some((key, _)) = build.own_luck().max_by_key(|&(_, share)| share)
            && let Some(problem) = luck_above_limit(build.luck_under(rules), &whose)
        {
            refuse(&format!("luck.{key}"), problem);
        }
        build
    };
    draft.builds.iter().map(finish_one).collect()
}
