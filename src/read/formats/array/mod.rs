//! NumPy arrays: `.npy`, and the `.npz` bundle.

#[cfg(feature = "compressed")]
pub(super) mod bundle;
mod header;
mod keep;
mod logits;
mod numbers;
mod shape;

use std::collections::BTreeSet;

pub(crate) use header::NumberType;
pub(crate) use logits::Logits;
use numbers::{Array, NumberBatch};

use crate::cells::{Cells, GridReader, MINUS_ONE_IS_BLANK, Token, tokens};
use crate::check::plain;
use crate::io::input::{InputError, Intake, ReadOptions, Tokens};
use crate::io::pieces::{Document, Frame, Output, Packed, Part};
use crate::model::{Address, Answer, Attempt, BLANK, Message, OUT_OF_RANGE, Record, Source};
use crate::partial_build::{Module, require};

/// About how many cells go into one piece.
const PIECE: usize = 128 << 10;

pub(super) fn open<'a>(
    intake: &mut Intake<'a>,
    options: &ReadOptions,
) -> Result<Option<Document<'a>>, InputError> {
    if !intake.head().starts_with(b"\x93NUMPY") {
        return Ok(None);
    }
    require(Module::Medium)?;
    if !options.may_be_copied {
        return open_one(intake.take(), options).map(Some);
    }
    let file = intake.take().into_stored("an array that is not a file of its own")?;
    let mut document = open_one(Intake::of_stream(Box::new(file.clone()))?, options)?;
    document.copier = Some(Box::new(move |count, kept| keep::copy(file, count, kept)));
    Ok(Some(document))
}

fn open_one<'a>(intake: Intake<'a>, options: &ReadOptions) -> Result<Document<'a>, InputError> {
    let array = open_array(intake, options)?;
    let (element, shape) = (array.header.element.name(), array.header.shape_text());
    let pairs = if array.shape.is_paired && !options.puzzles_only {
        ", each puzzle with its answer"
    } else {
        ""
    };
    let description = format!("NumPy array of {element}, shape {shape}{pairs}");
    Ok(document(description, array, None, options))
}

fn open_array<'a>(intake: Intake<'a>, options: &ReadOptions) -> Result<Array<'a>, InputError> {
    Array::open(intake, options, GridReader::new(options).stated_size())
}

/// `answers` has the shape of `puzzles`.
fn document<'a>(
    description: String,
    puzzles: Array<'a>,
    answers: Option<Array<'a>>,
    options: &ReadOptions,
) -> Document<'a> {
    let shape = puzzles.shape;
    let rows = if shape.rows == 1 { Vec::new() } else { vec![shape.columns; shape.rows] };
    let cells = Cells { tokens: vec![Token::Empty; shape.area()], rows, ..Cells::default() };
    let frame = GridReader::new(options).entry(&cells).map_err(|misfit| misfit.cause).and_then(
        |mut blank| {
            if blank.puzzle.givens.len() != shape.area() {
                return Err(
                    format!("{} cells, not {}", shape.area(), blank.puzzle.givens.len()).into()
                );
            }
            let size = blank.puzzle.layout.size();
            blank.symbols = Default::default();
            Ok(Frame { blank, encoding: tokens::encoding(size, options.tokens) })
        },
    );
    let mut opening = Output::default();
    answers
        .iter()
        .chain([&puzzles])
        .flat_map(|array| array.shape.logits)
        .for_each(|it| opening.note(it.note()));
    let mut reader = ArrayReader {
        puzzles,
        answers,
        frame,
        may_be_tokens: options.tokens.is_none(),
        counts_from_zero: options.tokens == Some(Tokens::FromZero),
        puzzles_only: options.puzzles_only,
        must_show_a_grid: options.is_found,
    };
    let next = move |bytes| {
        let mut out = Output::default();
        Ok(reader.next_batch(bytes, &mut out)?.then(|| out.into_task()))
    };
    Document::of_tasks(next).described(description).opened_with(opening)
}

struct ArrayReader<'a> {
    puzzles: Array<'a>,
    answers: Option<Array<'a>>,
    /// The error says why no grid of this shape is one.
    frame: Result<Frame, Message>,
    may_be_tokens: bool,
    counts_from_zero: bool,
    puzzles_only: bool,
    /// The array was found in a folder, and may be any numbers at all.
    must_show_a_grid: bool,
}

