//! The one test of whether some cells are a grid, a damaged grid or something else.
//!
//! [`look`] says what the cells are by themselves. [`Look::reading`] says what is done with them
//! where they stand. In a record's place everything is a record, so a worse grid never passes for
//! something harmless. Only in prose and code do cells have to look the part.

use crate::cells::{Cells, GridReader, Sketch, Token, commonest, regions};
use crate::io::input::{InputFormat, Variant};
use crate::model::{BLANK, BoxShape, OUT_OF_RANGE, SIZES};

/// More cells than any row has, even a wrong one.
pub(crate) const LONGER_THAN_A_ROW: usize = 28;
/// Past this, a word or a list is only counted.
pub(crate) const MOST_CELLS: usize = 1000;
/// No grid, not even a damaged 4x4, is written with fewer cells.
pub(crate) const FEWEST_CELLS: usize = 12;
pub(crate) const CLASSIC: usize = 9;
/// The side of a samurai's board, and how many of its places are cells.
const SAMURAI: (usize, usize) = (21, 369);
/// Fewer rows than this are only quoted from a grid.
const FEWEST_ROWS: usize = 3;
/// How many cells may be mistyped in a grid that is still plainly a Sudoku.
pub(crate) const SLIPS: usize = 2;

/// What is known of an input before it is read, from the options and from its first grids.
#[derive(Clone, Debug, Default)]
pub(crate) struct Expected {
    /// The size that the options state, or that most grids have.
    pub size: Option<usize>,
    pub symbols: Vec<char>,
    pub format: Option<InputFormat>,
    pub is_samurai: bool,
    /// There are grids outside comments, so a grid on a comment line was put aside on purpose.
    pub skips_comments: bool,
}

impl Expected {
    pub(crate) fn of(grids: &GridReader) -> Self {
        let options = grids.options();
        Self {
            size: grids.expected_size(),
            symbols: options.symbols.iter().flat_map(|symbols| symbols.chars()).collect(),
            format: options.format,
            is_samurai: options.variants.contains(&Variant::Samurai),
            skips_comments: false,
        }
    }
}

/// From the least like a grid to the most.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Shape {
    /// No grid can lie in it.
    #[default]
    Other,
    /// A word or a code for each cell.
    Words,
    /// A yes or a no for each cell.
    Mask,
    /// A region for each cell.
    Map,
    /// Cells, but far more or fewer than a grid has.
    Fragment,
    /// Laid out as a grid is, in a notation that is not known.
    Unknown,
    /// A few cells or rows too many or too few.
    Damaged,
    Grid,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Look {
    /// Its digits are spread as only a Sudoku's are, though one may be wrong.
    pub is_real: bool,
    pub shape: Shape,
    pub size: usize,
    pub has_givens: bool,
    pub has_blanks: bool,
}

/// Where some cells stand.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Place {
    /// Where the input's other records do, or alone in it.
    Record,
    /// Under a name such as `board`.
    Named,
    /// Anywhere in prose or code.
    Loose,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Reading {
    Record,
    NotRead,
    Nothing,
}

impl Look {
    /// A puzzle in a notation that says what it is, such as a setter's link.
    pub(crate) const PUZZLE: Self = Self {
        is_real: true,
        shape: Shape::Grid,
        size: CLASSIC,
        has_givens: true,
        has_blanks: true,
    };

    /// Something that has no cells to look at, and may be a 9x9.
    pub(crate) const fn unsure(shape: Shape) -> Self {
        Self { is_real: false, shape, ..Self::PUZZLE }
    }

    /// `usual` is the size of the input's other grids, if it has any.
    pub(crate) fn reading(self, place: Place, usual: Option<usize>) -> Reading {
        let is_expected = usual == Some(self.size);
        let is_classic = self.size == CLASSIC && self.has_givens;
        match (self.shape, place) {
            (Shape::Unknown | Shape::Words, Place::Record) => Reading::NotRead,
            (Shape::Unknown, Place::Named) if self.size >= CLASSIC => Reading::NotRead,
            (Shape::Unknown, _) if self.is_real || is_expected => Reading::NotRead,
            (_, Place::Record) => Reading::Record,
            (Shape::Grid | Shape::Damaged | Shape::Map, Place::Named) => Reading::Record,
            (Shape::Grid | Shape::Damaged, _) if self.is_real => Reading::Record,
            (Shape::Grid, _) if is_classic || is_expected => Reading::Record,
            (Shape::Damaged, _) if is_classic || is_expected => Reading::NotRead,
            (Shape::Map, _) if is_expected => Reading::NotRead,
            (Shape::Fragment, _) if usual.is_some() => Reading::NotRead,
            _ => Reading::Nothing,
        }
    }

    pub(crate) fn is_finished(self) -> bool {
        self.has_givens && !self.has_blanks
    }
}

/// The size of a grid with this many cells.
pub(crate) fn side(cells: usize) -> Option<usize> {
    Some(cells.isqrt()).filter(|&side| side * side == cells && SIZES.contains(&side))
}

