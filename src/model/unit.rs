//! Groups of cells in which no digit may repeat.

use std::fmt;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum UnitKind {
    Row,
    Column,
    Box,
    /// A jigsaw piece, which stands in for a box.
    Region,
    Diagonal,
    /// A windoku window, or any other region on top of the boxes.
    ExtraRegion,
    /// The cells at one position in every box.
    DisjointGroup,
    Cage,
}

impl UnitKind {
    /// One word, so that a unit's name always splits into a kind and a number.
    pub(crate) fn name(self) -> &'static str {
        match self {
            Self::Row => "row",
            Self::Column => "column",
            Self::Box => "box",
            Self::Region => "region",
            Self::Diagonal => "diagonal",
            Self::ExtraRegion => "extra-region",
            Self::DisjointGroup => "disjoint-group",
            Self::Cage => "cage",
        }
    }
}

/// A unit may have fewer cells than there are digits, and never has a cell twice.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Unit {
    pub kind: UnitKind,
    /// Counted from 1, as printed.
    pub number: usize,
    pub cells: Vec<usize>,
}

impl fmt::Display for Unit {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} {}", self.kind.name(), self.number)
    }
}
