//! JSON and JSON Lines, with the grid at any key.

use std::sync::Arc;

use crate::cells::GridReader;
use crate::io::input::{InputError, InputFormat, Intake, Page, ReadOptions, limits};
use crate::io::pieces::{Decoder, Document, Ending, Output};
use crate::model::{Encoding, Places, Record};
use crate::read::ledger;
use crate::read::shape::{Expected, FEWEST_CELLS, LONGER_THAN_A_ROW};
use crate::read::table::SAMPLE_ROWS;
use crate::read::text::literal::{SyntaxFault, parse_json};
use crate::read::tree::{self, Siblings, Style, TreeReader};
use crate::read::value::Value;

pub(super) fn open<'a>(
    intake: &mut Intake<'a>,
    options: &ReadOptions,
) -> Result<Option<Document<'a>>, InputError> {
    let head = intake.head();
    let is_list = lines(head).next().is_some_and(|line| line.starts_with(b"["));
    let starts_with_object = starts_with_object(head);
    let has_objects =
        starts_with_object || lines(head).take(3).any(|line| line.starts_with(b"{\""));
    let is_document = match options.format {
        Some(format) => format == InputFormat::Json,
        None if !has_objects => {
            if let Some(document) =
                has_tuple_lines(head).then(|| json_lines(intake, options)).transpose()?.flatten()
            {
                return Ok(Some(document));
            }
            return (is_list && is_table(intake, options))
                .then(|| document(intake, options))
                .transpose();
        }
        None => is_list,
    };
    if !is_document && let Some(document) = json_lines(intake, options)? {
        return Ok(Some(document));
    }
    (starts_with_object || options.format.is_some()).then(|| document(intake, options)).transpose()
}

/// The lines that are not empty, a comment or a fence.
fn lines(text: &[u8]) -> impl Iterator<Item = &[u8]> {
    let is_remark = |line: &[u8]| {
        matches!(line, [] | [b'#', ..] | [b'/', b'/' | b'*', ..] | [b'`', b'`', b'`', ..])
    };
    text.split(|&byte| byte == b'\n').map(<[u8]>::trim_ascii).filter(move |line| !is_remark(line))
}

/// Tells `{"grid":` from the `{1, 2` of C.
fn starts_with_object(text: &[u8]) -> bool {
    let start: Vec<u8> = lines(text)
        .flatten()
        .copied()
        .filter(|byte| !byte.is_ascii_whitespace())
        .take(400)
        .collect();
    let Some(rest) =
        start[start.iter().take_while(|&&byte| byte == b'[').count()..].strip_prefix(b"{")
    else {
        return false;
    };
    let key = match rest {
        [quote @ (b'"' | b'\''), key @ ..] => memchr::memchr(*quote, key).map(|length| length + 2),
        _ => rest.iter().position(|byte| !byte.is_ascii_alphanumeric() && *byte != b'_'),
    };
    key.is_some_and(|length| length > 0 && rest.get(length) == Some(&b':'))
}

/// Whether the first lines are each a list with a whole grid in a string: `[7, "53..7…"]`.
fn has_tuple_lines(text: &[u8]) -> bool {
    let has_run = |line: &[u8]| {
        line.split(|&byte| byte == b'"').skip(1).step_by(2).any(|it| it.len() >= LONGER_THAN_A_ROW)
    };
    let is_tuple = |line: &&[u8]| line.starts_with(b"[") && line.ends_with(b"]") && has_run(line);
    lines(text).take(3).filter(is_tuple).count() > 1
}

/// Whether a list with no objects is a table or a long list of grids. Free text reads the others.
fn is_table(intake: &Intake, options: &ReadOptions) -> bool {
    let text = if intake.is_whole() {
        intake.head()
    } else {
        &intake.head()[..limits::HEAD.min(intake.head().len())]
    };
    let first_line = lines(text).next().unwrap_or_default();
    if !intake.is_whole() && first_line.len() < 4096 && first_line.ends_with(b"]") {
        return false;
    }
    let (values, fault) = parse_json(text, 0..text.len());
    let is_sound = fault.is_none_or(|fault| fault.at == text.len());
    let is_run = |item: &Value| item.is_scalar() && item.span.len() >= LONGER_THAN_A_ROW;
    let is_tuple = |item: &Value| {
        item.items().iter().any(|it| it.is_scalar() && it.span.len() >= FEWEST_CELLS)
            && item.items().len() < 9
    };
    let [list] = &values[..] else { return false };
    let first = list.items().first();
    is_sound
        && (!intake.is_whole()
            || options.answer_column.is_some()
            || first.is_some_and(|it| is_tuple(it) || is_run(it) && list.items().len() != 2))
}

