//! A value that was handed over as a grid, and the record that it makes.

#![allow(missing_docs)]

use std::borrow::Cow;

use super::Checker;
use super::plain_text::PlainText;
use crate::cells::{Cells, GridReader, Token, tokens};
use crate::judge::judge;
use crate::model::{Answer, Entry, Message, Record, SIZES, Source, Symbols};
use crate::partial_build::Module;
use crate::quick;
use crate::read::{Tokens, reply};
use crate::report::Report;
use crate::run::single;
use crate::setters;
use crate::settings::Settings;

#[derive(Clone, Debug)]
pub enum GivenValue<'a> {
    /// Anything that the command reads as one record; for an answer, any free text.
    Text(Cow<'a, [u8]>),
    /// A number for each cell, row by row. They are `square` if they came as rows.
    Numbers {
        numbers: Cow<'a, [u8]>,
        square: bool,
    },
    Written(Box<GivenCells>),
    /// Why the value is no grid at all.
    Other(String),
}

/// Cells of any kind, taken down one at a time.
#[derive(Clone, Debug, Default)]
pub struct GivenCells(Cells);

/// For the bindings, and outside the promise of stability.
#[doc(hidden)]
impl Checker {
    /// The report on a value, and on its answer if it has one.
    pub fn check_value(&self, puzzle: &GivenValue, answer: Option<&GivenValue>) -> Report {
        let settings = &self.settings;
        // Read as an input of its own, text keeps the places of its cells.
        if let (GivenValue::Text(text), None) = (puzzle, answer)
            && let Ok(report) = self.check_text(&String::from_utf8_lossy(text))
        {
            return report;
        }
        Report::on(record(puzzle, answer, settings, &mut GridReader::new(&settings.read)), settings)
    }

    /// Whether a value passes, with nothing explained.
    pub fn value_passes(&self, grid: &GivenValue) -> bool {
        let settings = &self.settings;
        let record = record(grid, None, settings, &mut GridReader::new(&settings.read));
        judge(&record, settings.claim, &settings.limits).outcome().passed()
    }
}

/// Whether a text breaks no rule and, if it `must_be_full`, has no blank. `None` if it needs a reader.
pub fn plain_text_passes(text: &[u8], must_be_full: bool) -> Option<bool> {
    let (grid, mut rows) = (PlainText::of(text)?, [&[][..]; 9]);
    let values = grid.values();
    rows.iter_mut().zip(values.chunks(grid.size)).for_each(|(row, values)| *row = values);
    let rows = &rows[..grid.size];
    Some(if must_be_full { quick::is_solved(rows) } else { quick::is_valid(rows) })
}

impl GivenCells {
    pub fn blank(&mut self) {
        self.0.tokens.push(Token::Null);
    }

    pub fn integer(&mut self, number: i64) {
        self.0.tokens.push(number.into());
    }

    pub fn float(&mut self, number: f64) {
        self.0.tokens.push(number.into());
    }

    pub fn text(&mut self, text: &str) {
        self.0.tokens.push(Token::parse(text));
    }

    /// A value that is never a digit, under the name that a message gives it.
    pub fn stray(&mut self, name: &str) {
        self.0.tokens.push(Token::Other(name.into()));
    }

    /// A whole row: `53..7....`, or cells with spaces or commas between. Bars only mark boxes.
    pub fn row_text(&mut self, row: &str) {
        let words: Vec<_> =
            row.split([' ', ',', '|', '\t', '\r', '\n']).filter(|it| !it.is_empty()).collect();
        if words.iter().all(|word| word.len() <= 2) && words.len() >= *SIZES.start() {
            words.iter().for_each(|word| self.text(word));
        } else {
            self.0.tokens.extend(words.concat().chars().map(Token::from));
        }
        self.end_row();
    }

    pub fn end_row(&mut self) {
        let before: usize = self.0.rows.iter().sum();
        self.0.rows.push(self.0.tokens.len() - before);
    }
}

