//! What each type of constraint means.

use serde_json::Value;

use super::{
    DISJOINT_GROUPS, EXTRA_REGION, FALLING_DIAGONAL, GIVENS, MakerConstraint, REGIONS,
    RISING_DIAGONAL, ROWS_AND_COLUMNS, drawings, edges, index, lines, number, numbers, outside,
};
use crate::model::Cell;
use crate::rules::{Added, Clues, Indexer};
use crate::setters::json::{is_off, text};
use crate::setters::unread::UnreadList;

type Add = fn(MakerConstraint, &mut Clues) -> Added;

/// A type, its own keys, and what adds its clues.
const TYPES: &[(i64, &[&str], Add)] = &[
    (GIVENS, &[], elsewhere),
    (REGIONS, &["regions"], elsewhere),
    (FALLING_DIAGONAL, &[], elsewhere),
    (RISING_DIAGONAL, &[], elsewhere),
    (DISJOINT_GROUPS, &[], elsewhere),
    (EXTRA_REGION, &["cells"], elsewhere),
    (ROWS_AND_COLUMNS, &["areas"], elsewhere),
    (edges::NON_CONSECUTIVE, &[], elsewhere),
    (12, &[], |_, all| switch(all, Clues::anti_king)),
    (13, &[], |_, all| switch(all, Clues::anti_knight)),
    (16, &["groups"], |it, all| {
        lines::groups(it, all)?.map_or(Ok(()), |groups| all.global_groups(&groups))
    }),
    (100, &["cells"], |it, all| it.own_cells()?.into_iter().try_for_each(|cell| all.even(cell))),
    (101, &["cells"], |it, all| it.own_cells()?.into_iter().try_for_each(|cell| all.odd(cell))),
    (102, &["cells"], |it, all| all.maximum(&it.own_cells()?)),
    (103, &["cells"], |it, all| all.minimum(&it.own_cells()?)),
    (edges::DIFFERENCE, &["clues", "negative", "overrideNegativeRatios"], edges::add_marks),
    (edges::RATIO, &["clues", "negative", "overrideNegativeDifferences"], edges::add_marks),
    (edges::XV, &["clues", "negative"], edges::add_marks),
    (300, &["thermometers", "slow"], |it, all| {
        let add = if it.is_on("slow") { Clues::slow_thermometer } else { Clues::thermometer };
        it.paths("thermometers")?
            .iter()
            .filter(|path| path.len() > 1)
            .try_for_each(|path| add(all, path))
    }),
    (301, &["cages"], |it, all| {
        each_cage(it, |cells, total| {
            all.killer_cage(
                cells,
                Some(total).filter(|it| !is_off(it)).map(number).transpose()?.filter(|&it| it != 0),
            )
        })
    }),
    (302, &["groups"], |it, all| {
        let groups = it.paths("groups")?;
        groups
            .iter()
            .flat_map(|cells| cells.windows(2))
            .try_for_each(|pair| all.clone_of(&pair[..1], &pair[1..]))
    }),
    (303, &["clues"], quadruples),
    (304, &["cages"], |it, all| {
        each_cage(
            it,
            |cells, clue| if is_off(clue) { Ok(()) } else { all.look_and_say(cells, &text(clue)) },
        )
    }),
    (306, &["cells"], |it, all| {
        if it.is_on("cells") { all.counting_circles(&it.own_cells()?) } else { Ok(()) }
    }),
    (400, &["lines"], lines::renbans),
    (401, &["lines", "minDifference"], |it, all| {
        let gap = it.fields.get("minDifference").map(number).transpose()?;
        each_line(it, 2, |path| all.whisper(path, gap))
    }),
    (402, &["lines"], |it, all| each_line(it, 2, |path| all.palindrome(path))),
    (403, &["lines"], |it, all| each_line(it, 3, |path| all.between_line(path))),
    (404, &["lines", "singleRegionTotals"], lines::region_sums),
    (405, &["lines"], |it, all| each_line(it, 3, |path| all.sequence_line(path))),
    (406, &["lines", "groups"], |it, all| {
        lines::groups(it, all)?
            .map_or(Ok(()), |groups| each_line(it, 2, |path| all.group_line(path, &groups)))
    }),
    (407, &["lines"], |it, all| {
        each_line(it, 2, |path| all.lockout(path, all.layout().size() as i64 / 2))
    }),
    (408, &["bulbsWithArrows"], lines::arrows),
    (409, &["lines"], |it, all| each_line(it, 3, |path| all.double_arrow(path))),
    (500, &["clues"], outside::little_killers),
    (outside::SANDWICH, &["clues"], |it, all| outside::each(it, all, Clues::sandwich)),
    (502, &["clues"], |it, all| outside::each(it, all, Clues::x_sum)),
    (outside::SKYSCRAPER, &["clues"], |it, all| outside::each(it, all, Clues::skyscraper)),
    (504, &["clues"], |it, all| outside::each(it, all, Clues::numbered_room)),
    (600, &["cells"], |it, all| {
        it.own_cells()?.into_iter().try_for_each(|at| all.indexer(Indexer::Row, at))
    }),
    (601, &["cells"], |it, all| {
        it.own_cells()?.into_iter().try_for_each(|at| all.indexer(Indexer::Column, at))
    }),
];

