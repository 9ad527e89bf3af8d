//! The least string over all symmetries, by writing it row by row and dropping any attempt that
//! falls behind the best so far.
//!
//! A column that has shown only blanks has no place yet. It gets one in the first row where it has
//! a digit, so a sparse grid is never tried under all 1,296 orders of its columns.

use super::latin;

pub(super) type DigitRows = [[u8; 9]; 9];

/// The least string of a grid whose boxes are `SIDE` cells each way.
pub(super) fn of<const SIDE: usize>(values: &[u8]) -> Vec<u8> {
    let size = SIDE * SIDE;
    let (mut rows, mut columns) = (DigitRows::default(), DigitRows::default());
    for (cell, &value) in values.iter().enumerate() {
        rows[cell / size][cell % size] = value;
        columns[cell % size][cell / size] = value;
    }
    let mut best = vec![u8::MAX; size * size];
    if rows[..size].iter().chain(&columns[..size]).all(has_every_digit::<SIDE>) {
        latin::lower::<SIDE>(&rows, &mut best);
        latin::lower::<SIDE>(&columns, &mut best);
        return best;
    }
    let order = std::array::from_fn(|at| at as u8);
    let start = |transposed| Disguise { transposed, order, ..Disguise::default() };
    let mut level = vec![start(false), start(true)];
    for _ in 0..size {
        for attempt in std::mem::take(&mut level) {
            let (rows, columns) =
                if attempt.transposed { (&columns, &rows) } else { (&rows, &columns) };
            LeastSearch::<SIDE> { rows, columns, best: &mut best, level: &mut level }
                .choose_row(attempt);
        }
    }
    best
}

fn has_every_digit<const SIDE: usize>(line: &[u8; 9]) -> bool {
    line.iter().fold(1u16, |digits, value| digits | 1 << value) == (2 << (SIDE * SIDE)) - 1
}

#[derive(Clone, Copy, Default)]
struct Disguise {
    transposed: bool,
    /// The columns from left to right. Those with no place yet come first in their stack, and
    /// stacks made only of them come first of all.
    order: [u8; 9],
    /// A bit for each column that had a digit in an earlier row.
    placed: u16,
    rows_used: u16,
    row: u8,
    /// The new name of each digit met so far.
    names: [u8; 10],
    digits_met: u8,
    /// How many cells are written.
    written: u8,
}

struct LeastSearch<'a, const SIDE: usize> {
    rows: &'a DigitRows,
    columns: &'a DigitRows,
    best: &'a mut [u8],
    /// The attempts that have finished this row level with the best.
    level: &'a mut Vec<Disguise>,
}

impl<const SIDE: usize> LeastSearch<'_, SIDE> {
    const SIZE: usize = SIDE * SIDE;

    fn choose_row(&mut self, attempt: Disguise) {
        let band = |row: usize| &self.rows[row / SIDE * SIDE..][..SIDE];
        let unused = |row: &usize| attempt.rows_used >> row & 1 == 0;
        let first = usize::from(attempt.row) / SIDE * SIDE;
        let starts_band = (usize::from(attempt.written) / Self::SIZE).is_multiple_of(SIDE);
        let choices = if starts_band { 0..Self::SIZE } else { first..first + SIDE };
        // Of equal rows in equal bands, the first speaks for all.
        let repeats = |row: usize| {
            let mut earlier = (choices.start..row).filter(unused);
            earlier.any(|other| self.rows[other] == self.rows[row] && band(other) == band(row))
        };
        // Some line has a blank or a repeat, and makes a lesser start than 1 to N.
        let loses = |row: usize| attempt.written == 0 && has_every_digit::<SIDE>(&self.rows[row]);
        let worth_trying = choices.clone().filter(unused).filter(|&r| !repeats(r) && !loses(r));
        let worth_trying = worth_trying.fold(0u16, |bits, row| bits | 1 << row);
        for row in (0..Self::SIZE as u8).filter(|row| worth_trying >> row & 1 == 1) {
            self.choose_stack(Disguise { row, rows_used: attempt.rows_used | 1 << row, ..attempt });
        }
    }

    fn choose_stack(&mut self, attempt: Disguise) {
        let (row, columns) = (&self.rows[usize::from(attempt.row)], self.columns);
        let at = usize::from(attempt.written) % Self::SIZE;
        let source = |place: usize| usize::from(attempt.order[place]) / SIDE * SIDE;
        let is_free = |place: &usize| attempt.placed >> source(*place) & ((1 << SIDE) - 1) == 0;
        if !is_free(&at) {
            return self.choose_column(attempt);
        }
        let free = (at..Self::SIZE).step_by(SIDE).take_while(is_free);
        let moved = |place: usize| {
            let mut next = attempt;
            (0..SIDE).for_each(|offset| next.order.swap(at + offset, place + offset));
            next
        };
        if let Some(blank) = free.clone().find(|&place| row[source(place)..][..SIDE] == [0; SIDE]) {
            return self.choose_column(moved(blank));
        }
        let stack = |place: usize| &columns[source(place)..][..SIDE];
        for place in free {
            if !(at..place).step_by(SIDE).any(|other| stack(other) == stack(place)) {
                self.choose_column(moved(place));
            }
        }
    }

    /// Goes on to the end of the stack.
    fn choose_column(&mut self, mut attempt: Disguise) {
        let (row, columns) = (&self.rows[usize::from(attempt.row)], self.columns);
        loop {
            let at = usize::from(attempt.written) % Self::SIZE;
            let (order, placed) = (attempt.order, attempt.placed);
            let source = |place: usize| usize::from(order[place]);
            let free = (at..at / SIDE * SIDE + SIDE).take_while(|&p| placed >> source(p) & 1 == 0);
            if let Some(blank) = free.clone().find(|&place| row[source(place)] == 0) {
                attempt.order.swap(at, blank);
            } else {
                for place in free.skip(1) {
                    if !(at..place).any(|other| columns[source(other)] == columns[source(place)]) {
                        let mut next = attempt;
                        next.order.swap(at, place);
                        if self.write(&mut next) {
                            self.go_on(next);
                        }
                    }
                }
            }
            if !self.write(&mut attempt) {
                return;
            }
            if usize::from(attempt.written).is_multiple_of(SIDE) {
                return self.go_on(attempt);
            }
        }
    }

    fn go_on(&mut self, mut attempt: Disguise) {
        let written = usize::from(attempt.written);
        if !written.is_multiple_of(SIDE) {
            self.choose_column(attempt);
        } else if !written.is_multiple_of(Self::SIZE) {
            self.choose_stack(attempt);
        } else if written < self.best.len() {
            for (column, &value) in self.rows[usize::from(attempt.row)].iter().enumerate() {
                attempt.placed |= u16::from(value != 0) << column;
            }
            self.level.push(attempt);
        }
    }

    /// Writes the next cell, and says whether the attempt is still level with the best.
    fn write(&mut self, attempt: &mut Disguise) -> bool {
        let cell = usize::from(attempt.written);
        let column = usize::from(attempt.order[cell % Self::SIZE]);
        let value = self.rows[usize::from(attempt.row)][column];
        let name = &mut attempt.names[usize::from(value)];
        if value != 0 && *name == 0 {
            attempt.digits_met += 1;
            *name = attempt.digits_met;
        }
        if *name < self.best[cell] {
            if self.best[cell] != u8::MAX {
                self.best[cell..].fill(u8::MAX);
                self.level.clear();
            }
            self.best[cell] = *name;
        }
        attempt.written += 1;
        *name == self.best[cell]
    }
}
