//! XML of any shape, with the conventions of property lists, Android resources and OpenSudoku.

use std::borrow::Cow;
use std::collections::HashMap;
use std::ops::Range;

use quick_xml::escape::{resolve_predefined_entity, unescape_with};
use quick_xml::events::{BytesStart, Event};

use crate::cells::GridReader;
use crate::io::input::signature::Foreign;
use crate::io::input::{InputError, Intake, Page, ReadOptions, limits};
use crate::io::pieces::Document;
use crate::partial_build::{Module, require};
use crate::read::names::quoted;
use crate::read::tree::{self, Style, TreeReader};
use crate::read::value::{Kind, Value};

/// Tags with which a model's reply or a Markdown page may begin, and not be XML for that.
const PROSE: &[&str] = &[
    "<answer",
    "<style",
    "<think",
    "<reasoning",
    "<solution>",
    "<|",
    "<table",
    "<tr",
    "<div",
    "<pre",
    "<p ",
    "<p>",
    "<h1",
    "<img",
    "<a ",
];

pub(super) fn open<'a>(
    intake: &mut Intake<'a>,
    options: &ReadOptions,
) -> Result<Option<Document<'a>>, InputError> {
    let head = intake.head().trim_ascii_start();
    let starts = |mark: &str| {
        head.get(..mark.len()).is_some_and(|it| it.eq_ignore_ascii_case(mark.as_bytes()))
    };
    let has_tags = || head.windows(2).any(|pair| matches!(pair, b"</" | b"/>"));
    let is_declared =
        ["<?xml", "<opensudoku", "<plist", "<!doctype", "<svg", "<html"].into_iter().any(starts);
    if !(is_declared || starts("<") && !PROSE.iter().copied().any(starts) && has_tags()) {
        return Ok(None);
    }
    require(Module::Medium)?;
    // Titles in a legacy encoding must not stop the parser.
    let text = String::from_utf8(intake.take().into_vec("XML")?)
        .unwrap_or_else(|error| String::from_utf8_lossy(error.as_bytes()).into_owned());
    let reader = |format| TreeReader::new(format, Style::Data, &GridReader::new(options));
    let long = tree::parse_long(text.as_bytes(), &reader("XML"), |text| {
        let (root, fault) = parse(str::from_utf8(text).ok()?);
        Some((root, fault.is_none()))
    });
    let (root, fault) = long.map_or_else(|| parse(&text), |root| (root, None));
    match root.name().to_ascii_lowercase().as_str() {
        "svg" => Err(Foreign::SVG.refusal()),
        "html" => Err(Foreign::HTML.refusal_of(text.as_bytes())),
        // KSudoku has letters for digits, and states its rules in a way of its own.
        "ksudoku" => Err(InputError::new(format!(
            "{} files are not read; export the grid as text",
            quoted("<ksudoku>")
        ))),
        name => {
            let format = if name == "opensudoku" { "OpenSudoku XML" } else { "XML" };
            tree::document(reader(format), text.into(), unnamed(root), fault).map(Some)
        }
    }
}

#[derive(Default)]
struct XmlElement {
    tag: String,
    /// The start tag.
    span: Range<usize>,
    attributes: Vec<Value>,
    children: Vec<Value>,
    /// Its character data, without comments and with entities expanded, and where that lies.
    text: String,
    text_span: Option<Range<usize>>,
}

/// A document's text, and the entities that it declares.
struct Xml<'a> {
    text: &'a str,
    entities: HashMap<&'a str, &'a str>,
}