pub(super) fn broken_off(page: &Page, SyntaxFault { at, cause }: SyntaxFault) -> InputError {
    let at = page.position(at.min(page.text.trim_ascii_end().len()));
    let (line, column) = (at.line, at.column + 1);
    InputError::new(format!("the JSON breaks off at line {line}, column {column}: {cause}"))
        .at_line(line)
}

fn document<'a>(
    intake: &mut Intake<'a>,
    options: &ReadOptions,
) -> Result<Document<'a>, InputError> {
    if let Some(document) = super::json_list::open(intake, options)? {
        return Ok(document);
    }
    let text = intake.take().into_vec("a JSON document, unlike JSON Lines,")?;
    let reader = TreeReader::new("JSON", Style::Data, &GridReader::new(options));
    let parse = |text: &[u8]| {
        let (values, fault) = parse_json(text, 0..text.len());
        (tree::root(values), fault)
    };
    let long =
        tree::parse_long(&text, &reader, |it| Some(parse(it)).map(|it| (it.0, it.1.is_none())));
    let (root, fault) = long.map_or_else(|| parse(&text), |root| (root, None));
    let fault = fault.map(|fault| broken_off(&Page::new(&text[..], 1), fault));
    tree::document(reader, text, root, fault)
}

fn json_lines<'a>(
    intake: &mut Intake<'a>,
    options: &ReadOptions,
) -> Result<Option<Document<'a>>, InputError> {
    for (length, wanted) in [(limits::SAMPLE, SAMPLE_ROWS), (2 * limits::ROW, 1)] {
        if memchr::memchr_iter(b'\n', intake.head()).nth(wanted).is_none() {
            intake.look_ahead(length)?;
        }
    }
    let page = Page::new(intake.whole_lines(), 1);
    let is_object = |line: &&[u8]| matches!(line, [b'{', .., b'}'] | [b'[', .., b']']);
    let (all, objects) = (lines(&page.text).count(), lines(&page.text).filter(is_object).count());
    if options.format.is_none() && (objects * 2 < all || all == 1 && !intake.is_whole()) {
        return Ok(None);
    }
    let parsed = page
        .lines(0..page.text.len())
        .map(|line| parse_json(&page.text, line))
        .filter(|it| it.1.is_none());
    let roots: Vec<_> = parsed.flat_map(|(values, _)| values).take(SAMPLE_ROWS).collect();
    let reader = TreeReader::new("JSON Lines", Style::Data, &GridReader::new(options));
    let is_one_row = || matches!(&roots[..], [only] if reader.is_one_row(&page, only.clone()));
    if all == 1 && options.format.is_none() && !is_one_row() {
        return Ok(None);
    }
    let siblings = match roots.len() {
        1 if all == 1 => reader.alone(&roots)?,
        _ => reader.siblings(&page, &roots)?,
    };
    drop(page);
    let description = siblings.description(&reader);
    let mut document = Document::of_text(intake.take(), 0, JsonLines { reader, siblings })?;
    document.description = description.map(Into::into);
    document.header = Some(Vec::new());
    Ok(Some(document))
}

struct JsonLines {
    reader: TreeReader,
    siblings: Arc<Siblings>,
}

impl Decoder for JsonLines {
    fn step(
        &self,
        page: &Page,
        at: usize,
        _: Ending,
        out: &mut Output,
    ) -> Result<Option<usize>, InputError> {
        let line = at..page.line_end(at);
        let (values, fault) = parse_json(&page.text, line.clone());
        let has_values = !values.is_empty();
        for value in
            values.into_iter().filter(|value| value.as_list().is_none_or(|list| list.is_closed))
        {
            self.reader.read(page, value, self.siblings.clone(), Some(&line), out)?;
        }
        if let Some(SyntaxFault { at, cause }) = fault {
            let end = line.start + page.text[line.clone()].trim_ascii_end().len();
            let at = at.min(end.saturating_sub(1)).max(line.start);
            let source = page.source(line.clone(), Places::Whole(at..end.min(at + 1).max(at)));
            out.record(Record::new(
                source,
                Err(format!("this line is not valid JSON: {cause}").into()),
            ));
        } else if !has_values {
            let (text, expected) = (&page.text[line.clone()], Expected::default());
            let lost =
                || Record::new(page.whole(line.clone()), Err("this line is not valid JSON".into()));
            ledger::enter(
                ledger::owner(text, ledger::LinePosition::Between, &expected),
                || page.whole(line.clone()),
                lost,
                out,
            );
        }
        Ok(Some(page.next_line(at)))
    }

    fn encoding(&self) -> Option<Encoding> {
        self.siblings.encoding()
    }

    fn is_harmless(&self, text: &[u8]) -> bool {
        self.siblings.table().is_some_and(|table| ledger::is_harmless(text, &table.expected))
    }
}
