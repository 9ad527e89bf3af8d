//! One puzzle as read from an input, with its answer.

use std::sync::Arc;

use super::{BLANK, BoxShape, Cause, Mark, Message, Places, Print, Puzzle, Side, Source, Symbols};

#[derive(Clone, Debug)]
pub(crate) struct Record {
    /// Where the puzzle stood.
    pub source: Source,
    /// The error says why something meant as a grid is not one: "80 cells, one short".
    pub entry: Result<Entry, Message>,
    /// Its id, name or printed title.
    pub label: Option<String>,
    /// Its value in the column that totals are grouped by.
    pub group: Option<String>,
    pub sample: Option<Sample>,
}

/// Which of a puzzle's several replies a record holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Sample {
    /// Counted from 0.
    pub index: usize,
    pub of: usize,
}

/// The share of blanks that an answer fills as the best-fitting solution does.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Credit {
    pub share: f64,
    /// False if a solution that fits better may not have been found.
    pub is_exact: bool,
}

impl Record {
    pub(crate) fn new(source: Source, entry: Result<Entry, Message>) -> Self {
        Self { source, entry, label: None, group: None, sample: None }
    }

    /// A place that may hold a puzzle and was not read. `why` gives the cause, and what settles it.
    pub(crate) fn not_read(mut source: Source, why: impl Into<Message>) -> Self {
        // The places of some other grid's cells must not be taken for the placeholder's.
        if let Source::Text(excerpt) = &mut source {
            excerpt.places = Places::Whole(match &excerpt.places {
                Places::Run(start) => {
                    *start
                        ..*start
                            + excerpt.text[*start..]
                                .iter()
                                .take_while(|it| !b" \t,;\"\n".contains(it))
                                .count()
                }
                Places::Each(cells) => {
                    cells.first().map_or(0..0, |it| it.start as usize..it.end as usize)
                }
                Places::Whole(span) => span.clone(),
            });
        }
        let placeholder = Puzzle::boxed(BoxShape::CLASSIC, vec![BLANK; 81]);
        let unread = vec![Unread::Place(why.into())];
        Self::new(source, Ok(Entry { unread, ..Entry::new(placeholder) }))
    }

