//! SudokuPad's compact format for 9x9 grids: the givens, then letters for rules, title and author.

use crate::model::{BLANK, BoxShape, Entry};
use crate::rules::{Clues, Diagonal, LayoutPlan};
use crate::setters::unread::{UnreadList, quoted};

const AREA: usize = 81;

/// Whether the text after `scf` starts with a whole grid, and is no ordinary word or file name.
pub(in crate::setters) fn is_one(text: &str) -> bool {
    let starts_rules = |rest: &str| {
        let rest = rest.trim_start_matches(['x', 'w']);
        rest.is_empty() || rest.starts_with(['*', '?', '&', '#', '%', 't', 'a'])
    };
    givens(text).is_ok_and(|(_, rest)| starts_rules(rest))
}

/// The givens and what follows them. A character is a digit plus ten times the blanks after it.
fn givens(text: &str) -> Result<(Vec<u8>, &str), String> {
    let (mut givens, mut letters) = (Vec::new(), text.chars());
    while givens.len() < AREA {
        let number = match letters.next() {
            Some(letter @ '0'..='9') => letter as u8 - b'0',
            Some(letter @ 'A'..='Z') => letter as u8 - b'A' + 10,
            Some(letter @ 'a'..='x') => letter as u8 - b'a' + 36,
            _ => break,
        };
        givens.push(number % 10);
        givens.resize(givens.len() + usize::from(number / 10), BLANK);
    }
    match givens.len() {
        AREA => Ok((givens, letters.as_str())),
        count => Err(format!("the link holds {count} cells, not {AREA}; copy all of it again")),
    }
}

pub(in crate::setters) fn read(text: &str) -> Result<Entry, String> {
    let (givens, mut rest) = givens(text)?;
    let (mut plan, mut unread, mut title) = (LayoutPlan::latin(9)?, UnreadList::default(), None);
    plan.boxes(BoxShape::CLASSIC)?;
    while let Some(letter) = rest.chars().next() {
        rest = &rest[letter.len_utf8()..];
        match letter {
            '*' => {}
            'w' => plan.windoku()?,
            'x' => {
                [Diagonal::Falling, Diagonal::Rising].into_iter().for_each(|it| plan.diagonal(it))
            }
            't' | 'a' => {
                // It ends at a lone `*`, and `**` is that character itself.
                let end = rest.replace("**", "  ").find('*').unwrap_or(rest.len());
                if letter == 't' {
                    title = Some(rest[..end].replace("**", "*"));
                }
                rest = &rest[end..];
            }
            other => unread.clue(format!("rule letter {}", quoted(&other.to_string()))),
        }
    }
    Ok(Entry { title, ..unread.entry(Clues::new(plan.finish()).finish(givens)) })
}