const CUSTOM: i64 = 1000;
/// Fog only hides parts of the picture during play.
const FOG: [i64; 2] = [4000, 4001];

/// Adds a constraint's clues, or lists it as unread. Returns the keys that it may have, if known.
pub(super) fn add(
    element: MakerConstraint,
    clues: &mut Clues,
    unread: &mut UnreadList,
) -> Result<Option<&'static [&'static str]>, String> {
    let kind = element.kind;
    if let Some(reason) = outside::unreadable(element, clues) {
        unread.clue(format!("constraint type {kind} {reason}"));
    } else if let Some(&(_, keys, add)) = TYPES.iter().find(|it| it.0 == kind) {
        return add(element, clues).map(|()| Some(keys));
    } else if drawings::TYPES.contains(&kind) {
        match drawings::marks(element) {
            Some(marks) => unread.marks.extend(marks),
            None => unread.clue(element.describe("a drawing")),
        }
    } else if kind == CUSTOM {
        unread.clue(element.describe("custom code"));
    } else if !FOG.contains(&kind) {
        unread.clue(element.describe(&format!("constraint type {kind}")));
    }
    Ok(None)
}

fn elsewhere(_: MakerConstraint, _: &mut Clues) -> Added {
    Ok(())
}

fn switch(clues: &mut Clues, on: fn(&mut Clues)) -> Added {
    on(clues);
    Ok(())
}

/// A line with fewer cells than `shortest` says nothing.
fn each_line(
    element: MakerConstraint,
    shortest: usize,
    mut add: impl FnMut(&[Cell]) -> Added,
) -> Added {
    element
        .paths("lines")?
        .iter()
        .filter(|path| path.len() >= shortest)
        .try_for_each(|path| add(path))
}

fn each_cage(element: MakerConstraint, mut add: impl FnMut(&[Cell], &Value) -> Added) -> Added {
    let mut cages = element.list("cages")?.iter().filter(|cage| !is_off(&cage["cells"]));
    cages.try_for_each(|cage| add(&element.cells(&cage["cells"])?, &cage["value"]))
}

/// Corners are numbered row by row, with one more in each than there are cells.
fn quadruples(element: MakerConstraint, clues: &mut Clues) -> Added {
    for clue in element.list("clues")?.iter().filter(|clue| !is_off(&clue["digits"])) {
        let (corner, corners) = (index(&clue["corner"])?, element.width + 1);
        let around = |at: usize| {
            Some(Cell::new(
                (corner / corners + at / 2).checked_sub(1)?,
                (corner % corners + at % 2).checked_sub(1)?,
            ))
        };
        let layout = clues.layout();
        let is_inside =
            |cell: &Cell| cell.row() < layout.rows() && cell.column() < layout.columns();
        let cells: Vec<_> = (0..4).filter_map(around).filter(is_inside).collect();
        let digits =
            numbers(clue["digits"].as_array().ok_or("a quadruple's `digits` are not a list")?)?;
        if cells.len() == 4 {
            clues.quadruple(&cells, &digits)?
        } else {
            clues.contains(&cells, &digits, false)?
        }
    }
    Ok(())
}
