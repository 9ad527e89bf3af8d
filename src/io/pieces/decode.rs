//! Decoding whole lines: by the skeleton where they fit it, and else by the format's own steps.

use std::ops::Range;

use super::grids::Fitted;
use super::skeleton::{Fits, PADDING, Skeleton, Starts};
use super::{Grids, Origin, Output, Part};
use crate::check::sieve::{self, sign};
use crate::io::input::{InputError, Page, count_lines};
use crate::model::Encoding;

/// One text's frozen plan. It keeps nothing from one step to the next.
pub(crate) trait Decoder: Send + Sync {
    /// Reads the record that starts on the line at `at`, with any lines that lead up to it, and
    /// returns where the next step starts. Each line that it takes is part of a record, the
    /// format's own furniture, or passed over.
    ///
    /// `None` asks for more lines, and is not allowed at the end of the input. The result must not
    /// depend on the text before `at`, nor on where the page ends.
    fn step(
        &self,
        page: &Page,
        at: usize,
        ending: Ending,
        out: &mut Output,
    ) -> Result<Option<usize>, InputError>;

    /// How the usual grids are written, if that is a byte to a cell.
    fn encoding(&self) -> Option<Encoding> {
        None
    }

    /// Whether some text holds no grid and names no rule, in a place that was let vary.
    fn is_harmless(&self, _text: &[u8]) -> bool {
        false
    }
}

/// Where the input ends, as seen from a page.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Ending {
    Later,
    /// With the page.
    Here,
}

/// After a record that did not fit, only so many are sieved at first, since more may be like it.
const FIRST_WINDOW: usize = 64;

/// Some whole lines, and what has been made of them.
#[derive(Default)]
pub(super) struct Decoded {
    pub buffer: Vec<u8>,
    /// Where the text is in the buffer.
    pub span: Range<usize>,
    pub steps: Vec<DecodedStep>,
    /// Where decoding stopped, and the number of that line.
    pub end: usize,
    pub end_line: u64,
    pub error: Option<InputError>,
    fits: Fits,
    signs: Vec<u8>,
    window_signs: Vec<u8>,
}

pub(super) struct DecodedStep {
    pub start: usize,
    pub line: u64,
    pub content: StepContent,
}

pub(super) enum StepContent {
    Parts(Vec<Part>),
    /// Records that fit the skeleton, as a range of spots, and their length if all have the same.
    Fitted(Range<usize>, Option<usize>),
}

/// What decoding goes by.
#[derive(Clone, Copy)]
pub(super) struct Decoding<'a> {
    pub decoder: &'a dyn Decoder,
    pub skeleton: Option<&'a Skeleton>,
    pub first_line: u64,
    pub ending: Ending,
}

impl Decoded {
    pub(super) fn text(&self) -> &[u8] {
        &self.buffer[self.span.clone()]
    }

    pub(super) fn set_text(&mut self, parts: [&[u8]; 2]) {
        self.buffer.clear();
        parts.into_iter().for_each(|part| self.buffer.extend_from_slice(part));
        self.span = 0..self.buffer.len();
    }

    /// Where the first whole record seems to start, in text that was cut at any line.
    pub(super) fn likely_start(&mut self, decoding: Decoding) -> usize {
        let Some(skeleton) = decoding.skeleton.filter(|skeleton| skeleton.lines > 1) else {
            return 0;
        };
        let buffer = self.take_padded();
        let (padded, length) = (&buffer[self.span.start..], self.span.len());
        let lines = memchr::memchr_iter(b'\n', &padded[..length]).map(|newline| newline + 1);
        let mut starts = [0].into_iter().chain(lines).take(skeleton.lines as usize);
        let start = starts.find(|&start| {
            self.fit(skeleton, decoding.decoder, padded, start..length, &mut 1).is_some()
        });
        self.buffer = buffer;
        start.unwrap_or(0)
    }

    /// Drops the step that failed, to be taken again. The error stays as a sign of that.
    pub(super) fn drop_failed_step(&mut self) {
        self.steps.pop_if(|_| self.error.is_some());
    }

    /// Takes the buffer, with room after the text for the skeleton to read, and forgets all else.
    fn take_padded(&mut self) -> Vec<u8> {
        self.steps.clear();
        self.fits.spots.clear();
        self.signs.clear();
        self.error = None;
        self.buffer.resize(self.buffer.len().max(self.span.end + PADDING), 0);
        std::mem::take(&mut self.buffer)
    }

    /// Decodes from `at` until the text ends, more is needed, or `is_known` accepts a step's start.
    pub(super) fn decode(
        &mut self,
        decoding: Decoding,
        at: usize,
        is_known: Option<&dyn Fn(usize) -> bool>,
    ) {
        let buffer = self.take_padded();
        let page = Page::new(&buffer[self.span.clone()], decoding.first_line);
        let length = page.text.len();
        let mut window = if is_known.is_some() { 1 } else { usize::MAX };
        (self.end, self.end_line) = (at, decoding.first_line + count_lines(&page.text[..at]));
        while self.end < length && self.error.is_none() && !is_known.is_some_and(|it| it(self.end))
        {
            let (start, line) = (self.end, self.end_line);
            let fitted = decoding.skeleton.and_then(|skeleton| {
                self.fit(
                    skeleton,
                    decoding.decoder,
                    &buffer[self.span.start..],
                    start..length,
                    &mut window,
                )
            });
            let Some(content) = fitted.or_else(|| self.step(decoding, &page)) else {
                break;
            };
            self.steps.push(DecodedStep { start, line, content });
        }
        drop(page);
        self.buffer = buffer;
    }

