//! What each item means, and which rules are written as it.

use super::names::{line, number, numbers};
use super::reader::IssReader;
use super::tree::IssItem;
use crate::model::Cell;
use crate::rules::notation::quoted;
use crate::rules::{Added, Clues, GridSide, Indexer};

type ReadItem = fn(&mut IssReader, &IssItem, &mut Clues) -> Added;

/// An item's name, the rules that are written as it with their arguments, and how it is read.
/// `VALUE`, `CELLS`, `LISTS` and `SIDE` stand for the clue's. Other rules are written case by case.
pub(super) type ItemEntry = (&'static str, &'static [(&'static str, &'static str)], ReadItem);

/// Rules over the whole grid, which no block may hold.
pub(super) const GLOBAL: &[ItemEntry] = &[
    ("AntiKnight", &[("anti-knight", "")], |_, _, all| switch(all, Clues::anti_knight)),
    ("AntiKing", &[("anti-king", "")], |_, _, all| switch(all, Clues::anti_king)),
    ("AntiTaxicab", &[("anti-taxicab", "")], |_, _, all| switch(all, Clues::anti_taxicab)),
    ("AntiConsecutive", &[("non-consecutive", "")], |_, _, all| {
        switch(all, Clues::strictly_non_consecutive)
    }),
    ("StrictKropki", &[], |_, _, all| {
        switch(all, Clues::non_consecutive).and(switch(all, Clues::negative_ratio))
    }),
    ("StrictXV", &[], |_, _, all| switch(all, Clues::negative_xv)),
    ("GlobalEntropy", &[("global-entropy", "")], |_, _, all| switch(all, Clues::global_entropy)),
    ("GlobalMod", &[("global-groups", "")], |_, _, all| {
        let group = |left| {
            (0..26).filter(|it| it % 3 == left && all.layout().digit_of(*it).is_some()).collect()
        };
        all.global_groups(&[0, 1, 2].map(group))
    }),
    ("DutchFlatmates", &[("dutch-flatmates", "")], |_, _, all| switch(all, Clues::dutch_flatmates)),
    ("RegionSameValues", &[], |by, _, all| by.region_same_values(all)),
    ("Doppelganger", &[], |_, _, all| super::doppelganger::add(all)),
    ("ConnectedValues", &[], |_, it, all| {
        let [group, size] = [0, 2].map(|at| Some(it.argument(at)).filter(|it| !it.is_empty()));
        all.connected(group, &numbers(it.argument(1))?, size.map(number).transpose()?)
    }),
    ("ChaosConstruction", &[], |by, _, all| {
        all.chaos_construction(Some(by.grid.region_size as i64))
    }),
    ("ChaosArrow", &[], |by, it, all| {
        let (cell, more, arms) = by.chaos_clue(it)?;
        all.chaos_arrow(cell, &arms, more)
    }),
    ("ChaosCount", &[], |by, it, all| {
        let (cell, more, lists) = by.chaos_clue(it)?;
        all.chaos_count(cell, &lists.concat(), more)
    }),
    // Only a hint for that solver's search.
    ("SearchPriority", &[], |_, _, _| Ok(())),
];

/// Clues in the margin, which cannot be replicated.
pub(super) const OUTSIDE: &[ItemEntry] = &[
    ("LittleKiller", &[], |by, it, all| {
        let start = by.cell(second_of_two(it)?)?;
        all.little_killer(start, diagonal_from(start, all)?, number(it.argument(0))?)
    }),
    ("Sandwich", &[], |_, it, all| {
        let ([side, _], line) = line(second_of_two(it)?)?;
        all.sandwich(side, line, number(it.argument(0))?)
    }),
    ("XSum", &[("x-sum", "~SIDE")], |_, it, all| {
        both_ends(it, |side, line, clue| all.x_sum(side, line, clue))
    }),
    ("Skyscraper", &[("skyscraper", "~SIDE")], |_, it, all| {
        both_ends(it, |side, line, clue| all.skyscraper(side, line, clue))
    }),
    ("HiddenSkyscraper", &[("hidden-skyscraper", "~SIDE")], |_, it, all| {
        both_ends(it, |side, line, clue| all.hidden_skyscraper(side, line, clue))
    }),
    ("NumberedRoom", &[("numbered-room", "~SIDE")], |_, it, all| {
        both_ends(it, |side, line, clue| all.numbered_room(side, line, clue))
    }),
    ("FullRank", &[("full-rank", "~SIDE")], |by, it, all| {
        both_ends(it, |side, line, rank| all.full_rank(side, line, rank, by.ranks_may_tie))
    }),
];

