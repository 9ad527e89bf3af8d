//! Learning a skeleton from records that the format's own decoder has read.

use std::ops::Range;

use super::{FixedStretch, Gather, GridCells, PADDING, Skeleton, harmless};
use crate::io::input::{Page, count_lines};
use crate::io::pieces::output::VaryingBytes;
use crate::io::pieces::{Decoder, Ending, Frame, Output, Part};
use crate::model::{Encoding, Entry, Places, Record, Source};

/// A shorter input is read plainly in less time than learning takes.
const SHORTEST_HEAD: usize = 1024;
/// How many records are tried as the model, and how many steps may be spent on finding them.
const MODELS: usize = 12;
const STEPS: usize = 48;
/// So many digits and dots in a row may be a grid, or what is left of one.
const FEWEST_CELLS_IN_A_RUN: usize = 28;

/// The skeleton that most of the first records of `head` fit.
pub(in crate::io::pieces) fn learn(decoder: &dyn Decoder, head: &[u8]) -> Option<Skeleton> {
    let encoding = decoder.encoding().filter(|_| head.len() >= SHORTEST_HEAD)?;
    let (page, mut at) = (Page::new(head, 0), 0);
    let mut out = Output { marks: Some(VaryingBytes::default()), ..Output::default() };
    // Where the step ends that gave a part, if it gave no other.
    let mut ends = Vec::new();
    for _ in 0..STEPS {
        match decoder.step(&page, at, Ending::Later, &mut out) {
            Ok(Some(next)) if out.parts.len() < MODELS && next < head.len() => {
                at = next;
                let is_alone = out.parts.len() == ends.len() + 1;
                ends.resize(out.parts.len(), is_alone.then_some(next));
            }
            _ => break,
        }
    }
    let learner =
        SkeletonLearner { page: &page, marks: &out.marks?, encoding, from: 0, is_by_lines: true };
    let (mut starts, mut skeletons, mut is_plain) = (vec![0], Vec::new(), true);
    let mut models = 0;
    for (index, part) in out.parts.iter().take(2 * MODELS).enumerate() {
        let Part::Record(record) = part else {
            is_plain = false;
            continue;
        };
        let shown = || sources(record).filter_map(|source| learner.shown(source));
        let end = page.next_line(shown().map(|it| it.end).max()?);
        let span = starts[starts.len() - 1]..ends.get(index).copied().flatten().unwrap_or(end);
        let can_be_model = std::mem::replace(&mut is_plain, true);
        let was_model = skeletons.len() > std::mem::replace(&mut models, skeletons.len());
        if shown().any(|it| it.start < span.start) {
            // A second record starts on the lines of the last, which are then no model.
            skeletons.pop_if(|_| was_model);
            models = skeletons.len();
        } else if can_be_model && !span.is_empty() {
            skeletons.extend(learner.skeleton(record, span.clone()));
        }
        starts.extend((!span.is_empty()).then_some(span.end));
    }
    let padded = [&head[..starts[starts.len() - 1]], &[0; PADDING]].concat();
    let fits =
        |skeleton: &Skeleton, it: &[usize]| skeleton.end(&padded, it[0], it[1]) == Some(it[1]);
    let fitting = |skeleton: &Skeleton| starts.windows(2).filter(|it| fits(skeleton, it)).count();
    skeletons.into_iter().rev().max_by_key(fitting)
}

/// The skeleton of the one record that `read` finds within `span`, which may start anywhere on a line.
pub(in crate::io::pieces) fn learn_from_one(
    page: &Page,
    span: Range<usize>,
    encoding: Encoding,
    read: impl FnOnce(&mut Output),
) -> Option<Skeleton> {
    let mut out = Output { marks: Some(VaryingBytes::default()), ..Output::default() };
    read(&mut out);
    out.parts.retain(|part| !matches!(part, Part::Description(_)));
    let [Part::Record(record)] = &out.parts[..] else { return None };
    let from = page.line_start(span.start);
    SkeletonLearner { page, marks: &out.marks?, encoding, from, is_by_lines: false }
        .skeleton(record, span)
}

fn sources(record: &Record) -> impl Iterator<Item = &Source> {
    let answer = record.entry.as_ref().ok().and_then(|entry| entry.answer.as_ref());
    std::iter::once(&record.source).chain(answer.map(|answer| &answer.source))
}

struct SkeletonLearner<'a> {
    page: &'a Page<'a>,
    /// The start of a line that no record comes before.
    from: usize,
    /// Each record has lines of its own, which its excerpts show.
    is_by_lines: bool,
    marks: &'a VaryingBytes,
    encoding: Encoding,
}

