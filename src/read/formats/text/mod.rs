//! Free text: lines, blocks, drawings, links and source code.
//!
//! The first grids settle a [`Plan`]. A list of grids is then read as it comes. Prose and code are
//! held whole, since a grid's answer may stand anywhere in them.

mod between;
mod plan;
mod records;
mod titles;

use std::sync::Arc;

use between::Before;
use plan::Plan;
use records::FindGroup;

use crate::cells::GridReader;
use crate::io::input::{InputError, Intake, Page, ReadOptions, limits};
use crate::io::pieces::{Decoder, Document, Ending, Output, Task};
use crate::model::Encoding;
use crate::read::ledger;
use crate::read::names::{self, Role};
use crate::read::shape::{CLASSIC, Expected};
use crate::read::text::scan::{self, Stretch};
use crate::read::text::{Content, Find, Form, LineKind, as_cells, line_kind};
use crate::read::tree::{self, Shortened, Siblings, Style, TreeReader};

const COMMENTED: &str = "grids on comment lines were not checked";
/// How many grids settle the plan of a list.
const FIRST_GRIDS: usize = 64;
/// A line this long may go on for ever.
const LONG_LINE: usize = 16 << 10;

pub(in crate::read) fn open<'a>(
    mut intake: Intake<'a>,
    options: &ReadOptions,
) -> Result<Document<'a>, InputError> {
    let needed = options.puzzle_column.as_ref().filter(|_| !options.column_may_be_absent);
    let mut expected = Expected::of(&GridReader::new(options));
    let has_long_line = !intake.is_whole()
        && (intake.head().len() - intake.whole_lines().len() > LONG_LINE
            || !intake.head().contains(&b'\n'));
    let head = Page::new(intake.whole_lines(), 1);
    let mut first = plan::first_finds(&head.text, &mut expected, FIRST_GRIDS)?;
    let is_tree = |find: &Find| matches!(find.content, Content::Tree(_));
    if let Some(name) =
        needed.or(options.answer_column.as_ref()).filter(|_| !first.finds.iter().any(is_tree))
    {
        return Err(InputError::new(format!("there is no column `{name}`: this is not a table")));
    }
    let runs_on = has_long_line
        || !intake.is_whole() && first.is_open && first.finds.last().is_some_and(is_tree);
    first.finds.pop_if(|_| !intake.is_whole() && first.is_open);
    let is_whole = intake.is_whole() && first.end == head.text.len();
    let mut plan = Plan::of(&head, &first, is_whole, expected.clone(), options)?;
    if plan.grids.has_minus_one() && !is_whole {
        // Only a 0 can show that -1 is no blank.
        first = scan::all(&head.text, 0, &expected, usize::MAX)?;
        first.finds.pop_if(|_| !intake.is_whole() && first.is_open);
        plan = Plan::of(&head, &first, intake.is_whole(), expected.clone(), options)?;
    }
    let (top, mut opening) = plan.top(&head, &first);
    let has_a_line_each = first
        .finds
        .iter()
        .all(|find| !is_tree(find) && !head.text[find.extent.clone()].contains(&b'\n'));
    let header = first
        .finds
        .first()
        .filter(|_| has_a_line_each)
        .map(|it| head.text[..head.line_start(it.extent.start)].to_vec());
    let first_grid = first.finds.first().map_or(0, |find| find.extent.end);
    drop(head);

    // Titles may tie a grid to an answer far below it.
    intake.look_ahead(match plan.listing {
        Some(listing) if listing.has_titles => limits::SAMPLE,
        Some(_) => limits::HEAD,
        None => limits::PROSE,
    })?;
    let is_listing = plan.listing.is_some_and(|it| !it.is_single)
        && !names_answers(&intake.head()[first_grid..]);
    let mut document =
        if runs_on || options.regions_column.is_some() || intake.is_whole() && !is_listing {
            let page = Page::new(intake.into_vec("source code, or a list of grids,")?, 1);
            opening.find_ignore_marks(&page, top..page.text.len());
            if !is_whole {
                first = plan.all_finds(&page.text, |text| {
                    plan::first_finds(text, &mut expected, usize::MAX)
                })?;
            }
            if !is_whole && plan.listing.is_none() {
                plan = Plan { listing: None, ..Plan::of(&page, &first, false, expected, options)? };
            }
            held(page, top, first, plan)?
        } else {
            let description = plan.form.map(|form| form.description().into());
            let mut document = Document::of_text(intake, top, plan)?;
            document.description = description;
            document
        };
    document.header = header;
    Ok(document.opened_with(opening))
}

