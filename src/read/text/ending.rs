//! Whether a file was cut off so early in its last grid that what is left looks like no grid.
//!
//! Such a line shows by starting just as the grids before it do. A short number may instead be a
//! count, an id or a page number, so it is a cut grid only where it can be none of those.

use std::ops::Range;

use super::find::{Find, Form};
use crate::read::grid::is_blank_mark;

const CUT_OFF: &str = "the last line starts like a grid and stops, so the text may be cut off; \
                       if it is no grid, put `#` before it";
const NUMBERS: &str =
    "short numbers on lines of their own were passed over as counts, ids or page numbers";

/// A longer number is a grid, or a misshapen one, wherever it stands.
const LONGEST_NUMBER: usize = 8;

/// The first line of one of the input's grids, up to the last cell on it.
#[derive(Clone, Debug)]
pub(super) struct Specimen {
    line: Vec<u8>,
    grid_start: usize,
    /// The whole grid as it was written, which shows its blanks and symbols.
    grid: Vec<u8>,
}

impl Specimen {
    pub(super) fn of(text: &[u8], line: Range<usize>, grid: Range<usize>) -> Self {
        Self {
            line: text[line.start..line.end.min(grid.end)].trim_ascii_end().to_vec(),
            grid_start: grid.start - line.start,
            grid: text[grid].to_vec(),
        }
    }

    /// Whether `stub` is written like the start of this line, and stops inside its grid.
    fn starts_like(&self, stub: &[u8]) -> bool {
        let is_cell = |byte: u8| byte.is_ascii_alphanumeric() || is_blank_mark(char::from(byte));
        let is_in_use =
            |byte: u8| byte.is_ascii_digit() && byte != b'0' || self.grid.contains(&byte);
        let is_alike = |(at, (&byte, &model)): (usize, (&u8, &u8))| {
            // An id or a hash may come before the grid.
            let could_vary =
                if at < self.grid_start { byte.is_ascii_hexdigit() } else { is_in_use(byte) };
            byte == model || is_cell(byte) && is_cell(model) && could_vary
        };
        (self.grid_start + 1..self.line.len()).contains(&stub.len())
            && stub[self.grid_start..].iter().any(|&byte| byte.is_ascii_digit() || byte == b'.')
            && stub.iter().zip(&self.line).enumerate().all(is_alike)
    }
}

/// Watches an input's lines and grids go by.
#[derive(Default)]
pub(super) struct Ending {
    /// `None` where grids stand among much other text.
    specimen: Option<Specimen>,
    grids: u64,
    /// The offset at which the last grid ended.
    read_to: usize,
    /// That grid was misshapen rows, so a stub after it is only one more of them.
    is_in_broken_rows: bool,
    last_line: u64,
    /// The last line, if it starts like a grid.
    stub: Option<Range<usize>>,
    /// The last line's value, if it is a short number.
    number: Option<f64>,
    /// Short numbers came before the last line, other than a count at the top.
    has_numbers: bool,
}

impl Ending {
    pub(super) fn new(specimen: Option<Specimen>) -> Self {
        Self { specimen, ..Self::default() }
    }

    pub(super) fn line(&mut self, line: u64, text: &[u8], offset: usize) {
        self.pass_last_line();
        // Each line that the lane took is a grid.
        self.grids += line.saturating_sub(self.last_line + 1);
        self.last_line = line;
        let text = text.trim_ascii_end();
        let is_stub = self.specimen.as_ref().is_some_and(|specimen| specimen.starts_like(text));
        self.stub = is_stub.then_some(offset..offset + text.len());
        self.number = short_number(text.trim_ascii_start());
    }

    /// Another line follows, so the last one was not the end.
    pub(super) fn pass_last_line(&mut self) {
        self.has_numbers |= self.number.take().is_some() && self.last_line > 1;
        self.stub = None;
    }

    pub(super) fn grid(&mut self, find: &Find, is_whole: bool) {
        self.grids += 1;
        self.read_to = self.read_to.max(find.extent.end);
        self.is_in_broken_rows = !is_whole && matches!(find.form, Form::Block | Form::Drawn);
    }

    /// After the last grid: the fault, if the last line is what is left of another.
    pub(super) fn cut_grid(&mut self) -> Option<Find> {
        let could_be_a_count =
            |number: f64| self.has_numbers || self.grids < 2 || number == self.grids as f64;
        let is_passed_over = self.number.is_some_and(could_be_a_count);
        let stub = self
            .stub
            .take()
            .filter(|stub| stub.start >= self.read_to && !self.is_in_broken_rows)?;
        self.has_numbers |= is_passed_over;
        (!is_passed_over).then(|| Find::fault(stub, Form::Line, CUT_OFF))
    }

    pub(super) fn note(&self) -> Option<&'static str> {
        self.has_numbers.then_some(NUMBERS)
    }
}

fn short_number(text: &[u8]) -> Option<f64> {
    let is_short = text.len() <= LONGEST_NUMBER;
    let is_plain = matches!(text, [b'0'..=b'9'] | [b'0'..=b'9', .., b'0'..=b'9']);
    (is_short && is_plain).then(|| str::from_utf8(text).ok()?.parse().ok())?
}
