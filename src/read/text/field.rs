//! Grids in the text of one field of a table, or of one argument.

use crate::model::{Answer, Entry, Places, Record, Source};
use crate::read::grid::{Cells, GridReader, rounded_to_a_float};

/// Makes a source from places, which are byte offsets into the field's text.
pub(crate) type Locate<'a> = &'a dyn Fn(Places) -> Source;

/// The grid in a field, if its text is meant as one.
pub(crate) fn puzzle(text: &[u8], grids: &mut GridReader, locate: Locate) -> Option<Record> {
    let whole = || locate(Places::Whole(0..text.len()));
    let run = std::str::from_utf8(text).ok()?;
    if let Some(cause) = rounded_to_a_float(run) {
        return Some(Record { source: whole(), entry: Err(cause) });
    }
    let is_run = run.len() >= 16 && text.iter().all(|byte| b"0123456789._".contains(byte));
    is_run.then(|| match grids.entry(&Cells::of_run(run)) {
        Ok(entry) => Record { source: locate(Places::Run(0)), entry: Ok(entry) },
        Err(misfit) => Record { source: whole(), entry: Err(misfit.cause) },
    })
}

/// The answer in a field or a model's free text: the last `<answer>` block, else the last grid.
pub(crate) fn answer(
    text: &[u8],
    puzzle: &Entry,
    grids: &mut GridReader,
    locate: Locate,
) -> Answer {
    let attempt = grids.attempt(&Cells::of_run(&String::from_utf8_lossy(text)), puzzle);
    let places = if attempt.is_ok() { Places::Run(0) } else { Places::Whole(0..text.len()) };
    Answer { source: locate(places), file: None, attempt: attempt.map_err(|misfit| misfit.cause) }
}

/// Whether text has an `<answer>` tag, which makes its field a candidate for the answer.
pub(crate) fn has_answer_tag(text: &[u8]) -> bool {
    text.windows(8).any(|window| window.eq_ignore_ascii_case(b"<answer>"))
}