/// Whether a line starts with a word such as `Solution`, and so may title a distant puzzle's answer.
fn names_answers(text: &[u8]) -> bool {
    const LONGEST_TITLE: usize = 24;
    let starts_line = |at: usize| text[at.saturating_sub(LONGEST_TITLE)..at].contains(&b'\n');
    let words = ["olution", "OLUTION", "nswer", "NSWER", "olved", "OLVED"];
    words.iter().any(|word| memchr::memmem::find_iter(text, word).any(starts_line))
}

impl Plan {
    /// Accounts for the text above a list's first record and its title, and says how long that is.
    fn top(&mut self, head: &Page, first: &Stretch) -> (usize, Output) {
        let mut opening = Output::default();
        let Some((listing, find)) = self.listing.zip(first.finds.first()) else {
            return (0, opening);
        };
        let above = 0..head.line_start(find.extent.start);
        let remarks = between::remarks(head, above.clone(), self);
        let titles = if listing.has_titles { listing.remarks } else { 0 };
        let top = remarks.iter().rev().nth(titles).map_or(0, |line| head.next_line(line.end));
        let heading = remarks
            .len()
            .checked_sub(titles)
            .and_then(|it| remarks.get(it))
            .map_or(above.end, |line| line.start);
        self.rules_named = ledger::rules_at_top(
            head.lines(0..heading).map(|line| String::from_utf8_lossy(&head.text[line]).into()),
        );
        opening.find_ignore_marks(head, 0..top);
        self.account(head, 0..top, Before::First, &[], &mut opening);
        (top, opening)
    }

    /// What `scan` finds in a text. If that starts with a long list, its repeats are not parsed.
    fn all_finds(
        &self,
        text: &[u8],
        mut scan: impl FnMut(&[u8]) -> Result<Stretch, InputError>,
    ) -> Result<Stretch, InputError> {
        self.finds_if_long(text, &mut scan).map_or_else(|| scan(text), Ok)
    }

    fn finds_if_long(
        &self,
        text: &[u8],
        scan: &mut dyn FnMut(&[u8]) -> Result<Stretch, InputError>,
    ) -> Option<Stretch> {
        let last = scan(tree::head_of_long(text)?).ok()?.finds.pop()?;
        let Content::Tree(head) = last.content else { return None };
        let shortened = Shortened::of(text, head, &self.trees())?;
        let mut all = scan(&shortened.text).ok()?;
        all.finds =
            all.finds.into_iter().map(|it| it.moved(&|at| shortened.original(at))).collect();
        all.commented.iter_mut().chain([&mut all.end]).for_each(|at| *at = shortened.original(*at));
        let trees = all.finds.iter_mut().filter_map(|find| match &mut find.content {
            Content::Tree(tree) => Some(tree),
            _ => None,
        });
        shortened.restore(text, trees).then_some(all)
    }

    fn trees(&self) -> TreeReader {
        TreeReader::new(Form::Literal.description(), Style::Code, &self.grids)
            .expecting(self.expected.size)
    }
}

