//! The one choice of what is a puzzle, what is its answer, and what maps its regions.
//!
//! A role comes from a flag, a name or a position. Of the content, only its kind counts, such as
//! whether grids have blanks. How wrong they are never does.

use std::collections::HashMap;

use super::names::{self, Role, Stem};
use crate::io::input::{InputError, ReadOptions};
use crate::model::{Advice, Message, OptionName};

/// What a column, a list or a single field holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Holds {
    Nothing,
    /// Counts, scores or flags.
    Numbers,
    Words,
    /// Lists that are not grids, and masks.
    Lists,
    /// Text that marks an answer, as `<answer>` does.
    Replies,
    Maps,
    /// Setters' links and the like.
    Links,
    /// Grids with blanks, among words.
    Prompts,
    Unfinished,
    Finished,
}

impl Holds {
    pub(crate) fn are_grids(self) -> bool {
        matches!(self, Self::Links | Self::Prompts | Self::Unfinished | Self::Finished)
    }
}

pub(crate) struct Candidate {
    pub name: String,
    /// As messages name it.
    pub label: String,
    /// Its number among the columns, from 1.
    pub number: usize,
    pub holds: Holds,
    /// How far it is from the one before. `None` if they cannot belong together.
    pub distance: Option<usize>,
    /// It follows a puzzle on one line or in one call, which ties the two without a name.
    pub is_beside: bool,
}

/// How the candidates stand to each other.
#[derive(Clone, Copy)]
pub(crate) enum Grouping<'a> {
    /// The columns of one table. The function compares the grids of a column with another's.
    Table(&'a dyn Fn(usize, usize) -> Likeness),
    /// Lists side by side in one document.
    Lists,
    /// Titled grids or variables, one after another.
    Sequence,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Likeness {
    Same,
    /// They keep most of the other's givens.
    Continued,
    Unrelated,
}

/// The candidates that make one record, by their indices.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Roles {
    pub puzzle: usize,
    pub answer: Option<usize>,
    pub regions: Option<usize>,
    /// It is named as an answer, and no puzzle was found for it.
    pub lacks_puzzle: bool,
}

/// The records, in order. A candidate with grids is in none only if a flag leaves it out, or if
/// it repeats or cites another.
pub(crate) fn choose(
    all: &[Candidate],
    grouping: Grouping,
    options: &ReadOptions,
) -> Result<Vec<Roles>, InputError> {
    let is_sequence = matches!(grouping, Grouping::Sequence);
    let flagged = |wanted: &Option<String>| wanted.as_ref().map(|it| named(all, it)).transpose();
    let (puzzle, answer, regions) = match (grouping, flagged(&options.puzzle_column)) {
        (Grouping::Sequence, _) => (None, None, None),
        (Grouping::Lists, puzzle) => {
            (puzzle.ok().flatten(), flagged(&options.answer_column).ok().flatten(), None)
        }
        (Grouping::Table(_), puzzle) => (
            if options.column_may_be_absent { puzzle.ok().flatten() } else { puzzle? },
            flagged(&options.answer_column)?,
            flagged(&options.regions_column)?,
        ),
    };
    if let Some(both) = puzzle.filter(|&it| Some(it) == answer) {
        let label = &all[both].label;
        return Err(InputError::new(format!("{label} is named as both puzzle and answer")));
    }
    let is_free = |index: &usize| ![puzzle, answer, regions].contains(&Some(*index));
    let with = |role| -> Vec<usize> {
        (0..all.len())
            .filter(is_free)
            .filter(|&it| by_name(&all[it], is_sequence) == role)
            .collect()
    };
    let (mut puzzles, mut answers) = (with(Some(Role::Puzzle)), with(Some(Role::Answer)));
    puzzles.extend(puzzle);
    puzzles.sort_unstable();
    if let Grouping::Table(likeness) = grouping {
        let lead = puzzle.or_else(|| likeliest(all, &puzzles));
        match lead {
            Some(lead) => {
                by_position(all, (lead, puzzle.is_some()), likeness, &mut puzzles, &mut answers)
            }
            None => puzzles.extend(meant_as_puzzle(all, &answers, answer)?),
        }
        let is_map = |it: &&Candidate| it.holds == Holds::Maps && names::role(&it.name).is_none();
        if let Some(maps) = all.iter().find(is_map).filter(|_| lead.is_some() && regions.is_none())
        {
            return Err(maps_need_a_flag(&maps.label, maps.number));
        }
    }
    puzzles.retain(|&it| puzzle.is_none_or(|puzzle| it == puzzle));
    if let Some(answer) = answer {
        if puzzles.len() != 1 {
            let labels: Vec<_> = puzzles.iter().map(|&it| all[it].label.clone()).collect();
            let cause = format!("{} could each be the puzzle", names::listed(labels.clone()));
            return if labels.is_empty() {
                Ok(Vec::new())
            } else {
                Err(names::choose_puzzle(cause, &labels))
            };
        }
        answers = vec![answer];
    } else if answers.len() > 1 {
        answers.retain(|&it| all[it].holds != Holds::Nothing || names::is_one_grid(&all[it].name));
    }
    let mut records = match (&puzzles[..], is_sequence) {
        (&[only], false) if answers.len() > 1 && !options.puzzles_only => {
            let rivals = answers.iter().filter(|&&it| it != only);
            return Err(names::rival_answers(rivals.map(|&it| all[it].label.clone())));
        }
        (&[only], false) => vec![Roles { answer: answers.pop(), ..Roles::of(only) }],
        _ => Pairing::new(all, &puzzles).finish(&answers),
    };
    let mut used = None;
    for roles in &mut records {
        // A map follows its puzzle and that one's answer, or else comes just before.
        let near = [
            roles.puzzle + 1,
            roles.answer.unwrap_or(roles.puzzle) + 1,
            roles.puzzle.wrapping_sub(1),
        ];
        let is_map = |&it: &usize| {
            is_sequence && all.get(it).is_some_and(|it| it.holds == Holds::Maps) && used != Some(it)
        };
        roles.regions = regions.or(near.into_iter().find(is_map));
        used = roles.regions;
        roles.answer.take_if(|_| options.puzzles_only);
    }
    Ok(records)
}

