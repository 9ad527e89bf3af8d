//! The solution that agrees with an answer in the most cells.
//!
//! A puzzle with few solutions has them listed. One with many is searched by branch and bound:
//! each of the answer's digits is either kept or ruled out.

use std::ops::ControlFlow;

use crate::check::plain;
use crate::model::constraint::{Digits, all_digits, lowest, only};
use crate::model::{BLANK, Puzzle};
use crate::solve::{self, Budget, OutOfTime};

const MOST_LISTED: usize = 300;
/// A limit on steps, unlike one on time, gives the same credit on every machine.
const MOST_STEPS: usize = 50_000;

pub(super) struct Fit {
    /// How many of the puzzle's blanks the answer fills as that solution does.
    pub matches: usize,
    /// False if the search stopped early, so that a closer solution may exist.
    pub is_best: bool,
}

/// The givens break no rule, and the answer keeps them.
pub(super) fn of(puzzle: &Puzzle, answer: &[u8], budget: &Budget) -> Fit {
    let is_entered = |cell: usize| puzzle.givens[cell] == BLANK && plain::is_digit(answer[cell]);
    let wanted =
        (0..answer.len()).map(|cell| if is_entered(cell) { only(answer[cell]) } else { 0 });
    let mut search = FitSearch { puzzle, budget, wanted: wanted.collect(), best: 0, steps: 0 };
    let is_best = search.run().is_ok();
    Fit { matches: search.best, is_best }
}

struct FitSearch<'a> {
    puzzle: &'a Puzzle,
    budget: &'a Budget<'a>,
    /// The digit that the answer enters in each cell, as a set of one or none.
    wanted: Vec<Digits>,
    best: usize,
    steps: usize,
}

