//! Contradictions simple enough for one sentence: a cell with no digit, a digit with no cell.

use super::words;
use crate::model::{BLANK, Puzzle, Symbols, Unit};

pub(super) struct DeadEnd {
    pub message: String,
    /// The givens that cause it.
    pub givens: Vec<usize>,
}

pub(super) fn find(puzzle: &Puzzle, symbols: &Symbols) -> Option<DeadEnd> {
    let layout = &puzzle.layout;
    let mut units_of = vec![Vec::new(); layout.area()];
    for unit in puzzle.units() {
        unit.cells.iter().for_each(|&cell| units_of[cell].push(unit));
    }
    let sight = Surroundings { puzzle, symbols, units_of };
    let mut blanks = layout.cells().filter(|&cell| puzzle.givens[cell] == BLANK);
    blanks.find_map(|cell| sight.no_digit_left(cell)).or_else(|| {
        let mut full_units = puzzle.units().filter(|unit| unit.cells.len() == layout.size());
        full_units.find_map(|unit| sight.digits().find_map(|digit| sight.no_place(unit, digit)))
    })
}

struct Surroundings<'a> {
    puzzle: &'a Puzzle,
    symbols: &'a Symbols,
    units_of: Vec<Vec<&'a Unit>>,
}

impl Surroundings<'_> {
    fn digits(&self) -> impl Iterator<Item = u8> {
        1..=self.puzzle.layout.size() as u8
    }

    /// The first unit, and the given in it, that keeps a digit out of a cell.
    fn blocker(&self, cell: usize, digit: u8) -> Option<(&Unit, usize)> {
        self.units_of[cell].iter().find_map(|&unit| {
            let given = unit.cells.iter().find(|&&peer| self.puzzle.givens[peer] == digit)?;
            Some((unit, *given))
        })
    }

    fn no_digit_left(&self, cell: usize) -> Option<DeadEnd> {
        let blockers: Vec<_> =
            self.digits().map(|digit| self.blocker(cell, digit)).collect::<Option<_>>()?;
        let mut clauses = Vec::new();
        for &unit in &self.units_of[cell] {
            let here = self.digits().filter(|&digit| blockers[usize::from(digit) - 1].0 == unit);
            let held = words::digits(self.symbols, &here.collect::<Vec<_>>());
            if !held.is_empty() {
                let verb = if clauses.is_empty() { " holds" } else { "" };
                clauses.push(format!("its {}{verb} {held}", unit.kind.name()));
            }
        }
        let place = self.puzzle.layout.position(cell);
        Some(DeadEnd {
            message: format!("{place} has no digit left: {}", words::list(clauses)),
            givens: blockers.into_iter().map(|(_, given)| given).collect(),
        })
    }

    fn no_place(&self, unit: &Unit, digit: u8) -> Option<DeadEnd> {
        let cause = |&cell: &usize| match self.puzzle.givens[cell] {
            given if given == digit => None,
            BLANK => self.blocker(cell, digit).map(|(_, given)| given),
            _ => Some(cell),
        };
        let givens = unit.cells.iter().map(cause).collect::<Option<_>>()?;
        let name = self.symbols.name(digit);
        let message =
            format!("{name} has no place in {unit}: each cell is taken or sees another {name}");
        Some(DeadEnd { message, givens })
    }
}
