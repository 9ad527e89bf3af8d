//! Settling a table from a sample of its rows.

use super::evidence::Evidence;
use super::{Column, Table, TableRow, stated};
use crate::io::input::{InputError, ReadOptions, Tokens};
use crate::read::roles::{self, Candidate, Grouping, Holds, Likeness, Roles};
use crate::read::shape::{self, Expected, Place, Reading};
use crate::read::value::is_spelled;
use crate::read::{ledger, names};

/// The columns that name a record, the likeliest first.
const LABELS: [&str; 6] = ["id", "puzzleid", "name", "title", "levelid", "uuid"];

/// What is known of a table from the text around it.
#[derive(Clone, Copy, Default)]
pub(crate) struct Setting {
    /// The size of the input's other grids.
    pub usual: Option<usize>,
    pub is_code: bool,
    /// It is one object or call in code, whose parts need have nothing to do with each other.
    pub is_lone: bool,
}

impl Table {
    /// The table of a format that has one record in each row. `None` if no column holds grids.
    pub(crate) fn infer(
        columns: Vec<Column>,
        sample: &[TableRow],
        options: &ReadOptions,
    ) -> Result<Option<Self>, InputError> {
        Self::only(Self::infer_all(columns, sample, Setting::default(), options)?)
    }

    pub(crate) fn only(mut tables: Vec<Self>) -> Result<Option<Self>, InputError> {
        if tables.len() > 1 {
            let rivals: Vec<_> = tables.iter().map(|table| table.puzzle.label()).collect();
            let cause = format!("{} hold different puzzles", names::listed(rivals.clone()));
            return Err(names::choose_puzzle(cause, &rivals));
        }
        Ok(tables.pop())
    }

    /// A table for each column of puzzles.
    pub(crate) fn infer_all(
        columns: Vec<Column>,
        sample: &[TableRow],
        setting: Setting,
        options: &ReadOptions,
    ) -> Result<Vec<Self>, InputError> {
        let mut all: Vec<_> =
            columns.into_iter().map(|it| Evidence::gather(it, sample, options)).collect();
        let looks = || all.iter().flat_map(|it| it.looks.iter().flatten().copied());
        let sparse = || looks().find(|look| look.reading(Place::Loose, None) == Reading::Record);
        let usual = shape::usual_size(looks()).or(setting.usual).or_else(|| Some(sparse()?.size));
        all.iter_mut().for_each(|evidence| evidence.settle(sample, usual));
        let records = choose(&all, setting, options)?;
        let has_role = |index: usize| {
            records.iter().any(|it| [Some(it.puzzle), it.answer, it.regions].contains(&Some(index)))
        };
        let mut grids = (0..all.len()).filter(|&index| has_role(index));
        if let Some(accident) = grids.find_map(|index| all[index].accident(sample)) {
            return Err(accident);
        }
        let beside: Vec<_> =
            (0..all.len()).filter(|&index| !has_role(index)).map(|index| &all[index]).collect();
        let table = |(index, roles): (usize, &Roles)| {
            let mut table = Self::of(&all, *roles, &beside, options);
            table.expected.size = table.expected.size.or(usual);
            table.is_code = setting.is_code;
            table.ignores_other_grids |= index > 0;
            // The rules in one part of an object are not those of a puzzle in another.
            let others = || records.iter().map(|it| all[it.puzzle].column.name.as_str());
            table.rules.retain(|rule| {
                let part = &rule.name[..rule.name.rfind('.').map_or(0, |dot| dot + 1)];
                table.puzzle.name.starts_with(part) || !others().any(|it| it.starts_with(part))
            });
            table
        };
        Ok(records.iter().enumerate().map(table).collect())
    }

