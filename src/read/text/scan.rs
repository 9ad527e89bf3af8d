//! Offers each line to the three mechanisms in turn: literals, words, and rows of a block.

use std::ops::Range;

use super::block::{Blocks, as_run, is_whole_grid};
use super::census::Kind;
use super::cursor::Cursor;
use super::cut::{self, Part};
use super::find::{Content, Find, Form, Hints};
use super::literal::{self, Dialect, Parser, Stop, is_opener};
use super::margin::{Lead, assigned_name};
use super::row::{Gap, Row, fits};
use super::word::{self, LONGER_THAN_A_ROW, Word};
use super::{list, sentence};
use crate::io::input::{InputError, InputFormat, signature};
use crate::read::value::{self, Quoting, Value};

/// A stretch that has found nothing ends after so many lines.
const MOST_IDLE_LINES: usize = 64;

/// The first grids from some line on, and the lines that lead up to them.
#[derive(Debug, Default)]
pub(crate) struct Stretch {
    pub finds: Vec<Find>,
    /// Where the line after the last of them starts.
    pub end: usize,
    /// What would be reported if the input held nothing else.
    pub faint: Option<Find>,
    /// Where each comment line with a grid on it starts.
    pub commented: Vec<usize>,
    /// The text ran out while more could have changed the result.
    pub is_open: bool,
}

struct Scanner<'a> {
    hints: &'a Hints,
    blocks: Blocks,
    /// Faint ones too.
    finds: Vec<Find>,
    commented: Vec<usize>,
    is_open: bool,
}

/// Reads the stretch that starts on the line at `start`.
pub(crate) fn stretch(text: &[u8], start: usize, hints: &Hints) -> Result<Stretch, InputError> {
    let mut scanner = Scanner {
        hints,
        blocks: Blocks::default(),
        finds: Vec::new(),
        commented: Vec::new(),
        is_open: false,
    };
    let (mut cursor, mut lines) = (Cursor::new(text, start, &hints.symbols), 0);
    loop {
        scanner.line(&mut cursor)?;
        lines += 1;
        let has_found = scanner.finds.iter().any(|find| !find.is_faint);
        if has_found || lines >= MOST_IDLE_LINES && scanner.blocks.start().is_none() {
            break;
        } else if !cursor.advance() {
            scanner.flush();
            scanner.is_open = true;
            break;
        }
    }
    let Scanner { mut finds, mut commented, is_open, .. } = scanner;
    let faint = finds.extract_if(.., |find| find.is_faint).reduce(|first, _| first);
    // Rows that came after the last find are read again, with those that follow them.
    let line_after =
        |end: usize| memchr::memchr(b'\n', &text[end..]).map_or(text.len(), |it| end + it + 1);
    let end =
        finds.iter().map(|find| find.extent.end).max().map_or(cursor.next_start(), line_after);
    commented.retain(|&line| line < end);
    Ok(Stretch { finds, end, faint, commented, is_open })
}

/// Everything that is found from `start` to the end of a text, but at most about `most` finds.
pub(crate) fn all(
    text: &[u8],
    start: usize,
    hints: &Hints,
    most: usize,
) -> Result<Stretch, InputError> {
    let mut all = Stretch { end: start, ..Stretch::default() };
    while all.end < text.len() && all.finds.len() < most {
        let Stretch { mut finds, end, faint, mut commented, is_open } =
            stretch(text, all.end, hints)?;
        all.finds.append(&mut finds);
        all.commented.append(&mut commented);
        (all.end, all.faint, all.is_open) = (end, all.faint.or(faint), is_open);
    }
    let is_everything = |find: &Find| {
        let is_one_line = |around: &[u8]| !around.contains(&b'\n');
        is_one_line(text[start..find.extent.start].trim_ascii_start())
            && is_one_line(text[find.extent.end..].trim_ascii_end())
    };
    all.faint = all.faint.take().filter(|find| all.finds.is_empty() && is_everything(find));
    Ok(all)
}

