//! What can be settled only with all of an input's records in order.

use std::collections::VecDeque;

use super::Part;
use crate::model::{Record, Source};

/// The words of a comment that leaves out the next grid.
pub(crate) const IGNORE_MARK: &[u8] = b"sudoku-check: ignore";
/// A found file that shows no Sudoku in so many records holds none.
const MOST_UNPROVED: usize = 1000;

/// Says whether a record shows that its file holds Sudokus.
pub(crate) type ShowsSudoku = Box<dyn Fn(&Record) -> bool + Send + Sync>;

/// Something that is harmless or not, depending on the rest of its input.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Doubt {
    /// A number above or below the records, which is a lost record unless it counts them.
    Count(u64),
    /// A grid that is smaller than the usual ones, and may be a cut one if there is no other.
    Smaller,
    /// The list that holds all the records opens, or closes. An input that ends in it is cut off.
    InList(bool),
}

#[derive(Default)]
pub(super) struct Screen {
    /// Set until a record of a found file has passed it.
    pub proof: Option<ShowsSudoku>,
    unproved: Vec<Part>,
    unproved_records: usize,
    /// The lines of the comments that have left out no record yet.
    ignoring: VecDeque<u64>,
    counts: Vec<(u64, Source)>,
    smaller: Vec<Source>,
    pub is_in_list: bool,
}

impl Screen {
    /// Whether records can go past without being looked at one by one.
    pub(super) fn is_open(&self) -> bool {
        self.proof.is_none() && self.ignoring.is_empty()
    }

    /// Whether the input is known to hold no Sudoku, however it goes on.
    pub(super) fn has_given_up(&self) -> bool {
        self.unproved_records >= MOST_UNPROVED
    }

    /// Takes a part, and gives back those that can go on.
    pub(super) fn take(&mut self, part: Part) -> Vec<Part> {
        let part = match part {
            Part::Ignore(source) => return self.keep(|it| it.ignoring.extend(source.line())),
            Part::Doubt(Doubt::InList(is_in), _) => return self.keep(|it| it.is_in_list = is_in),
            Part::Doubt(Doubt::Smaller, source) => {
                return self.keep(|it| it.smaller.extend((it.smaller.len() < 2).then_some(source)));
            }
            Part::Doubt(Doubt::Count(count), source) => {
                return self.keep(|it| it.counts.push((count, source)));
            }
            Part::Record(record) if self.is_ignored(&record) => Part::Ignored,
            part => part,
        };
        let Some(proof) = &self.proof else { return vec![part] };
        let is_proved = matches!(&part, Part::Record(record) if proof(record));
        self.unproved_records += usize::from(matches!(part, Part::Record(_)) && !is_proved);
        self.unproved
            .extend((self.unproved.len() < 100 * MOST_UNPROVED || is_proved).then_some(part));
        self.proof.take_if(|_| is_proved).map_or(Vec::new(), |_| std::mem::take(&mut self.unproved))
    }

    /// Gives back what was held up, if one of some records that come next shows a Sudoku.
    pub(super) fn open_for(&mut self, records: impl Iterator<Item = Record>) -> Vec<Part> {
        let is_proved = |proof: &mut ShowsSudoku| records.take(MOST_UNPROVED).any(|it| proof(&it));
        self.proof.take_if(is_proved).map_or(Vec::new(), |_| std::mem::take(&mut self.unproved))
    }

    fn keep(&mut self, change: impl FnOnce(&mut Self)) -> Vec<Part> {
        change(self);
        Vec::new()
    }

    fn is_ignored(&mut self, record: &Record) -> bool {
        let reached =
            self.ignoring.iter().take_while(|&&line| Some(line) <= record.source.line()).count();
        self.ignoring.drain(..reached).count() > 0
    }

    /// What is left to say after the last of so many records.
    pub(super) fn finish(&mut self, records: u64) -> Vec<Part> {
        let not_read = |source, why: &str| Part::Record(Box::new(Record::not_read(source, why)));
        let count = |(count, source)| match count == records {
            true => Part::PassedOver(source),
            false => not_read(
                source,
                "this number is not the count of the grids, so it may be what is left of one; if it is a remark, put `#` before it",
            ),
        };
        let mut parts: Vec<_> = self.counts.drain(..).map(count).collect();
        if let [source] = &self.smaller[..] {
            parts.push(not_read(source.clone(), "this is the only grid that is smaller than the others, so it may have been cut short"));
        }
        parts
    }
}
