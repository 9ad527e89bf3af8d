//! Grids as blocks of rows with a cell in each field, as they are typed into a spreadsheet.
//!
//! [`margins`] picks out the cells, and the rows are then cut into grids as those of any text are.

mod margins;

use margins::Margins;

use super::header::{account_for, is_comment};
use super::{Column, RowOrigin, TableRow};
use crate::cells::{GridReader, Token, commonest};
use crate::io::input::{InputError, ReadOptions};
use crate::io::pieces::Output;
use crate::model::{Address, Encoding, Record, Source};
use crate::read::ledger::{self, LinePosition};
use crate::read::shape::{CLASSIC, Expected, Place, Reading};
use crate::read::text::block::{self, SheetRow};
use crate::read::text::{Find, Spot};

/// How many rows are gathered before the grids at their start are read.
const GATHERED: usize = 320;
/// No row of a sheet of grids is longer, however many stand side by side.
const WIDEST: usize = 512;
const NARROWEST: usize = 3;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Fill {
    Cells,
    /// Empty fields, which may be a row with no givens.
    Blanks,
    /// An empty line, which is never a row.
    Nothing,
}

/// A row that may be part of a grid.
struct SheetLine<'a> {
    row: TableRow<'a>,
    tokens: Vec<Token>,
    fill: Fill,
}

impl<'a> SheetLine<'a> {
    /// Gives back a title, or any other row that is not cells.
    fn of(row: TableRow<'a>) -> Result<Self, TableRow<'a>> {
        if row.filled().next().is_none() {
            let fill = if row.fields.len() < NARROWEST { Fill::Nothing } else { Fill::Blanks };
            return Ok(Self {
                tokens: vec![Token::Empty; row.fields.len().min(WIDEST)],
                row,
                fill,
            });
        } else if !(NARROWEST..=WIDEST).contains(&row.fields.len())
            || row.text().len() > 16 * WIDEST
            || is_comment(&row)
        {
            return Err(row);
        }
        let tokens: Vec<_> = (0..row.fields.len()).map(|index| row.token(index)).collect();
        let is_word = |token: &&Token| match token {
            Token::Other(text) => text.parse::<f64>().is_err(),
            Token::Number(number) => number.abs() >= 1000,
            _ => false,
        };
        // `r1` labels a row, where `Puzzle` begins a title.
        let labels =
            usize::from(is_word(&&tokens[0]) && row.raw(0).last().is_some_and(u8::is_ascii_digit));
        let words = tokens[labels..].iter().filter(is_word).count();
        if words * 2 + labels < row.filled().count() {
            Ok(Self { row, tokens, fill: Fill::Cells })
        } else {
            Err(row)
        }
    }

    fn is_filled(&self, column: usize) -> bool {
        self.tokens.get(column).is_some_and(|token| *token != Token::Empty)
    }
}

/// Whether rows of text are a sheet, rather than a program or a drawing.
pub(crate) fn is_sheet(rows: &[TableRow]) -> bool {
    let (mut cells, mut with_empties, mut other_layouts) = (0, 0, 0);
    for row in rows.iter().filter(|row| !is_comment(row)) {
        let count =
            |belongs: fn(&u8) -> bool| row.text().iter().filter(|byte| belongs(byte)).count();
        match SheetLine::of(row.clone()) {
            Ok(line) if line.fill != Fill::Cells => {}
            Ok(_) if count(|byte| b"[]{}()|:=".contains(byte)) > 0 => return false,
            Ok(line) => {
                cells += 1;
                with_empties +=
                    usize::from((1..line.tokens.len() - 1).any(|it| !line.is_filled(it)));
            }
            Err(_) if matches!(row.text().trim_ascii_end().last(), Some(b'[' | b'{' | b'(')) => {
                return false;
            }
            Err(_) => {
                other_layouts +=
                    usize::from(count(|it| it.is_ascii_digit() || *it == b'.') >= CLASSIC)
            }
        }
    }
    // Every given may be in one row.
    let is_square = rows.len() > NARROWEST && rows.iter().all(|it| it.fields.len() == rows.len());
    (cells > 1 || is_square)
        && cells * 2
            > rows.iter().filter(|row| row.filled().next().is_some() && !is_comment(row)).count()
        && (other_layouts == 0 || with_empties > other_layouts)
}

pub(crate) struct SheetReader {
    grids: GridReader,
    /// Words stand above the first grid, so they may above any.
    has_titles: bool,
}

impl SheetReader {
    /// A reader that has learnt the size and symbols of the first rows. `is_whole` if they are all.
    pub(crate) fn of(
        rows: &[TableRow],
        is_whole: bool,
        options: &ReadOptions,
    ) -> Result<Self, InputError> {
        let lines: Vec<_> = rows.iter().cloned().flat_map(SheetLine::of).collect();
        if let Some(error) = raggedness(&lines).filter(|_| is_whole) {
            return Err(error);
        }
        let (mut grids, mut at) = (GridReader::new(options), 0);
        while let Some(used) =
            records(rows[at..].iter().cloned(), true, true, &mut grids, &mut Output::default())
        {
            at += used;
        }
        grids.settle();
        let first = rows.iter().find(|row| row.filled().next().is_some());
        let has_titles = first.is_some_and(|row| SheetLine::of(row.clone()).is_err());
        grids.doubt().map_or(Ok(Self { grids, has_titles }), Err)
    }

