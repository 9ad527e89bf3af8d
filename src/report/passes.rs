//! The fast twin of [`json`] and [`csv`] for plain grids that pass: no record or report is built.

use std::io::Write;

use super::{Report, csv, json};
use crate::io::pieces::Grids;
use crate::model::Expect;

/// A format with a line for every record.
#[derive(Clone, Copy, Debug)]
pub enum RowFormat {
    Json,
    Csv,
}

impl RowFormat {
    pub(crate) fn write(self, report: &Report, out: &mut Vec<u8>) {
        match self {
            Self::Json => json::write(report, out),
            Self::Csv => csv::write(report, out),
        }
    }
}

/// Writes the lines of those among some sieved grids that pass.
pub(crate) struct PassWriter<'a> {
    format: RowFormat,
    grids: &'a Grids<'a>,
    /// What all the lines have before the line number, and between the label and the grid.
    start: String,
    middle: String,
    /// The letter that each byte of a grid is spelled as.
    letters: [u8; 256],
}

impl<'a> PassWriter<'a> {
    /// `None` if a pass has more to say than its grids, such as its solution.
    pub(crate) fn new(
        format: RowFormat,
        grids: &'a Grids<'a>,
        file: &str,
        expect: Expect,
    ) -> Option<Self> {
        let blank = &grids.frame.blank;
        let is_bare =
            blank.unread.is_empty() && blank.title.is_none() && blank.rules_text.is_none();
        if !is_bare || matches!(expect, Expect::Unique | Expect::Minimal) {
            return None;
        }
        let (layout, size) = (&blank.puzzle.layout, blank.puzzle.layout.size());
        let spelled = layout.spell(&Vec::from_iter(0..=size as u8)).into_bytes();
        let letter = |byte| spelled.get(usize::from(grids.frame.encoding.value(byte as u8)));
        let letters = std::array::from_fn(|byte| letter(byte).copied().unwrap_or(b'?'));
        let (start, middle) = match format {
            RowFormat::Json => (
                format!(r#"{{"file":{},"line":"#, json::text(&file)),
                format!(
                    r#","expect":"{expect}","size":{size},"rows":{size},"columns":{size},"grid":""#
                ),
            ),
            RowFormat::Csv => (csv::text(file) + ",", ",pass,,,".to_owned()),
        };
        Some(Self { format, grids, start, middle, letters })
    }

    /// `number` is that of the record.
    pub(crate) fn write(&self, index: usize, number: u64, out: &mut Vec<u8>) {
        out.extend_from_slice(self.start.as_bytes());
        match self.format {
            RowFormat::Json => self.write_object(index, number, out),
            RowFormat::Csv => self.write_row(index, number, out),
        }
    }

    fn write_object(&self, index: usize, number: u64, out: &mut Vec<u8>) {
        write_number(self.grids.line(index), out);
        out.extend_from_slice(br#","record":"#);
        write_number(Some(number), out);
        if let Some(label) = self.grids.label(index) {
            let _ = write!(out, r#","label":{}"#, json::text(&label));
        }
        out.extend_from_slice(self.middle.as_bytes());
        self.spell(self.grids.batch.puzzle(index), out);
        out.push(b'"');
        if let Some(answer) = self.grids.batch.answer(index) {
            out.extend_from_slice(br#","answer":""#);
            self.spell(answer, out);
            out.extend_from_slice(br#"","correct":true,"credit":1.0"#);
        }
        out.extend_from_slice(b",\"status\":\"pass\",\"findings\":[]}\n");
    }

    fn write_row(&self, index: usize, number: u64, out: &mut Vec<u8>) {
        self.grids.line(index).into_iter().for_each(|line| write_number(Some(line), out));
        out.extend_from_slice(b",,");
        write_number(Some(number), out);
        out.push(b',');
        self.grids.label(index).iter().for_each(|label| out.extend(csv::text(label).bytes()));
        out.extend_from_slice(self.middle.as_bytes());
        let answer = self.grids.batch.answer(index);
        for grid in [self.grids.batch.puzzle(index), answer.unwrap_or_default()] {
            let start = out.len();
            self.spell(grid, out);
            if csv::looks_like_a_number(&out[start..]) {
                out.insert(start, b'\'');
            }
            out.push(b',');
        }
        out.extend_from_slice(if answer.is_some() { b",true,1\n" } else { b",,\n" });
    }

    fn spell(&self, grid: &[u8], out: &mut Vec<u8>) {
        out.extend(grid.iter().map(|&byte| self.letters[usize::from(byte)]));
    }
}

fn write_number(number: Option<u64>, out: &mut Vec<u8>) {
    serde_json::to_writer(out, &number).expect("writing to memory cannot fail");
}
