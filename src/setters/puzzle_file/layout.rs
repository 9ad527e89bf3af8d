//! A puzzle file's size, grids, regions and extra cells.

use std::ops::Range;
use std::sync::Arc;

use super::file::{File, FileFault, TextItem};
use super::maps;
use super::switches::Switches;
use crate::model::{BoxShape, Cell, Layout, SIZES};
use crate::rules::{Diagonal, LayoutPlan, SAMURAI, notation};

pub(super) fn read(file: &File, switches: &mut Switches) -> Result<Arc<Layout>, FileFault> {
    let shape = file.text("box")?.map(|text| Ok((box_shape(&text)?, text))).transpose()?;
    let (origins, origins_span) = origins(file, switches)?;
    let sides = file.text("shape")?.map(|text| Ok((box_shape(&text)?, text))).transpose()?;
    let is_bare = switches.take("no-rows-or-columns").is_some();
    let is_chaos = switches.has("chaos-construction") || file.raw("chaos-construction").is_some();
    let (size, size_span) = match &sides {
        Some((sides, text)) => {
            file.number("size")?.map_or((sides.rows.max(sides.columns), text.span.clone()), |it| {
                (it.value.clamp(0, 999) as usize, it.span)
            })
        }
        None => size(file, shape.as_ref(), origins.len() > 1)?,
    };
    // A grid of another shape may have boxes and regions with fewer cells than there are digits.
    let (is_free, blamed) = (sides.is_some() || is_bare, size_span.clone());
    let (rows, columns) = sides.map_or((size, size), |(sides, _)| (sides.rows, sides.columns));
    let mut plan = match is_free {
        true if origins.len() > 1 => {
            Err("overlapping grids are square, with rows and columns".into())
        }
        true => LayoutPlan::rectangle(rows, columns, size)
            .and_then(|mut plan| if is_bare { Ok(plan) } else { plan.lines().map(|()| plan) }),
        false => LayoutPlan::overlapping(size, &origins),
    }
    .map_err(|message| FileFault { message, span: if is_free { blamed } else { origins_span } })?;
    if switches.take("digits-from-0").is_some() {
        plan.start_at_zero();
    }

    let regions = file.text("regions")?;
    let latin = switches.take("latin");
    let boxes = if is_free { LayoutPlan::small_boxes } else { LayoutPlan::boxes };
    match (&shape, &regions, latin) {
        (None, None, Some(_)) | (None, Some(_), None) => {}
        (_, _, Some(latin)) => {
            return Err(latin.fault("a `latin` square has no `box` or `regions`"));
        }
        (Some((shape, text)), ..) => {
            boxes(&mut plan, *shape).map_err(|message| text.fault(message))?
        }
        (None, None, None) if is_bare || is_chaos => {}
        (None, None, None) => {
            let no_boxes = format!("size {size} has no boxes; give `regions`, or the rule `latin`");
            let usual = BoxShape::usual(rows.max(columns)).ok_or(no_boxes);
            usual
                .and_then(|shape| boxes(&mut plan, shape))
                .map_err(|message| FileFault { message, span: size_span.clone() })?;
        }
    }
    if let Some(map) = regions {
        let labels = maps::regions(&map, &plan.clone().finish(), is_free)?;
        plan.small_regions(&labels).map_err(|message| map.fault(message))?;
    }

    let both = switches.take("diagonal");
    let diagonals =
        [("falling-diagonal", Diagonal::Falling), ("rising-diagonal", Diagonal::Rising)];
    for (name, diagonal) in diagonals {
        match switches.take(name).as_ref().or(both.as_ref()) {
            Some(switch) if !plan.has_diagonals() => {
                return Err(switch.fault("this grid has no diagonals"));
            }
            Some(_) => plan.diagonal(diagonal),
            None => {}
        }
    }
    if let Some(switch) = switches.take("windoku") {
        plan.windoku().map_err(|message| switch.fault(message))?;
    }
    for region in file.texts("extra-region")? {
        let added = notation::positions(region.value).and_then(|cells| plan.extra_region(&cells));
        added.map_err(|message| region.fault(format!("in `extra-region`, {message}")))?;
    }
    if let Some(switch) = switches.take("disjoint") {
        plan.disjoint_groups().map_err(|message| switch.fault(message))?;
    }
    if is_chaos {
        plan.labels().map_err(|message| FileFault { message, span: size_span })?;
    }
    for group in file.texts("extra-cells")? {
        extra_cells(group.value, columns, &mut plan)
            .map_err(|it| group.fault(format!("in `extra-cells`, {it}")))?;
    }
    Ok(plan.finish())
}

