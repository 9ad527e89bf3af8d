//! One fault, as data.

use std::sync::Arc;

use super::{Advice, Cell, Code, FrontEnd, Layout, Message, OtherPuzzle, Unit};

/// Which of a record's grids a finding is about.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Side {
    /// The puzzle, or the only grid.
    Puzzle,
    /// The answer that came with it.
    Answer,
    /// The solution that a setter stored with it. The command prints this as `answer` too.
    StoredSolution,
}

impl Side {
    pub(crate) const ALL: [Self; 3] = [Self::Puzzle, Self::Answer, Self::StoredSolution];

    pub(crate) fn noun(self) -> &'static str {
        match self {
            Self::Puzzle => "puzzle",
            Self::Answer => "answer",
            Self::StoredSolution => "stored solution",
        }
    }
}

/// One step of a fix.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Edit {
    /// The cell to change.
    pub cell: Cell,
    /// Its new digit; `None` clears it.
    pub digit: Option<u8>,
}

/// One fault in a record: its kind, its cells, and perhaps a fix.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Finding {
    pub(crate) code: Code,
    pub(crate) side: Side,
    pub(crate) message: String,
    pub(crate) cells: Vec<Cell>,
    pub(crate) detail: Detail,
    pub(crate) fix: Option<Fix>,
    /// A way of reading the record under which it passes.
    pub(crate) hint: Option<String>,
    /// What would settle the hint or, if there is none, the message.
    pub(crate) advice: Vec<Advice>,
    pub(crate) suspects: Option<Vec<Cell>>,
    pub(crate) complete: bool,
}

/// Edits that have been verified to remove a fault.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Fix {
    pub edits: Vec<Edit>,
    /// "changing r1c7 to 9 makes the grid right"
    pub words: String,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Detail {
    None,
    Repeat {
        unit: Unit,
        digit: u8,
    },
    Rule(&'static str),
    /// The clues, other than givens, that take part in a contradiction.
    Clues(Vec<Clue>),
    Solutions([Vec<u8>; 2]),
    Duplicate(Original),
    OtherPuzzle(OtherPuzzle),
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Clue {
    pub rule: &'static str,
    pub label: String,
    pub cells: Vec<Cell>,
}

/// The earlier record that a duplicate repeats.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Original {
    pub file: Arc<str>,
    pub line: Option<u64>,
    pub record: u64,
    /// A plain copy, not a shuffled one.
    pub exact: bool,
}

impl Finding {
    pub(crate) fn new(code: Code, side: Side, message: impl Into<Message>) -> Self {
        let message = message.into();
        Self {
            code,
            side,
            message: String::from(&*message),
            advice: message.advice,
            cells: Vec::new(),
            detail: Detail::None,
            fix: None,
            hint: None,
            suspects: None,
            complete: true,
        }
    }

    pub(crate) fn at(mut self, layout: &Layout, cells: &[usize]) -> Self {
        self.cells = cells.iter().map(|&cell| layout.position(cell)).collect();
        self.cells.sort_unstable();
        self.cells.dedup();
        self
    }

    /// Puts the advice in words, which is done once.
    pub(crate) fn word_advice(&mut self, front_end: FrontEnd) {
        let words = self.hint.as_mut().unwrap_or(&mut self.message);
        *words = front_end.sentence(words, &self.advice);
    }

    pub(crate) fn with(self, detail: Detail) -> Self {
        Self { detail, ..self }
    }

    /// The kind of fault.
    pub fn code(&self) -> Code {
        self.code
    }

    /// The grid that has the fault, and that a fix applies to.
    pub fn side(&self) -> Side {
        self.side
    }

    /// The fault in words: "5 is twice in row 1". The wording may change between releases.
    pub fn message(&self) -> &str {
        &self.message
    }

    /// What would settle the fault, as data.
    #[doc(hidden)]
    pub fn advice(&self) -> &[Advice] {
        &self.advice
    }

    /// The cells at fault, in reading order.
    pub fn cells(&self) -> &[Cell] {
        &self.cells
    }

    /// For a repeat, its unit as a kind and a number: `row 7`.
    pub fn unit(&self) -> Option<String> {
        match &self.detail {
            Detail::Repeat { unit, .. } => Some(unit.to_string()),
            _ => None,
        }
    }

    /// For a repeat, the digit.
    pub fn digit(&self) -> Option<u8> {
        match self.detail {
            Detail::Repeat { digit, .. } => Some(digit),
            _ => None,
        }
    }

    /// For a broken rule, its name: `killer-cage`.
    pub fn rule(&self) -> Option<&str> {
        match self.detail {
            Detail::Rule(name) => Some(name),
            _ => None,
        }
    }

    /// Edits that, applied together, have been verified to remove the fault.
    pub fn fix(&self) -> Option<&[Edit]> {
        self.fix.as_ref().map(|fix| fix.edits.as_slice())
    }

    /// Every given whose change alone leaves exactly one solution, in reading order.
    ///
    /// They are looked for when an unfinished puzzle has a repeat or no solution, under a claim
    /// that searches.
    pub fn suspects(&self) -> Option<&[Cell]> {
        self.suspects.as_deref()
    }

    /// False if the explanation was cut short or not asked for. The verdict stands all the same.
    pub fn is_complete(&self) -> bool {
        self.complete
    }
}
