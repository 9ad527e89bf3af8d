//! Markup that may wrap a grid's cells: colour escapes, Markdown, HTML, LaTeX and braces.

use std::ops::Range;

/// How far to look for the end of a piece of markup.
const REACH: usize = 64;

pub(super) struct Markup {
    pub length: usize,
    pub replacement: &'static [u8],
    /// The start and length of a closing part further on, which is removed too.
    pub closer: Option<(usize, usize)>,
}

fn replace(length: usize, replacement: &'static [u8]) -> Option<Markup> {
    Some(Markup { length, replacement, closer: None })
}

pub(super) fn may_start(byte: u8) -> bool {
    matches!(byte, b'\x1b' | b'*' | b'&' | b'<' | b'\\' | b'{')
}

/// The markup that starts at this index of a line.
pub(super) fn at(line: &[u8], index: usize) -> Option<Markup> {
    let rest = &line[index..line.len().min(index + REACH)];
    match rest {
        [b'\x1b', b'[', codes @ ..] => {
            replace(3 + codes.iter().position(u8::is_ascii_alphabetic)?, b"")
        }
        [b'\x1b', b'(', b'B', ..] => replace(3, b""),
        [b'*', b'*', ..] => bold(line, index, rest),
        [b'&', ..] if rest.starts_with(b"&nbsp;") => replace(6, b" "),
        [b'<', ..] => tag(rest),
        [b'{', b'1'..=b'9', ..] => candidates(line, index, rest),
        [b'\\', b'\\', after @ ..] => replace(2 + extra_height(after), b" / "),
        [b'\\', b'[' | b']' | b'(' | b')' | b',' | b';', ..] => replace(2, b" "),
        [b'\\', b'_' | b'*' | b'.' | b'-' | b'|' | b'+', ..] => replace(1, b""),
        [b'\\', ..] => command(index, rest),
        // These bytes start Cyrillic, Chinese and Korean letters.
        [b'1'..=b'9', 0xE8..=0xED, ..] | [0xD0 | 0xD1 | 0xE7 | 0xE8, ..] => {
            row_label(line, index, rest)
        }
        _ => None,
    }
}

/// The length of the `[2pt]` that may follow LaTeX's end of a row.
fn extra_height(after: &[u8]) -> usize {
    let end = after.iter().position(|&byte| byte == b']').filter(|_| after.starts_with(b"["));
    end.filter(|&end| after[end - 1].is_ascii_lowercase()).map_or(0, |end| end + 1)
}

/// "Row 3:" in Chinese, Japanese, Korean, Russian or Ukrainian.
fn row_label(line: &[u8], index: usize, rest: &[u8]) -> Option<Markup> {
    const BEFORE: [&str; 8] = ["第", "行", "Строка", "строка", "Ряд", "ряд", "Рядок", "рядок"];
    const AFTER: [&str; 4] = ["行目", "行", "행", "번째 행"];
    let text = rest.utf8_chunks().next()?.valid();
    let (label, colon) =
        text.match_indices([':', '：']).next().map(|(at, it)| (&text[..at], it))?;
    let numbered = BEFORE.iter().filter_map(|it| label.strip_prefix(it)).chain([label]);
    let is_number = |text: &str| {
        let (number, is_digit) = (text.trim(), |it| "0123456789一二三四五六七八九十".contains(it));
        (1..=2).contains(&number.chars().count()) && number.chars().all(is_digit)
    };
    let mut numbers = numbered.flat_map(|it| {
        let whole = Some(it).filter(|it| it.len() < label.len() && !label.starts_with('第'));
        AFTER.iter().filter_map(|after| it.trim_end().strip_suffix(after)).chain(whole)
    });
    let starts_word = !line[..index].last().is_some_and(u8::is_ascii_digit);
    // Which row it is does not matter, since rows count by their order.
    replace(label.len() + colon.len(), b"row 1: ").filter(|_| starts_word && numbers.any(is_number))
}

/// The `{49}` of `185{49}2637`, which is a blank with its candidates.
fn candidates(line: &[u8], index: usize, rest: &[u8]) -> Option<Markup> {
    let length = rest[1..].iter().take_while(|byte| byte.is_ascii_digit()).count();
    let is_among_cells = matches!(line[..index], [.., b'1'..=b'9' | b'}'])
        || matches!(rest.get(length + 2), Some(b'1'..=b'9' | b'{'));
    let is_rising = rest[1..=length].is_sorted_by(|one, next| one < next);
    replace(length + 2, b".")
        .filter(|_| rest.get(length + 1) == Some(&b'}') && is_rising && is_among_cells)
}

