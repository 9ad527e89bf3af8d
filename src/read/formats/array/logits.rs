//! One-hot vectors and logits, in which the highest of a cell's numbers shows its digit.

use super::header::{NumberType, UNFIT};
use crate::check::plain;
use crate::io::input::{ClassAxis, InputError};
use crate::model::{Advice, BLANK, BoxShape, Message, OptionName, Puzzle};

/// How many grids show whether the classes may lie along the other axis.
const GRIDS_COMPARED: usize = 16;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Logits {
    /// How many numbers each cell has: one for each digit, perhaps a blank, and perhaps padding.
    pub classes: usize,
    pub size: usize,
    /// The cells have one axis, rather than rows and columns.
    pub is_flat: bool,
    axis: ClassAxis,
    /// The shape allows either axis, and the user has named neither.
    is_assumed: bool,
}

impl Logits {
    /// `None` unless the shape is one of logits. Its first axis counts the grids.
    pub fn of(shape: &[u64], stated: Option<ClassAxis>) -> Option<Self> {
        let along = |axis: ClassAxis| {
            let (&classes, cells) = match axis {
                ClassAxis::First => shape.get(1..)?.split_first()?,
                ClassAxis::Last => shape.get(1..)?.split_last()?,
            };
            let size = match *cells {
                [area] if area.isqrt().pow(2) == area => area.isqrt(),
                [rows, columns] if rows == columns => rows,
                _ => return None,
            };
            let (size, classes) = (usize::try_from(size).ok()?, usize::try_from(classes).ok()?);
            let fits = [4, 6, 9, 16].contains(&size) && (size..=size + 2).contains(&classes);
            fits.then_some(Self {
                classes,
                size,
                is_flat: cells.len() == 1,
                axis,
                is_assumed: false,
            })
        };
        match (along(ClassAxis::First), along(ClassAxis::Last)) {
            _ if shape.first() == Some(&0) => None,
            (Some(_), Some(last)) => stated.map_or(Some(Self { is_assumed: true, ..last }), along),
            (first, last) => first.or(last),
        }
    }

    pub fn area(self) -> usize {
        self.size * self.size
    }

    pub fn note(self) -> String {
        let first = ["the digit 1", "a blank", "padding and the second for a blank"]
            [self.classes - self.size];
        let axis = if self.axis == ClassAxis::First { "second" } else { "last" };
        format!(
            "each cell is read as the highest of the {} scores along the {axis} axis, the first standing for {first}",
            self.classes
        )
    }

    /// Refuses grids that fail only because the wrong axis was assumed. Repeats raise the doubt,
    /// but only the user settles it.
    pub fn require_sure_axis(self, raw: &[u8], element: NumberType) -> Result<(), InputError> {
        let Some(shape) = BoxShape::usual(self.size).filter(|_| self.is_assumed) else {
            return Ok(());
        };
        let puzzle = Puzzle::boxed(shape, vec![BLANK; self.area()]);
        let grids =
            raw.chunks_exact(self.area() * self.classes * element.width).take(GRIDS_COMPARED);
        let repeats = |axis| -> usize {
            let logits = Self { axis, ..self };
            let in_grid = |raw| plain::repeats(&puzzle, &logits.digits(raw, element, BLANK)).len();
            grids.clone().map(in_grid).sum()
        };
        // A model that has learnt nothing is about as wrong either way.
        if repeats(ClassAxis::First) * 3 >= repeats(ClassAxis::Last) * 2 {
            return Ok(());
        }
        let doubt = Message::new("either the second or the last axis may hold each cell's scores")
            .advising(Advice::set(OptionName::ClassAxis, "first", "reads them as PyTorch has them"))
            .advising(Advice::set(OptionName::ClassAxis, "last", "reads them along the last"));
        Err(InputError::new(doubt))
    }

    /// A byte for each cell of whole grids: `blank` plus its digit. A cell whose highest score is
    /// shared is blank, and one with a NaN is out of range.
    pub fn digits(self, raw: &[u8], element: NumberType, blank: u8) -> Vec<u8> {
        match element.little_float_width() {
            Some(4) => self.each_cell(raw, blank, f32::from_le_bytes),
            Some(8) => self.each_cell(raw, blank, f64::from_le_bytes),
            _ => {
                let numbers = raw.chunks_exact(element.width).map(|it| element.number(it));
                let widened: Vec<[u8; 8]> = numbers.map(f64::to_le_bytes).collect();
                self.each_cell(widened.as_flattened(), blank, f64::from_le_bytes)
            }
        }
    }

    fn each_cell<const N: usize, T: Copy + PartialOrd>(
        self,
        raw: &[u8],
        blank: u8,
        number: impl Fn([u8; N]) -> T,
    ) -> Vec<u8> {
        let (scores, area) = (raw.as_chunks::<N>().0, self.area());
        let mut digits = Vec::with_capacity(scores.len() / self.classes);
        for grid in scores.chunks_exact(area * self.classes) {
            match self.axis {
                ClassAxis::Last => digits.extend(
                    (grid.chunks_exact(self.classes))
                        .map(|cell| self.digit(cell.iter().map(|&it| number(it)), blank)),
                ),
                ClassAxis::First => digits.extend((0..area).map(|cell| {
                    self.digit(grid.chunks_exact(area).map(|class| number(class[cell])), blank)
                })),
            }
        }
        digits
    }

    /// Has no branch on the scores of an ordinary cell, which could not be predicted.
    #[inline(always)]
    fn digit<T: Copy + PartialOrd>(self, scores: impl Iterator<Item = T> + Clone, blank: u8) -> u8 {
        let higher = |highest: T, score: T| if score > highest { score } else { highest };
        let Some(highest) = scores.clone().reduce(higher) else { return UNFIT };
        // A bit for each class that is not below the highest, the last class lowest. NaN is not.
        let tops = scores.clone().fold(0_u32, |bits, it| (bits << 1 | u32::from(it < highest)) ^ 1);
        if tops & tops.wrapping_sub(1) != 0 {
            let has_nan = scores.into_iter().any(|score| score.partial_cmp(&score).is_none());
            return if has_nan { UNFIT } else { blank };
        }
        let digit = self.size.checked_sub(tops.trailing_zeros() as usize);
        digit.map_or(UNFIT, |digit| blank + digit as u8)
    }
}
