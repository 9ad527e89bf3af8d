//! Records that repeat a skeleton in a text that is all in memory, wherever its lines break.

use std::ops::Range;

use super::skeleton::{self, Fits, IsHarmless, PADDING, Skeleton};
use super::{Addresses, Output, Packed};
use crate::check::sieve::{self, sign};
use crate::io::input::Page;
use crate::model::Encoding;

/// How many records are sieved at once, at the start of a run and later on.
const WINDOWS: Range<usize> = 16..512;

/// A skeleton, and the place of the record that it was learnt from.
pub(crate) struct RecordPattern {
    skeleton: Skeleton,
    model: Range<usize>,
}

impl RecordPattern {
    /// `model` reaches from one record's start to the next one's, and `read` reads that record.
    pub(crate) fn learn(
        page: &Page,
        model: Range<usize>,
        encoding: Encoding,
        read: impl FnOnce(&mut Output),
    ) -> Option<Self> {
        let skeleton = skeleton::learn_from_one(page, model.clone(), encoding, read)?;
        Some(Self { skeleton, model })
    }

    pub(crate) fn model(&self) -> Range<usize> {
        self.model.clone()
    }

    /// Whether the same records fit both, with their cells in the same places.
    pub(crate) fn is_like(&self, other: &Self) -> bool {
        self.skeleton.is_like(&other.skeleton)
    }

    /// For each run of records that fit, from the model on, where each of them starts.
    pub(crate) fn runs(&self, text: &[u8], is_harmless: IsHarmless) -> Vec<Vec<u32>> {
        let ending = &text[self.model.start + self.skeleton.ending_start()..self.model.end];
        let (ending, end) =
            (memchr::memmem::Finder::new(ending), text.len().saturating_sub(PADDING));
        let (mut runs, mut run) = (Vec::new(), Vec::new());
        let (mut fits, mut signs) = (Fits::default(), Vec::new());
        let mut at = self.model.start;
        while at < end {
            fits.spots.clear();
            let window = run.len().clamp(WINDOWS.start, WINDOWS.end);
            let (after, even) = self.skeleton.fit(text, at..end, window, &mut fits, is_harmless);
            let (found, starts) = (fits.spots.len(), fits.starts(at, 0, even));
            signs.clear();
            if let Some(batch) = fits.batch(&self.skeleton, text, 0..found).filter(|_| found > 0) {
                sieve::sieve(&batch, &mut signs);
            }
            let count = memchr::memchr(sign::FOREIGN, &signs).unwrap_or(signs.len());
            run.extend((0..count).map(|index| starts.get(index) as u32));
            at = if count == found { after } else { starts.get(count) };
            if count == 0 {
                runs.extend((!run.is_empty()).then(|| std::mem::take(&mut run)));
                let next = ending.find(&text[at..]).map(|it| at + it + ending.needle().len());
                at = next.map_or(end, |next| next.max(at + 1));
            }
        }
        runs.extend((!run.is_empty()).then_some(run));
        runs
    }

    /// Turns a span in the model into the same span in the record that fits at `start`.
    pub(crate) fn moved(
        &self,
        text: &[u8],
        start: usize,
    ) -> impl Fn(&Range<usize>) -> Range<usize> {
        let (moved, model) = (self.skeleton.spans(text, start), self.model());
        move |span| match model.contains(&span.start) && span.end <= model.end {
            true => moved(&(span.start - model.start..span.end - model.start)),
            false => span.clone(),
        }
    }

    pub(crate) fn label(&self, text: &[u8], start: usize) -> Option<String> {
        self.skeleton.label(text, start)
    }

    pub(crate) fn lines_before_puzzle(&self) -> u64 {
        self.skeleton.lines_before_puzzle()
    }

    /// The cells of some records of a run.
    pub(crate) fn pack(&self, text: &[u8], starts: &[u32], addresses: Addresses) -> Packed {
        let (puzzles, answers) = self.skeleton.copy_cells(text, starts);
        Packed { frame: self.skeleton.frame.clone(), puzzles, answers, addresses }
    }
}
