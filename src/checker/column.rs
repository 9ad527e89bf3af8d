//! Judging a column of grids, whose rows need not be alike.

#![allow(missing_docs)]

use std::ops::Range;

use super::Checker;
use super::value::{self, GivenValue};
use crate::cells::GridReader;
use crate::judge::{Outcome, judge};
use crate::model::{BoxShape, Code, Codes, Record, Status};
use crate::run::{batch, scheduler};
use crate::score;
use crate::settings::Settings;
use crate::symmetry;

const MOST_ROWS_PER_JOB: usize = 2048;
/// Enough jobs for each thread that one hard puzzle holds up few others.
const JOBS_PER_THREAD: usize = 16;

/// Row `i` of a column with `bounds` lies from `bounds[i]` to `bounds[i + 1]`.
#[derive(Clone, Copy)]
pub enum GridColumn<'a> {
    /// Rows of `area` numbers each, which is not 0.
    Array {
        numbers: &'a [u8],
        area: usize,
        square: bool,
    },
    Lists {
        numbers: &'a [u8],
        bounds: &'a [usize],
        square: bool,
    },
    Texts {
        bytes: &'a [u8],
        bounds: &'a [usize],
    },
    Values(&'a [GivenValue<'a>]),
}

impl<'a> GridColumn<'a> {
    pub fn rows(self) -> usize {
        match self {
            Self::Array { numbers, area, .. } => numbers.len() / area,
            Self::Lists { bounds, .. } | Self::Texts { bounds, .. } => bounds.len() - 1,
            Self::Values(values) => values.len(),
        }
    }

    pub fn row(self, row: usize) -> GivenValue<'a> {
        let between = |all: &'a [u8], bounds: &[usize]| all[bounds[row]..bounds[row + 1]].into();
        match self {
            Self::Array { numbers, area, square } => {
                GivenValue::Numbers { numbers: numbers[row * area..][..area].into(), square }
            }
            Self::Lists { numbers, bounds, square } => {
                GivenValue::Numbers { numbers: between(numbers, bounds), square }
            }
            Self::Texts { bytes, bounds } => GivenValue::Text(between(bytes, bounds)),
            Self::Values(values) => match &values[row] {
                GivenValue::Text(text) => GivenValue::Text(text[..].into()),
                other => other.clone(),
            },
        }
    }

    /// The size of each row that is one run of cells, and so shows its size only by its length.
    /// Any other row has 0.
    pub fn sizes_by_length(self) -> Vec<u8> {
        let size = |row| match self.row(row) {
            GivenValue::Text(text) if text.len().isqrt().pow(2) == text.len() => {
                let is_cell = |byte: &u8| byte.is_ascii_alphanumeric() | (*byte == b'.');
                let is_run = text.iter().fold(true, |all, byte| all & is_cell(byte));
                u8::try_from(text.len().isqrt()).ok().filter(|_| is_run).unwrap_or(0)
            }
            _ => 0,
        };
        match self {
            Self::Array { .. } | Self::Lists { .. } => Vec::new(),
            Self::Texts { .. } | Self::Values(_) => (0..self.rows()).map(size).collect(),
        }
    }

    /// The size and the cells, if the column is already as the kernels want it.
    fn packed(self, settings: &Settings) -> Option<(usize, &'a [u8])> {
        let Self::Array { numbers, area, .. } = self else { return None };
        let size = area.isqrt();
        (size * size == area && settings.read.tokens.is_none()).then_some((size, numbers))
    }
}

/// For the bindings, and outside the promise of stability.
#[doc(hidden)]
impl Checker {
    /// The outcome of each row. There are as many `answers` as `puzzles`.
    pub fn check_column(&self, puzzles: GridColumn, answers: Option<GridColumn>) -> Vec<Outcome> {
        let settings = &self.settings;
        let in_place = || {
            let (size, cells) = puzzles.packed(settings)?;
            let answers = match answers {
                Some(answers) => Some(answers.packed(settings).filter(|it| it.0 == size)?.1),
                None => None,
            };
            let shape = plain_boxes(size, &mut GridReader::new(&settings.read))?;
            Some(batch::check_packed(settings, shape, cells, answers))
        };
        in_place().unwrap_or_else(|| {
            let mut outcomes = vec![Outcome::of(Code::OutOfTime); puzzles.rows()];
            share(&mut outcomes, settings, |rows, out| {
                judge_rows(puzzles, answers, rows, settings, out);
            });
            outcomes
        })
    }

    /// Each row's least string over all symmetries, where it has one.
    pub fn canonical_forms(&self, puzzles: GridColumn) -> Vec<Option<String>> {
        self.spell_each(puzzles, |record| {
            let entry = record.entry.as_ref().ok().filter(|entry| !entry.has_unread_clue())?;
            symmetry::canonical(&entry.puzzle)
        })
    }