/// The document of a text that is all in memory, from `top` on.
fn held<'a>(
    page: Page<'static>,
    top: usize,
    mut all: Stretch,
    plan: Plan,
) -> Result<Document<'a>, InputError> {
    // Where grids are not 9x9, their size decides what a short word or a row of sixteen is.
    if plan.expected.size.is_some_and(|size| size != CLASSIC) {
        all =
            plan.all_finds(&page.text, |text| scan::all(text, top, &plan.expected, usize::MAX))?;
    }
    let mut group = plan.group(&page, top..page.text.len(), all.finds, Before::End)?;
    if group.is_empty() && !plan.grids.options().holds_answers {
        return only_cells(&page, &plan);
    }
    let mut opening = Output::default();
    opening.parts.extend(
        plan.form.map(|form| crate::io::pieces::Part::Description(form.description().into())),
    );
    if !all.commented.is_empty() {
        opening.note(COMMENTED);
    }
    let (page, mut trees, mut fault) = (Arc::new(page), None::<tree::Tasks>, None);
    let next = move |bytes: usize| -> Result<Option<Task>, InputError> {
        if let Some(task) = trees.as_mut().and_then(|trees| trees.next(bytes)) {
            return Ok(Some(task));
        }
        fault.take().map_or(Ok(()), Err)?;
        let (mut own, is_done) = (Output::default(), group.is_done());
        while !group.is_done() && own.parts.len() < FIRST_GRIDS {
            if let Some(tree) = group.step(&plan, &page, &mut own)? {
                (trees, fault) = (
                    Some(tree::Tasks::new(page.clone(), plan.trees(), tree.root, &tree.name)),
                    tree.fault,
                );
                break;
            }
        }
        Ok((!is_done).then(|| own.into_task()))
    };
    Ok(Document::of_tasks(next).opened_with(opening))
}

/// A text with nothing like a grid in it is still meant as one, if it holds nothing but cells.
fn only_cells<'a>(page: &Page, plan: &Plan) -> Result<Document<'a>, InputError> {
    let is_content = |line: &std::ops::Range<usize>| {
        matches!(
            line_kind(&page.text[line.clone()], &plan.expected),
            LineKind::Cells | LineKind::Words
        )
    };
    let start = page.lines(0..page.text.len()).find(is_content).map(|line| line.start);
    let end = page.text.trim_ascii_end().strip_suffix(b"```").unwrap_or(&page.text).len();
    let is_meant = |find: &Find| {
        find.written().is_none_or(|it| {
            it.cells.is_listed
                || it.spans.len() >= CLASSIC && it.cells.rows.iter().all(|&width| width > 1)
        })
    };
    match start.and_then(|start| as_cells(&page.text, start..end, &plan.expected)).filter(is_meant)
    {
        Some(find) => {
            let record = find.record(&mut plan.grids.clone(), &|places| {
                page.source(find.extent.clone(), places)
            });
            Ok(Document::of_records(vec![record]))
        }
        None if page.text.trim_ascii().is_empty() => Err(InputError::no_grid("the input is empty")),
        None => Err(InputError::no_grid("no grid found in the text")),
    }
}

impl Decoder for Plan {
    fn step(
        &self,
        page: &Page,
        at: usize,
        ending: Ending,
        out: &mut Output,
    ) -> Result<Option<usize>, InputError> {
        let mut stretch = scan::stretch(&page.text, at, &self.expected)?;
        if self.has_answers && self.has_puzzles && !stretch.finds.is_empty() {
            let next = scan::all(&page.text, stretch.end, &self.expected, 1)?;
            stretch.is_open |= next.is_open || next.finds.is_empty();
            let (titled, _) =
                titles::titled(page, stretch.end, next.finds, &self.expected, |_| true);
            if titled.first().is_some_and(|it| names::role(it.name(page)) == Some(Role::Answer)) {
                stretch.finds.extend(titled.into_iter().map(|it| it.find));
                stretch.end = next.end;
            }
        }
        if stretch.is_open && ending == Ending::Later {
            return Ok(None);
        }
        if !stretch.commented.is_empty() {
            out.note(COMMENTED);
        }
        let before = if stretch.is_open { Before::End } else { Before::MoreText };
        let mut group: FindGroup = self.group(page, at..stretch.end, stretch.finds, before)?;
        while !group.is_done() {
            if let Some(tree) = group.step(self, page, out)? {
                self.trees().read(
                    page,
                    tree.root,
                    Arc::new(Siblings::of_root(&tree.name)),
                    None,
                    out,
                )?;
                tree.fault.map_or(Ok(()), Err)?;
            }
        }
        Ok(Some(group.end()))
    }

    fn encoding(&self) -> Option<Encoding> {
        self.grids.frame().map(|frame| frame.encoding)
    }

    fn is_harmless(&self, text: &[u8]) -> bool {
        let is_answer = || names::role(&String::from_utf8_lossy(text)) == Some(Role::Answer);
        ledger::is_hexadecimal_id(text, &self.expected)
            || ledger::is_harmless(text, &self.expected) && !is_answer()
    }
}
