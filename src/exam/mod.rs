//! An exam for other people's validators: labelled grids, and what wrong answers to them show.
//!
//! [`examiner`] does all the thinking. A front end only calls the validator and says what it did.

mod answers;
mod blind_spots;
mod case;
mod diagnosis;
mod examiner;
mod finished;
mod form;
mod grids;
mod options;
#[cfg(feature = "command")]
pub(crate) mod program;
mod report;
mod steps;
#[cfg(test)]
mod tests;
mod total;

pub use steps::step;

use crate::model::Expect;
use case::Case;

/// The 9x9 grids of an exam, labelled for one claim. Of two that show the same mistake, the
/// simpler comes first.
fn cases(expect: Expect, seed: u64) -> Vec<Case> {
    let mut rng = fastrand::Rng::with_seed(seed);
    grids::all(expect, &mut rng).into_iter().map(|rows| Case::new(rows, expect)).collect()
}

/// What `--cases` prints.
pub(crate) fn json_lines(expect: Expect, seed: u64) -> String {
    let line =
        |case: &Case| serde_json::to_string(case).expect("plain data always serialises") + "\n";
    cases(expect, seed).iter().map(line).collect()
}
