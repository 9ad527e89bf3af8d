mod policies;
mod prompts;
mod replies;
mod rules;
mod styles;

use crate::cells::GridReader;
use crate::model::{Entry, Message, Source};
use crate::read::ReadOptions;

const PUZZLE: &str =
    "8..4.6..7.96.5.4....72.3.5.5....47.2.2.6.8.4.7.85....3.5.7.13....1.4.27.3..9.2..5";
const RIGHT: &str =
    "835416927296857431417293658569134782123678549748529163652781394981345276374962815";
const WRONG: &str =
    "853416927296857431417293658569134782123678549748529163652781394981345276374962815";
const EXAMPLE: &str =
    ".2.45.7.94.67..1237.9.2..5.2..56.8.1.648.1.378..2.7.643.5.789.2.78.12.459..34.6.8";
const EXAMPLE_SOLVED: &str =
    "123456789456789123789123456237564891564891237891237564345678912678912345912345678";

fn reader() -> GridReader {
    GridReader::new(&ReadOptions::default())
}

fn entry_in(prompt: &str) -> Result<Entry, Message> {
    super::puzzle(prompt.as_bytes(), &mut reader(), &|_| Source::Memory).ok_or("none")?.entry
}

/// The answer on one line, `no solution`, or `!` and the reason why there is none.
fn answer_to(prompt: &str, reply: &str) -> String {
    let entry = entry_in(prompt).unwrap();
    let answer = super::answer(reply.as_bytes(), &entry, &mut reader(), &|_| Source::Memory);
    match &answer.attempt {
        _ if answer.says_no_solution() => "no solution".to_owned(),
        Ok(attempt) => entry.puzzle.layout.spell(&attempt.values),
        Err(cause) => format!("!{cause}"),
    }
}

/// Each row in a frame such as `Row №: @`, with `between` between its cells.
fn rows(grid: &str, frame: &str, between: &str) -> Vec<String> {
    let cells: Vec<String> = grid.chars().map(String::from).collect();
    let row = |(index, cells): (usize, &[String])| {
        frame.replace('№', &(index + 1).to_string()).replace('@', &cells.join(between))
    };
    cells.chunks(cells.len().isqrt()).enumerate().map(row).collect()
}

fn block(grid: &str) -> String {
    rows(grid, "@", " ").join("\n")
}

/// A move for each blank, in a frame that has `R`, `C` and `D` for its row, column and digit.
fn moves(puzzle: &str, answer: &str, frame: &str) -> Vec<String> {
    let size = puzzle.len().isqrt();
    let blanks = (0..puzzle.len()).filter(|&cell| &puzzle[cell..=cell] == ".");
    let written = |cell: usize| {
        (frame.replace("{R}", &(cell / size + 1).to_string()))
            .replace("{C}", &(cell % size + 1).to_string())
            .replace("{D}", &answer[cell..=cell])
    };
    blanks.map(written).collect()
}
