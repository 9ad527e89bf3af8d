//! YAML. Much plain text is valid YAML too, so only what has a mapping's structure is taken for it.

use std::collections::{HashMap, HashSet};

use saphyr_parser::{Event, Parser, ScalarStyle};

use crate::io::input::{InputError, Intake, ReadOptions, limits};
use crate::io::pieces::Document;
use crate::read::table::names::{self, Hint};
use crate::read::tree::{self, Style};
use crate::read::value::{Kind, Quoting, Value};

pub(super) fn open<'a>(
    intake: &mut Intake<'a>,
    options: &ReadOptions,
) -> Result<Option<Document<'a>>, InputError> {
    if !looks_like_yaml(intake.whole_lines()) {
        return Ok(None);
    }
    let Some(text) = super::settings_text(intake)? else { return Ok(None) };
    let holds_grid = |roots: &Vec<Value>| {
        roots.iter().any(|root| tree::holds_grid(text.as_bytes(), root, options))
    };
    let roots = parse(text).filter(holds_grid);
    roots
        .map(|roots| tree::document(("YAML", Style::Settings), text.into(), roots, None, options))
        .transpose()
}

/// Whether it starts with a key, and has keys within others, a list under a key, or an answer's key.
fn looks_like_yaml(head: &[u8]) -> bool {
    let key = |line: &[u8]| {
        let line = line.trim_ascii();
        let (name, rest) =
            str::from_utf8(line.strip_prefix(b"- ").unwrap_or(line)).ok()?.split_once(':')?;
        let is_name =
            name.len() < 40 && name.chars().all(|it| it.is_alphanumeric() || " _-\"'".contains(it));
        (is_name && (rest.is_empty() || rest.starts_with(' '))).then(|| name.to_owned())
    };
    let is_content =
        |line: &&[u8]| !matches!(line.trim_ascii(), [] | [b'#' | b'%', ..] | b"---" | b"-");
    let lines: Vec<_> = head.split(|&byte| byte == b'\n').take(400).filter(is_content).collect();
    let is_telling = |line: &&[u8]| match key(line) {
        Some(name) => {
            matches!(line[0], b' ' | b'-')
                || name == name.to_lowercase() && names::sure_hint(&name) == Some(Hint::Answer)
        }
        None => line.trim_ascii_start().starts_with(b"- ") && line.len() > 20,
    };
    lines.first().is_some_and(|line| key(line).is_some()) && lines.iter().any(is_telling)
}

/// A list or a mapping that is being read.
struct Open {
    start: usize,
    anchor: usize,
    is_mapping: bool,
    items: Vec<Value>,
}

/// The documents of a text, unless it is not YAML or repeats a key.
fn parse(text: &str) -> Option<Vec<Value>> {
    // The parser counts characters.
    let wide: Vec<usize> =
        text.char_indices().filter(|_| !text.is_ascii()).map(|(at, _)| at).collect();
    let offset = |index: usize| {
        if wide.is_empty() {
            index.min(text.len())
        } else {
            wide.get(index).copied().unwrap_or(text.len())
        }
    };
    let mut stack = vec![Open { start: 0, anchor: 0, is_mapping: false, items: Vec::new() }];
    let (mut anchors, mut copied) = (HashMap::<usize, Value>::new(), 0);
    for event in Parser::new_from_str(text) {
        let (event, place) = event.ok()?;
        let span = offset(place.start.index())..offset(place.end.index());
        let (value, anchor) = match event {
            Event::SequenceStart(anchor, _) | Event::MappingStart(anchor, _)
                if stack.len() <= limits::DEPTH =>
            {
                stack.push(Open {
                    start: span.start,
                    anchor,
                    is_mapping: matches!(event, Event::MappingStart(..)),
                    items: Vec::new(),
                });
                continue;
            }
            Event::SequenceStart(..) | Event::MappingStart(..) => return None,
            Event::SequenceEnd | Event::MappingEnd => {
                let Open { start, anchor, is_mapping, items } = stack.pop()?;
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
                    // Rows keep their lines, which folding would join.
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

/// Where the item before the next one starts. Only an alias stands for text before that.
fn span_start(stack: &[Open]) -> usize {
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
