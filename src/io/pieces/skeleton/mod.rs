//! The fast path of every text format: the bytes that one record has in common with the next.
//!
//! ```text
//! {"id": 17, "puzzle": "53..7....6..195....98....6.8...6...34..8.3..17...2...6.6....28....419..5....8..79"}
//! ^^^^^^^  ^^^^^^^^^^^^^                                                                                 ^^^
//!  fixed  free  fixed                            cells                                                 fixed
//! ```
//!
//! A record that repeats the skeleton needs no parsing: its fixed bytes are compared under a mask,
//! its free bytes must be harmless, and its cells are gathered. The cells themselves are not looked at. The sieve reads them next,
//! and a byte that is foreign to the encoding sends its record back to the format's decoder.

mod free;
mod gather;
mod harmless;
mod learn;

use std::ops::Range;

use fearless_simd::{Level, Simd, dispatch};
pub(crate) use free::Free;
use gather::Gather;
use harmless::Harmless;
pub(super) use learn::{learn, learn_from_one};

use super::Frame;
use super::output::label;
use crate::check::sieve::GridStarts;
use crate::model::{Excerpt, Places, Source};

/// How many bytes past the end of a text are read, and so must exist.
pub(super) const PADDING: usize = 16;

/// Says whether some free bytes hold no grid and name no rule.
pub(crate) type IsHarmless<'a> = &'a dyn Fn(&[u8]) -> bool;

pub(super) struct Skeleton {
    pub frame: Frame,
    /// Free bytes lie between each two.
    stretches: Vec<FixedStretch>,
    /// All of the record that it was learnt from, if that has no free bytes or only optional ones.
    bare: Option<FixedStretch>,
    /// The puzzle, and the answer if there is one.
    grids: Vec<GridCells>,
    /// Where the label stands in the model.
    label: Option<Range<usize>>,
    /// The length of the model, which is the record that this was learnt from.
    length: usize,
    pub lines: u64,
    /// It fits from the middle of a record too, so only digits that do not clash show it in step.
    pub can_slip: bool,
    seed: u64,
}

/// Bytes that keep their distance from each other.
#[derive(PartialEq)]
struct FixedStretch {
    /// Where it stands in the model.
    span: Range<usize>,
    /// An offset, a mask and the bytes under it, for each eight bytes that have fixed ones.
    fixed: Vec<(usize, u64, u64)>,
    /// What may follow it, and whether that is left out even if it is a grid.
    then: Option<(Free, bool)>,
}

struct GridCells {
    /// The stretch that holds the cells, and each one's offset in it.
    stretch: usize,
    cells: Vec<u32>,
    gather: Gather,
    is_run: bool,
    /// What an excerpt shows of the model, and how many lines come before that.
    shown: Range<usize>,
    line: u64,
}

/// Where records start in a text.
#[derive(Clone, Copy)]
pub(super) enum Starts<'a> {
    Even { first: usize, step: usize },
    Each(&'a [u32]),
}

impl Starts<'_> {
    pub(super) fn get(self, index: usize) -> usize {
        match self {
            Self::Even { first, step } => first + index * step,
            Self::Each(starts) => starts[index] as usize,
        }
    }
}

/// The records of a text that fit, as the sieve takes them.
#[derive(Default)]
pub(super) struct Fits {
    pub spots: Vec<GridStarts>,
    /// Filled for records that differ in length.
    pub starts: Vec<u32>,
    /// The cells of grids that the text does not hold side by side.
    pub gathered: Vec<u8>,
    harmless: Harmless,
}

impl FixedStretch {
    #[inline]
    fn fits(&self, text: &[u8]) -> bool {
        self.fixed.iter().fold(0, |wrong, fixed| wrong | differs(text, fixed)) == 0
    }
}

#[inline]
fn differs(text: &[u8], &(at, mask, bytes): &(usize, u64, u64)) -> u64 {
    text.get(at..)
        .and_then(<[u8]>::first_chunk)
        .map_or(1, |&found| u64::from_le_bytes(found) & mask ^ bytes)
}

impl Skeleton {
    pub(super) fn has_answers(&self) -> bool {
        self.grids.len() > 1
    }

    pub(super) fn is_like(&self, other: &Self) -> bool {
        let places =
            |it: &Self| Vec::from_iter(it.grids.iter().map(|it| (it.stretch, it.cells.clone())));
        self.stretches == other.stretches
            && self.frame.encoding == other.frame.encoding
            && places(self) == places(other)
    }

