//! Decoded records, and the count that numbers them in input order.

use std::collections::HashSet;

use super::screen::Screen;
use super::{Grids, Part};
use crate::io::input::{ErrorKind, InputError};
use crate::model::{Message, Record, Source};

const PASSED_OVER: &str = "this is neither a grid nor part of the format, and a strict reading \
                           passes nothing over";
/// How many lines before the first record wait to see whether the input holds a grid at all.
const MOST_WITHHELD: usize = 100_000;

/// What one piece of an input holds.
pub(crate) struct Batch<'a> {
    /// Batches are numbered from 0 without gaps. One that holds an error is the last.
    pub index: u64,
    /// Counted from 1.
    pub first_record: u64,
    pub items: Vec<Item<'a>>,
    pub error: Option<InputError>,
    pub is_last: bool,
    /// How much of the input is done after this batch, from 0 to 1.
    pub part: Option<f64>,
}

impl Batch<'_> {
    /// Drops all that follows so many records, and ends the input with an error.
    pub(crate) fn end_after(&mut self, mut records: usize, error: InputError) {
        self.items.retain_mut(|item| {
            let kept = item.records().min(records);
            if let Item::Grids(grids) = item {
                (grids.signs, grids.batch.spots) =
                    (&grids.signs[..kept], &grids.batch.spots[..kept]);
            }
            records -= kept;
            records + kept > 0
        });
        (self.error, self.is_last) = (Some(error), true);
    }
}

pub(crate) enum Item<'a> {
    Record(Box<Record>),
    Grids(Grids<'a>),
    Description(Message),
    Note(Message),
    PassedOver {
        count: u64,
        first: Source,
    },
    /// A record that a comment leaves out.
    Ignored,
}

impl Item<'_> {
    pub(crate) fn records(&self) -> usize {
        match self {
            Self::Record(_) => 1,
            Self::Grids(grids) => grids.signs.len(),
            Self::Description(_) | Self::Note(_) | Self::PassedOver { .. } | Self::Ignored => 0,
        }
    }
}

/// What has come of an input so far. Pieces visit it in order.
#[derive(Default)]
pub(super) struct RecordCount {
    pub records: u64,
    pub is_strict: bool,
    pub has_failed: bool,
    /// Each description and note is given once.
    said: HashSet<Message>,
    /// What was passed over before the first record. An input with no grid has nothing to report.
    withheld: Vec<(u64, Source)>,
    /// What the format found while it was opened, which goes ahead of the first piece.
    pub opening: Vec<Part>,
    pub screen: Screen,
}

impl RecordCount {
    pub(super) fn begin<'a>(&mut self, index: u64, is_last: bool, part: Option<f64>) -> Batch<'a> {
        let first_record = self.records + 1;
        let mut batch = Batch { index, first_record, items: vec![], error: None, is_last, part };
        std::mem::take(&mut self.opening).into_iter().for_each(|it| self.add(it, &mut batch));
        batch
    }

    pub(super) fn end<'a>(
        &mut self,
        mut batch: Batch<'a>,
        mut error: Option<InputError>,
    ) -> Batch<'a> {
        if self.screen.proof.is_some() && (error.is_some() || self.screen.has_given_up()) {
            let is_of_content = |error: &InputError| {
                error.kind() == ErrorKind::Unreadable && error.line().is_some()
            };
            error = error
                .filter(|it| !is_of_content(it))
                .or(Some(InputError::no_grid("it shows no Sudoku")));
        } else if batch.is_last && error.is_none() && self.screen.is_in_list {
            error = Some(InputError::new("the list is never closed, so it is cut off"));
        } else if batch.is_last && error.is_none() {
            self.screen.finish(self.records).into_iter().for_each(|it| self.add(it, &mut batch));
        }
        self.has_failed = error.is_some();
        Batch { is_last: batch.is_last || self.has_failed, error, ..batch }
    }

    pub(super) fn add(&mut self, part: Part, batch: &mut Batch) {
        match part {
            Part::Packed(packed) => {
                packed.records().for_each(|it| self.add(Part::Record(Box::new(it)), batch))
            }
            Part::Record(record) if self.screen.is_open() => {
                self.add_records(Item::Record(record), batch)
            }
            part => {
                self.screen.take(part).into_iter().for_each(|part| self.add_screened(part, batch))
            }
        }
    }

    pub(super) fn add_grids<'a>(&mut self, grids: Grids<'a>, batch: &mut Batch<'a>) {
        let records = || (0..grids.signs.len()).map(|index| grids.record(index));
        if !self.screen.is_open() {
            let opening = self.screen.open_for(records());
            opening.into_iter().for_each(|part| self.add_screened(part, batch));
        }
        match self.screen.is_open() {
            true => self.add_records(Item::Grids(grids), batch),
            false => records().for_each(|it| self.add(Part::Record(Box::new(it)), batch)),
        }
    }

    fn add_screened(&mut self, part: Part, batch: &mut Batch) {
        match part {
            Part::Record(record) => self.add_records(Item::Record(record), batch),
            Part::Ignored => batch.items.push(Item::Ignored),
            Part::Packed(_) | Part::Doubt(..) | Part::Ignore(_) => {}
            Part::Description(text) | Part::Note(text) if self.said.contains(&text) => {}
            Part::Description(text) => batch.items.push(Item::Description(self.say(text))),
            Part::Note(text) => batch.items.push(Item::Note(self.say(text))),
            Part::PassedOver(source) if self.records > 0 => self.pass_over(1, source, batch),
            Part::PassedOver(source) => {
                let is_full = !self.is_strict || self.withheld.len() == MOST_WITHHELD;
                match self.withheld.last_mut().filter(|_| is_full) {
                    Some((count, _)) => *count += 1,
                    None => self.withheld.push((1, source)),
                }
            }
        }
    }

    fn add_records<'a>(&mut self, item: Item<'a>, batch: &mut Batch<'a>) {
        for (count, first) in std::mem::take(&mut self.withheld) {
            self.pass_over(count, first, batch);
        }
        self.records += item.records() as u64;
        batch.items.push(item);
    }

    fn say(&mut self, text: Message) -> Message {
        self.said.insert(text.clone());
        text
    }

    fn pass_over(&mut self, count: u64, first: Source, batch: &mut Batch) {
        match batch.items.last_mut() {
            _ if self.is_strict => {
                let record = Record::new(first, Err(PASSED_OVER.into()));
                self.add_records(Item::Record(Box::new(record)), batch);
            }
            Some(Item::PassedOver { count: earlier, .. }) => *earlier += count,
            _ => batch.items.push(Item::PassedOver { count, first }),
        }
    }
}
