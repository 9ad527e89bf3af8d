//! Digits, read in order, match a regular expression or a state machine.

use std::collections::HashMap;
use std::sync::Arc;

use super::{machine, regex};
use crate::model::constraint::Constraint;
use crate::model::pattern::Pattern;
use crate::model::{Cell, Layout};
use crate::rules::check::Check;
use crate::rules::clue::{Meaning, Stated};
use crate::rules::notation::quoted;
use crate::rules::registry::RuleType;
use crate::rules::{Added, Clues};

pub(super) static REGEX: RuleType = RuleType {
    name: "pattern",
    noun: "pattern",
    meaning: "The digits, read in order, match the whole regular expression.",
    forms: &["PATTERN: CELLS"],
    read: |all, it| all.pattern(&it.cells()?, it.text("pattern")?),
    conventions: &[],
};

pub(super) static MACHINE: RuleType = RuleType {
    name: "state-machine",
    noun: "state machine",
    meaning: "The digits, read in order, are accepted by a machine as Interactive Sudoku Solver \
              packs it. It reads a break between two lists.",
    forms: &["MACHINE: CELLS", "MACHINE: CELLS = CELLS"],
    read: |all, it| all.state_machine(&it.lists(1)?, it.text("machine")?, ""),
    conventions: &[],
};

/// The most that cells times states and moves may come to, over all of a puzzle's patterns.
const MOST_WORK: usize = 50_000_000;

/// A puzzle's patterns so far. Many clues often share one.
#[derive(Default)]
pub(crate) struct Patterns {
    by_text: HashMap<(&'static str, String), Arc<Pattern>>,
    work: usize,
}

#[derive(Debug)]
struct MatchesPattern {
    runs: Vec<Vec<usize>>,
    pattern: Arc<Pattern>,
    /// What follows "must" in a message.
    demand: String,
}

impl Clues {
    pub(crate) fn pattern(&mut self, cells: &[Cell], text: &str) -> Added {
        let (text, cells) =
            (text.split_whitespace().collect::<String>(), self.place(REGEX.noun, cells)?);
        let demand = format!("match {}", quoted(&text));
        self.add_pattern(REGEX.line(&cells).value(text), regex::compile, demand)
    }

    /// A run may be empty, so long as one is not.
    pub(crate) fn state_machine(&mut self, runs: &[Vec<Cell>], packed: &str, title: &str) -> Added {
        let cells = self.place(MACHINE.noun, &runs.concat())?;
        self.count_cells(runs.len())?;
        let mut rest = cells.iter().copied();
        let lists = runs.iter().map(|run| rest.by_ref().take(run.len()).collect()).collect();
        let stated = MACHINE.line(&cells).lists(lists).value(packed).titled(title);
        self.add_pattern(stated, machine::unpack, "be accepted".into())
    }

    fn add_pattern(
        &mut self,
        stated: Stated,
        compile: fn(&str, &Layout) -> Result<Pattern, String>,
        demand: String,
    ) -> Added {
        let (key, runs) =
            ((stated.name, stated.statement.value.clone()), stated.statement.lists.clone());
        let fault = |fault| {
            format!("the {} at {} {fault}", stated.noun, self.layout.name(stated.drawn()[0]))
        };
        let known = self.patterns.by_text.get(&key).cloned();
        let pattern =
            known.map_or_else(|| compile(&key.1, &self.layout).map(Arc::new).map_err(fault), Ok)?;
        self.patterns.work += (stated.drawn().len() + runs.len()) * pattern.weight() + key.1.len();
        if self.patterns.work > MOST_WORK {
            return Err(format!(
                "the patterns' states and moves, times their cells, come to more than {MOST_WORK}"
            ));
        }
        self.patterns.by_text.insert(key, pattern.clone());
        self.add(stated, MatchesPattern { runs, pattern, demand })
    }
}

impl Meaning for MatchesPattern {
    fn check(&self, check: &mut Check<'_>) {
        let (cells, demand) = (self.runs.concat(), &self.demand);
        if self.pattern.can_match(&self.runs, &|cell| check.options(cell)) {
            return;
        }
        match check.blanks_in(&cells) {
            0 => check.broken(
                &cells,
                format_args!("reads {}, which fails to {demand}", check.reading(&cells)),
            ),
            _ => check.broken(&cells, format_args!("cannot {demand}, whatever fills its blanks")),
        }
    }

    fn constraints(&self, _: &Layout) -> Vec<Constraint> {
        vec![Constraint::Pattern { runs: self.runs.clone(), pattern: self.pattern.clone() }]
    }
}
