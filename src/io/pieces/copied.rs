//! Sieved grids that own their bytes, so that they can outlive their batch and cross to another thread.

use std::sync::Arc;

use super::grids::Fitted;
use super::skeleton::{PADDING, Skeleton, Starts};
use super::{Frame, Grids, Origin, Packed};
use crate::check::sieve::{self, GridStarts};
use crate::model::BoxShape;

pub(crate) struct CopiedGrids {
    shape: BoxShape,
    spots: Vec<GridStarts>,
    signs: Vec<u8>,
    origin: CopiedOrigin,
}

enum CopiedOrigin {
    Text {
        skeleton: Arc<Skeleton>,
        text: Vec<u8>,
        /// The cells, unless they lie side by side in the text.
        gathered: Option<Vec<u8>>,
        starts: Vec<u32>,
        first_line: u64,
    },
    Packed(Box<Packed>),
}

impl CopiedGrids {
    /// `skeleton` is that of the grids' document. `None` if there are no grids, or no place for them.
    pub(super) fn of(grids: &Grids, skeleton: Option<&Arc<Skeleton>>) -> Option<Self> {
        let sieve::GridView { shape, spots, puzzles, .. } = grids.batch;
        let (first, last) = (spots.first()?, spots.last()?);
        let (origin, first_cell) = match &grids.origin {
            Origin::Memory => return None,
            Origin::Packed(packed) => (CopiedOrigin::Packed(Box::new(Packed::clone(packed))), 0),
            &Origin::Text(Fitted { text, starts, first_line, .. }) => {
                let (skeleton, start) = (skeleton?.clone(), starts.get(0));
                let end = skeleton.end(text, starts.get(spots.len() - 1), text.len())?;
                let cells = first.puzzle as usize..last.answer as usize + grids.frame.area();
                let gathered = (!skeleton.is_in_place()).then(|| puzzles[cells.clone()].to_vec());
                let first_cell = if gathered.is_some() { cells.start } else { start };
                let text = text[start..text.len().min(end + PADDING)].to_vec();
                let starts = (0..spots.len()).map(|it| (starts.get(it) - start) as u32).collect();
                (
                    CopiedOrigin::Text { skeleton, text, gathered, starts, first_line },
                    first_cell as u32,
                )
            }
        };
        let moved = |it: &GridStarts| GridStarts {
            puzzle: it.puzzle - first_cell,
            answer: it.answer - first_cell,
        };
        Some(Self {
            shape,
            spots: spots.iter().map(moved).collect(),
            signs: grids.signs.to_vec(),
            origin,
        })
    }

    pub(crate) fn len(&self) -> usize {
        self.signs.len()
    }

    pub(crate) fn grids(&self) -> Grids<'_> {
        let (frame, puzzles, answers, origin): (&Frame, &[u8], _, _) = match &self.origin {
            CopiedOrigin::Packed(it) => {
                (&it.frame, &it.puzzles, it.answers.as_deref(), Origin::Packed(it))
            }
            CopiedOrigin::Text { skeleton, text, gathered, starts, first_line } => {
                let cells = gathered.as_deref().unwrap_or(text);
                let (starts, first_line) = (Starts::Each(starts), *first_line);
                let origin = Origin::Text(Fitted { skeleton, text, starts, first_line });
                (&skeleton.frame, cells, skeleton.has_answers().then_some(cells), origin)
            }
        };
        let (shape, encoding, spots) = (self.shape, frame.encoding, &self.spots[..]);
        let batch = sieve::GridView { shape, encoding, puzzles, answers, spots };
        Grids { frame, batch, signs: &self.signs, origin }
    }
}