/// The root element under its name, and why the text broke off.
fn parse(text: &str) -> (Value, Option<InputError>) {
    let mut parser = quick_xml::Reader::from_str(text);
    let (mut stack, mut xml) =
        (vec![XmlElement::default()], Xml { text, entities: HashMap::new() });
    let close = |stack: &mut Vec<XmlElement>, end: Range<usize>| {
        let closed = stack.pop().map(|element| element.finish(end, text));
        stack
            .last_mut()
            .into_iter()
            .zip(closed)
            .for_each(|(parent, child)| parent.children.push(child));
    };
    let fault = loop {
        let (start, event) = (parser.buffer_position() as usize, parser.read_event());
        let span = start..parser.buffer_position() as usize;
        match event {
            Err(error) => break Some((start, error.to_string())),
            Ok(Event::Eof) => {
                break (stack.len() > 1)
                    .then(|| (text.trim_end().len(), "it is cut off".to_owned()));
            }
            Ok(Event::Start(_)) if stack.len() > limits::DEPTH => {
                break Some((start, limits::too_deep()));
            }
            Ok(Event::Start(tag)) => stack.push(XmlElement::of(&tag, span, &xml)),
            Ok(Event::Empty(tag)) => {
                stack.push(XmlElement::of(&tag, span.clone(), &xml));
                close(&mut stack, span.end..span.end);
            }
            Ok(Event::End(_)) if stack.len() > 1 => close(&mut stack, span),
            Ok(Event::DocType(_)) => xml.entities = entities(&text[span]),
            Ok(event @ (Event::Text(_) | Event::GeneralRef(_) | Event::CData(_))) => {
                let raw = text.get(span.clone()).unwrap_or_default();
                let data = raw
                    .strip_prefix("<![CDATA[")
                    .and_then(|it| it.strip_suffix("]]>"))
                    .filter(|_| matches!(event, Event::CData(_)));
                let decoded = data.map_or_else(|| xml.decoded(raw), Into::into);
                stack
                    .last_mut()
                    .into_iter()
                    .for_each(|element| element.add_text(&decoded, span.clone()));
            }
            Ok(_) => {}
        }
    };
    while let [_, .., open] = &stack[..] {
        let end =
            open.children.last().map_or(open.span.end, |last| last.span.end.max(open.span.end));
        close(&mut stack, end..end);
    }
    let fault = fault.map(|(at, cause)| {
        let line = Page::new(text.as_bytes(), 1).position(at.min(text.len())).line;
        InputError::new(format!("the XML breaks off at line {line}: {cause}")).at_line(line)
    });
    let mut roots = stack.pop().map(|top| top.children).unwrap_or_default();
    let name = roots.first().and_then(|root| root.key.clone());
    let root = if roots.len() == 1 {
        roots.remove(0)
    } else {
        Value::spanning(0..0, roots.into_iter().map(unnamed).collect())
    };
    (Value { key: name, ..root }, fault)
}

fn unnamed(value: Value) -> Value {
    Value { key: None, ..value }
}

/// The internal entities of a document type: `<!ENTITY name "text">`.
fn entities(declaration: &str) -> HashMap<&str, &str> {
    /// Longer ones could fill any memory.
    const LONGEST: usize = 4096;
    let entities = declaration.split("<!ENTITY").skip(1).filter_map(|entity| {
        let (name, rest) = entity.trim_start().split_once(char::is_whitespace)?;
        let quote = rest.trim_start().chars().next().filter(|it| "\"'".contains(*it))?;
        Some((name, rest.split(quote).nth(1).filter(|it| it.len() <= LONGEST)?))
    });
    entities.collect()
}

impl Xml<'_> {
    /// An entity that is not known stays as it is written.
    fn decoded<'r>(&self, raw: &'r str) -> Cow<'r, str> {
        let resolve =
            |name: &str| resolve_predefined_entity(name).or(self.entities.get(name).copied());
        unescape_with(raw, resolve).unwrap_or(raw.into())
    }
}

fn scalar(decoded: &str, span: Range<usize>, text: &str) -> Value {
    saved_game(decoded, &span).unwrap_or_else(|| Value::scalar(decoded, span, text.as_bytes()))
}

/// OpenSudoku writes `version: 1`, and then for each cell its digit, its notes, and whether the
/// player may change it, with `|` after each. The notes differ from one version to the next.
fn saved_game(data: &str, span: &Range<usize>) -> Option<Value> {
    let (_, cells) =
        data.trim().strip_prefix("version:")?.trim_start().split_once(char::is_whitespace)?;
    let parts: Vec<_> = cells.split('|').map(str::trim).filter(|part| !part.is_empty()).collect();
    let each = (3..=5).find(|each| {
        [81, 16, 36, 144, 256].contains(&(parts.len() / each)) && parts.len() % each == 0
    });
    let member =
        |name, text: &str| Value::new(span.clone(), Kind::Decoded(text.into())).named(name);
    let is_sound =
        |each: &usize| parts.chunks(*each).all(|cell| matches!(cell[each - 1], "0" | "1"));
    let cell = |cell: &[&str]| {
        Value::list(
            span.start..span.start,
            vec![member("value", cell[0]), member("editable", cell[cell.len() - 1])],
        )
    };
    Some(Value::list(span.clone(), parts.chunks(each.filter(is_sound)?).map(cell).collect()))
}

