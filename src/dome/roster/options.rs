//! How to read a sheet that was not written for us.

use super::columns::ALL;
use crate::input::{folded, spelling};

#[derive(Debug, Clone, Default)]
pub struct RosterOptions {
    /// In the order given. Every one for `name` is joined into it; of the others the last counts.
    pub columns: Vec<ColumnMapping>,
    /// `None` refuses a name that is taken.
    pub duplicates: Option<Duplicates>,
}

/// One of our columns, and the header under which the sheet has it.
#[derive(Debug, Clone)]
pub struct ColumnMapping {
    pub column: &'static str,
    pub header: String,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
pub enum Duplicates {
    /// Call a second Anna "Anna (2)"
    Number,
    /// Keep only the first row of each name
    Drop,
}

impl RosterOptions {
    /// The headers given for one of our columns.
    pub(super) fn headers_for(&self, column: &str) -> impl Iterator<Item = &str> {
        let given = self.columns.iter().filter(move |mapping| mapping.column == column);
        given.map(|mapping| mapping.header.as_str())
    }
}

impl std::str::FromStr for ColumnMapping {
    type Err = String;

    /// Reads `health=hp`.
    fn from_str(text: &str) -> Result<Self, String> {
        let parts = text.split_once('=').filter(|(_, header)| !header.trim().is_empty());
        let (column, header) = parts.ok_or("write COLUMN=HEADER, such as health=hp")?;
        let find = |title: &str| ALL.into_iter().find(|known| *known == folded(title));
        match (find(column), find(header)) {
            (Some(column), _) => Ok(Self { column, header: header.to_owned() }),
            (None, Some(ours)) => Err(format!("our column comes first: write {ours}={column}")),
            (None, None) => {
                Err(format!("a roster has no `{column}`; {}", spelling::advice(column, ALL)))
            }
        }
    }
}
