//! The items that give the grid its shape, its digits, its units and its extra cells.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::names::number;
use super::tree::IssItem;
use crate::model::{BoxShape, Cell, Layout, UnitKind};
use crate::rules::notation::quoted;
use crate::rules::{Diagonal, LayoutPlan};

pub(super) const ITEMS: [&str; 9] = [
    "Shape",
    "NoBoxes",
    "Jigsaw",
    "Diagonal",
    "Windoku",
    "DisjointSets",
    "RegionSize",
    "Var",
    "FullRankTies",
];

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct IssShape {
    rows: usize,
    columns: usize,
    digits: usize,
    starts_at_zero: bool,
    /// It has no rows, columns or boxes.
    is_raw: bool,
}

pub(super) struct IssGrid {
    pub layout: Arc<Layout>,
    pub region_size: usize,
    /// The boxes or, if there are none, the jigsaw's pieces.
    pub regions: Vec<Vec<usize>>,
}

/// `6x8`, then perhaps `9` or `0-8`, then perhaps `Raw`. The error is one that is not understood.
pub(super) fn shape(items: &[IssItem]) -> Result<IssShape, String> {
    let parse = |parts: &[&str]| {
        let part = |at: usize| parts.get(at).copied().unwrap_or_default();
        let (rows, columns) = part(0).split_once('x')?;
        let (rows, columns): (usize, usize) = (rows.parse().ok()?, columns.parse().ok()?);
        let (starts_at_zero, digits) = match part(1).split_once('-').unwrap_or(("1", part(1))) {
            ("1", "") => (false, rows.max(columns)),
            ("1", highest) => (false, highest.parse().ok()?),
            ("0", highest) => (true, highest.parse::<usize>().ok()?.checked_add(1)?),
            _ => return None,
        };
        let is_known = parts.len() <= 3 && ["", "Sudoku", "Raw"].contains(&part(2));
        is_known.then_some(IssShape {
            rows,
            columns,
            digits,
            starts_at_zero,
            is_raw: part(2) == "Raw",
        })
    };
    let mut found = None;
    for item in items {
        // Older texts give a jigsaw its own shape, which a `Shape` item overrules.
        let parts = match (item.name, &item.arguments[..]) {
            ("Shape", parts) => parts,
            ("Jigsaw", [shape, _]) if items.iter().all(|it| it.name != "Shape") => {
                std::slice::from_ref(shape)
            }
            _ => continue,
        };
        found = Some(
            parse(parts)
                .filter(|&it| found.is_none_or(|other| other == it))
                .ok_or_else(|| parts.join("~"))?,
        );
    }
    Ok(found.unwrap_or(IssShape {
        rows: 9,
        columns: 9,
        digits: 9,
        starts_at_zero: false,
        is_raw: false,
    }))
}

/// The squarest box of some cells that fills a grid, wide if it can be.
pub(crate) fn box_shape(rows: usize, columns: usize, cells: usize) -> Option<BoxShape> {
    let short_sides = (2..=cells.isqrt()).rev().filter(|&side| cells.is_multiple_of(side));
    let mut shapes = short_sides
        .map(|rows| BoxShape { rows, columns: cells / rows })
        .flat_map(|it| [it, it.transposed()]);
    shapes.find(|it| rows.is_multiple_of(it.rows) && columns.is_multiple_of(it.columns))
}

