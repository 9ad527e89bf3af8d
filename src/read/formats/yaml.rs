//! YAML. Much plain text is valid YAML too, so only what has keys throughout is taken for it.

use std::collections::{HashMap, HashSet};

use saphyr_parser::{Event, Parser, ScalarStyle};

use crate::cells::GridReader;
use crate::io::input::{InputError, Intake, ReadOptions, limits};
use crate::io::pieces::Document;
use crate::partial_build::{Module, require};
use crate::read::tree::{self, Style, TreeReader};
use crate::read::value::{Kind, Quoting, Value};

pub(super) fn open<'a>(
    intake: &mut Intake<'a>,
    options: &ReadOptions,
) -> Result<Option<Document<'a>>, InputError> {
    if !looks_like_yaml(intake.whole_lines()) {
        return Ok(None);
    }
    require(Module::Medium)?;
    let Some(text) = super::settings_text(intake)? else { return Ok(None) };
    let reader = TreeReader::new("YAML", Style::Data, &GridReader::new(options));
    let root = |text: &str| {
        let is_prose = |it: &Value| it.is_scalar() && !it.span.is_empty();
        parse(text).filter(|roots| !roots.iter().any(is_prose)).map(tree::root)
    };
    let long = tree::parse_long(text.as_bytes(), &reader, |it| {
        Some((root(str::from_utf8(it).ok()?)?, true))
    });
    let Some(root) = long.or_else(|| root(text)) else { return Ok(None) };
    tree::document(reader, intake.take().into_vec("YAML")?, root, None).map(Some)
}

/// Whether each of the first lines at the margin has a key or an item, as in no other text.
fn looks_like_yaml(head: &[u8]) -> bool {
    const LONGEST_KEY: usize = 60;
    let key = |line: &[u8]| {
        let colon = line
            .windows(2)
            .position(|it| it == b": ")
            .or(line.strip_suffix(b":").map(<[u8]>::len))?;
        (colon < LONGEST_KEY && !line[..colon].iter().any(|byte| b"=(){}[];".contains(byte)))
            .then(|| line[..colon].to_vec())
    };
    let is_content = |line: &&[u8]| {
        !matches!(
            line.trim_ascii(),
            [] | [b'#' | b'%', ..] | [b'-', b'-', b'-', ..] | b"-" | b"..."
        )
    };
    let lines: Vec<_> =
        head.split(|&byte| byte == b'\n').map(<[u8]>::trim_ascii_end).filter(is_content).collect();
    let margin: Vec<_> = lines
        .iter()
        .filter(|line| !matches!(line[0], b' ' | b'\t' | b'-' | b']' | b'}'))
        .map(|line| key(line))
        .collect();
    // A lone label reads the same as free text, and labels that repeat are no mapping.
    let has_documents = memchr::memmem::find(head, b"\n---").is_some();
    let is_mapping = margin.iter().all(Option::is_some)
        && (has_documents || margin.iter().collect::<HashSet<_>>().len() == margin.len());
    lines.len() > 1 && key(lines[0].trim_ascii_start()).is_some() && is_mapping
}

/// A list or a mapping that is being read.
struct OpenCollection {
    start: usize,
    anchor: usize,
    is_mapping: bool,
    items: Vec<Value>,
}

/// The documents of a text, unless it is not YAML or repeats a key.
fn parse(text: &str) -> Option<Vec<Value>> {
    // The parser counts characters.
    let wide: Vec<usize> =
        if text.is_ascii() { Vec::new() } else { text.char_indices().map(|(at, _)| at).collect() };
    let offset = |index: usize| {
        if wide.is_empty() {
            index.min(text.len())
        } else {
            wide.get(index).copied().unwrap_or(text.len())
        }
    };
    let mut stack =
        vec![OpenCollection { start: 0, anchor: 0, is_mapping: false, items: Vec::new() }];
    let (mut anchors, mut copied) = (HashMap::<usize, Value>::new(), 0);
    for event in Parser::new_from_str(text) {
        let (event, place) = event.ok()?;
        let span = offset(place.start.index())..offset(place.end.index());
        let (value, anchor) = match event {
            Event::SequenceStart(anchor, _) | Event::MappingStart(anchor, _)
                if stack.len() <= limits::DEPTH =>
            {
                stack.push(OpenCollection {
                    start: span.start,
                    anchor,
                    is_mapping: matches!(event, Event::MappingStart(..)),
                    items: Vec::new(),
                });
                continue;
            }
            Event::SequenceStart(..) | Event::MappingStart(..) => return None,
            Event::SequenceEnd | Event::MappingEnd => {
                let OpenCollection { start, anchor, is_mapping, items } = stack.pop()?;
                (
                    Value::spanning(
                        start..start,
                        if is_mapping { keyed(items, text.as_bytes())? } else { items },
                    ),
                    anchor,
                )
            }
            Event::Scalar(scalar, style, anchor, _) => {
                let kind = match style {
                    ScalarStyle::Plain if scalar.is_empty() || scalar == "~" => {
                        Value::new(span.start..span.start, Kind::Word)
                    }
                    ScalarStyle::SingleQuoted | ScalarStyle::DoubleQuoted => {
                        Value::scalar(&scalar, span, text.as_bytes())
                    }
                    ScalarStyle::Plain if !scalar.contains(' ') => Value::new(span, Kind::Word),
                    // A writer folds a long line. Rows keep their lines, which folding would join.
                    ScalarStyle::Plain if is_folded(&text[span.clone()]) => {
                        Value::scalar(&scalar, span, text.as_bytes())
                    }
                    _ => Value::new(span, Kind::Text(Quoting::None)),
                };
                (kind, anchor)
            }
            Event::Alias(anchor) => (anchors.get(&anchor)?.clone(), 0),
            _ => continue,
        };
        // Aliases of aliases could fill any memory.
        if anchor > 0 || value.span.start < span_start(&stack) {
            copied += count(&value);
            (copied < limits::ITEMS / 10).then_some(())?;
        }
        anchors.extend((anchor > 0).then(|| (anchor, value.clone())));
        stack.last_mut()?.items.push(value);
    }
    stack.pop().map(|top| top.items)
}

fn is_folded(raw: &str) -> bool {
    const LONGEST_ROW: usize = 60;
    raw.find('\n').is_some_and(|end| end > LONGEST_ROW && !raw.contains('|'))
        && raw.lines().count() < 9
}

/// Where the item before the next one starts. Only an alias stands for text before that.
fn span_start(stack: &[OpenCollection]) -> usize {
    stack
        .last()
        .map_or(0, |open| open.start + 1)
        .max(stack.last().and_then(|it| it.items.last()).map_or(0, |it| it.span.start + 1))
}

fn count(value: &Value) -> usize {
    1 + value.items().iter().map(count).sum::<usize>()
}

/// Members from keys and values in turn. `<<` brings in those of another mapping.
fn keyed(items: Vec<Value>, text: &[u8]) -> Option<Vec<Value>> {
    let (mut items, mut members, mut merged, mut seen) =
        (items.into_iter(), Vec::new(), Vec::new(), HashSet::new());
    while let Some((key, value)) = items.next().zip(items.next()) {
        let name = key.text(text).into_owned();
        match seen.insert(name.clone()).then_some(name)? {
            name if name == "<<" => merged = value.into_items(),
            name => members.push(value.named(name)),
        }
    }
    members.extend(merged.into_iter().filter(|member| !seen.contains(member.name())));
    Some(members)
}
