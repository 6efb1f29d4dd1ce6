//! Reads a value as what its key takes.

use std::ops::RangeInclusive;

use crate::dome::Roll;
use crate::input::{Problem, folded, number, spelling, tidy};

pub const LARGEST: u64 = 1_000_000_000;
const LONGEST_DESCRIPTION: usize = 120;

#[derive(Clone, Copy)]
pub enum Value<'a> {
    Number(f64),
    Text(&'a str),
    /// The start of a table, whose keys follow one by one.
    Table,
    /// What no key takes, such as "a list".
    Other(&'static str),
}

pub enum Fault {
    /// The last part of the key is at fault.
    Key(Problem),
    Value(Problem),
    /// Every later key of its kind would only say the same.
    Limit(Problem),
}

impl Fault {
    pub fn into_problem(self) -> Problem {
        let (Self::Key(problem) | Self::Value(problem) | Self::Limit(problem)) = self;
        problem
    }
}

/// A value with the key it is meant for.
#[derive(Clone, Copy)]
pub struct Setting<'a> {
    pub key: &'a str,
    pub value: Value<'a>,
}

impl<'a> Setting<'a> {
    fn refuse(self, why: impl std::fmt::Display) -> Problem {
        Problem::new(format!("bad value for `{}`: {why}", self.key))
    }

    fn expected(self, wanted: &str) -> Fault {
        let found = match self.value {
            Value::Number(_) => "a number",
            Value::Text(_) => "text",
            Value::Table => "a table",
            Value::Other(what) => what,
        };
        Fault::Value(self.refuse(format_args!("it takes {wanted}, not {found}")))
    }

    pub fn table(self, example: &str) -> Result<(), Fault> {
        if matches!(self.value, Value::Table) {
            return Ok(());
        }
        let help = format!("name one of its keys, such as `{}.{example}`", self.key);
        Err(Fault::Key(Problem::new(format!("`{}` is a table of rules", self.key)).help(help)))
    }

    pub fn text(self) -> Result<&'a str, Fault> {
        match self.value {
            Value::Text(text) => Ok(text),
            _ => Err(self.expected("text in quotes")),
        }
    }

    fn number(self) -> Result<f64, Fault> {
        match self.value {
            Value::Number(number) => Ok(number),
            Value::Text(text) => {
                number::decimal(text).map_err(|why| Fault::Value(self.refuse(why)))
            }
            _ => Err(self.expected("a number")),
        }
    }

    pub fn whole(self, range: RangeInclusive<u64>) -> Result<u64, Fault> {
        number::within(self.number()?, range).map_err(|why| Fault::Value(self.refuse(why)))
    }

    pub fn percent(mut self, most: u64) -> Result<u8, Fault> {
        if let Value::Text(text) = self.value {
            self.value = Value::Text(text.trim().strip_suffix('%').unwrap_or(text));
        }
        Ok(self.whole(0..=most)? as u8)
    }

    pub fn quantity(self) -> Result<f64, Fault> {
        // Where fractions are allowed, `1.125` is one, as it is in a rules file.
        let plain = match self.value {
            Value::Text(text) => text.parse().ok().filter(|number: &f64| number.is_finite()),
            _ => None,
        };
        let quantity = plain.map_or_else(|| self.number(), Ok)?;
        number::within(quantity.floor(), 0..=LARGEST).map_err(|_| {
            let most = number::grouped(LARGEST);
            let shown = format!("{quantity:?}");
            let shown = shown.trim_end_matches(".0");
            Fault::Value(self.refuse(format_args!("{shown} is outside the limits of 0 to {most}")))
        })?;
        // Without the sign of a negative zero.
        Ok(quantity.abs())
    }

    pub fn roll(self) -> Result<Roll, Fault> {
        let name = folded(self.text()?).replace([' ', '_'], "-");
        Roll::ALL.into_iter().find(|roll| roll.name() == name).ok_or_else(|| {
            let advice = spelling::advice(&name, Roll::ALL.map(Roll::name));
            Fault::Value(self.refuse(format_args!("there is no roll `{name}`")).help(advice))
        })
    }

    pub fn description(self) -> Result<String, Fault> {
        let description = tidy(self.text()?);
        if (1..=LONGEST_DESCRIPTION).contains(&description.chars().count()) {
            return Ok(description);
        }
        Err(Fault::Value(
            self.refuse(format_args!("it takes 1 to {LONGEST_DESCRIPTION} characters")),
        ))
    }
}
