//! From the finds of a text to its records: which are pairs, and what each is held to.

use std::ops::Range;

use super::Plan;
use super::between::Before;
use super::titles::{self, CODE_REACH, Titled};
use crate::cells::regions;
use crate::io::input::{InputError, Page};
use crate::io::pieces::{Free, Output};
use crate::model::{Record, Unread};
use crate::read::names::{self, Role};
use crate::read::roles::{self, Candidate, Grouping, Holds, Roles};
use crate::read::shape::{Place, Reading, Shape};
use crate::read::text::{Content, Find, Form};
use crate::read::value::{Kind, Value};
use crate::read::{ledger, table::stated};

/// Grids with more text than this between them are paired only by their names.
const FARTHEST: usize = 2000;
const UNCLOSED: &str = "the list of grids is never closed, so it may be cut off";
const NO_PUZZLE: &str = "this is named as an answer, and no puzzle was found for it";

/// Some finds in a row, of which any two may be a pair.
pub(super) struct FindGroup {
    all: Vec<Titled>,
    /// For each find that leads a record, its partners.
    roles: Vec<Option<Roles>>,
    /// The lines after the last find, and what follows those.
    rest: Range<usize>,
    before: Before,
    next: usize,
}

/// A list or an object that is left for the reader of trees.
pub(super) struct Tree {
    pub root: Value,
    pub name: String,
    /// What to say once it has been read.
    pub fault: Option<InputError>,
}

impl Plan {
    fn reading(&self, page: &Page, titled: &Titled) -> Reading {
        match titled.find.content {
            Content::Tree(_)
                if titled.find.look.shape != Shape::Fragment
                    || self.place(page, titled) != Place::Loose =>
            {
                Reading::Record
            }
            _ => titled.find.look.reading(self.place(page, titled), self.expected.size),
        }
    }

    /// The finds within some whole lines. `before` says what follows those.
    pub(super) fn group(
        &self,
        page: &Page,
        lines: Range<usize>,
        finds: Vec<Find>,
        before: Before,
    ) -> Result<FindGroup, InputError> {
        let keep = |titled: &Titled| self.reading(page, titled) != Reading::Nothing;
        let (all, end) = titles::titled(page, lines.start, finds, &self.expected, keep);
        let mut roles = vec![None; all.len()];
        for record in
            roles::choose(&self.candidates(page, &all), Grouping::Sequence, self.grids.options())?
        {
            let is_tree = |index: usize| matches!(all[index].find.content, Content::Tree(_));
            // A list of grids is no answer to one grid.
            let apart = record.answer.filter(|&answer| is_tree(answer) != is_tree(record.puzzle));
            apart.into_iter().for_each(|answer| roles[answer] = Some(Roles::of(answer)));
            roles[record.puzzle] =
                Some(Roles { answer: record.answer.filter(|_| apart.is_none()), ..record });
        }
        Ok(FindGroup { all, roles, rest: end..lines.end.max(end), before, next: 0 })
    }

    fn candidates(&self, page: &Page, all: &[Titled]) -> Vec<Candidate> {
        let mut is_in_answers = false;
        let candidate = |(index, titled): (usize, &Titled)| {
            let (look, mut name) = (titled.find.look, titled.name(page).to_owned());
            // A heading such as `Solutions` holds for all the grids under it.
            for line in titles::last_lines(page, titled.above.clone()).take(2 * CODE_REACH) {
                let heading = String::from_utf8_lossy(&page.text[line]);
                if names::is_plural(&heading)
                    && names::words(&heading).count() <= 2
                    && !titled.is_in_code(page)
                {
                    is_in_answers = names::sure_role(&heading)
                        .map_or(is_in_answers, |role| role == Role::Answer);
                }
            }
            name += if is_in_answers && look.is_finished() { " solution" } else { "" };
            let is_map = look.shape == Shape::Map
                && (stated::names_regions(&name) || self.grids.options().regions_column.is_some());
            let holds = match () {
                () if is_map => Holds::Maps,
                () if self.reading(page, titled) == Reading::NotRead => Holds::Lists,
                () if titled.find.form == Form::Variant => Holds::Links,
                () if look.is_finished() => Holds::Finished,
                () => Holds::Unfinished,
            };
            let last = index.checked_sub(1).map(|last| &all[last]);
            let is_run = |it: &Titled| it.find.form == Form::Line;
            Candidate {
                name: if holds == Holds::Lists { String::new() } else { name },
                label: String::new(),
                number: index + 1,
                holds,
                distance: last.and_then(|last| distance(page, last, titled)),
                is_beside: titled.shares_line
                    && is_run(titled)
                    && last.is_some_and(|it| is_run(it) && it.find.look.has_blanks),
            }
        };
        all.iter().enumerate().map(candidate).collect()
    }
}

