//! Whether a constraint can hold, given the digits that each cell may still take.

use super::Area;
use super::constraint::{
    Constraint, Digits, Fact, LARGER, NO, SMALLER, StateStep, TIED, YES, each_digit, highest,
    lowest, only,
};

/// An automaton that could be in more states than this is given the benefit of the doubt.
const MOST_STATES: usize = 256;

/// The digits that a cell may take. They are never none.
pub(crate) type PossibleDigits<'a> = &'a dyn Fn(usize) -> Digits;

impl Constraint {
    /// Exact if each cell has one option. Otherwise it may say yes wrongly, but never no.
    pub(crate) fn can_hold(&self, options: PossibleDigits) -> bool {
        match self {
            Self::Allowed { cell, digits } => options(*cell) & digits != 0,
            Self::Different { cells, sets } => {
                let fixed =
                    || cells.iter().map(|&it| options(it)).filter(|it| it.is_power_of_two());
                let held = fixed().fold(0, |held, digit| held | digit);
                held.count_ones() as usize == fixed().count()
                    && sets.as_ref().is_none_or(|sets| sets.iter().any(|set| held & !set == 0))
            }
            Self::Pairs { pairs, relation } => {
                pairs.iter().all(|&[a, b]| relation.partners(options(a)) & options(b) != 0)
            }
            Self::Sum { terms, total } => {
                let (mut least, mut most) = (0, 0);
                for &(cell, weight) in terms {
                    let [a, b] =
                        [lowest, highest].map(|end| weight * i32::from(end(options(cell))));
                    (least, most) = (least + a.min(b), most + a.max(b));
                }
                (least..=most).contains(total)
            }
            Self::Automaton { cells, starts, step } => {
                can_accept(starts.clone(), step, &mut cells.iter().map(|&cell| options(cell)))
            }
            Self::Pattern { runs, pattern } => pattern.can_match(runs, options),
            Self::All(parts) => parts.iter().all(|part| part.can_hold(options)),
            Self::Any(parts) => parts.iter().any(|part| part.can_hold(options)),
            Self::Tally { facts, cells, step } => {
                let values = facts.iter().map(|fact| fact.values(options));
                can_accept(vec![0], step, &mut values.chain(cells.iter().map(|&it| options(it))))
            }
            Self::Connected { area, digits } => can_connect(*area, *digits, options),
            Self::Regions { labels, size } => can_divide(*labels, *size, options),
        }
    }
}

impl Fact {
    /// The values that it may yet have.
    pub(crate) fn values(&self, options: PossibleDigits) -> Digits {
        let when = |holds: bool, value| if holds { only(value) } else { 0 };
        match self {
            &Self::Same([a, b]) => {
                let can_differ = a != b && !(options(a) | options(b)).is_power_of_two();
                when(options(a) & options(b) != 0, YES) | when(can_differ, NO)
            }
            Self::Has { cells, digits } => {
                when(cells.iter().any(|&cell| options(cell) & digits != 0), YES)
                    | when(cells.iter().all(|&cell| options(cell) & !digits != 0), NO)
            }
            Self::Order { line, rivals } => {
                let orders = |rival: &Vec<usize>| {
                    let mut orders = 0;
                    for (&a, &b) in rival.iter().zip(line).skip(1) {
                        let (a, b) = (options(a), options(b));
                        orders |= when(lowest(a) < highest(b), SMALLER)
                            | when(highest(a) > lowest(b), LARGER);
                        if a & b == 0 {
                            return orders;
                        }
                    }
                    orders | only(TIED)
                };
                let alike = rivals.iter().filter(|rival| options(rival[0]) & options(line[0]) != 0);
                alike.map(orders).fold(0, |all, some| all | some)
            }
        }
    }
}

fn can_accept(
    mut states: Vec<u64>,
    step: &StateStep,
    inputs: &mut dyn Iterator<Item = Digits>,
) -> bool {
    let mut later = Vec::new();
    for (at, digits) in inputs.enumerate() {
        if states.len() > MOST_STATES && !digits.is_power_of_two() {
            return true;
        }
        for state in states.drain(..) {
            for next in each_digit(digits).filter_map(|it| step(at, state, it)) {
                later.extend((later.last() != Some(&next)).then_some(next));
            }
        }
        std::mem::swap(&mut states, &mut later);
        states.sort_unstable();
        states.dedup();
    }
    !states.is_empty()
}

fn can_connect(area: Area, digits: Digits, options: PossibleDigits) -> bool {
    let may = |cell| options(cell) & digits != 0;
    let is_sure = |cell: &usize| options(*cell) & !digits == 0;
    let Some(first) = area.cells().find(is_sure) else { return area.cells().any(may) };
    area.reach(first, may).into_iter().filter(is_sure).count()
        == area.cells().filter(is_sure).count()
}

fn can_divide(labels: Area, size: usize, options: PossibleDigits) -> bool {
    let mut used = 0;
    let in_order = labels.cells().all(|cell| {
        let fits = options(cell) & (used << 1 | 1);
        used |= fits;
        fits != 0
    });
    let is_region = |label: Digits| {
        let members = labels.cells().filter(|&cell| options(cell) == label);
        let cells: Vec<_> = members.map(|cell| cell - labels.first).collect();
        let most = labels.cells().filter(|&cell| options(cell) & label != 0).count();
        (cells.len()..=most).contains(&size)
            && can_connect(labels, label, options)
            && Constraint::different(&cells).can_hold(options)
    };
    in_order && (0..labels.count / size).all(|label| is_region(1 << label))
}
