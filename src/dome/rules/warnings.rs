//! What is legal in rules, but looks like a mistake.

use super::{Draft, Rules};
use crate::input::{Problem, settings, spelling};

pub fn of(draft: &Draft, rules: &Rules) -> Vec<Problem> {
    let of_names = partial_wildcards(draft).chain(useless_skins(draft, rules));
    of_names.chain(misspelt_strikes(draft, rules)).chain(misspelt_builds(draft)).collect()
}

/// A flag may name a new weapon or skin `f*`, but more likely meant it as a pattern.
fn partial_wildcards(draft: &Draft) -> impl Iterator<Item = Problem> {
    let weapons = draft.weapons.keys().map(|name| ("weapons", "weapon", name));
    let kinds = weapons.chain(draft.skins.keys().map(|name| ("skins", "strike type", name)));
    kinds.filter(|(table, _, name)| was_meant_as_a_pattern(draft, table, name)).map(
        |(table, noun, name)| {
            let problem = Problem::new(format!("this makes a new {noun} `{name}`"));
            draft.sources.locate(
                &format!("{table}.{name}"),
                problem.help(settings::ONLY_WHOLE_NAMES.to_owned()),
            )
        },
    )
}

fn was_meant_as_a_pattern(draft: &Draft, table: &str, name: &str) -> bool {
    settings::is_partial_wildcard(name) && draft.sources.is_flag(&format!("{table}.{name}"))
}

/// A new skin that no weapon strikes is legal, but more likely misspelt.
fn useless_skins(draft: &Draft, rules: &Rules) -> Vec<Problem> {
    let strikes: Option<Vec<_>> =
        rules.weapons.iter().map(|kind| Some(kind.configured()?.strike)).collect();
    let Some(strikes) = strikes else { return Vec::new() };
    let useless = rules.skins.iter().filter(|skin| {
        skin.weight > 0
            && skin.is_configured()
            && !strikes.contains(&skin.name)
            && !was_meant_as_a_pattern(draft, "skins", skin.name)
            && draft.sources.contains(&format!("skins.{}", skin.name))
    });
    let warn = |name: &str| {
        let near = spelling::nearest(name, strikes.iter().copied());
        let problem =
            Problem::new(format!("no weapon makes `{name}` strikes, so this skin stops nothing"));
        draft.sources.locate(
            &format!("skins.{name}"),
            problem.help(near.map(|near| format!("did you mean `{near}`?"))),
        )
    };
    useless.map(|skin| warn(skin.name)).collect()
}

/// A strike that no skin stops is likely misspelt too, if a skin is named almost like it.
fn misspelt_strikes(draft: &Draft, rules: &Rules) -> Vec<Problem> {
    let warnings = rules.weapons.iter().filter_map(|weapon| {
        let strike = weapon.configured()?.strike;
        let near = spelling::nearest(strike, rules.skin_names()).filter(|&skin| skin != strike)?;
        // Short words are near one another by chance, as `ice` is to `fire`.
        let is_typo = strsim::osa_distance(strike, near) <= near.chars().count().div_ceil(5);
        let add = format!("add `[skins.{}]` with a `reduction`", settings::table_key(strike));
        let help =
            if is_typo { format!("did you mean `{near}`? If it is new, {add}") } else { add };
        let problem = Problem::new(format!("no skin stops `{strike}` strikes")).help(help);
        Some(draft.sources.locate(&format!("weapons.{}.strike", weapon.name), problem))
    });
    warnings.collect()
}

/// Any name makes a new build, so a flag that misspells a file's build would change nothing.
fn misspelt_builds(draft: &Draft) -> impl Iterator<Item = Problem> {
    let named = |is_from_a_file| {
        let builds = draft.builds.iter();
        builds.filter(move |(_, it)| it.is_from_a_file == is_from_a_file).map(|(name, _)| &**name)
    };
    named(false).filter_map(move |name| {
        let near = spelling::nearest(name, named(true))?;
        let problem = Problem::new(format!("this makes a new build `{name}`"))
            .help(format!("did you mean `{near}`?"));
        Some(draft.sources.locate(&format!("builds.{name}."), problem))
    })
}
