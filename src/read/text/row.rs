//! One line, or one innermost list, as a row of cells.

use std::ops::Range;

use super::find::{Hints, Spot};
use super::line::{FOREIGN, Line};
use super::margin::{Label, label};
use super::word::{MOST_CELLS, runs};
use crate::read::grid::{Token, is_blank_mark};

/// A line longer than this is not a row, nor a grid with its cells set apart.
const LONGEST: usize = 8 * MOST_CELLS;

#[derive(Clone, Debug, Default)]
pub(super) struct Row {
    pub extent: Range<usize>,
    pub spots: Vec<Spot>,
    /// The column of each spot. Empty for a list.
    pub columns: Vec<usize>,
    /// Where `1 23 4` may also be digits with spaces for blanks: each digit and its column.
    pub spread: Vec<(Spot, usize)>,
    /// The column and the offset of each bar.
    pub bars: Vec<(usize, usize)>,
    /// The bars are commas or tabs, which have a cell on either side.
    pub has_fields: bool,
    /// The number of cells in each box, if the row shows it by grouping them.
    pub group: Option<usize>,
    pub is_comment: bool,
    /// Words follow the cells or lead up to them, so the line may be a title.
    pub has_trailer: bool,
    /// A label such as `Seed:` says that this is no row of a block.
    pub stands_alone: bool,
    /// A label such as `Answer:` says that no earlier row belongs with this one.
    pub opens_block: bool,
    /// The cells were written as one word.
    pub is_one_word: bool,
    /// How firmly this row is set apart from the one before.
    pub gap: Gap,
}

/// What lies between two rows.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Gap {
    pub texts: u8,
    pub comments: u8,
    pub empties: u8,
    pub rules: u8,
}

impl Gap {
    pub(super) fn add(&mut self, other: Self) {
        self.texts = self.texts.saturating_add(other.texts);
        self.comments = self.comments.saturating_add(other.comments);
        self.empties = self.empties.saturating_add(other.empties);
        self.rules = self.rules.saturating_add(other.rules);
    }
}

impl Row {
    pub(super) fn of_list(extent: Range<usize>, spots: Vec<Spot>) -> Self {
        Self { extent, spots, ..Self::default() }
    }

    pub(super) fn width(&self) -> usize {
        self.spots.len()
    }

    pub(super) fn tokens(&self) -> impl Iterator<Item = &Token> {
        self.spots.iter().map(|spot| &spot.token)
    }

    /// Whether any blank is written with a character.
    pub(super) fn has_written_blanks(&self) -> bool {
        self.tokens().any(|token| match *token {
            Token::Char(char) => is_blank_mark(char) || matches!(char, '0' | 'x'),
            Token::Null | Token::Number(-1) => true,
            _ => false,
        })
    }

    /// The one mark that the whole row is made of, in which case it may be a rule instead.
    pub(super) fn only_mark(&self) -> Option<char> {
        let &Token::Char(mark) = self.tokens().next()? else { return None };
        (is_blank_mark(mark) && self.tokens().all(|token| *token == Token::Char(mark)))
            .then_some(mark)
    }
}

/// What a line is, among the lines of a block.
pub(super) enum Part {
    Row(Box<Row>),
    Rule,
    Text,
}

/// Reads `body`, which starts with no space.
pub(super) fn classify(line: &Line, body: Range<usize>, hints: &Hints) -> Part {
    let text = &line.plain[body.clone()];
    if is_rule(text) {
        return Part::Rule;
    }
    // Nine lists of three lists of three may be rows or boxes.
    let is_nested = text.windows(2).any(|pair| pair == b"[[" || pair == b"{{");
    if text.len() > LONGEST || is_nested || is_date_or_time(text) {
        return Part::Text;
    }
    let frame = text.iter().take_while(|byte| b"| ".contains(byte)).count();
    let (kind, start) = match label(&text[frame..]) {
        Some((kind, length)) => (Some(kind), body.start + frame + length),
        None => (None, body.start),
    };
    match cut(line, start..body.end, hints) {
        Some(mut row) => {
            row.extent.start = line.span(body.start..body.start).start;
            row.stands_alone = kind == Some(Label::Other);
            row.opens_block = kind == Some(Label::Grid);
            row.has_trailer |= row.opens_block;
            Part::Row(Box::new(row))
        }
        None => Part::Text,
    }
}

/// Dashes and corners. A line of one mark that could be a blank is left for the block to judge.
fn is_rule(text: &[u8]) -> bool {
    if !text.iter().all(|byte| b"-+=*.'`|:_~#!^/\\, \t".contains(byte)) {
        return false;
    }
    let mut marks = text.iter().filter(|byte| !b"|!,/' \t".contains(byte));
    let Some(&first) = marks.next() else { return false };
    let is_boxed_blanks = first == b'.' && marks.clone().all(|byte| b".:".contains(byte));
    !is_boxed_blanks && (!is_blank_mark(char::from(first)) || marks.any(|&mark| mark != first))
}

