//! Prompts and replies: which of the grids in a model's text is the puzzle, and which the answer.
//!
//! The choice never depends on whether an answer is right, so several grids never buy several
//! tries. Every step takes time linear in the length of the text.

mod choice;
mod clues;
mod denial;
mod grids;
mod moves;
mod passages;
mod prompt;
mod rules;
mod stretches;
mod tags;
#[cfg(test)]
mod tests;
mod triples;
mod words;

pub(crate) use choice::answer;
pub use passages::names_a_rule;
pub(crate) use prompt::{puzzle, with_prompt};
pub(crate) use tags::is_marked;

/// Whether some text says that its puzzle has no solution.
pub(crate) fn says_no_solution(text: &[u8]) -> bool {
    denial::last(text).is_some()
}