/// `**5**`, `**Row 1:**` or `**1 2 3 4**`, standing apart. Elsewhere stars are blanks.
fn bold(line: &[u8], index: usize, rest: &[u8]) -> Option<Markup> {
    let length = rest[2..].iter().position(|&byte| byte == b'*')?;
    let (content, end) = (&rest[2..2 + length], index + length + 4);
    let is_gap = |byte: Option<&u8>| byte.is_none_or(|byte| b" \t|,:[]".contains(byte));
    let stands_apart =
        is_gap(index.checked_sub(1).map(|before| &line[before])) && is_gap(line.get(end));
    let is_cell = (1..=2).contains(&length)
        && line.len() > length + 8
        && content.iter().all(u8::is_ascii_alphanumeric);
    let is_label = matches!(content, [b'A'..=b'Z', b'a'..=b'z', b'a'..=b'z', ..]);
    // Stars for blanks are never on both sides of a space between two digits.
    let is_several = content.contains(&b' ')
        && [content.first(), content.last()]
            .iter()
            .all(|it| it.is_some_and(u8::is_ascii_alphanumeric))
        && content.split(|byte| b" |,".contains(byte)).all(|word| word.len() <= 1);
    let is_row = is_several || length >= 9 && content.contains(&b' ') && line.len() == end;
    let is_cell = is_cell && !is_among_boxes(line, index..end);
    let is_closed = rest[2 + length..].starts_with(b"**");
    (is_closed && stands_apart && (is_cell || is_label || is_row)).then_some(Markup {
        length: 2,
        replacement: b"",
        closer: Some((end - 2, 2)),
    })
}

/// Whether a neighbouring word is as long and is not bold, as the boxes of a big grid are.
fn is_among_boxes(line: &[u8], word: Range<usize>) -> bool {
    let near = &line[word.start.saturating_sub(REACH / 2)..line.len().min(word.end + REACH / 2)];
    near.split(|byte| b" |".contains(byte)).any(|other| {
        other.len() == word.len()
            && !other.starts_with(b"**")
            && !other.ends_with(b"**")
            && !other.contains(&b',')
    })
}

/// A tag with no attributes, or a model's `<|token|>`. Table cells become bars.
fn tag(rest: &[u8]) -> Option<Markup> {
    let end = rest.iter().position(|&byte| byte == b'>')?;
    let name = &rest[1..end];
    if name == b"td" || name.starts_with(b"td ") || name == b"/tr" {
        return replace(end + 1, b"|");
    }
    let is_name = name.iter().all(|byte| byte.is_ascii_alphabetic() || b"/|_".contains(byte));
    replace(end + 1, b" ").filter(|_| is_name && !name.is_empty() && name != b"NA")
}

/// A LaTeX command, or a string's `\n`, which like LaTeX's `\\` ends a row.
fn command(index: usize, rest: &[u8]) -> Option<Markup> {
    let name = &rest[1..1 + rest[1..].iter().take_while(|b| b.is_ascii_alphabetic()).count()];
    let group_end = |start: usize| {
        let group = rest.get(start..).filter(|group| group.starts_with(b"{"))?;
        Some(start + 1 + group.iter().position(|&byte| byte == b'}')?)
    };
    let after_name = 1 + name.len();
    match name {
        [b'n', ..] => replace(2, b" / "),
        b"hline" | b"quad" | b"qquad" | b"left" | b"right" | b"bf" | b"toprule" | b"midrule"
        | b"bottomrule" => replace(after_name, b" "),
        b"color" | b"textcolor" if group_end(after_name).and_then(group_end).is_some() => {
            let content = group_end(after_name)?;
            let closer = Some((index + group_end(content)? - 1, 1));
            Some(Markup { length: content + 1, replacement: b" ", closer })
        }
        b"cdot" => replace(after_name, b"."),
        b"begin" | b"end" | b"cline" | b"color" | b"textcolor" | b"cellcolor" | b"rowcolor"
        | b"hspace" | b"phantom" => {
            let first = group_end(after_name)?;
            replace(if name == b"begin" { group_end(first).unwrap_or(first) } else { first }, b" ")
        }
        b"textbf" | b"mathbf" | b"text" | b"texttt" | b"boxed" | b"underline" | b"bm"
        | b"boldsymbol" | b"textit" | b"mathit" | b"mathrm" | b"mathtt" | b"fbox" => {
            let closer = group_end(after_name).map(|end| (index + end - 1, 1));
            let has_group = rest.get(after_name) == Some(&b'{');
            let closer = closer.filter(|_| has_group);
            Some(Markup { length: after_name + usize::from(has_group), replacement: b" ", closer })
        }
        _ => None,
    }
}
