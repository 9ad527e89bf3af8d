//! Gathers lines that look like rows, and decides where one grid ends and the next begins.

use std::ops::Range;

use super::find::{Content, Find, FindSink, Form, Spot, Written};
use super::row::{Gap, Row, has_holes, usual, value};
use super::square::Square;
use super::{labels, spaced, stack};
use crate::cells::{Token, commonest};
use crate::io::input::InputFormat;
use crate::read::shape::Expected;

/// With this many rows in hand, those at the front are read and let go.
const MOST_ROWS: usize = 512;

#[derive(Default)]
pub(super) struct Blocks {
    rows: Vec<Row>,
    /// What has come since the last row.
    gap: Gap,
}

impl Blocks {
    /// The offset of the first row in hand.
    pub(super) fn start(&self) -> Option<usize> {
        self.rows.first().map(|row| row.extent.start)
    }

    /// Whether the last row could only be one of a 16x16.
    pub(super) fn is_in_16(&self) -> bool {
        let is_wide =
            |row: &Row| (16..=17).contains(&row.width()) && !is_small(std::slice::from_ref(row));
        self.rows.iter().rev().take(15).any(is_wide)
    }

    /// Whether the rows in hand are one grid of the usual size, set apart from what comes next.
    fn is_whole(&self, expected: &Expected) -> bool {
        let is_set_apart =
            || self.rows[1..].iter().all(|row| row.gap < self.gap && row.gap.texts == 0);
        let is_full = |row: &Row| row.width() > 0 && row.only_mark().is_none_or(|mark| mark == '.');
        Some(self.rows.len()) == expected.size
            && is_set_apart()
            && self.rows.iter().all(is_full)
            && !labels::is_heading(&self.rows[0])
            && !are_whole_grids(&self.rows, expected)
            && Square::of(&self.rows, expected).is_exact()
    }

    pub(super) fn row(&mut self, mut row: Row, expected: &Expected, sink: FindSink) {
        if self.is_whole(expected) {
            self.flush(expected, sink);
        }
        row.gap = std::mem::take(&mut self.gap);
        self.rows.push(row);
        if self.rows.len() >= MOST_ROWS {
            let mut rows = sifted(std::mem::take(&mut self.rows));
            let kept = stack::read(&rows, false, expected, sink);
            self.rows = rows.split_off(kept);
        }
    }

    /// Takes what lies between rows. One line of text may be a garbled row; more end the block.
    pub(super) fn skip(&mut self, gap: Gap, expected: &Expected, sink: FindSink) {
        self.gap.add(gap);
        let Gap { texts, comments, empties, .. } = self.gap;
        if texts > 1 || texts == 1 && empties > 0 || comments > 16 || empties > 16 {
            self.flush(expected, sink);
        }
    }

    pub(super) fn flush(&mut self, expected: &Expected, sink: FindSink) {
        self.gap = Gap::default();
        if !self.rows.is_empty() {
            stack::read(&sifted(std::mem::take(&mut self.rows)), true, expected, sink);
        }
    }
}

/// Turns what only looked like rows into gaps, judging each by the rows around it.
fn sifted(rows: Vec<Row>) -> Vec<Row> {
    // Dates, and numbers that each have words after them, are a listing of something else.
    let is_entry =
        |row: &Row| row.is_date || row.has_trailer && row.is_one_word && row.width() != 9;
    if rows.iter().all(is_entry) {
        return Vec::new();
    }
    let is_doubtful = |row: &Row| row.width() < 4 || row.only_mark().is_some() || row.is_comment;
    let is_title = |three: &[Row]| labels::is_number_between(&three[0], &three[1], &three[2]);
    if !rows.iter().any(is_doubtful) && !rows.windows(3).any(is_title) {
        return rows;
    }
    let whole = BlankStyle::of(&rows);
    let mut verdicts: Vec<Option<Gap>> = Vec::with_capacity(rows.len());
    for chunk in rows.chunk_by(|_, next| next.gap.empties == 0 && next.gap.texts == 0) {
        let own =
            Some(BlankStyle::of(chunk)).filter(|style| style.solid_rows >= 3 || style.has_holes);
        let style = own.as_ref().unwrap_or(&whole);
        verdicts.extend(chunk.iter().map(|row| style.gap_for(row)));
    }
    for (before, _) in rows.windows(3).enumerate().filter(|(_, three)| is_title(three)) {
        verdicts[before + 1] = Some(Gap { texts: 1, ..Gap::default() });
    }
    let mut at = 0;
    for stretch in rows.chunk_by(|a, b| a.is_comment == b.is_comment) {
        if stretch[0].is_comment && stretch.len() < 4 {
            verdicts[at..at + stretch.len()].fill(Some(Gap { comments: 1, ..Gap::default() }));
        }
        at += stretch.len();
    }
    let (mut kept, mut carried) = (Vec::with_capacity(rows.len()), Gap::default());
    for (mut row, verdict) in rows.into_iter().zip(verdicts) {
        carried.add(row.gap);
        match verdict {
            Some(gap) => carried.add(gap),
            None => {
                row.gap = std::mem::take(&mut carried);
                kept.push(row);
            }
        }
    }
    kept
}

