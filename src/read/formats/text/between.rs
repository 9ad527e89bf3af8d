//! The lines between grids. Each is furniture, a title, a damaged record, or passed over.

use std::ops::Range;

use super::Plan;
use crate::cells::shortened;
use crate::io::input::Page;
use crate::io::pieces::{Ending, Free, Output};
use crate::model::{Cause, Record};
use crate::read::reply;
use crate::read::text::Form;
use crate::read::text::stray::{self, Stray};

const CUT_OFF: &str = "this line starts like a grid and stops, so the text may be cut off; if it is no grid, put `#` before it";

/// Whether a line is short and plain enough to name the grid under it.
pub(super) fn is_title(line: &[u8]) -> bool {
    let words = line.split(u8::is_ascii_whitespace).filter(|word| !word.is_empty()).count();
    let most_words = if line.iter().any(u8::is_ascii_digit) { 6 } else { 3 };
    line.len() <= 60
        && words <= most_words
        && !line.iter().any(|byte| b"={}[]\\<>;\"`".contains(byte))
}

pub(super) fn is_answer_title(line: &[u8]) -> bool {
    let line = line.trim_ascii_start().to_ascii_lowercase();
    let line = &line[line.iter().take_while(|byte| b"#* ".contains(byte)).count()..];
    line.len() < 40
        && [&b"solution"[..], b"answer", b"solved"].iter().any(|word| line.starts_with(word))
}

impl Plan {
    fn classify(&self, page: &Page, line: usize) -> Stray {
        stray::classify(&page.text, line, &self.hints, self.specimen.as_ref())
    }

    /// Accounts for the lines from `at` up to a find, and returns where its title is.
    pub(super) fn lead_up(
        &self,
        page: &Page,
        at: usize,
        find: &Range<usize>,
        out: &mut Output,
    ) -> Option<Range<usize>> {
        let end = (find.start > at).then(|| page.line_start(find.start))?;
        let lines = page.lines(at..end).filter(|_| self.has_titles);
        let last = lines
            .map(|line| (self.classify(page, line.start), line))
            .filter(|it| it.0 != Stray::Furniture)
            .last();
        let title = last.filter(|(stray, line)| {
            matches!(stray, Stray::Text | Stray::Number { .. })
                && is_title(&page.text[line.clone()])
        });
        let title =
            title.map(|(_, line)| line.start..line.start + page.text[line].trim_ascii_end().len());
        self.account(page, at..title.as_ref().map_or(end, |title| title.start), Ending::Later, out);
        let (title, mut at) = title.map(|title| (title.clone(), title.start))?;
        for run in page.text[title.clone()]
            .chunk_by(|one, next| one.is_ascii_digit() == next.is_ascii_digit())
        {
            if run[0].is_ascii_digit() && run.len() < title.len() {
                out.let_vary(at..at + run.len(), Free::Digits);
            }
            at += run.len();
        }
        Some(title)
    }

    /// Accounts for lines that no find covers.
    pub(super) fn account(
        &self,
        page: &Page,
        lines: Range<usize>,
        ending: Ending,
        out: &mut Output,
    ) {
        for line in page.lines(lines) {
            let text = page.text[line.clone()].trim_ascii();
            let is_last = ending != Ending::Later && line.end + 1 >= page.text.len();
            // Between blocks, a few digits are more likely a size or a count than a lost grid.
            let is_in_rows = matches!(self.form, Some(Form::Block | Form::Drawn));
            // A short number at the very end is a cut grid, unless it may be a count or a page's.
            let is_cut = |value: f64| match ending {
                _ if self.has_titles => false,
                _ if text.len() > 4 && text[0] == b'0' && text[1] != b'.' => true,
                Ending::Here { records } if is_last => {
                    !self.has_numbers && records >= 2 && value != records as f64
                }
                _ => false,
            };
            let cause = match self.classify(page, line.start) {
                Stray::Furniture | Stray::Comment => continue,
                Stray::Null => format!(
                    "`{}` stands where the other lines have a grid",
                    shortened(&String::from_utf8_lossy(text))
                ),
                Stray::Cut if is_last || !is_in_rows => CUT_OFF.to_owned(),
                Stray::Number { value, may_be_cut: true } if is_cut(value) => CUT_OFF.to_owned(),
                Stray::Text
                    if self.grids.options().holds_answers && reply::says_no_solution(text) =>
                {
                    out.record(Record::new(page.whole(line), Err(Cause::SaysNoSolution.into())));
                    continue;
                }
                Stray::Cut | Stray::Number { .. } | Stray::Text => {
                    out.pass_over(page.whole(line));
                    continue;
                }
            };
            out.record(Record::new(page.whole(line), Err(cause.into())));
        }
    }

    /// Where the line after misshapen rows starts. What is left of one more row belongs to them.
    pub(super) fn past_cut_row(&self, page: &Page, next: usize) -> usize {
        let is_cut = next < page.text.len()
            && matches!(
                self.classify(page, next),
                Stray::Cut | Stray::Null | Stray::Number { may_be_cut: true, .. }
            );
        if is_cut && !self.has_titles { page.next_line(next) } else { next }
    }
}