/// `2024-01-31`, `31.01.2024` and `12:30:00` are made of the same characters as rows.
fn is_date_or_time(text: &[u8]) -> bool {
    let word = text.split(|byte| b" T".contains(byte)).next().unwrap_or_default();
    let mut parts = word.split(|byte| b"-./:".contains(byte));
    let (Some(first), Some(second), Some(third), None) =
        (parts.next(), parts.next(), parts.next(), parts.next())
    else {
        return false;
    };
    let is_short = |part: &[u8]| (1..=2).contains(&part.len());
    let is_year = |part: &[u8]| matches!(part, [b'1', b'9', _, _] | [b'2', b'0', _, _]);
    let is_date = is_year(first) && is_short(third) || is_short(first) && is_year(third);
    let is_time = word.len() == 8
        && word[2] == b':'
        && word[5] == b':'
        && word[3] < b'6'
        && !word.contains(&b'.');
    is_short(second)
        && (is_date || is_time)
        && [first, second, third].concat().iter().all(u8::is_ascii_digit)
}

fn is_bar(byte: u8) -> bool {
    matches!(byte, b'|' | b'!' | b':' | b'&')
}

fn is_separator(byte: u8) -> bool {
    is_bar(byte) || b" \t,;/\\\"'`()[]{}$".contains(&byte)
}

/// The cells in some of a line, if it is a row: words up to a comment or to prose.
pub(super) fn cut(line: &Line, range: Range<usize>, hints: &Hints) -> Option<Row> {
    let text = &line.plain[..];
    let mut words: Vec<Range<usize>> = Vec::new();
    let mut end = range.end;
    for word in runs(text, range.clone(), |byte| !is_separator(byte)) {
        let gap = &text[words.last().map_or(range.start, |last| last.end)..word.start];
        let is_comment =
            gap.windows(2).any(|pair| pair == b"//") || b"#<=".contains(&text[word.start]);
        // The `+` that joins two strings is no blank.
        if text[word.clone()] == *b"+"
            && (gap.contains(&b'"')
                || gap.contains(&b'\'')
                || words.is_empty() && text[word.end..range.end].contains(&b'"'))
        {
            continue;
        }
        // An arrow may lead to a second grid.
        let rest = &text[word.end..range.end];
        if matches!(&text[word.clone()], b"->" | b"=>" | b"-->" | b"==>" | [FOREIGN])
            && words.len() >= 3
            && !rest.iter().any(u8::is_ascii_alphabetic)
            && rest.iter().filter(|byte| byte.is_ascii_digit() || **byte == b'.').count() >= 9
        {
            continue;
        }
        if is_comment || !is_cells(&text[word.clone()], hints) {
            end = word.start;
            break;
        }
        words.push(word);
    }
    let has_trailer = end < range.end;
    let mut row = Row { has_trailer, is_one_word: words.len() == 1, ..Row::default() };
    row.bars = bars(line, range.start..end, words.len());
    row.has_fields = row.bars.first().is_some_and(|&(column, _)| b",;\t".contains(&text[column]));
    let is_compact = is_compact(text, &words, row.bars.len());
    for word in &words {
        if is_compact {
            row.spots.extend(line.spots(word.clone()));
            row.columns.extend(word.clone());
        } else {
            row.spots.push(line.spot(word.clone()));
            row.columns.push(word.start.midpoint(word.end));
        }
    }
    let is_tight = words.last().is_some_and(|last| last.end - words[0].start <= 9 + row.bars.len());
    if !is_compact && is_tight && words.iter().all(|word| text[word.clone()].iter().all(is_given)) {
        let each = words.iter().flat_map(|word| line.spots(word.clone()).zip(word.clone()));
        row.spread = each.collect();
    }
    if is_compact && words.len() > 1 && words.iter().all(|word| word.len() == words[0].len()) {
        row.group = Some(words[0].len());
    }
    let last = words.last().map_or(range.start, |word| word.end);
    let last = row.bars.last().map_or(last, |&(column, _)| last.max(column + 1));
    row.extent = line.span(range.start..last);
    let is_symbol =
        |token: &Token| matches!(token, Token::Char(char) if hints.symbols.contains(char));
    let cells = row
        .tokens()
        .filter(|token| token.is_cell() || is_symbol(token) || is_pencil_marks(token))
        .count();
    let is_drawn = row.bars.len() >= 2 && !has_trailer;
    let is_row =
        (cells * 3 >= row.width() * 2 || !row.spread.is_empty()) && (row.width() > 0 || is_drawn);
    (is_row && (!has_trailer || row.width() >= 4) && !is_prose(text, &words, hints)).then_some(row)
}

