//! Maps: a mark for each cell, drawn row by row. They hold digits, regions or cages.

use std::collections::HashMap;
use std::ops::Range;

use super::file::{File, FileFault, Raw, TextItem};
use crate::cells::shortened;
use crate::model::{BLANK, Cell, Layout, OUT_OF_RANGE, Source, Stray, Symbols};
use crate::rules::Clues;
use crate::setters::map;
use crate::setters::unread::quoted;
use crate::setters::whole_file::excerpt;

const LETTERS: &str = "123456789ABCDEFGHIJKLMNOP";

/// A map's rows, each with its offset.
fn rows(text: &str) -> Vec<(usize, &str)> {
    let lines = text.split_inclusive('\n').scan(0, |next, line: &str| {
        Some((std::mem::replace(next, *next + line.len()), line.trim_end()))
    });
    lines.filter(|(_, line)| !map::has_no_cells(line)).collect()
}

/// The side of the square that a map was most likely meant to be.
pub(super) fn side(text: &str) -> usize {
    let rows = rows(text);
    let counts = |line| [map::words(line).len(), map::characters(line).count()];
    match rows[..] {
        [] => 9,
        [(_, line)] => {
            let [words, characters] = counts(line);
            let is_square = |count: usize| count >= 16 && count.isqrt().pow(2) == count;
            let count = if is_square(words) && !is_square(characters) { words } else { characters };
            (count + count.isqrt()).isqrt()
        }
        // With a row missing or spare, the others still show the width.
        _ if rows.iter().any(|(_, line)| counts(line).contains(&rows.len())) => rows.len(),
        _ => {
            let mut widths = rows.iter().flat_map(|(_, line)| counts(line));
            widths.find(|width| width.abs_diff(rows.len()) == 1).unwrap_or(rows.len())
        }
    }
}

/// A map cut into cells.
struct MapCells<'a> {
    /// For each cell of the layout's area; empty in a hole.
    marks: Vec<&'a str>,
    /// Where each is in the file, unless escapes make that unknown.
    places: Option<Vec<Range<usize>>>,
}

fn marks<'a>(map: &TextItem<'a>, layout: &Layout) -> Result<MapCells<'a>, FileFault> {
    let written = map.whole.get(map.span.clone()).filter(|written| !written.contains('\\'));
    let (text, start) = match written {
        Some(written) => {
            let quotes =
                if written.starts_with("\"\"\"") || written.starts_with("'''") { 3 } else { 1 };
            (&written[quotes..written.len() - quotes], Some(map.span.start + quotes))
        }
        None => (map.value, None),
    };
    let fault = |place: Range<usize>, message| match start {
        Some(start) => FileFault { message, span: start + place.start..start + place.end },
        None => map.fault(message),
    };
    let rows = rows(text);
    let width = if rows.len() == 1 { layout.area() } else { layout.columns() };
    if rows.len() != 1 && rows.len() != layout.rows() {
        return Err(map.fault(format!(
            "`{}` has {} rows, not {}",
            map.key,
            rows.len(),
            layout.rows()
        )));
    }

    let mut places = Vec::with_capacity(layout.area());
    for (row, &(offset, line)) in rows.iter().enumerate() {
        let stretch = row * width..(row + 1) * width;
        let cells = stretch.clone().filter(|&cell| !layout.is_hole(cell)).count();
        let (words, characters) = (map::words(line), map::characters(line).collect::<Vec<_>>());
        let fits = |cut: &&Vec<Range<usize>>| cut.len() == cells || cut.len() == width;
        let Some(cut) = [&words, &characters].into_iter().find(fits) else {
            let nearest =
                [words.len(), characters.len()].into_iter().min_by_key(|n| n.abs_diff(cells));
            let (key, found) = (map.key, nearest.unwrap_or(0));
            let wanted = if found > cells + 2 { width } else { cells };
            let name = if rows.len() == 1 { String::new() } else { format!("row {} of ", row + 1) };
            let message = format!("{name}`{key}` has {found} cells, not {wanted}");
            return Err(fault(offset..offset + line.len(), message));
        };
        let has_holes = cut.len() == width;
        let mut cut = cut.iter().map(|place| offset + place.start..offset + place.end);
        for cell in stretch {
            let is_hole = layout.is_hole(cell);
            let place = if has_holes || !is_hole { cut.next() } else { None };
            let place = place.unwrap_or(offset..offset);
            if is_hole && !matches!(&text[place.clone()], "" | "#" | ".") {
                let cell = layout.position(cell);
                return Err(fault(
                    place,
                    format!("`{}` marks {cell}, outside every grid", map.key),
                ));
            }
            places.push(if is_hole { place.start..place.start } else { place });
        }
    }
    let marks = places.iter().map(|place| &text[place.clone()]).collect();
    let moved = |start| places.iter().map(|it| start + it.start..start + it.end).collect();
    Ok(MapCells { marks, places: start.map(moved) })
}