    /// Where the puzzle stood, and where its answer and its stored solution did.
    pub(crate) fn sources_mut(&mut self) -> impl Iterator<Item = &mut Source> {
        let answers = self
            .entry
            .iter_mut()
            .flat_map(|it| it.answer.iter_mut().chain(&mut it.stored_solution));
        std::iter::once(&mut self.source).chain(answers.map(|answer| &mut answer.source))
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Entry {
    pub puzzle: Puzzle,
    /// What the puzzle's out-of-range values were.
    pub strays: Vec<Stray>,
    pub symbols: Symbols,
    /// The box shape is only the default: neither the input nor the user gave one.
    pub boxes_assumed: bool,
    pub answer: Option<Answer>,
    /// The solution that a setter stored with the puzzle: checked, but never meets `solved`.
    pub stored_solution: Option<Answer>,
    pub unread: Vec<Unread>,
    /// Why the puzzle may have more clues, as a clause. It leaves a fault undecided, but not a pass.
    pub doubt: Option<&'static str>,
    pub title: Option<String>,
    pub author: Option<String>,
    /// The rules as the setter worded them.
    pub rules_text: Option<String>,
    /// What is drawn on the board, until `drawing::recognise` makes clues of it.
    pub marks: Vec<Mark>,
    /// Set for a picture, and for a puzzle of a book.
    pub print: Option<Box<Print>>,
    /// Set for a puzzle that was put to a model in words.
    pub prompt: Option<Arc<Prompt>>,
}

/// What a prompt has shown to a model, beside its puzzle.
#[derive(Clone, Debug, Default)]
pub(crate) struct Prompt {
    /// Its grids that have no blank. A reply that repeats one only quotes it.
    pub finished: Vec<Vec<u8>>,
    /// The reply starts in the middle of the model's thinking.
    pub opens_thinking: bool,
    /// Why no reply to it can be judged.
    pub asks_nothing: Option<Message>,
    /// It may state a rule, which would matter beside a grid that has several solutions.
    pub has_doubts: bool,
}

impl Prompt {
    /// Whether its words have no bearing on a bare answer, whatever grid stands among them.
    pub(crate) fn is_plain(&self) -> bool {
        !self.opens_thinking && self.asks_nothing.is_none() && !self.has_doubts
    }
}

impl Entry {
    pub(crate) fn new(puzzle: Puzzle) -> Self {
        Self {
            symbols: puzzle.layout.symbols(),
            puzzle,
            strays: Vec::new(),
            boxes_assumed: false,
            answer: None,
            stored_solution: None,
            unread: Vec::new(),
            doubt: None,
            title: None,
            author: None,
            rules_text: None,
            marks: Vec::new(),
            print: None,
            prompt: None,
        }
    }

    /// Whether a part that was not understood may stand for a rule.
    pub(crate) fn has_unread_clue(&self) -> bool {
        !self.unread.is_empty()
    }

    pub(crate) fn has_unread_grid(&self) -> bool {
        self.unread.iter().any(|part| matches!(part, Unread::Grid(_) | Unread::Place(_)))
    }

    /// Why nothing was read, if the entry only stands for a place that may hold a puzzle.
    pub(crate) fn not_read(&self) -> Option<&Message> {
        match self.unread.first() {
            Some(Unread::Place(why)) => Some(why),
            _ => self.prompt.as_ref()?.asks_nothing.as_ref().filter(|_| self.answer.is_some()),
        }
    }

    /// Whether the printed grid has cages, lines, shading or odd regions.
    pub(crate) fn is_marked_print(&self) -> bool {
        self.unread.iter().any(|part| matches!(part, Unread::Marking(_)))
    }

    /// The cells of one side that may be misread.
    pub(crate) fn unsure_on(&self, side: Side) -> &[usize] {
        self.print.as_ref().map_or(&[], |print| print.unsure_on(side))
    }

    pub(crate) fn is_unsure(&self) -> bool {
        Side::ALL.iter().any(|&side| !self.unsure_on(side).is_empty())
    }

    pub(crate) fn answer_on(&self, side: Side) -> Option<&Answer> {
        match side {
            Side::Puzzle => None,
            Side::Answer => self.answer.as_ref(),
            Side::StoredSolution => self.stored_solution.as_ref(),
        }
    }

    /// The grid on one side, if there is one, with the text of its out-of-range values.
    pub(crate) fn grid_on(&self, side: Side) -> Option<(&[u8], &[Stray])> {
        if side == Side::Puzzle {
            return Some((&self.puzzle.givens, &self.strays));
        }
        let attempt = self.answer_on(side)?.attempt.as_ref().ok()?;
        Some((&attempt.values, &attempt.strays))
    }
}

/// The text of a value that is out of range: `42`, `-3`, `1.5`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Stray {
    pub cell: usize,
    pub text: String,
}

#[derive(Clone, Debug)]
pub(crate) struct Answer {
    pub source: Source,
    /// The input that holds the answer, if that is not the puzzle's.
    pub file: Option<Arc<str>>,
    /// The error says why there is no grid of the puzzle's size: "the answer is empty".
    pub attempt: Result<Attempt, Message>,
}

impl Answer {
    pub(crate) fn new(source: Source, attempt: Result<Attempt, Message>) -> Self {
        Self { source, file: None, attempt }
    }

    /// An answer which says that the puzzle has no solution.
    pub(crate) fn no_solution(source: Source) -> Self {
        Self::new(source, Err(Cause::SaysNoSolution.into()))
    }

    pub(crate) fn says_no_solution(&self) -> bool {
        self.attempt.as_ref().is_err_and(|why| why.cause == Cause::SaysNoSolution)
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Attempt {
    /// As many values as the puzzle has, the givens among them.
    pub values: Vec<u8>,
    pub strays: Vec<Stray>,
    /// The format marks these digits as a player's work in progress, so blanks are no fault.
    pub in_progress: bool,
}

/// Part of a puzzle that was not understood.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Unread {
    /// A key, mark or sentence that may stand for a rule, named briefly: "key `fogofwar2`".
    Clue(String),
    /// The grid itself, such as one with digits from 5. The puzzle is only a placeholder, so
    /// nothing about it is checked.
    Grid(String),
    /// All of a place that may hold a puzzle, with the cause. The puzzle is only a placeholder.
    Place(Message),
    /// A rule that the rules text names and the data lacks, as a whole clause.
    Named(Message),
    /// Something drawn on a printed grid: "cages". Nothing is judged unless the user says so.
    Marking(String),
}

impl Unread {
    pub(crate) fn name(&self) -> &str {
        match self {
            Self::Clue(name) | Self::Grid(name) | Self::Marking(name) => name,
            Self::Place(clause) | Self::Named(clause) => clause,
        }
    }
}
