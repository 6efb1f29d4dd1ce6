//! Checks one row's cells against the rules.

use super::Entry;
use crate::agency::Engine;
use crate::dome::{FULL_HEALTH, Rules};
use crate::input::cells::Cell;
use crate::input::{Problem, Text, folded, number, spelling, tidy};

/// The cells of one row. An empty cell means the default.
#[derive(Default)]
pub struct Row<'a> {
    pub name: Cell<'a>,
    pub health: Cell<'a>,
    pub weapon: Cell<'a>,
    pub skins: Cell<'a>,
    pub count: Cell<'a>,
    pub build: Cell<'a>,
    pub team: Cell<'a>,
}

/// What is wrong with a row. It is put into words only if it is among the first few.
pub enum RowError<'r> {
    Nameless,
    Number { column: &'static str, cell: &'r Cell<'r>, why: String },
    Weapon,
    Skin(&'r str),
    Build,
}

impl Row<'_> {
    pub fn entry(&self, rules: &Rules) -> Result<Entry, RowError<'_>> {
        let name = tidy(&self.name.text);
        if name.is_empty() {
            return Err(RowError::Nameless);
        }
        let count = whole_number("count", &self.count, "", Engine::Packed.limit().into())?;
        let health = whole_number("health", &self.health, "%", FULL_HEALTH.into())?;
        let weapon = (!self.weapon.text.is_empty())
            .then(|| find_kind(&self.weapon.text, rules.weapon_names()).ok_or(RowError::Weapon));
        let weapon = weapon.transpose()?;
        let mut skins = Vec::with_capacity(self.skins().count());
        for skin in self.skins() {
            skins.push(find_kind(skin, rules.skin_names()).ok_or(RowError::Skin(skin))?);
        }
        let health = health.map(|health| health as u8);
        let build = self.build(health, rules)?;
        // Without a build, full health says no more than an empty cell.
        let health = health.filter(|&health| build.is_some() || health != FULL_HEALTH);
        // Kept without teams too, for a study that varies the rule.
        let team = Some(tidy(&self.team.text)).filter(|team| !team.is_empty());
        let group = Entry::group(name, count.unwrap_or(1) as u32);
        Ok(Entry { health, weapon, skins, build, team, ..group })
    }

    fn build(
        &self,
        health: Option<u8>,
        rules: &Rules,
    ) -> Result<Option<&'static str>, RowError<'_>> {
        if rules.builds.is_empty() || self.build.text.is_empty() {
            return Ok(None);
        }
        let name = find_kind(&self.build.text, rules.build_names()).ok_or(RowError::Build)?;
        let build = rules.builds.iter().find(|build| build.name == name);
        match (health, build.and_then(|build| build.max_health)) {
            (Some(health), Some(most)) if health > most => {
                let why = format!("{health} is above the max_health {most} of the build `{name}`");
                Err(RowError::Number { column: "health", cell: &self.health, why })
            }
            _ => Ok(Some(name)),
        }
    }

    /// Whether it has anything but a name.
    pub fn has_more_than_a_name(&self) -> bool {
        [&self.health, &self.weapon, &self.skins, &self.count]
            .iter()
            .any(|cell| !cell.text.is_empty())
    }

    /// The most memory that its entry can take beside itself.
    pub fn heap_bytes(&self) -> usize {
        self.name.text.len() + self.team.text.len() + self.skins().count() * size_of::<&str>()
    }

    fn skins(&self) -> impl Iterator<Item = &str> {
        self.skins.text.split([' ', '\t', '\n', ',', ';']).filter(|skin| !skin.is_empty())
    }

    pub fn explain(&self, error: RowError<'_>, rules: &Rules, text: &Text) -> Problem {
        match error {
            RowError::Nameless => Problem::new("this row has no name")
                .at(text, text.line_around(self.name.span.start)),
            RowError::Number { column, cell, why } => {
                Problem::new(format!("bad {column}: {why}")).at(text, cell.span.clone())
            }
            RowError::Weapon => Problem::new(format!("unknown weapon `{}`", self.weapon.text))
                .help(spelling::advice(&self.weapon.text, rules.weapon_names()))
                .at(text, self.weapon.span.clone()),
            RowError::Build => Problem::new(format!("unknown build `{}`", self.build.text))
                .help(spelling::advice(&self.build.text, rules.build_names()))
                .at(text, self.build.span.clone()),
            RowError::Skin(skin) => {
                let cell = self.skins.span.clone();
                let written = &text.content()[cell.clone()];
                let stands_alone = |&(at, _): &(usize, &str)| {
                    !written[..at].ends_with(char::is_alphanumeric)
                        && !written[at + skin.len()..].starts_with(char::is_alphanumeric)
                };
                let start =
                    written.match_indices(skin).find(stands_alone).map(|(at, _)| cell.start + at);
                Problem::new(format!("unknown skin `{skin}`"))
                    .help(spelling::advice(skin, rules.skin_names()))
                    .at(text, start.map_or(cell, |start| start..start + skin.len()))
            }
        }
    }
}

fn whole_number<'r>(
    column: &'static str,
    cell: &'r Cell<'_>,
    unit: &str,
    most: u64,
) -> Result<Option<u64>, RowError<'r>> {
    if cell.text.is_empty() {
        return Ok(None);
    }
    let digits = cell.text.strip_suffix(unit).unwrap_or(&cell.text);
    number::whole(digits, 1..=most).map(Some).map_err(|why| RowError::Number { column, cell, why })
}

/// The rules' own spelling of a weapon, skin or build.
pub fn find_kind(
    cell: &str,
    mut names: impl Iterator<Item = &'static str> + Clone,
) -> Option<&'static str> {
    names.clone().find(|&name| name.eq_ignore_ascii_case(cell)).or_else(|| {
        let cell = folded(cell);
        names.find(|&name| name == cell)
    })
}
