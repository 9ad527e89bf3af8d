//! The slow, plain solver that tests hold every engine and explanation to.

/// The first solutions, at most `limit`, of a square grid whose boxes are `box_rows` cells tall
/// and `box_columns` wide. A blank is 0.
pub(crate) fn solutions(
    givens: &[u8],
    box_rows: usize,
    box_columns: usize,
    limit: usize,
) -> Vec<Vec<u8>> {
    let size = box_rows * box_columns;
    assert_eq!(givens.len(), size * size);
    let units_of = |cell: usize| {
        let (row, column) = (cell / size, cell % size);
        [row, size + column, 2 * size + row / box_rows * box_rows + column / box_columns]
    };
    let units_of: Vec<_> = (0..givens.len()).map(units_of).collect();
    let mut cells_of = vec![Vec::new(); 3 * size];
    for (cell, units) in units_of.iter().enumerate() {
        units.iter().for_each(|&unit| cells_of[unit].push(cell));
    }
    let mut solver = Solver {
        size,
        units_of,
        cells_of,
        grid: vec![0; givens.len()],
        held: vec![0; 3 * size],
        limit,
        found: Vec::new(),
    };
    for (cell, &digit) in givens.iter().enumerate().filter(|(_, digit)| **digit != 0) {
        if solver.taken(cell) & 1 << digit != 0 {
            return Vec::new();
        }
        solver.toggle(cell, digit);
    }
    solver.fill();
    solver.found
}

struct Solver {
    size: usize,
    units_of: Vec<[usize; 3]>,
    cells_of: Vec<Vec<usize>>,
    grid: Vec<u8>,
    /// For each unit, a bit for each digit in it.
    held: Vec<u64>,
    limit: usize,
    found: Vec<Vec<u8>>,
}

impl Solver {
    fn taken(&self, cell: usize) -> u64 {
        let [row, column, block] = self.units_of[cell];
        self.held[row] | self.held[column] | self.held[block]
    }

    /// Writes the digit in the cell, or takes it out again.
    fn toggle(&mut self, cell: usize, digit: u8) {
        self.grid[cell] ^= digit;
        for unit in self.units_of[cell] {
            self.held[unit] ^= 1 << digit;
        }
    }

    /// Every blank needs a digit, and every unit a place for each digit that it lacks.
    /// Returns the ways to meet the need that has fewest, or nothing if the grid is full.
    fn fewest_options(&self) -> Option<Vec<(usize, u8)>> {
        let digits = || 1..self.size as u8 + 1;
        let free_in = |cell: usize| if self.grid[cell] == 0 { !self.taken(cell) } else { 0 };
        let free: Vec<u64> = (0..self.grid.len()).map(free_in).collect();
        let fits = |&(cell, digit): &(usize, u8)| free[cell] & 1 << digit != 0;

        let blanks = (0..self.grid.len()).filter(|&cell| self.grid[cell] == 0);
        let cell = blanks.min_by_key(|&cell| free[cell].count_ones())?;
        let mut fewest: Vec<_> = digits().map(|digit| (cell, digit)).filter(fits).collect();
        for (cells, held) in self.cells_of.iter().zip(&self.held) {
            for digit in digits().filter(|digit| held & 1 << digit == 0) {
                if fewest.len() <= 1 {
                    return Some(fewest);
                }
                let places = || cells.iter().map(|&cell| (cell, digit)).filter(fits);
                if places().count() < fewest.len() {
                    fewest = places().collect();
                }
            }
        }
        Some(fewest)
    }

    fn fill(&mut self) {
        let Some(options) = self.fewest_options() else {
            return self.found.push(self.grid.clone());
        };
        for (cell, digit) in options {
            if self.found.len() < self.limit {
                self.toggle(cell, digit);
                self.fill();
                self.toggle(cell, digit);
            }
        }
    }
}

#[test]
fn there_are_288_grids_of_four_by_four() {
    assert_eq!(solutions(&[0; 16], 2, 2, usize::MAX).len(), 288);
}

#[test]
fn a_repeat_in_an_oblong_box_has_no_solution() {
    let mut givens = [0; 36];
    (givens[0], givens[8]) = (1, 1);
    assert_eq!(solutions(&givens, 2, 3, 1).len(), 0);
    assert_eq!(solutions(&givens, 3, 2, 1).len(), 1);
}
