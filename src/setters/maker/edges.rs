//! Dots, X and V, and the negative rules that they exempt their pairs from.

use super::{MakerConstraint, index, number, numbers};
use crate::model::Cell;
use crate::rules::{Added, Clues, Negative};
use crate::setters::json::is_off;

pub(super) const NON_CONSECUTIVE: i64 = 15;
pub(super) const DIFFERENCE: i64 = 200;
pub(super) const RATIO: i64 = 201;
pub(super) const XV: i64 = 202;

/// Each mark's cells and number. A row's edges are those left of its cells, then those below.
fn marks(element: MakerConstraint) -> Result<Vec<([Cell; 2], i64)>, String> {
    let mut marks = Vec::new();
    for clue in element.list("clues")? {
        let (edge, width) = (index(&clue["edge"])?, element.width);
        let pair = match (edge / (2 * width), edge % (2 * width)) {
            (_, 0) => return Err(format!("edge {edge} is not between two cells")),
            (row, at) if at < width => [Cell::new(row, at - 1), Cell::new(row, at)],
            (row, at) => [Cell::new(row, at - width), Cell::new(row + 1, at - width)],
        };
        let usual = if element.kind == RATIO { 2 } else { 1 };
        marks.push((pair, if is_off(&clue["value"]) { usual } else { number(&clue["value"])? }));
    }
    Ok(marks)
}

pub(super) fn add_marks(element: MakerConstraint, clues: &mut Clues) -> Added {
    marks(element)?.into_iter().try_for_each(|(pair, value)| match (element.kind, value) {
        (DIFFERENCE, _) => clues.difference(pair, value),
        (RATIO, _) => clues.ratio(pair, value),
        (_, 5 | 10) => clues.xv(pair, value),
        // Any other mark only exempts its pair.
        _ => Ok(()),
    })
}

pub(super) fn add_negative_rules(elements: &[MakerConstraint], clues: &mut Clues) -> Added {
    let highest = i64::from(clues.layout().number_of(clues.layout().size() as u8));
    for &element in elements {
        let (negative, forbidden) = match element.kind {
            NON_CONSECUTIVE => (Negative::Difference, vec![1]),
            DIFFERENCE => (Negative::Difference, numbers(element.list("negative")?)?),
            RATIO => (Negative::Ratio, numbers(element.list("negative")?)?),
            XV => (Negative::Sum, numbers(element.list("negative")?)?),
            _ => continue,
        };
        if forbidden.is_empty() {
            continue;
        }
        let mut exempt = Vec::new();
        for &other in elements.iter().filter(|it| [DIFFERENCE, RATIO, XV].contains(&it.kind)) {
            let exempts = |value: i64| match (negative, other.kind) {
                _ if std::ptr::eq(other.fields, element.fields) => true,
                (Negative::Difference, DIFFERENCE) => value == 1 && forbidden.contains(&1),
                (Negative::Difference, RATIO) => {
                    let could_clash =
                        (1..=highest / value).any(|low| forbidden.contains(&(low * (value - 1))));
                    could_clash && other.is_on("overrideNegativeDifferences")
                }
                (Negative::Ratio, DIFFERENCE) => other.is_on("overrideNegativeRatios"),
                _ => false,
            };
            exempt.extend(
                marks(other)?.into_iter().filter(|mark| exempts(mark.1)).map(|mark| mark.0),
            );
        }
        clues.negative(negative, &forbidden, &exempt)?;
    }
    Ok(())
}
