//! Turns a grid as it was seen into a record.

use std::sync::Arc;

use super::grid::{PrintedGrid, Reading};
use super::regions::Regions;
use crate::model::{
    Answer, Attempt, BLANK, BoxShape, Entry, OUT_OF_RANGE, Print, PrintedAt, Puzzle, Record,
    Source, Stray, Symbols, Unread,
};

/// `index` counts the grids of its page from 1, if there are several.
pub(super) fn record(mut grid: PrintedGrid, index: Option<usize>) -> Record {
    let place = PrintedAt {
        page: grid.page,
        grid: index,
        recognised: grid.is_recognised,
        crop: grid.crop.take(),
    };
    let source = Source::Printed(Arc::new(place));
    let entry = entry(&grid, &source).unwrap_or_else(unread_entry);
    Record { label: grid.label, ..Record::new(source, Ok(entry)) }
}

/// Stands for something on a page that looks like a grid, so that it is not passed in silence.
pub(super) fn unread(page: Option<u32>) -> Record {
    let source = Source::Printed(Arc::new(PrintedAt { page, ..PrintedAt::default() }));
    Record::new(source, Ok(unread_entry("a grid that could not be made out".to_owned())))
}

fn unread_entry(what: String) -> Entry {
    let placeholder = Puzzle::boxed(BoxShape::CLASSIC, vec![BLANK; 81]);
    Entry { unread: vec![Unread::Grid(what)], ..Entry::new(placeholder) }
}

/// The error names a kind of grid that cannot be checked.
fn entry(grid: &PrintedGrid, source: &Source) -> Result<Entry, String> {
    let size = grid.size;
    let shape = grid
        .regions
        .boxes(size)
        .ok_or_else(|| format!("a {size}x{size} grid, which has no boxes"))?;
    let symbols = symbols(grid)?;
    let names: Vec<String> = (1..=size as u8).map(|it| symbols.name(it)).collect();
    let side = |is_in: &dyn Fn(&Reading) -> bool| {
        let mut strays = Vec::new();
        let value = |(cell, it): (usize, &Reading)| match names
            .iter()
            .position(|name| *name == it.symbol)
        {
            _ if !is_in(it) || it.symbol.is_empty() => BLANK,
            Some(at) => at as u8 + 1,
            None => {
                strays.push(Stray { cell, text: it.symbol.clone() });
                OUT_OF_RANGE
            }
        };
        (grid.cells.iter().enumerate().map(value).collect::<Vec<u8>>(), strays)
    };
    let (givens, strays) = side(&|it| !it.by_player);
    let answer = grid.cells.iter().any(|it| it.by_player && !it.symbol.is_empty()).then(|| {
        let (values, strays) = side(&|_| true);
        Answer::new(source.clone(), Ok(Attempt { values, strays, in_progress: true }))
    });
    let unsure: Vec<usize> = (0..grid.cells.len()).filter(|&it| grid.cells[it].is_unsure).collect();
    let unsure_in_answer = if answer.is_some() { unsure.clone() } else { Vec::new() };
    let odd = (grid.regions == Regions::Odd).then_some("odd regions");
    Ok(Entry {
        strays,
        symbols,
        answer,
        boxes_assumed: grid.regions == Regions::Unmarked,
        unread: grid
            .markings
            .iter()
            .copied()
            .chain(odd)
            .map(|it| Unread::Marking(it.to_owned()))
            .collect(),
        print: Some(Box::new(Print { unsure, unsure_in_answer, ..Print::default() })),
        ..Entry::new(Puzzle::boxed(shape, givens))
    })
}

/// The usual way of writing digits that accounts for most of the cells.
pub(super) fn symbols(grid: &PrintedGrid) -> Result<Symbols, String> {
    let alphabets =
        ["123456789ABCDEFGHIJKLMNOP", "0123456789ABCDEFGHIJKLMNO", "ABCDEFGHIJKLMNOPQRSTUVWXY"];
    let filled: Vec<&str> =
        grid.cells.iter().map(|it| it.symbol.as_str()).filter(|it| !it.is_empty()).collect();
    let known = |symbols: &Symbols| {
        let names: Vec<String> = (1..=grid.size as u8).map(|it| symbols.name(it)).collect();
        filled.iter().filter(|it| names.iter().any(|name| name == *it)).count()
    };
    // In a small grid a 0 is a misprint, not the first digit.
    let usual = alphabets.iter().filter(|it| grid.size > 9 || it.starts_with('A'));
    let options =
        usual.rev().map(|it| Symbols::alphabet(&it[..grid.size])).chain([Symbols::Numbers]);
    let best = options.max_by_key(known).unwrap_or_default();
    let is_words = best != Symbols::Numbers && grid.size <= 9 && known(&best) < filled.len();
    if is_words || 4 * known(&best) < 3 * filled.len() && !grid.is_recognised {
        return Err("a grid of other symbols than digits".to_owned());
    }
    Ok(best)
}
