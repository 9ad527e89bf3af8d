//! A long JSON list whose items start on lines of their own. It is read as it comes, like JSON Lines.

use std::sync::Arc;

use super::json::broken_off;
use crate::cells::GridReader;
use crate::io::input::{InputError, Intake, Page, ReadOptions};
use crate::io::pieces::{Decoder, Document, Doubt, Ending, Output, Part};
use crate::model::{Encoding, Source};
use crate::partial_build::{Module, require};
use crate::read::ledger;
use crate::read::table::SAMPLE_ROWS;
use crate::read::text::literal::{SyntaxFault, parse_items};
use crate::read::tree::{Siblings, Style, TreeReader};
use crate::read::value::Value;

/// Fewer items in the head say too little about the rest.
const FEWEST_ITEMS: usize = 8;

struct JsonList {
    reader: TreeReader,
    siblings: Arc<Siblings>,
}

pub(super) fn open<'a>(
    intake: &mut Intake<'a>,
    options: &ReadOptions,
) -> Result<Option<Document<'a>>, InputError> {
    let page = Page::new(intake.whole_lines(), 1);
    let top = page.next_line(0);
    if intake.is_whole() || page.text[..top].trim_ascii() != b"[" {
        return Ok(None);
    }
    require(Module::Medium)?;
    let (mut sample, mut at) = (Vec::new(), top);
    while sample.len() < SAMPLE_ROWS
        && let Ok(Some((items, end))) = next_items(&page, at, Ending::Later)
    {
        sample.extend(items.into_items());
        at = end;
    }
    if sample.len() < FEWEST_ITEMS || !sample.iter().all(Value::is_object) {
        return Ok(None);
    }
    let reader = TreeReader::new("JSON", Style::Data, &GridReader::new(options));
    let siblings = reader.siblings(&page, &sample)?;
    let Some(description) = siblings.table().and(siblings.description(&reader)) else {
        return Ok(None);
    };
    drop(page);
    let mut opening = Output::default();
    opening.parts.push(Part::Doubt(Doubt::InList(true), Source::Memory));
    let document = Document::of_text(intake.take(), top, JsonList { reader, siblings })?;
    Ok(Some(document.described(description).opened_with(opening)))
}

/// The items from `at` to the first line that ends one, and where the next line starts.
fn next_items(
    page: &Page,
    at: usize,
    ending: Ending,
) -> Result<Option<(Value, usize)>, InputError> {
    let indent =
        |start: usize| page.text[start..].iter().take_while(|byte| b" \t".contains(byte)).count();
    let (own, mut tried) = (indent(at), 0);
    for line in page.lines(at..page.text.len()) {
        let end = page.next_line(line.end);
        let is_last = end == page.text.len() && ending == Ending::Here;
        let may_end = indent(line.start) <= own && page.text[line].trim_ascii_end().ends_with(b",");
        // Where the indentation misleads, each try is twice as long as the last.
        if !is_last && (!may_end || end - at < 2 * tried) {
            continue;
        }
        let (items, fault) = parse_items(&page.text, at..end);
        let is_closed = |value: &Value| value.as_list().is_none_or(|list| list.is_closed);
        let fault = fault.or_else(|| {
            let has_more =
                is_closed(&items) && !page.text[items.span.end..end].trim_ascii().is_empty();
            has_more.then(|| SyntaxFault {
                at: items.span.end,
                cause: "more follows the list".to_owned(),
            })
        });
        match fault {
            Some(fault) => return Err(broken_off(page, fault)),
            None if is_last || items.items().last().is_none_or(is_closed) => {
                return Ok(Some((items, end)));
            }
            None => tried = end - at,
        }
    }
    Ok(None)
}

impl Decoder for JsonList {
    fn step(
        &self,
        page: &Page,
        at: usize,
        ending: Ending,
        out: &mut Output,
    ) -> Result<Option<usize>, InputError> {
        let Some((items, end)) = next_items(page, at, ending)? else { return Ok(None) };
        let is_closed = items.as_list().is_some_and(|list| list.is_closed);
        for item in items.into_items() {
            self.reader.read(page, item, self.siblings.clone(), None, out)?;
        }
        out.parts.extend(is_closed.then_some(Part::Doubt(Doubt::InList(false), Source::Memory)));
        Ok(Some(end))
    }

    fn encoding(&self) -> Option<Encoding> {
        self.siblings.encoding()
    }

    fn is_harmless(&self, text: &[u8]) -> bool {
        self.siblings.table().is_some_and(|table| ledger::is_harmless(text, &table.expected))
    }
}
