//! Offers each line to the three mechanisms in turn: words, list literals, and rows of a block.

use std::ops::Range;

use super::block::{Blocks, as_run, is_whole_grid};
use super::census::Kind;
use super::cut::{self, Part};
use super::find::{Find, Form, Hints, Sink};
use super::line::Line;
use super::literal::Literals;
use super::margin::margin;
use super::row::{Gap, Row, fits};
use super::word::{self, LONGER_THAN_A_ROW, Word};
use super::{lane, sentence};
use crate::read::{InputError, InputFormat, signature};

/// A grid that spans more text than this is ended where it stands.
const WIDEST_SPAN: usize = 1 << 20;

const UNPAIRED: &str = "labelled grids are separate records, and were not paired as puzzle and \
                        answer; `--answers FILE` or a CSV with two columns pairs them";
const COMMENTED: &str = "grids on comment lines were not checked";

#[derive(Default)]
pub(super) struct Scanner {
    pub hints: Hints,
    blocks: Blocks,
    literals: Literals,
    /// The labels that grids on lines of their own have had, up to two.
    labels: Vec<Vec<u8>>,
    has_answer_title: bool,
    pub skipped_comments: usize,
    pub finds: usize,
    /// Lines of prose or code.
    pub text_lines: usize,
    /// A faint find that starts on the first line with any text.
    faint: Option<Find>,
    first_line: Option<Range<usize>>,
    last_line_start: usize,
}

impl Scanner {
    pub(super) fn new(hints: Hints) -> Self {
        Self { hints, ..Self::default() }
    }

    /// The offset of the first text that may yet be part of a find.
    pub(super) fn start(&self) -> Option<usize> {
        let faint = self.faint.as_ref().map(|find| find.extent.start);
        [self.blocks.start(), self.literals.start(), faint].into_iter().flatten().min()
    }

    pub(super) fn is_idle(&self) -> bool {
        self.blocks.start().is_none() && !self.literals.is_open()
    }

    pub(super) fn is_between_listed_grids(&self) -> bool {
        self.literals.is_between_grids()
    }