    pub(crate) fn encoding(&self) -> Option<Encoding> {
        self.grids.frame().map(|frame| frame.encoding)
    }

    /// Reads some of the first rows, and says how many. `None` asks for more than there are.
    pub(crate) fn step<'a>(
        &self,
        rows: impl Iterator<Item = TableRow<'a>>,
        are_last: bool,
        out: &mut Output,
    ) -> Result<Option<usize>, InputError> {
        let (mut grids, mut own) = (self.grids.clone(), Output::default());
        let used = records(rows, are_last, self.has_titles, &mut grids, &mut own);
        if used.is_some() {
            grids.report(out)?;
            out.parts.append(&mut own.parts);
        }
        Ok(used)
    }
}

fn records<'a>(
    rows: impl Iterator<Item = TableRow<'a>>,
    are_last: bool,
    has_titles: bool,
    grids: &mut GridReader,
    out: &mut Output,
) -> Option<usize> {
    let (mut above, mut lines, mut is_ended) = (Vec::new(), Vec::<SheetLine>::new(), false);
    for row in rows.take(GATHERED) {
        let follows_gap = lines.last().is_some_and(|line| line.fill == Fill::Nothing);
        let is_alike = |line: &SheetLine| lines[0].tokens.len().abs_diff(line.tokens.len()) <= 1;
        match SheetLine::of(row) {
            Err(row) if lines.iter().all(|line| line.fill != Fill::Cells) => {
                above.extend(lines.drain(..).map(|line| line.row).chain([row]));
            }
            Ok(line) if line.fill == Fill::Nothing && lines.is_empty() => above.push(line.row),
            Ok(line) if !follows_gap || line.fill == Fill::Nothing || is_alike(&line) => {
                lines.push(line)
            }
            _ => {
                is_ended = true;
                break;
            }
        }
    }
    let are_all = is_ended || above.len() + lines.len() < GATHERED;
    if above.len() + lines.len() == 0 || are_all && !is_ended && !are_last {
        return None;
    }
    let (expected, has_cells) =
        (Expected::of(grids), lines.iter().any(|line| line.fill == Fill::Cells));
    let title = above.iter().rposition(|row| row.filled().next().is_some()).filter(|_| has_cells);
    let mut rules_named = Vec::new();
    for (index, row) in above.iter().enumerate() {
        let (field, is_title) =
            (Column::of_field(row.filled().next().unwrap_or(0), ""), Some(index) == title);
        match row.may_hold_grid(&field, &expected).then(|| row.puzzle(&field, grids)).flatten() {
            Some(record) if !is_comment(row) => out.record(record),
            _ if is_title && ledger::names_a_rule(&row.words()) => rules_named.push(row.words()),
            // A sheet that starts with no grids has no place for one.
            _ if expected.size.is_none() => account_for(row, LinePosition::Loose, &expected, out),
            _ => account_for(
                row,
                if is_title && has_titles || grids.only_size().is_none() {
                    LinePosition::Aside
                } else {
                    LinePosition::Between
                },
                &expected,
                out,
            ),
        }
    }
    let used =
        if has_cells { read_grids(&lines, are_all, &rules_named, grids, out) } else { lines.len() };
    Some(above.len() + used)
}

