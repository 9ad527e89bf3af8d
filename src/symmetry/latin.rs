//! The least string of a finished grid, or any Latin square.
//!
//! Its first row reads 1 to N under every order of the columns, so a digit's name is the place of
//! the column that holds it there. The second row then all but forces that order: each of its
//! digits pulls its column to the first place still open.

use super::least::DigitRows;

/// Lowers `best` to the least string that these rows give without transposing.
pub(super) fn lower<const SIDE: usize>(rows: &DigitRows, best: &mut [u8]) {
    let size = SIDE * SIDE;
    for top in 0..size {
        let mut homes = [0; 10];
        for column in 0..size {
            homes[usize::from(rows[top][column])] = column;
        }
        for second in (0..size).filter(|&row| row != top && row / SIDE == top / SIDE) {
            LatinSearch::<SIDE> { rows, second, homes, best }.fill(Order::default(), 0, true);
        }
    }
}

/// Some of the columns in their new places. Stacks, and the places in each, fill from the left.
#[derive(Clone, Copy, Default)]
struct Order {
    columns: [Option<u8>; 9],
    places: [Option<u8>; 9],
    /// For each stack that has been started, the next place for one of its columns.
    next_places: [Option<u8>; 3],
    stacks_started: u8,
}

struct LatinSearch<'a, const SIDE: usize> {
    rows: &'a DigitRows,
    second: usize,
    /// The column in which the top row has each digit.
    homes: [usize; 10],
    best: &'a mut [u8],
}

impl<const SIDE: usize> LatinSearch<'_, SIDE> {
    const SIZE: usize = SIDE * SIDE;

    fn open_place(order: &Order, column: usize) -> u8 {
        order.next_places[column / SIDE].unwrap_or(order.stacks_started * SIDE as u8)
    }

    fn place(order: &mut Order, column: usize) -> u8 {
        order.places[column].unwrap_or_else(|| {
            let place = Self::open_place(order, column);
            order.stacks_started += u8::from(order.next_places[column / SIDE].is_none());
            order.next_places[column / SIDE] = Some(place + 1);
            order.places[column] = Some(place);
            order.columns[usize::from(place)] = Some(column as u8);
            place
        })
    }

    /// Writes the second row from `at`. It is `level` while it has matched the best so far.
    fn fill(&mut self, mut order: Order, mut at: usize, mut level: bool) {
        while let Some(&Some(column)) = order.columns.get(at) {
            let digit = self.rows[self.second][usize::from(column)];
            let name = Self::place(&mut order, self.homes[usize::from(digit)]) + 1;
            if level && name > self.best[Self::SIZE + at] {
                return;
            }
            level &= name == self.best[Self::SIZE + at];
            at += 1;
        }
        if at == Self::SIZE {
            return self.finish(&order);
        }
        for column in (0..Self::SIZE).filter(|&column| order.places[column].is_none()) {
            if usize::from(Self::open_place(&order, column)) == at {
                let mut next = order;
                Self::place(&mut next, column);
                self.fill(next, at, level);
                // If this start was ahead of the best, it has now become the best.
                level = true;
            }
        }
    }

    /// With columns and names fixed, the other rows only need sorting.
    fn finish(&mut self, order: &Order) {
        let rewritten = |row: usize| {
            let name = |column: u8| {
                let digit = self.rows[row][usize::from(column)];
                order.places[self.homes[usize::from(digit)]]
            };
            order.columns.map(|column| column.and_then(name).map_or(0, |place| place + 1))
        };
        let mut bands = [[[u8::MAX; 9]; SIDE]; SIDE];
        for (band, rows) in bands.iter_mut().enumerate() {
            *rows = std::array::from_fn(|row| rewritten(band * SIDE + row));
            rows.sort_unstable();
        }
        bands.sort_unstable();
        let cells = || bands.as_flattened().iter().flat_map(|row| &row[..Self::SIZE]);
        if cells().lt(self.best.iter()) {
            self.best.iter_mut().zip(cells()).for_each(|(best, &cell)| *best = cell);
        }
    }
}