/// The size that most real grids have.
pub(crate) fn usual_size(looks: impl Iterator<Item = Look>) -> Option<usize> {
    let sizes: Vec<_> = looks.filter(|look| look.is_real).map(|look| look.size).collect();
    (!sizes.is_empty()).then(|| commonest(&sizes))
}

pub(crate) fn look(cells: &Cells, expected: &Expected) -> Look {
    if !(FEWEST_CELLS..=MOST_CELLS).contains(&cells.tokens.len()) {
        return Look::default();
    }
    let sketch = Sketch::of(cells, expected.size, &expected.symbols);
    let census = Census::of(&sketch.values);
    let (shape, is_real) = if is_samurai(cells) {
        (if expected.is_samurai { Shape::Grid } else { Shape::Unknown }, true)
    } else if sketch.size < CLASSIC && has_mixed_blanks(cells, &sketch) {
        (Shape::Other, false)
    } else if sketch.is_square && SIZES.contains(&sketch.size) {
        let shape = square(cells, &sketch, &census);
        (shape, shape == Shape::Grid && is_sudoku(&sketch.values, sketch.size))
    } else {
        let shape = misshapen(cells, sketch.size, &census);
        (shape, shape == Shape::Damaged && census.is_spread_as_a_sudoku(sketch.size))
    };
    let (has_givens, has_blanks) = (census.blanks < census.cells, census.blanks > 0);
    Look { is_real, shape, size: sketch.size, has_givens, has_blanks }
}

/// Whether a square of values has the givens of a Sudoku, and no more repeats than slips make.
pub(crate) fn is_sudoku(values: &[u8], size: usize) -> bool {
    /// A puzzle has a given in every so many cells, and random digits repeat more often than that.
    const GIVENS_FOR_A_REPEAT: usize = 6;
    let census = Census::of(values);
    census.has_givens_of(size) && repeats(values, size) * GIVENS_FOR_A_REPEAT <= census.givens()
}

pub(crate) fn repeats(values: &[u8], size: usize) -> usize {
    // Rows and columns may be all that a jigsaw keeps to. Large tables in code keep to those too.
    let across = Some(size.isqrt()).filter(|across| size > CLASSIC && across * across == size);
    let (mut seen, mut repeats) = ([[0_u32; 3]; *SIZES.end()], 0);
    for (row, values) in values.chunks(size).enumerate() {
        for (column, &value) in values.iter().enumerate().filter(|(_, value)| is_digit(**value)) {
            let mut add = |kind: usize, unit: usize| {
                repeats += (seen[unit][kind] >> value & 1) as usize;
                seen[unit][kind] |= 1 << value;
            };
            add(0, row);
            add(1, column);
            across.into_iter().for_each(|across| add(2, row / across * across + column / across));
        }
    }
    repeats
}

fn is_digit(value: u8) -> bool {
    value != BLANK && value != OUT_OF_RANGE
}

struct Census {
    cells: usize,
    blanks: usize,
    strays: usize,
    /// How often each digit occurs, from 1.
    digits: [usize; *SIZES.end()],
}

impl Census {
    fn of(values: &[u8]) -> Self {
        let mut census = Self { cells: values.len(), blanks: 0, strays: 0, digits: [0; _] };
        for &value in values {
            match value {
                BLANK => census.blanks += 1,
                OUT_OF_RANGE => census.strays += 1,
                digit => census.digits[usize::from(digit) - 1] += 1,
            }
        }
        census
    }

    fn givens(&self) -> usize {
        self.cells - self.blanks - self.strays
    }

    fn different_digits(&self) -> usize {
        self.digits.iter().filter(|&&count| count > 0).count()
    }

    fn has_high_digits(&self) -> bool {
        self.digits[CLASSIC..].iter().any(|&count| count > 0)
    }

    /// Whether there are as many givens, and as many different ones, as a puzzle needs.
    fn has_givens_of(&self, size: usize) -> bool {
        const CELLS_FOR_A_GIVEN: usize = 6;
        self.givens() >= size.max(size * size / CELLS_FOR_A_GIVEN)
            && self.different_digits() >= size - size / 4
            && self.strays <= SLIPS
    }

    /// What shows a Sudoku when a lost cell has put its rows out of step.
    fn is_spread_as_a_sudoku(&self, size: usize) -> bool {
        let has_blanks_of_one = self.blanks == 0 || self.blanks * 4 >= self.cells;
        size >= CLASSIC
            && self.has_givens_of(size)
            && has_blanks_of_one
            && self.digits.iter().all(|&count| count <= size + SLIPS)
    }
}

fn is_samurai(cells: &Cells) -> bool {
    let (side, count) = SAMURAI;
    let occurrences = |digit| cells.tokens.iter().filter(|it| it.number() == Some(digit)).count();
    [side * side, count].contains(&cells.tokens.len())
        && cells.tokens.iter().all(|it| it.number().is_none_or(|number| number <= CLASSIC as i64))
        && !cells.tokens.iter().any(|it| matches!(it, Token::Char('A'..='G' | 'a'..='g')))
        && (1..=CLASSIC as i64)
            .map(occurrences)
            .all(|it| (1..=count / CLASSIC + SLIPS).contains(&it))
}

