//! Judging grids that are already in memory, where they lie.

use std::sync::Mutex;
use std::thread;

use super::Settings;
use super::grids::{First, Grids};
use super::spawn::spawn;
use super::turns::lock;
use crate::check::sieve::{self, Batch, Spot};
use crate::judge::{Outcome, judge, sorted};
use crate::model::{BoxShape, Code, Encoding, Entry, Puzzle};
use crate::read::Frame;

const MOST_GRIDS_PER_JOB: usize = 2048;
/// Jobs for each thread when grids are searched, so that one hard puzzle holds up few others.
const JOBS_PER_THREAD: usize = 32;

/// The outcome of each grid. Grids lie end to end, with a byte a cell and 0 for a blank.
///
/// `answers` is as long as `puzzles`. Grids not reached before a cancel are undecided.
pub fn check_packed(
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
    let spots: Vec<Spot> = sieve::packed_spots(area, per_job).collect();

    let mut outcomes = vec![Outcome::of(Code::OutOfTime); count];
    let jobs = Mutex::new(outcomes.chunks_mut(per_job).enumerate());
    let next_job = || lock(&jobs).next().filter(|_| !settings.limits.cancel.is_cancelled());
    let work = || {
        let mut bins = Vec::new();
        while let Some((job, outcomes)) = next_job() {
            let start = job * per_job * area;
            let batch = Batch {
                shape,
                encoding: frame.encoding,
                puzzles: &puzzles[start..],
                answers: answers.map(|answers| &answers[start..]),
                spots: &spots[..outcomes.len()],
            };
            sieve::sieve(&batch, &mut bins);
            sorted::prove(&batch, settings.claim.expect, &settings.limits, &mut bins);
            let grids = Grids { frame: &frame, batch, signs: &bins, first: First::Memory };
            let plainly = |it| judge(&grids.record(it), settings.claim, &settings.limits).outcome();
            for (index, (outcome, &bin)) in outcomes.iter_mut().zip(&bins).enumerate() {
                *outcome = table[usize::from(bin)].unwrap_or_else(|| plainly(index));
            }
        }
    };
    thread::scope(|scope| {
        spawn(scope, threads.min(count).saturating_sub(1), &work);
        work();
    });
    outcomes
}