/// Bars; or, where some fields are empty, the commas, tabs or brackets between them.
fn bars(line: &Line, range: Range<usize>, words: usize) -> Vec<(usize, usize)> {
    let text = &line.plain[..];
    let find = |is_wanted: &dyn Fn(usize) -> bool| -> Vec<(usize, usize)> {
        let bar = |column| (column, line.span(column..column).start);
        range.clone().filter(|&column| is_wanted(column)).map(bar).collect()
    };
    // A doubled bar is one heavy bar, unless it encloses an empty cell as in `|5||3|`.
    let is_padded = text[range.clone()].windows(2).any(|pair| pair == b"| ");
    let is_doubled = |column: usize| is_padded && column > range.start && text[column - 1] == b'|';
    let bars =
        find(&|column| is_bar(text[column]) && !(text[column] == b'|' && is_doubled(column)));
    if !bars.is_empty() {
        return bars;
    }
    for separator in [b',', b';', b'\t'] {
        let separators = find(&|column| text[column] == separator);
        if separators.len() >= 3 {
            return separators;
        }
    }
    let mut brackets = find(&|column| text[column] == b'[');
    if brackets.len() >= words.max(4) {
        brackets.extend(find(&|column| text[column] == b']').last());
        return brackets;
    }
    Vec::new()
}

/// Whether a word could be one cell or a run of them, allowing for a slip.
fn is_cells(word: &[u8], hints: &Hints) -> bool {
    let is_usual = |byte: u8| {
        hints.is_digit(byte) || is_blank_mark(char::from(byte)) || matches!(byte, b'x' | b'X')
    };
    let unusual = word.iter().filter(|&&byte| !is_usual(byte)).count();
    let is_one_case = word.iter().all(|&byte| is_usual(byte) || byte.is_ascii_uppercase())
        || word.iter().all(|&byte| is_usual(byte) || byte.is_ascii_lowercase());
    match word {
        [FOREIGN] | [b'-' | b'=', b'>'] => false,
        _ if unusual <= 1 => true,
        _ if word.iter().all(u8::is_ascii_lowercase) => is_null(word) || word.len() >= 16,
        _ => is_null(word) || is_one_case && word.len() >= 4,
    }
}

/// Words with several letters are rows only of the sizes that use letters.
fn is_prose(text: &[u8], words: &[Range<usize>], hints: &Hints) -> bool {
    let is_letter =
        |byte: &&u8| byte.is_ascii_alphabetic() && !b"xX".contains(byte) && !hints.is_digit(**byte);
    let is_lettered = |word: &&Range<usize>| {
        let word = &text[(*word).clone()];
        word.iter().filter(is_letter).count() > 1 && !is_null(word)
    };
    let Some(lettered) = words.iter().find(is_lettered) else { return false };
    let cells: usize = words.iter().map(Range::len).sum();
    let letters = words.iter().flat_map(|word| text[word.clone()].iter().filter(is_letter));
    let (count, seen) =
        letters.fold((0, 0_u32), |(count, seen), byte| (count + 1, seen | 1 << (byte & 0x1f)));
    let uneven = words.iter().filter(|word| word.len().abs_diff(lettered.len()) > 1).count();
    let repeats = count - seen.count_ones();
    cells < 10 || uneven > 1 || repeats > 2 && cells < 100
}

/// Whether each character is a cell, rather than each word.
fn is_compact(text: &[u8], words: &[Range<usize>], bars: usize) -> bool {
    let long = words.iter().map(|word| &text[word.clone()]).filter(|word| word.len() > 1);
    let long: Vec<&[u8]> = long.filter(|word| !is_null(word)).collect();
    let Some(middle) = long.get(long.len() / 2) else { return false };
    if words.len() <= 3 {
        return bars < 5 || middle.len() >= 3;
    }
    // One or two single characters may be labels, and one group may be wrong.
    let even = long.iter().filter(|word| word.len() == middle.len()).count();
    let is_grouped = !long.iter().all(|word| is_whole_float(word))
        && middle.len() >= 3
        && even >= 3
        && even + 2 >= words.len();
    let rises = |word: &&[u8]| word.is_sorted_by(|a, b| a < b) && word.iter().all(is_given);
    let is_whole_grid = bars == 0 && even == words.len() && even == middle.len();
    let is_labelled_row = even == 3 && middle.len() == 3 && words[0].len() == 1;
    is_grouped && (is_whole_grid || is_labelled_row || !long.iter().all(rises))
}

/// `8.0` or `8.00e+00`, as NumPy and pandas write whole numbers.
fn is_whole_float(word: &[u8]) -> bool {
    let mantissa = word.split(|&byte| byte == b'e').next().unwrap_or_default();
    let is_number =
        matches!(str::from_utf8(word).map(Token::parse), Ok(Token::Char(_) | Token::Number(_)));
    is_number && word[0] != b'.' && mantissa.contains(&b'.') && mantissa.ends_with(b"0")
}

fn is_given(byte: &u8) -> bool {
    (b'1'..=b'9').contains(byte)
}

fn is_null(word: &[u8]) -> bool {
    word.len() > 1
        && word[0] > b'9'
        && matches!(str::from_utf8(word).map(Token::parse), Ok(Token::Null))
}

/// Two or more candidates, in rising order: `1246`.
pub(super) fn is_pencil_marks(token: &Token) -> bool {
    let &Token::Number(mut marks @ 10..) = token else { return false };
    let mut later = 10;
    while marks > 0 && (1..later).contains(&(marks % 10)) {
        (later, marks) = (marks % 10, marks / 10);
    }
    marks == 0
}