/// Where each cell of a map is, for findings to point at.
pub(super) fn source(map: &TextItem, layout: &Layout) -> Result<Source, FileFault> {
    Ok(excerpt(map.whole, map.span.clone(), marks(map, layout)?.places))
}

pub(super) struct DigitMap {
    pub values: Vec<u8>,
    pub strays: Vec<Stray>,
    pub symbols: Symbols,
    pub source: Source,
}

pub(super) fn digits(map: &TextItem, layout: &Layout) -> Result<DigitMap, FileFault> {
    let MapCells { marks, places } = marks(map, layout)?;
    let (mut strays, mut symbols) = (Vec::new(), layout.symbols());
    let value = |(cell, mark): (usize, &str)| {
        let letter = LETTERS.find(&mark.to_ascii_uppercase()).filter(|_| mark.len() == 1);
        let number = mark.parse::<u32>().ok().map(|number| number as usize);
        match number.or(letter.map(|index| index + 1)) {
            _ if matches!(mark, "" | "." | "_") => BLANK,
            Some(0) if !layout.starts_at_zero() => BLANK,
            Some(digit) if digit + usize::from(layout.starts_at_zero()) <= layout.size() => {
                if number.is_none() && !layout.starts_at_zero() {
                    symbols = Symbols::alphabet(&LETTERS[..layout.size()]);
                }
                digit as u8 + u8::from(layout.starts_at_zero())
            }
            _ => {
                strays.push(Stray { cell, text: shortened(mark) });
                OUT_OF_RANGE
            }
        }
    };
    let values = marks.into_iter().enumerate().map(value).collect();
    Ok(DigitMap { values, strays, symbols, source: excerpt(map.whole, map.span.clone(), places) })
}

/// Each label with its cells, in order of first appearance.
fn areas<'a>(map: &TextItem<'a>, layout: &Layout) -> Result<Vec<(&'a str, Vec<Cell>)>, FileFault> {
    let (mut areas, mut indices) = (Vec::new(), HashMap::new());
    for (cell, label) in marks(map, layout)?.marks.into_iter().enumerate() {
        if !matches!(label, "" | ".") {
            let index = *indices.entry(label).or_insert(areas.len());
            if index == areas.len() {
                areas.push((label, Vec::new()));
            }
            areas[index].1.push(layout.position(cell));
        }
    }
    Ok(areas)
}

/// The number of each cell's region.
pub(super) fn regions(
    map: &TextItem,
    layout: &Layout,
    may_be_small: bool,
) -> Result<Vec<Option<usize>>, FileFault> {
    let mut regions = vec![None; layout.area()];
    for (number, (label, cells)) in areas(map, layout)?.into_iter().enumerate() {
        if cells.len() != layout.size() && !may_be_small {
            let (label, count, size) = (quoted(label), cells.len(), layout.size());
            return Err(map.fault(format!("region {label} has {count} cells, not {size}")));
        }
        cells.into_iter().for_each(|cell| regions[layout.index(cell)] = Some(number));
    }
    Ok(regions)
}

pub(super) fn add_cages(file: &File, layout: &Layout, clues: &mut Clues) -> Result<(), FileFault> {
    let (map, totals) = match (file.text("cages")?, file.raw("totals")) {
        (None, None) => return Ok(()),
        (Some(map), Some(totals)) => (map, totals),
        (Some(map), None) => return Err(map.fault("`cages` needs `totals`")),
        (None, Some(totals)) => return Err(totals.fault("`totals` needs `cages`")),
    };
    let cages = areas(&map, layout)?;
    let labels: Vec<&str> = cages.iter().map(|(label, _)| *label).collect();
    for ((label, cells), total) in cages.iter().zip(in_order(&totals, &labels)?) {
        let total = total.number()?;
        let added = clues.killer_cage(cells, Some(total.value).filter(|&total| total != 0));
        added.map_err(|message| total.fault(format!("in cage {}, {message}", quoted(label))))?;
    }
    Ok(())
}

/// A total for each label, from a list in the labels' order or from a table.
fn in_order<'a>(totals: &Raw<'a>, labels: &[&str]) -> Result<Vec<Raw<'a>>, FileFault> {
    if let Some(list) = totals.value.as_array() {
        if list.len() != labels.len() {
            let (listed, cages) = (list.len(), labels.len());
            return Err(totals.fault(format!("`totals` has {listed} numbers for {cages} cages")));
        }
        return Ok(list.iter().map(|total| totals.part(total)).collect());
    }
    let table = totals.value.as_table();
    let table = table.ok_or_else(|| totals.fault("`totals` takes a list or a table of numbers"))?;
    if let Some(spare) = table.keys().find(|key| !labels.contains(&key.get_ref().as_ref())) {
        let message = format!("`totals` has {}, which is not in `cages`", quoted(spare.get_ref()));
        return Err(FileFault { message, span: spare.span() });
    }
    let total = |&label: &&str| {
        let missing = || format!("`totals` lacks cage {}; write 0 if it has none", quoted(label));
        table.get(label).map(|total| totals.part(total)).ok_or_else(|| totals.fault(missing()))
    };
    labels.iter().map(total).collect()
}
