//! Turns what the scanner finds into records.

use super::ending::{Ending, Specimen};
use super::find::{Find, Form, Hints, Locator};
use super::scan::Scanner;
use super::tape::Tape;
use crate::read::grid::GridReader;
use crate::read::{InputError, LineReader, Piece};

pub(super) struct TextReader {
    scanner: Scanner,
    recorder: Recorder,
    has_text: bool,
}

struct Recorder {
    grids: GridReader,
    tape: Tape,
    ending: Ending,
    /// The forms that the user has been told of.
    forms: Vec<Form>,
    doubt: Option<InputError>,
}

impl Recorder {
    fn record(&mut self, find: &Find, out: &mut Vec<Piece>) {
        if self.doubt.is_some() {
            return;
        }
        let cutting = self.tape.cut(find.extent.clone());
        let locator =
            Locator { origin: cutting.origin(), source: &|places| cutting.source(places) };
        let record = find.record(&mut self.grids, &locator);
        self.ending.grid(find, record.entry.is_ok());
        if record.entry.is_ok() && !self.forms.contains(&find.form) {
            self.forms.push(find.form);
            out.push(Piece::Description(find.form.description().into()));
        }
        match self.grids.report(out) {
            Ok(()) => out.push(record.into()),
            Err(doubt) => self.doubt = Some(doubt),
        }
    }
}

impl TextReader {
    /// `described` is the form that the document's description names.
    pub(super) fn new(
        grids: GridReader,
        hints: Hints,
        described: Option<Form>,
        specimen: Option<Specimen>,
    ) -> Self {
        let forms = described.into_iter().collect();
        let (tape, ending) = (Tape::default(), Ending::new(specimen));
        let recorder = Recorder { grids, tape, ending, forms, doubt: None };
        Self { scanner: Scanner::new(hints), recorder, has_text: false }
    }

    /// Takes a line or, of a very long one, a part. `number` is given where a line starts.
    pub(super) fn part(
        &mut self,
        number: Option<u64>,
        text: &[u8],
        ends_line: bool,
        out: &mut Vec<Piece>,
    ) -> Result<(), InputError> {
        let tape = &mut self.recorder.tape;
        match (self.scanner.start(), number) {
            (None, Some(number)) if self.scanner.is_idle() => tape.restart(number),
            (start, _) => tape.release(start.unwrap_or(tape.end())),
        }
        let offset = tape.end();
        tape.push(text);
        tape.push(if ends_line { b"\n" } else { b"" });
        match number {
            Some(number) => self.recorder.ending.line(number, text, offset),
            None => self.recorder.ending.pass_last_line(),
        }
        self.has_text = self.has_text || !text.trim_ascii().is_empty();
        self.scanner.line(text, offset, &mut |find| self.recorder.record(&find, out))?;
        self.recorder.doubt.take().map_or(Ok(()), Err)
    }
}

impl LineReader for TextReader {
    fn line(&mut self, number: u64, line: &[u8], out: &mut Vec<Piece>) -> Result<(), InputError> {
        self.part(Some(number), line, true, out)
    }

    fn stand_aside(&mut self, _out: &mut Vec<Piece>) -> bool {
        let is_idle = self.scanner.is_idle();
        if is_idle {
            self.scanner.count_bypassed_line();
            self.recorder.ending.pass_last_line();
        }
        is_idle
    }

    fn finish(&mut self, out: &mut Vec<Piece>) -> Result<(), InputError> {
        let is_cut_off = self.scanner.is_between_listed_grids();
        self.scanner.finish(&mut |find| self.recorder.record(&find, out));
        if let Some(find) = self.recorder.ending.cut_grid() {
            self.recorder.record(&find, out);
        }
        let numbers = self.recorder.ending.note().filter(|_| self.scanner.hints.is_line_file);
        self.scanner.notes().chain(numbers).for_each(|note| self.recorder.grids.note(note));
        self.recorder.doubt.take().map_or(Ok(()), Err)?;
        self.recorder.grids.report(out)?;
        match (self.scanner.finds, self.has_text) {
            (0, false) => Err(InputError::no_grid("the input is empty")),
            (0, true) => Err(InputError::no_grid("no grid found in the text")),
            _ if is_cut_off => {
                Err(InputError::new("the list of grids is never closed, so it may be cut off"))
            }
            _ => Ok(()),
        }
    }
}