/// How the rows that hold digits write their blanks.
struct BlankStyle {
    solid_rows: usize,
    width: usize,
    marks: Vec<char>,
    has_holes: bool,
    /// They are a 9x9 by themselves, so an empty row between bars only spaces them out.
    is_whole: bool,
}

impl BlankStyle {
    fn of(rows: &[Row]) -> Self {
        let is_inked = |row: &&Row| row.width() > 0 && row.only_mark().is_none();
        let inked: Vec<Row> = rows.iter().filter(is_inked).take(40).cloned().collect();
        let solid = || inked.iter().filter(|row| row.width() >= 4);
        let mut marks = vec!['.', '_', '*', '-', '?', '+', '0', 'x'];
        marks
            .retain(|&mark| solid().flat_map(Row::tokens).any(|token| *token == Token::from(mark)));
        let is_full = solid().count() >= 4
            && !has_holes(&solid().cloned().collect::<Vec<_>>())
            && solid().count() + 2 >= inked.len();
        let is_barred = inked.iter().any(|row| !row.bars.is_empty());
        Self {
            solid_rows: solid().count(),
            is_whole: inked.len() == 9
                && inked.iter().all(|row| row.width() <= 9)
                && !labels::is_heading(&inked[0]),
            width: commonest(&solid().map(Row::width).collect::<Vec<_>>()),
            has_holes: marks.is_empty() && (is_barred || inked.len() >= 3) && !is_full,
            marks,
        }
    }

    /// What a row counts as, if not as a row.
    fn gap_for(&self, row: &Row) -> Option<Gap> {
        let rule = Some(Gap { rules: 1, ..Gap::default() });
        if let Some(mark) = row.only_mark() {
            let is_usual_blank = mark == '.' || mark == '_' && !row.is_one_word;
            let is_blank = self.marks.contains(&mark)
                || self.marks.is_empty() && is_usual_blank && (mark == '.' || !self.is_whole);
            let slack = if is_usual_blank { 2 } else { 0 };
            let fits = self.solid_rows == 0 || row.width().abs_diff(self.width) <= slack;
            return if is_blank && fits && row.width() >= 4 { None } else { rule };
        }
        let is_slotted = spaced::has_slots(row) && row.bars.len() >= 5;
        match row.width() {
            4.. => None,
            _ if row.is_list() => None,
            0 if self.is_whole => rule,
            0 if self.marks.is_empty() || is_slotted => None,
            0 => rule,
            _ if !row.bars.is_empty() || self.has_holes && !row.has_written_blanks() => None,
            _ => Some(Gap { texts: 1, ..Gap::default() }),
        }
    }
}

/// Whether rows hold few symbols above 4.
fn is_small(rows: &[Row]) -> bool {
    let givens = || rows.iter().flat_map(Row::tokens).map(value).filter(|&value| value > 0);
    givens().filter(|&value| value > 4).count() * 5 <= givens().count()
}

/// Whether each row is a whole 4x4, rather than a row of a 16x16.
pub(super) fn are_whole_grids(rows: &[Row], expected: &Expected) -> bool {
    let width = usual(rows, Row::width);
    let is_stated_16 = expected.size == Some(16)
        || expected.format == Some(InputFormat::Blocks) && expected.size != Some(4);
    let is_near = width == 16
        || (13..=18).contains(&width)
            && rows.iter().all(|row| row.width() > 0)
            && rows.len().abs_diff(width) > 1;
    // No 4x4 puzzle has fewer than four givens.
    let givens = rows.iter().flat_map(Row::tokens).filter(|token| value(token) > 0).count();
    let is_sparse_16 =
        (15..=17).contains(&rows.len()) && givens < 3 * rows.len() && expected.size != Some(4);
    let is_drawn = rows.len() > 1 && rows.iter().any(|row| !row.bars.is_empty() && !row.has_fields);
    is_near && is_small(rows) && !is_stated_16 && !is_sparse_16 && !is_drawn
}

/// Whether one row is a whole 4x4.
pub(super) fn is_whole_grid(row: &Row, expected: &Expected) -> bool {
    are_whole_grids(std::slice::from_ref(row), expected)
}

/// A row as a grid written in one run.
pub(super) fn as_run(row: &Row, expected: &Expected) -> Find {
    let form = if row.is_list() { Form::FlatList } else { Form::Line };
    let mut written = Written::run(row.spots.iter().cloned());
    written.cells.is_listed = row.is_list();
    Find::new(row.extent.clone(), form, Content::Grid(written), expected)
}

/// One row of a sheet, whose fields have cut it into cells already.
pub(crate) struct SheetRow {
    pub extent: Range<usize>,
    pub spots: Vec<Spot>,
    /// How many empty rows lie above it.
    pub gap: u8,
}

/// The grids in some rows, and how many rows those take. `are_last` if no more rows follow.
pub(crate) fn of_sheet(
    rows: Vec<SheetRow>,
    are_last: bool,
    expected: &Expected,
) -> (Vec<Find>, usize) {
    let row = |SheetRow { extent, spots, gap }| Row {
        gap: Gap { empties: gap, ..Gap::default() },
        ..Row::of_list(extent, spots)
    };
    let (rows, mut finds): (Vec<_>, _) = (rows.into_iter().map(row).collect(), Vec::new());
    let used = stack::read(&rows, are_last, expected, &mut |find| finds.push(find));
    (finds, used)
}
