//! All that the page shows about a sheet.

use serde::Serialize;
use sudoku_check::unstable::{Board, ScreenFault, ScreenLadder, Sheet, SheetRecord};
use sudoku_check::{Checker, Code, ErrorKind, Report, Side, Status};

use crate::message::Message;

#[derive(Default, Serialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct View {
    /// The status under `consistent`.
    status: &'static str,
    /// Whether more time could add nothing.
    complete: bool,
    /// Whether the text holds more than one record, and so is to be checked as a file.
    several: bool,
    /// Why there is no board.
    problem: Option<Message>,
    board: Option<Board>,
    ladder: Option<ScreenLadder>,
    faults: Vec<Told>,
    /// The only solution.
    solution: Option<Vec<u8>>,
    /// The rules of which any one would leave exactly one solution.
    settling_rules: Vec<&'static str>,
    unread: Vec<Message>,
    notes: Vec<Message>,
}

/// A fault, with its words as the page says them.
#[derive(Serialize)]
struct Told {
    fault: ScreenFault,
    words: Message,
    fix: Option<Message>,
}

/// Shows the verdict as soon as it is known, since explaining it may take much longer.
pub(super) fn show(sheet: &Sheet, checker: &Checker, show: &mut dyn FnMut(&View)) {
    let reading = match sheet.read(checker) {
        Ok(reading) => reading,
        Err(error) if error.kind() == ErrorKind::WrongCount => {
            return show(&View { several: true, ..View::without_board(Status::Undecided, None) });
        }
        Err(error) => {
            return show(&View::without_board(Status::Malformed, Some(Message::of_error(&error))));
        }
    };
    let consistent = reading.report(&checker.clone().explain(false));
    let Some(search) = reading.search(checker) else {
        let cause =
            consistent.findings().first().map(|it| Message::advising(it.message(), it.advice()));
        return show(&View::without_board(consistent.status(), cause));
    };
    let mut view = View::with_board(&reading, &consistent);
    view.ladder = search.ladder();
    view.solution = search.solution().map(<[u8]>::to_vec);
    view.faults = search.faults(false).into_iter().map(Told::of).collect();
    if !view.faults.is_empty() {
        show(&view);
        view.settling_rules = search.settling_rules();
        view.faults = search.faults(true).into_iter().map(Told::of).collect();
    }
    view.complete = !search.ran_out_of_time()
        && !consistent.outcome().codes().any(|code| code == Code::OutOfTime)
        && view.faults.iter().all(|it| it.fault.is_complete);
    show(&view);
}

impl View {
    fn without_board(status: Status, problem: Option<Message>) -> Self {
        Self { status: status.as_str(), complete: true, problem, ..Self::default() }
    }

    fn with_board(reading: &SheetRecord, consistent: &Report) -> Self {
        let mut sides = [Side::Answer, Side::Puzzle].into_iter();
        Self {
            status: consistent.status().as_str(),
            board: sides.find_map(|side| Board::of(consistent, side)),
            unread: consistent.unread().map(Message::of).collect(),
            notes: reading
                .notes
                .iter()
                .map(|note| Message::advising(note, note.advice()))
                .collect(),
            ..Self::default()
        }
    }
}

impl Told {
    fn of(fault: ScreenFault) -> Self {
        let hint = fault.hint.as_ref().map(|hint| format!("; {hint}")).unwrap_or_default();
        let words = Message::advising(&format!("{}{hint}", fault.message), &fault.advice);
        Self { words, fix: fault.fix.as_ref().map(|fix| Message::of(&fix.words)), fault }
    }
}

/// The replies to a setter's questions. One that was not asked, or took too long, is `None`.
#[derive(Default, Serialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct Replies {
    /// The solutions found, and whether those are all.
    count: Option<(u64, bool)>,
    candidates: Option<Vec<Vec<u8>>>,
    pencil_marks: Option<Vec<Vec<u8>>>,
}

pub(super) fn ask(sheet: &Sheet, checker: &Checker) -> Replies {
    let Ok(reading) = sheet.read(checker) else { return Replies::default() };
    let report = reading.report(&checker.clone().explain(false));
    let count = report.count().map(|count| (count.solutions, count.exact));
    Replies { count, candidates: report.candidates(), pencil_marks: None }
}

pub(super) fn pencil_marks(sheet: &Sheet, checker: &Checker) -> Replies {
    let pencil_marks = sheet.read(checker).ok().and_then(|reading| reading.pencil_marks());
    Replies { pencil_marks, ..Replies::default() }
}

#[derive(Serialize)]
pub(super) struct Exports {
    /// The name of each format that can state the puzzle, and the puzzle in it.
    texts: Vec<(&'static str, String)>,
    /// Why none can.
    why: Option<Message>,
}

pub(super) fn exports(sheet: &Sheet, checker: &Checker) -> Exports {
    match sheet.read(checker).and_then(|reading| reading.exports(checker)) {
        Ok(texts) => Exports { texts, why: None },
        Err(error) => Exports { texts: Vec::new(), why: Some(Message::of_error(&error)) },
    }
}
