//! The varied keys and the grid of points that they span.

use std::collections::HashSet;
use std::fmt;

use serde::{Deserialize, Serialize, Serializer};

use crate::agency::Engine;
use crate::dome::Rules;
use crate::input::{Error, Problem, number, printable, spelling};

/// The one key that is not a rule.
pub const GLADIATORS: &str = "gladiators";
const MOST_POINTS: usize = 100_000;

/// Every combination of the axes' levels, with the first axis changing slowest.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Grid(Vec<Axis>);

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
struct Axis {
    key: String,
    #[serde(rename = "values")]
    levels: Vec<Level>,
}

/// One value of a varied key.
#[derive(Debug, Clone, PartialEq, Deserialize)]
#[serde(untagged)]
pub enum Level {
    Number(f64),
    Text(String),
}

impl Grid {
    /// Reads flags such as `KEY=a,b,c` and `KEY=10..40:5`.
    pub fn parse(flags: &[String]) -> Result<Self, Error> {
        let mut grid = Self::default();
        for flag in flags {
            let origin = format!("--vary {flag}");
            let axis = Axis::parse(flag, MOST_POINTS / grid.points(), &origin)?;
            if grid.varies(&axis.key) {
                let problem = Problem::new(format!("`{}` is varied twice", axis.key));
                let help = "give all its values in one list".to_owned();
                return Err(problem.help(help).within(&origin).into());
            }
            grid.0.push(axis);
        }
        Ok(grid)
    }

    pub fn keys(&self) -> impl Iterator<Item = &str> {
        self.0.iter().map(|axis| axis.key.as_str())
    }

    pub fn varies(&self, key: &str) -> bool {
        self.keys().any(|varied| varied == key)
    }

    pub fn points(&self) -> usize {
        self.0.iter().fold(1, |points, axis| points.saturating_mul(axis.levels.len()))
    }

    /// Each key with its level at a point.
    pub fn at(&self, point: usize) -> impl Iterator<Item = (&str, &Level)> {
        self.0.iter().scan(self.points(), move |stride, axis| {
            *stride /= axis.levels.len();
            Some((axis.key.as_str(), &axis.levels[point / *stride % axis.levels.len()]))
        })
    }

    /// Whether a grid that was read back is one that `parse` could have made.
    pub(super) fn is_valid(&self) -> bool {
        let is_printable = |text: &str| text == printable(text);
        let is_valid = |level: &Level| is_printable(&level.to_string());
        (1..=MOST_POINTS).contains(&self.points())
            && self.0.iter().all(|axis| is_printable(&axis.key) && axis.levels.iter().all(is_valid))
    }
}

impl Axis {
    /// `room` is how many levels still fit under the limit on points.
    fn parse(flag: &str, room: usize, origin: &str) -> Result<Self, Error> {
        let refuse = |problem: Problem| Error::from(problem.within(origin));
        let Some((key, list)) = flag.split_once('=') else {
            let help = "write KEY=a,b,c or KEY=10..40:5".to_owned();
            return Err(refuse(Problem::new("there is no `=`").help(help)));
        };
        let parts: Vec<_> = key.split('.').map(|part| unquoted(part).to_lowercase()).collect();
        let key = parts.join(".");
        if key != GLADIATORS && (key == "n" || spelling::nearest(&key, [GLADIATORS]).is_some()) {
            let help = format!("did you mean `{GLADIATORS}`?");
            return Err(refuse(Problem::new(format!("unknown key `{key}`")).help(help)));
        }
        // "even" is a valid roll, name and description, and is no number.
        let takes_text = Rules::draft().set(&key, "even").is_ok();

        let mut levels = Vec::new();
        for item in list.split(',').map(unquoted) {
            if item.is_empty() {
                return Err(refuse(Problem::new("a value is missing")));
            } else if takes_text {
                levels.push(Level::Text(printable(item)));
            } else if item.contains("..") {
                let numbers = range(item, room - levels.len()).map_err(refuse)?;
                levels.extend(numbers.map(Level::Number));
            } else {
                if key != GLADIATORS {
                    // The rules say best what is wrong with a key or a value.
                    drop(Rules::draft().set(&key, item)?);
                }
                levels.push(Level::Number(listed_number(item).map_err(refuse)?));
            }
            if levels.len() > room {
                return Err(refuse(too_many_points()));
            }
        }
        let axis = Self { key, levels };
        axis.check().map_err(refuse)?;
        Ok(axis)
    }

