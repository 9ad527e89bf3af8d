//! The keys of a puzzle file, with their places in its text.

use std::cell::RefCell;
use std::ops::Range;

use toml::Spanned;
use toml::de::{DeTable, DeValue};

/// Why the file is malformed, and the part at fault.
pub(super) struct FileFault {
    pub message: String,
    pub span: Range<usize>,
}

/// A value, with its key and where it was written.
pub(super) struct FileItem<'a, T> {
    pub value: T,
    pub key: &'static str,
    pub span: Range<usize>,
    /// The whole file.
    pub whole: &'a str,
}

impl<T> FileItem<'_, T> {
    pub(super) fn fault(&self, message: impl Into<String>) -> FileFault {
        FileFault { message: message.into(), span: self.span.clone() }
    }
}

pub(super) type TextItem<'a> = FileItem<'a, &'a str>;
pub(super) type Raw<'a> = FileItem<'a, &'a DeValue<'a>>;

impl<'a> Raw<'a> {
    /// Something inside this list or table.
    pub(super) fn part(&self, part: &'a Spanned<DeValue<'a>>) -> Self {
        Self { value: part.get_ref(), span: part.span(), ..*self }
    }

    fn holding<T>(&self, value: Option<T>, wanted: &str) -> Result<FileItem<'a, T>, FileFault> {
        let value = value.ok_or_else(|| self.fault(format!("`{}` takes {wanted}", self.key)))?;
        Ok(FileItem { value, key: self.key, span: self.span.clone(), whole: self.whole })
    }

    pub(super) fn number(&self) -> Result<FileItem<'a, i64>, FileFault> {
        let integer = self.value.as_integer();
        let number = integer.and_then(|it| i64::from_str_radix(it.as_str(), it.radix()).ok());
        self.holding(number, "a whole number, without quotation marks")
    }

    fn text(&self) -> Result<TextItem<'a>, FileFault> {
        self.holding(self.value.as_str(), "text in quotation marks")
    }
}

pub(super) fn parse(text: &str) -> Result<DeTable<'_>, FileFault> {
    DeTable::parse(text).map(Spanned::into_inner).map_err(|error| {
        let span = error.span().unwrap_or(0..0);
        let near = text.get(span.start..).and_then(|rest| rest.lines().next()).unwrap_or_default();
        let hint = if near.contains(['“', '”', '„']) {
            "; use straight quotation marks"
        } else {
            ""
        };
        FileFault {
            message: format!("the puzzle file is not TOML: {}{hint}", error.message()),
            span,
        }
    })
}

/// Remembers which keys were asked for, so that no other can go unnoticed.
pub(super) struct File<'a> {
    pub whole: &'a str,
    table: &'a DeTable<'a>,
    asked: RefCell<Vec<&'static str>>,
}

impl<'a> File<'a> {
    pub(super) fn new(whole: &'a str, table: &'a DeTable<'a>) -> Self {
        Self { whole, table, asked: RefCell::default() }
    }

    pub(super) fn raw(&self, key: &'static str) -> Option<Raw<'a>> {
        self.asked.borrow_mut().push(key);
        let value = self.table.get(key)?;
        Some(FileItem { value: value.get_ref(), key, span: value.span(), whole: self.whole })
    }

    pub(super) fn number(&self, key: &'static str) -> Result<Option<FileItem<'a, i64>>, FileFault> {
        self.raw(key).map(|raw| raw.number()).transpose()
    }

    pub(super) fn text(&self, key: &'static str) -> Result<Option<TextItem<'a>>, FileFault> {
        self.raw(key).map(|raw| raw.text()).transpose()
    }

    /// A list of texts. One alone needs no brackets.
    pub(super) fn texts(&self, key: &'static str) -> Result<Vec<TextItem<'a>>, FileFault> {
        let Some(raw) = self.raw(key) else { return Ok(Vec::new()) };
        match raw.value.as_array() {
            Some(list) => list.iter().map(|part| raw.part(part).text()).collect(),
            None => Ok(vec![raw.text()?]),
        }
    }

    pub(super) fn asked_for(&self) -> Vec<&'static str> {
        self.asked.borrow().clone()
    }

    pub(super) fn keys_not_asked_for(&self) -> impl Iterator<Item = &str> {
        let keys = self.table.keys().map(|key| key.get_ref().as_ref());
        keys.filter(|key| !self.asked.borrow().contains(key))
    }
}
