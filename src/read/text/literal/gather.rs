//! The items of one pair of brackets as they come, and the value that they make.

use std::ops::Range;

use crate::cells::commonest;
use crate::read::shape::MOST_CELLS;
use crate::read::value::{Kind, List, Value};

/// Past so many items, the lists in a list are kept only as a place in the text.
const PARSED_ITEMS: usize = 160;

pub(super) struct OpenList {
    pub span: Range<usize>,
    pub opener: u8,
    is_call: bool,
    items: Vec<Value>,
    /// The width of the rows that came before this list in the one that holds it.
    width: Option<usize>,
    key: Option<Box<str>>,
    pub has_keys: bool,
    pub is_on_line_of_key: bool,
    /// An item has come since the last comma or key.
    pub has_item: bool,
    has_commas: bool,
    /// Nothing but cells has come.
    is_flat: bool,
    is_closed: bool,
    /// The number of items before each `;`, and before each line break.
    semicolons: Vec<usize>,
    line_breaks: Vec<usize>,
}

impl OpenList {
    pub(super) fn new(span: Range<usize>, opener: u8, is_call: bool, width: Option<usize>) -> Self {
        Self {
            span,
            opener,
            is_call,
            items: Vec::with_capacity(width.unwrap_or(0)),
            width,
            key: None,
            has_keys: false,
            is_on_line_of_key: false,
            has_item: false,
            has_commas: false,
            is_flat: true,
            is_closed: false,
            semicolons: Vec::new(),
            line_breaks: Vec::new(),
        }
    }

    pub(super) fn len(&self) -> usize {
        self.items.len()
    }

    pub(super) fn is_round(&self) -> bool {
        self.opener == b'('
    }

    pub(super) fn is_spaced(&self) -> bool {
        !self.items.is_empty() && !self.has_commas && !self.has_keys
    }

    pub(super) fn is_row_of_a_grid(&self) -> bool {
        self.width.is_some_and(|width| (1..=width).contains(&self.items.len())) && self.is_flat
    }

    /// The width of the last item, if that is a row of cells.
    pub(super) fn row_width(&self) -> Option<usize> {
        let cells = self.items.last().filter(|_| !self.has_keys)?.items();
        let is_cell = |cell: &Value| cell.is_scalar() && cell.key.is_none() && cell.span.len() < 5;
        (cells.len() >= 4 && cells[..4].iter().all(is_cell)).then_some(cells.len())
    }

    /// Whether there are cells enough for a row, so that no bracket can belong among them.
    pub(super) fn is_full_row(&self, depth: usize) -> bool {
        let ends_a_line = self.line_breaks.last() == Some(&self.items.len());
        let width = self.width.unwrap_or(if ends_a_line { 4 } else { 9 });
        self.is_flat
            && (self.items.len() >= width
                || ends_a_line
                    && (depth == 1 && self.items.len() > 1 || self.width.is_some())
                    && !self.is_round())
    }

    /// Whether an object has a value with no key.
    pub(super) fn lacks_key(&self) -> bool {
        self.opener == b'{'
            && (self.key.is_some() || self.items.iter().any(|item| item.key.is_none()))
    }

    pub(super) fn push(&mut self, value: Value) {
        self.is_flat &= value.is_scalar() && value.span.len() < 12 && self.key.is_none();
        self.span.end = self.span.end.max(value.span.end);
        self.has_item = true;
        // One more than any grid has is enough to say so.
        if !self.is_flat || self.items.len() <= MOST_CELLS {
            self.items.push(Value { key: self.key.take(), ..value });
        }
    }

    pub(super) fn push_list(&mut self, mut list: Value, can_be_parsed_again: bool) {
        let is_small =
            list.as_list().is_some_and(|it| it.is_closed && it.items.len() < PARSED_ITEMS);
        if self.items.len() >= PARSED_ITEMS && is_small && can_be_parsed_again {
            list.kind = Kind::Unparsed;
        }
        self.push(list);
    }

    /// Makes the last item the key of the next, if it can be one.
    pub(super) fn key(&mut self, text: &[u8]) -> bool {
        let can_be_key = |item: &mut Value| self.has_item && item.is_scalar() && item.key.is_none();
        let Some(key) = self.items.pop_if(can_be_key) else { return false };
        for breaks in [&mut self.semicolons, &mut self.line_breaks] {
            breaks.truncate(breaks.partition_point(|&at| at <= self.items.len()));
        }
        self.key = Some(key.text(text).trim_start_matches('.').into());
        (self.has_keys, self.is_on_line_of_key, self.has_item) = (true, true, false);
        true
    }