    fn check(&self) -> Result<(), Problem> {
        let mut seen = HashSet::new();
        for level in &self.levels {
            if !seen.insert(level.to_string().to_lowercase()) {
                return Err(Problem::new(format!("the value {level} comes twice")));
            }
            if let (GLADIATORS, Level::Number(count)) = (self.key.as_str(), level) {
                number::within(*count, 1..=Engine::Packed.limit().into()).map_err(Problem::new)?;
            }
        }
        Ok(())
    }
}

fn unquoted(text: &str) -> &str {
    let text = text.trim();
    let inside = |quote| text.strip_prefix(quote)?.strip_suffix(quote);
    inside('"').or_else(|| inside('\'')).unwrap_or(text)
}

fn too_many_points() -> Problem {
    let limit = number::grouped(MOST_POINTS as u64);
    Problem::new(format!("the study is above the limit of {limit} points"))
        .help("take larger steps, or vary fewer keys at once".to_owned())
}

fn decimal(text: &str) -> Result<f64, Problem> {
    // Adding zero takes the sign off a negative zero.
    number::decimal(text.trim().trim_end_matches('%')).map(|read| read + 0.0).map_err(Problem::new)
}

fn listed_number(item: &str) -> Result<f64, Problem> {
    if item.len() == 3 && item.starts_with('0') && item.bytes().all(|byte| byte.is_ascii_digit()) {
        let problem = Problem::new(format!("`{item}` looks like the end of a larger number"));
        return Err(problem.help("commas separate the values; write 1000 or 1k".to_owned()));
    }
    decimal(item)
}

/// `FIRST..LAST` or `FIRST..LAST:STEP`, with both ends included.
fn range(item: &str, room: usize) -> Result<impl Iterator<Item = f64>, Problem> {
    let (ends, step) = item.split_once(':').unwrap_or((item, "1"));
    let parts = ends.split_once("..").filter(|(first, last)| {
        !last.starts_with('.') && [first, last, &step].iter().all(|part| !part.trim().is_empty())
    });
    let Some((first, last)) = parts else {
        let help = "write FIRST..LAST:STEP, such as 10..40:5".to_owned();
        return Err(Problem::new(format!("`{item}` is not a range")).help(help));
    };
    let (first, last) = (decimal(first)?, decimal(last.trim_start_matches('='))?);
    let step = decimal(step)?;
    if step <= 0.0 {
        return Err(Problem::new("the step must be above 0"));
    } else if last < first {
        let help = format!("did you mean {last}..{first}?");
        return Err(Problem::new(format!("the range `{item}` runs backwards")).help(help));
    }
    // Counting in units of the last decimal place makes 0.1 + 0.2 exactly 0.3.
    let places = |number: f64| number.to_string().split_once('.').map_or(0, |(_, rest)| rest.len());
    let places = places(first).max(places(last)).max(places(step)).min(15);
    let scale = 10_u64.pow(places as u32) as f64;
    let [first, last, step] = [first, last, step].map(|number| (number * scale).round());
    let steps = ((last - first) / step).floor();
    if steps.is_nan() || steps >= room as f64 {
        return Err(too_many_points());
    }
    Ok((0..=steps as u32).map(move |steps| (first + f64::from(steps) * step) / scale))
}

impl Level {
    /// As `--set` takes it, where 1.125 would be refused as a possible 1125.
    pub fn as_setting(&self) -> String {
        let text = self.to_string();
        let is_ambiguous = matches!(self, Self::Number(_)) && number::decimal(&text).is_err();
        if is_ambiguous { text + "0" } else { text }
    }
}

impl fmt::Display for Level {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Number(number) => number.fmt(f),
            Self::Text(text) => text.fmt(f),
        }
    }
}

impl Serialize for Level {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match *self {
            Self::Number(number) if number == number as u64 as f64 => {
                serializer.serialize_u64(number as u64)
            }
            Self::Number(number) => serializer.serialize_f64(number),
            Self::Text(ref text) => serializer.serialize_str(text),
        }
    }
}
