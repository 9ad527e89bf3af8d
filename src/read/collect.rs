//! Reads an input the plain way, into a list, for tests and fuzz targets.

use std::ops::ControlFlow;

use super::{ByteSource, InputError, ReadOptions};
use crate::io::pieces::{Document, Part};
use crate::model::{Places, Record, Source};

#[derive(Debug, Default)]
pub(crate) struct Collected {
    pub records: Vec<Record>,
    /// Descriptions and notes.
    pub said: Vec<String>,
    pub passed_over: usize,
    pub errors: Vec<InputError>,
    /// The names of an archive's members.
    pub members: Vec<String>,
}

/// Reads by the formats' own decoders, or also by skeletons. Panics if a record points outside
/// its excerpt.
pub(crate) fn collect_by(input: ByteSource, options: &ReadOptions, by_skeleton: bool) -> Collected {
    let mut all = Collected::default();
    super::open(input, options, &mut |member, document| {
        all.members.extend(member.map(str::to_owned));
        let error = document.and_then(|document| all.add(document, by_skeleton)).err();
        all.errors.extend(error);
        ControlFlow::Continue(())
    });
    for record in &all.records {
        let area = record.entry.as_ref().map_or(0, |entry| entry.puzzle.givens.len());
        assert_in_bounds(&record.source, area);
        if let Ok(Some(answer)) = record.entry.as_ref().map(|entry| &entry.answer) {
            let length = answer.attempt.as_ref().map(|attempt| attempt.values.len());
            assert_eq!(length.unwrap_or(area), area, "an answer has its puzzle's size");
            assert_in_bounds(&answer.source, length.unwrap_or(0));
        }
    }
    all
}

pub(crate) fn collect(input: ByteSource, options: &ReadOptions) -> Collected {
    collect_by(input, options, false)
}

impl Collected {
    pub(crate) fn add(
        &mut self,
        mut document: Document,
        by_skeleton: bool,
    ) -> Result<(), InputError> {
        if !by_skeleton {
            document.forget_skeleton();
        }
        self.said.extend(document.description.take().map(|it| it.to_string()));
        document.one_by_one().try_for_each(|part| {
            match part? {
                Part::Record(record) => self.records.push(*record),
                Part::Description(text) | Part::Note(text)
                    if !self.said.contains(&text.to_string()) =>
                {
                    self.said.push(text.to_string())
                }
                Part::PassedOver(_) => self.passed_over += 1,
                _ => {}
            }
            Ok(())
        })
    }
}

fn assert_in_bounds(source: &Source, area: usize) {
    let Source::Text(excerpt) = source else { return };
    let is_inside = |start: usize, end: usize| start <= end && end <= excerpt.text.len();
    let fits = match &excerpt.places {
        Places::Run(start) => is_inside(*start, start + area),
        Places::Whole(span) => is_inside(span.start, span.end),
        Places::Each(cells) => {
            let is_placed =
                |cell: &std::ops::Range<u32>| is_inside(cell.start as usize, cell.end as usize);
            (area == 0 || cells.len() == area) && cells.iter().all(is_placed)
        }
    };
    assert!(fits && excerpt.line > 0, "{excerpt:?} does not place {area} cells");
}
