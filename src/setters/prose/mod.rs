//! The rules that a title, a key or a label names. One that the data lacks leaves a record undecided.

mod phrases;
#[cfg(test)]
mod tests;

use phrases::{Encoded, MENTIONS, Mention};

use crate::model::{Advice, Entry, Message, OptionName, Puzzle, Unread};
use crate::rules::{self, Diagonal, LayoutPlan};

/// Rules texts run to a few thousand characters.
const LONGEST_TEXT: usize = 100_000;

/// The rules that a text names, each once: `anti-knight`, `diagonal`, `thermometer`.
pub(crate) fn named_rules(text: &str) -> Vec<&'static str> {
    let mut names: Vec<_> = mentions(text).map(|it| it.name).collect();
    names.dedup();
    names
}

/// Lists as unread each rule that the entry's text names and its puzzle lacks. It may be called
/// again after rules are added.
pub(crate) fn hold_to_rules_text(entry: &mut Entry) {
    entry.unread.retain(|part| !matches!(part, Unread::Named(_)));
    let Some(text) = entry.rules_text.as_deref().filter(|_| !entry.has_unread_grid()) else {
        return;
    };
    if text.len() > LONGEST_TEXT {
        let clause = format!("the rules text is longer than {LONGEST_TEXT} bytes, so was not read");
        entry.unread.push(Unread::Named(clause.into()));
        return;
    }
    let applied = rules::applied(&entry.puzzle);
    let mut lacking: Vec<&Mention> =
        mentions(text).filter(|it| !is_encoded(it, &entry.puzzle, &applied)).collect();
    lacking.dedup_by_key(|it| it.name);
    entry.unread.extend(lacking.into_iter().map(|it| Unread::Named(clause(it))));
}

fn clause(mention: &Mention) -> Message {
    let name = mention.name;
    match mention.flag {
        Some(flag) => Message::new(format!("the rules text names {name}, which is not encoded"))
            .advising(Advice::set(OptionName::Variant, flag, "adds it")),
        None => format!("the rules text names {name}, which is not encoded").into(),
    }
}

fn mentions(text: &str) -> impl Iterator<Item = &'static Mention> + use<> {
    let sentences = sentences(&text[..text.floor_char_boundary(LONGEST_TEXT)]);
    MENTIONS.iter().filter(move |mention| {
        let is_said = |pattern: &&str| sentences.iter().any(|it| phrases::fits(pattern, it));
        mention.said_by.iter().any(is_said)
    })
}

/// Each sentence as lower-case words with a space on either side: ` a knights move `.
fn sentences(text: &str) -> Vec<String> {
    let words = |sentence: &str| {
        let (mut words, mut last) = (String::from(" "), ' ');
        let mut letters =
            sentence.chars().filter(|letter| !matches!(letter, '\'' | '’')).peekable();
        while let Some(letter) = letters.next() {
            // An app writes `antiKnight` and `SudokuXBoard`.
            let follows_x =
                last == 'X' && letter != 'V' && letters.peek().is_some_and(|it| it.is_lowercase());
            let starts_word = letter.is_uppercase() && (last.is_lowercase() || follows_x);
            if (starts_word || !letter.is_alphanumeric()) && !words.ends_with(' ') {
                words.push(' ');
            }
            if letter.is_alphanumeric() {
                words.extend(letter.to_lowercase());
            }
            last = letter;
        }
        if words.ends_with(' ') { words } else { words + " " }
    };
    let parts = text.split(['.', '!', '?', ';', '\n', '•']);
    parts.map(words).filter(|words| words.len() > 1).collect()
}

fn is_encoded(mention: &Mention, puzzle: &Puzzle, applied: &[&str]) -> bool {
    let has_diagonal = |diagonal| {
        has_units(puzzle, |plan| {
            plan.diagonal(diagonal);
            Ok(())
        })
    };
    let diagonals = [Diagonal::Falling, Diagonal::Rising];
    match mention.encoded {
        Encoded::As(names) => names.iter().any(|name| applied.contains(name)),
        Encoded::OneDiagonal => {
            applied.contains(&"diagonal") || diagonals.into_iter().any(has_diagonal)
        }
        Encoded::BothDiagonals => diagonals.into_iter().all(has_diagonal),
        Encoded::Windows => {
            applied.contains(&"extra-region") || has_units(puzzle, LayoutPlan::windoku)
        }
    }
}

/// Whether the puzzle has every unit that `add` brings, though perhaps as a cage.
fn has_units(puzzle: &Puzzle, add: impl Fn(&mut LayoutPlan) -> Result<(), String>) -> bool {
    let mut plan = LayoutPlan::of(&puzzle.layout);
    let has = |cells: &[usize]| puzzle.units().any(|unit| unit.cells == cells);
    add(&mut plan).is_ok() && plan.finish().units().iter().all(|unit| has(&unit.cells))
}
