//! Faults that show in the digits present.

use super::words;
use crate::check::plain::{self, Repeat};
use crate::model::{BLANK, Code, Codes, Detail, Entry, Finding, OUT_OF_RANGE, Side, Stray};

/// The findings on one side for those of its codes that need no search.
pub(super) fn findings(entry: &Entry, side: Side, codes: Codes) -> Vec<Finding> {
    let Some((values, strays)) = entry.grid_on(side) else { return Vec::new() };
    let grid = SideGrid { entry, side, values, strays };
    let puzzle = &entry.puzzle;
    let mut findings = Vec::new();
    if codes.has(Code::OutOfRange) {
        let cells = (0..values.len()).filter(|&cell| values[cell] == OUT_OF_RANGE);
        findings.extend(cells.map(|cell| grid.out_of_range(cell)));
    }
    if codes.has(Code::Repeat) {
        findings.extend(plain::repeats(puzzle, values).into_iter().map(|found| grid.repeat(found)));
    }
    if codes.has(Code::BrokenRule) {
        for (rule, breach) in plain::breaches(puzzle, values, &entry.symbols) {
            let finding = grid.finding(Code::BrokenRule, breach.message, &breach.cells);
            findings.push(finding.with(Detail::Rule(rule)));
        }
    }
    if codes.has(Code::ChangedGiven) {
        findings.push(grid.changed_givens());
    }
    if codes.has(Code::Blank) {
        findings.push(grid.blanks());
    }
    findings
}

struct SideGrid<'a> {
    entry: &'a Entry,
    side: Side,
    values: &'a [u8],
    strays: &'a [Stray],
}

impl SideGrid<'_> {
    fn finding(&self, code: Code, message: String, cells: &[usize]) -> Finding {
        Finding::new(code, self.side, message).at(&self.entry.puzzle.layout, cells)
    }

    /// What a cell holds, as the user wrote it.
    fn held(&self, cell: usize) -> String {
        match self.values[cell] {
            BLANK => "a blank".to_owned(),
            OUT_OF_RANGE => (self.strays.iter().find(|stray| stray.cell == cell))
                .map_or_else(|| "a value".to_owned(), |stray| stray.text.clone()),
            digit => self.entry.symbols.name(digit),
        }
    }

    fn out_of_range(&self, cell: usize) -> Finding {
        let Entry { puzzle, symbols, .. } = self.entry;
        let message = format!(
            "{} at {} is out of range: the digits are {} to {}",
            self.held(cell),
            puzzle.layout.position(cell),
            symbols.name(1),
            symbols.name(puzzle.layout.size() as u8),
        );
        self.finding(Code::OutOfRange, message, &[cell])
    }

    fn repeat(&self, Repeat { unit, digit, cells }: Repeat) -> Finding {
        let times = match cells.len() {
            2 => "twice".to_owned(),
            times => format!("{times} times"),
        };
        let message = format!("{} is {times} in {unit}", self.entry.symbols.name(digit));
        self.finding(Code::Repeat, message, &cells)
            .with(Detail::Repeat { unit: unit.clone(), digit })
    }

    fn changed_givens(&self) -> Finding {
        let Entry { puzzle, symbols, .. } = self.entry;
        let cells: Vec<usize> = plain::changed_givens(puzzle, self.values).collect();
        let (noun, places) = (self.side.noun(), words::cells(&puzzle.layout, &cells));
        let message = match cells[..] {
            [cell] => {
                let given = symbols.name(puzzle.givens[cell]);
                format!("the {noun} has {} at {places}, where {given} is given", self.held(cell))
            }
            _ => format!("the {noun} changes {} givens: {places}", cells.len()),
        };
        self.finding(Code::ChangedGiven, message, &cells)
    }

    fn blanks(&self) -> Finding {
        let layout = &self.entry.puzzle.layout;
        let is_sure = |cell: &usize| !self.entry.unsure_on(self.side).contains(cell);
        let cells: Vec<usize> = plain::blanks(layout, self.values).filter(is_sure).collect();
        let noun = if self.side == Side::Puzzle { "grid" } else { self.side.noun() };
        let which = match cells.len() {
            1 => format!("{} is", words::cells(layout, &cells)),
            2..=4 => format!("{} are", words::cells(layout, &cells)),
            many => format!("{many} cells are"),
        };
        self.finding(Code::Blank, format!("the {noun} is not finished: {which} blank"), &cells)
    }
}