/// Returns how many of the lines are dealt with.
fn read_grids(
    lines: &[SheetLine],
    are_all: bool,
    rules_named: &[String],
    grids: &mut GridReader,
    out: &mut Output,
) -> usize {
    let (margins, expected) =
        (Margins::of(lines, grids.stated_size(), are_all), Expected::of(grids));
    if margins.is_labelled {
        grids.note("row and column labels are skipped");
    }
    let rows: Vec<_> = (0..lines.len()).filter(|&at| margins.are_rows[at]).collect();
    let (mut finds, mut used) = (Vec::new(), rows.len());
    for columns in &margins.columns {
        let row = |(index, &at): (usize, &usize)| {
            let (line, gap) =
                (&lines[at], index.checked_sub(1).map_or(0, |last| at - rows[last] - 1));
            let spot = |it: usize| Spot {
                token: line.tokens[it].clone(),
                span: line.row.value(it).span.clone(),
            };
            let spots = margins.cells_of(line, columns).map(spot).collect();
            SheetRow { extent: at..at + 1, spots, gap: u8::try_from(gap).unwrap_or(u8::MAX) }
        };
        let (own, own_used) =
            block::of_sheet(rows.iter().enumerate().map(row).collect(), are_all, &expected);
        used = used.min(own_used);
        finds.extend(own.into_iter().map(|find| (find, columns)));
    }
    let end =
        if are_all { lines.len() } else { rows.get(used).copied().unwrap_or(lines.len()).max(1) };
    // Empty lines go with the next grid, as they do in the skeleton.
    let empty =
        lines[..end].iter().rev().take_while(|line| line.fill == Fill::Nothing && !are_all).count();
    let end = (end - empty).max(1);
    finds.retain(|(find, _)| find.extent.start < end);
    finds.sort_by_key(|(find, _)| find.extent.start);
    let place = if expected.size.is_some() { Place::Record } else { Place::Named };
    for (find, columns) in finds {
        let (first, last) = (&lines[find.extent.start].row, &lines[find.extent.end - 1].row);
        if find.look.reading(place, None) == Reading::Nothing {
            continue;
        }
        let find = Find {
            extent: first.span.start..last.span.start + last.text().trim_ascii_end().len(),
            ..find
        };
        let locate = |places| match &first.origin {
            RowOrigin::Binary(Address::SheetCell { sheet, row, column }) => {
                Source::Binary(Address::SheetBlock {
                    sheet: sheet.clone(),
                    row: *row,
                    column: column + columns.start,
                    width: columns.len(),
                })
            }
            _ => first.page.source(first.span.start..last.span.end, places),
        };
        let record = find.record(grids, &locate);
        let entry = margins.doubt.map_or(record.entry, |doubt| Err(doubt.into()));
        ledger::record(Record { entry, ..record }, rules_named, grids, out);
    }
    end
}

/// The error for a lone grid with so many uneven rows that even its width is in doubt.
fn raggedness(lines: &[SheetLine]) -> Option<InputError> {
    let filled: Vec<_> = lines.iter().filter(|line| line.fill == Fill::Cells).collect();
    let widths: Vec<_> = filled.iter().map(|line| line.tokens.len()).collect();
    let (narrowest, widest) = (*widths.iter().min()?, *widths.iter().max()?);
    let usual = commonest(&widths);
    let uneven = widths.iter().filter(|&&width| width != usual).count();
    let has_empties =
        filled.iter().any(|line| line.tokens[..narrowest - 1].contains(&Token::Empty));
    let short = filled.iter().find(|line| line.tokens.len() == narrowest)?;
    (uneven > 1 && has_empties && filled.len() <= widest).then(|| {
        InputError::new(format!(
            "the rows are ragged: {} has {narrowest} fields and others have {widest}, and \
             nothing says which cell is missing; give every row a field for each cell",
            short.row.place()
        ))
    })
}
