//! Why a validator misses repeats.
//!
//! A *blind spot* is a kind of repeat that a known mistake cannot see. Blind spots are blamed only
//! if together they explain every wrong answer, and no right answer contradicts them.

use super::case::{Case, CaseRepeat};
use super::total::Arithmetic;
use crate::explain::words;
use crate::model::{BLANK, UnitKind};

pub(super) const KINDS: [UnitKind; 3] = [UnitKind::Row, UnitKind::Column, UnitKind::Box];

#[derive(Clone, Debug, PartialEq)]
pub(super) enum BlindSpot {
    /// No unit of this kind is looked at.
    GridSort(UnitKind),
    /// The units that are never looked at, by kind and number.
    Units(Vec<(UnitKind, usize)>),
    Totals(Vec<Arithmetic>, Vec<UnitKind>),
    /// Equal digits that are not side by side.
    Apart,
    /// The first or last cell of each unit of some kinds.
    End(End, Vec<UnitKind>),
    /// All the cells of the grid's first or last row, column, or both.
    Edge(End, Vec<UnitKind>),
    RepeatOf(Vec<u8>),
    AbsenceOf(Vec<u8>),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum End {
    First = 0,
    Last = 8,
}

/// The fewest blind spots that let every `missed` case through, and no `caught` one.
pub(super) fn find(missed: &[&Case], caught: &[&Case]) -> Option<Vec<BlindSpot>> {
    let (mut forgotten, mut others) = (Vec::new(), Vec::new());
    for skipped in [Vec::new()].into_iter().chain(subsets(&KINDS)) {
        let kinds: Vec<_> = skipped.iter().copied().map(BlindSpot::GridSort).collect();
        let repeats = missed.iter().flat_map(|case| &case.repeats);
        let rest: Vec<_> = repeats.filter(|it| !skipped.contains(&it.kind)).collect();
        if rest.is_empty() {
            forgotten.push(kinds);
        } else {
            others.extend(candidates(&rest).into_iter().map(|it| [&kinds[..], &[it]].concat()));
        }
    }
    // Forgetting a kind of unit is likelier than anything that looks the same.
    forgotten.into_iter().chain(others).find(|spots| {
        let passes =
            |case: &&Case| case.repeats.iter().all(|it| spots.iter().any(|spot| spot.hides(it)));
        missed.iter().all(passes) && !caught.iter().any(passes)
    })
}

/// The blind spots that might hide all of these repeats, the likelier first.
fn candidates(repeats: &[&CaseRepeat]) -> Vec<BlindSpot> {
    let mut spots = vec![BlindSpot::Apart];
    for kinds in subsets(&KINDS) {
        let totals = subsets(&Arithmetic::ALL).into_iter();
        spots.extend(totals.map(|totals| BlindSpot::Totals(totals, kinds.clone())));
        for end in [End::Last, End::First] {
            spots.extend([BlindSpot::Edge(end, kinds.clone()), BlindSpot::End(end, kinds.clone())]);
        }
    }
    let digits = |shows: fn(&CaseRepeat, u8) -> bool| {
        (1..=9).filter(|&digit| repeats.iter().any(|it| shows(it, digit))).collect()
    };
    spots.push(BlindSpot::RepeatOf(digits(|it, digit| it.digit == digit)));
    spots.push(BlindSpot::AbsenceOf(digits(|it, digit| !it.values.contains(&digit))));
    let units = KINDS.into_iter().flat_map(|kind| (1..=9).map(move |number| (kind, number)));
    let is_missed = |unit: &_| repeats.iter().any(|it| (it.kind, it.number) == *unit);
    spots.push(BlindSpot::Units(units.filter(is_missed).collect()));
    spots
}

/// Every subset but the empty one, smallest first.
fn subsets<T: Copy>(items: &[T]) -> Vec<Vec<T>> {
    let subset = |bits: usize| {
        (0..items.len()).filter(|at| bits >> at & 1 == 1).map(|at| items[at]).collect()
    };
    let mut subsets: Vec<Vec<T>> = (1..1 << items.len()).map(subset).collect();
    subsets.sort_by_key(Vec::len);
    subsets
}

impl BlindSpot {
    pub(super) fn hides(&self, repeat: &CaseRepeat) -> bool {
        let values = &repeat.values;
        let is_single_among = |is_seen: &dyn Fn(usize) -> bool| {
            (0..9).filter(|&at| values[at] == repeat.digit && is_seen(at)).count() < 2
        };
        match self {
            Self::GridSort(kind) => *kind == repeat.kind,
            Self::Units(units) => units.contains(&(repeat.kind, repeat.number)),
            Self::Totals(totals, kinds) => {
                kinds.contains(&repeat.kind)
                    && !values.contains(&BLANK)
                    && totals.iter().all(|total| total.is_met_by(values.iter().copied()))
            }
            Self::Apart => !values.windows(2).any(|pair| pair == [repeat.digit; 2]),
            Self::End(end, kinds) => {
                kinds.contains(&repeat.kind) && is_single_among(&|at| at != *end as usize)
            }
            Self::Edge(end, kinds) => is_single_among(&|at| {
                let (row, column) = (repeat.cells[at] / 9, repeat.cells[at] % 9);
                let is_on_edge = |kind, line| kinds.contains(&kind) && line == *end as usize;
                !is_on_edge(UnitKind::Row, row) && !is_on_edge(UnitKind::Column, column)
            }),
            Self::RepeatOf(digits) => digits.contains(&repeat.digit),
            Self::AbsenceOf(digits) => {
                (1..=9).all(|it| digits.contains(&it) || values.contains(&it))
            }
        }
    }

