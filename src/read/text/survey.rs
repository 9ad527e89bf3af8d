//! The rehearsal: what the head of an input shows of the rest.

use std::collections::BTreeMap;
use std::ops::Range;

use super::ending::Specimen;
use super::find::{Find, Form, Hints, Locator};
use super::lane::Shape;
use super::scan::Scanner;
use super::uniform;
use crate::model::Source;
use crate::read::grid::GridReader;
use crate::read::{ReadOptions, limits};

/// A line this long that holds several grids may go on for ever.
const LONG_LINE: usize = 16 << 10;

pub(super) struct Survey {
    pub grids: GridReader,
    pub hints: Hints,
    /// How the first grid is written.
    pub form: Option<Form>,
    /// The text before the first record, if each has a line to itself.
    pub header: Option<Vec<u8>>,
    pub has_long_line: bool,
    /// How a grid starts, if the input holds little else.
    pub specimen: Option<Specimen>,
}

/// Counts of the finds in a head.
#[derive(Default)]
struct Counts {
    form: Option<Form>,
    first_line_start: usize,
    last_line_start: Option<usize>,
    finds: usize,
    pairs: usize,
    blocks: usize,
    /// Finds that have one line to themselves.
    lines: usize,
    has_long_line: bool,
    shapes: BTreeMap<Shape, usize>,
    /// The first line and the extent of the last grid that was the first on its line.
    last_grid: Option<(Range<usize>, Range<usize>)>,
}

impl Counts {
    fn count(&mut self, find: &Find, head: &[u8], is_grid: bool) {
        let start = memchr::memrchr(b'\n', &head[..find.extent.start]).map_or(0, |at| at + 1);
        let end = memchr::memchr(b'\n', &head[start..]).map_or(head.len(), |length| start + length);
        let shares_line = self.last_line_start.replace(start) == Some(start);
        if self.finds == 0 {
            self.first_line_start = start;
        }
        self.form = self.form.or(is_grid.then_some(find.form));
        self.finds += 1;
        self.pairs += usize::from(find.form == Form::Pair);
        self.blocks += usize::from(find.extent.end > end);
        self.lines += usize::from(find.extent.end <= end && !shares_line);
        self.has_long_line |= shares_line && end - start > LONG_LINE;
        if is_grid && !shares_line && find.form != Form::Variant {
            self.last_grid = Some((start..end, find.extent.clone()));
        }
        let is_ordinary = is_grid && !shares_line && find.extent.end <= end;
        if let Some(shape) =
            is_ordinary.then(|| Shape::of(find, &head[start..end], start)).flatten()
        {
            *self.shapes.entry(shape).or_default() += 1;
        }
    }
}

impl Survey {
    pub(super) fn of(head: &[u8], options: &ReadOptions) -> Self {
        let mut head = &head[..head.len().min(limits::HEAD)];
        let whole_lines = memchr::memrchr(b'\n', head).unwrap_or(0);
        if head.len() > limits::HEAD / 2 && head.len() - whole_lines < LONG_LINE {
            head = &head[..whole_lines];
        }
        Self::of_all(uniform::telling_part(head).unwrap_or(head), options)
    }

    pub(super) fn of_all(head: &[u8], options: &ReadOptions) -> Self {
        let mut grids = GridReader::new(options);
        let (mut counts, mut scanner) = rehearse(head, &mut grids, true);
        if counts.finds == 0 && scanner.skipped_comments > 0 {
            (counts, scanner) = rehearse(head, &mut grids, false);
        }
        grids.settle();
        let is_line_file = counts.lines * 2 > counts.finds
            && matches!(counts.form, Some(Form::Line | Form::Pair | Form::Progress));
        let mut hints = Hints {
            is_line_file,
            only_form: counts.form.filter(|_| scanner.text_lines <= 3 * counts.finds),
            has_pairs: counts.pairs * 2 > counts.finds,
            skips_comments: scanner.hints.skips_comments,
            ..Hints::of(&grids)
        };
        // The reader must see labelled lines, and rows of a 16x16 that could pass for a 4x4.
        let is_plain =
            is_line_file && !scanner.has_labels() && (counts.blocks == 0 || hints.size != Some(4));
        let shape = counts.shapes.iter().max_by_key(|&(_, count)| count).filter(|_| is_plain);
        hints.lane = shape.and_then(|(shape, _)| shape.lane(grids.frame()?));
        let has_a_record_a_line = counts.finds > 0 && counts.lines == counts.finds;
        let last_grid = counts.last_grid.filter(|_| hints.only_form.is_some());
        Self {
            specimen: last_grid.map(|(line, grid)| Specimen::of(head, line, grid)),
            grids,
            hints,
            form: counts.form,
            header: has_a_record_a_line.then(|| head[..counts.first_line_start].to_vec()),
            has_long_line: counts.has_long_line,
        }
    }
}

fn rehearse(head: &[u8], grids: &mut GridReader, skips_comments: bool) -> (Counts, Scanner) {
    let mut scanner = Scanner::new(Hints { skips_comments, ..Hints::of(grids) });
    let mut counts = Counts::default();
    // An error here will be met again in the real reading.
    let _ = scanner.part(head, 0..head.len(), &mut |find| {
        let nowhere = Locator { origin: 0, source: &|_| Source::Memory };
        let is_grid = find.form == Form::Variant || find.record(grids, &nowhere).entry.is_ok();
        counts.count(&find, head, is_grid);
    });
    (counts, scanner)
}
