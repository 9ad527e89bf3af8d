//! One grid that stands for all the disguises of a puzzle, found quickly.
//!
//! Lines are put in the order of their [`Colours`], and digits are named as they then appear. Most
//! puzzles need no more. Where lines are tied, each is singled out in turn and the least result
//! wins. The result is always the puzzle itself, moved, so equal forms prove two puzzles alike.

use super::colours::{Colours, Givens, LINES};

/// 81 values, two to a byte.
pub(super) const GRID_BYTES: usize = 41;
/// Where each line went, each digit's new name and whether the grid was transposed, two to a byte.
pub(super) const MOVE_BYTES: usize = 14;

#[derive(Clone, Copy)]
pub(super) struct CanonicalForm {
    /// The same for two puzzles just when a symmetry takes one to the other.
    pub grid: [u8; GRID_BYTES],
    /// How the puzzle became `grid`. Both are the same just when the puzzles are plain copies.
    pub moves: [u8; MOVE_BYTES],
}

/// The form of a grid whose boxes are `SIDE` cells each way.
pub(super) fn of<const SIDE: usize>(values: &[u8]) -> CanonicalForm {
    let givens = Givens::new::<SIDE>(values);
    let mut colours = Colours::new(&givens);
    let Some(tie) = colours.refine(&givens) else {
        return Arrangement::by(&colours).apply(&givens);
    };
    let mut search = FormSearch { givens: &givens, path: Vec::new(), leaves: Vec::new() };
    search.break_tie(&colours, tie);
    let forms = search.leaves.into_iter().map(|leaf| leaf.form);
    forms.min_by_key(|form| form.grid).expect("every tie is broken in the end")
}

struct Arrangement {
    /// Each line's new place among the nine of its direction.
    places: [u8; LINES],
    transposed: bool,
}

impl Arrangement {
    /// Only empty lines may be tied, and their order changes nothing.
    fn by(colours: &Colours) -> Self {
        let highest = |three: &[u32]| three[0].max(three[1]).max(three[2]);
        let ranks = |three: &[u32]| {
            let ahead = |a: usize, b: usize| u8::from(three[a] > three[b]);
            let (first, second, third) = (ahead(0, 1), ahead(0, 2), ahead(1, 2));
            [first + second, 1 - first + third, 2 - second - third]
        };
        let bands: [u32; 6] = std::array::from_fn(|band| highest(&colours.0[band * 3..]));
        let band_ranks = [ranks(&bands), ranks(&bands[3..])];
        let mut places = [0; LINES];
        for (band, places) in places.chunks_exact_mut(3).enumerate() {
            let first = band_ranks[band / 3][band % 3] * 3;
            places.copy_from_slice(&ranks(&colours.0[band * 3..]).map(|rank| first + rank));
        }
        Self { places, transposed: highest(&bands) < highest(&bands[3..]) }
    }

    /// The line, of all 18, that a line becomes.
    fn image(&self, line: usize) -> u8 {
        self.places[line] + if (line < 9) == self.transposed { 9 } else { 0 }
    }

    fn apply(&self, givens: &Givens) -> CanonicalForm {
        let (down, across) = if self.transposed { (1, 9) } else { (9, 1) };
        let (mut cells, mut first_cells) = ([0; 81], [u8::MAX; 16]);
        for (given, cell) in givens.all().iter().zip(&mut cells) {
            *cell = self.places[usize::from(given.row)] * down
                + self.places[usize::from(given.column)] * across;
            let first = &mut first_cells[usize::from(given.digit % 16)];
            *first = (*first).min(*cell);
        }
        let mut names = [1; 16];
        for other in &first_cells[1..10] {
            for (name, first) in names.iter_mut().zip(&first_cells) {
                *name += u8::from(other < first);
            }
        }

        let mut form = CanonicalForm { grid: [0; GRID_BYTES], moves: [0; MOVE_BYTES] };
        for (given, cell) in givens.all().iter().zip(cells) {
            let name = names[usize::from(given.digit % 16)];
            form.grid[usize::from(cell / 2)] |= name << (cell % 2 * 4);
        }
        let mut moves = [u8::from(self.transposed); 2 * MOVE_BYTES];
        moves[..LINES].copy_from_slice(&self.places);
        moves[LINES..LINES + 9].copy_from_slice(&names[1..10]);
        form.moves = std::array::from_fn(|at| moves[2 * at] << 4 | moves[2 * at + 1]);
        form
    }
}

struct FormSearch<'a> {
    givens: &'a Givens,
    /// The lines singled out so far.
    path: Vec<usize>,
    leaves: Vec<SearchLeaf>,
}

struct SearchLeaf {
    form: CanonicalForm,
    path: Vec<usize>,
    /// What the lines of `path` became.
    images: Vec<u8>,
}

impl FormSearch<'_> {
    /// Tries each line of the tied colour. Returns the depth at which the search goes on.
    fn break_tie(&mut self, colours: &Colours, tie: u32) -> usize {
        let depth = self.path.len();
        for line in (0..LINES).filter(|&line| colours.0[line] == tie) {
            let mut colours = *colours;
            colours.single_out(line, depth);
            self.path.push(line);
            let resume = match colours.refine(self.givens) {
                Some(tie) => self.break_tie(&colours, tie),
                None => self.reach_leaf(&colours),
            };
            self.path.pop();
            if resume < depth {
                return resume;
            }
        }
        depth
    }

    /// A leaf met twice shows a symmetry of the grid that takes one path to the other. All that
    /// lies beyond their fork has then been seen, which keeps very symmetric grids quick.
    fn reach_leaf(&mut self, colours: &Colours) -> usize {
        let arrangement = Arrangement::by(colours);
        let form = arrangement.apply(self.givens);
        let images: Vec<u8> = self.path.iter().map(|&line| arrangement.image(line)).collect();
        let same = |leaf: &&SearchLeaf| leaf.form.grid == form.grid && leaf.images == images;
        if let Some(earlier) = self.leaves.iter().find(same) {
            return earlier.path.iter().zip(&self.path).take_while(|(a, b)| a == b).count();
        }
        self.leaves.push(SearchLeaf { form, path: self.path.clone(), images });
        self.path.len()
    }
}
