//! The lines between grids, each of which goes to the ledger with the position that it has.

use std::ops::Range;

use super::Plan;
use super::titles::{assignment, is_code};
use crate::cells::{Token, shortened};
use crate::io::input::Page;
use crate::io::pieces::Output;
use crate::model::{Cause, Record};
use crate::read::ledger::{self, LinePosition, Owner};
use crate::read::shape::{CLASSIC, LONGER_THAN_A_ROW};
use crate::read::text::{Form, LineKind, as_cells, line_kind};
use crate::read::{names, reply};

const UNKNOWN_BLOCK: &str = "these lines are laid out as a grid, in symbols that are not known";

/// More words before a colon are a sentence.
const WORDS_IN_A_LABEL: usize = 5;

/// What comes after some lines.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Before {
    /// The first record, or the lines that lead up to it.
    First,
    Record,
    MoreText,
    End,
}

/// The lines that are neither the format's own nor comments.
pub(super) fn remarks(page: &Page, lines: Range<usize>, plan: &Plan) -> Vec<Range<usize>> {
    let is_remark = |line: &Range<usize>| {
        matches!(
            line_kind(&page.text[line.clone()], &plan.expected),
            LineKind::Cells | LineKind::Words
        )
    };
    page.lines(lines).filter(is_remark).collect()
}

pub(super) fn words(text: &[u8]) -> impl Iterator<Item = &[u8]> {
    text.split(u8::is_ascii_whitespace).filter(|word| !word.is_empty())
}

impl Plan {
    /// Accounts for lines that hold no find, apart from those in `used`. Returns the title among them.
    pub(super) fn account(
        &self,
        page: &Page,
        lines: Range<usize>,
        before: Before,
        used: &[Range<usize>],
        out: &mut Output,
    ) -> Option<Range<usize>> {
        let remarks = remarks(page, lines.clone(), self);
        let (mut title, mut owned) = (None, Vec::<(Owner, Range<usize>)>::new());
        let (mut seen, mut is_top) = (0, before == Before::First);
        let squares = self.squares(page, &remarks);
        for line in page.lines(lines) {
            let text = &page.text[line.clone()];
            let is_remark = remarks.get(seen) == Some(&line);
            let position =
                self.position(page, &remarks, seen, if is_top { Before::First } else { before });
            seen += usize::from(is_remark);
            // After the first title, the first record should have come.
            is_top &= !(is_remark
                && self
                    .names
                    .iter()
                    .any(|it| names::are_siblings(it, &String::from_utf8_lossy(text))));
            let is_edge = seen <= 1 || seen == remarks.len();
            let owner =
                match is_remark.then(|| self.lost_value(page, line.clone(), is_edge)).flatten() {
                    _ if used.contains(&line) => Owner::Format,
                    _ if squares.iter().any(|it| it.start == line.start) => {
                        Owner::NotRead(UNKNOWN_BLOCK.into())
                    }
                    _ if squares.iter().any(|it| it.contains(&line.start)) => Owner::Format,
                    Some(owner) => owner,
                    None => ledger::owner(text, position, &self.expected),
                };
            let is_title = is_remark
                && seen == remarks.len()
                && before == Before::Record
                && self.listing.is_some_and(|it| it.has_titles);
            match (owner, owned.last_mut()) {
                (Owner::Nobody | Owner::Format, _) if is_title => {
                    title = Some(line.start..line.start + text.trim_ascii_end().len())
                }
                (Owner::Format, _) => {}
                // What is left of a block is one record.
                (Owner::Record, Some((Owner::Record, rows)))
                    if self.has_rows() && !text.starts_with(b"[") && rows.end + 1 == line.start =>
                {
                    rows.end = line.end
                }
                // In a file of answers, each must keep its place.
                (Owner::NotRead(_) | Owner::Count(0), _) if self.grids.options().holds_answers => {
                    owned.push((Owner::Record, line))
                }
                (Owner::Nobody, _) if self.says_no_solution(text) => {
                    owned.push((Owner::Record, line))
                }
                (owner, _) => owned.push((owner, line)),
            }
        }
        for (owner, span) in owned {
            ledger::enter(
                owner,
                || page.whole(span.clone()),
                || self.damaged(page, span.clone()),
                out,
            );
        }
        title
    }

    /// The blocks among some lines that have the usual grids' shape, in symbols that are not known.
    fn squares(&self, page: &Page, remarks: &[Range<usize>]) -> Vec<Range<usize>> {
        let Some(size) =
            self.expected.size.filter(|&size| size >= CLASSIC && size <= remarks.len())
        else {
            return Vec::new();
        };
        let is_row = |line: &Range<usize>| {
            let text = String::from_utf8_lossy(&page.text[line.clone()]);
            line.len() <= 8 * size
                && text.chars().filter(|it| !it.is_whitespace() && *it != '|').count() == size
        };
        let blocks = remarks
            .chunk_by(|one, next| is_row(one) && is_row(next))
            .flat_map(|it| it.chunks_exact(size));
        blocks.map(|rows| rows[0].start..rows[size - 1].end).collect()
    }

    fn has_rows(&self) -> bool {
        !matches!(self.form, Some(Form::Line | Form::Link | Form::Progress | Form::Variant))
    }

