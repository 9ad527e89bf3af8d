//! The rules that a prompt states.
//!
//! Most of a prompt is about the task and the form of the answer, in any words at all. So only the
//! passages that look like a further rule go to the recogniser, which must then understand them.

use std::borrow::Cow;
use std::ops::Range;

use super::clues::{self, PromptClue};
use super::passages::{self, Passage, Signs};
use crate::drawing;
use crate::model::{Entry, Unread};
use crate::partial_build::{Module, require};
use crate::read::names;
use crate::solve::{self, Limits};

/// Words that may come before a rule's name or statement, and say nothing about it.
const LEAD_IN: &str = "\
    a additional an complete constraint extra following global here important is please rule \
    rules solve special the this type variant";
/// What else a sentence may say if it only names the kind of puzzle.
const IN_TITLE: &str = "\
    are at below by expert given grid have in it of professional puzzle puzzles solver solving \
    step task to you your";
/// "Anti-knight Sudoku".
const LONGEST_TITLE: usize = 3;
const LONGEST_QUOTE: usize = 200;

/// Adds the rules of a prompt to its puzzle, and lists as unread those that are not understood.
/// `prose` is where the text is not a grid. Returns whether some passage was in doubt.
pub(super) fn apply(entry: &mut Entry, text: &[u8], prose: &[Range<usize>]) -> bool {
    let mut passages = passages::of(text, prose);
    passages.retain(|it| !only_denies(&String::from_utf8_lossy(it.text)));
    let has = |sign| passages.iter().any(|it| it.signs.has(sign));
    let states_a_rule = passages.iter().any(Passage::states_a_rule);
    let is_variant = states_a_rule || has(Signs::VARIANT);
    let is_rule = |it: &Passage| {
        it.states_a_rule()
            || is_variant && it.is_under_rules
            || states_a_rule && it.may_alter_a_rule()
    };
    let (mut sentences, mut clues) = (Vec::new(), Vec::new());
    let (has_cages, mut is_in_list) = (has(Signs::CAGE), false);
    for passage in &passages {
        let may_be_listed = is_in_list && passage.signs.has(Signs::CELL_NAME | Signs::NUMBER_PAIR);
        if !is_rule(passage) && !may_be_listed {
            is_in_list &= passage.signs == Signs::NONE;
            continue;
        }
        let words = String::from_utf8_lossy(passage.text);
        let clue = clues::described(&words, has_cages);
        is_in_list = matches!(clue, Some(PromptClue::Cage(_) | PromptClue::CagesFollow));
        match clue {
            Some(PromptClue::CagesFollow) => sentences.push("Killer.".to_owned()),
            Some(clue) => clues.push(clue),
            None if passage.signs.has(Signs::REGIONS) => {
                // The recogniser would take the word to be about the boxes that the grid has.
                let has_boxes =
                    entry.puzzle.plain_boxes().is_some() || !entry.puzzle.rules.is_empty();
                entry.unread.extend(has_boxes.then(|| unread(passage)));
            }
            None if is_rule(passage) => sentences.push(statement(&words)),
            None => {}
        }
    }
    if !sentences.is_empty() || !clues.is_empty() {
        recognise(entry, sentences, &clues);
    }
    // A rule that goes unnoticed takes solutions away, so it is harmless if there is only one.
    let has_rules = passages.iter().any(is_rule);
    let is_doubtful = |it: &&Passage| {
        !is_rule(it) && (it.may_state_a_rule() || !has_rules && it.announces_a_rule())
    };
    let mut doubtful = passages.iter().filter(is_doubtful).peekable();
    let has_several =
        || solve::count(&entry.puzzle, 2, &Limits::default().budget()).is_ok_and(|it| it > 1);
    let has_doubts = doubtful.peek().is_some();
    if has_doubts && entry.unread.is_empty() && entry.strays.is_empty() && has_several() {
        entry.unread.extend(doubtful.map(unread));
    }
    has_doubts
}

