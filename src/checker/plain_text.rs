//! The fast twin of the text reader for the strings that programs pass: a 9x9 or a 4x4 as one line
//! of digits and dots, or as evenly spaced rows of them.

const MOST_CELLS: usize = 81;

/// A grid that needs no reader.
pub(super) struct PlainText {
    pub size: usize,
    letters: [u8; MOST_CELLS],
}

impl PlainText {
    #[inline]
    pub(super) fn of(text: &[u8]) -> Option<Self> {
        Self::of_size::<9>(text).or_else(|| Self::of_size::<4>(text))
    }

    /// The cells as they were written, row by row.
    pub(super) fn letters(&self) -> &[u8] {
        &self.letters[..self.size * self.size]
    }

    /// The same with 0 for a blank, and zeros after the last cell.
    pub(super) fn values(&self) -> [u8; MOST_CELLS] {
        self.letters.map(|letter| letter.saturating_sub(b'0'))
    }

    #[inline]
    fn of_size<const SIZE: usize>(text: &[u8]) -> Option<Self> {
        let mut grid = Self { size: SIZE, letters: [b'.'; MOST_CELLS] };
        let (letters, text) = (&mut grid.letters[..SIZE * SIZE], text.trim_ascii());
        match text {
            _ if text.len() == letters.len() => letters.copy_from_slice(text),
            [_, b' ' | b',', ..] => copy_rows::<SIZE, 2>(text, letters)?,
            _ => copy_rows::<SIZE, 1>(text, letters)?,
        }
        let is_cell = |byte: u8| (usize::from(byte.wrapping_sub(b'0')) <= SIZE) | (byte == b'.');
        // No early exit, so that it vectorises.
        letters.iter().fold(true, |all, &byte| all & is_cell(byte)).then_some(grid)
    }
}

/// Cells are `STEP` bytes apart, and the same line break and indent lie between each two rows.
#[inline]
fn copy_rows<const SIZE: usize, const STEP: usize>(text: &[u8], letters: &mut [u8]) -> Option<()> {
    let width = (SIZE - 1) * STEP + 1;
    let gaps = text.len().checked_sub(SIZE * width).filter(|gaps| gaps % (SIZE - 1) == 0)?;
    let gap = &text[width..][..gaps / (SIZE - 1)];
    let indent = gap.strip_prefix(b"\r").unwrap_or(gap).strip_prefix(b"\n")?;
    let mut is_regular = indent.iter().all(|&byte| byte == b' ');
    for (line, row) in text.chunks(width + gap.len()).zip(letters.as_chunks_mut::<SIZE>().0) {
        let (cells, after) = line.split_at(width);
        *row = std::array::from_fn(|column| cells[column * STEP]);
        is_regular &= after.iter().zip(gap).all(|(byte, wanted)| byte == wanted)
            & (STEP == 1 || (1..SIZE).all(|column| cells[column * STEP - 1] == text[1]));
    }
    is_regular.then_some(())
}

#[cfg(test)]
mod tests {
    use fastrand::Rng;

    use super::*;
    use crate::model::{BoxShape, Layout};
    use crate::read::ReadOptions;
    use crate::run::single;
    use crate::samples::{punch, solved};

    #[test]
    fn whatever_is_plain_is_what_the_reader_reads() {
        let (rng, mut plain) = (&mut Rng::with_seed(1), 0);
        for round in 0..300 {
            let shape = BoxShape::usual([9, 4][round % 2]).unwrap();
            let (layout, size) = (Layout::boxed(shape), shape.size());
            let cells = layout.spell(&punch(&solved(shape, rng), size * size * 2 / 3, rng));
            let cells: Vec<String> = cells.chars().map(String::from).collect();
            let between = rng.choice(["", " ", ","]).unwrap();
            let rows: Vec<String> = cells.chunks(size).map(|row| row.join(between)).collect();
            let mut text = rows.join(rng.choice(["\n", "\r\n", "\n    "]).unwrap()).into_bytes();
            assert!(PlainText::of(&text).is_some());
            let at = rng.usize(..text.len());
            text[at] = rng.choice([text[at], b'1', b' ', b',', b'\n', b'x']).unwrap();
            if let Some(grid) = PlainText::of(&text) {
                let (record, _) = single::only_record(&text, &ReadOptions::default()).unwrap();
                assert_eq!(
                    layout.spell(&record.entry.unwrap().puzzle.givens).as_bytes(),
                    grid.letters()
                );
                plain += 1;
            }
        }
        assert!((50..250).contains(&plain), "{plain}");
    }
}
