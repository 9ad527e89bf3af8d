//! At least one of some options holds. An option is any number of clues.

use std::mem::take;
use std::sync::Arc;

use crate::model::constraint::Constraint;
use crate::model::rule::Breach;
use crate::model::{Layout, Rule};
use crate::rules::check::Check;
use crate::rules::clue::{Meaning, distinct};
use crate::rules::registry::RuleType;
use crate::rules::{Added, Clues};

pub(super) static RULE: RuleType = RuleType {
    name: "choice",
    noun: "choice",
    meaning: "At least one option holds. Each is a table of clues, written as in the file \
              itself.",
    forms: &["OPTIONS"],
    read: |_, _| {
        Err("a choice is a list of tables, such as [{ odd = \"r1c1\" }, { odd = \"r2c2\" }]".into())
    },
    conventions: &[],
};

/// How many choices and other blocks of clues may lie inside each other.
pub(crate) const DEEPEST_CHOICE: usize = 16;

#[derive(Debug)]
struct Choice {
    options: Vec<Vec<Arc<dyn Rule>>>,
}

impl Clues {
    /// The clues that `add` makes, which are kept out of the puzzle. Marks in them exempt no pair.
    pub(crate) fn option<E>(
        &mut self,
        add: impl FnOnce(&mut Self) -> Result<(), E>,
    ) -> Result<Vec<Arc<dyn Rule>>, E> {
        let outer = (take(&mut self.rules), take(&mut self.marks), self.cages);
        let added = add(self);
        self.add_negative_rules();
        let own = take(&mut self.rules);
        (self.rules, self.marks, self.cages) = outer;
        added.map(|()| own)
    }

    pub(crate) fn choice(&mut self, options: Vec<Vec<Arc<dyn Rule>>>) -> Added {
        let cells: Vec<_> =
            options.iter().flatten().flat_map(|clue| clue.statement().lists.concat()).collect();
        self.count_cells(options.len())?;
        let mut stated = RULE.area(&distinct(&cells));
        stated.statement.options = options.clone();
        self.add(stated, Choice { options })
    }
}

impl Meaning for Choice {
    fn sees_dead_ends(&self) -> bool {
        false
    }

    fn check(&self, check: &mut Check<'_>) {
        let fault = |clue: &Arc<dyn Rule>| {
            let cells = clue.unit().map_or(&[][..], |unit| &unit.cells);
            let repeats =
                check.digits_in(cells).count_ones() as usize + check.blanks_in(cells) < cells.len();
            let repeat = repeats.then(|| Breach {
                cells: cells.to_vec(),
                message: format!("{} repeats a digit", clue.label(check.board.layout)),
            });
            repeat.or_else(|| clue.breaches(check.board).into_iter().next())
        };
        let faults = self
            .options
            .iter()
            .map(|clues| clues.iter().find_map(fault))
            .collect::<Option<Vec<_>>>();
        let Some(faults) = faults else { return };
        let cells: Vec<_> = faults.iter().flat_map(|fault| fault.cells.clone()).collect();
        match faults.first() {
            Some(first) => check.broken(
                &cells,
                format_args!("has no option that holds: in the first, {}", first.message),
            ),
            None => check.broken(&cells, format_args!("has no options")),
        }
    }

    fn constraints(&self, layout: &Layout) -> Vec<Constraint> {
        let of_clue = |clue: &Arc<dyn Rule>| {
            clue.constraints(layout)
                .into_iter()
                .chain(clue.unit().map(|unit| Constraint::different(&unit.cells)))
        };
        let of_option = |clues: &Vec<_>| Constraint::All(clues.iter().flat_map(of_clue).collect());
        vec![Constraint::Any(self.options.iter().map(of_option).collect())]
    }
}
