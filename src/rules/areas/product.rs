//! Some cells multiply to a product. Digits may repeat.

use crate::model::constraint::Constraint;
use crate::model::{Cell, Layout};
use crate::rules::check::Check;
use crate::rules::clue::{Meaning, sorted};
use crate::rules::convention::{ClueLook, Convention, ValueSource};
use crate::rules::registry::RuleType;
use crate::rules::{Added, Clues};

pub(super) static RULE: RuleType = RuleType {
    name: "product",
    noun: "product cage",
    meaning: "The digits multiply to the total.",
    forms: &["TOTAL: CELLS"],
    read: |all, it| all.product(&it.cells()?, it.needed_number()?),
    conventions: &[Convention {
        look: ClueLook::Cage,
        value: ValueSource::Shown,
        phrases: &["cage product"],
        words: "small clue corner ifgiven together when",
        says: "Digits in a cage multiply to its small clue.",
        overrules: &["killer-cage", "sum"],
        ..Convention::PLAIN
    }],
};

const LARGEST_PRODUCT: i64 = 1_000_000_000;

#[derive(Debug)]
struct Product {
    cells: Vec<usize>,
    product: u64,
}

impl Clues {
    pub(crate) fn product(&mut self, cells: &[Cell], product: i64) -> Added {
        let cells = self.place(RULE.noun, cells)?;
        let product = self.number(&RULE, &cells, ("product", product), 1..=LARGEST_PRODUCT)? as u64;
        self.add(RULE.area(&cells).value(product), Product { cells: sorted(&cells), product })
    }
}

impl Meaning for Product {
    fn sees_dead_ends(&self) -> bool {
        false
    }

    fn check(&self, check: &mut Check<'_>) {
        let product = self.product;
        let demand = format_args!("it must multiply to {product}");
        let Some(numbers) = check.filled(&self.cells, demand) else { return };
        if numbers.iter().fold(1, |all: u64, &it| all.saturating_mul(it as u64)) != product {
            check.broken(
                &self.cells,
                format_args!("holds {}, but {demand}", check.reading(&self.cells)),
            );
        }
    }

    fn constraints(&self, layout: &Layout) -> Vec<Constraint> {
        let (product, last, below_one) = (self.product, self.cells.len() - 1, layout.number_of(0));
        // The state is what the cells to come must multiply to.
        let step = move |at: usize, left: u64, digit: u8| {
            let (left, number) =
                (if at == 0 { product } else { left }, (i32::from(digit) + below_one) as u64);
            left.checked_div(number)
                .filter(|&rest| rest * number == left && (at < last || rest == 1))
        };
        vec![Constraint::automaton(self.cells.clone(), step)]
    }
}
