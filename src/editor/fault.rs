//! A finding as things to draw and say. Cells are indices, row by row.

use serde::Serialize;

use super::board;
use crate::model::{Advice, BLANK, Code, Detail, Entry, Finding, Rule, Side};
use crate::report::{Report, short};

#[derive(Default, Serialize)]
pub struct ScreenFault {
    pub code: &'static str,
    /// `puzzle`, `answer` or `stored solution`.
    pub side: &'static str,
    pub message: String,
    pub hint: Option<String>,
    #[serde(skip)]
    pub advice: Vec<Advice>,
    cells: Vec<usize>,
    /// Givens that take part in a contradiction, but cannot be its one typo.
    involved: Vec<usize>,
    /// False if time ran out while explaining.
    #[serde(skip)]
    pub is_complete: bool,
    /// The cells of a repeat's unit.
    unit: Vec<usize>,
    /// Indices into the board's clues.
    clues: Vec<usize>,
    /// Two solutions that differ in the cells.
    solutions: Option<[Vec<u8>; 2]>,
    pub fix: Option<ScreenFix>,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct ScreenFix {
    pub words: String,
    answer: bool,
    pub(super) edits: Vec<(usize, u8)>,
    /// For a likely typo, every digit that would mend it.
    pub(super) digits: Vec<u8>,
    /// Other changes would do as well, so this one may spoil a right given.
    is_guess: bool,
}

impl ScreenFault {
    pub fn of(finding: &Finding, report: &Report) -> Self {
        let in_words = Self {
            code: finding.code.as_str(),
            side: finding.side.noun(),
            message: short::headline(finding),
            is_complete: finding.complete,
            hint: finding.hint.clone(),
            advice: finding.advice.clone(),
            ..Self::default()
        };
        let Some(entry) = report.entry() else { return in_words };
        let layout = &entry.puzzle.layout;
        let cells: Vec<usize> = finding.cells.iter().map(|&cell| layout.index(cell)).collect();
        let is_involved = |rule: &dyn Rule| match &finding.detail {
            Detail::Repeat { unit, .. } => rule.unit() == Some(unit),
            Detail::Rule(name) => {
                let drawn_on = rule.cells();
                rule.name() == *name
                    && (cells.iter().all(|cell| drawn_on.contains(cell))
                        || drawn_on.iter().all(|cell| cells.contains(cell)))
            }
            Detail::Clues(clues) => clues.iter().any(|clue| clue.label == rule.label(layout)),
            _ => false,
        };
        let clues = board::drawn(&entry.puzzle).enumerate();
        let clues = clues.filter(|(_, (rule, _))| is_involved(*rule)).map(|(at, _)| at).collect();
        let suspects = finding.suspects().filter(|_| finding.code == Code::NoSolution);
        let is_suspect = |&cell: &usize| {
            suspects.is_none_or(|all| all.is_empty() || all.contains(&layout.position(cell)))
        };
        let (cells, involved) = cells.into_iter().partition(is_suspect);
        Self {
            unit: match &finding.detail {
                Detail::Repeat { unit, .. } => unit.cells.clone(),
                _ => Vec::new(),
            },
            clues,
            solutions: match &finding.detail {
                Detail::Solutions(pair) => Some(pair.clone()),
                _ => None,
            },
            fix: ScreenFix::of(finding, entry),
            cells,
            involved,
            ..in_words
        }
    }
}

impl ScreenFix {
    /// The board does not show a stored solution, so it cannot mend one.
    fn of(finding: &Finding, entry: &Entry) -> Option<Self> {
        let fix = finding.fix.as_ref().filter(|_| finding.side != Side::StoredSolution)?;
        let layout = &entry.puzzle.layout;
        let edits = fix.edits.iter().map(|it| (layout.index(it.cell), it.digit.unwrap_or(BLANK)));
        let answer = finding.side == Side::Answer;
        let is_guess = finding.suspects().is_some_and(|suspects| suspects.len() > 1);
        Some(Self {
            words: fix.words.clone(),
            answer,
            edits: edits.collect(),
            digits: Vec::new(),
            is_guess,
        })
    }
}