    /// A comma after no item leaves a blank, as in JavaScript's `[1,,3]`.
    pub(super) fn comma(&mut self, span: Range<usize>) {
        if !self.has_item && (self.is_flat || self.key.is_some()) {
            self.push(Value::new(span, Kind::Word));
        }
        (self.has_commas, self.has_item) = (true, false);
    }

    pub(super) fn semicolon(&mut self) {
        if self.semicolons.len() < MOST_CELLS {
            self.semicolons.push(self.items.len());
        }
    }

    pub(super) fn line_break(&mut self) {
        self.is_on_line_of_key = self.key.is_some();
        let count = self.items.len();
        if self.is_flat && count > 0 && self.line_breaks.last() != Some(&count) {
            self.line_breaks.push(count);
        }
    }

    pub(super) fn close(&mut self, end: usize) {
        (self.span.end, self.is_closed) = (end, true);
    }

    pub(super) fn finish(mut self, text: &[u8]) -> Value {
        let is_round = self.is_round();
        if is_round && let Some(argument) = self.only_argument(text) {
            return argument;
        }
        if self.is_flat {
            self.cut_into_rows();
        }
        // Braces around statements are no list, even where each statement reads as an item.
        let is_statement =
            |item: &Value| item.key.is_some() || item.as_list().is_some_and(|it| it.is_round);
        let has_statements =
            !self.semicolons.is_empty() || !self.has_commas && self.items.len() > 1;
        let is_block = self.opener == b'{' && has_statements && self.items.iter().any(is_statement);
        let list = List { items: self.items, is_round, is_closed: self.is_closed && !is_block };
        Value::new(self.span, Kind::List(Box::new(list)))
    }

    /// What `Some(5)`, `("…")` or `np.array([…], dtype=int8)` wraps.
    fn only_argument(&mut self, text: &[u8]) -> Option<Value> {
        let (first, others) = self.items.split_first()?;
        let is_setting = |item: &Value| {
            ["dtype", "device", "shape"].contains(&item.name())
                || item.raw(text).starts_with(b"np.")
        };
        let is_wrapped = self.is_call || !first.is_scalar() || first.span.len() >= 12;
        (first.key.is_none() && is_wrapped && others.iter().all(is_setting))
            .then(|| self.items.swap_remove(0))
    }

    /// Puts cells in rows, if `;` divides them as in MATLAB, or line breaks do with no commas.
    fn cut_into_rows(&mut self) {
        let count = self.items.len();
        let by_semicolons = self.semicolons.len() >= 2 && self.semicolons.len() * 3 < count;
        let by_lines =
            self.semicolons.is_empty() && !self.has_commas && self.line_breaks.len() >= 3;
        if !by_semicolons && !by_lines {
            return;
        }
        let breaks = if by_semicolons { &self.semicolons } else { &self.line_breaks };
        let mut ends: Vec<usize> =
            [0].into_iter().chain(breaks.iter().copied()).chain([count]).collect();
        ends.dedup();
        let widths: Vec<usize> = ends.windows(2).map(|pair| pair[1] - pair[0]).collect();
        // NumPy wraps a long flat array at any width.
        if by_semicolons || widths.len().abs_diff(commonest(&widths)) <= 1 {
            let mut cells = std::mem::take(&mut self.items).into_iter();
            for width in widths {
                let row: Vec<Value> = cells.by_ref().take(width).collect();
                self.items.push(Value::list(row[0].span.start..row[width - 1].span.end, row));
            }
        }
    }
}

/// Whether square brackets, with `rest` after them, are the `[]` of `int[] {` or `[9]` of `[9]int{`.
pub(in crate::read::text) fn is_part_of_a_type(list: &Value, rest: &[u8]) -> bool {
    let is_index = list.items().len() <= 1
        && list.items().iter().all(|it| it.is_scalar() && it.span.len() < 12);
    let next = rest.trim_ascii_start().first();
    is_index
        && next.is_some_and(|&next| next == b'{' || next.is_ascii_alphabetic() || rest[0] == b'[')
}
