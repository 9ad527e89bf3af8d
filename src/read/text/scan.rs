//! Offers each line to the three mechanisms in turn: literals, words, and rows of a block.

use std::ops::Range;

use super::block::{Blocks, as_run, is_whole_grid};
use super::cursor::Cursor;
use super::cut::{self, BlockLine};
use super::find::{Content, Find, Form};
use super::literal::{self, Dialect, LiteralParser, LiteralStop, is_opener};
use super::margin::Lead;
use super::row::{Gap, Row};
use super::word::{self, Word};
use super::{field, inline_rows, list, sentence};
use crate::io::input::{InputError, InputFormat, signature};
use crate::read::shape::{CLASSIC, Expected, LONGER_THAN_A_ROW, Look, Shape};
use crate::read::value::{self, Quoting, Value};

/// How much of the text before a list says what the list is.
const LONGEST_LEAD: usize = 200;
/// A stretch that has found nothing ends after so many lines.
const MOST_IDLE_LINES: usize = 64;

/// The first grids from some line on, and the lines that lead up to them.
#[derive(Debug, Default)]
pub(crate) struct Stretch {
    pub finds: Vec<Find>,
    /// Where the line after the last of them starts.
    pub end: usize,
    /// Where each comment line with a grid on it starts.
    pub commented: Vec<usize>,
    /// The text ran out while more could have changed the result.
    pub is_open: bool,
}

struct Scanner<'a> {
    expected: &'a Expected,
    blocks: Blocks,
    finds: Vec<Find>,
    commented: Vec<usize>,
    is_open: bool,
}

/// Reads the stretch that starts on the line at `start`.
pub(crate) fn stretch(
    text: &[u8],
    start: usize,
    expected: &Expected,
) -> Result<Stretch, InputError> {
    let mut scanner = Scanner {
        expected,
        blocks: Blocks::default(),
        finds: Vec::new(),
        commented: Vec::new(),
        is_open: false,
    };
    let (mut cursor, mut lines) = (Cursor::new(text, start, &expected.symbols), 0);
    loop {
        scanner.line(&mut cursor)?;
        lines += 1;
        if !scanner.finds.is_empty() || lines >= MOST_IDLE_LINES && scanner.blocks.start().is_none()
        {
            break;
        } else if !cursor.advance() {
            scanner.flush();
            scanner.is_open = true;
            break;
        }
    }
    let Scanner { mut finds, mut commented, is_open, .. } = scanner;
    finds.sort_by_key(|find| find.extent.start);
    // Rows that came after the last find are read again, with those that follow them.
    let line_after =
        |end: usize| memchr::memchr(b'\n', &text[end..]).map_or(text.len(), |it| end + it + 1);
    let end =
        finds.iter().map(|find| find.extent.end).max().map_or(cursor.next_start(), line_after);
    commented.retain(|&line| line < end);
    Ok(Stretch { finds, end, commented, is_open })
}

/// Everything that is found from `start` to the end of a text, but at most about `most` finds.
pub(crate) fn all(
    text: &[u8],
    start: usize,
    expected: &Expected,
    most: usize,
) -> Result<Stretch, InputError> {
    let mut all = Stretch { end: start, ..Stretch::default() };
    while all.end < text.len() && all.finds.len() < most {
        let Stretch { mut finds, end, mut commented, is_open } = stretch(text, all.end, expected)?;
        all.finds.append(&mut finds);
        all.commented.append(&mut commented);
        (all.end, all.is_open) = (end, is_open);
    }
    Ok(all)
}

/// Keeps the finds in which a grid may lie.
fn keep(finds: &mut Vec<Find>) -> impl FnMut(Find) {
    |find| finds.extend(Some(find).filter(|find| find.look.shape != Shape::Other))
}