/// A UUID or a version has as many characters as a small grid, and both `0` and `-` or `_`.
fn has_mixed_blanks(cells: &Cells, sketch: &Sketch) -> bool {
    let mut blanks =
        cells.tokens.iter().zip(&sketch.values).filter(|it| *it.1 == BLANK).map(|it| it.0);
    let (has_zero, is_other) = (cells.tokens.contains(&Token::Char('0')), |it: &Token| {
        !matches!(it, Token::Char('0' | '.'))
    });
    cells.rows.is_empty() && !cells.is_listed && has_zero && blanks.any(is_other)
}

fn square(cells: &Cells, sketch: &Sketch, census: &Census) -> Shape {
    let (size, tokens) = (sketch.size, &cells.tokens);
    let mut symbols: Vec<(&Token, u8, usize)> = Vec::new();
    // Nearly always, the symbol is the last one that had this value.
    let mut by_value = [0; 1 << u8::BITS];
    for (token, &value) in tokens.iter().zip(&sketch.values) {
        let last = &mut by_value[usize::from(value)];
        if symbols.get(*last).is_none_or(|it| it.0 != token) {
            *last = symbols.iter().position(|it| it.0 == token).unwrap_or(symbols.len());
        }
        match Some(*last).filter(|&index| index < symbols.len()) {
            Some(index) => symbols[index].2 += 1,
            None if symbols.len() > 2 * size + SLIPS => return Shape::Other,
            None => symbols.push((token, value, 1)),
        }
    }
    let is_number = |token: &Token| token.number().is_some();
    let is_yes_or_no =
        |it: &(&Token, u8, usize)| it.2 >= size && (it.1 <= 1 || !is_number(it.0) && it.1 > 25);
    // A symbol that fills a row's worth of cells is no slip.
    let has_unknown_symbol = symbols
        .iter()
        .any(|&(token, value, count)| value == OUT_OF_RANGE && count >= size && !is_number(token));
    let is_ruled_line = cells.rows.is_empty()
        && !cells.is_listed
        && matches!(symbols[..], [(Token::Char(mark), ..)] if !mark.is_ascii_digit() && *mark != '.');
    let most_strays = if size < CLASSIC { census.givens() / 2 } else { census.givens() };
    let is_foreign = census.strays > most_strays.max(SLIPS) || has_unknown_symbol;
    if is_ruled_line || numbers_its_cells(tokens, size, 0) {
        Shape::Other
    } else if symbols.len() == 2 && symbols.iter().all(is_yes_or_no) {
        Shape::Mask
    } else if regions::of(tokens).is_some() {
        Shape::Map
    } else if !is_foreign {
        Shape::Grid
    } else if tokens.iter().all(is_number) {
        // Sixteen digits are more often an id or a time.
        if size >= CLASSIC { Shape::Unknown } else { Shape::Other }
    } else if symbols.iter().filter(|it| matches!(it.0, Token::Other(_))).count() > size / 2 {
        Shape::Words
    } else if (size / 2..=size + SLIPS).contains(&symbols.len()) {
        Shape::Unknown
    } else {
        Shape::Other
    }
}

/// Whether each cell holds its own row, column or box from `first`, as a solver's tables do.
pub(crate) fn numbers_its_cells(tokens: &[Token], size: usize, first: usize) -> bool {
    let boxes = BoxShape::usual(size).unwrap_or(BoxShape { rows: 1, columns: size });
    let units = |cell: usize| {
        let (row, column) = (cell / size, cell % size);
        [row, column, row / boxes.rows * boxes.rows + column / boxes.columns, cell]
    };
    (0..4).any(|kind| {
        let is_its_unit =
            |(cell, token): (_, &Token)| token.number() == Some((units(cell)[kind] + first) as i64);
        tokens.iter().enumerate().all(is_its_unit)
    })
}

fn misshapen(cells: &Cells, size: usize, census: &Census) -> Shape {
    let (area, height, width) = (size * size, cells.rows.len(), commonest(&cells.rows));
    let most_strays = if size < CLASSIC { 0 } else { SLIPS.max(census.cells / 16) };
    // Letters are digits only in a large grid, which has blanks too or is long, unlike a hash.
    let is_hash =
        census.has_high_digits() && census.blanks * 8 < census.cells && census.cells < 200;
    if census.strays > most_strays || census.givens() == 0 || is_hash && height == 0 {
        return Shape::Other;
    }
    let is_near = match height {
        0 => census.cells.abs_diff(area) <= size.min(area / 8),
        _ => {
            let is_close = height.abs_diff(size) + width.abs_diff(size) <= SLIPS.min(size / 4);
            is_close && census.cells.abs_diff(area) <= (SLIPS + 1) * size
        }
    };
    let is_part = match height {
        0 => census.cells >= LONGER_THAN_A_ROW,
        _ => height >= FEWEST_ROWS && width == size && size >= CLASSIC,
    };
    if is_near {
        Shape::Damaged
    } else if is_part && census.different_digits() > size.min(CLASSIC) / 3 {
        Shape::Fragment
    } else {
        Shape::Other
    }
}