    fn of(all: &[Evidence], roles: Roles, beside: &[&Evidence], options: &ReadOptions) -> Self {
        let (puzzle, column) = (&all[roles.puzzle], |index: usize| all[index].column.clone());
        let columns = || beside.iter().map(|it| &it.column).filter(|it| !it.is_cells());
        // A list beside a lone finished grid may say which of its cells are given.
        let lacks_givens = puzzle.holds == Holds::Finished && roles.answer.is_none();
        let (mut rules, mut others, mut left_out) = (Vec::new(), Vec::new(), Vec::new());
        for &Evidence { column, holds, has_grids, .. } in beside {
            if stated::may_state_a_rule(&column.name) || lacks_givens && *holds == Holds::Lists {
                rules.push(column.clone());
            } else {
                if *has_grids || *holds == Holds::Replies || names::is_reasoning(&column.name) {
                    &mut left_out
                } else {
                    &mut others
                }
                .push(column.clone());
            }
        }
        rules.extend(
            roles.regions.map(|it| Column { name: stated::REGIONS.to_owned(), ..column(it) }),
        );
        let group = options.group_column.as_deref();
        Self {
            puzzle: puzzle.column.clone(),
            answer: roles.answer.map(column),
            label: LABELS
                .iter()
                .find_map(|name| columns().find(|it| is_spelled(&it.name, name)))
                .cloned(),
            group: group
                .and_then(|name| columns().find(|it| names::is_called(&it.name, name)))
                .cloned(),
            rules,
            others,
            left_out,
            has_links: puzzle.holds == Holds::Links,
            ignores_other_grids: puzzle.holds == Holds::Links
                || options.puzzle_column.is_some()
                    && (options.puzzles_only || options.answer_column.is_some()),
            rules_named: Vec::from_iter(
                Some(puzzle.column.name.clone()).filter(|it| ledger::names_a_rule(it)),
            ),
            is_code: false,
            width: all.last().map_or(0, |last| last.column.fields.end),
            expected: Expected::of(&puzzle.grids),
            frame: puzzle.grids.frame().filter(|_| options.tokens != Some(Tokens::FromZero)),
            grids: puzzle.grids.clone(),
        }
    }
}

fn choose(
    all: &[Evidence],
    setting: Setting,
    options: &ReadOptions,
) -> Result<Vec<Roles>, InputError> {
    let candidate = |(index, evidence): (usize, &'_ Evidence)| {
        let name = &evidence.column.name;
        // `level2` is in the place of a grid if `level1` holds one.
        let twin =
            || all.iter().find(|it| it.has_grids && names::are_siblings(&it.column.name, name));
        let is_placed = || {
            name.parse::<usize>().is_ok() && index > 0 && all[index - 1].holds == Holds::Unfinished
        };
        Candidate {
            name: name.clone(),
            label: evidence.column.label(),
            number: evidence.column.fields.start + 1,
            holds: if evidence.has_grids {
                evidence.holds
            } else {
                twin().map_or(evidence.holds, |it| it.holds)
            },
            distance: Some(0),
            is_beside: is_placed(),
        }
    };
    let mut candidates: Vec<_> = all.iter().enumerate().map(candidate).collect();
    // In code, a grid with more digits is the next step of a test, and no answer.
    let likeness = |own: usize, puzzles: usize| match all[own].likeness(&all[puzzles]) {
        Likeness::Continued if setting.is_code => Likeness::Unrelated,
        likeness => likeness,
    };
    let is_flagged = options.puzzle_column.is_some() || options.answer_column.is_some();
    let grouping = if setting.is_lone && !is_flagged {
        Grouping::Sequence
    } else {
        Grouping::Table(&likeness)
    };
    if matches!(grouping, Grouping::Sequence) {
        // Here a key says which maps are rules, so a map is a grid that is all wrong, or no record.
        for it in candidates.iter_mut().filter(|it| it.holds == Holds::Maps) {
            it.holds = if names::role(&it.name).is_some() { Holds::Finished } else { Holds::Lists };
        }
    }
    let mut records = roles::choose(&candidates, grouping, options)?;
    // Replies alone are records only in a file of answers.
    records.retain(|it| {
        all[it.puzzle].holds != Holds::Replies
            || all[it.puzzle].has_grids
            || options.holds_answers
            || is_flagged
    });
    Ok(records)
}
