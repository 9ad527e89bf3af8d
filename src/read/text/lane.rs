//! The shape of a file's ordinary lines, which the pipeline checks without this reader.

use std::ops::Range;

use super::find::{Content, Find, Form, Spot, Written};
use super::word::MOST_CELLS;
use crate::model::OUT_OF_RANGE;
use crate::read::grid::Token;
use crate::read::{Frame, Lane};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Shape {
    cells: usize,
    indent: usize,
    separator: u8,
    puzzle_field: usize,
    answer_field: Option<usize>,
}

impl Shape {
    /// The shape of a line that starts at `offset`, if its grids are whole fields.
    pub(super) fn of(find: &Find, line: &[u8], offset: usize) -> Option<Self> {
        let (puzzle, answer) = match &find.content {
            Content::Grid(puzzle) if find.form == Form::Line => (puzzle, None),
            Content::Pair(puzzle, answer) => (puzzle, Some(answer)),
            _ => return None,
        };
        let line = line.strip_suffix(b"\r").unwrap_or(line);
        let cells = puzzle.spans.len();
        let start = puzzle.run_start()? - offset;
        let indent = line[..start].iter().take_while(|&&byte| byte == b' ').count();
        let separator = if start > indent { line.get(start - 1) } else { line.get(start + cells) };
        let separator = separator.copied().unwrap_or(b' ');
        let field = |written: &Written| {
            let start = written.run_start()? - offset;
            let is_whole = (start == indent || line[start - 1] == separator)
                && line.get(start + cells).is_none_or(|&byte| byte == separator);
            let before = line[indent..start].iter().filter(|&&byte| byte == separator).count();
            (is_whole && written.spans.len() == cells).then_some(before)
        };
        let answer_field = match answer {
            Some(answer) => Some(field(answer)?),
            None => None,
        };
        let shape = Self { cells, indent, separator, puzzle_field: field(puzzle)?, answer_field };
        b" \t,;:|#".contains(&separator).then_some(shape)
    }

    pub(super) fn lane(self, frame: Frame) -> Option<Lane> {
        let Self { cells, indent, separator, puzzle_field, answer_field } = self;
        let fits = frame.blank.puzzle.givens.len() == cells;
        fits.then_some(Lane { frame, indent, separator, puzzle_field, answer_field, fields: None })
    }
}

/// Reads a line as the lane does, so that it makes no difference which of the two takes it.
pub(super) fn find(lane: &Lane, line: &[u8], offset: usize) -> Option<Find> {
    let line = line.strip_suffix(b"\r").unwrap_or(line);
    let cells = lane.frame.blank.puzzle.givens.len();
    let grids = 1 + usize::from(lane.answer_field.is_some());
    let (indent, body) = line.split_at_checked(lane.indent)?;
    let is_harmless = body.len() <= (grids + 1) * cells + grids && !b"#/;".contains(body.first()?);
    if !is_harmless || indent.iter().any(|&byte| byte != b' ') {
        return None;
    }
    let field = |index: usize| {
        let mut fields = body.split(|&byte| byte == lane.separator);
        let before: usize = fields.by_ref().take(index).map(|field| field.len() + 1).sum();
        let field = fields.next().filter(|field| field.len() == cells)?;
        let start = offset + lane.indent + before;
        let spot = |(&byte, at): (&u8, usize)| Spot {
            token: Token::Char(char::from(byte)),
            span: at..at + 1,
        };
        let is_cells = field.iter().all(|&byte| lane.frame.encoding.value(byte) != OUT_OF_RANGE);
        is_cells.then(|| (start..start + cells, Written::run(field.iter().zip(start..).map(spot))))
    };
    let (extent, puzzle): (Range<usize>, _) = field(lane.puzzle_field)?;
    match lane.answer_field {
        None if body.len() > 2 * cells => None,
        None => Some(Find::new(extent, Form::Line, Content::Grid(puzzle))),
        Some(index) => {
            let (later, answer) = field(index)?;
            Some(Find::new(extent.start..later.end, Form::Pair, Content::Pair(puzzle, answer)))
        }
    }
}

/// In a file of puzzles with their answers: what stands in the answer's place, however little.
///
/// Where a field lies between the two, as the count of solutions does, a puzzle may have no answer.
pub(super) fn answer_beside(
    lane: &Lane,
    line: &[u8],
    puzzle: &Range<usize>,
) -> Option<Range<usize>> {
    let line = line.trim_ascii_end();
    let mut fields = line.get(lane.indent..)?.split(|&byte| byte == lane.separator).scan(
        lane.indent,
        |next, field| {
            let start = std::mem::replace(next, *next + field.len() + 1);
            Some(start..start + field.len())
        },
    );
    let between = lane.answer_field?.checked_sub(lane.puzzle_field + 1)?;
    let is_usual = puzzle.len() == lane.frame.blank.puzzle.givens.len();
    fields.nth(lane.puzzle_field).filter(|field| field == puzzle && is_usual)?;
    let answer = fields.nth(between).unwrap_or(line.len()..line.len());
    let is_meant = between == 0 || line.get(answer.start).is_some_and(u8::is_ascii_digit);
    (is_meant && answer.len() <= MOST_CELLS).then_some(answer)
}