impl GivenValue<'_> {
    /// The size of a square of numbers, or of text that needs no reader.
    pub fn plain_size(&self) -> Option<usize> {
        match self {
            Self::Numbers { numbers, .. } => {
                Some(numbers.len().isqrt()).filter(|side| side * side == numbers.len())
            }
            Self::Text(text) => Some(PlainText::of(text)?.size),
            Self::Written(_) | Self::Other(_) => None,
        }
    }

    /// Appends the cells of a grid that has a [`plain_size`](Self::plain_size), with 0 for a blank.
    pub(super) fn pack(&self, kind: Option<Tokens>, out: &mut Vec<u8>) {
        match self {
            Self::Numbers { numbers, .. } => {
                // 255 stands for any number that is out of range, and must not become a blank.
                let shift = tokens::shift(kind);
                out.extend(
                    numbers.iter().map(|&number| number.min(254).wrapping_add_signed(shift)),
                );
            }
            Self::Text(text) => PlainText::of(text)
                .iter()
                .for_each(|grid| out.extend(&grid.values()[..grid.letters().len()])),
            Self::Written(_) | Self::Other(_) => {}
        }
    }

    /// The cells as they were given, if all are whole numbers or blanks.
    pub fn numbers(&self) -> Option<Vec<i64>> {
        let number = |token: &Token| match *token {
            Token::Empty | Token::Null => Some(0),
            Token::Char(char) => char.to_digit(10).map(i64::from),
            Token::Number(number) => Some(number),
            Token::Other(_) => None,
        };
        let numbers: Vec<_> = match self {
            Self::Numbers { numbers, .. } => numbers.iter().copied().map(i64::from).collect(),
            Self::Written(written) => written.0.tokens.iter().map(number).collect::<Option<_>>()?,
            Self::Text(_) | Self::Other(_) => return None,
        };
        Some(numbers).filter(|numbers| SIZES.contains(&numbers.len().isqrt()))
    }

    fn cells(&self, kind: Option<Tokens>) -> Result<Cells, Message> {
        let mut cells = match self {
            Self::Text(text) => {
                let plain = PlainText::of(text);
                let letters = plain.as_ref().map_or(&text[..], PlainText::letters);
                return Ok(literal(Cells::of_run(&String::from_utf8_lossy(letters))));
            }
            Self::Other(cause) => return Err(cause.as_str().into()),
            Self::Written(written) => written.0.clone(),
            Self::Numbers { numbers, square } => {
                let side = if *square { numbers.len().isqrt() } else { 0 };
                let tokens = numbers.iter().map(|&number| i64::from(number).into()).collect();
                Cells { tokens, rows: vec![side; side], ..Cells::default() }
            }
        };
        kind.into_iter().for_each(|kind| tokens::untokenize(&mut cells.tokens, kind));
        Ok(literal(cells))
    }
}

fn has_letter(cells: &Cells) -> bool {
    cells.tokens.iter().any(|token| matches!(token, Token::Char(char) if char.is_alphabetic()))
}

/// Keeps the reader from guessing at a file's habits: in a program, -1 is not a blank, and 0 is
/// not a digit unless letters show the symbols to be `0`-`F`.
fn literal(mut cells: Cells) -> Cells {
    let zero_is_blank = !has_letter(&cells);
    for token in &mut cells.tokens {
        match token {
            Token::Null => *token = Token::Empty,
            Token::Char('0') if zero_is_blank => *token = Token::Empty,
            Token::Number(-1) => *token = Token::Other("-1".into()),
            _ => {}
        }
    }
    cells
}

pub(super) fn record(
    given: &GivenValue,
    answer: Option<&GivenValue>,
    settings: &Settings,
    grids: &mut GridReader,
) -> Record {
    let record = puzzle(given, answer.is_some(), settings, grids);
    answer.into_iter().fold(record, |record, answer| answered(record, answer, settings, grids))
}