impl Roles {
    pub(crate) fn of(puzzle: usize) -> Self {
        Self { puzzle, answer: None, regions: None, lacks_puzzle: false }
    }
}

/// The error for what can only be maps of regions, which nothing but their content names so.
pub(crate) fn maps_need_a_flag(label: &str, number: usize) -> InputError {
    let advice = Advice::set(OptionName::RegionsColumn, number, "reads the puzzles as jigsaws");
    InputError::new(Message::new(format!("{label} holds maps of regions")).advising(advice))
}

/// The column with a name, or else with a number.
fn named(all: &[Candidate], wanted: &str) -> Result<usize, InputError> {
    let names: Vec<_> = all.iter().map(|it| it.name.as_str()).collect();
    let numbered = || all.iter().position(|it| wanted.parse() == Ok(it.number));
    let found = names::find(&names, wanted)?.or_else(numbered);
    found.ok_or_else(|| names::not_found(wanted, all.iter().map(|it| it.label.clone())))
}

fn by_name(candidate: &Candidate, is_sequence: bool) -> Option<Role> {
    let (name, holds) = (candidate.name.as_str(), candidate.holds);
    let (role, is_sure) = (names::role(name), names::sure_role(name) == Some(Role::Answer));
    match holds {
        Holds::Replies => Some(Role::Answer),
        Holds::Links => Some(Role::Puzzle),
        _ if !is_sequence && names::is_reasoning(name) => None,
        // In a test, `expected` with blanks is a later step.
        Holds::Unfinished if is_sequence && !is_sure => Some(Role::Puzzle),
        Holds::Finished if is_sequence && candidate.is_beside => Some(Role::Answer),
        Holds::Prompts | Holds::Unfinished | Holds::Finished => role.or(Some(Role::Puzzle)),
        Holds::Maps => role.filter(|_| !names::has_word(name, "region")),
        // `solutions` may be a count.
        Holds::Numbers => role.filter(|_| is_sure && names::is_one_grid(name)),
        Holds::Nothing | Holds::Words | Holds::Lists => role.filter(|_| is_sure),
    }
}

fn likeliest(all: &[Candidate], puzzles: &[usize]) -> Option<usize> {
    puzzles.iter().rev().copied().max_by_key(|&index| {
        let (name, holds) = (all[index].name.as_str(), all[index].holds);
        let (is_named, is_sure) = (names::role(name).is_some(), names::sure_role(name).is_some());
        let is_bare = holds != Holds::Prompts;
        (holds != Holds::Finished, is_named, is_bare, is_sure)
    })
}