pub(super) fn read(shape: IssShape, items: &[IssItem]) -> Result<IssGrid, String> {
    let IssShape { rows, columns, digits, .. } = shape;
    let named = |name| items.iter().filter(move |item| item.name == name);
    let has = |name| named(name).next().is_some();
    let mut plan = LayoutPlan::rectangle(rows, columns, digits)?;
    if shape.starts_at_zero {
        plan.start_at_zero();
    }
    let stated_size = named("RegionSize").next().map(|item| match number(item.argument(0))? {
        size if (1..=digits as i64).contains(&size) => Ok(size as usize),
        size => Err(format!("the region size is {size}, outside 1 to {digits}")),
    });
    let stated_size = stated_size.transpose()?;
    let region_size = stated_size.unwrap_or(rows.max(columns));
    let boxes = box_shape(rows, columns, region_size);
    let own_boxes = boxes.filter(|_| !shape.is_raw && !has("NoBoxes"));
    if !shape.is_raw {
        plan.lines()?;
    }
    own_boxes.map_or(Ok(()), |it| plan.small_boxes(it))?;
    let tiles = plan.clone().finish();
    let tiles = tiles.units().iter().filter(|unit| unit.kind == UnitKind::Box);
    let mut regions: Vec<_> = tiles.map(|unit| unit.cells.clone()).collect();
    for item in named("Jigsaw") {
        let pieces = jigsaw(item, shape, region_size, &mut plan)?;
        regions.extend(pieces.into_iter().filter(|_| own_boxes.is_none()));
    }
    for item in named("Diagonal") {
        match item.arguments[..] {
            _ if !plan.has_diagonals() => return Err("`Diagonal` needs a square grid".into()),
            ["1"] => plan.diagonal(Diagonal::Rising),
            ["-1"] => plan.diagonal(Diagonal::Falling),
            _ => {
                return Err(format!(
                    "`Diagonal` takes 1 or -1, not {}",
                    quoted(&item.arguments.join("~"))
                ));
            }
        }
    }
    if let Some(window) =
        box_shape(rows, columns, stated_size.unwrap_or(digits)).filter(|_| has("Windoku"))
    {
        let starts =
            |side: usize, length: usize| (1..side.saturating_sub(length)).step_by(length + 1);
        for (top, left) in starts(rows, window.rows)
            .flat_map(|top| starts(columns, window.columns).map(move |it| (top, it)))
        {
            let cell = |at| Cell::new(top + at / window.columns, left + at % window.columns);
            plan.extra_region(&(0..window.size()).map(cell).collect::<Vec<_>>())?;
        }
    }
    match boxes.filter(|_| has("DisjointSets")) {
        Some(_) if own_boxes.is_some() => plan.disjoint_groups()?,
        Some(tile) => (0..tile.size()).try_for_each(|at| {
            let in_row = |row| {
                (at % tile.columns..columns).step_by(tile.columns).map(move |it| Cell::new(row, it))
            };
            plan.extra_region(
                &(at / tile.columns..rows).step_by(tile.rows).flat_map(in_row).collect::<Vec<_>>(),
            )
        })?,
        None => {}
    }
    extra_cells(items, shape, &mut plan)?;
    Ok(IssGrid { layout: plan.finish(), region_size, regions })
}

/// Adds a jigsaw's pieces, and returns them. One label may stand for the cells that are in none.
fn jigsaw(
    item: &IssItem,
    shape: IssShape,
    size: usize,
    plan: &mut LayoutPlan,
) -> Result<Vec<Vec<usize>>, String> {
    let letters: Vec<char> = item.arguments.last().copied().unwrap_or_default().chars().collect();
    let mut pieces = BTreeMap::<char, Vec<usize>>::new();
    letters
        .iter()
        .enumerate()
        .for_each(|(cell, &letter)| pieces.entry(letter).or_default().push(cell));
    let odd: Vec<char> =
        pieces.extract_if(.., |_, cells| cells.len() != size).map(|it| it.0).collect();
    let label = |letter: &char| (!odd.contains(letter)).then_some(*letter as usize);
    plan.small_regions(&letters.iter().map(label).collect::<Vec<_>>())?;
    if odd.len() > 1 {
        let cells = || (0..letters.len()).filter(|&cell| letters[cell] == odd[0]);
        let first =
            cells().next().map(|cell| Cell::new(cell / shape.columns, cell % shape.columns));
        return Err(format!(
            "the region at {} has {} cells, not {size}",
            first.unwrap_or(Cell::new(0, 0)),
            cells().count()
        ));
    }
    Ok(pieces.into_values().collect())
}

fn extra_cells(items: &[IssItem], shape: IssShape, plan: &mut LayoutPlan) -> Result<(), String> {
    let mut groups = Vec::new();
    for item in items {
        match item.name {
            "Var" => {
                let side = |text: &str| text.parse::<usize>().ok().filter(|&side| side > 0);
                let sides =
                    item.argument(2).split_once('x').and_then(|(a, b)| side(a).zip(side(b)));
                let plain = (side(item.argument(2)).unwrap_or(1), shape.columns);
                let (count, columns) =
                    sides.map_or(plain, |(rows, columns)| (rows.saturating_mul(columns), columns));
                groups.push((format!("V{}", item.argument(0)), count, columns));
            }
            "Doppelganger" => {
                let boxes = box_shape(shape.rows, shape.columns, shape.rows);
                groups.extend(["DGC", "DGR"].map(|name| (name.into(), shape.rows, shape.columns)));
                groups.extend(boxes.map(|it| ("DGB".into(), it.size(), it.columns)));
                groups.push(("DGZ".into(), 1, 1));
            }
            _ => {}
        }
    }
    if items.iter().any(|item| item.name == "ChaosConstruction") {
        plan.labels()?;
    }
    groups.sort_unstable();
    groups.dedup();
    groups.iter().try_for_each(|(name, count, columns)| plan.extra_cells(name, *count, *columns))
}
