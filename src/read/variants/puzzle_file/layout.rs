//! A puzzle file's size, grids and regions, and its list of `rules`.

use std::ops::Range;
use std::sync::Arc;

use super::file::{Fault, File, Text};
use super::{maps, notation};
use crate::model::{BoxShape, Cell, Layout, SIZES};
use crate::read::variants::unread::{UnreadList, quoted};
use crate::rules::{Clues, Diagonal, Plan, SAMURAI};

/// The names under `rules` that have yet to be applied.
pub(super) struct Switches<'a>(Vec<Text<'a>>);

impl<'a> Switches<'a> {
    pub(super) fn read(file: &File<'a>) -> Result<Self, Fault> {
        file.texts("rules").map(Self)
    }

    fn take(&mut self, name: &str) -> Option<Text<'a>> {
        self.0.extract_if(.., |switch| switch.value == name).last()
    }

    /// Adds the rules that are not part of the layout. Any name still left is unread.
    pub(super) fn add_to(mut self, clues: &mut Clues, unread: &mut UnreadList) {
        type Add = fn(&mut Clues);
        let global: [(&str, Add); 7] = [
            ("anti-knight", Clues::anti_knight),
            ("anti-king", Clues::anti_king),
            ("strictly-non-consecutive", Clues::strictly_non_consecutive),
            ("non-consecutive", Clues::non_consecutive),
            ("negative-ratio", Clues::negative_ratio),
            ("negative-xv", Clues::negative_xv),
            ("global-entropy", Clues::global_entropy),
        ];
        for (name, add) in global {
            if self.take(name).is_some() {
                add(clues);
            }
        }
        for switch in self.0 {
            unread.clue(format!("rule {}", quoted(switch.value)));
        }
    }
}

pub(super) fn read(file: &File, switches: &mut Switches) -> Result<Arc<Layout>, Fault> {
    let shape = file.text("box")?.map(|text| Ok((box_shape(&text)?, text))).transpose()?;
    let (origins, origins_span) = origins(file, switches)?;
    let (size, size_span) = size(file, shape.as_ref(), origins.len() > 1)?;
    let mut plan = Plan::overlapping(size, &origins)
        .map_err(|message| Fault { message, span: origins_span })?;

    let regions = file.text("regions")?;
    let latin = switches.take("latin");
    match (&shape, &regions, latin) {
        (None, None, Some(_)) | (None, Some(_), None) => {}
        (_, _, Some(latin)) => {
            return Err(latin.fault("a `latin` square has no `box` or `regions`"));
        }
        (Some((shape, text)), ..) => plan.boxes(*shape).map_err(|message| text.fault(message))?,
        (None, None, None) => {
            let no_boxes = format!("size {size} has no boxes; give `regions`, or the rule `latin`");
            let boxed = BoxShape::usual(size).ok_or(no_boxes).and_then(|shape| plan.boxes(shape));
            boxed.map_err(|message| Fault { message, span: size_span })?;
        }
    }
    if let Some(map) = regions {
        let labels = maps::regions(&map, &plan.clone().finish())?;
        plan.regions(&labels).map_err(|message| map.fault(message))?;
    }

    let both = switches.take("diagonal").is_some();
    let diagonals =
        [("falling-diagonal", Diagonal::Falling), ("rising-diagonal", Diagonal::Rising)];
    for (name, diagonal) in diagonals {
        if switches.take(name).is_some() || both {
            plan.diagonal(diagonal);
        }
    }
    if let Some(switch) = switches.take("windoku") {
        plan.windoku().map_err(|message| switch.fault(message))?;
    }
    for region in file.texts("extra-region")? {
        let added = notation::area(region.value).and_then(|cells| plan.extra_region(&cells));
        added.map_err(|message| region.fault(format!("in `extra-region`, {message}")))?;
    }
    if let Some(switch) = switches.take("disjoint") {
        plan.disjoint_groups().map_err(|message| switch.fault(message))?;
    }
    Ok(plan.finish())
}

fn box_shape(text: &Text) -> Result<BoxShape, Fault> {
    let side = |side: &str| side.trim().parse::<u8>().ok().map(usize::from);
    let sides = text.value.split_once(['x', 'X', '×']).and_then(|(a, b)| side(a).zip(side(b)));
    let (rows, columns) =
        sides.ok_or_else(|| text.fault("`box` takes rows x columns, as in \"2x3\""))?;
    Ok(BoxShape { rows, columns })
}

/// The grids' top-left cells, and the place to blame for them.
fn origins(file: &File, switches: &mut Switches) -> Result<(Vec<Cell>, Range<usize>), Fault> {
    let listed = file.texts("origins")?;
    match (switches.take("samurai"), listed.first()) {
        (None, None) => Ok((vec![Cell::new(0, 0)], 0..0)),
        (Some(samurai), None) => Ok((SAMURAI.to_vec(), samurai.span)),
        (Some(samurai), Some(_)) => Err(samurai.fault("give `samurai` or `origins`, not both")),
        (None, Some(first)) => {
            let mut origins = Vec::new();
            for text in &listed {
                let cells = notation::area(text.value);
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
    shape: Option<&(BoxShape, Text)>,
    overlaps: bool,
) -> Result<(usize, Range<usize>), Fault> {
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
            Err(Fault { message, span })
        }
    }
}