    /// Where the fixed bytes that end the model start.
    pub(super) fn ending_start(&self) -> usize {
        let end = |grid: &GridCells| {
            let last = grid.cells.iter().max().map_or(0, |&last| last as usize);
            self.stretches[grid.stretch].span.start + last + 1
        };
        let last_stretch = self.stretches.last().map_or(0, |it| it.span.start);
        self.grids.iter().map(end).fold(last_stretch, usize::max)
    }

    /// Whether the sieve reads the cells where they stand in the text.
    pub(super) fn is_in_place(&self) -> bool {
        self.grids.iter().all(|grid| grid.is_run)
    }

    /// Where the record that starts at `at` ends, if it fits. `seen` is told each stretch's start.
    #[inline]
    fn walk(
        &self,
        text: &[u8],
        mut at: usize,
        mut is_harmless: impl FnMut(&[u8], usize) -> bool,
        mut seen: impl FnMut(usize, usize),
    ) -> Option<usize> {
        for (index, stretch) in self.stretches.iter().enumerate() {
            text.get(at..).filter(|rest| stretch.fits(rest))?;
            seen(index, at);
            at += stretch.span.len();
            if let Some((free, is_left_out)) = stretch.then {
                let rest = text.get(at..)?;
                at +=
                    free.length(rest).filter(|&length| is_left_out || is_harmless(rest, length))?;
            }
        }
        Some(at)
    }

    /// Where the record that starts at `at` ends, if it fits within `end`, whatever its free bytes hold.
    pub(super) fn end(&self, padded: &[u8], at: usize, end: usize) -> Option<usize> {
        self.walk(padded, at, |_, _| true, |_, _| ()).filter(|&next| next <= end)
    }

    /// Adds up to `most` records from the start of `within`, for as long as they fit. Returns
    /// where they end, and the length of each if all have the same.
    pub(super) fn fit(
        &self,
        padded: &[u8],
        within: Range<usize>,
        most: usize,
        fits: &mut Fits,
        is_harmless: IsHarmless,
    ) -> (usize, Option<usize>) {
        let first = fits.spots.len();
        let ending = self.add_spots(padded, within, most, fits, is_harmless);
        if !self.is_in_place() {
            dispatch!(Level::new(), simd => self.gather(simd, padded, first, fits));
        }
        ending
    }

    /// Adds where each record's grids start in the text.
    fn add_spots(
        &self,
        padded: &[u8],
        within: Range<usize>,
        most: usize,
        Fits { spots, starts, harmless, .. }: &mut Fits,
        is_harmless: IsHarmless,
    ) -> (usize, Option<usize>) {
        let [puzzle, answer] = [0, self.grids.len() - 1].map(|side| &self.grids[side]);
        let (mut at, count) = (within.start, self.count_bare(padded, within.clone(), most));
        if count > 0 {
            let first = |grid: &GridCells| (at + self.stretches[grid.stretch].span.start) as u32;
            let (puzzle, answer) =
                (first(puzzle) + puzzle.cells[0], first(answer) + answer.cells[0]);
            let length = self.length as u32;
            spots.extend((0..count as u32).map(move |index| GridStarts {
                puzzle: puzzle + index * length,
                answer: answer + index * length,
            }));
            return (at + count * self.length, Some(self.length));
        }
        starts.resize(spots.len(), 0);
        let records = std::iter::from_fn(|| {
            let mut firsts = [0; 2];
            let is_harmless =
                |rest: &[u8], length| harmless.has(rest, length, self.seed, is_harmless);
            let next = self.walk(padded, at, is_harmless, |index, start| {
                firsts[0] = if index == puzzle.stretch { start as u32 } else { firsts[0] };
                firsts[1] = if index == answer.stretch { start as u32 } else { firsts[1] };
            });
            starts.push(std::mem::replace(&mut at, next.filter(|&it| it <= within.end)?) as u32);
            Some(GridStarts {
                puzzle: firsts[0] + puzzle.cells[0],
                answer: firsts[1] + answer.cells[0],
            })
        });
        spots.extend(records.take(most));
        (at, None)
    }

    /// How many records in a row are just as long as the model, with all its bytes but the cells.
    fn count_bare(&self, padded: &[u8], within: Range<usize>, most: usize) -> usize {
        let Some(bare) = &self.bare else { return 0 };
        let room = most.min(within.len() / self.length);
        // Each record is seen with the padding that its last word may reach into.
        let text = &padded[within.start..];
        let records = text.windows(self.length + 8).step_by(self.length).take(room);
        match bare.fixed[..] {
            [only] => records.take_while(|text| differs(text, &only) == 0).count(),
            [one, other] => {
                records.take_while(|text| differs(text, &one) | differs(text, &other) == 0).count()
            }
            _ => records.take_while(|text| bare.fits(text)).count(),
        }
    }

