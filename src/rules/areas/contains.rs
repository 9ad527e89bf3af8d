//! Some digits are in an area a stated number of times.

use crate::model::Cell;
use crate::rules::clue::sorted;
use crate::rules::registry::RuleType;
use crate::rules::shared::DigitCounts;
use crate::rules::written::spaced;
use crate::rules::{Added, Clues};

pub(super) static AT_LEAST: RuleType = RuleType {
    name: "contains",
    noun: "area",
    meaning: "Each listed digit is in the cells at least as often as it is listed.",
    forms: &["DIGITS: CELLS"],
    read: |all, it| all.contains(&it.cells()?, &it.digits()?, false),
    conventions: &[],
};

pub(super) static EXACTLY: RuleType = RuleType {
    name: "contains-exactly",
    noun: "area",
    meaning: "Each listed digit is in the cells exactly as often as it is listed.",
    forms: &["DIGITS: CELLS"],
    read: |all, it| all.contains(&it.cells()?, &it.digits()?, true),
    conventions: &[],
};

pub(super) static LOOK_AND_SAY: RuleType = RuleType {
    name: "look-and-say",
    noun: "look-and-say cage",
    meaning: "The clue is read aloud: `1522` is exactly one 5 and two 2s. Other digits are free.",
    forms: &["COUNTS: CELLS"],
    read: |all, it| all.look_and_say(&it.cells()?, it.text("counts and digits")?),
    conventions: &[],
};

impl Clues {
    pub(crate) fn contains(&mut self, cells: &[Cell], listed: &[i64], is_exact: bool) -> Added {
        let rule = if is_exact { &EXACTLY } else { &AT_LEAST };
        let cells = self.place(rule.noun, cells)?;
        self.count_cells(listed.len())?;
        let digits = listed.iter().map(|&digit| self.digit(rule, &cells, ("digit", digit)));
        let meaning =
            DigitCounts::of_list(&cells, &digits.collect::<Result<Vec<_>, _>>()?, is_exact);
        self.add(rule.area(&cells).value(spaced(&sorted(listed))), meaning)
    }

    pub(crate) fn look_and_say(&mut self, cells: &[Cell], clue: &str) -> Added {
        let (rule, mut wanted) = (&LOOK_AND_SAY, Vec::<(u8, usize)>::new());
        let cells = self.place(rule.noun, cells)?;
        for pair in clue.as_bytes().chunks(2) {
            let &[count @ b'0'..=b'9', digit @ b'0'..=b'9'] = pair else {
                return Err(self.fault(
                    rule,
                    &cells,
                    "does not read as pairs of a count and a digit",
                ));
            };
            let digit = self.digit(rule, &cells, ("digit", (digit - b'0').into()))?;
            if wanted.iter().any(|it| it.0 == digit) {
                return Err(self.fault(rule, &cells, "counts one digit twice"));
            }
            wanted.push((digit, (count - b'0').into()));
        }
        self.add(rule.area(&cells).value(clue), DigitCounts::new(&cells, &wanted, true))
    }
}
