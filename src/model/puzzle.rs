//! A layout, further rules, and the givens.

use std::sync::Arc;

use super::{BLANK, BoxShape, Layout, Rule, Unit};

/// Stands for any value that the puzzle's size does not have, such as 42.
pub(crate) const OUT_OF_RANGE: u8 = u8::MAX;

#[derive(Clone, Debug)]
pub(crate) struct Puzzle {
    pub layout: Arc<Layout>,
    pub rules: Vec<Arc<dyn Rule>>,
    /// One value for each cell of the layout's area.
    pub givens: Vec<u8>,
}

impl Puzzle {
    /// A puzzle of rows, columns and boxes alone.
    pub(crate) fn boxed(shape: BoxShape, givens: Vec<u8>) -> Self {
        Self { layout: Layout::boxed(shape), rules: Vec::new(), givens }
    }

    pub(crate) fn with_givens(&self, givens: Vec<u8>) -> Self {
        Self { layout: self.layout.clone(), rules: self.rules.clone(), givens }
    }

    /// The layout's units, then those that rules such as cages bring.
    pub(crate) fn units(&self) -> impl Iterator<Item = &Unit> {
        self.layout.units().iter().chain(self.rules.iter().filter_map(|rule| rule.unit()))
    }

    /// The box shape, if rows, columns and boxes are the only rules.
    pub(crate) fn plain_boxes(&self) -> Option<BoxShape> {
        self.layout.plain_boxes().filter(|_| self.rules.is_empty())
    }

    /// The givens, if this is a classic 9x9.
    pub(crate) fn as_classic(&self) -> Option<&[u8; 81]> {
        let classic = self.plain_boxes() == Some(BoxShape::CLASSIC);
        self.givens.as_slice().try_into().ok().filter(|_| classic)
    }

    /// The cells that hold a given, in reading order.
    pub(crate) fn given_cells(&self) -> impl Iterator<Item = usize> + '_ {
        (0..self.givens.len()).filter(|&cell| self.givens[cell] != BLANK)
    }

    /// The names of the rules beyond rows, columns and boxes, each once.
    pub(crate) fn rule_names(&self) -> Vec<&'static str> {
        let mut names = Vec::new();
        for name in self.rules.iter().map(|rule| rule.name()) {
            if !names.contains(&name) {
                names.push(name);
            }
        }
        names
    }
}
