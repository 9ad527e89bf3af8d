//! The row or column that a clue in the margin looks along.

use crate::model::{Cell, Layout};
use crate::rules::Clues;
use crate::rules::clue::Stated;
use crate::rules::clues::TOTALS;
use crate::rules::registry::RuleType;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum GridSide {
    Left,
    Right,
    Top,
    Bottom,
}

impl GridSide {
    pub(crate) const ALL: [Self; 4] = [Self::Left, Self::Right, Self::Top, Self::Bottom];

    pub(crate) fn is_beside_rows(self) -> bool {
        matches!(self, Self::Left | Self::Right)
    }

    /// The cells of a row or a column, nearest first.
    pub(crate) fn view(self, line: usize, layout: &Layout) -> Vec<usize> {
        let mut cells: Vec<_> = match self.is_beside_rows() {
            true => {
                (0..layout.columns()).map(|along| layout.index(Cell::new(line, along))).collect()
            }
            false => (0..layout.rows()).map(|along| layout.index(Cell::new(along, line))).collect(),
        };
        if matches!(self, Self::Right | Self::Bottom) {
            cells.reverse();
        }
        cells
    }

    /// The side and the line that have this view.
    pub(crate) fn of(cells: &[usize], layout: &Layout) -> (Self, usize) {
        let first = layout.position(cells[0]);
        let with_line =
            |side: Self| (side, if side.is_beside_rows() { first.row() } else { first.column() });
        let mut all = Self::ALL.into_iter().map(with_line);
        all.find(|&(side, line)| side.view(line, layout) == cells).unwrap_or(with_line(Self::Left))
    }
}

/// A clue's number, and the cells that it looks along.
#[derive(Debug)]
pub(super) struct View {
    pub cells: Vec<usize>,
    pub number: i32,
}

impl View {
    pub(super) fn stated(&self, rule: &RuleType) -> Stated {
        rule.outside(&self.cells).value(self.number)
    }
}

impl Clues {
    /// `line` is a row beside the left or right side and otherwise a column, counted from 0.
    pub(super) fn view(
        &self,
        rule: &RuleType,
        side: GridSide,
        line: usize,
        number: i64,
    ) -> Result<View, String> {
        self.need_whole_lines(rule)?;
        let (unit, count) = match side.is_beside_rows() {
            true => ("row", self.layout.rows()),
            false => ("column", self.layout.columns()),
        };
        if line >= count {
            return Err(format!(
                "the {} of {unit} {} is outside the grid",
                rule.noun,
                line.saturating_add(1)
            ));
        }
        let cells = side.view(line, &self.layout);
        Ok(View { number: self.number(rule, &cells, ("number", number), TOTALS)?, cells })
    }
}
