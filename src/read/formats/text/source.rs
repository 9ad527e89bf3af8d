//! Text that is held whole: a program that names its grids, or one long list of them.

use std::sync::Arc;

use super::plan::{Plan, UNPAIRED};
use super::{COMMENTED, Found, UNCLOSED, is_cut_off, with_maps};
use crate::io::input::{InputError, Intake, Page};
use crate::io::pieces::{Document, Ending, Output, Task};
use crate::model::Source;
use crate::read::table::evidence::completes;
use crate::read::table::names::{self, Hint};
use crate::read::text::{Content, Find, scan};
use crate::read::tree;
use crate::read::value::Value;

/// How far back an answer's puzzle is looked for.
const FARTHEST: usize = 256;

pub(super) fn open<'a>(intake: Intake<'a>, plan: Plan) -> Result<Document<'a>, InputError> {
    let page = Arc::new(Page::new(intake.into_vec("source code, or a list of grids,")?, 1));
    let (all, mut opening) =
        (scan::all(&page.text, 0, &plan.hints, usize::MAX)?, Output::default());
    if !all.commented.is_empty() {
        opening.note(COMMENTED);
    }
    let mut steps = paired(with_maps(all.finds), &plan, &mut opening).into_iter();
    let (plan, mut at, mut trees, mut is_open) =
        (Arc::new(plan), Some(0), None::<tree::Tasks>, false);
    let next = move |bytes| -> Result<Option<Task>, InputError> {
        if let Some(task) = trees.as_mut().and_then(|trees| trees.next(bytes)) {
            return Ok(Some(task));
        } else if is_open {
            return Err(InputError::new(UNCLOSED));
        }
        let (Some(from), mut own) = (at, Output::default()) else { return Ok(None) };
        let past = |end: usize| if end >= from { page.next_line(end) } else { from };
        at = match steps.next() {
            None => {
                plan.account(&page, from..page.text.len(), Ending::Later, &mut own);
                None
            }
            Some(Step::Answer(extent)) => {
                plan.lead_up(&page, from, &extent, &mut own);
                Some(past(extent.end))
            }
            Some(Step::Found(Found {
                find: Find { content: Content::Tree(tree), extent, name, .. },
                partner,
            })) => {
                plan.lead_up(&page, from, &extent, &mut own);
                is_open = is_cut_off(&page, &tree);
                let mut root = Value { key: name, ..tree };
                if let Some(Find { content: Content::Tree(answers), name, .. }) = partner {
                    is_open |= is_cut_off(&page, &answers);
                    root =
                        Value::list(root.span.clone(), vec![root, Value { key: name, ..answers }]);
                }
                let search = plan.search_for(&page, &root)?;
                own.describe(search.description());
                trees = Some(tree::Tasks::new(page.clone(), search, vec![root]));
                Some(past(extent.end))
            }
            Some(Step::Found(found)) => Some(plan.read(&page, from, found, &mut own)?),
        };
        Ok(Some(own.into_task()))
    };
    Ok(Document::of_tasks(next).opened_with(opening))
}

#[expect(clippy::large_enum_variant, reason = "nearly all are the large one")]
enum Step {
    Found(Found),
    /// The place of a find that has gone to its puzzle.
    Answer(std::ops::Range<usize>),
}

/// Gives each named answer to its puzzle: the one with a like name, or the one that it completes.
fn paired(all: Vec<Found>, plan: &Plan, opening: &mut Output) -> Vec<Step> {
    let values = |find: &Find| {
        Some(find.record(&mut plan.grids.clone(), &|_| Source::Memory).entry.ok()?.puzzle.givens)
    };
    let is_answer = |name: &str| names::hint(name) == Some(Hint::Answer);
    let is_tree = |find: &Find| matches!(find.content, Content::Tree(_));
    let (mut steps, mut lone) = (Vec::new(), Vec::new());
    for found in all {
        let Some(name) = found.find.name.clone().filter(|_| !plan.grids.options().puzzles_only)
        else {
            steps.push(Step::Found(found));
            continue;
        };
        let is_its_puzzle = |distance: usize, puzzle: &Find, own: &str| {
            let is_named_alike = is_answer(&name) && names::stem(own) == names::stem(&name);
            if is_answer(own)
                || is_tree(puzzle) != is_tree(&found.find)
                || !is_named_alike && (distance > 0 || is_tree(puzzle))
            {
                return false;
            }
            match (values(puzzle), values(&found.find)) {
                (Some(givens), _) if is_named_alike => givens.contains(&0),
                (Some(givens), Some(answer)) => is_answer(&name) && completes(&answer, &givens),
                _ => is_named_alike,
            }
        };
        let puzzle = steps.iter_mut().rev().take(FARTHEST).enumerate().find_map(
            |(distance, step)| match step {
                Step::Found(Found { find, partner: partner @ None }) => {
                    is_its_puzzle(distance, find, find.name.as_deref()?).then_some(partner)
                }
                _ => None,
            },
        );
        if let Some(partner) = puzzle {
            let extent = partner.insert(found.find).extent.clone();
            steps.push(Step::Answer(extent));
        } else {
            lone.extend(is_answer(&name).then_some(steps.len()));
            steps.push(Step::Found(found));
        }
    }
    let pairs = steps.iter().filter(|step| matches!(step, Step::Answer(_))).count();
    for &index in &lone {
        match &mut steps[index] {
            Step::Found(Found { find, .. }) if pairs >= 2 * lone.len() => {
                find.content = Content::Fault(
                    "this is an answer, but its puzzle is missing or damaged".to_owned(),
                );
            }
            _ if plan.finds > 1 => opening.note(UNPAIRED),
            _ => {}
        }
    }
    steps
}
