//! Grids as blocks of rows with a cell in each field, as they are typed into a spreadsheet.

mod fit;

use std::ops::Range;

use fit::{Block, Kind};

use super::header::is_comment;
use super::{Column, Origin, Row};
use crate::cells::{Cells, GridReader, Token, commonest};
use crate::io::input::{InputError, ReadOptions};
use crate::io::pieces::Output;
use crate::model::{Address, Encoding, Places, Record, Source};

/// How many rows are gathered before the grids at their start are read.
const GATHERED: usize = 1024;
/// No row of a sheet of grids is longer, however many stand side by side.
const WIDEST: usize = 512;

/// A row that may be part of a grid.
struct Line<'a> {
    row: Row<'a>,
    tokens: Vec<Token>,
    kind: Kind,
}

/// `None` for a title, or any other row that is not cells.
fn classify(row: &Row) -> Option<(Kind, Vec<Token>)> {
    if row.filled().next().is_none() {
        let kind = if row.fields.len() < 3 { Kind::Gap } else { Kind::Hollow };
        return Some((kind, vec![Token::Empty; row.fields.len().min(WIDEST)]));
    }
    if !(3..=WIDEST).contains(&row.fields.len())
        || row.text().len() > 16 * WIDEST
        || is_comment(row)
    {
        return None;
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
    (words * 2 + labels < row.filled().count()).then_some((Kind::Filled, tokens))
}

/// Whether a row has too many names, dates or prices for a slip, as one of a sales table has.
fn is_entry(tokens: &[Token]) -> bool {
    let filled = tokens.iter().filter(|token| **token != Token::Empty).count();
    let others = tokens.iter().filter(|token| !token.is_cell()).count();
    others >= 2 && others * 4 >= filled
        || others == 1 && filled < 5 && tokens.len() < 5 && tokens[0].is_cell()
}

/// Whether a row that is not cells still looks like a grid, or a row of one, in another layout.
fn is_other_layout(row: &Row) -> bool {
    let bytes = || row.filled().flat_map(|index| row.raw(index));
    let symbols = bytes().filter(|byte| matches!(byte, b'0'..=b'9' | b'.')).count();
    let is_time = bytes().any(|&byte| byte == b':') && symbols < 16;
    !is_comment(row)
        && !is_time
        && symbols >= 9
        && symbols > 2 * bytes().filter(|it| it.is_ascii_alphabetic()).count()
}

/// Whether rows of text are a sheet, rather than a program or a drawing.
pub(crate) fn is_sheet(rows: &[Row], is_demanded: bool) -> bool {
    let (mut filled, mut with_empties, mut foreign, mut listing) = (0, 0, 0, 0);
    for row in rows.iter().filter(|row| !is_comment(row)) {
        let has = |marks: &[u8]| row.text().iter().any(|byte| marks.contains(byte));
        match classify(row) {
            Some((Kind::Filled, _)) if has(b"[]{}()|") => return is_demanded,
            Some((Kind::Filled, tokens)) => {
                filled += 1;
                listing += usize::from(is_entry(&tokens));
                with_empties += usize::from(tokens[1..tokens.len() - 1].contains(&Token::Empty));
            }
            Some(_) => {}
            None if matches!(row.text().trim_ascii_end().last(), Some(b'[' | b'{' | b'(')) => {
                return is_demanded;
            }
            None => foreign += usize::from(is_other_layout(row)),
        }
    }
    filled > 0
        && (is_demanded
            || listing * 2 < filled && (filled > 1 && (foreign == 0 || with_empties > foreign)))
}

pub(crate) struct Sheet {
    grids: GridReader,
}

impl Sheet {
    /// A reader that has learnt the size and symbols of the first rows. `is_whole` if they are all.
    pub(crate) fn rehearsed(
        rows: &[Row],
        is_whole: bool,
        options: &ReadOptions,
    ) -> Result<Self, InputError> {
        let lines: Vec<_> = rows.iter().cloned().filter_map(|row| line(row).ok()).collect();
        if let Some(error) = raggedness(&lines).filter(|_| is_whole) {
            return Err(error);
        }
        let (mut grids, mut at) = (GridReader::new(options), 0);
        while let Some(used) =
            records(rows[at..].iter().cloned(), true, &mut grids, &mut Output::default())
        {
            at += used;
        }
        grids.settle();
        Ok(Self { grids })
    }

    pub(crate) fn encoding(&self) -> Option<Encoding> {
        self.grids.frame().map(|frame| frame.encoding)
    }

    /// Reads some of the first rows, and says how many. `None` asks for more than there are.
    pub(crate) fn step<'a>(
        &self,
        rows: impl Iterator<Item = Row<'a>>,
        are_last: bool,
        out: &mut Output,
    ) -> Result<Option<usize>, InputError> {
        let (mut grids, mut own) = (self.grids.clone(), Output::default());
        let used = records(rows, are_last, &mut grids, &mut own);
        grids.report(out)?;
        out.parts.append(&mut own.parts);
        Ok(used)
    }
}

