//! Pictures, PDF and SVG, which [`printed`] reads.

use crate::cells::flag;
use crate::io::input::{InputError, Intake, ReadOptions, contained, limits};
use crate::io::pieces::{Document, Part};
use crate::model::{Entry, Message, Record};
use crate::printed::{self, MOST_BYTES, PrintOptions, Printout};

pub(super) fn open<'a>(
    intake: &mut Intake<'a>,
    options: &ReadOptions,
) -> Result<Option<Document<'a>>, InputError> {
    if !printed::recognises(intake.head()) {
        return Ok(None);
    }
    if options.skip_pictures {
        let is_pdf = memchr::memmem::find(intake.head(), b"%PDF-").is_some_and(|at| at < 1024);
        return Err(InputError::skipped_picture(is_pdf));
    }
    intake.look_ahead(MOST_BYTES + 1)?;
    if !intake.is_whole() {
        let limit = limits::in_mib(MOST_BYTES);
        return Err(InputError::new(format!(
            "this is over the limit of {limit} for a picture or a PDF"
        )));
    }
    let own = PrintOptions {
        corrections: options.cells.clone(),
        record: options.record,
        pages: options.pages.clone(),
        boxes: options.box_shape,
        wants_crops: options.crops,
        unpaired: options.unpaired,
    };
    let Printout { records, notes, description } =
        contained("file", || printed::read(intake.head(), &own).map_err(InputError::new))?;
    if records.is_empty() {
        return Err(InputError::no_grid(format!(
            "this is {description} in which no Sudoku grid was found; \
             a grid needs its lines, and all of it must be in view"
        )));
    }
    let record = |record: Record| {
        let entry = record.entry.and_then(|it| as_told(it, options));
        Part::Record(Box::new(Record { entry, ..record }))
    };
    let parts: Vec<Part> =
        notes.into_iter().map(Part::Note).chain(records.into_iter().map(record)).collect();
    Ok(Some(Document::of_parts(parts.into_iter().map(Ok)).described(description)))
}

/// The entry with the size, boxes and variants that the user named.
fn as_told(mut entry: Entry, options: &ReadOptions) -> Result<Entry, Message> {
    if entry.has_unread_grid() {
        return Ok(entry);
    }
    let size = entry.puzzle.layout.size();
    if let Some(told) =
        options.size.or(options.box_shape.map(|it| it.size())).filter(|&it| it != size)
    {
        return Err(format!("the grid is {size}x{size}, not {told}x{told}").into());
    }
    match entry.puzzle.plain_boxes() {
        Some(shape) => {
            let blank = flag::blank_puzzle(size, Some(shape), &options.variants)?;
            if blank.givens.len() != entry.puzzle.givens.len() {
                return Err("this is one grid, and not a samurai".into());
            }
            entry.puzzle = blank.with_givens(entry.puzzle.givens);
        }
        None => entry = flag::apply(entry, &options.variants)?,
    }
    entry.answer.take_if(|_| options.puzzles_only && !options.holds_answers);
    Ok(entry)
}