    /// Copies the cells of the spots from `first` on, and points the spots at the copies.
    #[inline(always)]
    fn gather<S: Simd>(&self, simd: S, padded: &[u8], first: usize, fits: &mut Fits) {
        let Fits { spots, gathered, .. } = fits;
        let (area, sides) = (self.frame.area(), self.grids.len());
        gathered.resize(gathered.len().max(spots.len() * area * sides + PADDING), 0);
        for (index, spot) in spots.iter_mut().enumerate().skip(first) {
            let start = index * area * sides;
            for ((side, grid), at) in self.grids.iter().enumerate().zip([spot.puzzle, spot.answer])
            {
                let stretch = &padded[(at - grid.cells[0]) as usize..];
                grid.gather.copy(simd, stretch, &mut gathered[start + side * area..]);
            }
            *spot =
                GridStarts { puzzle: start as u32, answer: (start + (sides - 1) * area) as u32 };
        }
    }

    /// The puzzles and any answers of records that fit, each end to end.
    pub(super) fn copy_cells(&self, padded: &[u8], starts: &[u32]) -> (Vec<u8>, Option<Vec<u8>>) {
        let area = self.frame.area();
        let mut sides = vec![vec![0; starts.len() * area + PADDING]; self.grids.len()];
        dispatch!(Level::new(), simd => for (index, &start) in starts.iter().enumerate() {
            let mut firsts = [0; 2];
            self.walk(padded, start as usize, |_, _| true, |stretch, at| {
                let own = self.grids.iter().zip(&mut firsts).filter(|it| it.0.stretch == stretch);
                own.for_each(|(_, first)| *first = at);
            });
            for ((grid, cells), first) in self.grids.iter().zip(&mut sides).zip(firsts) {
                grid.gather.copy(simd, &padded[first..], &mut cells[index * area..]);
            }
        });
        sides.iter_mut().for_each(|cells| cells.truncate(starts.len() * area));
        (sides.swap_remove(0), sides.pop())
    }

    pub(super) fn lines_before_puzzle(&self) -> u64 {
        self.grids[0].line
    }

    /// Turns offsets in the model into offsets in the text, for a record that fits at `start`.
    fn offsets(&self, text: &[u8], start: usize) -> impl Fn(usize) -> usize + use<'_> {
        let mut starts = vec![start; self.stretches.len()];
        self.walk(text, start, |_, _| true, |index, start| starts[index] = start);
        move |offset| {
            let index = self.stretches.partition_point(|stretch| stretch.span.start <= offset) - 1;
            starts[index] + offset - self.stretches[index].span.start
        }
    }

    /// The same for spans. Free bytes at the start of one are part of it.
    pub(super) fn spans(
        &self,
        text: &[u8],
        start: usize,
    ) -> impl Fn(&Range<usize>) -> Range<usize> + use<'_> {
        let moved = self.offsets(text, start);
        move |span| span.start.checked_sub(1).map_or(start, |last| moved(last) + 1)..moved(span.end)
    }

    pub(super) fn puzzle_lines<'a>(&self, text: &'a [u8], start: usize) -> &'a [u8] {
        &text[self.spans(text, start)(&self.grids[0].shown)]
    }

    /// The label of a record that fits at `start`.
    pub(super) fn label(&self, text: &[u8], start: usize) -> Option<String> {
        let span = self.label.as_ref()?;
        label(&text[self.spans(text, start)(span)])
    }

    /// The sources of a record that fits at `start`, on `line`.
    pub(super) fn locate(&self, text: &[u8], start: usize, line: u64) -> [Source; 2] {
        let span = self.spans(text, start);
        let source = |grid: &GridCells| {
            let shown = span(&grid.shown);
            let first = self.stretches[grid.stretch].span.start + grid.cells[0] as usize;
            let first = (span(&(0..first)).end - shown.start) as u32;
            let place = |&cell: &u32| (first + cell).wrapping_sub(grid.cells[0]);
            let places = match grid.is_run {
                true => Places::Run(first as usize),
                false => Places::Each(grid.cells.iter().map(place).map(|at| at..at + 1).collect()),
            };
            let (line, text) = (line + grid.line, text[shown].into());
            Source::Text(Excerpt { line, skipped: 0, text, places })
        };
        [0, 1].map(|side| self.grids.get(side).map(source).unwrap_or_default())
    }
}
