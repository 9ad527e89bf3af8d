//! Free text: lines, blocks, drawings, links and source code.
//!
//! The head of the input is read twice. The first time is a rehearsal, which settles the [`Plan`].

mod between;
mod plan;
mod source;

use std::ops::Range;

use plan::Plan;

use crate::cells::regions;
use crate::io::input::{InputError, Intake, Page, ReadOptions};
use crate::io::pieces::{Decoder, Document, Ending, Free, Output};
use crate::model::Encoding;
use crate::read::text::{Content, Find, Form, scan};

const COMMENTED: &str = "grids on comment lines were not checked";
const UNCLOSED: &str = "the list of grids is never closed, so it may be cut off";

pub(in crate::read) fn open<'a>(
    intake: Intake<'a>,
    options: &ReadOptions,
) -> Result<Document<'a>, InputError> {
    let (mut plan, faint) = Plan::rehearsed(&intake, options)?;
    let needed = options.puzzle_column.as_ref().filter(|_| !options.column_may_be_absent);
    if let Some(name) = needed.or(options.answer_column.as_ref()).filter(|_| plan.search.is_none())
    {
        return Err(InputError::new(format!("there is no column `{name}`: this is not a table")));
    }
    if let Some(find) = faint {
        return Ok(Document::of_records(vec![
            find.record_on(&Page::new(intake.head(), 1), &mut plan.grids),
        ]));
    } else if plan.finds == 0 && intake.is_whole() && !options.holds_answers {
        let is_empty = intake.head().trim_ascii().is_empty();
        return Err(InputError::no_grid(if is_empty {
            "the input is empty"
        } else {
            "no grid found in the text"
        }));
    }
    let (description, header, opening) =
        (plan.description(), plan.header.take(), std::mem::take(&mut plan.opening));
    let mut document = if plan.is_held {
        source::open(intake, plan)?
    } else {
        Document::of_text(intake, 0, plan)?
    };
    (document.description, document.header) = (description.map(Into::into), header);
    Ok(document.opened_with(opening))
}

/// A find, with the one that is its answer or its map of regions.
struct Found {
    find: Find,
    partner: Option<Find>,
}

impl Decoder for Plan {
    fn step(
        &self,
        page: &Page,
        at: usize,
        ending: Ending,
        out: &mut Output,
    ) -> Result<Option<usize>, InputError> {
        let mut stretch = scan::stretch(&page.text, at, &self.hints)?;
        let lacks_map =
            stretch.finds.last().is_some_and(|find| self.has_maps && find.regions().is_none());
        if lacks_map {
            let next = scan::all(&page.text, stretch.end, &self.hints, 1)?;
            stretch.is_open |= next.is_open || next.finds.is_empty();
            if next.finds.first().is_some_and(|find| find.regions().is_some()) {
                stretch.finds.extend(next.finds);
                stretch.end = next.end;
            }
        }
        if stretch.is_open && ending == Ending::Later {
            return Ok(None);
        }
        if !stretch.commented.is_empty() {
            out.note(COMMENTED);
        }
        if let [only] = &stretch.finds[..] {
            let_vary(page, only, out);
        }
        let mut at = at;
        for found in with_maps(stretch.finds) {
            at = self.read(page, at, found, out)?;
        }
        self.account(page, at..stretch.end, ending, out);
        Ok(Some(at.max(stretch.end)))
    }

    fn encoding(&self) -> Option<Encoding> {
        let encoding = self.grids.frame().map(|frame| frame.encoding).filter(|_| !self.has_maps);
        self.search.as_ref().map_or(encoding, |search| search.encoding())
    }
}

/// Joins each grid with the map of regions that follows it.
fn with_maps(finds: Vec<Find>) -> Vec<Found> {
    let mut all: Vec<Found> = Vec::new();
    for find in finds {
        match all.last_mut() {
            Some(last) if last.partner.is_none() && find.regions().is_some() => {
                last.partner = Some(find)
            }
            _ => all.push(Found { find, partner: None }),
        }
    }
    all
}

