//! Rows that belong together, read as one grid.

use super::find::{Content, Find, Form, Spot, Written};
use super::labels;
use super::row::{Row, has_holes, is_pencil_marks, played_digit, value, write_blanks};
use super::spaced::{self, SpacedRows};
use crate::cells::{Token, commonest};
use crate::model::BoxShape;
use crate::read::shape::{Expected, Look, Shape};

const PENCIL_NOTE: &str =
    "in a pencil-mark grid, lone digits are givens and other marks are ignored";

/// Rows cut into cells, square or not.
pub(super) struct Square {
    table: SpacedRows,
    extent: std::ops::Range<usize>,
    form: Form,
    boxes: Option<BoxShape>,
    /// The blanks are spaces, and the rows do not show which cells they are.
    is_out_of_line: bool,
}

impl Square {
    pub(super) fn of(rows: &[Row], expected: &Expected) -> Self {
        let mut rows = std::borrow::Cow::from(labels::without_edge_rows(rows));
        if rows.iter().all(|row| !row.bars.is_empty()) {
            labels::remove_outside_bars(rows.to_mut());
        }
        let is_list = rows.iter().all(Row::is_list);
        let is_drawn = rows.iter().any(|row| !row.bars.is_empty() && !row.has_fields);
        let mut square = Self {
            table: rows.iter().map(|row| row.spots.clone()).collect(),
            extent: rows[0].extent.start..rows[rows.len() - 1].extent.end,
            form: match (is_list, is_drawn) {
                (true, _) => Form::NestedList,
                (_, true) => Form::Drawn,
                _ => Form::Block,
            },
            boxes: None,
            is_out_of_line: false,
        };
        if is_list {
            return square;
        }
        labels::remove_columns(&mut square.table);
        let across = if square.is_exact() { None } else { square.find_blanks(&rows, expected) };
        square.boxes = box_shape(&rows, square.table.len(), across);
        square.clear_pencil_marks();
        square
    }

    /// Tries the layouts in which a blank is written as nothing. Returns a box's width, if shown.
    fn find_blanks(&mut self, rows: &[Row], expected: &Expected) -> Option<usize> {
        let has_written_blanks = write_blanks(rows);
        if let Some(table) =
            spaced::by_slots(rows).filter(|_| !has_written_blanks || !rows[0].has_fields)
        {
            self.table = table;
            labels::remove_columns(&mut self.table);
            return None;
        }
        // Where blanks are written, a missing cell is a fault.
        if has_written_blanks {
            return None;
        }
        if let Some((table, across)) =
            spaced::by_boxes(rows).filter(|(table, _)| is_in_range(table))
        {
            self.table = table;
            return Some(across);
        }
        let is_unbarred = rows.iter().all(|row| row.bars.is_empty());
        let sizes = [expected.size.unwrap_or(9), rows.len(), 9];
        let mut tables = sizes
            .into_iter()
            .filter(|&size| is_unbarred && BoxShape::usual(size).is_some())
            .filter_map(|size| spaced::by_columns(rows, size).map(|table| (table, size)))
            .filter(|(table, size)| *size == 9 || is_in_range(table));
        match tables.clone().find(|(table, size)| table.len() == *size).or_else(|| tables.next()) {
            Some((table, _)) => self.table = table,
            None => self.is_out_of_line = !is_unbarred && has_holes(rows),
        }
        None
    }

    fn clear_pencil_marks(&mut self) {
        let size = self.table.len();
        let tokens = || self.table.iter().flatten().map(|spot| &spot.token);
        let runs = tokens().filter(|token| is_pencil_marks(token)).count();
        let has_blanks = tokens().any(|token| matches!(token, Token::Char('0' | '.' | '_')));
        let others = tokens().filter(|token| matches!(token, Token::Number(_))).count() - runs;
        let is_played = tokens().any(|token| played_digit(token).is_some());
        let least = if has_blanks { size } else { size / 2 };
        if self.width() > 9
            || runs < least.max(2) && !is_played
            || others * 4 > runs
            || self.is_patches()
        {
            return;
        }
        self.form = if is_played { Form::Marked } else { Form::PencilMarks };
        for spot in self.table.iter_mut().flatten() {
            // Forum posts decorate marks, as in `*12` or `a45`.
            let digits = |text: &str| text.bytes().filter(u8::is_ascii_digit).count();
            let is_decorated = matches!(&spot.token, Token::Other(text) if digits(text) > 1);
            if is_decorated || is_pencil_marks(&spot.token) {
                spot.token = Token::Empty;
            }
        }
    }

    fn width(&self) -> usize {
        commonest(&self.table.iter().map(Vec::len).collect::<Vec<_>>())
    }

    pub(super) fn is_exact(&self) -> bool {
        self.table.len() >= 4 && self.table.iter().all(|row| row.len() == self.table.len())
    }

    /// Whether a digit repeats in a column or a box, as it will if the rows are from two grids.
    pub(super) fn has_repeats(&self) -> bool {
        let Some(shape) = BoxShape::usual(self.table.len()).filter(|_| self.is_exact()) else {
            return true;
        };
        let mut seen = std::collections::HashSet::new();
        let mut cells = self.table.iter().enumerate().flat_map(|(row, spots)| {
            spots.iter().enumerate().map(move |(column, spot)| (row, column, value(&spot.token)))
        });
        cells.any(|(row, column, value)| {
            let its_box = (row / shape.rows + 1, column / shape.columns);
            value > 0 && !(seen.insert(((0, column), value)) && seen.insert((its_box, value)))
        })
    }