/// The tokens that a puzzle's numbers are.
pub(super) fn puzzle_tokens(settings: &Settings, has_answer: bool) -> Option<Tokens> {
    if has_answer { tokens::beside_answer(settings.read.tokens) } else { settings.read.tokens }
}

pub(super) fn puzzle(
    given: &GivenValue,
    has_answer: bool,
    settings: &Settings,
    grids: &mut GridReader,
) -> Record {
    if let (GivenValue::Text(text), None) = (given, given.plain_size()) {
        return in_text(text, has_answer, settings, grids);
    }
    let entry = given.cells(puzzle_tokens(settings, has_answer)).and_then(|cells| {
        let mut entry = grids.entry(&cells).map_err(|misfit| misfit.cause)?;
        if !has_letter(&cells) {
            entry.symbols = Symbols::Numbers;
        }
        Ok(entry)
    });
    Record::new(Source::Memory, entry)
}

pub(super) fn answered(
    mut record: Record,
    answer: &GivenValue,
    settings: &Settings,
    grids: &mut GridReader,
) -> Record {
    // The page's small module has no reader of replies, and needs none for a bare grid.
    let is_bare = |entry: &Entry| answer.plain_size() == Some(entry.puzzle.layout.size());
    if let GivenValue::Text(reply) = answer
        && (Module::Medium.is_built() || !record.entry.as_ref().is_ok_and(is_bare))
    {
        return single::with_reply(record, &String::from_utf8_lossy(reply), settings);
    } else if let Ok(entry) = &mut record.entry {
        let attempt = (answer.cells(settings.read.tokens))
            .map_err(|cause| cause.after("there is no answer: "))
            .and_then(|cells| grids.attempt(&cells, entry).map_err(|misfit| misfit.cause));
        entry.answer = Some(Answer::new(Source::Memory, attempt));
    }
    record
}

/// Two words, or a chat template's token. No setter's format starts so.
fn starts_as_prose(text: &[u8]) -> bool {
    let mut words = text.trim_ascii_start().split(u8::is_ascii_whitespace);
    let mut is_word = || {
        words
            .next()
            .is_some_and(|it| matches!(it, [b'A'..=b'Z' | b'a'..=b'z', ..]) && !it.contains(&b'='))
    };
    text.starts_with(b"<") || is_word() && is_word()
}

/// Grids and maps of regions up to 16x16 use the letters up to P, and X for a blank.
fn is_in_words_alone(letter: char) -> bool {
    letter.is_alphabetic() && !matches!(letter.to_ascii_lowercase(), 'a'..='p' | 'x')
}

/// A puzzle that has an answer may be a prompt, which can repeat it or show a solved example.
fn in_text(text: &[u8], is_prompt: bool, settings: &Settings, grids: &mut GridReader) -> Record {
    let words = String::from_utf8_lossy(text);
    let is_prose = is_prompt
        && words.contains(is_in_words_alone)
        && (starts_as_prose(text) || !setters::is_whole_puzzle(&words, &settings.read));
    let in_prose = is_prose.then(|| reply::puzzle(text, grids, &|_| Source::Memory)).flatten();
    // The keys of an object say more than its words do, unless those state a rule.
    let is_read = |entry: &Entry| {
        !text.starts_with(b"{") || entry.rules_text.is_some() || entry.has_unread_clue()
    };
    match in_prose {
        Some(record) if record.entry.as_ref().map_or(!text.starts_with(b"{"), is_read) => {
            return record;
        }
        _ => {}
    }
    let entry = match single::only_record(text, &settings.read) {
        Ok((record, _)) => record.entry,
        Err(error) => {
            let in_prompt = is_prompt.then(|| reply::puzzle(text, grids, &|_| Source::Memory));
            in_prompt.flatten().map_or_else(|| Err(error.cause().clone()), |record| record.entry)
        }
    };
    Record::new(Source::Memory, entry)
}
