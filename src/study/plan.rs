//! A study whose every point has been checked, and how to set each one up.

use super::design::{Group, gladiators_at};
use super::{Design, Effort, Error, Grid};
use crate::agency::{Engine, Settings, Stop};
use crate::dome::{Draft, Entry, Roster, Rules, Tournament};
use crate::input::{self, Problem, number, spelling};

/// The one key that can be varied and is not a rule.
pub const GLADIATORS: &str = "gladiators";
/// The rule that keeps everyone to the weapon they came with, and leaves all luck as it was.
pub const NO_SWAPPING: (&str, &str) = ("pools.weapons", "0");
const DEFAULT_TRIAL_SIZE: u32 = 20;

/// Who fights.
pub enum Entrants {
    Roster(Roster),
    /// One equal group for each weapon, of this many gladiators in all.
    WeaponTrial(Option<u32>),
}

pub struct Plan {
    pub design: Design,
    draft: Draft,
    entrants: Entrants,
}

impl Plan {
    /// Checks every point. `choose_entrants` is shown the first one's rules.
    pub fn new(
        seed: u64,
        effort: Effort,
        grid: Grid,
        draft: Draft,
        choose_entrants: impl FnOnce(&Rules) -> Result<Entrants, input::Error>,
    ) -> Result<Self, Error> {
        let entrants = choose_entrants(&rules_at(&draft, &grid, 0)?)?;
        entrants.check(&grid)?;
        let compares_weapons = matches!(entrants, Entrants::WeaponTrial(_));
        let draft = if compares_weapons { draft.set(NO_SWAPPING.0, NO_SWAPPING.1)? } else { draft };

        let rules = rules_at(&draft, &grid, 0)?;
        let roster = entrants.roster(&rules, gladiators_at(&grid, 0))?;
        let design = Design {
            seed,
            effort,
            grid,
            rules: serde_json::to_value(&rules).expect("rules have only text keys"),
            gladiators: roster.len(),
            compares_weapons,
            groups: roster.entries().iter().map(Group::from).collect(),
            weapons: rules.weapon_names().map(str::to_owned).collect(),
        };
        let plan = Self { design, draft, entrants };
        plan.check_points()?;
        Ok(plan)
    }

    pub fn tournament(&self, point: usize) -> Result<Tournament, input::Error> {
        let rules = rules_at(&self.draft, &self.design.grid, point)?;
        let roster = self.entrants.roster(&rules, gladiators_at(&self.design.grid, point))?;
        Tournament::new(rules, roster)
    }

    fn check_points(&self) -> Result<(), Error> {
        let Design { grid, weapons, compares_weapons, .. } = &self.design;
        for point in 0..grid.points() {
            rules_at(&self.draft, grid, point)?;
            if *compares_weapons {
                group_size(self.design.gladiators_at(point), weapons.len() as u32)?;
            }
        }
        // All points have the same kinds of gear, so checking the largest checks the roster and the
        // memory for all. With a stop already requested, no gladiator is created.
        let largest = (0..grid.points()).max_by_key(|&point| self.design.gladiators_at(point));
        let stop = Stop::new();
        stop.request();
        let settings = Settings::new(0).engine(Engine::Packed).threads(1).stop_on(&stop);
        match self.tournament(largest.unwrap_or(0))?.start(&settings) {
            Ok(_) | Err(crate::agency::Error::Stopped { .. }) => Ok(()),
            Err(error) => Err(error.into()),
        }
    }
}

/// Reads the flags of `--vary`, whose keys are the rules of `draft` and `gladiators`.
pub fn parse_grid(
    flags: &[String],
    draft: &Draft,
    warn: &mut dyn FnMut(Problem),
) -> Result<Grid, input::Error> {
    let check = |key: &str, value: &str| {
        let problem = if key == GLADIATORS {
            let Err(why) = number::whole(value, 1..=Engine::Packed.limit().into()) else {
                return Ok(());
            };
            Problem::new(why)
        } else if key == "n" || spelling::nearest(key, [GLADIATORS]).is_some() {
            Problem::new(format!("unknown key `{key}`"))
                .help(format!("did you mean `{GLADIATORS}`?"))
        } else {
            return draft.clone().set(key, value).map(drop);
        };
        Err(problem.within(&format!("--vary {key}={value}")).into())
    };
    Grid::parse(flags, &check, warn)
}

fn rules_at(draft: &Draft, grid: &Grid, point: usize) -> Result<Rules, input::Error> {
    let mut rules = grid.at(point).filter(|&(key, _)| key != GLADIATORS);
    rules
        .try_fold(draft.clone(), |draft, (key, level)| draft.set(key, &level.as_setting()))?
        .finish()
}

impl Entrants {
    fn check(&self, grid: &Grid) -> Result<(), Problem> {
        let (message, help) = match self {
            Self::Roster(roster) if !roster.entries().is_empty() && grid.varies(GLADIATORS) => (
                "--vary gladiators cannot go with --roster, which says who fights",
                "drop one of them",
            ),
            Self::WeaponTrial(_) if grid.varies(NO_SWAPPING.0) => (
                "--vary pools.weapons cannot go with --compare weapons, which empties that pool",
                "drop one of them",
            ),
            _ => return Ok(()),
        };
        Err(Problem::new(message).help(help.to_owned()))
    }

    fn roster(&self, rules: &Rules, varied: Option<u32>) -> Result<Roster, Problem> {
        match self {
            Self::Roster(roster) => Ok(varied.map_or_else(|| roster.clone(), Roster::generated)),
            Self::WeaponTrial(given) => {
                let weapons = rules.weapon_names().count() as u32;
                let gladiators =
                    varied.or(*given).unwrap_or(DEFAULT_TRIAL_SIZE.next_multiple_of(weapons));
                let size = group_size(gladiators, weapons)?;
                let group = |weapon: &'static str| Entry {
                    weapon: Some(weapon),
                    ..Entry::group(weapon.to_owned(), size)
                };
                Ok(Roster::of_entries(rules.weapon_names().map(group).collect()))
            }
        }
    }
}

fn group_size(gladiators: u32, weapons: u32) -> Result<u32, Problem> {
    if gladiators.is_multiple_of(weapons) {
        return Ok(gladiators / weapons);
    }
    let more = gladiators.next_multiple_of(weapons);
    let choices = match more - weapons {
        0 => more.to_string(),
        fewer => format!("{fewer} or {more}"),
    };
    let message = format!("{weapons} weapons cannot have equal groups in a crowd of {gladiators}");
    Err(Problem::new(message).help(format!("--compare weapons would take {choices} gladiators")))
}
