//! Copying cells that lie apart in a text to one place, sixteen bytes of the text at a time.
//!
//! ```text
//!   text    [5, 3, 0, 0, 7, 0, 0, 0, 0]
//!   picks    0  3  6  9  12 15|0  3  6
//!   cells    5 3 0 0 7 0 0 0 0
//! ```

use fearless_simd::{prelude::*, u8x16};

use super::PADDING;

/// The windows that together hold a grid's cells.
pub(super) struct Gather(Vec<Window>);

struct Window {
    /// Where it starts in the text, and which cell that is.
    from: usize,
    to: usize,
    /// For that cell and those after it, their places in the window.
    picks: [u8; PADDING],
}

impl Gather {
    /// `offsets` says where each cell is.
    pub(super) fn new(offsets: &[u32]) -> Self {
        let (mut windows, mut to) = (Vec::new(), 0);
        while let Some(&from) = offsets.get(to) {
            let mut window = Window { from: from as usize, to, picks: [0; PADDING] };
            let places = offsets[to..].iter().map(|offset| offset.wrapping_sub(from));
            let inside = places.take_while(|&place| place < PADDING as u32);
            for (pick, place) in window.picks.iter_mut().zip(inside) {
                *pick = place as u8;
                to += 1;
            }
            windows.push(window);
        }
        Self(windows)
    }

    /// Both slices need [`PADDING`] bytes after the last cell, and those of `cells` are overwritten.
    #[inline(always)]
    pub(super) fn copy<S: Simd>(&self, simd: S, text: &[u8], cells: &mut [u8]) {
        for &Window { from, to, ref picks } in &self.0 {
            let window = u8x16::from_slice(simd, &text[from..from + PADDING]);
            let picked = window.swizzle_dyn_within_blocks(u8x16::from_slice(simd, picks));
            picked.store_slice(&mut cells[to..to + PADDING]);
        }
    }
}

#[cfg(test)]
mod tests {
    use fearless_simd::{Level, dispatch};

    use super::*;

    #[test]
    fn windows_copy_what_picking_each_cell_does() {
        let rng = &mut fastrand::Rng::with_seed(1);
        for round in 0..200 {
            let (mut offsets, mut at) = (Vec::new(), 0);
            for _ in 0..rng.usize(1..100) {
                at += rng.u32(1..=[1, 2, 5, 40][round % 4]);
                offsets.push(at);
            }
            if round % 5 == 0 {
                rng.shuffle(&mut offsets);
            }
            let text: Vec<u8> = (0..=at as usize + PADDING).map(|_| rng.u8(..)).collect();
            let mut cells = vec![0; offsets.len() + PADDING];
            dispatch!(Level::new(), simd => Gather::new(&offsets).copy(simd, &text, &mut cells));
            let picked: Vec<u8> = offsets.iter().map(|&at| text[at as usize]).collect();
            assert_eq!(cells[..offsets.len()], picked);
        }
    }
}
