//! The arithmetic that people use in place of a set. Wrong digits can give the right result.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Arithmetic {
    Sum,
    Product,
    Xor,
    SumOfSquares,
}

impl Arithmetic {
    pub(super) const ALL: [Self; 4] = [Self::Sum, Self::Product, Self::Xor, Self::SumOfSquares];

    pub(super) fn of(self, digits: impl IntoIterator<Item = u8>) -> u32 {
        let digits = digits.into_iter().map(u32::from);
        match self {
            Self::Sum => digits.sum(),
            Self::Product => digits.product(),
            Self::Xor => digits.fold(0, |all, digit| all ^ digit),
            Self::SumOfSquares => digits.map(|digit| digit * digit).sum(),
        }
    }

    /// Whether a unit's values come to the same as the digits 1 to 9 do.
    pub(super) fn is_met_by(self, values: impl IntoIterator<Item = u8>) -> bool {
        self.of(values) == self.of(1..=9)
    }
}