impl Scanner<'_> {
    fn flush(&mut self) {
        self.blocks.flush(self.hints, &mut |find| self.finds.push(find));
    }

    fn found(&mut self, find: Find) {
        if !find.is_faint {
            self.flush();
        }
        self.finds.push(find);
    }

    fn row(&mut self, row: Row) {
        self.blocks.row(row, self.hints, &mut |find| self.finds.push(find));
    }

    fn skip(&mut self, gap: Gap) {
        self.blocks.skip(gap, self.hints, &mut |find| self.finds.push(find));
    }

    /// Reads the cursor's line, and any later ones that a literal on it goes on to.
    fn line(&mut self, cursor: &mut Cursor) -> Result<(), InputError> {
        let raw = cursor.raw.clone();
        let spaced = self
            .blocks
            .start()
            .is_none()
            .then(|| word::with_space_blanks(&cursor.line, self.hints));
        if let Some(find) = spaced.flatten() {
            self.found(find);
        } else if !self.words_and_literals(cursor)? {
            self.row_or_gap(cursor);
        }
        if let Some(hole) =
            signature::hole(&cursor.text[raw.clone()]).filter(|_| self.hints.size.is_some())
        {
            let cause = format!("{} NUL bytes, {}", hole.len(), signature::AS_A_CRASH_LEAVES);
            self.found(Find::fault(
                raw.start + hole.start..raw.start + hole.start + 1,
                Form::Line,
                cause,
            ));
        }
        Ok(())
    }

    /// Says whether there were any.
    fn words_and_literals(&mut self, cursor: &mut Cursor) -> Result<bool, InputError> {
        let (mut is_used, mut lead) = (false, cursor.at);
        let mut words = self.words(cursor);
        loop {
            let (plain, end) =
                (&cursor.line.plain, words.first().map_or(cursor.rest().end, |it| it.range.start));
            let is_start = |&at: &usize| is_opener(plain[at]) || is_added_string(plain, lead, at);
            if let Some(start) = (cursor.at..end).find(is_start) {
                let mut ahead = cursor.clone();
                ahead.at = start;
                let is_taken = self.literal(&mut ahead, lead..start)?;
                if is_taken && ahead.raw != cursor.raw {
                    words = self.words(&ahead);
                }
                if is_taken {
                    (is_used, lead) = (true, ahead.at);
                    words.retain(|word| word.range.start >= ahead.at);
                }
                match is_taken {
                    true => *cursor = ahead,
                    false => cursor.at = start + 1,
                }
            } else if words.is_empty() {
                return Ok(is_used);
            } else {
                let count = self.read_words(cursor, &words, lead);
                cursor.at = words[count - 1].range.end;
                (is_used, lead) = (true, cursor.at);
                words.drain(..count);
            }
        }
    }

    fn words(&mut self, cursor: &Cursor) -> Vec<Word> {
        let mut words =
            word::words(&cursor.line, cursor.rest(), self.hints, self.blocks.is_in_16());
        if cursor.margin.is_comment && self.hints.skips_comments {
            let has_grid = words.iter().any(|word| word.kind == Kind::Grid);
            self.commented.extend(has_grid.then_some(cursor.raw.start));
            // A mark in place of a grid's first cell is a slip, not a comment.
            words.retain(|word| word.kind == Kind::Misfit && word.range == (1..81));
        }
        words
    }

    /// Reads the first words, up to any bracket, and returns how many that was.
    fn read_words(&mut self, cursor: &Cursor, words: &[Word], lead: usize) -> usize {
        let line = &*cursor.line;
        let completed = match (words, self.hints.pairs) {
            ([only], Some(pairs)) if only.kind == Kind::Grid => pairs.complete(line, &only.range),
            ([first, second], _) if word::is_pair(line, first, second, self.hints) => {
                Some(word::pair_of(line, first.range.clone(), second.range.clone()))
            }
            _ => None,
        };
        if let Some(find) = completed {
            self.found(find);
            return words.len();
        }
        let is_apart = |one: &Word, next: &Word| {
            !line.plain[one.range.end..next.range.start].iter().copied().any(is_opener)
        };
        let words = words.chunk_by(is_apart).next().unwrap_or_default();
        for (word, lead) in
            words.iter().zip([lead].into_iter().chain(words.iter().map(|it| it.range.end)))
        {
            let before = &line.plain[lead..word.range.start];
            let name = assigned_name(before).filter(|_| {
                before.ends_with(b"\"") || before.ends_with(b"'") || before.ends_with(b" ")
            });
            self.found(Find { name: name.map(Box::from), ..word::find(line, word) });
        }
        words.len()
    }

    /// Reads the literal at the cursor, and says whether it was worth it. `lead` comes before it.
    fn literal(&mut self, cursor: &mut Cursor, lead: Range<usize>) -> Result<bool, InputError> {
        let (first, start, hints) = (cursor.clone(), cursor.at, self.hints);
        let mut parser = Parser::new(cursor, Dialect::Code);
        let (value, stop) = (parser.literal().unwrap_or_default(), parser.stop);
        if let Some(Stop::Fault(fault)) = stop {
            return Err(InputError::new(fault.cause));
        }
        self.is_open |= stop == Some(Stop::EndOfText);
        let (text, rest) = (cursor.text, &cursor.line.plain[cursor.rest()]);
        let is_put_aside = first.margin.is_comment && hints.skips_comments;
        if first.line.plain[start] == b'[' && literal::is_part_of_a_type(&value, rest) {
            return Ok(false);
        }
        let before = &first.line.plain[lead.end.saturating_sub(200).max(lead.start)..lead.end];
        let (lead, name) = (Lead::of(before), assigned_name(before).map(Box::from));
        let is_closed = value.as_list().is_none_or(|list| list.is_closed);
        if !is_closed
            && lead == Lead::Prose
            && before.iter().filter(|it| b"|.0123456789".contains(it)).count() > 8
        {
            // A stray bracket in a row of a drawing.
            return Ok(false);
        }
        let ends_line = rest.iter().all(|byte| b" \t,;)".contains(byte));
        let is_square = first.line.plain[start] == b'[';
        let is_first = is_square && start == first.margin.length && !first.margin.is_comment;

        let is_row = |row: &Row| {
            let is_cells =
                row.tokens().filter(|token| token.is_cell()).count() * 4 >= row.width() * 3;
            (4..LONGER_THAN_A_ROW).contains(&row.width()) && is_cells && !list::has_ellipsis(row)
        };
        if matches!(lead, Lead::Nothing | Lead::RowLabel | Lead::Name)
            && let Some(row) = list::flat(&value, text).filter(is_row)
        {
            self.row(row);
            return Ok(true);
        }
        let Some(mut find) = list::grid(&value, text, hints) else {
            let is_joined = matches!(value.kind, value::Kind::Text(Quoting::Joined));
            let is_worth = if value.is_scalar() {
                is_joined
            } else {
                !is_put_aside && may_hold_grids(&value, text, hints)
            };
            if is_worth {
                let find = Find::new(value.span.clone(), Form::Literal, Content::Tree(value));
                self.found(Find { name, ..find });
            }
            return Ok(is_worth);
        };
        // In a file of lists, each list that has its lines to itself is meant as a grid.
        let is_list_file = matches!(hints.only_form, Some(Form::NestedList | Form::FlatList));
        find.is_faint &=
            !(is_first && ends_line && (is_list_file || is_closed && value.items().is_empty()));
        let is_alone = ends_line
            && first.line.plain[start] != b'('
            && matches!(lead, Lead::Nothing | Lead::RowLabel | Lead::Assignment);
        let is_meant = !find.is_faint;
        if is_meant || is_alone {
            self.found(Find { name, ..find });
        }
        Ok(is_meant)
    }

    fn row_or_gap(&mut self, cursor: &mut Cursor) {
        cursor.at = cursor.margin.length;
        let (line, body, is_comment) = (&*cursor.line, cursor.rest(), cursor.margin.is_comment);
        let (gap, is_put_aside) = (Gap::default(), is_comment && self.hints.skips_comments);
        match cut::classify(line, body.clone(), self.hints) {
            _ if body.is_empty() && line.plain.trim_ascii().len() < 4 => {
                self.skip(Gap { empties: 1, ..gap })
            }
            Part::Rule => self.skip(Gap { rules: 1, ..gap }),
            Part::Row(row) if is_grid_by_itself(&row, self.hints) && !is_put_aside => {
                self.found(as_run(&row))
            }
            Part::Row(row) if row.stands_alone || row.width() >= LONGER_THAN_A_ROW => {
                let is_rule = row.only_mark().is_some();
                self.skip(Gap { rules: u8::from(is_rule), texts: u8::from(!is_rule), ..gap });
            }
            Part::Row(row) => {
                if row.opens_block {
                    self.flush();
                }
                self.row(Row { is_comment, ..*row });
            }
            Part::Text => match sentence::find(line, body, self.hints).filter(|_| !is_put_aside) {
                Some(find) => self.found(find),
                None if is_comment => self.skip(Gap { comments: 1, ..gap }),
                None => self.skip(Gap { texts: 1, ..gap }),
            },
        }
    }
}

