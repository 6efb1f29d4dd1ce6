//! Finds the files of a league's folder, each with its owner and side.

use std::io;
use std::path::{Path, PathBuf};

use super::file_name::{NamedSide, Submission};
use crate::duel::Side;
use crate::input::tidy;

pub(super) const MAX_FILES: usize = 20_000;
/// It also ends a circle of links.
const MAX_DEPTH: usize = 5;
/// Beside names that start with a dot, these are hidden where they come from.
const HIDDEN: [&str; 3] = ["__macosx", "thumbs.db", "desktop.ini"];

/// A file, and what its path says of it.
pub(super) struct Found {
    pub path: PathBuf,
    /// The entrant's name, and the number that a course platform gave it.
    pub owner: Option<(String, String)>,
    pub side: Result<Side, String>,
    pub names_both_sides: bool,
}

/// Adds the files of `folder` in the order of their names. They are all the `owner`'s, if it has one.
pub(super) fn walk(
    folder: &Path,
    owner: Option<&(String, String)>,
    depth: usize,
    is_skipped: &dyn Fn(&Path) -> bool,
    found: &mut Vec<Found>,
) -> io::Result<()> {
    let paths = folder.read_dir()?.take(2 * MAX_FILES).map(|entry| Ok(entry?.path()));
    let mut paths = paths.collect::<io::Result<Vec<_>>>()?;
    paths.sort();
    for path in paths {
        let name = tidy(&path.file_name().unwrap_or_default().to_string_lossy());
        // Word keeps `~$orc.docx` beside an open document, and other editors an `orc.txt~`.
        let is_hidden = name.starts_with('.') || name.starts_with("~$") || name.ends_with('~');
        if found.len() > MAX_FILES {
            break;
        } else if is_hidden || HIDDEN.contains(&&*name.to_lowercase()) || is_skipped(&path) {
            continue;
        }
        let submission = Submission::parse(&name).filter(|_| owner.is_none());
        let submitter = submission.as_ref().map(|it| (tidy(it.name), it.id.to_owned()));
        let owner = owner.cloned().or(submitter.filter(|(name, _)| !name.is_empty()));
        if !path.is_dir() {
            found.push(Found::new(path, submission.map_or(&name, |it| it.file), owner));
            continue;
        }
        let (owner, before) = (owner.unwrap_or((name, String::new())), found.len());
        let walked = match depth {
            MAX_DEPTH => Err(io::Error::other(format!("it is more than {MAX_DEPTH} folders deep"))),
            _ => walk(&path, Some(&owner), depth + 1, is_skipped, found),
        };
        let why = match walked {
            Err(cause) => format!("cannot read this folder: {cause}"),
            Ok(()) if depth == 0 && found.len() == before => "the folder is empty".to_owned(),
            Ok(()) => continue,
        };
        found.push(Found { path, owner: Some(owner), side: Err(why), names_both_sides: false });
    }
    Ok(())
}

impl Found {
    fn new(path: PathBuf, name: &str, owner: Option<(String, String)>) -> Self {
        let named = NamedSide::find(name);
        let before = named.as_ref().map(|named| named.before).filter(|before| !before.is_empty());
        let side = match &named {
            // Reading a pipe would wait for ever.
            _ if !path.is_file() => Err("it is not an ordinary file".to_owned()),
            None => Err("its name has no side: it needs the word `orc` or `knight`".to_owned()),
            Some(named) => Ok(named.side),
        };
        let owner = owner.or(before.map(|name| (name.to_owned(), String::new())));
        Self { path, owner, side, names_both_sides: named.is_some_and(|named| named.is_ambiguous) }
    }
}