    /// What the user should know of the text so far.
    pub(super) fn notes(&self) -> impl Iterator<Item = &'static str> {
        let is_unpaired = self.labels.len() > 1 || self.has_answer_title && self.finds > 1;
        [is_unpaired.then_some(UNPAIRED), (self.skipped_comments > 0).then_some(COMMENTED)]
            .into_iter()
            .flatten()
    }

    /// Takes a line, without its `\n`, that starts at `offset`.
    pub(super) fn line(&mut self, raw: &[u8], offset: usize, sink: Sink) -> Result<(), InputError> {
        if !raw.trim_ascii().is_empty() {
            self.first_line.get_or_insert(offset..offset + raw.len());
            self.last_line_start = offset;
            self.faint.take_if(|find| find.extent.end <= offset);
        }
        self.sieve(sink, |scanner, sink| {
            if scanner.start().is_some_and(|start| offset.saturating_sub(start) > WIDEST_SPAN) {
                scanner.flush(sink);
            }
            scanner.read(raw, offset, sink)
        })
    }

    /// Reads some of a text to the end.
    pub(super) fn part(
        &mut self,
        text: &[u8],
        range: Range<usize>,
        sink: Sink,
    ) -> Result<(), InputError> {
        let mut offset = range.start;
        for line in text[range].split(|&byte| byte == b'\n') {
            self.line(line, offset, sink)?;
            offset += line.len() + 1;
        }
        self.finish(sink);
        Ok(())
    }

    /// Counts a line that the lane took as a find.
    pub(super) fn count_bypassed_line(&mut self) {
        (self.finds, self.faint) = (self.finds + 1, None);
    }

    pub(super) fn has_labels(&self) -> bool {
        self.labels.len() > 1
    }

    pub(super) fn finish(&mut self, sink: Sink) {
        self.sieve(sink, Self::flush);
        let is_everything = |find: &Find| find.extent.end > self.last_line_start;
        if let Some(find) = self.faint.take().filter(is_everything).filter(|_| self.finds == 0) {
            self.finds += 1;
            sink(find);
        }
    }

    /// Runs a step with a sink that counts finds and holds back faint ones.
    fn sieve<T>(&mut self, sink: Sink, step: impl FnOnce(&mut Self, Sink) -> T) -> T {
        let first_line_end = self.first_line.as_ref().map_or(0, |line| line.end);
        let (mut finds, mut faint) = (0, None);
        let result = step(self, &mut |find| {
            if !find.is_faint {
                finds += 1;
                sink(find);
            } else if find.extent.start < first_line_end {
                faint.get_or_insert(find);
            }
        });
        self.finds += finds;
        self.faint = self.faint.take().or(faint).filter(|_| self.finds == 0);
        result
    }

    fn flush(&mut self, sink: Sink) {
        self.literals.flush(&self.hints, &mut self.blocks, sink);
        self.blocks.flush(&self.hints, sink);
    }

    fn read(&mut self, raw: &[u8], offset: usize, sink: Sink) -> Result<(), InputError> {
        if self.is_idle()
            && let Some(find) =
                self.hints.lane.as_ref().and_then(|lane| lane::find(lane, raw, offset))
        {
            sink(find);
            return Ok(());
        }
        self.read_line(Line::new(raw, offset, &self.hints.symbols), sink)?;
        if let Some(hole) = signature::hole(raw).filter(|_| self.hints.size.is_some()) {
            self.flush(sink);
            let cause = format!("{} NUL bytes, {}", hole.len(), signature::AS_A_CRASH_LEAVES);
            sink(Find::fault(offset + hole.start..offset + hole.start + 1, Form::Line, cause));
        }
        Ok(())
    }

    /// Reads a line that the lane does not.
    fn read_line(&mut self, line: Line, sink: Sink) -> Result<(), InputError> {
        if self.is_idle()
            && let Some(find) = word::with_space_blanks(&line, &self.hints)
        {
            sink(find);
            return Ok(());
        }
        let margin = margin(&line.plain);
        let body = margin.length..line.plain.trim_ascii_end().len().max(margin.length);
        let is_list_comment =
            margin.is_comment && self.literals.holds_data() && !self.literals.is_commented;
        if is_list_comment && !line.plain.trim_ascii_start().starts_with(b"/*") {
            return Ok(());
        }
        let body = if is_list_comment { 0..body.end } else { body };
        if !self.literals.is_open() {
            self.literals.is_commented = margin.is_comment;
        }
        let mut words = word::words(&line, body.clone(), &self.hints, self.blocks.is_in_16());
        if margin.is_comment && self.hints.skips_comments {
            self.skipped_comments += words.iter().filter(|word| word.kind == Kind::Grid).count();
            // A mark in place of a grid's first cell is a slip, not a comment.
            words.retain(|word| word.kind == Kind::Misfit && word.range == (1..81));
        }
        if !words.is_empty() {
            return self.read_words(&line, body, &words, sink);
        }
        if self.literals.scan(&line, body.clone(), &self.hints, &mut self.blocks, sink)? {
            return Ok(());
        }
        let gap = Gap::default();
        let gap = match cut::classify(&line, body.clone(), &self.hints) {
            _ if body.is_empty() && line.plain.trim_ascii().len() < 4 => Gap { empties: 1, ..gap },
            Part::Rule => Gap { rules: 1, ..gap },
            Part::Row(row) => {
                self.read_row(Row { is_comment: margin.is_comment, ..*row }, sink);
                return Ok(());
            }
            Part::Text => {
                let is_put_aside = margin.is_comment && self.hints.skips_comments;
                if let Some(find) =
                    sentence::find(&line, body.clone(), &self.hints).filter(|_| !is_put_aside)
                {
                    self.blocks.flush(&self.hints, sink);
                    sink(find);
                    return Ok(());
                }
                self.text_lines += usize::from(!margin.is_comment);
                self.has_answer_title |= is_answer_title(&line.plain[body]);
                if margin.is_comment { Gap { comments: 1, ..gap } } else { Gap { texts: 1, ..gap } }
            }
        };
        self.blocks.skip(gap, &self.hints, sink);
        Ok(())
    }

    fn read_row(&mut self, row: Row, sink: Sink) {
        let is_put_aside = row.is_comment && self.hints.skips_comments;
        if is_grid_by_itself(&row, &self.hints) && !is_put_aside {
            self.blocks.flush(&self.hints, sink);
            sink(as_run(&row));
        } else if row.stands_alone || row.width() >= LONGER_THAN_A_ROW {
            let is_rule = row.only_mark().is_some();
            let gap = Gap { rules: u8::from(is_rule), texts: u8::from(!is_rule), ..Gap::default() };
            self.blocks.skip(gap, &self.hints, sink);
        } else {
            if row.opens_block {
                self.blocks.flush(&self.hints, sink);
            }
            self.blocks.row(row, &self.hints, sink);
        }
    }

    fn read_words(
        &mut self,
        line: &Line,
        body: Range<usize>,
        words: &[Word],
        sink: Sink,
    ) -> Result<(), InputError> {
        self.remember_label(&line.plain[body.start..words[0].range.start]);
        if let ([puzzle], Some(lane)) = (words, &self.hints.lane)
            && puzzle.kind == Kind::Grid
            && let Some(answer) = lane::answer_beside(lane, &line.plain, &puzzle.range)
        {
            self.flush(sink);
            sink(word::pair_of(line, puzzle.range.clone(), answer));
            return Ok(());
        }
        let is_pair =
            matches!(words, [first, second] if word::is_pair(line, first, second, &self.hints));
        let mut at = body.start;
        for word in &words[..if is_pair { 1 } else { words.len() }] {
            self.literals.scan(line, at..word.range.start, &self.hints, &mut self.blocks, sink)?;
            self.flush(sink);
            at = word.range.end;
            if is_pair {
                at = words[1].range.end;
                sink(word::pair_of(line, word.range.clone(), words[1].range.clone()));
            } else {
                sink(word::find(line, word));
            }
        }
        self.literals.scan(line, at..body.end, &self.hints, &mut self.blocks, sink).map(drop)
    }

    /// Notes `qz:` or `solution =`, but not `17:`.
    fn remember_label(&mut self, before: &[u8]) {
        let before = before.trim_ascii_end();
        let before = before.strip_suffix(b"\"").unwrap_or(before).trim_ascii_end();
        let Some((b':' | b'=', name)) = before.split_last() else { return };
        let name = name.trim_ascii();
        let is_name = !name.is_empty()
            && name.iter().all(|byte| byte.is_ascii_alphabetic() || b" _".contains(byte));
        if is_name && self.labels.len() < 2 && !self.labels.iter().any(|label| label == name) {
            self.labels.push(name.to_vec());
        }
    }
}

/// Whether a line of cells is a whole grid, rather than a row of a block.
fn is_grid_by_itself(row: &Row, hints: &Hints) -> bool {
    let is_long = row.width() >= LONGER_THAN_A_ROW;
    // One long word has been turned down as a grid already.
    if is_long && row.is_one_word {
        return false;
    }
    let mark = row.only_mark();
    let is_run = is_long && mark.is_none_or(|mark| mark == '.')
        || hints.format == Some(InputFormat::Lines) && row.width() >= 4 && mark.is_none()
        || row.stands_alone && row.width() == 16 && is_whole_grid(row, hints);
    let size = row.width().isqrt().max(9) + 1;
    is_run && row.tokens().filter(|token| fits(token, size)).count() * 8 >= row.width() * 7
}

fn is_answer_title(text: &[u8]) -> bool {
    let starts_with =
        |word: &[u8]| text.get(..word.len()).is_some_and(|start| start.eq_ignore_ascii_case(word));
    text.len() < 40
        && (starts_with(b"solution") || starts_with(b"answer") || starts_with(b"solved"))
}