/// How far apart two finds are, unless the function or the block that holds the first ends between.
fn distance(page: &Page, first: &Titled, second: &Titled) -> Option<usize> {
    let indent =
        |start: usize| page.text[start..].iter().take_while(|byte| b" \t".contains(byte)).count();
    let own = first
        .name
        .as_ref()
        .filter(|name| name.is_code && !second.shares_line)
        .map(|it| indent(page.line_start(it.span.start)));
    let ends_block = |line: Range<usize>| {
        !page.text[line.clone()].trim_ascii().is_empty() && Some(indent(line.start)) < own
    };
    (second.above.len() <= FARTHEST && !page.lines(second.above.clone()).any(ends_block))
        .then(|| second.above.len() + 1)
}

impl FindGroup {
    pub fn is_done(&self) -> bool {
        self.next > self.all.len()
    }

    pub fn is_empty(&self) -> bool {
        self.all.is_empty()
    }

    /// Where the line after the group starts.
    pub fn end(&self) -> usize {
        self.rest.end
    }

    /// The lines near a find that name a rule. In a list, those below it are the next record's.
    fn rules_near(&self, plan: &Plan, page: &Page, index: usize) -> Vec<Range<usize>> {
        let Some(titled) = self.all.get(index) else { return Vec::new() };
        let mut lines =
            titled.rules_in(page, titles::last_lines(page, titled.above.clone()), &plan.expected);
        if plan.listing.is_none_or(|listing| listing.is_single) {
            let below = self.all.get(index + 1).map_or(&self.rest, |next| &next.above);
            lines.extend(titled.rules_in(page, page.lines(below.clone()), &plan.expected));
        }
        lines
    }

    /// Reads the next find and the lines that lead up to it, or else the lines after the last.
    pub fn step(
        &mut self,
        plan: &Plan,
        page: &Page,
        out: &mut Output,
    ) -> Result<Option<Tree>, InputError> {
        let index = self.next;
        self.next += 1;
        let Some(titled) = self.all.get(index) else {
            let used = self.rules_near(plan, page, index.wrapping_sub(1));
            plan.account(page, self.rest.clone(), self.before, &used, out);
            return Ok(None);
        };
        let title = plan.account(
            page,
            titled.above.clone(),
            Before::Record,
            &self.rules_near(plan, page, index),
            out,
        );
        let (find, locate) =
            (&titled.find, |places| page.source(titled.find.extent.clone(), places));
        match (self.roles[index], &find.content) {
            (Some(roles), Content::Tree(_)) => return Ok(Some(self.take_tree(page, roles))),
            (Some(roles), _) => self.read(plan, page, roles, title, out)?,
            (None, _)
                if plan.reading(page, titled) == Reading::NotRead && !self.is_partner(index) =>
            {
                out.record(find.not_read(&locate))
            }
            (None, _) => let_title_vary(page, title, out),
        }
        Ok(None)
    }

    fn is_partner(&self, index: usize) -> bool {
        let near = &self.roles[index.saturating_sub(2)..self.roles.len().min(index + 2)];
        near.iter().flatten().any(|roles| roles.regions == Some(index))
    }

    fn take_tree(&mut self, page: &Page, roles: Roles) -> Tree {
        let mut take = |index: usize| {
            let call = Some(self.all[index].call(page)).filter(|it| ledger::names_a_rule(it));
            let name = call.unwrap_or_else(|| self.all[index].name(page).to_owned());
            let Content::Tree(tree) = &mut self.all[index].find.content else {
                return Value::default();
            };
            std::mem::replace(tree, Value::new(0..0, Kind::Unparsed)).named(name)
        };
        let mut trees: Vec<_> =
            [Some(roles.puzzle), roles.answer].into_iter().flatten().map(&mut take).collect();
        let fault =
            trees.iter().any(|tree| is_cut_off(page, tree)).then(|| InputError::new(UNCLOSED));
        match trees.pop_if(|_| roles.answer.is_none()) {
            Some(root) => {
                Tree { name: root.name().to_owned(), root: Value { key: None, ..root }, fault }
            }
            None => Tree {
                name: String::new(),
                root: Value::spanning(trees[0].span.clone(), trees),
                fault,
            },
        }
    }

