//! TOML. Without sections it is a list of assignments, whose grids may have nothing in common.

use ::toml::Spanned;
use ::toml::de::{DeTable, DeValue};

use crate::cells::GridReader;
use crate::io::input::{InputError, Intake, ReadOptions};
use crate::io::pieces::Document;
use crate::partial_build::{Module, require};
use crate::read::tree::{self, Style, TreeReader};
use crate::read::value::{Kind, Quoting, Value};

pub(super) fn open<'a>(
    intake: &mut Intake<'a>,
    options: &ReadOptions,
) -> Result<Option<Document<'a>>, InputError> {
    let lines = intake.whole_lines().split(|&byte| byte == b'\n').map(<[u8]>::trim_ascii);
    let lines: Vec<_> = lines.filter(|line| !matches!(line, [] | [b'#', ..])).collect();
    let is_key = |text: &[u8]| {
        text.first().is_some_and(|it| !it.is_ascii_digit())
            && text.iter().all(|it| it.is_ascii_alphanumeric() || b"_-.\"' ".contains(it))
    };
    let is_section = |line: &&[u8]| {
        let name = line
            .strip_prefix(b"[[")
            .or(line.strip_prefix(b"["))
            .and_then(|it| it.split(|&byte| byte == b']').next());
        name.is_some_and(|name| is_key(name) && name.first().is_some_and(u8::is_ascii_alphabetic))
    };
    let is_pair =
        |line: &&&[u8]| memchr::memchr(b'=', line).is_some_and(|sign| is_key(&line[..sign]));
    let (has_sections, pairs) =
        (lines.iter().any(is_section), lines.iter().filter(is_pair).count());
    // One assignment reads the same as source code.
    if !lines.first().is_some_and(|it| is_section(it) || is_pair(&it))
        || pairs < if has_sections { 1 } else { 2 }
    {
        return Ok(None);
    }
    require(Module::Medium)?;
    let Some(text) = super::settings_text(intake)? else { return Ok(None) };
    let style = if has_sections { Style::Data } else { Style::Code };
    let reader = TreeReader::new("TOML", style, &GridReader::new(options));
    let long = tree::parse_long(text.as_bytes(), &reader, |text| {
        let text = str::from_utf8(text).ok()?;
        let (table, errors) = DeTable::parse_recoverable(text);
        Some((root(table, text), errors.is_empty()))
    });
    let Some(root) = long.or_else(|| Some(root(DeTable::parse(text).ok()?, text))) else {
        return Ok(None);
    };
    tree::document(reader, intake.take().into_vec("TOML")?, root, None).map(Some)
}

fn root(table: Spanned<DeTable>, text: &str) -> Value {
    value(Spanned::new(0..text.len(), DeValue::Table(table.into_inner())), text.as_bytes())
}

fn value(parsed: Spanned<DeValue>, text: &[u8]) -> Value {
    let span = parsed.span();
    let mut items: Vec<Value> = match parsed.into_inner() {
        DeValue::Array(array) => array.into_iter().map(|item| value(item, text)).collect(),
        DeValue::Table(table) => {
            table.into_iter().map(|(key, item)| value(item, text).named(&**key.get_ref())).collect()
        }
        DeValue::String(string) if !text[span.clone()].contains(&b'\r') => {
            return Value::scalar(&string, span, text);
        }
        DeValue::String(_) => {
            return Value::new(span.start + 3..span.end - 3, Kind::Text(Quoting::Json));
        }
        _ => return Value::new(span, Kind::Word),
    };
    items.sort_by_key(|item| item.span.start);
    Value::spanning(span, items)
}
