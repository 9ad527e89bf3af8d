//! Turns a grid as it was seen into a record.

use std::sync::Arc;

use super::book::Title;
use super::grid::{CellReading, Missed, PrintedGrid, Writer};
use super::regions::{PrintedRegions, SAMURAI_SIDE};
use crate::drawing;
use crate::model::{
    Advice, Answer, Attempt, BLANK, BoxShape, Cell, Entry, Message, OUT_OF_RANGE, OptionName,
    Print, PrintedAt, Puzzle, Record, Source, Stray, Symbols, Unread,
};
use crate::rules::{Clues, LayoutPlan, SAMURAI};

/// `index` counts the grids of its page from 1, if there are several. `boxes` are the user's.
pub(super) fn record(grid: &PrintedGrid, index: Option<usize>, boxes: Option<BoxShape>) -> Record {
    let place = PrintedAt {
        page: grid.page,
        grid: index,
        recognised: grid.is_recognised,
        crop: grid.crop.clone(),
    };
    let source = Source::Printed(Arc::new(place));
    let record = match &grid.missed {
        Some(missed) => Record::not_read(source, why(missed, grid.page.is_some())),
        None => {
            let entry = entry(grid, &source, boxes).unwrap_or_else(unread_entry);
            Record::new(source, Ok(entry))
        }
    };
    Record { label: grid.label.clone(), ..record }
}

fn why(missed: &Missed, has_pages: bool) -> Message {
    let cause = Message::new(match missed {
        Missed::Unclear | Missed::Aside => {
            "something looks like a grid, but could not be made out".into()
        }
        Missed::Picture(_) => "a picture stands where a grid would, but no grid shows in it".into(),
        Missed::CutOff => "a grid runs off the page".into(),
        Missed::Covered => "something is printed over a grid".into(),
        Missed::Empty => "a grid has no digits".into(),
        Missed::NoLines => "digits stand in rows and columns, but no grid's lines show".into(),
        Missed::Styling(what) => {
            format!("the SVG uses {what}, which is not supported; save it as a PDF or a PNG")
        }
    });
    let advice = Advice::give(OptionName::Pages, "can leave out a page that holds no puzzle");
    if has_pages { cause.advising(advice) } else { cause }
}

fn unread_entry(what: String) -> Entry {
    let placeholder = Puzzle::boxed(BoxShape::CLASSIC, vec![BLANK; 81]);
    Entry { unread: vec![Unread::Grid(what)], ..Entry::new(placeholder) }
}

/// The error names a kind of grid that cannot be checked.
fn blank_puzzle(grid: &PrintedGrid, boxes: Option<BoxShape>) -> Result<Puzzle, String> {
    let size = grid.digits();
    let plan = match (&grid.regions, boxes.filter(|it| it.size() == size)) {
        (PrintedRegions::Samurai, _) => {
            let mut plan = LayoutPlan::overlapping(size, &SAMURAI)?;
            plan.boxes(BoxShape::CLASSIC)?;
            plan
        }
        (PrintedRegions::Jigsaw(labels), None) => {
            let mut plan = LayoutPlan::latin(size)?;
            plan.regions(&labels.iter().copied().map(Some).collect::<Vec<_>>())?;
            plan
        }
        (regions, boxes) => {
            let shape = boxes.or(regions.boxes(size));
            let shape = shape.ok_or_else(|| format!("a {size}x{size} grid, which has no boxes"))?;
            return Ok(Puzzle::boxed(shape, vec![BLANK; size * size]));
        }
    };
    Ok(Clues::new(plan.finish()).finish(Vec::new()))
}