impl Scanner<'_> {
    fn flush(&mut self) {
        self.blocks.flush(self.expected, &mut keep(&mut self.finds));
    }

    fn found(&mut self, find: Find) {
        self.flush();
        self.finds.push(find);
    }

    fn row(&mut self, row: Row) {
        self.blocks.row(row, self.expected, &mut keep(&mut self.finds));
    }

    fn skip(&mut self, gap: Gap) {
        self.blocks.skip(gap, self.expected, &mut keep(&mut self.finds));
    }

    /// Reads the cursor's line, and any later ones that a literal on it goes on to.
    fn line(&mut self, cursor: &mut Cursor) -> Result<(), InputError> {
        let (raw, is_between_blocks) = (cursor.raw.clone(), self.blocks.start().is_none());
        let spaced =
            is_between_blocks.then(|| word::with_space_blanks(&cursor.line, self.expected));
        if let Some(find) = spaced.flatten() {
            self.found(find);
        } else if let Some(rows) = inline_rows::all(&cursor.line, cursor.rest(), self.expected)
            .filter(|_| !self.is_put_aside(cursor))
        {
            self.flush();
            rows.into_iter().for_each(|row| self.row(row));
            self.flush();
        } else if !self.words_and_literals(cursor)? {
            self.row_or_gap(cursor);
        }
        let hole = signature::hole(&cursor.text[raw.clone()]);
        if let Some(hole) = hole {
            let size = self.expected.size.unwrap_or(CLASSIC);
            let cause = format!("{} NUL bytes, {}", hole.len(), signature::AS_A_CRASH_LEAVES);
            let (start, look) =
                (raw.start + hole.start, Look { size, ..Look::unsure(Shape::Damaged) });
            self.found(Find::fault(start..start + 1, Form::Line, cause, look));
        }
        Ok(())
    }

    /// Says whether there were any.
    fn words_and_literals(&mut self, cursor: &mut Cursor) -> Result<bool, InputError> {
        let (mut is_used, mut lead) = (false, cursor.at);
        let mut words = self.words(cursor);
        loop {
            let (plain, end) =
                (&cursor.line.plain, words.last().map_or(cursor.rest().end, |it| it.range.start));
            let is_start = |&at: &usize| is_opener(plain[at]) || is_added_string(plain, lead, at);
            if let Some(start) = (cursor.at..end).find(is_start) {
                let mut ahead = cursor.clone();
                ahead.at = start;
                if !self.literal(&mut ahead, lead..start)? {
                    cursor.at = start + 1;
                    continue;
                } else if ahead.raw != cursor.raw {
                    words = self.words(&ahead);
                }
                words.truncate(words.partition_point(|word| word.range.start >= ahead.at));
                *cursor = ahead;
            } else if let Some(Word { range, find }) = words.pop() {
                self.sentences(cursor, lead..range.start.max(lead));
                self.found(find);
                cursor.at = range.end;
            } else {
                // What follows a grid on its line may be another.
                return Ok(is_used && {
                    self.sentences(cursor, lead..end.max(lead));
                    true
                });
            }
            (is_used, lead) = (true, cursor.at);
        }
    }

    /// The words from the cursor on, the last one first.
    fn words(&mut self, cursor: &Cursor) -> Vec<Word> {
        let mut words =
            word::words(&cursor.line, cursor.rest(), self.expected, self.blocks.is_in_16());
        if self.is_put_aside(cursor) {
            let has_grid = words.iter().any(|word| word.find.look.shape == Shape::Grid);
            self.commented.extend(has_grid.then_some(cursor.raw.start));
            // A mark in place of a grid's first cell is a slip, not a comment.
            words.retain(|word| word.range == (1..CLASSIC * CLASSIC));
        }
        words.reverse();
        words
    }

    fn is_put_aside(&self, cursor: &Cursor) -> bool {
        cursor.margin.is_comment && self.expected.skips_comments
    }

    /// Says whether there were any.
    fn sentences(&mut self, cursor: &Cursor, within: Range<usize>) -> bool {
        let before = self.finds.len();
        // A HoDoKu line goes on with lists of candidates.
        if !self.is_put_aside(cursor) && !cursor.line.plain.starts_with(b":") {
            sentence::finds(&cursor.line, within, self.expected)
                .into_iter()
                .for_each(|it| self.found(it));
        }
        self.finds.len() > before
    }

    /// Reads the literal at the cursor, and says whether it was worth it. `lead` comes before it.
    fn literal(&mut self, cursor: &mut Cursor, lead: Range<usize>) -> Result<bool, InputError> {
        let (first, start, expected) = (cursor.clone(), cursor.at, self.expected);
        let mut parser = LiteralParser::new(cursor, Dialect::Code);
        let (value, stop) = (parser.literal().unwrap_or_default(), parser.stop);
        if let Some(LiteralStop::Fault(fault)) = stop {
            return Err(InputError::new(fault.cause));
        }
        self.is_open |= stop == Some(LiteralStop::EndOfText);
        let (text, rest) = (cursor.text, &cursor.line.plain[cursor.rest()]);
        if value.is_scalar() && self.is_put_aside(&first) {
            return Ok(false);
        }
        let opener = first.line.plain[start];
        if opener == b'[' && literal::is_part_of_a_type(&value, rest) {
            return Ok(false);
        }
        let before =
            &first.line.plain[lead.end.saturating_sub(LONGEST_LEAD).max(lead.start)..lead.end];
        let (lead, is_closed) =
            (Lead::of(before), value.as_list().is_none_or(|list| list.is_closed));
        let cells_before = before.iter().filter(|it| b"|.0123456789".contains(it)).count();
        if !is_closed && lead == Lead::Prose && cells_before >= CLASSIC {
            // A stray bracket in a row of a drawing.
            return Ok(false);
        } else if matches!(lead, Lead::Nothing | Lead::RowLabel | Lead::Name)
            && let Some(row) = list::as_row(&value, text)
        {
            self.row(row);
            return Ok(true);
        }
        match list::grid(&value, text, expected) {
            Some(find) if find.look.shape != Shape::Other => {
                self.found(find);
                return Ok(true);
            }
            // Some of the lines of a table that is no grid must not pass for one.
            Some(find)
                if is_closed
                    && find.written().is_some_and(|it| it.spans.len() == CLASSIC * CLASSIC) =>
            {
                return Ok(true);
            }
            _ => {}
        }
        // The body of a function or a class is no list. What it holds is found by itself.
        let is_data = is_closed || !value.is_object() && opener == b'[';
        let is_joined = matches!(value.kind, value::Kind::Text(Quoting::Joined));
        let look = match () {
            () if is_joined => field::look(&value.unescaped(text).text, expected),
            () if is_data && !self.is_put_aside(&first) => {
                field::look_within(&value, text, expected)
            }
            () => Look::default(),
        };
        if look.shape > Shape::Mask {
            self.found(of_literal(value, text, look, expected));
        }
        Ok(look.shape > Shape::Mask)
    }

    fn row_or_gap(&mut self, cursor: &mut Cursor) {
        cursor.at = cursor.margin.length;
        let (line, body, is_comment) = (&*cursor.line, cursor.rest(), cursor.margin.is_comment);
        let gap = Gap::default();
        match cut::classify(line, body.clone(), self.expected) {
            _ if body.is_empty() && line.plain.trim_ascii().len() < 4 => {
                self.skip(Gap { empties: 1, ..gap })
            }
            BlockLine::Rule => self.skip(Gap { rules: 1, ..gap }),
            BlockLine::Row(row) if stands_by_itself(&row, self.expected) => {
                let find = as_run(&row, self.expected);
                let is_rule = row.only_mark().is_some_and(|mark| mark != '.');
                if find.look.shape != Shape::Other && !is_rule && !self.is_put_aside(cursor) {
                    self.found(find);
                } else {
                    self.skip(Gap { rules: u8::from(is_rule), texts: u8::from(!is_rule), ..gap });
                }
            }
            BlockLine::Row(_) if self.is_put_aside(cursor) && line.plain.contains(&b'"') => {
                self.skip(Gap { comments: 1, ..gap })
            }
            BlockLine::Row(row) => {
                if row.opens_block {
                    self.flush();
                }
                self.row(Row { is_comment, ..*row });
            }
            BlockLine::Text if self.sentences(cursor, body) => {}
            BlockLine::Text if is_comment => self.skip(Gap { comments: 1, ..gap }),
            BlockLine::Text => self.skip(Gap { texts: 1, ..gap }),
        }
    }
}

