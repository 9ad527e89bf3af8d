//! What may stand before a grid or row on its line: comment marks, prompts and labels.

use super::line::FOREIGN;

/// [`markup`](super::markup) turns the words of other scripts into the first of these.
const ROW_WORDS: [&str; 10] =
    ["row", "line", "zeile", "reihe", "ligne", "fila", "riga", "linha", "rij", "wiersz"];

/// The part of a line before its content.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Margin {
    pub length: usize,
    pub is_comment: bool,
}

pub(crate) fn spaces(text: &[u8]) -> usize {
    text.iter().take_while(|byte| byte.is_ascii_whitespace()).count()
}

/// Indentation, and the marks of comments, quotations and prompts.
pub(crate) fn margin(line: &[u8]) -> Margin {
    let mut margin = Margin::default();
    loop {
        margin.length += spaces(&line[margin.length..]);
        let rest = &line[margin.length..];
        let next_after = |mark: usize| rest.get(mark + spaces(&rest[mark..]));
        let (mark, is_comment) = match rest {
            [b'/', b'/', b'!', ..] | [b'/', b'*', b'*', ..] => (3, true),
            [b'/', b'/', b'/', ..] => (3, true),
            [b'/', b'/' | b'*', ..] => (2, true),
            [b'%', b'w' | b'i', b'[' | b'(', ..] => return margin,
            [b'#' | b';' | b'%', ..] => (1, true),
            [b'>', ..] => (1, false),
            // Elsewhere these marks may be blanks.
            [b'*', b' ', ..] if next_after(1).is_some_and(|next| b"|[,{".contains(next)) => {
                (1, false)
            }
            [b'-', b'-', b' ', ..] if next_after(2).is_some_and(|next| b"|[".contains(next)) => {
                (2, false)
            }
            [b'.', b'.', b'.', b' ', ..]
                if next_after(3).is_some_and(|next| b"[(])".contains(next)) =>
            {
                (3, false)
            }
            _ => return margin,
        };
        margin.length += mark;
        margin.is_comment |= is_comment;
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Label {
    /// `Row 3:`, `r3`, `3.`, `C:`, or an assignment of a string.
    Row,
    /// `Answer:`, `Puzzle 3:`. What follows may be the first row of a block.
    Grid,
    /// `Seed:`, `Column 3:`. What follows is no row of a block.
    Other,
}

/// The label that `text` starts with, and its length.
pub(crate) fn label(text: &[u8]) -> Option<(Label, usize)> {
    let head = &text[..text.len().min(48)];
    let count = |from: usize, belongs: fn(&u8) -> bool| {
        from + head[from..].iter().take_while(|byte| belongs(byte)).count()
    };
    let bullet = match head {
        [b'-' | b'*' | b'.', b' ', b'R' | b'r', next, ..] if *next != b' ' => 2,
        _ => 0,
    };
    let name_end = count(bullet, u8::is_ascii_alphabetic);
    let name = &head[bullet..name_end];
    let is_row_word = ROW_WORDS.iter().any(|word| name.eq_ignore_ascii_case(word.as_bytes()));
    let number_start =
        if is_row_word { count(name_end, |b| b" _#[".contains(b)) } else { name_end };
    let number_end = match count(number_start, u8::is_ascii_digit) {
        end if end == number_start && is_row_word && number_start > name_end => {
            count(end, u8::is_ascii_uppercase)
        }
        end => end,
    };
    let is_numbered = (1..=2).contains(&(number_end - number_start));
    let after = &head[number_end..];
    if is_numbered && (is_row_word || name.eq_ignore_ascii_case(b"r")) {
        let is_ended = after.first().is_none_or(|byte| b" \t:=|])".contains(byte));
        if is_ended {
            let marks = count(number_end, |byte| b" ])".contains(byte));
            let has_sign =
                head.get(marks).is_some_and(|&byte| matches!(byte, b':' | b'=' | FOREIGN));
            return Some((Label::Row, if has_sign { marks + 1 } else { number_end }));
        }
    }
    let is_index = name.is_empty() && is_numbered || name.len() == 1 && number_end == name_end;
    if is_index {
        let next_word = after.get(2..).unwrap_or_default().split(|&byte| byte == b' ').next();
        let is_list_item = next_word.is_some_and(|word| word.len() != 2 || word[1] == b',');
        match after {
            [b')', ..] => return Some((Label::Row, number_end + 1)),
            [b':', rest @ ..] if !rest.contains(&b':') => {
                return Some((Label::Row, number_end + 1));
            }
            [b'.', b' ', ..] if is_list_item && name.is_empty() => {
                return Some((Label::Row, number_end + 1));
            }
            _ => {}
        }
    }
    if let Some(quote) = opening_quote(text) {
        return Some((Label::Row, quote));
    }
    let sign = head.iter().position(|byte| b":=".contains(byte))?;
    let is_word = |pair: &[u8]| pair[0].is_ascii_alphabetic() && pair[1].is_ascii_lowercase();
    let is_named = head[..sign].windows(2).any(is_word)
        || number_end == sign && !name.is_empty()
        || !name.is_empty() && head[name_end..sign] == *b" ";
    let starts_as_name = head[0].is_ascii_alphabetic() || head[0] == b'"' || !head[0].is_ascii();
    let opens_string = head[sign + 1..].iter().take(8).any(|byte| b"\"'`".contains(byte));
    let mut words = head[..sign].rsplit(|byte| !byte.is_ascii_alphabetic());
    let last_word = words.find(|word| !word.is_empty()).unwrap_or_default();
    let is_grid_word = [
        "answer",
        "solution",
        "puzzle",
        "grid",
        "board",
        "sudoku",
        "input",
        "output",
        "is",
        "user",
        "assistant",
        "question",
    ]
    .iter()
    .any(|word| last_word.eq_ignore_ascii_case(word.as_bytes()));
    // `Second row:`
    let is_ordinal = last_word.eq_ignore_ascii_case(b"row") && head[sign] == b':';
    let kind = match (opens_string || is_ordinal, is_grid_word) {
        (true, _) => Label::Row,
        (_, true) => Label::Grid,
        _ => Label::Other,
    };
    (is_named && starts_as_name).then_some((kind, sign + 1))
}

/// Where the string starts in `rows.add("` or `const GRID: &str = "`.
fn opening_quote(text: &[u8]) -> Option<usize> {
    const LONGEST_CODE: usize = 80;
    let quote = memchr::memchr2(b'"', b'\'', &text[..text.len().min(LONGEST_CODE)])?;
    let is_name = |name: &[u8]| {
        name.len() > 1 && name.iter().all(|it| it.is_ascii_alphabetic() || b"_.!".contains(it))
    };
    let code = text[..quote].trim_ascii_end();
    (code.strip_suffix(b"(").is_some_and(is_name)
        || code.ends_with(b"=") && assigned_name(code).is_some())
    .then_some(quote)
}

/// `row3`, `r3`, `easyRow3`
fn is_row_name(name: &str) -> bool {
    let stem = name.trim_end_matches(|char: char| char.is_ascii_digit()).to_ascii_lowercase();
    let is_numbered = stem.len() < name.len();
    let stem = stem.trim_end_matches('_');
    is_numbered && (stem == "r" || stem.ends_with("row") || stem.ends_with("line"))
}

/// What comes before a list.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Lead {
    Nothing,
    RowLabel,
    /// `grid =`
    Assignment,
    /// `Some`, `np.array`
    Name,
    Prose,
}

impl Lead {
    /// For an outermost list, from the text since the start of the line or the last list.
    pub(crate) fn of(text: &[u8]) -> Self {
        let is_filler = |byte: &u8| b" \t,;-*.`\"'|".contains(byte);
        let text = &text[text.iter().take_while(|byte| is_filler(byte)).count()..];
        match label(text) {
            _ if text.is_empty() => Self::Nothing,
            Some((Label::Row, length)) if text[length..].iter().all(is_filler) => Self::RowLabel,
            _ if assigned_name(text).is_some_and(is_row_name) => Self::RowLabel,
            // `grid[3] =`, `C =`, `3 =>`
            _ if matches!(
                text.trim_ascii_end(),
                [b'='] | [b'A'..=b'Y', b' ', b'='] | [b'0'..=b'9', .., b'=', b'>']
            ) =>
            {
                Self::RowLabel
            }
            _ if text.trim_ascii_end().ends_with(b"=") => Self::Assignment,
            _ if text.iter().all(|byte| byte.is_ascii_alphanumeric() || b"_.!".contains(byte)) => {
                Self::Name
            }
            _ => Self::Prose,
        }
    }
}

/// The variable that the text before a value assigns it to: `puzzle` in `int puzzle[9][9] =`.
pub(crate) fn assigned_name(before: &[u8]) -> Option<&str> {
    let before = &before[before.len().saturating_sub(200)..];
    let sign = before.iter().rposition(|&byte| byte == b'=')?;
    let is_filler =
        |byte: &u8| byte.is_ascii_alphanumeric() || b" \t\"'`_.:!<>[](&@$".contains(byte);
    let is_comparison = before[..sign].last().is_some_and(|byte| b"=!<>".contains(byte))
        && !before[..sign].ends_with(b">>");
    if is_comparison || !before[sign + 1..].iter().all(is_filler) {
        return None;
    }
    let target = before[..sign].strip_suffix(b":").unwrap_or(&before[..sign]);
    // A type may come before the name, or after a colon.
    let target = target.split(|&byte| byte == b':').next()?;
    let is_name = |byte: &u8| byte.is_ascii_alphanumeric() || *byte == b'_';
    let mut words = target.rsplit(|byte| !is_name(byte));
    let name = words.find(|word| word.first().is_some_and(|first| !first.is_ascii_digit()))?;
    str::from_utf8(name).ok()
}