/// Settles the further columns of grids beside the likeliest puzzle, which no name makes answers.
fn by_position(
    all: &[Candidate],
    (lead, is_flagged): (usize, bool),
    likeness: &dyn Fn(usize, usize) -> Likeness,
    puzzles: &mut Vec<usize>,
    answers: &mut Vec<usize>,
) {
    let is_named = |index: usize| names::role(&all[index].name).is_some();
    puzzles.retain(|&index| match all[index].holds {
        _ if index == lead => true,
        _ if names::cites(&all[index].name) => false,
        Holds::Prompts if is_named(index) => false,
        Holds::Links => is_named(index) || !is_named(lead),
        Holds::Prompts => likeness(index, lead) != Likeness::Same,
        _ => !(is_named(index) && is_named(lead) && likeness(index, lead) == Likeness::Same),
    });
    let is_answer = |index: usize| match all[index].holds {
        _ if index == lead || names::are_siblings(&all[index].name, &all[lead].name) => false,
        Holds::Finished if all[lead].holds != Holds::Finished => true,
        // `grid_after` is a later step, and need not be finished.
        Holds::Unfinished if is_named(index) => false,
        // Two sets of puzzles side by side would all fail as each other's answers.
        _ => likeness(index, lead) != Likeness::Unrelated,
    };
    // Among three grids with names of their own, none answers another.
    if is_named(lead) || is_flagged || puzzles.len() == 2 {
        answers.extend(puzzles.extract_if(.., |index| is_answer(*index)));
        answers.sort_unstable();
    }
}

/// The puzzle of a table in which only the answers, if anything, look like grids.
fn meant_as_puzzle(
    all: &[Candidate],
    answers: &[usize],
    flagged: Option<usize>,
) -> Result<Option<usize>, InputError> {
    let is_puzzle = |it: &Candidate| names::role(&it.name) == Some(Role::Puzzle);
    let is_list = |it: &Candidate| it.holds == Holds::Lists && names::is_one_grid(&it.name);
    if let Some(list) = all.iter().position(|it| is_puzzle(it) && is_list(it)) {
        return Ok(Some(list));
    }
    let is_meant = |it: &&Candidate| {
        let is_id = it.holds == Holds::Numbers && !names::is_one_grid(&it.name);
        is_puzzle(it) && names::sure_role(&it.name).is_some() && !is_id
    };
    let answer = answers.iter().chain(&flagged).map(|&it| &all[it]).find(|it| it.holds.are_grids());
    let Some((meant, answer)) = all.iter().find(is_meant).zip(answer) else { return Ok(None) };
    let labels = [meant.label.clone(), answer.label.clone()];
    let cause = format!("{} holds no grid, though {} does", labels[0], labels[1]);
    Err(names::choose_puzzle(cause, &labels))
}

/// Gives each of several answers to one of several puzzles.
struct Pairing<'a> {
    all: &'a [Candidate],
    stems: Vec<Stem>,
    /// For each candidate that is a puzzle, its record.
    records: Vec<Option<Roles>>,
}

impl<'a> Pairing<'a> {
    /// How many candidates may stand between a puzzle and an answer that no stem ties together.
    const REACH: usize = 4;

    fn new(all: &'a [Candidate], puzzles: &[usize]) -> Self {
        let mut records = vec![None; all.len()];
        puzzles.iter().for_each(|&index| records[index] = Some(Roles::of(index)));
        Self { all, stems: all.iter().map(|it| Stem::of(&it.name)).collect(), records }
    }