const OTHERS: &[ItemEntry] = &[
    ("", &[], |by, it, all| it.arguments.iter().try_for_each(|clue| by.given(clue, all))),
    ("Given", &[], |by, it, all| it.arguments.iter().try_for_each(|clue| by.given(clue, all))),
    ("Or", &[], |by, it, all| by.choice(it, all)),
    ("And", &[], |by, it, all| it.inside.iter().try_for_each(|item| by.add_nested(item, all))),
    ("Replicate", &[], |by, it, all| by.replicate(it, all)),
    ("Pair", &[], |by, it, all| by.relations(it, all)),
    ("PairX", &[], |by, it, all| by.relations(it, all)),
    ("Binary", &[], |by, it, all| by.relations(it, all)),
    ("BinaryX", &[], |by, it, all| by.relations(it, all)),
    ("Regex", &[], |by, it, all| by.patterns(it, all)),
    ("NFA", &[("state-machine", "~VALUE~_~LISTS")], |by, it, all| by.machines(it, all)),
    ("Cage", &[("killer-cage", "~VALUE~CELLS")], cage),
    ("AllDifferent", &[], |by, it, all| all.killer_cage(&by.cells(&it.arguments)?, None)),
    ("Sum", &[("sum", "~VALUE~CELLS")], sum),
    ("EqualSum", &[("equal-sums", "~LISTS")], |by, it, all| {
        all.equal_sums(&by.lists(&it.arguments)?)
    }),
    ("RellikCage", &[("rellik-cage", "~VALUE~CELLS")], |by, it, all| {
        all.rellik_cage(&by.cells(it.later())?, number(it.argument(0))?)
    }),
    ("EqualityCage", &[("equality-cage", "~CELLS")], |by, it, all| {
        all.equality_cage(&by.cells(&it.arguments)?)
    }),
    ("ContainAtLeast", &[("contains", "~VALUE~CELLS")], |by, it, all| {
        all.contains(&by.cells(it.later())?, &numbers(it.argument(0))?, false)
    }),
    ("ContainExact", &[("contains-exactly", "~VALUE~CELLS")], |by, it, all| {
        all.contains(&by.cells(it.later())?, &numbers(it.argument(0))?, true)
    }),
    ("LookAndSay", &[("look-and-say", "~VALUE~CELLS")], |by, it, all| {
        all.look_and_say(&by.cells(it.later())?, it.argument(0))
    }),
    ("CountingCircles", &[("counting-circles", "~CELLS")], |by, it, all| {
        all.counting_circles(&by.cells(&it.arguments)?)
    }),
    ("CountDistinct", &[("count-distinct", "~CELLS")], |by, it, all| {
        all.count_distinct(by.cell(it.argument(0))?, &by.cells(it.later())?)
    }),
    ("SameValues", &[], |by, it, all| {
        all.same_values(&by.cells(it.later())?, number(it.argument(0))?)
    }),
    ("Quad", &[], |by, it, all| {
        let corner = by.cell(it.argument(0))?;
        let square =
            [0, 1, 2, 3].map(|at| Cell::new(corner.row() + at / 2, corner.column() + at % 2));
        let digits = it.later().iter().map(|digit| number(digit));
        all.quadruple(&square, &digits.collect::<Result<Vec<_>, _>>()?)
    }),
    ("Indexing", &[("row-indexer", "~R~CELLS"), ("column-indexer", "~C~CELLS")], |by, it, all| {
        let indexer = match it.argument(0) {
            "R" => Indexer::Row,
            "C" => Indexer::Column,
            other => return Err(format!("`Indexing` takes R or C, not {}", quoted(other))),
        };
        by.cells(it.later())?.into_iter().try_for_each(|cell| all.indexer(indexer, cell))
    }),
    ("WhiteDot", &[("difference", "~CELLS")], |by, it, all| {
        each_pair(by, it, all, |all, pair| all.difference(pair, 1))
    }),
    ("BlackDot", &[("ratio", "~CELLS")], |by, it, all| {
        each_pair(by, it, all, |all, pair| all.ratio(pair, 2))
    }),
    ("X", &[], |by, it, all| each_pair(by, it, all, |all, pair| all.xv(pair, 10))),
    ("V", &[], |by, it, all| each_pair(by, it, all, |all, pair| all.xv(pair, 5))),
    ("GreaterThan", &[("greater-than", "~CELLS")], |by, it, all| {
        each_pair(by, it, all, Clues::greater_than)
    }),
    ("Thermo", &[("thermometer", "~CELLS")], |by, it, all| {
        all.thermometer(&by.cells(&it.arguments)?)
    }),
    ("Renban", &[("renban", "~CELLS")], |by, it, all| all.renban(&by.cells(&it.arguments)?)),
    ("Palindrome", &[("palindrome", "~CELLS")], |by, it, all| {
        all.palindrome(&by.cells(&it.arguments)?)
    }),
    ("Between", &[("between-line", "~CELLS")], |by, it, all| {
        all.between_line(&by.cells(&it.arguments)?)
    }),
    ("Entropic", &[("entropic-line", "~CELLS")], |by, it, all| {
        all.entropic_line(&by.cells(&it.arguments)?)
    }),
    ("Zipper", &[("zipper-line", "~CELLS")], |by, it, all| {
        all.zipper_line(&by.cells(&it.arguments)?)
    }),
    ("DoubleArrow", &[("double-arrow", "~CELLS")], |by, it, all| {
        all.double_arrow(&by.cells(&it.arguments)?)
    }),
    ("ValueIndexing", &[("value-indexer", "~CELLS")], |by, it, all| {
        all.value_indexer(&by.cells(&it.arguments)?)
    }),
    ("RegionSumLine", &[("region-sum-line", "~CELLS")], |by, it, all| {
        by.region_sum_line(&by.cells(&it.arguments)?, all)
    }),
    ("Arrow", &[("arrow", "~CELLS")], |by, it, all| {
        all.arrow(&[by.cell(it.argument(0))?], &by.cells(&it.arguments)?)
    }),
    ("PillArrow", &[], |by, it, all| {
        pill_arrow(all, number(it.argument(0))?, &by.cells(it.later())?)
    }),
    ("Whisper", &[("whisper", "~VALUE~CELLS")], |by, it, all| match number(it.argument(0)) {
        Ok(gap) => all.whisper(&by.cells(it.later())?, Some(gap)),
        Err(_) => all.whisper(&by.cells(&it.arguments)?, Some(5)),
    }),
    ("Lockout", &[("lockout", "~VALUE~CELLS")], |by, it, all| {
        all.lockout(&by.cells(it.later())?, number(it.argument(0))?)
    }),
    ("Modular", &[("modular-line", "~VALUE~CELLS")], |by, it, all| {
        all.modular_line(&by.cells(it.later())?, number(it.argument(0))?)
    }),
    ("Lunchbox", &[("lunchbox", "~VALUE~CELLS")], |by, it, all| {
        all.lunchbox(&by.cells(it.later())?, number(it.argument(0))?)
    }),
    ("SumLine", &[], |by, it, all| {
        let in_loop = it.later().strip_suffix(&["LOOP"]);
        all.sum_line(
            &by.cells(in_loop.unwrap_or(it.later()))?,
            number(it.argument(0))?,
            in_loop.is_some(),
        )
    }),
];

