//! The few forms in which a rule is handed to the search.

#[derive(Clone, Debug)]
pub(crate) enum Constraint {
    /// The cell holds one of these digits; bit 0 stands for 1.
    Allowed { cell: usize, digits: u32 },
}
