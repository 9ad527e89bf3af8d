//! Judging grids that are already in memory, where they lie.

use super::{Settings, scheduler};
use crate::check::sieve::{self, GridStarts, GridView};
use crate::io::pieces::{Frame, Grids, Origin};
use crate::judge::{Outcome, judge, sorted};
use crate::model::{BoxShape, Code, Encoding, Entry, Puzzle};

const MOST_GRIDS_PER_JOB: usize = 2048;
/// Jobs for each thread when grids are searched, so that one hard puzzle holds up few others.
const JOBS_PER_THREAD: usize = 32;

/// The outcome of each grid. Grids lie end to end, with a byte a cell and 0 for a blank.
///
/// `answers` is as long as `puzzles`. Grids not reached before a cancel are undecided.
pub(crate) fn check_packed(
    settings: &Settings,
    shape: BoxShape,
    puzzles: &[u8],
    answers: Option<&[u8]>,
) -> Vec<Outcome> {
    let area = shape.size() * shape.size();
    let count = puzzles.len() / area;
    let blank = Entry::new(Puzzle::boxed(shape, vec![0; area]));
    let frame = Frame { blank, encoding: Encoding::raw(shape.size()) };
    let table = sorted::outcomes(settings.claim, answers.is_some());
    let searches = settings.claim.expect.needs_search();
    let threads = if searches || count > MOST_GRIDS_PER_JOB { settings.thread_count() } else { 1 };
    let per_job = if searches && threads > 1 { count / (threads * JOBS_PER_THREAD) } else { count };
    let per_job = per_job.clamp(1, MOST_GRIDS_PER_JOB);
    let spots: Vec<GridStarts> = sieve::packed_spots(area, per_job).collect();

    let mut outcomes = vec![Outcome::of(Code::OutOfTime); count];
    scheduler::fill(&mut outcomes, per_job, threads, &settings.limits.cancel, |rows, outcomes| {
        let (start, mut bins) = (rows.start * area, Vec::new());
        let batch = GridView {
            shape,
            encoding: frame.encoding,
            puzzles: &puzzles[start..],
            answers: answers.map(|answers| &answers[start..]),
            spots: &spots[..outcomes.len()],
        };
        sieve::sieve(&batch, &mut bins);
        sorted::prove(&batch, settings.claim.expect, &settings.limits, &mut bins);
        let grids = Grids { frame: &frame, batch, signs: &bins, origin: Origin::Memory };
        let plainly = |it| judge(&grids.record(it), settings.claim, &settings.limits).outcome();
        for (index, (outcome, &bin)) in outcomes.iter_mut().zip(&bins).enumerate() {
            *outcome = table[usize::from(bin)].unwrap_or_else(|| plainly(index));
        }
    });
    outcomes
}