    fn read(
        &self,
        plan: &Plan,
        page: &Page,
        roles: Roles,
        title: Option<Range<usize>>,
        out: &mut Output,
    ) -> Result<(), InputError> {
        let (titled, mut grids) = (&self.all[roles.puzzle], plan.grids.clone());
        let find = &titled.find;
        let mut record =
            find.record(&mut grids, &|places| page.source(find.extent.clone(), places));
        let mut rules_named = plan.rules_named.clone();
        for index in [Some(roles.puzzle), roles.answer].into_iter().flatten() {
            rules_named.extend(self.all[index].rules_named(page));
            let lines = self.rules_near(plan, page, index).into_iter();
            for line in
                lines.map(|line| String::from_utf8_lossy(page.text[line].trim_ascii()).into_owned())
            {
                match record.entry.as_mut() {
                    Ok(entry) if !ledger::names_a_rule(&line) => {
                        entry.unread.push(Unread::Clue(names::quoted(&line)))
                    }
                    _ => rules_named.push(line),
                }
            }
        }
        if let Ok(entry) = record
            .entry
            .as_mut()
            .map_err(drop)
            .and_then(|it| if it.has_unread_grid() { Err(()) } else { Ok(it) })
        {
            let map = roles
                .regions
                .and_then(|it| regions::of(&self.all[it].find.written()?.cells.tokens));
            let is_before_map = self.all.get(roles.puzzle + 1).is_some_and(|it| {
                it.find.look.shape == Shape::Map && plan.reading(page, it) == Reading::NotRead
            });
            if map.map_or(is_before_map, |map| regions::apply(entry, &map).is_err()) {
                entry.unread.push(Unread::Clue("a map of regions".to_owned()));
            }
            if let Some(answer) = roles.answer.map(|it| &self.all[it].find) {
                let answer = answer.answer(entry, &mut grids, &|places| {
                    page.source(answer.extent.clone(), places)
                });
                *if entry.answer.is_some() {
                    &mut entry.stored_solution
                } else {
                    &mut entry.answer
                } = Some(answer);
            }
        }
        let is_lone_answer = roles.lacks_puzzle
            && find.look.is_finished()
            && names::Stem::of(titled.name(page)).words.is_empty();
        if find.form == Form::NestedList
            && names::words(titled.name(page))
                .last()
                .is_some_and(|it| names::has_word(it, "boxe block"))
        {
            record = Record::not_read(
                record.source,
                "this is named as a list of boxes, and only rows are read",
            );
        } else if is_lone_answer
            && plan.has_puzzles
            && plan.listing.is_some()
            && !grids.options().holds_answers
        {
            record = Record::not_read(record.source, NO_PUZZLE);
        } else if record.entry.is_ok() && Some(find.form) != plan.form {
            out.describe(find.form.description());
        }
        grids.report(out)?;
        let is_id = |name: &titles::Name| {
            name.is_code && plan.names.len() > 1
                || page.text[name.span.clone()].iter().any(u8::is_ascii_digit)
        };
        let name = titled
            .name
            .clone()
            .filter(|it| is_id(it) && (it.is_code || it.span.start >= titled.lead.start));
        record.label =
            title.clone().or(name.map(|it| it.span)).and_then(|span| out.label(&page.text, span));
        let_title_vary(page, title, out);
        let_vary(page, titled, out);
        match plan.listing {
            Some(_) => ledger::record(record, &rules_named, &plan.grids, out),
            None => ledger::loose_record(record, &rules_named, out),
        }
        Ok(())
    }
}

/// Whether a list is still open where the text ends.
fn is_cut_off(page: &Page, tree: &Value) -> bool {
    let is_filler = |byte: &u8| byte.is_ascii_whitespace() || b",[({\"'".contains(byte);
    let rest = &page.text[tree.span.end..];
    tree.as_list().is_some_and(|list| !list.is_closed)
        && (rest.iter().all(is_filler) || !rest.trim_ascii().contains(&b'\n'))
}

/// Marks the numbers in a title, which differ from one record to the next.
fn let_title_vary(page: &Page, title: Option<Range<usize>>, out: &mut Output) {
    let Some(title) = title.filter(|it| {
        out.is_learning()
            && names::role(&String::from_utf8_lossy(&page.text[it.clone()])) != Some(Role::Answer)
    }) else {
        return;
    };
    let mut at = title.start;
    for run in
        page.text[title.clone()].chunk_by(|one, next| one.is_ascii_digit() == next.is_ascii_digit())
    {
        if run[0].is_ascii_digit() && run.len() < title.len() {
            out.let_vary(at..at + run.len(), Free::Digits, false);
        }
        at += run.len();
    }
}

/// Marks the id before a grid that has a line to itself, and what follows the grid.
fn let_vary(page: &Page, titled: &Titled, out: &mut Output) {
    if !out.is_learning() || !matches!(titled.find.form, Form::Line | Form::Link) {
        return;
    }
    let is_id = |span: &Range<usize>| {
        let word = &page.text[span.clone()];
        span.start >= titled.lead.start
            && word.iter().all(u8::is_ascii_alphanumeric)
            && word.iter().any(u8::is_ascii_digit)
    };
    if let Some(id) = titled.name.clone().map(|name| name.span).filter(is_id) {
        out.let_vary(id, Free::Word, false);
    }
    let lead = page.text[titled.trailer.clone()].first().copied().unwrap_or(b' ');
    if b" \t#,;:|".contains(&lead) && !page.text[titled.lead.clone()].starts_with(b":") {
        out.let_vary(titled.trailer.clone(), Free::Trailer(lead), false);
    }
}
