//! A samurai drawn as 21 rows, or written on one line.
//!
//! The gaps between its five grids may be left out, left as spaces, or filled with any mark.

use std::ops::Range;

use super::map;
use crate::cells::{Cells, GridReader, Token};
use crate::io::input::{InputError, Intake, Page, ReadOptions, Variant};
use crate::io::pieces::{Decoder, Document, Ending, Output};
use crate::model::{Entry, Places, Record};
use crate::rules::SAMURAI;

const SIDE: usize = 21;
const CELLS: usize = 369;
/// Nothing drawn is longer, so a pending drawing stays small.
const MOST_BYTES: usize = 16_384;

fn is_cell(row: usize, column: usize) -> bool {
    let within = |at: usize, start: usize| (start..start + 9).contains(&at);
    SAMURAI.iter().any(|origin| within(row, origin.row()) && within(column, origin.column()))
}

struct SamuraiMark {
    token: Token,
    place: Range<usize>,
}

impl SamuraiMark {
    fn is_digit(&self) -> bool {
        matches!(self.token, Token::Char('1'..='9'))
    }

    /// Something that only a larger grid would hold.
    fn is_above_nine(&self) -> bool {
        match self.token {
            Token::Char(char) => char.is_alphabetic() && !matches!(char, 'x' | 'X'),
            Token::Number(_) | Token::Other(_) => true,
            Token::Empty | Token::Null => false,
        }
    }
}

/// A line's marks, gaps included. There are none in a rule, a title or a comment.
fn marks(line: &str) -> Vec<SamuraiMark> {
    let count = |is_one: fn(&u8) -> bool| line.bytes().filter(is_one).count();
    let has_words = 4 * count(|it| it.is_ascii_alphabetic() && !b"xX".contains(it)) > line.len()
        && count(|it| b",;\t".contains(it)) < SIDE - 1;
    if line.len() > MOST_BYTES || has_words || map::has_no_cells(line) {
        return Vec::new();
    }
    let mark =
        |place: Range<usize>| SamuraiMark { token: Token::parse(&line[place.clone()]), place };
    let is_sheet = |separator: &char| line.matches(*separator).count() == SIDE - 1;
    let marks: Vec<SamuraiMark> = match [',', ';', '\t'].into_iter().find(is_sheet) {
        Some(separator) => {
            let ends = line.match_indices(separator).map(|(at, _)| at).chain([line.len()]);
            ends.scan(0, |start, end| Some(mark(std::mem::replace(start, end + 1)..end))).collect()
        }
        None => map::characters(line).map(mark).collect(),
    };
    let is_odd = |mark: &&SamuraiMark| {
        mark.is_above_nine() || !(mark.token.is_cell() || mark.token == Token::Char('#'))
    };
    let is_comment = line.starts_with("# ") && marks.len() != SIDE;
    let is_prose = marks.len() < 7 || 4 * marks.iter().filter(is_odd).count() > marks.len();
    if is_comment || is_prose { Vec::new() } else { marks }
}

/// Tolerates a few bad rows, so that a damaged samurai is reported as one.
pub(super) fn is_drawn(head: &str, options: &ReadOptions) -> bool {
    if options.size.is_some_and(|size| size != 9)
        || options.box_shape.is_some_and(|s| s.size() != 9)
    {
        return false;
    }
    let lines = head.lines().take(100).map(marks);
    let rows: Vec<Vec<SamuraiMark>> = lines.filter(|row| !row.is_empty()).take(SIDE).collect();
    let Some(first) = rows.first() else { return false };
    if first.len() == CELLS && !head.contains([',', ';', '\t']) {
        return !first.iter().any(SamuraiMark::is_above_nine);
    }
    if first.len() == SIDE * SIDE {
        return has_gaps(first.chunks(SIDE));
    }
    let of_length = |length: usize| rows.iter().filter(|row| row.len() == length).count();
    let omits_gaps =
        of_length(18) >= 9 && of_length(SIDE) >= 4 && of_length(9) + of_length(15) >= 2;
    omits_gaps || (of_length(SIDE) >= 18 && has_gaps(rows.iter().map(Vec::as_slice)))
}

/// Tells rows of 21 from a 21x21 Sudoku, which has digits above 9 and in a samurai's gaps.
fn has_gaps<'a>(rows: impl Iterator<Item = &'a [SamuraiMark]>) -> bool {
    let (mut digits, mut against) = (0, 0);
    for (row, marks) in rows.enumerate().filter(|(_, marks)| marks.len() == SIDE) {
        for (column, mark) in marks.iter().enumerate() {
            digits += usize::from(mark.is_digit() || mark.token == Token::Char('#'));
            against +=
                usize::from(mark.is_above_nine() || mark.is_digit() && !is_cell(row, column));
        }
    }
    digits > 12 * against
}

pub(super) fn open<'a>(
    intake: Intake<'a>,
    options: &ReadOptions,
) -> Result<Document<'a>, InputError> {
    let mut options = options.clone();
    options.variants.push(Variant::Samurai);
    let mut grids = GridReader::new(&options).without_habits();
    // The board is then made once, and shared by every record.
    let _ = grids.blank_entry(9, None);
    Ok(Document::of_text(intake, 0, Samurais(grids))?.described("samurai"))
}

struct Samurais(GridReader);

/// The rows of one samurai, with their places on the page.
struct SamuraiDrawing {
    span: Range<usize>,
    rows: Vec<Vec<SamuraiMark>>,
}

