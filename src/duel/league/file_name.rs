//! What the name of a file or folder says: whose it is, and for which side.

use std::ffi::OsStr;
use std::ops::Range;
use std::path::Path;

use crate::duel::Side;
use crate::input::tidy;

/// A name without what a course platform adds to it.
#[derive(Debug, PartialEq)]
pub(super) struct Submission<'a> {
    pub name: &'a str,
    /// The platform's number for the entrant, which tells two of one name apart.
    pub id: &'a str,
    /// What the entrant called the file. It is empty for a folder.
    pub file: &'a str,
}

impl<'a> Submission<'a> {
    pub fn parse(name: &'a str) -> Option<Self> {
        Self::of_moodle(name).or_else(|| Self::of_canvas(name))
    }

    /// `Ada Li_1026_assignsubmission_file_orc.txt`, or a folder that ends after `file`.
    fn of_moodle(name: &'a str) -> Option<Self> {
        let (owner, rest) = name.split_once("_assignsubmission_")?;
        let (name, id) = owner.rsplit_once('_').filter(|&(_, id)| is_number(id))?;
        Some(Self { name, id, file: rest.split_once('_').map_or("", |(_, file)| file) })
    }

    /// `liada_41_977_orc.txt`, with `_LATE` after the name if it was.
    fn of_canvas(whole: &'a str) -> Option<Self> {
        whole.match_indices('_').find_map(|(at, _)| {
            let (id, rest) = whole[at + 1..].split_once('_')?;
            let (attachment, file) = rest.split_once('_')?;
            let name = &whole[..at];
            let name = name.strip_suffix("_LATE").or(name.strip_suffix("_late")).unwrap_or(name);
            // In `ada_orc_2026_01_15.txt` the numbers are the entrant's own.
            let loses_side = NamedSide::find(name).is_some() && NamedSide::find(file).is_none();
            (is_number(id) && is_number(attachment) && !loses_side).then_some(Self {
                name,
                id,
                file,
            })
        })
    }
}

fn is_number(text: &str) -> bool {
    !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit())
}

/// The side that a file's name gives last.
pub(super) struct NamedSide<'a> {
    pub side: Side,
    /// What stands before it, without the marks between them.
    pub before: &'a str,
    /// Whether the other side is named too.
    pub is_ambiguous: bool,
}

impl<'a> NamedSide<'a> {
    /// A side must be a word: between other marks than letters, or else as in `AdaOrc`.
    pub fn find(name: &'a str) -> Option<Self> {
        let found = [false, true].into_iter().map(|at_capitals| side_words(name, at_capitals));
        let words = found.into_iter().find(|words| !words.is_empty())?;
        let (side, span) = words.iter().max_by_key(|(_, span)| span.start)?.clone();
        let before = name[..span.start].trim_end_matches([' ', '-', '_', '.', ',', '(', '[', '–']);
        Some(Self { side, before, is_ambiguous: words.iter().any(|&(other, _)| other != side) })
    }
}

fn side_words(name: &str, at_capitals: bool) -> Vec<(Side, Range<usize>)> {
    let is_boundary = |at: usize| match (name[..at].chars().next_back(), name[at..].chars().next())
    {
        (Some(before), Some(after)) if before.is_alphabetic() && after.is_alphabetic() => {
            let is_surname = name[..at].ends_with("Mc") || name[..at].ends_with("Mac");
            at_capitals && before.is_lowercase() && after.is_uppercase() && !is_surname
        }
        _ => true,
    };
    let lower = name.to_ascii_lowercase();
    let spans = |side: Side| {
        lower.match_indices(side.key()).map(move |(at, word)| (side, at..at + word.len()))
    };
    let all = Side::BOTH.into_iter().flat_map(spans);
    all.filter(|(_, span)| is_boundary(span.start) && is_boundary(span.end)).collect()
}

/// What to call a duel's two scripts in a view. It is the entrant's name if a course platform gave
/// one, or if a folder of its own holds a file that is only called after its side.
pub(crate) fn names_of_scripts(paths: [&Path; 2]) -> [Option<String>; 2] {
    let name = |part: Option<&OsStr>| Some(tidy(&part?.to_string_lossy()));
    // A folder that holds both says nothing of either, and may be private.
    let share_a_folder = paths[0].parent() == paths[1].parent();
    paths.map(|path| {
        let (file, stem) = (name(path.file_name())?, name(path.file_stem())?);
        let folder = name(path.parent().and_then(Path::file_name));
        if let Some(submission) = folder.iter().chain([&file]).find_map(|it| Submission::parse(it))
        {
            return Some(submission.name.to_owned());
        }
        let is_only_a_side = Side::BOTH.iter().any(|side| stem.eq_ignore_ascii_case(side.key()));
        if is_only_a_side { folder.filter(|_| !share_a_folder) } else { Some(file) }
    })
}
