//! The checks that involve more than one key, which turn a draft into rules.

use super::draft::{Draft, SkinDraft, WeaponDraft};
use super::keys::{LUCK_KEYS, too_many};
use super::{
    ConfiguredWeapon, Kind, Luck, MOST_STRIKE_TYPES, MOST_WEAPONS, Rules, SkinDefinition,
    WeaponDefinition, build, warnings,
};
use crate::dome::intern::intern;
use crate::dome::weapon::WeaponStats;
use crate::input::{Error, Problem, Problems, settings, spelling};

pub fn finish(draft: &Draft) -> Result<Rules, Error> {
    let mut problems = Problems::default();
    let weapons = draft.weapons.iter().filter_map(|(name, weapon)| {
        let definition = problems.absorb(weapon_definition(draft, name, weapon))?;
        Some(Kind { name: intern(name), weight: weapon.weight.unwrap_or(1), definition })
    });
    let weapons = weapons.collect();
    let skins = draft.skins.iter().filter_map(|(name, skin)| {
        let definition = problems.absorb(skin_definition(draft, name, skin))?;
        Some(Kind { name: intern(name), weight: skin.weight.unwrap_or(1), definition })
    });
    let mut rules = Rules {
        starting_weapon: "",
        basic_shield: draft.basic_shield,
        stalemate_rounds: draft.stalemate_rounds,
        max_rounds: draft.max_rounds,
        on_long_run: draft.on_long_run,
        teams: draft.teams,
        luck: draft.luck,
        pools: draft.pools,
        weapons,
        skins: skins.collect(),
        builds: Vec::new(),
        warnings: Vec::new(),
    };
    conflicts(draft, &rules).for_each(|problem| problems.add(|| problem));
    rules.builds = build::finish(draft, &rules, &mut problems);
    problems.into_result()?;
    rules.starting_weapon = intern(&draft.starting_weapon);
    rules.warnings = warnings::of(draft, &rules);
    Ok(rules)
}

fn weapon_definition(
    draft: &Draft,
    name: &str,
    weapon: &WeaponDraft,
) -> Result<WeaponDefinition, Error> {
    if let Some(custom) = &weapon.custom {
        return Ok(WeaponDefinition::Custom(custom.clone()));
    }
    let (Some(strike), Some(roll), Some(max_damage)) =
        (&weapon.strike, weapon.roll, weapon.max_damage)
    else {
        let keys = [
            ("`strike`", weapon.strike.is_none()),
            ("`roll`", weapon.roll.is_none()),
            ("`max_damage`", weapon.max_damage.is_none()),
        ];
        let missing: Vec<_> =
            keys.iter().filter(|(_, missing)| *missing).map(|(key, _)| *key).collect();
        return Err(incomplete(draft, "weapon", name, &missing.join(", "), draft.weapons.keys()));
    };
    let (strike, description) = (intern(strike), weapon.description.as_deref().map(intern));
    let stats = WeaponStats::new(name, strike, max_damage, description);
    Ok(WeaponDefinition::Configured(ConfiguredWeapon {
        strike,
        roll,
        max_damage,
        description,
        stats,
    }))
}

fn skin_definition(draft: &Draft, name: &str, skin: &SkinDraft) -> Result<SkinDefinition, Error> {
    match (&skin.custom, skin.reduction) {
        (Some(custom), _) => Ok(SkinDefinition::Custom(custom.clone())),
        (None, Some(reduction)) => Ok(SkinDefinition::Configured { reduction }),
        (None, None) => Err(incomplete(draft, "skin", name, "`reduction`", draft.skins.keys())),
    }
}

/// A new kind with keys missing is often an old one misspelt.
fn incomplete<'a>(
    draft: &Draft,
    noun: &str,
    name: &str,
    missing: &str,
    names: impl Iterator<Item = &'a String>,
) -> Error {
    let others = names.map(String::as_str).filter(|&other| other != name);
    let near = spelling::nearest(name, others).map(|other| format!("did you mean `{other}`?"));
    let help = name.contains('*').then(|| settings::ONLY_WHOLE_NAMES.to_owned()).or(near);
    let help = help.unwrap_or_else(|| format!("`ultradome rules` shows how a {noun} is written"));
    let problem = Problem::new(format!("the new {noun} `{name}` lacks {missing}")).help(help);
    draft.sources.locate(&format!("{noun}s.{name}"), problem).into()
}

fn conflicts(draft: &Draft, rules: &Rules) -> impl Iterator<Item = Problem> {
    let too_much_luck = luck_above_limit(draft.luck, "").map(|problem| {
        let largest = LUCK_KEYS.into_iter().zip(draft.luck.shares()).max_by_key(|key| key.1);
        draft.sources.locate(&format!("luck.{}", largest.map_or("", |key| key.0)), problem)
    });
    let start = &draft.starting_weapon;
    let no_starting_weapon = (!draft.weapons.contains_key(start)).then(|| {
        let advice = spelling::advice(start, draft.weapons.keys().map(String::as_str));
        let problem = Problem::new(format!("the starting_weapon `{start}` does not exist"));
        draft.sources.locate("starting_weapon", problem.help(advice))
    });
    let nothing_to_draw = |pool: &str, size: f64, all_zero: bool| {
        (size > 0.0 && all_zero).then(|| {
            let problem =
                Problem::new(format!("the pool of {pool} is not empty, but every weight is 0"));
            draft.sources.locate(
                &format!("{pool}."),
                problem.help(format!("set pools.{pool} to 0, or give a kind some weight")),
            )
        })
    };
    let is_zero = |weight: Option<u32>| weight == Some(0);
    let strike_types = rules.strike_types().len().max(rules.skins.len());
    [
        too_much_luck,
        no_starting_weapon,
        nothing_to_draw(
            "weapons",
            draft.pools.weapons,
            draft.weapons.values().all(|kind| is_zero(kind.weight)),
        ),
        nothing_to_draw(
            "skins",
            draft.pools.skins,
            draft.skins.values().all(|kind| is_zero(kind.weight)),
        ),
        (rules.weapons.len() > MOST_WEAPONS).then(|| too_many(MOST_WEAPONS, "weapons")),
        (strike_types > MOST_STRIKE_TYPES).then(|| too_many(MOST_STRIKE_TYPES, "strike types")),
    ]
    .into_iter()
    .flatten()
}

pub fn luck_above_limit(luck: Luck, whose: &str) -> Option<Problem> {
    let (Luck { medicine, weapon, skin }, total, most) = (luck, luck.total(), Luck::MOST);
    let sum = format!("{total} (medicine {medicine} + weapon {weapon} + skin {skin})");
    let message = format!("the luck shares{whose} add up to {sum}, above the limit of {most}");
    (total > most).then(|| Problem::new(message))
}
