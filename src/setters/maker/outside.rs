//! Clues in the margin. Its places are numbered row by row, as if the grid had a border of cells.

use serde_json::Value;

use super::{MakerConstraint, index, number};
use crate::model::Cell;
use crate::rules::{Added, Clues, GridSide};
use crate::setters::json::is_off;

pub(super) const SANDWICH: i64 = 501;
pub(super) const SKYSCRAPER: i64 = 503;

/// Why a constraint that counts along rows and columns has no sure meaning on this grid.
pub(super) fn unreadable(element: MakerConstraint, clues: &Clues) -> Option<&'static str> {
    let layout = clues.layout();
    let is_slanted = |clue: &Value| !is_off(&clue["diagonal"]);
    match element.kind {
        501..=504 | 600 | 601 if !clues.has_whole_lines() => {
            Some("in a grid without rows and columns")
        }
        502 if element.list("clues").is_ok_and(|it| it.iter().any(is_slanted)) => {
            Some("along a diagonal")
        }
        SANDWICH if layout.rows().min(layout.columns()) < layout.size() => {
            Some("in lines that lack some digits")
        }
        SKYSCRAPER if layout.starts_at_zero() => Some("with digits from 0"),
        _ => None,
    }
}

/// A clue, its row and column, and its number. The grid's rows and columns count from 1.
type Numbered<'a> = (&'a Value, [usize; 2], i64);

fn stated<'a>(element: MakerConstraint<'a>) -> Result<Vec<Numbered<'a>>, String> {
    let read = |clue: &'a Value| {
        let at = index(&clue["outerCell"])?;
        Ok((clue, [at / (element.width + 2), at % (element.width + 2)], number(&clue["value"])?))
    };
    element.list("clues")?.iter().filter(|clue| !is_off(&clue["value"])).map(read).collect()
}

pub(super) fn each(
    element: MakerConstraint,
    clues: &mut Clues,
    add: fn(&mut Clues, GridSide, usize, i64) -> Added,
) -> Added {
    let (bottom, right) = (clues.layout().rows() + 1, element.width + 1);
    for (_, [row, column], value) in stated(element)? {
        match (row, column) {
            (1.., 0) => add(clues, GridSide::Left, row - 1, value)?,
            (0, 1..) => add(clues, GridSide::Top, column - 1, value)?,
            (1.., _) if column == right => add(clues, GridSide::Right, row - 1, value)?,
            (_, 1..) if row == bottom => add(clues, GridSide::Bottom, column - 1, value)?,
            _ => {
                return Err(format!(
                    "the outside clue at r{row}c{column} is not beside a row or a column"
                ));
            }
        }
    }
    Ok(())
}

/// A `diagonal` of 1 rises to the right, and one of -1 falls. Either runs into the grid.
pub(super) fn little_killers(element: MakerConstraint, clues: &mut Clues) -> Added {
    let rows = clues.layout().rows();
    for (clue, [row, column], total) in stated(element)? {
        let slope = if number(&clue["diagonal"])? > 0 { -1 } else { 1 };
        let inside = |at: usize, by, count| at.checked_add_signed(by - 1).filter(|&it| it < count);
        let start = |step: (isize, isize)| {
            Some((
                Cell::new(inside(row, step.0, rows)?, inside(column, step.1, element.width)?),
                step,
            ))
        };
        let is_in_margin = inside(row, 0, rows).and(inside(column, 0, element.width)).is_none();
        let start = start((slope, 1)).or(start((-slope, -1))).filter(|_| is_in_margin);
        let (first, step) = start.ok_or_else(|| {
            format!("the little killer at r{row}c{column} does not point into the grid")
        })?;
        clues.little_killer(first, step, total)?;
    }
    Ok(())
}
