//! What a rule's plain definition looks at, and how it says what is wrong.

use std::fmt::Arguments;

use super::clue::{PlacedClue, distinct};
use super::shared::can_total;
use crate::model::constraint::{Constraint, Digits, all_digits, each_digit, only};
use crate::model::rule::{Breach, Filled};
use crate::model::{BLANK, Rule};

/// A clue whose fillings would take more looks at cells than this is left to a search of the whole puzzle.
const MOST_LOOKS: usize = 60_000;

/// One clue's look at a board.
pub(super) struct Check<'a> {
    pub board: Filled<'a>,
    pub clue: &'a PlacedClue,
    pub breaches: Vec<Breach>,
}

impl Check<'_> {
    pub(super) fn size(&self) -> usize {
        self.board.layout.size()
    }

    pub(super) fn digit(&self, cell: usize) -> Option<u8> {
        self.board.values.get(cell).copied().filter(|&value| value != BLANK)
    }

    /// What a digit counts as.
    pub(super) fn number_of(&self, digit: u8) -> i32 {
        self.board.layout.number_of(digit)
    }

    /// The cell's digit or, if it is blank, every digit.
    pub(super) fn options(&self, cell: usize) -> Digits {
        self.digit(cell).map_or(all_digits(self.size()), only)
    }

    pub(super) fn digits_in(&self, cells: &[usize]) -> Digits {
        cells.iter().filter_map(|&cell| self.digit(cell)).fold(0, |set, digit| set | only(digit))
    }

    pub(super) fn blanks_in(&self, cells: &[usize]) -> usize {
        cells.iter().filter(|&&cell| self.digit(cell).is_none()).count()
    }

    /// The total of the digits present.
    pub(super) fn total(&self, cells: &[usize]) -> i32 {
        cells.iter().filter_map(|&cell| self.digit(cell)).map(|it| self.number_of(it)).sum()
    }

    /// Whether `count` different digits of a set can add up to `total`.
    pub(super) fn can_total(&self, digits: Digits, count: usize, total: i32) -> bool {
        can_total(digits, count, total - count as i32 * self.number_of(0))
    }

    /// The cells' numbers, if all are filled. If only some are, the clue is held to its
    /// constraints, and `demand` says why it cannot be finished.
    pub(super) fn filled(&mut self, cells: &[usize], demand: Arguments<'_>) -> Option<Vec<i32>> {
        let number = |&cell: &usize| Some(self.number_of(self.digit(cell)?));
        let numbers = cells.iter().map(number).collect::<Option<Vec<_>>>();
        if numbers.is_none() && self.blanks_in(cells) < cells.len() {
            let all = Constraint::All(self.clue.constraints(self.board.layout));
            if !all.can_hold(&|cell| self.options(cell)) {
                self.broken(cells, format_args!("cannot be finished: {demand}"));
            }
        }
        numbers
    }

    /// Records a breach if no digits in the clue's blanks meet it. If it is `along_a_unit`, they
    /// must all differ.
    pub(super) fn try_fillings(&mut self, along_a_unit: bool) {
        let mut parts = self.clue.constraints(self.board.layout);
        let cells = distinct(&parts.iter().flat_map(Constraint::cells).collect::<Vec<_>>());
        let different = Constraint::different(&cells);
        // A repeat is already its unit's fault.
        if along_a_unit && different.can_hold(&|cell| self.options(cell)) {
            parts.push(different);
        }
        let blanks: Vec<_> = cells.iter().copied().filter(|&it| self.digit(it).is_none()).collect();
        let mut options: Vec<_> =
            (0..=cells.last().copied().unwrap_or(0)).map(|it| self.options(it)).collect();
        let looks: usize = parts.iter().map(|part| part.cells().len()).sum();
        let mut tries = MOST_LOOKS.div_ceil(looks.max(1));
        if !blanks.is_empty()
            && !can_fill(&Constraint::All(parts), &blanks, &mut options, &mut tries)
        {
            self.broken(
                &self.clue.cells(),
                format_args!("cannot be met by any digits in its blanks"),
            );
        }
    }

    /// Records a breach if two of the cells hold one digit, and says whether they do.
    pub(super) fn repeats(&mut self, cells: &[usize]) -> bool {
        for (at, &b) in cells.iter().enumerate().filter(|&(_, &b)| self.digit(b).is_some()) {
            if let Some(&a) = cells[..at].iter().find(|&&a| self.digit(a) == self.digit(b)) {
                let (held, place) = (self.held(a), self.place(b));
                self.broken(&[a, b], format_args!("has {held} and again at {place}"));
                return true;
            }
        }
        false
    }

    /// A digit in the file's own symbols.
    pub(super) fn symbol(&self, digit: u8) -> String {
        self.board.symbols.name(digit)
    }

    /// "r1c2"
    pub(super) fn place(&self, cell: usize) -> String {
        self.board.layout.name(cell)
    }

    /// "7 at r1c2", of a cell that is filled.
    pub(super) fn held(&self, cell: usize) -> String {
        format!("{} at {}", self.symbol(self.board.values[cell]), self.place(cell))
    }

    /// "7 1 4", of cells that are filled.
    pub(super) fn reading(&self, cells: &[usize]) -> String {
        cells.iter().map(|&it| self.symbol(self.board.values[it])).collect::<Vec<_>>().join(" ")
    }

    /// Records a breach. `fault` continues a sentence that starts with the clue's label.
    pub(super) fn broken(&mut self, cells: &[usize], fault: Arguments<'_>) {
        let layout = self.board.layout;
        let mut cells = distinct(cells);
        cells.retain(|&cell| cell < layout.area());
        self.breaches
            .push(Breach { cells, message: format!("{} {fault}", self.clue.label(layout)) });
    }

    pub(super) fn is_broken(&self) -> bool {
        !self.breaches.is_empty()
    }
}

fn can_fill(all: &Constraint, blanks: &[usize], options: &mut [Digits], tries: &mut usize) -> bool {
    let Some(left) = tries.checked_sub(1) else { return true };
    *tries = left;
    if !all.can_hold(&|cell| options[cell]) {
        return false;
    }
    let Some((&blank, rest)) = blanks.split_first() else { return true };
    let open = options[blank];
    let is_filled = each_digit(open).any(|digit| {
        options[blank] = only(digit);
        can_fill(all, rest, options, tries)
    });
    options[blank] = open;
    is_filled
}
