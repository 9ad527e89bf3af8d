//! The one tree that every structured format is read into. Each value keeps its place in the text.

mod quoting;
mod repeats;

use std::borrow::Cow;
use std::ops::Range;
use std::sync::Arc;

pub(crate) use quoting::{Quoting, Unescaped};
pub(crate) use repeats::{Model, Repeats};

use crate::cells::Token;

#[derive(Clone, Debug, Default)]
pub(crate) struct Value {
    /// Its name in the object that holds it.
    pub key: Option<Box<str>>,
    /// Inside any quotes. Empty for a value that is missing.
    pub span: Range<usize>,
    pub kind: Kind,
}

#[derive(Clone, Debug, Default)]
pub(crate) enum Kind {
    /// A number, a name or a field with no quotes.
    #[default]
    Word,
    Text(Quoting),
    /// Text that is not in the input as it stands: it has been decoded, or the format is binary.
    Decoded(Box<str>),
    /// A list, or an object if its items have keys.
    List(Box<List>),
    /// An item far down a long list, which is parsed again when it is wanted.
    Unparsed,
    /// Many items far down a long list, which were not parsed at all.
    Repeats(Arc<Repeats>),
}

#[derive(Clone, Debug)]
pub(crate) struct List {
    pub items: Vec<Value>,
    /// Round brackets hold a tuple, or the arguments of a call.
    pub is_round: bool,
    pub is_closed: bool,
}

impl Value {
    pub(crate) fn new(span: Range<usize>, kind: Kind) -> Self {
        Self { key: None, span, kind }
    }

    pub(crate) fn list(span: Range<usize>, items: Vec<Value>) -> Self {
        Self::new(span, Kind::List(Box::new(List { items, is_round: false, is_closed: true })))
    }

    /// A list that starts at `span` and reaches over all of its items.
    pub(crate) fn spanning(span: Range<usize>, items: Vec<Value>) -> Self {
        let reach = |span: Range<usize>, item: &Value| {
            span.start.min(item.span.start)..span.end.max(item.span.end)
        };
        Self::list(items.iter().fold(span, reach), items)
    }

    /// A scalar that reads as `decoded`. It keeps the places of its cells if `raw` holds it as it is.
    pub(crate) fn scalar(decoded: &str, span: Range<usize>, raw: &[u8]) -> Self {
        match memchr::memmem::find(&raw[span.clone()], decoded.as_bytes()) {
            Some(at) => {
                let start = span.start + at;
                Self::new(start..start + decoded.len(), Kind::Text(Quoting::None))
            }
            None => Self::new(span, Kind::Decoded(decoded.into())),
        }
    }

    pub(crate) fn named(self, key: impl Into<Box<str>>) -> Self {
        Self { key: Some(key.into()), ..self }
    }

    pub(crate) fn name(&self) -> &str {
        self.key.as_deref().unwrap_or_default()
    }

    pub(crate) fn as_list(&self) -> Option<&List> {
        let Kind::List(list) = &self.kind else { return None };
        Some(list)
    }

    /// None for a scalar.
    pub(crate) fn items(&self) -> &[Value] {
        self.as_list().map_or(&[], |list| &list.items)
    }

    pub(crate) fn into_items(self) -> Vec<Value> {
        let Kind::List(list) = self.kind else { return Vec::new() };
        list.items
    }

    pub(crate) fn is_scalar(&self) -> bool {
        !matches!(self.kind, Kind::List(_) | Kind::Unparsed | Kind::Repeats(_))
    }

    pub(crate) fn is_object(&self) -> bool {
        self.items().iter().take(8).any(|item| item.key.is_some())
    }

    /// The first member with one of these names, whatever its case and underscores.
    pub(crate) fn member(&self, names: &[&str]) -> Option<&Value> {
        let find = |name: &&str| self.items().iter().find(|item| is_spelled(item.name(), name));
        names.iter().find_map(find)
    }

    /// The text as it stands in `page`, escapes and all.
    pub(crate) fn raw<'a>(&'a self, page: &'a [u8]) -> &'a [u8] {
        match &self.kind {
            Kind::Decoded(text) => text.as_bytes(),
            _ => &page[self.span.clone()],
        }
    }

    pub(crate) fn unescaped<'a>(&'a self, page: &'a [u8]) -> Unescaped<'a> {
        let quoting = if let Kind::Text(quoting) = self.kind { quoting } else { Quoting::None };
        quoting.unescape(self.raw(page))
    }

    /// The text, without the spaces around it.
    pub(crate) fn text<'a>(&'a self, page: &'a [u8]) -> Cow<'a, str> {
        match self.unescaped(page).text {
            Cow::Borrowed(text) => String::from_utf8_lossy(text.trim_ascii()),
            Cow::Owned(text) => String::from_utf8_lossy(text.trim_ascii()).into_owned().into(),
        }
    }

    /// The value as one cell of a grid.
    pub(crate) fn token(&self, page: &[u8]) -> Token {
        match self.raw(page) {
            _ if !self.is_scalar() => Token::Other("a list".into()),
            &[byte] if byte.is_ascii_graphic() => Token::Char(char::from(byte)),
            _ => Token::parse(&self.text(page)),
        }
    }

    /// Whether it is missing, empty or `null`.
    pub(crate) fn is_nothing(&self, page: &[u8]) -> bool {
        self.is_scalar()
            && self.raw(page).len() < 12
            && matches!(self.token(page), Token::Empty | Token::Null)
    }

    pub(crate) fn number(&self, page: &[u8]) -> Option<i64> {
        self.token(page).number()
    }

    /// The value of `true`, `no`, `1` and their like.
    pub(crate) fn flag(&self, page: &[u8]) -> Option<bool> {
        let text = self.text(page);
        let is_among = |words: [&str; 3]| words.iter().any(|word| text.eq_ignore_ascii_case(word));
        is_among(["true", "yes", "1"])
            .then_some(true)
            .or(is_among(["false", "no", "0"]).then_some(false))
    }
}

/// Whether `boxWidth`, `box_width` or `Box Width` is the name `boxwidth`.
pub(crate) fn is_spelled(name: &str, plain: &str) -> bool {
    let letters = name.bytes().filter(u8::is_ascii_alphanumeric);
    letters.map(|byte| byte.to_ascii_lowercase()).eq(plain.bytes())
}