    /// The mistake's name, and what it is in words.
    pub(super) fn describe(&self) -> (String, String) {
        let (name, message) = match self {
            Self::GridSort(kind) => {
                let (one, many) = (kind.name(), plural(*kind));
                let message =
                    format!("It does not check the {many}: no digit may be twice in any {one}.");
                return (format!("{many}-unchecked"), message);
            }
            Self::Units(units) => return describe_units(units),
            Self::Totals(totals, kinds) => {
                let name = match totals[..] {
                    [Arithmetic::Product] => "products-for-sets",
                    [Arithmetic::Xor] => "xor-for-sets",
                    [Arithmetic::Sum, Arithmetic::Product, ..] => "sums-and-products-for-sets",
                    _ => "sums-for-sets",
                };
                let totals = words::list(totals.iter().map(|total| match total {
                    Arithmetic::Sum => "sum (45)",
                    Arithmetic::Product => "product (362,880)",
                    Arithmetic::Xor => "exclusive or",
                    Arithmetic::SumOfSquares => "sum of squares",
                }));
                let kinds = words::list(kinds.iter().map(|&kind| plural(kind)));
                let message = format!(
                    "It seems to test {kinds} by their {totals}, which other digits can have too. \
                     Compare the digits themselves, as a set."
                );
                (name, message)
            }
            Self::Apart => (
                "only-neighbours-compared",
                "It sees a repeat only when the two digits stand next to each other. Compare each \
                 digit with all the others, as a set does."
                    .to_owned(),
            ),
            Self::End(end, kinds) | Self::Edge(end, kinds) => {
                let end = if *end == End::First { "first" } else { "last" };
                let kinds = words::list(kinds.iter().map(|kind| kind.name()));
                let cells = match self {
                    Self::End(..) => format!("the {end} cell of each {kinds}"),
                    _ => format!("the cells of the {end} {kinds}"),
                };
                let advice = "Make sure that each loop takes nine steps.";
                ("cells-skipped", format!("It never looks at {cells}. {advice}"))
            }
            Self::RepeatOf(digits) | Self::AbsenceOf(digits) => {
                let checked: Vec<u8> = (1..=9).filter(|it| !digits.contains(it)).collect();
                let seen = match (&checked[..], &digits[..]) {
                    ([digit], _) => format!("It checks only the digit {digit}."),
                    (_, [digit]) => format!("It never checks the digit {digit}."),
                    _ => format!("It never checks the digits {}.", words::list(digits)),
                };
                let advice = "Make sure that the test is inside a loop that covers 1 to 9.";
                ("digit-unchecked", format!("{seen} {advice}"))
            }
        };
        (name.to_owned(), message)
    }
}

/// One loop often covers several kinds of unit, so they make one mistake, named after the first.
fn describe_units(unchecked: &[(UnitKind, usize)]) -> (String, String) {
    let describe = |kind: UnitKind| {
        let (missed, checked): (Vec<usize>, Vec<_>) =
            (1..=9).partition(|&number| unchecked.contains(&(kind, number)));
        let (one, many) = (kind.name(), plural(kind));
        Some(match (&checked[..], &missed[..]) {
            (_, []) => return None,
            ([], _) => (None, format!("It checks no {one}.")),
            ([1], _) => {
                (Some(format!("only-first-{one}")), format!("It checks only the first {one}."))
            }
            ([9], _) => {
                (Some(format!("only-last-{one}")), format!("It checks only the last {one}."))
            }
            (_, [number]) => {
                (Some(format!("only-some-{many}")), format!("It misses {one} {number}."))
            }
            _ => {
                let missed = words::list(missed);
                (Some(format!("only-some-{many}")), format!("It misses {many} {missed}."))
            }
        })
    };
    let (names, seen): (Vec<_>, Vec<_>) = KINDS.into_iter().filter_map(describe).unzip();
    let name = names.into_iter().flatten().next().unwrap_or_else(|| "only-some-units".to_owned());
    let advice = "Make sure that the test is inside the loop, that the loop covers all nine, and \
                  that a grid is accepted only after the loop.";
    (name, format!("{} {advice}", seen.join(" ")))
}

pub(super) fn plural(kind: UnitKind) -> &'static str {
    match kind {
        UnitKind::Row => "rows",
        UnitKind::Column => "columns",
        _ => "boxes",
    }
}