impl Plan {
    /// Reads a find and the lines from `at` that lead up to it. Returns where the next line starts.
    fn read(
        &self,
        page: &Page,
        at: usize,
        Found { find, partner }: Found,
        out: &mut Output,
    ) -> Result<usize, InputError> {
        let title = self.lead_up(page, at, &find.extent, out);
        let past = |at: usize, extent: &Range<usize>| {
            if extent.end >= at { page.next_line(extent.end) } else { at }
        };
        let mut next = past(at, &find.extent);
        if let Content::Tree(tree) = find.content {
            let is_cut_off = is_cut_off(page, &tree);
            let root = crate::read::value::Value { key: find.name, ..tree };
            self.search_for(page, &root)?.read_root(page, root, None, out)?;
            return if is_cut_off { Err(InputError::new(UNCLOSED)) } else { Ok(next) };
        }
        let mut grids = self.grids.clone();
        let mut record = find.record_on(page, &mut grids);
        if let (Some(partner), Ok(entry)) = (partner, &mut record.entry) {
            match partner.regions() {
                Some(map) => {
                    next = past(next, &partner.extent);
                    record.entry =
                        regions::apply(entry, &map).map_err(Into::into).and(record.entry);
                }
                None => {
                    let locate = |places| page.source(partner.extent.clone(), places);
                    entry.answer = Some(partner.answer(entry, &mut grids, &locate));
                }
            }
        }
        match record.entry {
            Ok(_) if Some(find.form) != self.form => out.describe(find.form.description()),
            Err(_) if matches!(find.form, Form::Block | Form::Drawn) => {
                next = self.past_cut_row(page, next)
            }
            _ => {}
        }
        grids.report(out)?;
        let id = id_before(page, at, &find).filter(|_| self.hints.is_line_file);
        record.label = title
            .or(id)
            .and_then(|span| out.label(&page.text, span))
            .or(find.name.filter(|_| self.finds > 1).map(String::from));
        out.record(record);
        Ok(next)
    }
}

/// Whether a list is still open where the text ends.
fn is_cut_off(page: &Page, tree: &crate::read::value::Value) -> bool {
    let is_filler = |byte: &u8| byte.is_ascii_whitespace() || b",[({\"'".contains(byte);
    let rest = &page.text[tree.span.end..];
    tree.as_list().is_some_and(|list| !list.is_closed)
        && (rest.iter().all(is_filler) || !rest.trim_ascii().contains(&b'\n'))
}

/// The words on a find's line before it, if the line is short.
fn words_before(page: &Page, find: &Find) -> Vec<Range<usize>> {
    let start = find.extent.start;
    let reach = &page.text[start.saturating_sub(80)..start];
    let lead =
        memchr::memrchr(b'\n', reach).map(|at| &reach[at + 1..]).or((start <= 80).then_some(reach));
    let (mut words, mut at) = (Vec::new(), start - lead.map_or(0, <[u8]>::len));
    for word in lead
        .unwrap_or_default()
        .split(|byte| !byte.is_ascii_alphanumeric() && !b"._-".contains(byte))
    {
        words.extend(
            word.first().filter(|first| first.is_ascii_alphanumeric()).map(|_| at..at + word.len()),
        );
        at += word.len() + 1;
    }
    words
}

/// The id that starts a line, as in `17 53..7…`.
fn id_before(page: &Page, at: usize, find: &Find) -> Option<Range<usize>> {
    let first = words_before(page, find).into_iter().next().filter(|_| find.form != Form::Link)?;
    Some(first.clone())
        .filter(|_| first.start >= at && page.text[first].iter().any(u8::is_ascii_digit))
}

/// Marks what may differ around a grid that has a line to itself.
fn let_vary(page: &Page, find: &Find, out: &mut Output) {
    if !out.is_learning() || !matches!(find.form, Form::Line | Form::Pair | Form::Link) {
        return;
    }
    words_before(page, find).into_iter().for_each(|word| out.let_vary(word, Free::Word));
    if let Content::Pair(puzzle, answer) = &find.content
        && let Some((last, first)) = puzzle.spans.last().zip(answer.spans.first())
        && last.end + 2 < first.start
        && page.text[last.end + 1..first.start - 1].iter().all(u8::is_ascii_digit)
    {
        out.let_vary(last.end + 1..first.start - 1, Free::Digits);
    }
    let trailer = &page.text[find.extent.end..page.line_end(find.extent.end)];
    let trailer = trailer.strip_suffix(b"\r").unwrap_or(trailer);
    let lead = trailer.first().copied().unwrap_or(b' ');
    if b" \t#,;:|".contains(&lead) {
        out.let_vary(find.extent.end..find.extent.end + trailer.len(), Free::Trailer(lead));
    }
}
