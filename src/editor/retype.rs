//! Keeping what was typed on the board while the text in the box is edited.

use super::board;
use super::sheet::{Sheet, with_entries};
use crate::checker::Checker;
use crate::model::{BLANK, Entry, Side};

impl Sheet {
    /// The sheet with other text. Its other parts stay if that is the same puzzle, slightly changed.
    pub fn with_text(&self, text: String, checker: &Checker) -> Self {
        let bare = Self::of(text);
        let kept = || {
            let (old, new) = (Self::of(self.text.clone()).entry(checker)?, bare.entry(checker)?);
            let shown = self.entry(checker)?;
            is_same_puzzle(&old, &new).then(|| self.carried(&old, &new, &shown, bare.clone()))
        };
        kept().unwrap_or(bare)
    }

    fn carried(&self, old: &Entry, new: &Entry, shown: &Entry, bare: Self) -> Self {
        let layout = &new.puzzle.layout;
        let is_retyped = |cell: usize| old.puzzle.givens[cell] != new.puzzle.givens[cell];
        let given = |cell| if is_retyped(cell) { new } else { shown }.puzzle.givens[cell];
        let givens: Vec<u8> = (0..layout.area()).map(given).collect();
        let answer = self.answer.as_ref().and(shown.grid_on(Side::Answer));
        let answer = answer.map(|(answer, _)| with_entries(&givens, &shown.puzzle.givens, answer));
        let is_in_doubt = |cell: &usize| self.unsure.contains(cell) && !is_retyped(*cell);
        Self {
            givens: (givens != new.puzzle.givens).then(|| layout.spell(&givens)),
            answer: answer.map(|answer| layout.spell(&answer)),
            unsure: layout.cells().filter(is_in_doubt).collect(),
            unmarked: self.unmarked.clone(),
            markings: self.markings.clone(),
            is_printed_solution: self.is_printed_solution,
            ..bare
        }
    }
}

/// Whether most givens and clues have stayed in their places.
fn is_same_puzzle(old: &Entry, new: &Entry) -> bool {
    let pairs = || old.puzzle.givens.iter().zip(&new.puzzle.givens);
    let (old_clues, new_clues) = (board::clues(&old.puzzle), board::clues(&new.puzzle));
    let kept_clues = old_clues.iter().filter(|clue| new_clues.contains(clue)).count();
    let changed = pairs().filter(|(old, new)| old != new).count()
        + (old_clues.len().max(new_clues.len()) - kept_clues);
    let kept = pairs().filter(|&(&old, &new)| old == new && old != BLANK).count() + kept_clues;
    old.puzzle.givens.len() == new.puzzle.givens.len()
        && old.puzzle.layout.size() == new.puzzle.layout.size()
        && changed <= (kept / 2).max(1)
}
