//! The engine of the npm package and the page: it takes a request in JSON, calls the library, and
//! replies in JSON. `web/src/protocol.ts` has the page's types for the other side.

#[cfg(any(target_family = "wasm", clippy))]
mod exports;
mod file;
mod message;
#[cfg(test)]
mod tests;
mod value;
mod view;

use std::io::Read;
use std::time::Duration;

use serde::{Deserialize, Serialize};
use sudoku_check::Checker;
use sudoku_check::unstable::{Change, FrontEnd, Module, Options, Sheet, require};

#[derive(Deserialize)]
struct Envelope {
    request: Request,
    #[serde(default)]
    options: Options,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
enum Request {
    /// The one reply is the object of `--format jsonl`.
    Check { grid: serde_json::Value, answer: Option<serde_json::Value> },
    /// The next step of an exam. Both this and the one reply are JSON of the exam's own.
    Exam(String),
    /// Everything about a sheet. Each reply is a fuller view than the one before.
    View(Sheet),
    /// Puts digits in a sheet's cells. The one reply is the new sheet.
    Change { sheet: Sheet, change: Change },
    /// Gives a sheet other text. The one reply is the new sheet.
    Retype { sheet: Sheet, text: String },
    /// Counts, lists candidates or finds spare clues, as the options say.
    Ask(Sheet),
    /// Lists the digits that would break no rule in each empty cell.
    PencilMarks(Sheet),
    /// The one reply has the puzzle in each format that can state it.
    Exports(Sheet),
    /// Checks the host's files, which have these names. The replies tell of the progress.
    #[serde(rename_all = "camelCase")]
    Files { names: Vec<String>, is_separate: bool },
}

/// What JavaScript lends to the library.
pub struct Host<'a> {
    pub clock: fn() -> Duration,
    /// Opens one of the files that a request is about from its start, by its place among them.
    pub open: &'a dyn Fn(usize) -> Box<dyn Read + Send + 'a>,
    pub reply: &'a mut (dyn FnMut(&str) + Send),
}

impl Host<'_> {
    fn send(&mut self, reply: &impl Serialize) {
        (self.reply)(&to_json(reply));
    }
}

/// Answers one request.
///
/// # Errors
/// If it is not a request, or an option is wrong. Whatever is wrong with a grid is a reply instead.
pub fn serve(request: &str, mut host: Host<'_>) -> Result<(), String> {
    let Envelope { request, options } = serde_json::from_str(request).map_err(|error| {
        let cause = error.to_string();
        cause.rsplit_once(" at line ").map_or(&cause[..], |(cause, _)| cause).to_owned()
    })?;
    let is_a_program = matches!(request, Request::Check { .. });
    let front_end = if is_a_program { FrontEnd::JavaScript } else { FrontEnd::Page };
    let checker = &checker(&options)?.front_end(front_end).clock(host.clock);
    match request {
        Request::Check { grid, answer } => {
            let answer = answer.as_ref().map(value::given);
            (host.reply)(&checker.check_value(&value::given(&grid), answer.as_ref()).to_json());
        }
        Request::Exam(so_far) => (host.reply)(&sudoku_check::unstable::exam_step(&so_far)?),
        Request::View(sheet) => view::show(&sheet, checker, &mut |view| host.send(view)),
        Request::Change { sheet, change } => host.send(&sheet.changed(&change, checker)),
        Request::Retype { sheet, text } => host.send(&sheet.with_text(text, checker)),
        Request::Ask(sheet) => host.send(&view::ask(&sheet, checker)),
        Request::PencilMarks(sheet) => host.send(&view::pencil_marks(&sheet, checker)),
        Request::Exports(sheet) => host.send(&view::exports(&sheet, checker)),
        Request::Files { .. } if require(Module::Medium).is_err() => {}
        Request::Files { names, is_separate } => {
            file::check(&names, !is_separate, options, checker, host)?
        }
    }
    Ok(())
}

fn checker(options: &Options) -> Result<Checker, String> {
    let checker = options.checker().map_err(|it| it.worded(FrontEnd::JavaScript).to_string())?;
    Ok(checker.threads(1))
}

fn to_json(value: &impl Serialize) -> String {
    serde_json::to_string(value).expect("plain data always serialises")
}
