//! Reading from the clue, a stated number of digits exceed all the digits before them.

use super::{GridSide, View};
use crate::model::Layout;
use crate::model::constraint::{Constraint, MAX_SIZE, all_digits, each_digit, only};
use crate::rules::check::Check;
use crate::rules::clue::Meaning;
use crate::rules::convention::{ClueLook, Convention, ValueSource};
use crate::rules::registry::RuleType;
use crate::rules::{Added, Clues};

pub(super) static RULE: RuleType = RuleType {
    name: "skyscraper",
    noun: "skyscraper clue",
    meaning: "Reading from the clue, that many digits exceed all those before them. A 0 is not \
              seen.",
    forms: &["NUMBER: SIDE"],
    read: |all, it| it.outside(all, Clues::skyscraper),
    conventions: &[Convention {
        look: ClueLook::Outside,
        value: ValueSource::Shown,
        names: "skyscraper",
        phrases: &["count see skyscraper|building"],
        words: "direction side may height building vantage point assuming",
        remarks: &[
            "skyscraper|building height",
            "skyscraper|building height same see",
            "larger smaller hide|obscure",
        ],
        says: "A clue outside the grid shows how many skyscrapers are seen from that side.",
        ..Convention::PLAIN
    }],
};

#[derive(Debug)]
struct Skyscraper(View);

impl Clues {
    pub(crate) fn skyscraper(&mut self, side: GridSide, line: usize, seen: i64) -> Added {
        let view = self.view(&RULE, side, line, seen)?;
        self.add(view.stated(&RULE), Skyscraper(view))
    }
}

/// The numbers of digits that may yet be seen along the cells, as the bits `1 << count`.
fn possible_counts(check: &Check<'_>, cells: &[usize]) -> u32 {
    let unused = all_digits(check.size()) & !check.digits_in(cells);
    // For each tallest digit so far, the counts that go with it.
    let mut counts = [0; MAX_SIZE + 1];
    counts[0] = 1;
    let mut blanks = 0;
    for &cell in cells {
        blanks += u32::from(check.digit(cell).is_none());
        let mut next = [0; MAX_SIZE + 1];
        for (tallest, &before) in (0..).zip(&counts).filter(|&(_, &before)| before != 0) {
            for digit in each_digit(check.digit(cell).map_or(unused, only)) {
                let top = usize::from(digit.max(tallest));
                // Each blank so far needs its own unused digit, no taller than the tallest.
                if (unused & all_digits(top)).count_ones() >= blanks {
                    next[top] |= before << u32::from(digit > tallest && check.number_of(digit) > 0);
                }
            }
        }
        counts = next;
    }
    counts.iter().fold(0, |all, counts| all | counts)
}

impl Meaning for Skyscraper {
    fn check(&self, check: &mut Check<'_>) {
        let View { cells, number: wanted } = &self.0;
        let counts = possible_counts(check, cells);
        if counts.unbounded_shr(*wanted as u32) & 1 != 0 {
            return;
        }
        if counts.is_power_of_two() {
            check.broken(cells, format_args!("sees {}, not {wanted}", counts.ilog2()));
        } else {
            check.broken(cells, format_args!("cannot see {wanted}"));
        }
    }

    fn constraints(&self, layout: &Layout) -> Vec<Constraint> {
        let (size, wanted) = (layout.size() as u64, self.0.number as u64);
        let (last, ground) = (self.0.cells.len() as u64 - 1, u64::from(layout.starts_at_zero()));
        // The state is the count above the tallest digit. The line's digits all differ, so the
        // tallest of its first cells is at least their number.
        let step = move |at: usize, state: u64, digit: u8| {
            let (at, digit, before) = (at as u64, u64::from(digit), state & 0xff);
            let (tallest, seen) =
                (before.max(digit), (state >> 8) + u64::from(digit > before.max(ground)));
            let on_course =
                if tallest == size || at == last { seen == wanted } else { seen <= wanted };
            (digit != before && tallest > at && on_course).then_some(seen << 8 | tallest)
        };
        vec![Constraint::automaton(self.0.cells.clone(), step)]
    }
}
