//! Everything about a sheet that takes a search: its solutions, and its faults.

use serde::Serialize;

use super::{ScreenFault, SheetRecord, entries};
use crate::cells::flag;
use crate::check::plain;
use crate::checker::Checker;
use crate::explain::suspects;
use crate::judge::{self, Claim, Verdict, judge};
use crate::model::{BLANK, Code, Entry, Expect, Finding, Record, Side};
use crate::read::Variant;
use crate::report::Report;
use crate::settings::Settings;
use crate::solve;

/// A grid of nothing but repeats has hundreds, and nobody reads that many.
const MOST_FAULTS: usize = 100;

#[derive(Clone, Copy, Serialize)]
pub struct ScreenLadder {
    /// Whether the digits on the board, an answer's too, break no rule.
    consistent: bool,
    blanks: usize,
    givens: usize,
    /// The puzzle's solutions: 0, 1, or 2 for several. It is `None` while that is not known.
    pub solutions: Option<usize>,
}

/// A puzzle that has been searched for a second solution, and not yet explained.
pub struct ScreenSearch<'a> {
    record: &'a Record,
    entry: &'a Entry,
    is_printed_solution: bool,
    verdict: Verdict,
    settings: Settings,
}

impl SheetRecord {
    /// For each empty cell, the digits that would break no rule. Nothing is searched, so this tells
    /// a player no more than pencil marks would.
    pub fn pencil_marks(&self) -> Option<Vec<Vec<u8>>> {
        let entry = self.record.entry.as_ref().ok()?;
        let puzzle = &entry.puzzle;
        let answer = entry.grid_on(Side::Answer).map(|(values, _)| values);
        // Beside a clash, no digit would do anywhere.
        let sound = answer.filter(|values| plain::obeys_rules(puzzle, values));
        let mut values = sound.unwrap_or(&puzzle.givens).to_vec();
        let marks = |cell: usize| {
            if values[cell] != BLANK || puzzle.layout.is_hole(cell) {
                return Vec::new();
            }
            let fits = |&digit: &u8| {
                values[cell] = digit;
                plain::obeys_rules(puzzle, &values)
            };
            let digits = (1..=puzzle.layout.size() as u8).filter(fits).collect();
            values[cell] = BLANK;
            digits
        };
        Some((0..puzzle.layout.area()).map(marks).collect())
    }

    /// Searches within the checker's time, whatever its claim, if there is a grid.
    pub fn search(&self, checker: &Checker) -> Option<ScreenSearch<'_>> {
        let entry = self.record.entry.as_ref().ok().filter(|entry| !entry.has_unread_grid())?;
        let claim = Claim { expect: Expect::Unique, ..checker.settings.claim };
        let limits = checker.settings.limits.remembering();
        let settings = Settings { claim, limits, ..checker.settings.clone() };
        let verdict = judge(&self.record, claim, &settings.limits);
        let is_printed_solution = self.is_printed_solution;
        Some(ScreenSearch { record: &self.record, entry, is_printed_solution, verdict, settings })
    }
}

impl ScreenSearch<'_> {
    /// The only solution.
    pub fn solution(&self) -> Option<&[u8]> {
        self.verdict.solution()
    }

    /// Whether anything asked so far was cut short, so that more time could add to it.
    pub fn ran_out_of_time(&self) -> bool {
        self.settings.limits.has_run_out()
    }

    /// There is none for a picture that may be misread, or a puzzle that may have another rule.
    pub fn ladder(&self) -> Option<ScreenLadder> {
        let Self { entry, verdict, settings, .. } = self;
        if entry.is_unsure() || entry.has_unread_clue() && !settings.claim.encoded_only {
            return None;
        }
        let puzzle = &entry.puzzle;
        let shown = entry.grid_on(Side::Answer).map_or(&puzzle.givens[..], |(values, _)| values);
        let rungs = judge::Ladder::climb(puzzle, verdict, &settings.limits.budget());
        let count = |(solvable, unique)| usize::from(solvable) * if unique { 1 } else { 2 };
        Some(ScreenLadder {
            consistent: plain::obeys_rules(puzzle, shown),
            blanks: plain::blanks(&puzzle.layout, shown).count(),
            givens: puzzle.given_cells().count(),
            solutions: rungs.solvable.zip(rungs.unique).map(count),
        })
    }

    /// With `explain`, they may cost further searches. There is none exactly when all is well.
    pub fn faults(&self, explain: bool) -> Vec<ScreenFault> {
        let settings = &Settings { explain, ..self.settings.clone() };
        let report =
            Report::new(self.record.clone(), self.verdict.clone(), settings).explained(settings);
        let mut findings = report.findings().to_vec();
        // A publisher wants to be told the right digit, and a player does not.
        if !self.is_printed_solution {
            findings = entries::blame(findings, self.entry, self.solution(), settings);
        }
        findings.iter().take(MOST_FAULTS).map(|finding| self.fault(finding, &report)).collect()
    }

    /// A likely typo comes with every digit that would mend it.
    fn fault(&self, finding: &Finding, report: &Report) -> ScreenFault {
        let mut fault = ScreenFault::of(finding, report);
        if let (Some([_]), Some(fix)) = (finding.suspects(), &mut fault.fix) {
            let budget = self.settings.limits.budget();
            match suspects::suspect(&self.entry.puzzle, fix.edits[0].0, &budget) {
                Ok(suspect) => fix.digits = suspect.map(|it| it.digits).unwrap_or_default(),
                Err(_) => (fault.fix, fault.is_complete) = (None, false),
            }
        }
        fault
    }

    /// The rules of which any one would leave a plain puzzle of several solutions with just one.
    pub fn settling_rules(&self) -> Vec<&'static str> {
        let is_open = self.verdict.on(Side::Puzzle).has(Code::ManySolutions);
        if !is_open || self.entry.puzzle.plain_boxes().is_none() {
            return Vec::new();
        }
        let budget = self.settings.limits.budget();
        let settles = |&(_, variant): &(_, Variant)| {
            flag::apply(self.entry.clone(), &[variant]).is_ok_and(|Entry { puzzle, .. }| {
                plain::obeys_rules(&puzzle, &puzzle.givens)
                    && solve::count(&puzzle, 2, &budget) == Ok(1)
            })
        };
        Variant::NAMES.into_iter().filter(settles).map(|(name, _)| name).collect()
    }
}