/// Strings that are added together are one grid. Any other literal is a tree.
fn of_literal(value: Value, text: &[u8], look: Look, expected: &Expected) -> Find {
    let joined = value.is_scalar().then(|| field::only_find(&value, text, expected)).flatten();
    joined.unwrap_or_else(|| {
        Find::looking(value.span.clone(), Form::Literal, Content::Tree(value), look)
    })
}

/// Whether a string starts at `at` that others may be added to: the first of a statement.
fn is_added_string(plain: &[u8], lead: usize, at: usize) -> bool {
    let is_first =
        || matches!(plain[lead..at].trim_ascii_end(), [] | [.., b'=' | b':'] | [.., b'r', b'n']);
    matches!(plain[at], b'"' | b'\'') && is_first()
}

/// Whether a line of cells can be no row of a block.
fn stands_by_itself(row: &Row, expected: &Expected) -> bool {
    let is_4x4 = expected.size == Some(4) && !row.is_comment && row.width() == 16;
    row.stands_alone
        || row.width() >= LONGER_THAN_A_ROW
        || expected.format == Some(InputFormat::Lines) && row.width() >= 4
        || is_4x4 && is_whole_grid(row, expected)
}

/// A copy of a find, but for what a tree holds.
pub(crate) fn outline(find: &Find) -> Find {
    match find.content {
        Content::Tree(_) => Find::looking(
            find.extent.clone(),
            find.form,
            Content::Tree(Value::default()),
            find.look,
        ),
        _ => find.clone(),
    }
}
