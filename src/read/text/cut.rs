//! Whether a line is a row of cells, and where its cells are.

use std::ops::Range;

use super::line::{FOREIGN, Line};
use super::margin::{Label, label};
use super::row::{Row, is_pencil_marks, played_digit};
use super::word::runs;
use crate::cells::{Token, is_blank_mark};
use crate::read::shape::{Expected, MOST_CELLS};

/// A line longer than this is not a row, nor a grid with its cells set apart.
pub(super) const LONGEST: usize = 8 * MOST_CELLS;

/// What a line is, among the lines of a block.
pub(super) enum BlockLine {
    Row(Box<Row>),
    Rule,
    Text,
}

/// Reads `body`, which starts with no space.
pub(super) fn classify(line: &Line, body: Range<usize>, expected: &Expected) -> BlockLine {
    let body = body.start..body.start + without_side_panel(&line.plain[body]);
    let text = &line.plain[body.clone()];
    if is_rule(text) {
        return BlockLine::Rule;
    }
    // Nine lists of three lists of three may be rows or boxes.
    let is_nested = text.windows(2).any(|pair| pair == b"[[" || pair == b"{{");
    if text.len() > LONGEST || is_nested {
        return BlockLine::Text;
    }
    // LaTeX's sudoku package ends each row with a full stop, after the last bar.
    let is_latex = text.ends_with(b"|.") && text.starts_with(b"|");
    let body = body.start..body.end - usize::from(is_latex);
    let frame = text.iter().take_while(|byte| b"| ".contains(byte)).count();
    let (kind, start) = match label(&text[frame..]) {
        Some((kind, length)) => (Some(kind), body.start + frame + length),
        None => (None, body.start),
    };
    match row(line, start..body.end, expected) {
        Some(mut row) => {
            row.extent.start = line.span(body.start..body.start).start;
            row.stands_alone = kind == Some(Label::Other);
            row.opens_block = kind == Some(Label::Grid);
            row.has_trailer |= row.opens_block;
            if is_date_or_time(text) {
                // `1978.53.6` is a row where rows are written so, which only they can tell.
                row.is_date = true;
                if !row.is_one_word || row.has_trailer || row.width() != 9 {
                    return BlockLine::Text;
                }
            }
            BlockLine::Row(Box::new(row))
        }
        None => BlockLine::Text,
    }
}