    /// Takes one step of the format's own, unless that or the skeleton needs more lines.
    fn step(&mut self, decoding: Decoding, page: &Page) -> Option<StepContent> {
        let needed =
            decoding.skeleton.map_or(0, |it| if it.lines > 1 { 2 * it.lines as usize } else { 0 });
        let lines_left = memchr::memchr_iter(b'\n', &page.text[self.end..]);
        if decoding.ending == Ending::Later && lines_left.take(needed).count() < needed {
            return None;
        }
        let mut out = Output::default();
        match decoding.decoder.step(page, self.end, decoding.ending, &mut out) {
            Ok(next) => {
                out.find_ignore_marks(page, self.end..next?);
                self.end_line += count_lines(&page.text[self.end..next?]);
                self.end = next?;
            }
            Err(error) => self.error = Some(error),
        }
        Some(StepContent::Parts(out.parts))
    }

    /// Takes up to `window` records that fit the skeleton and that the sieve reads as grids.
    ///
    /// A record of several lines may have a row too many, or be out of step with the skeleton. It
    /// is taken only if the next one bears it out.
    fn fit(
        &mut self,
        skeleton: &Skeleton,
        decoder: &dyn Decoder,
        padded: &[u8],
        within: Range<usize>,
        window: &mut usize,
    ) -> Option<StepContent> {
        let (first, witness) = (self.fits.spots.len(), usize::from(skeleton.lines > 1));
        let most = window.saturating_add(witness);
        let (end, even) = skeleton
            .fit(padded, within.clone(), most, &mut self.fits, &|free| decoder.is_harmless(free));
        let found = Some(self.fits.spots.len() - first).filter(|&found| found > 0)?;
        let batch = self.fits.batch(skeleton, padded, first..first + found)?;
        sieve::sieve(&batch, &mut self.window_signs);
        let clashes = |&sign: &u8| sign & (sign::PUZZLE_REPEAT | sign::ANSWER_REPEAT) != 0;
        let unsound = match skeleton.can_slip {
            true => self.window_signs.iter().position(clashes),
            false => memchr::memchr(sign::FOREIGN, &self.window_signs),
        };
        *window = if unsound.is_some() { FIRST_WINDOW } else { window.saturating_mul(2) };
        let count = unsound.unwrap_or(found).saturating_sub(witness);
        self.signs.extend_from_slice(&self.window_signs[..count]);
        self.fits.spots.truncate(first + count);
        let starts = self.fits.starts(within.start, first, even);
        self.end = if count == found { end } else { starts.get(count) };
        self.end_line += count as u64 * skeleton.lines;
        (count > 0).then_some(StepContent::Fitted(first..first + count, even))
    }

    /// The step that starts at an offset, and how many of its records come before it.
    pub(super) fn find_step(&self, offset: usize) -> Option<(usize, usize)> {
        if offset == self.end {
            return Some((self.steps.len(), 0));
        }
        let index = self.steps.partition_point(|step| step.start <= offset).checked_sub(1)?;
        let DecodedStep { start, content, .. } = &self.steps[index];
        let records = match content {
            _ if offset == *start => 0,
            StepContent::Parts(_) => return None,
            &StepContent::Fitted(ref spots, Some(length)) => Some((offset - start) / length)
                .filter(|it| *it < spots.len() && start + it * length == offset)?,
            StepContent::Fitted(spots, None) => {
                self.fits.starts[spots.clone()].binary_search(&(offset as u32)).ok()?
            }
        };
        Some((index, records))
    }

    /// The records of a step that fit, from its `skipped`th on.
    pub(super) fn grids<'a>(
        &'a self,
        skeleton: &'a Skeleton,
        step: &DecodedStep,
        skipped: usize,
        first_line: u64,
    ) -> Option<Grids<'a>> {
        let StepContent::Fitted(spots, even) = &step.content else { return None };
        let (spots, text) = (spots.start + skipped..spots.end, &self.buffer[self.span.start..]);
        let starts = self.fits.starts(step.start + skipped * even.unwrap_or(0), spots.start, *even);
        Some(Grids {
            frame: &skeleton.frame,
            signs: &self.signs[spots.clone()],
            batch: self.fits.batch(skeleton, text, spots)?,
            origin: Origin::Text(Fitted { skeleton, text, starts, first_line }),
        })
    }
}

impl Fits {
    pub(super) fn batch<'a>(
        &'a self,
        skeleton: &Skeleton,
        text: &'a [u8],
        spots: Range<usize>,
    ) -> Option<sieve::GridView<'a>> {
        let (shape, encoding) =
            (skeleton.frame.blank.puzzle.plain_boxes()?, skeleton.frame.encoding);
        let puzzles = if skeleton.is_in_place() { text } else { &self.gathered };
        let answers = skeleton.has_answers().then_some(puzzles);
        Some(sieve::GridView { shape, encoding, puzzles, answers, spots: &self.spots[spots] })
    }

    /// The starts of the records from spot `spot` on, of which the first is at `first`.
    pub(super) fn starts(&self, first: usize, spot: usize, even: Option<usize>) -> Starts<'_> {
        even.map_or_else(|| Starts::Each(&self.starts[spot..]), |step| Starts::Even { first, step })
    }
}
