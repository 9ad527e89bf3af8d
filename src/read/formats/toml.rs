//! TOML that has sections. Without them it is a list of assignments, as source code is.

use ::toml::Spanned;
use ::toml::de::{DeTable, DeValue};

use crate::io::input::{InputError, Intake, ReadOptions};
use crate::io::pieces::Document;
use crate::read::tree::{self, Style};
use crate::read::value::{Kind, Quoting, Value};

pub(super) fn open<'a>(
    intake: &mut Intake<'a>,
    options: &ReadOptions,
) -> Result<Option<Document<'a>>, InputError> {
    let lines = || intake.head().split(|&byte| byte == b'\n').map(<[u8]>::trim_ascii).take(200);
    let is_section = |line: &[u8]| matches!(line, [b'[', b'A'..=b'Z' | b'a'..=b'z', .., b']'] | [b'[', b'[', b'A'..=b'Z' | b'a'..=b'z', .., b']']);
    if !lines().any(is_section) || !lines().any(|line| line.contains(&b'=')) {
        return Ok(None);
    }
    let Some(text) = super::settings_text(intake)? else { return Ok(None) };
    let Ok(table) = DeTable::parse(text) else { return Ok(None) };
    let root =
        value(Spanned::new(0..text.len(), DeValue::Table(table.into_inner())), text.as_bytes());
    if !tree::holds_grid(text.as_bytes(), &root, options) {
        return Err(InputError::no_grid("no key of this TOML holds a grid"));
    }
    tree::document(("TOML", Style::Settings), text.into(), vec![root], None, options).map(Some)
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
