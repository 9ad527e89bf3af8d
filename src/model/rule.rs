//! A variant rule: anything beyond the layout's units.

use std::fmt::Debug;
use std::sync::Arc;

use super::constraint::Constraint;
use super::{Layout, Symbols, Unit};

/// One clue of a variant (a cage, a line, a dot) or one global rule (anti-knight).
///
/// Clues stand alone: an explanation drops some of them to see whether the rest still clash.
pub(crate) trait Rule: Debug + Send + Sync {
    /// The stable name that findings carry: `killer-cage`.
    fn name(&self) -> &'static str;

    /// How a sentence refers to this clue: "the cage at r1c1".
    fn label(&self, layout: &Layout) -> String;

    /// The cells of the grid that the clue is drawn on; none for a global rule.
    fn cells(&self) -> Vec<usize>;

    /// The cells in which this clue forbids a repeat, reported like any other unit.
    fn unit(&self) -> Option<&Unit> {
        None
    }

    /// The plain definition: each way in which the digits present can no longer satisfy the rule.
    fn breaches(&self, board: Filled<'_>) -> Vec<Breach>;

    /// The same rule for the search, apart from [`Rule::unit`].
    fn constraints(&self, layout: &Layout) -> Vec<Constraint>;

    /// How the clue is drawn; none for a global rule, or a clue on extra cells.
    fn drawing(&self) -> Option<ClueDrawing>;

    fn statement(&self) -> &Statement;
}

/// What a setter says to state a clue, apart from its rule's name. Exports write this.
#[derive(Clone, Debug, Default)]
pub(crate) struct Statement {
    /// A total, a gap, some digits or a pattern. It may be empty.
    pub value: String,
    /// The cells, in as many lists as the rule has parts.
    pub lists: Vec<Vec<usize>>,
    /// For a choice, the clues of each option.
    pub options: Vec<Vec<Arc<dyn Rule>>>,
}

/// Digits and blanks on a layout. It holds no value out of range.
///
/// Extra cells past the end of `values` are blank.
#[derive(Clone, Copy)]
pub(crate) struct Filled<'a> {
    pub layout: &'a Layout,
    pub values: &'a [u8],
    pub symbols: &'a Symbols,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Breach {
    pub cells: Vec<usize>,
    /// "the cage at r1c1 totals 17, not 15"
    pub message: String,
}

/// A clue's shape. Its style follows from the rule's name.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum ClueDrawing {
    /// An outlined or shaded area, perhaps with a total in its corner.
    Area { cells: Vec<usize>, text: String },
    /// A line through cells, perhaps with circled cells such as a bulb or its two ends.
    Line { path: Vec<usize>, circled: Vec<usize> },
    /// A mark at the centre of one cell, the edge of two or the corner of four.
    Mark { cells: Vec<usize>, text: String },
    /// A clue in the margin, one step before the first of the cells that it looks along.
    Outside { cells: Vec<usize>, text: String },
}
