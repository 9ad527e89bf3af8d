//! The only way past text that is no part of a record.
//!
//! Every stretch of an input has one [`Owner`]. A decoder hands whatever its records leave to
//! [`enter`], which alone may pass something over, and only if no grid or rule can lie in it.

use super::shape::{CLASSIC, Expected, Look, Place, Reading, Shape};
use super::text::{self, LineKind, field};
use super::{names, reply};
use crate::cells::{GridReader, Token, shortened};
use crate::io::pieces::{Doubt, IGNORE_MARK, Output, Part};
use crate::model::{Message, Places, Record, Source};
use crate::setters::{self, prose};

/// The words of a heading or a footer between records. Any other words may be a lost record.
const HEADING: &str = "easy easier easiest medium moderate normal intermediate hard harder hardest \
    difficult expert extreme evil diabolical fiendish tough tricky gentle simple beginner advanced \
    master insane challenge very more some other next last first new extra bonus one daily level difficulty rating \
    rated grade puzzle sudoku grid board game set pack collection section part page chapter volume \
    book example sample test case solution answer input output total count number time second \
    average accuracy seed date author source generated created made copyright by from with of the \
    my and for end thank clue given size x";
/// What a program writes in place of a grid.
const FAILURES: &str = "error fail failed failure exception timeout timed invalid missing lost unsolved \
    unsolvable not none null todo skipped";
/// Solving techniques and levels of difficulty, which may share a word with a rule.
const TECHNIQUES: &str = "wing chain cycle skyscraper difficulty";
/// Rules whose names mean something else to a programmer or a solver.
const EVERYDAY: [&str; 3] = ["clone", "indexer", "quadruple"];
/// Longer text is an essay or a model's reasoning, where a rule's name proves nothing.
const LONGEST_REMARK: usize = 400;
const SHORTEST_GRID: usize = 14;
/// A longer number is what is left of a grid.
const LONGEST_COUNT: usize = 8;

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Owner {
    /// The format itself: a comment, a ruled line, a bracket or an empty line.
    Format,
    /// No grid or rule can lie in it.
    Nobody,
    /// A record that is no grid.
    Record,
    /// The count of the records, if it proves to be that.
    Count(u64),
    NotRead(Message),
}

/// Where a line stands.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum LinePosition {
    /// Above the first of a list of records.
    Top,
    /// Where the next record of the list should be.
    Between,
    /// The same, after the last record.
    End,
    /// Among the records, where each has such a line, or where an empty line sets it apart.
    Aside,
    /// In prose or code.
    Loose,
}

/// Who owns a line that holds no record.
pub(crate) fn owner(line: &[u8], position: LinePosition, expected: &Expected) -> Owner {
    let kind = text::line_kind(line, expected);
    let words = String::from_utf8_lossy(line.trim_ascii());
    let is_in_place = matches!(position, LinePosition::Between | LinePosition::End);
    let lost = || {
        let cause = format!(
            "`{}` stands where the others have a grid; if it is a remark, put `#` before it",
            shortened(&words)
        );
        Owner::NotRead(cause.into())
    };
    match kind {
        LineKind::Furniture => Owner::Format,
        // The rules that are named at the top are those of every record.
        _ if !matches!(position, LinePosition::Top | LinePosition::Loose)
            && names_a_rule(&words) =>
        {
            let cause = format!("`{}` names a rule, which was not applied", shortened(&words));
            Owner::NotRead(cause.into())
        }
        LineKind::Comment => Owner::Format,
        _ if position == LinePosition::Loose => Owner::Nobody,
        _ if is_nothing(&words) => Owner::Record,
        LineKind::Cells if !is_in_place && is_size(&words, expected) => Owner::Nobody,
        LineKind::Cells if is_remnant(&words) || is_in_place && words.ends_with('.') => {
            Owner::Record
        }
        LineKind::Cells => match (words.parse(), position) {
            (_, LinePosition::Aside) => Owner::Nobody,
            (Ok(count), LinePosition::Top | LinePosition::End) => Owner::Count(count),
            // No grid has both `0` and `.` for a blank.
            _ if words.starts_with("0.") => Owner::Nobody,
            _ => lost(),
        },
        LineKind::Words if is_in_place && !is_heading(&words) => lost(),
        LineKind::Words => Owner::Nobody,
    }
}

