//! Which column holds the puzzles and which the answers. Content decides, and names are hints.

use std::cmp::Reverse;

use super::evidence::Evidence;
use super::names::{self, Hint};
use crate::io::input::{InputError, ReadOptions};

pub(super) struct Roles<'a> {
    pub puzzle: &'a Evidence,
    pub answer: Option<&'a Evidence>,
    /// Further columns of grids, which are neither.
    pub unchecked: Vec<&'a Evidence>,
}

pub(super) fn choose<'a>(
    columns: &'a [Evidence],
    options: &ReadOptions,
) -> Result<Option<Roles<'a>>, InputError> {
    let named_answer =
        options.answer_column.as_ref().map(|name| named(columns, name)).transpose()?;
    let named_puzzle = match options.puzzle_column.as_ref().map(|name| named(columns, name)) {
        Some(Err(_)) if options.column_may_be_absent => None,
        found => found.transpose()?,
    };
    let is_free =
        |found: &&Evidence| named_answer.is_none_or(|answer| answer.column != found.column);
    let mut candidates: Vec<_> =
        columns.iter().filter(is_free).filter(|c| c.holds_grids()).collect();
    drop_ids(&mut candidates);
    if candidates.is_empty() {
        // `"board": []` is meant as a grid, however little it looks like one.
        candidates.extend(
            columns
                .iter()
                .filter(is_free)
                .find(|c| c.has_list && names::means_one_grid(&c.column.name)),
        );
    }
    let Some(puzzle) = named_puzzle.or_else(|| likeliest_puzzle(&candidates)) else {
        return Ok(None);
    };
    if named_answer.is_some_and(|answer| answer.column == puzzle.column) {
        let label = puzzle.column.label();
        return Err(InputError::new(format!("{label} is named as both puzzle and answer")));
    }
    let others = columns.iter().filter(|other| other.column != puzzle.column).filter(is_free);
    let is_candidate = |other: &Evidence| candidates.iter().any(|c| c.column == other.column);
    let (answers, mut unchecked): (Vec<_>, Vec<_>) =
        others.partition(|other| could_answer(other, puzzle, is_candidate(other)));
    unchecked.retain(|other| is_candidate(other) && !other.repeats(puzzle));
    if named_puzzle.is_none() {
        doubt_about(puzzle, &unchecked, columns)?;
    }
    let answer = match answers[..] {
        _ if options.puzzles_only => None,
        _ if named_answer.is_some() => named_answer,
        [] => None,
        [answer] => Some(answer),
        _ => return Err(names::rival_answers(answers.iter().map(|found| found.column.label()))),
    };
    Ok(Some(Roles { puzzle, answer, unchecked }))
}

/// The column with a name, or else with a number counted from 1.
fn named<'a>(columns: &'a [Evidence], wanted: &str) -> Result<&'a Evidence, InputError> {
    let all: Vec<_> = columns.iter().map(|found| found.column.name.as_str()).collect();
    let number = wanted.parse::<usize>().ok().and_then(|number| number.checked_sub(1));
    let numbered = || columns.iter().find(|found| Some(found.column.fields.start) == number);
    let found = names::find(&all, wanted)?.map(|at| &columns[at]).or_else(numbered);
    found.ok_or_else(|| names::not_found(wanted, columns.iter().map(|found| found.column.label())))
}

/// Beside 9x9 grids, sixteen digits under no telling name are an id.
fn drop_ids(candidates: &mut Vec<&Evidence>) {
    let sizes = candidates.iter().filter_map(|found| Some((found.hint.is_some(), found.area()?)));
    if let Some((_, area)) = sizes.max() {
        candidates
            .retain(|found| found.hint.is_some() || found.area().is_none_or(|own| own == area));
    }
}

fn likeliest_puzzle<'a>(candidates: &[&'a Evidence]) -> Option<&'a Evidence> {
    // An answer that is misshapen shows no blanks, and the puzzle still comes first.
    let all_show_blanks = candidates.iter().all(|found| found.blankness().is_some());
    candidates.iter().copied().max_by_key(|found| {
        let (is_puzzle, is_answer) =
            (found.hint == Some(Hint::Puzzle), found.hint == Some(Hint::Answer));
        let is_unfinished = !found.is_finished() && (found.blankness().is_some() || !is_answer);
        let blankness = found.blankness().filter(|_| all_show_blanks);
        let first = Reverse(found.column.fields.start);
        let is_sure = names::sure_hint(&found.column.name) == Some(Hint::Puzzle);
        let by_name = (is_puzzle, !is_answer, !found.is_prose, is_sure);
        (is_puzzle || !found.is_tagged, is_unfinished, by_name, blankness, first)
    })
}

fn could_answer(other: &Evidence, puzzle: &Evidence, holds_grids: bool) -> bool {
    if !holds_grids {
        let is_called_so = names::sure_hint(&other.column.name) == Some(Hint::Answer);
        let is_tagged = other.is_tagged && other.hint != Some(Hint::Puzzle);
        return is_tagged || (is_called_so && !other.holds_counts());
    }
    let fills_in = other.is_finished() && !puzzle.is_finished();
    match other.hint {
        _ if other.holds_setters_puzzles() => false,
        _ if other.holds_regions() => true,
        Some(Hint::Answer) => true,
        Some(Hint::Puzzle) if other.is_prose || other.repeats(puzzle) => false,
        Some(Hint::Puzzle) => {
            let is_fuller = other.blankness().is_some_and(|own| Some(own) < puzzle.blankness());
            fills_in || (is_fuller && other.follows(puzzle))
        }
        None if other.is_prose && !other.is_tagged && other.repeats(puzzle) => false,
        None => other.is_tagged || fills_in || other.follows(puzzle),
    }
}

/// Refuses a choice of puzzle that the content does not settle.
fn doubt_about(
    puzzle: &Evidence,
    unchecked: &[&Evidence],
    all: &[Evidence],
) -> Result<(), InputError> {
    let is_rival =
        |other: &&Evidence| puzzle.hint != Some(Hint::Puzzle) || other.hint == puzzle.hint;
    let mut rivals: Vec<_> = unchecked.iter().copied().filter(is_rival).collect();
    if !rivals.is_empty() {
        rivals.push(puzzle);
        rivals.sort_by_key(|found| found.column.fields.start);
        let rivals: Vec<_> = rivals.iter().map(|found| found.column.label()).collect();
        let cause = format!("{} hold different puzzles", names::listed(rivals.clone()));
        return Err(names::choose_puzzle(cause, &rivals));
    }
    let is_meant = |found: &&Evidence| {
        let is_called_so = names::sure_hint(&found.column.name) == Some(Hint::Puzzle);
        is_called_so && !found.holds_grids() && !found.holds_counts()
    };
    match all.iter().find(is_meant) {
        Some(meant) if puzzle.hint == Some(Hint::Answer) => {
            let labels = [meant.column.label(), puzzle.column.label()];
            let cause = format!("{} holds no grid, though {} does", labels[0], labels[1]);
            Err(names::choose_puzzle(cause, &labels))
        }
        _ => Ok(()),
    }
}
