//! All that the page shows about a sheet.

use std::ops::ControlFlow;

use serde::Serialize;

use super::board::Board;
use super::fault::{Fault, located_findings};
use super::sheet::{NAME, Reading, Sheet, Unreadable};
use crate::check::plain;
use crate::judge::{Ladder, Verdict, judge};
use crate::model::{Code, Entry, Expect, Side, Status};
use crate::read::Input;
use crate::report::Report;
use crate::rules;
use crate::run::{Run, Settings, Show};
use crate::solve::Cancel;

/// A grid of nothing but repeats has hundreds, and nobody reads that many.
const MOST_FAULTS: usize = 100;

#[derive(Default, Serialize)]
pub(super) struct View {
    /// The status under `consistent`.
    status: &'static str,
    /// Whether searching can add nothing more.
    complete: bool,
    /// Whether the text holds more than one record, and so is to be checked as a file.
    several: bool,
    /// Why there is no board, as `--format short` prints it.
    diagnostic: Option<String>,
    board: Option<Board>,
    ladder: Option<Rungs>,
    faults: Vec<Fault>,
    /// The only solution.
    solution: Option<Vec<u8>>,
    title: Option<String>,
    rules: Vec<&'static str>,
    unread: Vec<String>,
    notes: Vec<String>,
}

/// The ladder of the digits on the board. Only `unique` is about the puzzle without its answer.
#[derive(Clone, Copy, Serialize)]
struct Rungs {
    consistent: bool,
    blanks: usize,
    /// `None` while it is not known.
    solvable: Option<bool>,
    /// 0, 1, or 2 for several.
    solutions: Option<usize>,
}

pub(super) fn glance(sheet: &Sheet, settings: &Settings) -> View {
    let reading = match sheet.read() {
        Ok(reading) => reading,
        Err(why) => return View::unreadable(why),
    };
    // A partial answer needs a search, which this cuts short, and leaves undecided.
    let mut settings = settings.clone();
    settings.limits.cancel = Cancel::new();
    settings.limits.cancel.cancel();
    let report = Report::on(reading.record.clone(), &settings).in_file(&NAME.into(), 1);
    let mut view = View::of(sheet, &reading, &report);
    view.faults = faults(&report, sheet, Some(Code::OutOfTime));
    view
}

/// Shows the ladder as soon as it is known, since explaining it may take much longer.
pub(super) fn search(sheet: &Sheet, settings: &Settings, show: &mut dyn FnMut(&View)) {
    let reading = match sheet.read() {
        Ok(reading) => reading,
        Err(Unreadable::SeveralGrids) => return show(&View::of_several(&sheet.text, settings)),
        Err(why) => return show(&View::unreadable(why)),
    };
    let record = &reading.record;
    let consistent = Report::on(record.clone(), settings).in_file(&NAME.into(), 1);
    let mut view = View::of(sheet, &reading, &consistent);
    let (Ok(entry), Some(rungs)) = (&record.entry, &mut view.ladder) else {
        view.faults = faults(&consistent, sheet, None);
        return show(&view);
    };
    let mut settings = settings.clone();
    settings.claim.expect = Expect::Unique;
    let verdict = judge(record, settings.claim, &settings.limits);
    rungs.climb(entry, &verdict, &settings);
    view.solution = verdict.solution().map(<[u8]>::to_vec);
    // A player is told that there are several solutions, but not what they hold.
    let hidden = sheet.answer.as_ref().map(|_| Code::ManySolutions);
    for explain in [false, true] {
        settings.explain = explain;
        let report = Report::new(record.clone(), verdict.clone(), &settings).explained(&settings);
        view.faults = faults(&report, sheet, hidden);
        view.complete = explain || report.passed();
        show(&view);
        if view.complete {
            break;
        }
    }
}

fn faults(report: &Report, sheet: &Sheet, hidden: Option<Code>) -> Vec<Fault> {
    let Some(entry) = report.entry() else { return Vec::new() };
    let shown = report.findings().iter().filter(|finding| Some(finding.code) != hidden);
    shown.take(MOST_FAULTS).map(|it| Fault::of(it, entry, sheet.answer.is_some())).collect()
}

impl View {
    fn of(sheet: &Sheet, reading: &Reading, consistent: &Report) -> Self {
        let (status, notes) = (consistent.status().as_str(), reading.notes.clone());
        let Some(entry) = consistent.entry() else {
            let diagnostic = Some(located_findings(consistent));
            return Self { status, notes, diagnostic, complete: true, ..Self::default() };
        };
        let is_understood = !entry.has_unread_grid();
        Self {
            status,
            notes,
            complete: !is_understood || sheet.text.trim().is_empty(),
            board: is_understood.then(|| Board::of(entry)),
            ladder: is_understood.then(|| Rungs::at_a_glance(entry)),
            title: entry.title.clone(),
            rules: rules::applied(&entry.puzzle),
            unread: consistent.unread().map(str::to_owned).collect(),
            ..Self::default()
        }
    }

    fn unreadable(why: Unreadable) -> Self {
        match why {
            Unreadable::SeveralGrids => {
                Self { status: Status::Undecided.as_str(), several: true, ..Self::default() }
            }
            Unreadable::Error(error) => Self {
                status: Status::Malformed.as_str(),
                complete: true,
                diagnostic: Some(format!("error: {NAME}: {error}")),
                ..Self::default()
            },
        }
    }

    /// Several records have the status of the worst of them.
    fn of_several(text: &str, settings: &Settings) -> Self {
        let mut run = Run::new(settings.clone(), Show::Nothing);
        let input = Input::Stream(Box::new(text.as_bytes()));
        let _ = run.check(NAME, input, false, &mut |_| ControlFlow::Continue(()));
        let totals = run.totals();
        let worst = [Status::Malformed, Status::Fail, Status::Undecided]
            .into_iter()
            .find(|&status| totals.with_status(status) > 0);
        let status = if totals.errors > 0 { Some(Status::Malformed) } else { worst };
        let status = status.unwrap_or(Status::Pass).as_str();
        Self { status, complete: true, several: true, ..Self::default() }
    }
}

impl Rungs {
    fn at_a_glance(entry: &Entry) -> Self {
        let puzzle = &entry.puzzle;
        let shown = entry.grid_on(Side::Answer).map_or(&puzzle.givens[..], |(values, _)| values);
        let consistent = plain::obeys_rules(puzzle, shown);
        Self {
            consistent,
            blanks: plain::blanks(&puzzle.layout, shown).count(),
            solvable: (!consistent).then_some(false),
            solutions: (!plain::obeys_rules(puzzle, &puzzle.givens)).then_some(0),
        }
    }

    fn climb(&mut self, entry: &Entry, verdict: &Verdict, settings: &Settings) {
        let budget = settings.limits.budget();
        let Ladder { solvable, unique, .. } = Ladder::climb(&entry.puzzle, verdict, &budget);
        self.solutions = solvable.zip(unique).map(|found| match found {
            (false, _) => 0,
            (true, true) => 1,
            (true, false) => 2,
        });
        self.solvable = match entry.grid_on(Side::Answer) {
            None => solvable,
            Some(_) if !self.consistent => Some(false),
            Some((values, _)) => {
                crate::solve::is_solvable(&entry.puzzle.with_givens(values.to_vec()), &budget).ok()
            }
        };
    }
}