impl SkeletonLearner<'_> {
    /// Where an excerpt stands on the page.
    fn shown(&self, source: &Source) -> Option<Range<usize>> {
        let Source::Text(excerpt) = source else { return None };
        let text = &self.page.text;
        let later = excerpt.line.checked_sub(self.page.position(self.from).line)?;
        let breaks = memchr::memchr_iter(b'\n', &text[self.from..]).map(|at| self.from + at + 1);
        let line = [self.from].into_iter().chain(breaks).nth(later as usize)?;
        let mut characters = (line..text.len()).filter(|&at| text[at] & 0xc0 != 0x80);
        let start = match excerpt.skipped {
            0 => line,
            skipped => characters.nth(skipped).filter(|_| !self.is_by_lines)?,
        };
        text[start..].starts_with(&excerpt.text).then_some(())?;
        Some(start..start + excerpt.text.len())
    }

    /// Where each of a grid's values stands on the page, if each is one byte of the encoding.
    fn cells(&self, source: &Source, values: &[u8]) -> Option<Vec<usize>> {
        let (Source::Text(excerpt), start) = (source, self.shown(source)?.start) else {
            return None;
        };
        let cells: Vec<usize> = match &excerpt.places {
            Places::Run(first) => (start + first..).take(values.len()).collect(),
            Places::Each(cells) if cells.iter().all(|cell| cell.len() == 1) => {
                cells.iter().map(|cell| start + cell.start as usize).collect()
            }
            _ => return None,
        };
        let found = cells.iter().map(|&at| self.encoding.value(self.page.text[at]));
        found.eq(values.iter().copied()).then_some(cells)
    }

    fn skeleton(&self, record: &Record, span: Range<usize>) -> Option<Skeleton> {
        let entry = record
            .entry
            .as_ref()
            .ok()
            .filter(|entry| is_ordinary(entry) && record.sample.is_none())?;
        let model = &self.page.text[span.clone()];
        let local = |it: &Range<usize>| {
            (span.start <= it.start && it.end < span.end)
                .then(|| it.start - span.start..it.end - span.start)
        };
        let mut placed = vec![(&record.source, self.cells(&record.source, &entry.puzzle.givens)?)];
        if let Some(answer) = &entry.answer {
            let attempt = answer.attempt.as_ref().ok().filter(|attempt| !attempt.in_progress)?;
            placed.push((&answer.source, self.cells(&answer.source, &attempt.values)?));
        }
        let mut is_fixed = vec![true; model.len()];
        for &cell in placed.iter().flat_map(|(_, cells)| cells) {
            std::mem::take(is_fixed.get_mut(cell.checked_sub(span.start)?)?).then_some(())?;
        }

        let mut free: Vec<_> =
            self.marks.free.iter().filter_map(|(it, then)| Some((local(it)?, *then))).collect();
        free.sort_by_key(|(span, _)| span.start);
        let (mut stretches, mut start) = (Vec::new(), 0);
        for (span, then) in &free {
            let before = (start <= span.start).then_some(start..span.start)?;
            stretches.push(FixedStretch { then: Some(*then), ..stretch(model, &is_fixed, before) });
            start = span.end;
        }
        stretches.push(stretch(model, &is_fixed, start..model.len()));

        // Beside another grid, the cells themselves may decide which of the two is meant.
        let is_cell = |at: &usize| is_fixed[*at] && matches!(model[*at], b'0'..=b'9' | b'.');
        let has_grid = |it: &FixedStretch| {
            Vec::from_iter(it.span.clone())
                .split(|at| !is_cell(at))
                .any(|run| run.len() >= FEWEST_CELLS_IN_A_RUN)
        };
        (!stretches.iter().any(has_grid)).then_some(())?;

        let grid = |(source, cells): &(&Source, Vec<usize>)| {
            let holds =
                |it: &FixedStretch| cells.iter().all(|cell| it.span.contains(&(cell - span.start)));
            let stretch = stretches.iter().position(holds)?;
            let origin = span.start + stretches[stretch].span.start;
            let shown = self.shown(source)?;
            let line =
                count_lines(&model[..shown.start.saturating_sub(span.start).min(model.len())]);
            let shown = if self.is_by_lines { local(&shown)? } else { 0..0 };
            let cells: Vec<u32> = cells.iter().map(|cell| (cell - origin) as u32).collect();
            Some(GridCells {
                stretch,
                is_run: cells.windows(2).all(|pair| pair[0] + 1 == pair[1]),
                gather: Gather::new(&cells),
                cells,
                line,
                shown,
            })
        };
        let label = self.marks.labels.iter().find_map(local);
        let is_bare = free.iter().all(|(span, _)| span.is_empty());
        let mut skeleton = Skeleton {
            frame: Frame {
                blank: Entry { answer: None, ..entry.clone() },
                encoding: self.encoding,
            },
            grids: placed.iter().map(grid).collect::<Option<_>>()?,
            bare: is_bare.then(|| stretch(model, &is_fixed, 0..model.len())),
            stretches,
            label: (label.is_some() || record.label.is_none()).then_some(label)?,
            length: model.len(),
            lines: count_lines(model),
            can_slip: false,
            seed: harmless::new_seed(),
        };
        let twice = [model, model, &[0; PADDING]].concat();
        let fits = |at: usize| skeleton.end(&twice, at, 2 * model.len()).is_some();
        let (is_sound, mut inner) =
            (fits(0), memchr::memchr_iter(b'\n', &model[..model.len() - 1]));
        skeleton.can_slip = inner.any(|newline| fits(newline + 1));
        (is_sound && (skeleton.lines > 0 || !self.is_by_lines)).then_some(skeleton)
    }
}

/// Whether the sieve can judge an entry, and its digits are all that it states.
fn is_ordinary(entry: &Entry) -> bool {
    entry.puzzle.plain_boxes().is_some()
        && entry.strays.is_empty()
        && entry.unread.is_empty()
        && entry.stored_solution.is_none()
        && entry.rules_text.is_none()
        && entry.prompt.as_ref().is_none_or(|prompt| prompt.is_plain())
}

fn stretch(model: &[u8], is_fixed: &[bool], span: Range<usize>) -> FixedStretch {
    let (mut fixed, mut at) = (Vec::new(), span.start);
    while let Some(first) = (at..span.end).find(|&at| is_fixed[at]) {
        at = span.end.min(first + 8);
        let word = |byte: &dyn Fn(usize) -> u8| {
            (first..at)
                .filter(|&at| is_fixed[at])
                .map(|at| u64::from(byte(at)) << (8 * (at - first)))
                .sum()
        };
        fixed.push((first - span.start, word(&|_| u8::MAX), word(&|at| model[at])));
    }
    FixedStretch { span, fixed, then: None }
}