impl ArrayReader<'_> {
    /// Reads about so many cells, and says whether there were any.
    fn next_batch(&mut self, cells: usize, out: &mut Output) -> Result<bool, InputError> {
        let (shape, first) = (self.puzzles.shape, self.puzzles.done);
        let area = shape.area();
        let Some(mut puzzles) = self
            .puzzles
            .batch(if first == 0 { cells.max(PIECE / 16) } else { cells }.div_ceil(area))?
        else {
            return self
                .answers
                .as_mut()
                .map_or(Ok(None), |answers| answers.batch(0))
                .map(|_| false);
        };
        let count = (self.puzzles.done - first) as usize;
        let mut answers = match &mut self.answers {
            Some(answers) => answers.batch(count)?,
            None => shape.is_paired.then(|| puzzles.unpair(area)).filter(|_| !self.puzzles_only),
        };
        if answers.as_ref().is_some_and(|answers| answers.bytes.len() != puzzles.bytes.len()) {
            return Err(header::cut_off());
        }
        let is_scored =
            self.answers.as_ref().map_or(shape.logits, |answers| answers.shape.logits).is_some();
        if self.counts_from_zero && !is_scored {
            let digits = answers.as_mut().unwrap_or(&mut puzzles).bytes.iter_mut();
            digits.for_each(|byte| *byte = byte.saturating_add(1));
        }
        if std::mem::take(&mut self.must_show_a_grid)
            && !self.frame.as_ref().is_ok_and(|frame| shows_a_grid(frame, &puzzles.bytes))
        {
            return Err(InputError::no_grid("the numbers in this array are no Sudoku"));
        }
        let address =
            |at: usize| Address::Array { index: first + at as u64, flat: shape.rows == 1 };
        let frame = match &self.frame {
            Ok(frame) => frame,
            Err(cause) => {
                let record = |at| Record::new(Source::Binary(address(at)), Err(cause.clone()));
                (0..count).map(record).for_each(|record| out.record(record));
                return Ok(true);
            }
        };
        if std::mem::take(&mut self.may_be_tokens) {
            let doubt = |batch: &NumberBatch| {
                batch.histogram().token_doubt(frame.blank.puzzle.layout.size())
            };
            if let Some(doubt) = doubt(&puzzles).or_else(|| doubt(answers.as_ref()?)) {
                return Err(doubt);
            }
        }
        if self.answers.iter().chain([&self.puzzles]).any(|array| array.minus_one_is_blank) {
            out.note(MINUS_ONE_IS_BLANK);
        }
        pack(frame, puzzles, answers, &address, out);
        Ok(true)
    }
}

/// Whether one of some grids is a Sudoku with a slip at most, as digits or as tokens.
fn shows_a_grid(frame: &Frame, grids: &[u8]) -> bool {
    let (puzzle, size) = (&frame.blank.puzzle, frame.blank.puzzle.layout.size());
    // One wrong digit repeats three times. Chance alone comes that near to a small grid.
    let most_faults = if size < 9 { 0 } else { 3 };
    let is_sudoku = |values: Vec<u8>| {
        let strays = values.iter().filter(|&&value| value == OUT_OF_RANGE).count();
        let digits: BTreeSet<_> = values.iter().filter(|&&value| value != BLANK).collect();
        digits.len() >= size - 1 && strays + plain::repeats(puzzle, &values).len() <= most_faults
    };
    let readings = [frame.encoding, tokens::encoding(size, Some(Tokens::Hrm))];
    grids.chunks(frame.area()).any(|grid| {
        readings.iter().any(|reading| is_sudoku(grid.iter().map(|&it| reading.value(it)).collect()))
    })
}

/// Hands on a batch, in which a grid with a number that no byte can hold is a record of its own.
fn pack(
    frame: &Frame,
    puzzles: NumberBatch,
    answers: Option<NumberBatch>,
    address: &dyn Fn(usize) -> Address,
    out: &mut Output,
) {
    let area = frame.blank.puzzle.givens.len();
    let packed = |puzzles, answers, at| {
        Part::Packed(Box::new(Packed {
            frame: frame.clone(),
            puzzles,
            answers,
            addresses: std::sync::Arc::new(address(at)),
        }))
    };
    let mut unfit = Vec::new();
    for batch in answers.iter().chain([&puzzles]) {
        unfit.extend(std::iter::successors(batch.next_unfit(0, area), |at| {
            batch.next_unfit(at + 1, area)
        }));
    }
    if unfit.is_empty() {
        return out.parts.push(packed(puzzles.bytes, answers.map(|answers| answers.bytes), 0));
    }
    let count = puzzles.bytes.len() / area;
    unfit.push(count);
    unfit.sort_unstable();
    unfit.dedup();
    let mut from = 0;
    for at in unfit {
        if from < at {
            let part = |batch: &NumberBatch| batch.bytes[from * area..at * area].to_vec();
            out.parts.push(packed(part(&puzzles), answers.as_ref().map(part), from));
        }
        if at < count {
            let source = Source::Binary(address(at));
            let mut entry = frame.blank.clone();
            (entry.puzzle.givens, entry.strays) = puzzles.grid(at, area, frame.encoding);
            entry.answer = answers.as_ref().map(|answers| {
                let (values, strays) = answers.grid(at, area, frame.encoding);
                let attempt = Ok(Attempt { values, strays, in_progress: false });
                Answer { source: source.clone(), file: None, attempt }
            });
            out.record(Record::new(source, Ok(entry)));
        }
        from = at + 1;
    }
}