/// Puts a stretch down to its owner. `record` is asked only if that is a record.
pub(crate) fn enter(
    owner: Owner,
    source: impl FnOnce() -> Source,
    record: impl FnOnce() -> Record,
    out: &mut Output,
) {
    match owner {
        Owner::Format => {}
        Owner::Nobody => out.pass_over(source()),
        Owner::Record => out.record(record()),
        Owner::Count(count) => out.parts.push(Part::Doubt(Doubt::Count(count), source())),
        Owner::NotRead(why) => out.record(Record::not_read(source(), why)),
    }
}

/// Hands on a record from prose or code, held to the rules that the words around it name.
pub(crate) fn loose_record(mut record: Record, rules_named: &[String], out: &mut Output) {
    if let Ok(entry) = &mut record.entry
        && !rules_named.is_empty()
        && !entry.has_unread_grid()
    {
        let all: Vec<_> =
            entry.rules_text.take().into_iter().chain(rules_named.iter().cloned()).collect();
        entry.rules_text = Some(all.join("\n"));
        record.entry = setters::with_variants(entry.clone(), &[]);
    }
    out.record(record);
}

/// The same for a record of a list or a table. A run that was cut short may be a smaller grid.
pub(crate) fn record(record: Record, rules_named: &[String], grids: &GridReader, out: &mut Output) {
    let entry = record.entry.as_ref().ok().filter(|entry| !entry.has_unread_grid());
    let is_run = matches!(&record.source, Source::Text(it) if matches!(it.places, Places::Run(_)));
    if is_run && entry.is_some_and(|entry| Some(entry.puzzle.layout.size()) < grids.only_size()) {
        out.parts.push(Part::Doubt(Doubt::Smaller, record.source.clone()));
    }
    loose_record(record, rules_named, out);
}

/// Those of the lines above a list or a table that name a rule for all of it. The middle of a long
/// preamble may mention anything.
pub(crate) fn rules_at_top(lines: impl Iterator<Item = String>) -> Vec<String> {
    const REACH: usize = 3;
    let mut lines: Vec<_> = lines.filter(|line| line.contains(char::is_alphabetic)).collect();
    lines.drain(
        REACH.min(lines.len())..lines.len().saturating_sub(REACH).max(REACH.min(lines.len())),
    );
    lines.retain(|line| names_a_rule(line));
    lines
}

/// Whether a line is a word for nothing, such as `None`, with at most an id and a short trailer.
fn is_nothing(line: &str) -> bool {
    let words = line.split(|char: char| char.is_whitespace() || ",;:|\"'[]".contains(char));
    let words: Vec<_> = words.filter(|word| !word.is_empty()).take(5).collect();
    let is_null = |word: &str| word.len() < 5 && Token::parse(word) == Token::Null;
    match words[..] {
        [] => true,
        [first, ref trailer @ ..] if is_null(first) => trailer.len() < 3,
        [id, word, ..] => is_null(word) && id.contains(|char: char| char.is_ascii_digit()),
        [_] => false,
    }
}

/// `9`, `9 9` or `12,3,4`: the size of the grids, or of their boxes. Or a date: `20240131`.
fn is_size(line: &str, expected: &Expected) -> bool {
    const MOST_NUMBERS: usize = 3;
    let numbers = || line.split([' ', '\t', ',', ';', 'x']).filter(|it| !it.is_empty());
    let is_side = |text: &str| {
        let side = text.parse::<usize>().ok().filter(|&side| side > 1 && !text.starts_with('0'));
        side.zip(expected.size).is_some_and(|(side, size)| size.is_multiple_of(side))
    };
    let is_date = line
        .parse::<u32>()
        .is_ok_and(|it| (1990..2100).contains(&(it / 10_000)) && it / 100 % 100 <= 12);
    is_date || numbers().count() <= MOST_NUMBERS && numbers().all(is_side)
}

/// Whether cells are too many for a number, or have blanks where a number has none.
fn is_remnant(cells: &str) -> bool {
    let is_number = cells.trim_end_matches([')', ':']).parse::<f64>().is_ok()
        && !cells.starts_with('.')
        && (cells.starts_with("0.") || !cells.starts_with('0') || cells.len() < 5 && cells != "0");
    !is_number || cells.len() > LONGEST_COUNT
}

