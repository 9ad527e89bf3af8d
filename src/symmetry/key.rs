//! What a puzzle is looked up by.

use std::hash::{BuildHasher, Hash, Hasher, RandomState};
use std::sync::{Arc, LazyLock};

use super::box_side;
use super::form::{self, CanonicalForm};
use crate::model::{BoxShape, Puzzle};
use crate::rules::RuleSet;

/// Random for each run, so that no file can be made to crowd the table.
static HASHER: LazyLock<RandomState> = LazyLock::new(RandomState::new);

/// A puzzle's identity. Making it is the costly step, which any thread can do.
pub(crate) struct PuzzleKey {
    pub(super) family: Family,
    /// Of [`PuzzleKey::grid`]. It only finds candidates, which are then compared in full.
    pub(super) hash: u32,
    content: KeyContent,
}

enum KeyContent {
    Form(CanonicalForm),
    Givens(Box<[u8]>),
}

/// Puzzles that can be copies of each other. All its keys have one length.
#[derive(Clone, PartialEq, Eq, Hash)]
pub(super) enum Family {
    UpToSymmetry { box_side: usize },
    Boxed(BoxShape),
    Variant(Arc<RulesHash>),
}

/// A layout and its rules, hashed once.
#[derive(PartialEq, Eq)]
pub(super) struct RulesHash {
    hash: u64,
    rules: RuleSet,
}

impl Hash for RulesHash {
    fn hash<H: Hasher>(&self, state: &mut H) {
        state.write_u64(self.hash);
    }
}

impl PuzzleKey {
    /// With `exact`, only plain copies match. No given may be out of range.
    pub(crate) fn of(puzzle: &Puzzle, exact: bool) -> Self {
        let (family, content) = match box_side(puzzle).filter(|_| !exact) {
            Some(box_side) => {
                let form = if box_side == 2 { form::of::<2> } else { form::of::<3> };
                (Family::UpToSymmetry { box_side }, KeyContent::Form(form(&puzzle.givens)))
            }
            None => (Family::of_copies(puzzle), KeyContent::Givens(packed(puzzle))),
        };
        let mut key = Self { family, hash: 0, content };
        key.hash = HASHER.hash_one(key.grid()) as u32;
        key
    }

    /// Equal within a family just when the puzzles match.
    pub(super) fn grid(&self) -> &[u8] {
        match &self.content {
            KeyContent::Form(form) => &form.grid,
            KeyContent::Givens(givens) => givens,
        }
    }

    /// Equal between puzzles that match just when they are plain copies.
    pub(super) fn moves(&self) -> &[u8] {
        match &self.content {
            KeyContent::Form(form) => &form.moves,
            KeyContent::Givens(_) => &[],
        }
    }
}

impl Family {
    fn of_copies(puzzle: &Puzzle) -> Self {
        if let Some(shape) = puzzle.plain_boxes() {
            return Self::Boxed(shape);
        }
        let rules = RuleSet::of(puzzle);
        Self::Variant(Arc::new(RulesHash { hash: HASHER.hash_one(&rules), rules }))
    }
}

/// The givens, two to a byte where they fit.
fn packed(puzzle: &Puzzle) -> Box<[u8]> {
    if puzzle.layout.size() >= 16 {
        return puzzle.givens.as_slice().into();
    }
    puzzle
        .givens
        .chunks(2)
        .map(|pair| pair.iter().fold(0, |byte, value| byte << 4 | value))
        .collect()
}
