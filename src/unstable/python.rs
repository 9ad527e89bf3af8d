//! What the Python package needs: grids that come as values, alone or by the column.

mod board;
mod column;
mod given;
mod tokens;

pub use board::board;
pub use column::{Column, canonical_forms, outcomes};
pub use given::{Given, Written};
pub use tokens::token_doubt;

pub use crate::command::embedded::{Options, Summary};
use crate::judge::{Outcome, judge};
use crate::model::{Code, Codes, Expect, Status};
use crate::read::grid::GridReader;
use crate::report::{Palette, Report, human};
use crate::run::{Settings, single};
use crate::solve::Cancel;

/// Whether a grid meets a claim, under the default options.
pub fn holds(grid: &Given, expect: Expect) -> bool {
    let mut settings = Settings::default();
    settings.claim.expect = expect;
    let record = given::record(grid, None, &settings, &mut GridReader::new(&settings.read));
    judge(&record, settings.claim, &settings.limits).outcome().passed()
}

pub fn report(puzzle: &Given, answer: Option<&Given>, settings: &Settings) -> Report {
    // Read as an input of its own, text keeps the places of its cells.
    if let (Given::Text(text), None) = (puzzle, answer)
        && let Ok(report) = single::only_report(&String::from_utf8_lossy(text), settings)
    {
        return report;
    }
    let grids = &mut GridReader::new(&settings.read);
    Report::on(given::record(puzzle, answer, settings, grids), settings)
}

/// Whether every search that a report on this puzzle may need is over in a moment.
pub fn is_quick(puzzle: &Given, settings: &Settings) -> bool {
    settings.read.variants.is_empty() && puzzle.plain_size().is_some_and(|size| size <= 9)
}

/// What the command prints for a report that is its only one.
pub fn text(report: &Report, options: &Options) -> String {
    let ladder = human::ladder(report, &options.settings(&Cancel::new()).limits, Palette::Plain);
    (human::record(report, Palette::Plain) + &ladder).trim_end().to_owned()
}

/// A bit for each kind of fault, so 0 is a pass.
pub fn fault_bits(outcome: Outcome) -> u16 {
    outcome.codes().fold(0, |bits, code| bits | 1 << code as u16)
}

/// The status and codes behind [`fault_bits`].
pub fn faults_of(bits: u16) -> (Status, Vec<Code>) {
    let codes: Vec<_> = Code::ALL.into_iter().filter(|&it| bits >> it as u16 & 1 == 1).collect();
    (codes.iter().fold(Codes::NONE, |all, &code| all | code).status(), codes)
}
