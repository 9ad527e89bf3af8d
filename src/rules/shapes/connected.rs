//! The cells that hold some digits form one piece.

use crate::model::constraint::{Constraint, Digits, Fact, MAX_SIZE, YES};
use crate::model::{Area, Layout};
use crate::rules::check::Check;
use crate::rules::clue::Meaning;
use crate::rules::clues::TOTALS;
use crate::rules::notation::quoted;
use crate::rules::registry::RuleType;
use crate::rules::shared::TotalRange;
use crate::rules::written::WrittenClue;
use crate::rules::written::{number, numbers};
use crate::rules::{Added, Clues};

pub(super) static RULE: RuleType = RuleType {
    name: "connected",
    noun: "connected set",
    meaning: "The cells that hold one of the digits form one piece, joined along sides. There is \
              at least one, and exactly as many as the size if that is given.",
    forms: &["DIGITS: AREA", "DIGITS size TOTAL: AREA"],
    read,
    conventions: &[],
};

#[derive(Debug)]
struct Connected {
    area: Area,
    digits: Digits,
    size: Option<usize>,
}

fn read(clues: &mut Clues, clue: &mut WrittenClue) -> Added {
    let value = clue.text("digits")?;
    let (digits, size) = value.split_once("size").map_or((value, None), |(a, b)| (a, Some(b)));
    let group = Some(clue.place.trim()).filter(|&place| place != "grid");
    clues.connected(group, &numbers(digits)?, size.map(number).transpose()?)
}

impl Clues {
    /// In the grid, or in a group of extra cells.
    pub(crate) fn connected(
        &mut self,
        group: Option<&str>,
        listed: &[i64],
        size: Option<i64>,
    ) -> Added {
        let named = |name| {
            self.layout
                .extra_group(name)
                .ok_or_else(|| format!("there are no extra cells named {}", quoted(name)))
        };
        let (area, whole) =
            (group.map_or(Ok(self.layout.grid()), named)?, self.layout.cells().count());
        if group.is_none() && (whole < area.count || whole > MAX_SIZE * MAX_SIZE) {
            return Err(format!("the {} needs a single grid, not overlapping ones", RULE.noun));
        }
        let digits = self.digits(&RULE, &[area.first], listed)?;
        let size = size
            .map(|it| self.number(&RULE, &[area.first], ("size", it), 1..=*TOTALS.end()))
            .transpose()?;
        let value = self.listed(digits) + &size.map(|it| format!(" size {it}")).unwrap_or_default();
        self.count_cells(area.count)?;
        let stated = RULE.global().value(value).lists(vec![vec![area.first]]);
        self.add(stated, Connected { area, digits, size: size.map(|it| it as usize) })
    }
}

impl Meaning for Connected {
    fn check(&self, check: &mut Check<'_>) {
        let may = |cell| check.options(cell) & self.digits != 0;
        let is_in = |&cell: &usize| may(cell) && check.digit(cell).is_some();
        let members: Vec<_> = self.area.cells().filter(is_in).collect();
        let piece = members.first().map_or_else(
            || self.area.cells().filter(|&it| may(it)).collect(),
            |&it| self.area.reach(it, may),
        );
        if let Some(&stray) = members.iter().find(|cell| !piece.contains(cell)) {
            let (a, b) = (check.held(members[0]), check.held(stray));
            check.broken(&[members[0], stray], format_args!("has no path from {a} to {b}"));
        } else if piece.is_empty() {
            check.broken(&[], format_args!("has no cell"));
        } else if let Some(size) =
            self.size.filter(|size| !(members.len()..=piece.len()).contains(size))
        {
            let span = TotalRange { least: members.len() as i32, most: piece.len() as i32 };
            check.broken(
                &members,
                format_args!("has a size of {}, not {size}", span.missing(size as i32)),
            );
        }
    }

    fn constraints(&self, _: &Layout) -> Vec<Constraint> {
        let Self { area, digits, size } = *self;
        let counted = size.map(|size| {
            let facts = area.cells().map(|cell| Fact::Has { cells: vec![cell], digits }).collect();
            Constraint::tally(facts, &[], move |at, count, value| {
                let count = count as usize + usize::from(value == YES);
                (count <= size && count + area.count - at > size).then_some(count as u64)
            })
        });
        counted.into_iter().chain([Constraint::Connected { area, digits }]).collect()
    }
}