    fn says_no_solution(&self, line: &[u8]) -> bool {
        self.grids.options().holds_answers && reply::says_no_solution(line)
    }

    /// Where the remark with an index stands, or a comment before it.
    fn position(
        &self,
        page: &Page,
        remarks: &[Range<usize>],
        index: usize,
        before: Before,
    ) -> LinePosition {
        let Some(listing) = self.listing else { return LinePosition::Loose };
        let is_usual = match (listing.has_titles, before) {
            (true, Before::Record) => index + listing.remarks >= remarks.len(),
            (true, _) => false,
            (false, _) => index < listing.remarks,
        };
        let is_set_apart = || {
            let line = remarks.get(index).filter(|line| listing.is_tight && line.start > 0);
            line.is_some_and(|line| {
                page.text[page.line_start(line.start - 1)..line.start].trim_ascii().is_empty()
            })
        };
        // `true` under `Output:`.
        let is_value = || {
            let label = index
                .checked_sub(1)
                .map(|last| String::from_utf8_lossy(page.text[remarks[last].clone()].trim_ascii()));
            let is_flag = |line: &Range<usize>| {
                page.text[line.clone()].trim_ascii().iter().all(u8::is_ascii_alphabetic)
            };
            label.is_some_and(|it| {
                it.ends_with(':')
                    && !names::says_grid(&it)
                    && self.names.iter().all(|name| !it.starts_with(name))
            }) && remarks.get(index).is_some_and(is_flag)
        };
        let is_number = |line: &Range<usize>| {
            page.text[line.clone()].trim_ascii().iter().all(u8::is_ascii_digit)
        };
        let may_be_titled = self.has_rows() && (listing.is_single || listing.remarks > 0);
        let is_like_a_record = |line: &Range<usize>| {
            let (own, [lead, trailer]) =
                (words(&page.text[line.clone()]).collect::<Vec<_>>(), listing.words);
            let is_cells = |word: &[u8]| word.iter().all(|it| it.is_ascii_digit() || *it == b'.');
            lead + trailer > 0
                && own.len() == lead + 1 + trailer
                && is_cells(own[lead])
                && !listing.is_single
        };
        match before {
            Before::First if may_be_titled && remarks.get(index).is_some_and(is_number) => {
                LinePosition::Aside
            }
            Before::First if remarks.get(index).is_some_and(is_like_a_record) => {
                LinePosition::Between
            }
            Before::First => LinePosition::Top,
            _ if is_usual || listing.is_single || is_set_apart() || is_value() => {
                LinePosition::Aside
            }
            Before::End if index + 1 == remarks.len() => LinePosition::End,
            _ => LinePosition::Between,
        }
    }

    /// The owner of a line that gives no grid to a name like those of the grids.
    fn lost_value(&self, page: &Page, line: Range<usize>, is_beside_grid: bool) -> Option<Owner> {
        let (name, value) = assignment(&page.text, line).filter(|_| !self.names.is_empty())?;
        let (is_assigned, name) = (name.is_code, String::from_utf8_lossy(&page.text[name.span]));
        let value = value.strip_suffix(b";").unwrap_or(value);
        let is_null = Token::parse(&String::from_utf8_lossy(value)) == Token::Null;
        let is_literal = match value {
            [] | b"\"\"" | b"''" | b"[]" | b"{}" | b"\"\"\"" => false,
            [b'"' | b'\'' | b'0'..=b'9' | b'.', ..]
            | [b'[' | b'{', b'0'..=b'9' | b'"' | b'[' | b'{', ..] => !is_code(&value[1..]),
            _ => !is_assigned && !is_code(value) && !value.ends_with(b","),
        };
        // A program reuses its variables, but hardly for another text as long as a grid.
        let is_same_use = !is_assigned
            || matches!(value, [b'"' | b'\'', ..])
                && value.len() > LONGER_THAN_A_ROW
                && !value.contains(&b' ');
        let is_sibling = self
            .names
            .iter()
            .any(|it| names::are_siblings(it, &name) || is_same_use && *it == name);
        let is_partner = is_beside_grid
            && names::words(&name).count() <= WORDS_IN_A_LABEL
            && names::sure_role(&name).is_some()
            && names::is_one_grid(&name);
        let is_usual = self.has_answers && self.names.iter().any(|it| *it == name);
        (is_sibling && (is_literal || is_null) || is_partner && (is_literal || is_null && is_usual))
            .then(|| {
                Owner::NotRead(
                    format!("`{}` is named like a grid, and holds none", shortened(&name)).into(),
                )
            })
    }

    /// The record of some lines that stand in a record's place and are no grid.
    pub(super) fn damaged(&self, page: &Page, span: Range<usize>) -> Record {
        let text = page.text[span.clone()].trim_ascii();
        let cause = match as_cells(&page.text, span.clone(), &self.expected) {
            _ if self.says_no_solution(text) => Cause::SaysNoSolution.into(),
            Some(find) if Token::parse(&String::from_utf8_lossy(text)) != Token::Null => {
                return find.record(&mut self.grids.clone(), &|places| {
                    page.source(find.extent.clone(), places)
                });
            }
            _ => format!(
                "`{}` stands where the others have a grid",
                shortened(&String::from_utf8_lossy(text))
            )
            .into(),
        };
        Record::new(page.whole(span), Err(cause))
    }
}