    /// A band on each line.
    fn is_wrapped_line(&self) -> bool {
        self.table.len() == 3 && self.table.iter().all(|row| row.len() == 27)
    }

    /// Whether the rows hold 1-3, 4-6 and 7-9 in turn, as lines of 3x3 patches of marks do.
    fn is_patches(&self) -> bool {
        let (mut marks, mut in_place) = (0, 0);
        for (row, spots) in self.table.iter().enumerate() {
            for last in spots.iter().map(|spot| value(&spot.token) % 10).filter(|&last| last > 0) {
                marks += 1;
                in_place += usize::from((last - 1) / 3 == row % 3);
            }
        }
        let is_wide = self.width() == 27
            || self.table.iter().flatten().any(|spot| is_pencil_marks(&spot.token));
        self.table.len() >= 9
            && self.form != Form::NestedList
            && is_wide
            && marks >= 20
            && in_place * 4 >= marks * 3
    }

    /// One find, or one for each of several 9x9 grids that stand side by side.
    pub(super) fn finds(self, expected: &Expected) -> Vec<Find> {
        let width = self.width();
        let is_abreast = self.table.len() == 9
            && !self.is_patches()
            && matches!(width, 18 | 27)
            && self.form != Form::NestedList
            && self.table.iter().all(|row| row.len() == width);
        if is_abreast {
            let part = |start: usize| {
                self.table.iter().map(|row| row[start..start + 9].to_vec()).collect()
            };
            let square = |start| Self {
                table: part(start),
                extent: self.extent.clone(),
                boxes: None,
                ..self
            };
            return (0..width).step_by(9).map(|start| square(start).find(expected)).collect();
        }
        vec![self.find(expected)]
    }

    pub(super) fn find(self, expected: &Expected) -> Find {
        if self.is_out_of_line {
            /// With fewer, it is hardly a grid.
            const FEWEST_ROWS: usize = 6;
            let height = self.table.len();
            let cause = format!(
                "{height} rows with spaces for blanks, which do not line up as a square grid"
            );
            let is_digits = self
                .table
                .iter()
                .flatten()
                .all(|spot| spot.token.is_cell() && value(&spot.token) <= 9);
            let look = if height >= FEWEST_ROWS && is_digits {
                Look::unsure(Shape::Damaged)
            } else {
                Look::default()
            };
            return Find::fault(self.extent, self.form, cause, look);
        }
        if self.is_patches() {
            let cause = "pencil marks drawn as a 3x3 patch for each cell are not read";
            return Find::fault(
                self.extent,
                self.form,
                cause,
                Look { shape: Shape::Unknown, ..Look::PUZZLE },
            );
        }
        if self.is_wrapped_line() {
            let written = Written::run(self.table.into_iter().flatten());
            return Find::new(self.extent, self.form, Content::Grid(written), expected);
        }
        let mut written = Written::default();
        self.table.into_iter().for_each(|row| written.push_row(row));
        written.cells.boxes = self.boxes;
        written.cells.is_listed = self.form == Form::NestedList;
        if self.form == Form::Marked {
            let mut played = written.clone();
            for (given, all) in written.cells.tokens.iter_mut().zip(&mut played.cells.tokens) {
                if let Some(digit) = played_digit(given) {
                    (*given, *all) = (Token::Empty, digit);
                }
            }
            let content = Content::Progress(written, played);
            return Find {
                note: Some(PENCIL_NOTE),
                ..Find::new(self.extent, self.form, content, expected)
            };
        }
        let note = (self.form == Form::PencilMarks).then_some(PENCIL_NOTE);
        Find { note, ..Find::new(self.extent, self.form, Content::Grid(written), expected) }
    }
}

/// Part of a 9x9 must not pass for a smaller grid, nor two for a larger one.
fn is_in_range(table: &SpacedRows) -> bool {
    let size = table.first().map_or(0, Vec::len);
    let top = table.iter().flatten().map(|spot: &Spot| value(&spot.token)).max().unwrap_or(0);
    match size {
        ..9 => top <= size && (top > size / 2 || size == 4),
        9 => true,
        _ => {
            let values = table.iter().flatten().map(|spot| value(&spot.token).min(63));
            let digits = values.fold(0_u64, |seen, value| seen | 1 << value) >> 1;
            top > 9 && digits.count_ones() as usize > size / 2
        }
    }
}

/// The boxes that bars, groups, rules or empty lines show, where the size allows several shapes.
fn box_shape(rows: &[Row], size: usize, across: Option<usize>) -> Option<BoxShape> {
    if size.isqrt().pow(2) == size || rows.len() != size {
        return None;
    }
    let by_bars = || {
        let row = &rows[0];
        let segment = |column: &usize| row.bars.partition_point(|(bar, _)| bar < column);
        let mut boxes = row.columns.chunk_by(|a, b| segment(a) == segment(b)).map(<[usize]>::len);
        let first = boxes.next().filter(|&first| first > 1 && first < size)?;
        boxes.all(|other| other == first).then_some(first)
    };
    let by_gaps = || {
        let least = rows[1..].iter().map(|row| row.gap).min()?;
        let down = (1..size).find(|&index| rows[index].gap > least)?;
        let is_regular = (1..size).all(|index| (rows[index].gap > least) == (index % down == 0));
        (is_regular && size.is_multiple_of(down)).then(|| size / down)
    };
    let columns = across.or_else(by_bars).or(rows[0].group).or_else(by_gaps)?;
    let shape = BoxShape { rows: size / columns, columns };
    (shape.size() == size && shape.rows > 1 && columns > 1).then_some(shape)
}