    /// Each row's solution, where the claim is `unique` or `minimal` and it has exactly one.
    pub fn solutions(&self, puzzles: GridColumn) -> Vec<Option<String>> {
        let Settings { claim, limits, .. } = &self.settings;
        self.spell_each(puzzles, |record| judge(record, *claim, limits).solution().map(Vec::from))
    }

    /// The credit of each row's answer, or NaN where none can be judged.
    pub fn credits(&self, puzzles: GridColumn, answers: GridColumn) -> Vec<f64> {
        let (settings, mut credits) = (&self.settings, vec![f64::NAN; puzzles.rows()]);
        share(&mut credits, settings, |rows, out| {
            let grids = &mut GridReader::new(&settings.read);
            for (row, slot) in rows.zip(out) {
                let record =
                    value::record(&puzzles.row(row), Some(&answers.row(row)), settings, grids);
                let credit = score::judge(&record, settings.claim, &settings.limits).credit;
                *slot = credit.map_or(f64::NAN, |credit| credit.share);
            }
        });
        credits
    }

    fn spell_each(
        &self,
        puzzles: GridColumn,
        grid: impl Fn(&Record) -> Option<Vec<u8>> + Sync,
    ) -> Vec<Option<String>> {
        let (settings, mut texts) = (&self.settings, vec![None; puzzles.rows()]);
        share(&mut texts, settings, |rows, out| {
            let grids = &mut GridReader::new(&settings.read);
            for (row, text) in rows.zip(out) {
                let record = value::puzzle(&puzzles.row(row), true, settings, grids);
                *text = grid(&record)
                    .zip(record.entry.ok())
                    .map(|(grid, entry)| entry.puzzle.layout.spell(&grid));
            }
        });
        texts
    }
}

/// A bit for each kind of fault, so that a column's outcomes are an array in which 0 is a pass.
pub fn fault_bits(outcome: Outcome) -> u32 {
    outcome.codes().fold(0, |bits, code| bits | 1 << code as u32)
}

/// The status and codes behind [`fault_bits`].
pub fn faults_of(bits: u32) -> (Status, Vec<Code>) {
    let codes: Vec<_> = Code::ALL.into_iter().filter(|&it| bits >> it as u32 & 1 == 1).collect();
    (codes.iter().fold(Codes::NONE, |all, &code| all | code).status(), codes)
}

/// The boxes of a grid of this size, unless the options make it a variant or forbid the size.
fn plain_boxes(size: usize, grids: &mut GridReader) -> Option<BoxShape> {
    let is_allowed = grids.stated_size().is_none_or(|stated| stated == size);
    grids.blank_entry(size, None).ok().filter(|_| is_allowed)?.puzzle.plain_boxes()
}

/// Rows like the first plain one go to the kernels together, and the others one by one.
fn judge_rows(
    puzzles: GridColumn,
    answers: Option<GridColumn>,
    rows: Range<usize>,
    settings: &Settings,
    out: &mut [Outcome],
) {
    let grids = &mut GridReader::new(&settings.read);
    let size = rows.clone().find_map(|row| puzzles.row(row).plain_size());
    let shape = size.and_then(|size| plain_boxes(size, grids));
    let fits = |grid: &GivenValue| shape.is_some() && grid.plain_size() == size;
    let (mut packed_puzzles, mut packed_answers, mut slots) = (Vec::new(), Vec::new(), Vec::new());
    for (row, slot) in rows.zip(out) {
        let (puzzle, answer) = (puzzles.row(row), answers.map(|answers| answers.row(row)));
        if fits(&puzzle) && answer.as_ref().is_none_or(fits) {
            puzzle.pack(value::puzzle_tokens(settings, answer.is_some()), &mut packed_puzzles);
            answer.iter().for_each(|answer| answer.pack(settings.read.tokens, &mut packed_answers));
            slots.push(slot);
        } else if !settings.limits.cancel.is_cancelled() {
            let record = value::record(&puzzle, answer.as_ref(), settings, grids);
            *slot = judge(&record, settings.claim, &settings.limits).outcome();
        }
    }
    if let Some(shape) = shape {
        let alone = Settings { threads: 1, ..settings.clone() };
        let answers = answers.map(|_| packed_answers.as_slice());
        let outcomes = batch::check_packed(&alone, shape, &packed_puzzles, answers);
        slots.into_iter().zip(outcomes).for_each(|(slot, outcome)| *slot = outcome);
    }
}

/// Has the threads fill `results` a stretch at a time, until they are done or cancelled.
fn share<T: Send>(
    results: &mut [T],
    settings: &Settings,
    fill: impl Fn(Range<usize>, &mut [T]) + Sync,
) {
    let threads = settings.thread_count().min(results.len()).max(1);
    let per_job = (results.len() / (threads * JOBS_PER_THREAD)).clamp(1, MOST_ROWS_PER_JOB);
    scheduler::fill(results, per_job, threads, &settings.limits.cancel, fill);
}