impl XmlElement {
    fn of(tag: &BytesStart, span: Range<usize>, xml: &Xml) -> Self {
        let text = xml.text;
        let attributes = tag.attributes().flatten().filter_map(|attribute| {
            let start = attribute
                .value
                .as_ptr()
                .addr()
                .checked_sub(text.as_ptr().addr())
                .filter(|it| span.contains(it))?;
            let span = start..start + attribute.value.len();
            let value = scalar(&xml.decoded(text.get(span.clone())?), span, text);
            Some(value.named(attribute.key.local_name().as_ref()))
        });
        Self {
            tag: tag.local_name().as_ref().to_owned(),
            attributes: attributes.collect(),
            span,
            ..Self::default()
        }
    }

    fn add_text(&mut self, decoded: &str, span: Range<usize>) {
        let is_space = decoded.chars().all(|it| it.is_whitespace() || it == '\u{feff}');
        if (self.children.is_empty() || !is_space) && self.text.len() <= limits::ROW {
            self.text += decoded;
            self.text_span =
                Some(self.text_span.take().map_or(span.start, |it| it.start)..span.end);
        }
    }

    /// The element as a value, under its name. `end` is the end tag.
    fn finish(self, end: Range<usize>, text: &str) -> Value {
        let Self { mut tag, span, mut attributes, mut children, text: own, text_span } = self;
        let has_text = !own.trim().is_empty();
        let own = scalar(&own, text_span.unwrap_or(span.end..span.end), text);
        // Text beside other elements is one more of them.
        if let Some(last) = children.last().filter(|_| has_text) {
            children.push(Value {
                key: last
                    .key
                    .clone()
                    .filter(|key| Some(key) == children[0].key.as_ref() && children.len() > 1)
                    .or(Some("text".into())),
                ..own.clone()
            });
        }
        let whole = span.start..end.end;
        let is_list = tag.ends_with("array") || tag == "plist";
        if (is_list || tag == "string")
            && let Some(name) = attributes.iter().find(|it| it.name() == "name")
        {
            tag = name.text(text.as_bytes()).into_owned();
            attributes.clear();
        }
        let value = if tag == "dict" {
            let member =
                |pair: &[Value]| Some(pair.get(1)?.clone().named(pair[0].text(text.as_bytes())));
            Value::list(whole, children.chunks(2).filter_map(member).collect())
        } else if matches!(tag.as_str(), "true" | "false") {
            Value::scalar(&tag, span, text.as_bytes())
        } else if children.is_empty() && !is_list {
            let name = if tag == "cell" { "value" } else { &tag };
            match attributes.is_empty() {
                true => own,
                false if !has_text => Value::list(whole, attributes),
                false => {
                    Value::list(whole, attributes.into_iter().chain([own.named(name)]).collect())
                }
            }
        } else if is_list
            || attributes.is_empty()
                && children.len() > 1
                && children.iter().all(|it| it.key == children[0].key)
        {
            Value::list(whole, children.into_iter().map(unnamed).collect())
        } else {
            attributes.extend(grouped(children));
            Value::list(whole, attributes)
        };
        value.named(tag)
    }
}

/// Members from an element's children. Those that share a name become one list.
fn grouped(children: Vec<Value>) -> impl Iterator<Item = Value> {
    let (mut places, mut groups) = (HashMap::new(), Vec::<Vec<Value>>::new());
    for child in children {
        let place = *places.entry(child.key.clone()).or_insert(groups.len());
        groups.resize_with(groups.len().max(place + 1), Vec::new);
        groups[place].push(child);
    }
    groups.into_iter().map(|mut group| match group.len() {
        1 => group.remove(0),
        _ => Value {
            key: group[0].key.clone(),
            ..Value::spanning(group[0].span.clone(), group.into_iter().map(unnamed).collect())
        },
    })
}