pub(super) fn reader(name: &str) -> Option<ReadItem> {
    OTHERS.iter().chain(OUTSIDE).chain(GLOBAL).find(|it| it.0 == name).map(|it| it.2)
}

/// The item and arguments that a rule is written as.
pub(super) fn template(rule: &str) -> Option<String> {
    OTHERS.iter().chain(OUTSIDE).chain(GLOBAL).find_map(|(item, rules, _)| {
        rules.iter().find(|it| it.0 == rule).map(|it| format!("{item}{}", it.1))
    })
}

fn switch(clues: &mut Clues, on: fn(&mut Clues)) -> Added {
    on(clues);
    Ok(())
}

fn second_of_two<'a>(item: &IssItem<'a>) -> Result<&'a str, String> {
    match item.arguments[..] {
        [_, second] => Ok(second),
        _ => Err(format!("`{}` takes 2 arguments", item.name)),
    }
}

/// A line, its clue at the left or top, and its clue at the other end.
fn both_ends(item: &IssItem, mut add: impl FnMut(GridSide, usize, i64) -> Added) -> Added {
    let (sides, line) = line(item.argument(0))?;
    if item.later().len() > 2 {
        return Err(format!("`{}` takes a line and 2 clues", item.name));
    }
    let mut clues = sides.into_iter().zip(item.later()).filter(|(_, clue)| !clue.is_empty());
    clues.try_for_each(|(side, clue)| add(side, line, number(clue)?))
}