fn line(row: Row) -> Result<Line, Row> {
    match classify(&row) {
        Some((kind, tokens)) => Ok(Line { row, tokens, kind }),
        None => Err(row),
    }
}

fn records<'a>(
    rows: impl Iterator<Item = Row<'a>>,
    are_last: bool,
    grids: &mut GridReader,
    out: &mut Output,
) -> Option<usize> {
    let (mut lines, mut is_ended) = (Vec::<Line>::new(), false);
    for row in rows.take(GATHERED) {
        let follows_gap = lines.last().is_some_and(|line| line.kind == Kind::Gap);
        match line(row) {
            Err(row) if lines.is_empty() => return Some(read_other(&row, grids, out)),
            Ok(line) if line.kind == Kind::Gap && lines.is_empty() => return Some(1),
            Ok(line)
                if !follows_gap
                    || line.kind == Kind::Gap
                    || lines[0].tokens.len().abs_diff(line.tokens.len()) <= 1 =>
            {
                lines.push(line);
            }
            _ => {
                is_ended = true;
                break;
            }
        }
    }
    let is_complete = is_ended || lines.len() < GATHERED;
    if lines.is_empty() || is_complete && !is_ended && !are_last {
        return None;
    }
    let fitted = fit::blocks(&lines, grids.stated_size(), is_complete);
    if fitted.is_labelled {
        grids.note("row and column labels are skipped");
    }
    fitted.blocks.iter().for_each(|block| out.record(record(&lines, block, grids)));
    Some(fitted.used.max(1))
}

/// Reads a row that is not cells, which is one row.
fn read_other(row: &Row, grids: &mut GridReader, out: &mut Output) -> usize {
    let first = row.filled().next().unwrap_or(0);
    let is_alone = row.filled().count() == 1;
    if is_other_layout(row) || is_alone && row.token(first) == Token::Null {
        let record = is_alone.then(|| row.puzzle(&Column::of_field(first, ""), grids)).flatten();
        out.record(record.unwrap_or_else(|| row.malformed("this row is not one cell to a field")));
    } else if !is_comment(row) && !row.raw(0).starts_with(b"sep=") {
        out.pass_over(row.all());
    }
    1
}

/// The error for a lone grid with so many uneven rows that even its width is in doubt.
fn raggedness(lines: &[Line]) -> Option<InputError> {
    let filled: Vec<_> = lines.iter().filter(|line| line.kind == Kind::Filled).collect();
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

fn record(lines: &[Line], block: &Block, grids: &mut GridReader) -> Record {
    let rows: Vec<_> = block.rows.iter().map(|&at| &lines[at]).collect();
    let mut cells = Cells { is_listed: true, ..Cells::default() };
    for line in &rows {
        cells.push_row(line.tokens[block.columns_of(line)].iter().cloned());
    }
    let entry = match block.doubt {
        Some(doubt) => Err(doubt.to_owned().into()),
        None => grids.entry(&cells),
    };
    let fault =
        entry.as_ref().err().map(|misfit| misfit.row.map_or(0..rows.len(), |at| at..at + 1));
    Record::new(source(&rows, block, fault), entry.map_err(|misfit| misfit.cause))
}

/// `fault` is the rows to point at, if the block is not a grid.
fn source(rows: &[&Line], block: &Block, fault: Option<Range<usize>>) -> Source {
    if let Origin::Binary(Address::SheetCell { sheet, row, column }) = &rows[0].row.origin {
        let (column, width) = (column + block.columns.start, block.columns.len());
        return Source::Binary(Address::SheetBlock {
            sheet: sheet.clone(),
            row: *row,
            column,
            width,
        });
    }
    let span = |rows: &[&Line]| {
        let last = &rows[rows.len() - 1].row;
        rows[0].row.span.start..last.span.start + last.text().trim_ascii_end().len()
    };
    let cells = rows.iter().flat_map(|line| &line.row.fields[block.columns_of(line)]);
    let places = match fault {
        Some(fault) => Places::Whole(span(&rows[fault])),
        None => {
            Places::Each(cells.map(|cell| cell.span.start as u32..cell.span.end as u32).collect())
        }
    };
    rows[0].row.page.source(rows[0].row.span.start..rows[rows.len() - 1].row.span.end, places)
}