/// `A: 8`, `B: 9x9` or `C: 12 in rows of 5`. A count alone is in rows as long as the grid's.
fn extra_cells(text: &str, columns: usize, plan: &mut LayoutPlan) -> Result<(), String> {
    let (name, size) = text.split_once(':').unwrap_or((text, "1"));
    let number = |word: &str| {
        word.trim().parse::<u16>().map(usize::from).map_err(|_| "a group reads `A: 8` or `A: 9x9`")
    };
    let (count, columns) = match (size.split_once('x'), size.split_once("in rows of")) {
        (Some((rows, columns)), _) => (number(rows)? * number(columns)?, number(columns)?),
        (_, Some((count, columns))) => (number(count)?, number(columns)?),
        _ => (number(size)?, columns),
    };
    plan.extra_cells(name.trim(), count, columns)
}

fn box_shape(text: &TextItem) -> Result<BoxShape, FileFault> {
    let side = |side: &str| side.trim().parse::<u8>().ok().map(usize::from);
    let sides = text.value.split_once(['x', 'X', '×']).and_then(|(a, b)| side(a).zip(side(b)));
    let (rows, columns) = sides
        .ok_or_else(|| text.fault(format!("`{}` takes rows x columns, as in \"2x3\"", text.key)))?;
    Ok(BoxShape { rows, columns })
}

/// The grids' top-left cells, and the place to blame for them.
fn origins(file: &File, switches: &mut Switches) -> Result<(Vec<Cell>, Range<usize>), FileFault> {
    let listed = file.texts("origins")?;
    match (switches.take("samurai"), listed.first()) {
        (None, None) => Ok((vec![Cell::new(0, 0)], 0..0)),
        (Some(samurai), None) => Ok((SAMURAI.to_vec(), samurai.span)),
        (Some(samurai), Some(_)) => Err(samurai.fault("give `samurai` or `origins`, not both")),
        (None, Some(first)) => {
            let mut origins = Vec::new();
            for text in &listed {
                let cells = notation::positions(text.value);
                origins.extend(cells.map_err(|it| text.fault(format!("in `origins`, {it}")))?);
                if origins.len() > notation::MOST_CELLS {
                    return Err(text.fault("`origins` lists too many cells"));
                }
            }
            let touches = |line: fn(Cell) -> usize| origins.iter().any(|&cell| line(cell) == 0);
            if !touches(Cell::row) || !touches(Cell::column) {
                return Err(
                    first.fault("`origins` count from r1c1: no grid is in row 1 or column 1")
                );
            }
            Ok((origins, first.span.clone()))
        }
    }
}

/// The number of digits, and the place to blame for it.
fn size(
    file: &File,
    shape: Option<&(BoxShape, TextItem)>,
    overlaps: bool,
) -> Result<(usize, Range<usize>), FileFault> {
    let maps = [file.text("givens")?, file.text("regions")?, file.text("cages")?];
    let map = maps.into_iter().flatten().next().filter(|_| !overlaps);
    let (size, key, span) = match (file.number("size")?, shape, map) {
        (Some(size), ..) => (size.value, size.key, size.span),
        (None, Some((shape, text)), _) => (shape.size() as i64, text.key, text.span.clone()),
        (None, None, Some(map)) => (maps::side(map.value) as i64, map.key, map.span),
        (None, None, None) => return Ok((9, 0..0)),
    };
    let (least, most) = SIZES.into_inner();
    match usize::try_from(size) {
        Ok(size) if SIZES.contains(&size) => Ok((size, span)),
        _ => {
            let message = format!("`{key}` gives the size {size}, outside {least} to {most}");
            Err(FileFault { message, span })
        }
    }
}