fn entry(grid: &PrintedGrid, source: &Source, boxes: Option<BoxShape>) -> Result<Entry, String> {
    let (blank, symbols) = (blank_puzzle(grid, boxes)?, symbols(grid)?);
    let names: Vec<String> = (1..=grid.digits() as u8).map(|it| symbols.name(it)).collect();
    let index = |at: usize| blank.layout.find(Cell::new(at / grid.size, at % grid.size));
    let cells = || grid.cells.iter().enumerate().filter_map(|(at, it)| Some((index(at)?, it)));
    let filled = || cells().filter(|it| !it.1.symbol.is_empty());
    let side = |is_in: &dyn Fn(&CellReading) -> bool| {
        let (mut values, mut strays) = (blank.givens.clone(), Vec::new());
        values.resize(blank.layout.area(), BLANK);
        for (cell, it) in filled().filter(|it| is_in(it.1)) {
            let digit = names.iter().position(|name| name.eq_ignore_ascii_case(&it.symbol));
            values[cell] = digit.map_or(OUT_OF_RANGE, |at| at as u8 + 1);
            strays.extend(digit.is_none().then(|| Stray { cell, text: it.symbol.clone() }));
        }
        (values, strays)
    };
    let (givens, strays) = side(&|it| it.writer != Writer::Player);
    let answer = filled().any(|it| it.1.writer == Writer::Player).then(|| {
        let (values, strays) = side(&|_| true);
        Answer::new(source.clone(), Ok(Attempt { values, strays, in_progress: true }))
    });
    let unsure: Vec<usize> =
        cells().filter(|it| it.1.is_unsure || it.1.has_unsure_total).map(|it| it.0).collect();
    let print = Print {
        unsure_in_answer: if answer.is_some() { unsure.clone() } else { Vec::new() },
        unsure,
        writer_unknown: filled()
            .filter(|it| it.1.writer == Writer::Unknown)
            .map(|it| it.0)
            .collect(),
        ..Print::default()
    };
    let mut entry = Entry {
        strays,
        symbols,
        answer,
        boxes_assumed: grid.regions == PrintedRegions::Unmarked && boxes.is_none(),
        print: Some(Box::new(print)),
        ..Entry::new(blank.with_givens(givens))
    };
    add_rules(&mut entry, grid);
    Ok(entry)
}

/// Adds the rules that are drawn on a grid or stated beside it, and lists the rest as unread.
fn add_rules(entry: &mut Entry, grid: &PrintedGrid) {
    let titles: Vec<Title> = grid.caption.iter().map(|it| Title::of(it)).collect();
    let lines: Vec<String> = grid.caption.iter().map(|it| Title::without_numbering(it)).collect();
    let stated = drawing::about_rules(&lines.join("\n"));
    // With no sentence to go by, a drawing means what it does in a newspaper.
    let usual = grid.usual_rules.iter().copied().filter(|_| !stated.contains('.'));
    let text = stated.lines().chain(usual).collect::<Vec<_>>().join("\n");
    (entry.marks, entry.rules_text) = (grid.marks.clone(), Some(text));
    drawing::recognise(entry);
    entry.rules_text = Some(stated).filter(|it| !it.is_empty());

    let is_named = |words: &[&str]| titles.iter().any(|it| it.is_heading_with(words));
    let odd = match grid.regions {
        PrintedRegions::Odd => Some("odd regions"),
        PrintedRegions::Unmarked if is_named(&["jigsaw", "irregular", "squiggly"]) => {
            Some("odd regions")
        }
        _ if grid.size != SAMURAI_SIDE && is_named(&["samurai"]) => Some("overlapping grids"),
        _ => None,
    };
    let markings = grid.markings.iter().copied().chain(odd);
    entry.unread.splice(..0, markings.map(|it| Unread::Marking(it.to_owned())));
}

/// The usual way of writing digits that accounts for most of the cells.
pub(super) fn symbols(grid: &PrintedGrid) -> Result<Symbols, String> {
    let alphabets =
        ["123456789ABCDEFGHIJKLMNOP", "0123456789ABCDEFGHIJKLMNO", "ABCDEFGHIJKLMNOPQRSTUVWXY"];
    let filled: Vec<&str> =
        grid.cells.iter().map(|it| it.symbol.as_str()).filter(|it| !it.is_empty()).collect();
    let known = |symbols: &Symbols| {
        let names: Vec<String> = (1..=grid.digits() as u8).map(|it| symbols.name(it)).collect();
        filled.iter().filter(|it| names.iter().any(|name| name.eq_ignore_ascii_case(it))).count()
    };
    // In a small grid a 0 is a misprint, not the first digit.
    let usual = alphabets.iter().filter(|it| grid.digits() > 9 || it.starts_with('A'));
    let options =
        usual.rev().map(|it| Symbols::alphabet(&it[..grid.digits()])).chain([Symbols::Numbers]);
    let best = options.max_by_key(known).unwrap_or_default();
    let is_words = best != Symbols::Numbers && grid.digits() <= 9 && known(&best) < filled.len();
    if is_words || 4 * known(&best) < 3 * filled.len() && !grid.is_recognised {
        return Err("a grid of other symbols than digits".to_owned());
    }
    Ok(best)
}
