//! What every rule has in common: a name, a drawing, and messages that start with its label.

use std::fmt::{Arguments, Debug};

use crate::model::constraint::{Constraint, Digits, all_digits, only};
use crate::model::order::sort;
use crate::model::rule::{Board, Breach, Drawing};
use crate::model::{BLANK, Layout, Rule, Unit};

/// What a rule demands. The methods are those of [`Rule`].
pub(super) trait Meaning: Debug + Send + Sync + 'static {
    fn check(&self, check: &mut Check<'_>);

    fn constraints(&self, layout: &Layout) -> Vec<Constraint>;

    fn unit(&self) -> Option<&Unit> {
        None
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Kind {
    /// As in findings: `killer-cage`.
    pub name: &'static str,
    /// As in sentences: "cage".
    pub noun: &'static str,
}

#[derive(Debug)]
pub(super) struct Clue {
    pub kind: Kind,
    pub drawing: Option<Drawing>,
    pub meaning: Box<dyn Meaning>,
}

impl Rule for Clue {
    fn name(&self) -> &'static str {
        self.kind.name
    }

    fn label(&self, layout: &Layout) -> String {
        let noun = self.kind.noun;
        let Some(drawing) = &self.drawing else { return format!("the {noun}") };
        let place = |cell: &usize| layout.position(*cell);
        match (drawing, drawn_cells(drawing)) {
            (Drawing::Mark { .. }, [a, b]) => {
                format!("the {noun} between {} and {}", place(a), place(b))
            }
            (Drawing::Outside { .. }, [first, .., last]) => {
                format!("the {noun} from {} to {}", place(first), place(last))
            }
            (Drawing::Line { .. }, [first, ..]) => format!("the {noun} at {}", place(first)),
            (_, cells) => match cells.iter().min() {
                Some(first) => format!("the {noun} at {}", place(first)),
                None => format!("the {noun}"),
            },
        }
    }

    fn cells(&self) -> Vec<usize> {
        let mut cells = self.drawing.as_ref().map_or(&[][..], drawn_cells).to_vec();
        if let Some(Drawing::Line { circled, .. }) = &self.drawing {
            cells.extend(circled);
        }
        distinct(&cells)
    }

    fn unit(&self) -> Option<&Unit> {
        self.meaning.unit()
    }

    fn breaches(&self, board: Board<'_>) -> Vec<Breach> {
        let mut check = Check { board, rule: self, breaches: Vec::new() };
        self.meaning.check(&mut check);
        check.breaches
    }

    fn constraints(&self, layout: &Layout) -> Vec<Constraint> {
        self.meaning.constraints(layout)
    }

    fn drawing(&self) -> Option<Drawing> {
        self.drawing.clone()
    }
}

pub(super) fn drawn_cells(drawing: &Drawing) -> &[usize] {
    match drawing {
        Drawing::Area { cells, .. }
        | Drawing::Mark { cells, .. }
        | Drawing::Outside { cells, .. }
        | Drawing::Line { path: cells, .. } => cells,
    }
}

/// Each cell once, in reading order.
pub(super) fn distinct(cells: &[usize]) -> Vec<usize> {
    let mut cells = cells.to_vec();
    sort(&mut cells);
    cells.dedup();
    cells
}

/// One rule's look at a board.
pub(super) struct Check<'a> {
    board: Board<'a>,
    rule: &'a dyn Rule,
    breaches: Vec<Breach>,
}

impl Check<'_> {
    pub(super) fn size(&self) -> usize {
        self.board.layout.size()
    }

    pub(super) fn digit(&self, cell: usize) -> Option<u8> {
        Some(self.board.values[cell]).filter(|&value| value != BLANK)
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
        cells.iter().map(|&cell| i32::from(self.board.values[cell])).sum()
    }

    /// A digit in the file's own symbols.
    pub(super) fn symbol(&self, digit: u8) -> String {
        self.board.symbols.name(digit)
    }

    /// "r1c2"
    pub(super) fn place(&self, cell: usize) -> String {
        self.board.layout.position(cell).to_string()
    }

    /// "7 at r1c2", of a cell that is filled.
    pub(super) fn held(&self, cell: usize) -> String {
        format!("{} at {}", self.symbol(self.board.values[cell]), self.place(cell))
    }

    /// Records a breach. `fault` continues a sentence that starts with the rule's label.
    pub(super) fn broken(&mut self, cells: &[usize], fault: Arguments<'_>) {
        let message = format!("{} {fault}", self.rule.label(self.board.layout));
        self.breaches.push(Breach { cells: distinct(cells), message });
    }

    pub(super) fn is_broken(&self) -> bool {
        !self.breaches.is_empty()
    }
}