/// Adds a rule for each pair of side neighbours among the cells, the earlier one first.
fn each_pair(
    by: &IssReader,
    item: &IssItem,
    clues: &mut Clues,
    add: fn(&mut Clues, [Cell; 2]) -> Added,
) -> Added {
    let cells = by.cells(&item.arguments)?;
    clues.place(&format!("`{}` item", item.name), &cells)?;
    let mut paired = false;
    for (at, &a) in cells.iter().enumerate() {
        for &b in &cells[at + 1..] {
            if a.row().abs_diff(b.row()) + a.column().abs_diff(b.column()) == 1 {
                add(clues, [a, b])?;
                paired = true;
            }
        }
    }
    let first = clues.name(cells[0]);
    if paired {
        Ok(())
    } else {
        Err(format!("the `{}` item at {first} joins no neighbours", item.name))
    }
}

/// A total of 0 is none, and a cell that is listed twice counts twice.
fn cage(by: &mut IssReader, item: &IssItem, clues: &mut Clues) -> Added {
    let cells = by.cells(item.later())?;
    let total = if item.argument(0).is_empty() { 0 } else { number(item.argument(0))? };
    let repeats = (0..cells.len()).any(|at| cells[..at].contains(&cells[at]));
    clues.killer_cage(&cells, Some(total).filter(|_| total != 0 && !repeats))?;
    if total != 0 && repeats { clues.sum(&cells, total) } else { Ok(()) }
}

/// The total may be followed by `_=_` and a weight for each cell.
fn sum(by: &mut IssReader, item: &IssItem, clues: &mut Clues) -> Added {
    let cells = by.cells(item.later())?;
    match item.argument(0).split_once("_=_") {
        Some((total, weights)) => clues.weighted_sum(&cells, &numbers(weights)?, number(total)?),
        None => clues.sum(&cells, number(item.argument(0))?),
    }
}

/// A pill is read left to right or top to bottom, however its cells are listed.
fn pill_arrow(clues: &mut Clues, length: i64, cells: &[Cell]) -> Added {
    let length = usize::try_from(length).ok().filter(|length| (1..cells.len()).contains(length));
    let length = length.ok_or("a `PillArrow` item needs a pill and then a shaft")?;
    let mut pill = cells[..length].to_vec();
    pill.sort_unstable();
    clues.arrow(&pill, &cells[length - 1..])?;
    // Here each cell after the first is one figure, whatever the size.
    let figures: Vec<_> = (0..=9).filter(|&it| clues.layout().digit_of(it).is_some()).collect();
    pill[1..].iter().try_for_each(|&cell| clues.candidates(cell, &figures))
}

/// Little killers run anticlockwise round the edge.
fn diagonal_from(start: Cell, clues: &Clues) -> Result<(isize, isize), String> {
    let (bottom, right) = (clues.layout().rows() - 1, clues.layout().columns() - 1);
    match (start.row(), start.column()) {
        (row, 0) if row < bottom => Ok((1, 1)),
        (0, _) => Ok((1, -1)),
        (_, column) if column == right => Ok((-1, -1)),
        (row, _) if row == bottom => Ok((-1, 1)),
        _ => Err(format!("the little killer at {start} does not start on the edge")),
    }
}
