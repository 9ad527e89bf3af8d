//! Every row and column, read from either end, is a number. A clue gives the rank of its own.

use super::{GridSide, View};
use crate::model::Layout;
use crate::model::constraint::{Constraint, Fact, SMALLER, TIED, only};
use crate::rules::check::Check;
use crate::rules::clue::{Meaning, sorted};
use crate::rules::registry::RuleType;
use crate::rules::written::number;
use crate::rules::{Added, Clues};

pub(super) static RULE: RuleType = RuleType {
    name: "full-rank",
    noun: "full rank clue",
    meaning: "Read every row and column from both ends as a number. The one that starts at the \
              clue has this rank, from 1 for the smallest, and ties with no other unless the \
              clue says so.",
    forms: &["RANK: SIDE", "RANK or tied: SIDE"],
    read: |all, it| {
        let (value, (side, line)) = (it.text("rank")?, it.side(true)?);
        all.full_rank(
            side,
            line,
            number(value.trim_end_matches(OR_TIED))?,
            value.ends_with(OR_TIED),
        )
    },
    conventions: &[],
};

pub(super) static NO_TIES: RuleType = RuleType {
    name: "no-tied-ranks",
    noun: "rule against tied ranks",
    meaning: "No two rows or columns, read from either end, are the same.",
    forms: &[""],
    read: |all, it| it.grid().and_then(|()| all.no_tied_ranks()),
    conventions: &[],
};

const OR_TIED: &str = " or tied";

#[derive(Debug)]
struct Rank {
    side: GridSide,
    view: View,
    may_tie: bool,
}

#[derive(Debug)]
struct NoTies;

impl Clues {
    pub(crate) fn full_rank(
        &mut self,
        side: GridSide,
        line: usize,
        rank: i64,
        may_tie: bool,
    ) -> Added {
        self.need_every_digit_in_line(&RULE)?;
        let view = self.view(&RULE, side, line, rank)?;
        self.number(&RULE, &view.cells, ("rank", rank), 1..=4 * self.size() as i64)?;
        self.count_cells(self.layout.area())?;
        let stated =
            view.stated(&RULE).value(format!("{rank}{}", if may_tie { OR_TIED } else { "" }));
        self.add(stated, Rank { side, view, may_tie })
    }

    pub(crate) fn no_tied_ranks(&mut self) -> Added {
        self.need_every_digit_in_line(&NO_TIES)?;
        self.add_once(NO_TIES.global(), NoTies);
        Ok(())
    }

    fn need_every_digit_in_line(&self, rule: &RuleType) -> Added {
        self.need_whole_lines(rule)?;
        match [self.layout.rows(), self.layout.columns()] == [self.size(); 2] {
            true => Ok(()),
            false => Err(format!("the {} needs every digit in every row and column", rule.noun)),
        }
    }
}

fn views(side: GridSide, layout: &Layout) -> Vec<Vec<usize>> {
    (0..layout.size()).map(|line| side.view(line, layout)).collect()
}

/// Every view whose cells are all filled, with its digits.
fn readings(check: &Check<'_>) -> Vec<(Vec<u8>, Vec<usize>)> {
    let all = GridSide::ALL.into_iter().flat_map(|side| views(side, check.board.layout));
    all.filter_map(|cells| {
        Some((cells.iter().map(|&it| check.digit(it)).collect::<Option<_>>()?, cells))
    })
    .collect()
}

fn report_tie(check: &mut Check<'_>, verb: &str, one: &[usize], other: &[usize]) {
    let [a, b] = [one, other]
        .map(|it| format!("from {} to {}", check.place(it[0]), check.place(it[it.len() - 1])));
    check.broken(
        &[one, other].concat(),
        format_args!("{verb}: the lines {a} and {b} read the same"),
    );
}

impl Meaning for Rank {
    fn check(&self, check: &mut Check<'_>) {
        let (View { cells, number: rank }, layout) = (&self.view, check.board.layout);
        let grid: Vec<_> = layout.cells().collect();
        if check.blanks_in(&grid) > 0 {
            // Each digit starts one line on every side, so the rank settles the first digit.
            let first = (rank + 3) as u8 / 4;
            if check.options(cells[0]) & only(first) == 0 {
                check.broken(
                    &cells[..1],
                    format_args!(
                        "has {}, but rank {rank} starts with {}",
                        check.held(cells[0]),
                        check.symbol(first)
                    ),
                );
            }
            return;
        }
        let (own, others): (Vec<_>, Vec<_>) =
            readings(check).into_iter().partition(|it| it.1 == *cells);
        let found = 1 + others.iter().filter(|other| other.0 < own[0].0).count() as i32;
        if found != *rank {
            check.broken(cells, format_args!("has rank {found}, not {rank}"));
        } else if let Some(twin) = others.iter().find(|other| !self.may_tie && other.0 == own[0].0)
        {
            report_tie(check, "is tied", cells, &twin.1);
        }
    }

    fn constraints(&self, layout: &Layout) -> Vec<Constraint> {
        let (View { cells, number: rank }, may_tie) = (&self.view, self.may_tie);
        let others = GridSide::ALL.into_iter().filter(|&side| side != self.side);
        let facts =
            others.map(|side| Fact::Order { line: cells.clone(), rivals: views(side, layout) });
        let wanted = (rank - 1) as u64 % 4;
        let step = move |at, smaller: u64, order| {
            let smaller = smaller + u64::from(order == SMALLER);
            ((may_tie || order != TIED) && (at < 2 || smaller == wanted)).then_some(smaller)
        };
        let first = Constraint::Allowed { cell: cells[0], digits: only((rank + 3) as u8 / 4) };
        vec![first, Constraint::tally(facts.collect(), &[], step)]
    }
}

impl Meaning for NoTies {
    fn check(&self, check: &mut Check<'_>) {
        if let Some(pair) = sorted(&readings(check)).windows(2).find(|pair| pair[0].0 == pair[1].0)
        {
            report_tie(check, "is broken", &pair[0].1, &pair[1].1);
        }
    }

    fn constraints(&self, layout: &Layout) -> Vec<Constraint> {
        use GridSide::{Bottom, Left, Right, Top};
        // Two lines that tie do so backwards too, so these pairs of sides cover all.
        let sides = [(Left, Right), (Left, Top), (Left, Bottom), (Top, Bottom)];
        let facts = sides.into_iter().flat_map(|(side, other)| {
            views(side, layout)
                .into_iter()
                .map(move |line| Fact::Order { line, rivals: views(other, layout) })
        });
        vec![Constraint::tally(facts.collect(), &[], |_, _, order| (order != TIED).then_some(0))]
    }
}