impl Decoder for Samurais {
    fn step(
        &self,
        page: &Page,
        at: usize,
        ending: Ending,
        out: &mut Output,
    ) -> Result<Option<usize>, InputError> {
        let (mut drawing, mut is_ended) =
            (SamuraiDrawing { span: at..at, rows: Vec::new() }, false);
        for line in page.lines(at..page.text.len()) {
            // Bytes that are not UTF-8 keep their length, so that the marks keep their places.
            let text: String = page.text[line.clone()]
                .utf8_chunks()
                .flat_map(|it| [it.valid().to_owned(), "?".repeat(it.invalid().len())])
                .collect();
            let mut row = marks(&text);
            if drawing.rows.is_empty() && row.is_empty() {
                match Token::parse(&text) {
                    _ if text.len() > MOST_BYTES => out.record(Record::new(
                        page.whole(line),
                        Err("the line is far too long for a samurai".into()),
                    )),
                    Token::Null => out.record(Record::new(
                        page.whole(line),
                        Err("the samurai is missing here".into()),
                    )),
                    _ if map::has_no_cells(&text) || text.starts_with(['#', '`']) => {}
                    _ => out.pass_over(page.whole(line)),
                }
                return Ok(Some(page.next_line(at)));
            }
            let is_one_line = row.len() > 3 * SIDE;
            // Blank lines may part the bands, but near the end one shows that a row is missing.
            let ends_early = text.trim().is_empty() && drawing.rows.len() >= SIDE - 2;
            is_ended = !drawing.rows.is_empty()
                && (is_one_line || ends_early || line.end - at > MOST_BYTES);
            if !is_ended && !row.is_empty() {
                row.iter_mut().for_each(|mark| {
                    mark.place = mark.place.start + line.start..mark.place.end + line.start
                });
                drawing.span.end = line.start + text.trim_end().len();
                drawing.rows.push(row);
                is_ended = is_one_line || drawing.rows.len() == SIDE;
            }
            if is_ended {
                break;
            }
        }
        if !is_ended && ending == Ending::Later {
            return Ok(None);
        }
        let mut grids = self.0.clone();
        let (entry, places) = match drawing.cells() {
            Ok((cells, places)) => (grids.entry(&cells).map_err(|it| it.cause), places),
            Err((cause, place)) => (Err(cause.into()), Places::Whole(place)),
        };
        grids.report(out)?;
        let entry = entry.map(|entry| Entry { boxes_assumed: false, ..entry });
        let end = page.line_end(drawing.span.end);
        out.record(Record::new(page.source(at..end, places), entry));
        Ok(Some(page.next_line(end)))
    }
}

/// What is wrong, and where.
type SamuraiFault = (String, Range<usize>);

impl SamuraiDrawing {
    /// The 369 cells, and a place for each of the board's 441.
    fn cells(&self) -> Result<(Cells, Places), SamuraiFault> {
        let mut board: Vec<Option<&SamuraiMark>> = Vec::new();
        match self.rows.as_slice() {
            [line] if line.len() > 3 * SIDE => {
                place(line, 0..SIDE * SIDE, "the samurai", &mut board)?;
            }
            rows if rows.len() == SIDE => {
                for (row, marks) in rows.iter().enumerate() {
                    let name = format!("row {} of the samurai", row + 1);
                    place(marks, row * SIDE..(row + 1) * SIDE, &name, &mut board)?;
                }
            }
            rows => {
                let cause = format!("a samurai has {SIDE} rows, not {}", rows.len());
                return Err((cause, self.span.clone()));
            }
        }
        let tokens = board.iter().flatten().map(|mark| mark.token.clone()).collect();
        let narrow = |mark: &SamuraiMark| mark.place.start as u32..mark.place.end as u32;
        let places = board
            .iter()
            .map(|mark| mark.map_or(self.span.start as u32..self.span.start as u32, narrow))
            .collect();
        Ok((Cells { tokens, ..Cells::default() }, Places::Each(places)))
    }
}

/// Puts marks on a stretch of the board, whether or not they include its gaps.
fn place<'a>(
    marks: &'a [SamuraiMark],
    stretch: Range<usize>,
    name: &str,
    board: &mut Vec<Option<&'a SamuraiMark>>,
) -> Result<(), SamuraiFault> {
    let in_grid = |at: &usize| is_cell(at / SIDE, at % SIDE);
    let cells = stretch.clone().filter(in_grid).count();
    // A middle row may have its gap filled on the left only.
    let to_last_cell = stretch.clone().rposition(|at| in_grid(&at)).map_or(0, |last| last + 1);
    let has_gaps = marks.len() != cells;
    if has_gaps && marks.len() != stretch.len() && marks.len() != to_last_cell {
        let wanted = if marks.len() > cells + 2 { stretch.len() } else { cells };
        let whole = marks[0].place.start..marks[marks.len() - 1].place.end;
        return Err((format!("{name} has {} cells, not {wanted}", marks.len()), whole));
    }
    let mut marks = marks.iter();
    for at in stretch {
        let mark = if in_grid(&at) || has_gaps { marks.next() } else { None };
        if let Some(stray) = mark.filter(|mark| !in_grid(&at) && mark.is_digit()) {
            let cause = format!("{name} has a digit in a gap, outside all five grids");
            return Err((cause, stray.place.clone()));
        }
        board.push(mark.filter(|_| in_grid(&at)));
    }
    Ok(())
}

#[cfg(test)]
mod tests;
