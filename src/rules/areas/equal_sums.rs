//! Lists of cells all have one total.

use crate::model::Cell;
use crate::rules::check::Check;
use crate::rules::convention::{ClueLook, ClueReading, Convention};
use crate::rules::registry::RuleType;
use crate::rules::shared::EqualTotals;
use crate::rules::{Added, Clues};

pub(super) static RULE: RuleType = RuleType {
    name: "equal-sums",
    noun: "equal-sums clue",
    meaning: "The lists of cells all have one total.",
    forms: &["CELLS = CELLS"],
    read: |all, it| all.equal_sums(&it.lists(2)?),
    conventions: &[
        Convention {
            look: ClueLook::Cage,
            reading: ClueReading::Lists,
            phrases: &["all cage same sum"],
            words: "determined deduced solver unknown together when",
            remarks: &["determined|deduced"],
            ..Convention::PLAIN
        },
        Convention {
            reading: ClueReading::Written(
                "r4c4-r4c6 = r5c4-r5c6 = r6c4-r6c6 = r4c4-r6c4 = r4c5-r6c5 \
            = r4c6-r6c6 = r4c4 r5c5 r6c6 = r4c6 r5c5 r6c4",
            ),
            phrases: &["middle box|boxsize magic square"],
            words: "box boxsize region",
            remarks: &["row column diagonal same sum all 3", "row column diagonal same sum all"],
            ..Convention::PLAIN
        },
    ],
};

impl Clues {
    pub(crate) fn equal_sums(&mut self, lists: &[Vec<Cell>]) -> Added {
        let groups = self.place_all(&RULE, lists)?;
        self.add(
            RULE.area(&groups.concat()).lists(groups.clone()),
            EqualTotals { groups, describe },
        )
    }
}

fn describe(check: &Check<'_>, _: usize, cells: &[usize]) -> String {
    format!("in its part from {}", check.place(cells[0]))
}
