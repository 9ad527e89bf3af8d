//! What a format makes of its input.

use std::ops::Range;

use super::{Doubt, Free, IGNORE_MARK, Packed, Task};
use crate::io::input::Page;
use crate::model::{Message, Record, Source};

#[derive(Clone, Debug)]
pub(crate) enum Part {
    Record(Box<Record>),
    Packed(Box<Packed>),
    /// How the input is read, found out on the way: "nested lists".
    Description(Message),
    /// Something that the user should know: "-1 is read as a blank".
    Note(Message),
    /// A line or row that is neither a record nor the format's own furniture.
    PassedOver(Source),
    Doubt(Doubt, Source),
    /// A comment that leaves out the next record, and a record that was left out.
    Ignore(Source),
    Ignored,
}

#[derive(Debug, Default)]
pub(crate) struct Output {
    pub parts: Vec<Part>,
    /// Set while a skeleton is learnt.
    pub(super) marks: Option<VaryingBytes>,
}

/// The bytes around a record's cells that differ from one record to the next.
#[derive(Debug, Default)]
pub(super) struct VaryingBytes {
    pub free: Vec<(Range<usize>, (Free, bool))>,
    pub labels: Vec<Range<usize>>,
}

impl Output {
    pub(crate) fn record(&mut self, record: Record) {
        self.parts.push(Part::Record(Box::new(record)));
    }

    pub(crate) fn describe(&mut self, text: impl Into<Message>) {
        self.parts.push(Part::Description(text.into()));
    }

    pub(crate) fn note(&mut self, text: impl Into<Message>) {
        self.parts.push(Part::Note(text.into()));
    }

    pub(crate) fn pass_over(&mut self, source: Source) {
        self.parts.push(Part::PassedOver(source));
    }

    /// The records that have come since there were `parts` parts.
    pub(crate) fn records_since(&mut self, parts: usize) -> impl Iterator<Item = &mut Record> {
        self.parts[parts..].iter_mut().filter_map(|part| match part {
            Part::Record(record) => Some(&mut **record),
            _ => None,
        })
    }

    /// A task that only hands these parts on.
    pub(crate) fn into_task(mut self) -> Task<'static> {
        Box::new(move |out| {
            out.parts.append(&mut self.parts);
            Ok(())
        })
    }

    /// Whether [`Output::let_vary`] is heeded.
    pub(crate) fn is_learning(&self) -> bool {
        self.marks.is_some()
    }

    /// Says that other bytes of this kind in this place would leave the record as it is, if they
    /// are harmless. Those of a column that `is_left_out` need not be.
    pub(crate) fn let_vary(&mut self, span: Range<usize>, free: Free, is_left_out: bool) {
        self.marks
            .iter_mut()
            .for_each(|marks| marks.free.push((span.clone(), (free, is_left_out))));
    }

    /// Puts the comments in some of a page that leave out a record ahead of all parts.
    pub(crate) fn find_ignore_marks(&mut self, page: &Page, within: Range<usize>) {
        let marks = memchr::memmem::find_iter(&page.text[within.clone()], IGNORE_MARK);
        let starts = marks.map(|at| within.start + at);
        self.parts
            .splice(..0, starts.map(|at| Part::Ignore(page.whole(at..at + IGNORE_MARK.len()))));
    }

    /// The label in some of a page's text, if that makes one.
    pub(crate) fn label(&mut self, text: &[u8], span: Range<usize>) -> Option<String> {
        self.marks.iter_mut().for_each(|marks| marks.labels.push(span.clone()));
        label(&text[span])
    }
}

/// An id, a name or a title, without the marks around it. A rating or a sentence is none.
pub(crate) fn label(text: &[u8]) -> Option<String> {
    const LONGEST: usize = 80;
    let text = String::from_utf8_lossy(text.get(..).filter(|text| text.len() <= LONGEST)?);
    let text = text.trim_matches(|char: char| !char.is_alphanumeric() && !"()".contains(char));
    let is_rating = text.contains('=') || text.contains('.') && text.parse::<f64>().is_ok();
    (text.contains(char::is_alphanumeric) && !is_rating).then(|| text.to_owned())
}
