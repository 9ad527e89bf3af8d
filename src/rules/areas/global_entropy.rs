//! Every 2x2 square holds a low, a middle and a high digit.

use crate::model::Layout;
use crate::model::constraint::Constraint;
use crate::rules::Clues;
use crate::rules::clue::{Check, Kind, Meaning};
use crate::rules::lines::band;

const KIND: Kind = Kind { name: "global-entropy", noun: "global entropy rule" };

#[derive(Debug)]
struct GlobalEntropy {
    squares: Vec<[usize; 4]>,
}

impl Clues {
    pub(crate) fn global_entropy(&mut self) {
        let square = |cell| {
            Some([
                cell,
                self.step(cell, (0, 1))?,
                self.step(cell, (1, 0))?,
                self.step(cell, (1, 1))?,
            ])
        };
        let squares = self.layout.cells().filter_map(square).collect();
        self.add_global(KIND, GlobalEntropy { squares });
    }
}

impl Meaning for GlobalEntropy {
    fn check(&self, check: &mut Check<'_>) {
        for square in &self.squares {
            let digits = square.iter().filter_map(|&cell| check.digit(cell));
            let bands = digits.fold(0u8, |bands, digit| bands | 1 << band(check.size(), digit));
            if bands.count_ones() as usize + check.blanks_in(square) < 3 {
                let (corner, demand) = (check.place(square[0]), "a low, a middle and a high digit");
                check.broken(square, format_args!("needs {demand} in the 2x2 square at {corner}"));
            }
        }
    }

    fn constraints(&self, layout: &Layout) -> Vec<Constraint> {
        let size = layout.size();
        let step = move |at, bands: u64, digit| {
            Some(bands | 1 << band(size, digit)).filter(|&bands| at < 3 || bands == 0b111)
        };
        self.squares.iter().map(|square| Constraint::automaton(square.to_vec(), step)).collect()
    }
}
