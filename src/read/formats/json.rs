//! JSON and JSON Lines, with the grid at any key.

use crate::io::input::{InputError, InputFormat, Intake, Page, ReadOptions, limits};
use crate::io::pieces::{Decoder, Document, Ending, Output};
use crate::model::{Encoding, Places, Record};
use crate::read::table::SAMPLE_ROWS;
use crate::read::text::literal::{Fault, parse_json};
use crate::read::tree::{self, Search, Style};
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
    let is_run = |item: &Value| item.is_scalar() && item.span.len() > 27;
    let is_tuple = |item: &Value| {
        item.items().iter().any(|it| it.is_scalar() && it.span.len() >= 16)
            && item.items().len() < 9
    };
    let [list] = &values[..] else { return false };
    let first = list.items().first();
    is_sound
        && (!intake.is_whole()
            || options.answer_column.is_some()
            || first.is_some_and(|it| is_tuple(it) || is_run(it) && list.items().len() != 2))
}

fn document<'a>(intake: &mut Intake, options: &ReadOptions) -> Result<Document<'a>, InputError> {
    let text = intake.take().into_vec("a JSON document, unlike JSON Lines,")?;
    let (roots, fault) = parse_json(&text, 0..text.len());
    let fault = fault.map(|Fault { at, cause }| {
        let at = Page::new(&text[..], 1).position(at.min(text.trim_ascii_end().len()));
        InputError::new(format!(
            "the JSON breaks off at line {}, column {}: {cause}",
            at.line,
            at.column + 1
        ))
        .at_line(at.line)
    });
    tree::document(("JSON", Style::Json), text, roots, fault, options)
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
    let is_object = |line: &&[u8]| line.starts_with(b"{") && line.ends_with(b"}");
    let (all, objects) = (lines(&page.text).count(), lines(&page.text).filter(is_object).count());
    if options.format.is_none() && (objects * 2 < all || all == 1 && !intake.is_whole()) {
        return Ok(None);
    }
    let parsed = page
        .lines(0..page.text.len())
        .map(|line| parse_json(&page.text, line))
        .filter(|it| it.1.is_none());
    let roots: Vec<_> = parsed
        .flat_map(|(values, _)| values)
        .take(SAMPLE_ROWS)
        .map(|it| tree::pruned(&it))
        .collect();
    let only = roots.first().filter(|_| all == 1 && options.format.is_none()).cloned();
    let is_sound = roots.len() == 1;
    let search = Search::infer("JSON Lines", Style::Json, &page, roots, options)?;
    if all == 1
        && options.format.is_none()
        && !only.is_some_and(|it| is_sound && search.is_one_row(&page, it))
    {
        return Ok(None);
    }
    drop(page);
    let (description, opening) = (search.description(), search.opening());
    let mut document = Document::of_text(intake.take(), 0, JsonLines(search))?;
    document.header = Some(Vec::new());
    Ok(Some(document.described(description).opened_with(opening)))
}

struct JsonLines(Search);

impl Decoder for JsonLines {
    fn step(
        &self,
        page: &Page,
        at: usize,
        _: Ending,
        out: &mut Output,
    ) -> Result<Option<usize>, InputError> {
        let (line, before) = (at..page.line_end(at), out.parts.len());
        let (values, fault) = parse_json(&page.text, line.clone());
        let has_values = !values.is_empty();
        for value in
            values.into_iter().filter(|value| value.as_list().is_none_or(|list| list.is_closed))
        {
            self.0.read_root(page, value, Some(line.clone()), out)?;
        }
        if let Some(Fault { at, cause }) = fault {
            let end = line.start + page.text[line.clone()].trim_ascii_end().len();
            let at = at.min(end.saturating_sub(1)).max(line.start);
            let source = page.source(line.clone(), Places::Whole(at..end.min(at + 1).max(at)));
            out.record(Record::new(
                source,
                Err(format!("this line is not valid JSON: {cause}").into()),
            ));
        } else if out.parts.len() == before
            && (has_values || page.text[line.clone()].starts_with(b"#N/A"))
        {
            out.pass_over(page.whole(line));
        }
        Ok(Some(page.next_line(at)))
    }

    fn encoding(&self) -> Option<Encoding> {
        self.0.encoding()
    }
}