    fn finish(mut self, answers: &[usize]) -> Vec<Roles> {
        let mut by_stem: HashMap<Stem, Vec<usize>> = HashMap::new();
        for puzzle in (0..self.all.len()).filter(|&it| self.is_open(it) && !answers.is_empty()) {
            by_stem.entry(key(&self.stems[puzzle])).or_default().push(puzzle);
        }
        for run in answers.chunk_by(|one, next| one + 1 == *next) {
            let before = (0..run[0]).rev().take_while(|&it| self.is_open(it)).count();
            for (index, &answer) in run.iter().enumerate() {
                let stem = &self.stems[answer];
                let alike = by_stem.get(&key(stem)).filter(|_| !stem.is_empty());
                let far = || alike?.iter().copied().find(|&it| self.fits(it, answer));
                let puzzle = if stem.is_empty() && run.len() > 1 && before > 1 {
                    // A section of puzzles, and one of answers.
                    (before == run.len()).then(|| run[0] - before + index)
                } else {
                    let same = |it: usize| self.stems[it] == *stem;
                    let near =
                        self.nearest(answer, if stem.is_empty() { Self::REACH } else { 1 }, same);
                    near.or_else(far)
                        .or_else(|| self.nearest(answer, 1, |it| self.fits(it, answer)))
                };
                self.give(answer, puzzle);
            }
        }
        self.records.into_iter().flatten().collect()
    }

    fn give(&mut self, answer: usize, puzzle: Option<usize>) {
        let (name, holds) = (self.all[answer].name.as_str(), self.all[answer].holds);
        match puzzle.and_then(|it| self.records[it].as_mut()) {
            Some(roles) => roles.answer = Some(answer),
            None if holds.are_grids() || matches!(holds, Holds::Maps | Holds::Replies) => {
                let lacks_puzzle = names::sure_role(name).is_some();
                self.records[answer] = Some(Roles { lacks_puzzle, ..Roles::of(answer) });
            }
            None => {}
        }
    }

    fn is_open(&self, index: usize) -> bool {
        let is_answer = || names::role(&self.all[index].name) == Some(Role::Answer);
        self.records[index].is_some_and(|it| it.answer.is_none()) && !is_answer()
    }

    /// Whether an answer's name says nothing that a puzzle's does not.
    fn fits(&self, puzzle: usize, answer: usize) -> bool {
        let (own, stem) = (&self.stems[puzzle], &self.stems[answer]);
        let is_numbered_alike =
            stem.number == own.number || stem.number.is_empty() || own.number.is_empty();
        let is_named_alike = match names::only_describes(&self.all[answer].name) {
            true => own == stem,
            false => is_numbered_alike && stem.words.iter().all(|it| own.words.contains(it)),
        };
        let is_next = self.all[answer].is_beside && puzzle + 1 == answer;
        self.can_have(puzzle, answer) && (is_named_alike || is_next)
    }

    /// Only a sure name makes one finished grid the answer to another.
    fn can_have(&self, puzzle: usize, answer: usize) -> bool {
        let is_sure = || {
            names::sure_role(&self.all[answer].name).is_some()
                && names::sure_role(&self.all[puzzle].name).is_some()
        };
        self.is_open(puzzle) && (self.all[puzzle].holds != Holds::Finished || is_sure())
    }

    /// The puzzle before an answer, unless one after it is much nearer.
    fn nearest(
        &self,
        answer: usize,
        reach: usize,
        is_wanted: impl Fn(usize) -> bool,
    ) -> Option<usize> {
        let search = |steps: &mut dyn Iterator<Item = (usize, usize)>| {
            let mut distance = 0;
            for (index, later) in steps.take(reach) {
                distance += self.all[later].distance?;
                if self.can_have(index, answer) && is_wanted(index) {
                    return Some((index, distance));
                }
            }
            None
        };
        let before = search(&mut (0..answer).rev().map(|it| (it, it + 1)));
        // An answer comes first only where both have a name that says so.
        let after = search(&mut (answer + 1..self.all.len()).map(|it| (it, it)).take(1)).filter(
            |&(it, _)| self.stems[it] == self.stems[answer] && !self.all[it].name.is_empty(),
        );
        // In a list that ends with an answer, each answer follows its puzzle.
        let is_answer = |it: usize| {
            self.all.get(it).is_some_and(|it| names::role(&it.name) == Some(Role::Answer))
        };
        let after = after.filter(|&(it, _)| !(is_answer(it + 1) && is_answer(self.all.len() - 1)));
        match (before, after) {
            (Some((_, far)), Some((next, near))) if near * Self::REACH < far => Some(next),
            _ => before.or(after).map(|(index, _)| index),
        }
    }
}

/// What a puzzle and a distant answer must have in common: their number, or else their words.
fn key(stem: &Stem) -> Stem {
    Stem { words: if stem.number.is_empty() { stem.words.clone() } else { vec![] }, ..stem.clone() }
}