/// Whether a string starts at `at` that others may be added to: the first of a statement.
fn is_added_string(plain: &[u8], lead: usize, at: usize) -> bool {
    let is_first =
        || matches!(plain[lead..at].trim_ascii_end(), [] | [.., b'='] | [.., b'r', b'n']);
    matches!(plain[at], b'"' | b'\'') && is_first()
}

/// Whether a list or an object has a grid in it, at any depth.
fn may_hold_grids(value: &Value, text: &[u8], hints: &Hints) -> bool {
    let holds = |item: &Value| match list::grid(item, text, hints) {
        Some(find) => !find.is_faint,
        None if item.is_scalar() => super::field::has_grid(&item.unescaped(text).text, hints),
        None => may_hold_grids(item, text, hints),
    };
    value.items().iter().any(holds)
}

/// Whether a line of cells is a whole grid, rather than a row of a block.
fn is_grid_by_itself(row: &Row, hints: &Hints) -> bool {
    let is_long = row.width() >= LONGER_THAN_A_ROW;
    // One long word has been turned down as a grid already.
    if is_long && row.is_one_word {
        return false;
    }
    let mark = row.only_mark();
    let is_4x4 = row.stands_alone || hints.is_line_file && hints.size == Some(4) && !row.is_comment;
    let is_run = is_long && mark.is_none_or(|mark| mark == '.')
        || hints.format == Some(InputFormat::Lines) && row.width() >= 4 && mark.is_none()
        || is_4x4 && row.width() == 16 && is_whole_grid(row, hints);
    let size = row.width().isqrt().max(9) + 1;
    is_run && row.tokens().filter(|token| fits(token, size)).count() * 8 >= row.width() * 7
}