/// "There is no diagonal constraint."
fn only_denies(sentence: &str) -> bool {
    let words: Vec<_> =
        names::words(sentence).skip_while(|it| names::has_word(it, "there is are note")).collect();
    matches!(words[..], [no, ref rule @ .., last] if no.eq_ignore_ascii_case("no")
        && rule.len() <= LONGEST_TITLE
        && !rule.iter().any(|it| names::has_word(it, "row column box subgrid block region"))
        && names::has_word(last, "constraint rule restriction"))
}

/// The text with its lists of cages cleared, since their numbers could be taken for a grid.
pub(super) fn without_cages(text: &[u8]) -> Cow<'_, [u8]> {
    let mut rest = Cow::Borrowed(text);
    let is_pair = |at: usize| match &text[at + 1..] {
        [b'0'..=b'9', b',', b' ', b'0'..=b'9', end, ..]
        | [b'0'..=b'9', b',' | b' ', b'0'..=b'9', end, ..] => {
            matches!(end, b')' | b']')
        }
        rest => rest.starts_with(b"\n"),
    };
    if !memchr::memchr2_iter(b'(', b'[', text).any(is_pair) {
        return rest;
    }
    for span in listed_cages(text) {
        rest.to_mut()[span].fill(b' ');
    }
    rest
}

/// Where each cage is that a text lists.
pub(super) fn listed_cages(text: &[u8]) -> impl Iterator<Item = Range<usize>> {
    let passages = passages::of(text, std::slice::from_ref(&(0..text.len())));
    let has_cages = passages.iter().any(|it| it.signs.has(Signs::CAGE));
    let is_cage = move |it: &Passage| {
        let clue = || clues::described(&String::from_utf8_lossy(it.text), true);
        has_cages && matches!(clue(), Some(PromptClue::Cage(_)))
    };
    passages.into_iter().filter(is_cage).map(|it| it.span)
}

fn recognise(entry: &mut Entry, mut sentences: Vec<String>, clues: &[PromptClue]) {
    if let Err(need) = require(Module::Medium) {
        return entry.unread.push(Unread::Clue(need.into()));
    }
    match clues::marks(clues, entry.puzzle.layout.size()) {
        Ok(marks) => entry.marks = marks,
        Err(cause) => entry.unread.push(Unread::Clue(cause.to_owned())),
    }
    sentences.dedup();
    entry.rules_text = Some(sentences.join("\n")).filter(|text| !text.is_empty());
    drawing::recognise(entry);
}

fn unread(passage: &Passage) -> Unread {
    let text = String::from_utf8_lossy(passage.text);
    Unread::Clue(format!("the sentence \"{}\"", &text[..text.floor_char_boundary(LONGEST_QUOTE)]))
}

/// A sentence without the words that set the task. "Please solve this 9x9 diagonal Sudoku" states
/// what "diagonal Sudoku" does.
fn statement(sentence: &str) -> String {
    let is_mark = |it: char| !it.is_alphanumeric();
    let is_among = |word: &str, list: &str| {
        let word = word.trim_matches(is_mark).to_lowercase();
        let sides = word.split_once(['x', '×']);
        list.split(' ').any(|it| it == word)
            || sides.is_some_and(|(a, b)| a == b && a.parse::<u8>().is_ok())
    };
    let words: Vec<_> = sentence
        .split_whitespace()
        .skip_while(|it| it.chars().all(is_mark) || is_among(it, LEAD_IN))
        .collect();
    let is_telling = |word: &&str| !is_among(word, LEAD_IN) && !is_among(word, IN_TITLE);
    let title: Vec<_> = words.iter().copied().filter(is_telling).collect();
    let kept = if title.len() <= LONGEST_TITLE { title } else { words };
    kept.join(" ").replace("target ", "").trim_matches([':', '"', ',', '*']).to_owned()
}
