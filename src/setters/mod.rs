//! The formats in which setters publish variants, and `--variant` for ordinary grids.
//!
//! Readers here only translate: [`crate::rules`] judges whether a definition is sound.

mod areas;
mod colour;
pub(crate) mod export;
mod fpuzzles;
pub(crate) mod iss;
mod iss_file;
mod json;
mod link;
mod lz;
mod maker;
mod map;
mod pasted;
pub(crate) mod prose;
mod puzzle_file;
mod samurai;
mod shape;
mod solo;
mod sudokupad;
#[cfg(test)]
mod tests;
mod unread;
mod whole_file;

pub(crate) use json::may_be_puzzle;
use link::Link;
use serde_json::Value;

use crate::cells::flag;
use crate::drawing;
use crate::io::input::{InputError, Intake, ReadOptions, Variant};
use crate::io::pieces::Document;
use crate::model::{Entry, Message, Record, Source};
use crate::partial_build::{Module, require};

/// A puzzle that fits in a word, a line or a field.
enum Inline<'a> {
    Link(Link<'a>),
    Solo,
    Iss,
    Json(Value),
}

impl<'a> Inline<'a> {
    fn of(text: &'a str) -> Option<Self> {
        if text.starts_with('{') {
            let value = serde_json::from_str(text).ok().or_else(|| sudokupad::expanded(text));
            return value.filter(json::is_puzzle).map(Self::Json);
        }
        let link = Link::of(text).map(Self::Link);
        link.or_else(|| solo::is_id(text).then_some(Self::Solo))
            .or_else(|| iss::is_iss(text).then_some(Self::Iss))
    }
}

/// Whether a word, line or field is a puzzle link, a bare payload, a Solo id or a one-line
/// puzzle of Interactive Sudoku Solver. Cheap: it looks at the shape and unpacks nothing.
pub(crate) fn is_puzzle(text: &str) -> bool {
    Inline::of(text.trim()).is_some()
}

/// Whether a word or field is a link that holds only a key into a server's database.
/// [`from_text`] gives it a message that says how to fetch the puzzle.
pub(crate) fn is_short_link(text: &str) -> bool {
    matches!(Link::of(text.trim()), Some(Link::Short(_)))
}

/// Reads text for which [`is_puzzle`] holds. `source` is where it stood.
pub(crate) fn from_text(
    text: &str,
    source: &Source,
    options: &ReadOptions,
) -> Option<Result<Entry, Message>> {
    let text = text.trim();
    let inline = Inline::of(text)?;
    if let Err(need) = require(Module::Medium) {
        return Some(Err(need.into()));
    }
    let entry = match inline {
        Inline::Link(link) => link.read(source),
        Inline::Solo => solo::read(text).map_err(Into::into),
        Inline::Iss => iss::read(text).map_err(Into::into),
        Inline::Json(value) => json::read(&value, source).map_err(Into::into),
    };
    Some(entry.and_then(|entry| recognised(entry, &options.variants)))
}

/// Reads a JSON value if it is a whole puzzle from f-puzzles, SudokuMaker or SudokuPad.
pub(crate) fn from_json(
    value: &Value,
    source: &Source,
    options: &ReadOptions,
) -> Option<Result<Entry, Message>> {
    let entry = json::is_puzzle(value).then(|| {
        require(Module::Medium)?;
        json::read(value, source).map_err(Message::from)
    })?;
    Some(entry.and_then(|entry| recognised(entry, &options.variants)))
}

/// Adds `--variant` to a setter's puzzle, and then the clues that it only draws or words.
fn recognised(entry: Entry, variants: &[Variant]) -> Result<Entry, Message> {
    let mut entry = flag::apply(entry, variants)?;
    drawing::recognise(&mut entry);
    Ok(entry)
}

/// Adds `--variant` to an ordinary grid, whose `rules_text` is only titles and keys. Each rule
/// that they name and the puzzle lacks is unread.
pub(crate) fn with_variants(entry: Entry, variants: &[Variant]) -> Result<Entry, Message> {
    let mut entry = flag::apply(entry, variants)?;
    prose::hold_to_rules_text(&mut entry);
    Ok(entry)
}

/// Whether a text starts with Solo ids, or with SudokuWiki's killer links, which have commas in them.
pub(crate) fn has_ids_with_commas(head: &[u8]) -> bool {
    head.split(|&byte| byte == b'\n')
        .take(100)
        .map(String::from_utf8_lossy)
        .any(|line| solo::has_commas(&line) || is_killer_link(line.trim()))
}

fn is_killer_link(line: &str) -> bool {
    /// Two figures for each cell's total.
    const TOTALS: usize = 2 * 81;
    line.split_once(',').is_some_and(|(link, totals)| {
        matches!(Link::of(link), Some(Link::SudokuWiki(_)))
            && totals.len() >= TOTALS
            && !totals.contains(',')
    })
}

/// Whether all of a text is one puzzle in a setter's format.
pub(crate) fn is_whole_puzzle(text: &str, options: &ReadOptions) -> bool {
    is_puzzle(text)
        || puzzle_file::is_one(text)
        || pasted::is_one(text)
        || iss_file::is_one_puzzle(text, options)
        || solo::drawing::is_one(text)
}

/// Takes a text that is one puzzle as a whole, or that draws samurais.
pub(crate) fn open<'a>(
    intake: &mut Intake<'a>,
    options: &ReadOptions,
) -> Result<Option<Document<'a>>, InputError> {
    let head = String::from_utf8_lossy(intake.head());
    let (description, read): (Message, fn(&str) -> Record) = if puzzle_file::is_one(&head) {
        ("a puzzle file".into(), puzzle_file::read)
    } else if pasted::is_one(&head) {
        ("a puzzle editor's JSON".into(), pasted::read)
    } else if iss_file::is_one_puzzle(&head, options) {
        (iss_file::description(), iss_file::read)
    } else if solo::drawing::is_one(&head) {
        ("a drawing from Solo".into(), solo::drawing::read)
    } else {
        return samurai::is_drawn(&head, options)
            .then(|| {
                require(Module::Medium)?;
                samurai::open(intake.take(), options)
            })
            .transpose();
    };
    require(Module::Medium)?;
    Ok(Some(whole_file::open(read, intake.take(), options)?.described(description)))
}