/// Whether a line gives a date, a count, a time or an address, and tells of no failure.
fn has_figures(line: &str) -> bool {
    let mut words = line.split_whitespace();
    let (first, second) = (words.next().unwrap_or_default(), words.next().unwrap_or_default());
    // A record's id or cells would come first.
    let starts_well = first.contains('/') && first.contains(char::is_alphabetic)
        || first.len() > 1 && !first.contains(|it: char| it.is_ascii_digit() || it == '.')
        || first.len() <= LONGEST_COUNT && names::has_word(second, "puzzle grid sudoku solved");
    let has_figure = line.contains(|it: char| it.is_ascii_digit()) || line.contains("://");
    starts_well
        && has_figure
        && !names::has_word(line, FAILURES)
        && !reply::says_no_solution(line.as_bytes())
}

/// Whether words are plainly a heading or a footer, such as `Very hard` or `Time: 3 s`.
pub(crate) fn is_heading(line: &str) -> bool {
    let key = line.split([':', '=']).next().unwrap_or_default();
    let is_known = |word: &&str| names::has_word(word, HEADING);
    let (all, known) = (names::words(key).count(), names::words(key).filter(is_known).count());
    let is_led_by_one = names::words(key).next().filter(is_known).is_some_and(|first| {
        let before = &key[..first.as_ptr().addr() - key.as_ptr().addr()];
        // The rest of a line whose grid was cut short may be such a word.
        before.bytes().filter(|byte| b"0123456789.".contains(byte)).count() == 0
    });
    has_figures(line)
        || line.ends_with(':')
        || is_led_by_one && known * 2 >= all && !reply::says_no_solution(line.as_bytes())
}

/// Whether a title, a name or a remark names a rule beyond the classic ones.
pub(crate) fn names_a_rule(text: &str) -> bool {
    let letters =
        text.bytes().filter(|byte| byte.is_ascii_alphabetic() && !byte.is_ascii_hexdigit());
    if text.len() > LONGEST_REMARK || letters.count() < 2 {
        return false;
    }
    // Digits are left out, so that the fast path may let them vary.
    let rules = prose::named_rules(&text.replace(|char: char| char.is_ascii_digit(), " "));
    let is_meant =
        |rule: &&str| !EVERYDAY.contains(rule) || names::has_word(text, "rule constraint variant");
    rules.iter().any(is_meant) && !names::has_word(text, TECHNIQUES)
}

/// Whether a field or a trailer could hold any other text like this, and change no record.
pub(crate) fn is_harmless(text: &[u8], expected: &Expected) -> bool {
    if is_hexadecimal_id(text, expected) {
        return true;
    }
    let has_cells = !is_no_grid(text, expected) && {
        let look = field::look(text, &Expected { skips_comments: false, ..expected.clone() });
        look.shape == Shape::Mask || may_hold_grid(look, text, expected)
    };
    let is_hex = text.iter().all(u8::is_ascii_hexdigit);
    !has_cells
        && (is_hex
            || memchr::memmem::find(text, IGNORE_MARK).is_none()
                && !names_a_rule(&String::from_utf8_lossy(text)))
}

/// Whether a field that has no role must be reported. A short link only cites a puzzle.
pub(crate) fn may_hold_grid(look: Look, text: &[u8], expected: &Expected) -> bool {
    look.reading(Place::Loose, expected.size) != Reading::Nothing
        && !setters::is_short_link(&String::from_utf8_lossy(text))
}

/// Whether a field with no role is too short for a grid, or is a hash, which saves looking at it.
pub(crate) fn is_no_grid(text: &[u8], expected: &Expected) -> bool {
    text.len() < SHORTEST_GRID && !text.contains(&b':') || is_hexadecimal_id(text, expected)
}

/// Whether text is a hash or a UUID. Its letters come at random, so they are counted with no branch.
pub(crate) fn is_hexadecimal_id(text: &[u8], expected: &Expected) -> bool {
    const LONGEST_HASH: usize = 64;
    let (mut letters, mut others) = (0, 0);
    for &byte in text.iter().take(LONGEST_HASH) {
        letters += usize::from((byte | 0x20).wrapping_sub(b'a') < 6);
        others += usize::from((byte.wrapping_sub(b'0') < 10) | (byte == b'-'));
    }
    letters + others == text.len()
        && (text.len() < SHORTEST_GRID
            || expected.size == Some(CLASSIC) && letters * 8 > text.len())
}