impl FitSearch<'_> {
    fn run(&mut self) -> Result<(), OutOfTime> {
        let Self { puzzle, budget, .. } = *self;
        let any = all_digits(puzzle.layout.size());
        let start = |&given: &u8| if given == BLANK { any } else { only(given) };
        let mut candidates: Vec<Digits> = puzzle.givens.iter().map(start).collect();
        self.eliminate(&mut candidates);
        let most = self.most_matches(&candidates);
        if most == 0 {
            return Ok(());
        }
        // Most wrong answers are nearly right, and this finds their solution with no real search.
        self.complete(self.without_repeats(&candidates))?;
        if self.best == most {
            return Ok(());
        }
        let mut listed = 0;
        solve::search(puzzle, budget, &mut |solution| {
            self.consider(solution);
            listed += 1;
            let is_done = self.best == most || listed == MOST_LISTED;
            if is_done { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
        })?;
        if listed < MOST_LISTED { Ok(()) } else { self.branch(candidates, &[]) }
    }

    fn consider(&mut self, solution: &[u8]) {
        let agrees = |&(&digit, &wanted): &(&u8, &Digits)| digit != BLANK && only(digit) == wanted;
        self.best = self.best.max(solution.iter().zip(&self.wanted).filter(agrees).count());
    }

    /// A solution that has these digits, if there is one.
    fn complete(&mut self, digits: Vec<u8>) -> Result<Option<Vec<u8>>, OutOfTime> {
        let solution = solve::solutions(&self.puzzle.with_givens(digits), 1, self.budget)?.pop();
        solution.iter().for_each(|solution| self.consider(solution));
        Ok(solution)
    }

    /// The givens, and those of the answer's digits that clash with no other.
    fn without_repeats(&self, candidates: &[Digits]) -> Vec<u8> {
        let possible = |cell: usize| self.wanted[cell] & candidates[cell];
        let mut kept: Vec<Digits> = (0..candidates.len()).map(possible).collect();
        for unit in self.puzzle.units() {
            let (_, twice) = once_and_twice(unit.cells.iter().map(|&cell| possible(cell)));
            unit.cells.iter().for_each(|&cell| kept[cell] &= !twice);
        }
        let digit = |(&kept, &given): (&Digits, &u8)| if kept == 0 { given } else { lowest(kept) };
        kept.iter().zip(&self.puzzle.givens).map(digit).collect()
    }

    /// `witness` is a solution that was found on the way here, which may spare another search.
    fn branch(&mut self, mut candidates: Vec<Digits>, witness: &[u8]) -> Result<(), OutOfTime> {
        self.steps += 1;
        self.budget.check()?;
        if self.steps > MOST_STEPS {
            return Err(OutOfTime);
        }
        if !self.propagate(&mut candidates) || self.most_matches(&candidates) <= self.best {
            return Ok(());
        }
        let layout = &self.puzzle.layout;
        let settled =
            |&digits: &Digits| if digits.is_power_of_two() { lowest(digits) } else { BLANK };
        let digits: Vec<u8> = candidates.iter().map(settled).collect();
        let is_kept =
            |cell: usize| digits[cell] == BLANK || witness.get(cell) == Some(&digits[cell]);
        let witness = match !witness.is_empty() && layout.cells().all(is_kept) {
            true => Some(witness.to_vec()),
            false => self.complete(digits.clone())?,
        };
        let is_open =
            |&cell: &usize| digits[cell] == BLANK && candidates[cell] & self.wanted[cell] != 0;
        let next = layout.cells().filter(is_open).min_by_key(|&cell| candidates[cell].count_ones());
        let (Some(witness), Some(cell)) = (witness, next) else { return Ok(()) };
        let mut kept = candidates.clone();
        kept[cell] = self.wanted[cell];
        self.branch(kept, &witness)?;
        candidates[cell] &= !self.wanted[cell];
        self.branch(candidates, &witness)
    }

    /// No solution within these candidates has more matches than this.
    fn most_matches(&self, candidates: &[Digits]) -> usize {
        let mut possible: Vec<Digits> =
            candidates.iter().zip(&self.wanted).map(|(a, b)| a & b).collect();
        let mut most = 0;
        // Cells that want one digit in one unit count as one.
        for unit in self.puzzle.units() {
            let (_, twice) = once_and_twice(unit.cells.iter().map(|&cell| possible[cell]));
            if twice != 0 {
                most += twice.count_ones() as usize;
                unit.cells.iter().for_each(|&cell| possible[cell] &= !twice);
            }
        }
        most + possible.iter().filter(|&&digit| digit != 0).count()
    }

    /// Takes each given's digit from the other cells of its units.
    fn eliminate(&self, candidates: &mut [Digits]) {
        let givens = &self.puzzle.givens;
        for unit in self.puzzle.units() {
            let given = unit.cells.iter().filter(|&&cell| givens[cell] != BLANK);
            let taken = given.fold(0, |taken, &cell| taken | only(givens[cell]));
            let open = unit.cells.iter().filter(|&&cell| givens[cell] == BLANK);
            open.for_each(|&cell| candidates[cell] &= !taken);
        }
    }

    /// Settles every cell that has one candidate or is a digit's only place. False on a clash.
    fn propagate(&self, candidates: &mut [Digits]) -> bool {
        let size = self.puzzle.layout.size();
        let mut has_changed = true;
        while std::mem::take(&mut has_changed) {
            for unit in self.puzzle.units() {
                let sets = || unit.cells.iter().map(|&cell| candidates[cell]);
                let (taken, clashing) = once_and_twice(sets().filter(|it| it.is_power_of_two()));
                let (anywhere, twice) = once_and_twice(sets());
                let is_house = unit.cells.len() == size;
                if clashing != 0 || is_house && anywhere != all_digits(size) {
                    return false;
                }
                let needed = if is_house { anywhere & !twice } else { 0 };
                for &cell in &unit.cells {
                    let before = candidates[cell];
                    if before.is_power_of_two() {
                        continue;
                    }
                    candidates[cell] =
                        if before & needed != 0 { before & needed } else { before & !taken };
                    has_changed |= candidates[cell] != before;
                    if candidates[cell] == 0 {
                        return false;
                    }
                }
            }
        }
        true
    }
}

/// The digits that are in at least one of the sets, and those that are in at least two.
fn once_and_twice(sets: impl Iterator<Item = Digits>) -> (Digits, Digits) {
    sets.fold((0, 0), |(once, twice), set| (once | set, twice | once & set))
}
