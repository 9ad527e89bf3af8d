//! Tells a grid's rows and columns apart by what they hold, in a way that no symmetry changes.
//!
//! Each line has a colour: a hash of the colours of the lines, digits and boxes that it meets at
//! its givens. Recolouring spreads differences until no more appear. A clash of hashes only leaves
//! lines tied, for the search to try each; it never makes different grids alike.

/// Lines 0-8 are the rows and 9-17 the columns, so each run of three is a band or a stack.
pub(super) const LINES: usize = 18;

/// The low bits of a colour are exact: 0 for an empty line, and more than [`UNMARKED`] for one
/// that the search has singled out.
const MARK: u32 = 0x1f;
const UNMARKED: u32 = 1;

#[derive(Clone, Copy, Default)]
pub(super) struct Given {
    pub row: u8,
    /// The column's line number, from 9.
    pub column: u8,
    pub digit: u8,
    square: u8,
    /// Anything known of the cell that no symmetry changes.
    weight: u32,
}

/// A grid's givens, on a 9x9 board.
///
/// A 4x4 takes the first two lines of the first two bands and stacks. Symmetries only ever move
/// empty lines into the rest, so two 4x4 grids are alike on this board just when they are on theirs.
pub(super) struct Givens {
    list: [Given; 81],
    count: usize,
}

impl Givens {
    pub(super) fn new<const SIDE: usize>(values: &[u8]) -> Self {
        let size = SIDE * SIDE;
        let mut filled = 0u128;
        for (row, values) in values.chunks_exact(size).enumerate() {
            let bits = values.iter().rev().fold(0u16, |bits, &v| bits << 1 | u16::from(v != 0));
            filled |= u128::from(bits) << (row * size);
        }
        let mut givens = Self { list: [Given::default(); 81], count: filled.count_ones() as usize };
        let spread = |line: usize| (line / SIDE * 3 + line % SIDE) as u8;
        for given in &mut givens.list[..givens.count] {
            let cell = filled.trailing_zeros() as usize;
            filled &= filled - 1;
            let (row, column) = (spread(cell / size), spread(cell % size));
            let square = row / 3 * 3 + column / 3;
            *given = Given { row, column: column + 9, digit: values[cell], square, weight: 0 };
        }
        if givens.count == 81 {
            givens.weigh_by_cycles();
        }
        givens
    }

    pub(super) fn all(&self) -> &[Given] {
        &self.list[..self.count]
    }

    /// In a finished grid every line looks like every other. What differs is how two lines of a
    /// band split into cycles of digits, so each cell is weighed by the cycles that it is in.
    fn weigh_by_cycles(&mut self) {
        let cell =
            |line: usize, at: usize| if line < 9 { line * 9 + at } else { at * 9 + line - 9 };
        let mut places = [[0; 16]; LINES];
        for (line, places) in places.iter_mut().enumerate() {
            let mut digits = 0u16;
            for at in 0..9 {
                let digit = self.list[cell(line, at)].digit % 16;
                places[usize::from(digit)] = at;
                digits |= 1 << digit;
            }
            if digits.count_ones() < 9 {
                return;
            }
        }
        for (line, places) in places.iter().enumerate() {
            let other = line / 3 * 3 + (line + 1) % 3;
            let next: [usize; 9] =
                std::array::from_fn(|at| places[usize::from(self.list[cell(other, at)].digit)]);
            // Every place goes round its cycle in step with the others.
            let (mut reached, mut cycles) = (next, [0u16; 9]);
            for _ in 0..9 {
                for (at, cycle) in reached.iter_mut().zip(&mut cycles) {
                    *cycle |= 1 << *at;
                    *at = next[*at];
                }
            }
            for (at, cycle) in cycles.into_iter().enumerate() {
                let weight = mix(cycle.count_ones());
                for line in [line, other] {
                    let given = &mut self.list[cell(line, at)];
                    given.weight = given.weight.wrapping_add(weight);
                }
            }
        }
    }
}

#[derive(Clone, Copy)]
pub(super) struct Colours(pub [u32; LINES]);

impl Colours {
    pub(super) fn new(givens: &Givens) -> Self {
        let mut colours = [0; LINES];
        for given in givens.all() {
            for line in [given.row, given.column] {
                let colour = &mut colours[usize::from(line)];
                *colour = (*colour | UNMARKED) + MARK + 1;
            }
        }
        Self(colours)
    }

    /// Gives a line a colour that no other can ever have. Each `depth` is used once.
    pub(super) fn single_out(&mut self, line: usize, depth: usize) {
        self.0[line] = self.0[line] & !MARK | (UNMARKED + 1 + depth as u32);
    }

    /// Recolours until that stops helping. Returns the colour to break next, if lines are tied.
    pub(super) fn refine(&mut self, givens: &Givens) -> Option<u32> {
        let mut tied_before = u32::MAX;
        loop {
            self.recolour(givens);
            let twins = self.twins();
            match twins.iter().sum() {
                0 => return None,
                tied if tied < tied_before => tied_before = tied,
                _ => return twins.into_iter().zip(self.0).max().map(|(_, colour)| colour),
            }
        }
    }

    /// For each line with a given, how many others have its colour.
    fn twins(&self) -> [u32; LINES] {
        let mut alike = [0; LINES];
        for other in self.0 {
            for (alike, colour) in alike.iter_mut().zip(self.0) {
                *alike += u32::from(colour == other);
            }
        }
        std::array::from_fn(|line| if self.0[line] == 0 { 0 } else { alike[line] - 1 })
    }

    /// Sums stand for unordered collections, and rows and columns are treated alike.
    fn recolour(&mut self, givens: &Givens) {
        let add = |sum: &mut u32, term: u32| *sum = sum.wrapping_add(term);
        // Tables are padded to a power of two, so that indexing needs no check.
        let slot = |index: u8| usize::from(index % 32);
        let mut lines = [0; 32];
        lines[..LINES].copy_from_slice(&self.0);

        let (mut digits, mut squares, mut crossings) = ([0; 32], [0; 32], [0; 81]);
        for (given, crossing) in givens.all().iter().zip(&mut crossings) {
            let both = lines[slot(given.row)].wrapping_add(lines[slot(given.column)]);
            *crossing = mix(both ^ given.weight);
            add(&mut digits[slot(given.digit)], *crossing);
            add(&mut squares[slot(given.square)], *crossing);
        }
        for (given, crossing) in givens.all().iter().zip(crossings) {
            let (digit, square) = (digits[slot(given.digit)], squares[slot(given.square)]);
            let cell = mix(crossing.wrapping_add(digit.rotate_left(11)) ^ square.rotate_left(21));
            add(&mut lines[slot(given.row)], cell);
            add(&mut lines[slot(given.column)], cell);
        }

        let total = |three: &[u32]| mix(three[0].wrapping_add(three[1]).wrapping_add(three[2]));
        let bands: [u32; 6] = std::array::from_fn(|band| total(&lines[band * 3..]));
        let directions = [total(&bands), total(&bands[3..])];
        for (line, colour) in self.0.iter_mut().enumerate() {
            let hash = lines[line].wrapping_add(bands[line / 3] ^ directions[line / 9]);
            *colour = if *colour == 0 { 0 } else { hash & !MARK | *colour & MARK };
        }
    }
}

fn mix(value: u32) -> u32 {
    let product = u64::from(value ^ 0x5bd1_e995) * 0x9e37_79b1;
    (product >> 32) as u32 ^ product as u32
}