/// The length of a line of a framed drawing, without any words that stand apart to its right.
fn without_side_panel(text: &[u8]) -> usize {
    let Some(&frame @ (b'|' | b'+')) = text.first() else { return text.len() };
    let edge = text.iter().rposition(|&byte| byte == frame).map_or(0, |at| at + 1);
    let has_panel =
        edge > 8 && text[edge..].starts_with(b"  ") && text[edge..].trim_ascii().len() > 2;
    if has_panel { edge } else { text.len() }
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

/// The cells in some of a line, if it is a row.
pub(super) fn row(line: &Line, range: Range<usize>, expected: &Expected) -> Option<Row> {
    let text = &line.plain[..];
    let (words, end) = cell_words(text, range.clone(), expected);
    let has_trailer = end < range.end;
    if words.is_empty() && has_trailer || is_prose(text, &words, expected) {
        return None;
    }
    let mut row = Row { has_trailer, is_one_word: words.len() == 1, ..Row::default() };
    row.bars = bars(line, range.start..end, words.len());
    row.has_fields = row.bars.first().is_some_and(|&(column, _)| b",;\t".contains(&text[column]));
    add_cells(&mut row, line, &words);
    let last = words.last().map_or(range.start, |word| word.end);
    let last = row.bars.last().map_or(last, |&(column, _)| last.max(column + 1));
    row.extent = line.span(range.start..last);

    let is_symbol =
        |token: &Token| matches!(token, Token::Char(char) if expected.symbols.contains(char));
    let is_cell = |token: &&Token| {
        token.is_cell()
            || is_symbol(token)
            || is_pencil_marks(token)
            || played_digit(token).is_some()
    };
    let is_mostly_cells = row.tokens().filter(is_cell).count() * 3 >= row.width() * 2;
    let is_enough =
        if has_trailer { row.width() >= 4 } else { row.width() > 0 || row.bars.len() >= 2 };
    (is_enough && (is_mostly_cells || !row.spread.is_empty())).then_some(row)
}

/// The words up to a comment or to prose, and where that starts.
fn cell_words(text: &[u8], range: Range<usize>, expected: &Expected) -> (Vec<Range<usize>>, usize) {
    let mut words: Vec<Range<usize>> = Vec::new();
    let mut gap_start = range.start;
    for word in runs(text, range.clone(), |byte| !is_separator(byte)) {
        let gap = &text[std::mem::replace(&mut gap_start, word.end)..word.start];
        let ahead = &text[word.end..range.end.min(word.end + 100)];
        let is_skipped = match &text[word.clone()] {
            // The `+` that joins two strings is no blank.
            b"+" => {
                gap.contains(&b'"')
                    || gap.contains(&b'\'')
                    || words.is_empty() && ahead.contains(&b'"')
            }
            // An arrow may lead to a second grid.
            b"->" | b"=>" | b"-->" | b"==>" | [FOREIGN] => {
                let cells =
                    ahead.iter().filter(|&&byte| byte.is_ascii_digit() || byte == b'.').count();
                words.len() >= 3 && cells >= 9 && !ahead.iter().any(u8::is_ascii_alphabetic)
            }
            _ => false,
        };
        if is_skipped {
            continue;
        }
        let is_comment =
            gap.windows(2).any(|pair| pair == b"//") || b"#<=".contains(&text[word.start]);
        // A box of a big grid may hold nothing but letters, in lower case too.
        let is_box = (4..=5).contains(&word.len())
            && text[word.clone()].iter().all(u8::is_ascii_lowercase)
            && expected.size.is_none_or(|size| size > 9)
            && words.iter().all(|other| other.len() == word.len())
            && (gap.contains(&b'|') || ahead.trim_ascii_start().starts_with(b"|"));
        if is_comment || !(is_box || is_cells(&text[word.clone()], expected)) {
            return (words, word.start);
        }
        words.push(word);
    }
    (words, range.end)
}

fn add_cells(row: &mut Row, line: &Line, words: &[Range<usize>]) {
    let text = &line.plain[..];
    let (Some(first), Some(last)) = (words.first(), words.last()) else { return };
    let each_column = || words.iter().cloned().flatten();
    let spot_at = |column: usize| line.spot(column..column + 1);
    if is_compact(text, words, &row.bars) {
        row.columns = each_column().collect();
        row.spots = row.columns.iter().copied().map(spot_at).collect();
        let is_grouped = words.len() > 1 && words.iter().all(|word| word.len() == first.len());
        row.group = is_grouped.then_some(first.len());
        return;
    }
    row.spots = words.iter().map(|word| line.spot(word.clone())).collect();
    row.columns = words.iter().map(|word| word.start.midpoint(word.end)).collect();
    let is_tight = last.end - first.start <= 9 + row.bars.len();
    if is_tight && each_column().all(|column| is_given(&text[column])) {
        row.spread = each_column().map(|column| (spot_at(column), column)).collect();
    }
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
        let last = brackets[brackets.len() - 1].0;
        brackets.extend(find(&|column| column > last && text[column] == b']').last());
        return brackets;
    }
    Vec::new()
}

/// Whether a word could be one cell or a run of them, allowing for a slip.
fn is_cells(word: &[u8], expected: &Expected) -> bool {
    let is_usual = |byte: u8| {
        expected.is_digit(byte)
            || is_blank_mark(char::from(byte))
            || matches!(byte, b'x' | b'X' | b'O')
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
fn is_prose(text: &[u8], words: &[Range<usize>], expected: &Expected) -> bool {
    let is_letter = |byte: &&u8| {
        byte.is_ascii_alphabetic() && !b"xXO".contains(byte) && !expected.is_digit(**byte)
    };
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
fn is_compact(text: &[u8], words: &[Range<usize>], bars: &[(usize, usize)]) -> bool {
    let long = words.iter().map(|word| &text[word.clone()]).filter(|word| word.len() > 1);
    let long: Vec<&[u8]> = long.filter(|word| !is_null(word)).collect();
    let Some(middle) = long.get(long.len() / 2) else { return false };
    if long.iter().any(|word| matches!(word, [b'u', b'1'..=b'9'])) {
        return false;
    }
    if words.len() <= 3 {
        // Boxes this wide have room for numbers of two digits.
        let is_roomy = bars.windows(2).any(|pair| pair[1].0 - pair[0].0 > 9);
        return bars.len() < 5 && !is_roomy || middle.len() >= 3;
    }
    // One or two single characters may be labels, and one group may be wrong.
    let even = long.iter().filter(|word| word.len() == middle.len()).count();
    let is_grouped = !long.iter().all(|word| is_whole_float(word))
        && middle.len() >= 3
        && even >= 3
        && even + 2 >= words.len();
    let rises = |word: &&[u8]| word.is_sorted_by(|a, b| a < b) && word.iter().all(is_given);
    let is_whole_grid = bars.is_empty() && even == words.len() && even == middle.len();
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
