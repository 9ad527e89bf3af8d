//! Finds the title that is printed beside each grid, and the other text that is about it.

use super::super::book::Title;
use super::super::grid::{GridFrame, PagePlace, PrintedGrid};
use super::cells::place;
use super::drawing::PageDrawing;
use super::words::{self, GlyphRun, IN_LINE};

const LONGEST: usize = 80;
/// The share of a page's height, at its top and at its foot, where its number stands.
const MARGIN: f64 = 0.085;
/// Lines times grids. On a page with more, no text is matched with a grid.
const MOST_PAIRS: usize = 5_000_000;

#[derive(Clone, Copy, PartialEq)]
enum LabelSide {
    Above,
    Below,
    Left,
}

/// The lines of text outside the grids, without the page's number.
pub(super) fn lines(drawing: &PageDrawing, grids: &[PrintedGrid]) -> Vec<GlyphRun> {
    let glyphs = drawing.glyphs().map(|it| it.1);
    let outside =
        glyphs.filter(|it| !grids.iter().any(|grid| grid.frame.contains(place(it.centre()))));
    let mut lines = words::runs(outside, IN_LINE);
    let margins = [0.0..MARGIN, 1.0 - MARGIN..1.0];
    for margin in margins {
        let is_page_number = |line: &GlyphRun| {
            margin.contains(&(line.first.y / drawing.size.height))
                && Title::of(&line.text).is_bare()
                && !grids.iter().any(|grid| is_just_above(line, &grid.frame))
        };
        // A row of grids that reaches into the margin has a number for each.
        if lines.iter().filter(|it| is_page_number(it)).count() == 1 {
            lines.retain(|it| !is_page_number(it));
        }
    }
    lines
}

/// Such a number is the grid's own, however high on the page it is.
fn is_just_above(line: &GlyphRun, frame: &GridFrame) -> bool {
    const REACH: f64 = 0.2;
    let PagePlace { x, y } = frame.within(place(line.middle()));
    (-REACH..0.0).contains(&y) && (-REACH..1.0 + REACH).contains(&x)
}

/// Gives each grid its label and its caption.
pub(super) fn attach(lines: &[GlyphRun], grids: &mut [PrintedGrid]) -> Result<(), String> {
    if lines.len().saturating_mul(grids.len()) > MOST_PAIRS {
        return Err("has too much on it to be read".to_owned());
    }
    let titles: Vec<Title> = lines.iter().map(|it| Title::of(&it.text)).collect();
    let way_up = |it: &PrintedGrid| {
        (it.frame.across.y.atan2(it.frame.across.x).to_degrees() / 90.0).round().rem_euclid(4.0)
            as u8
    };
    for way in 0..4 {
        let mut alike: Vec<&mut PrintedGrid> =
            grids.iter_mut().filter(|it| way_up(it) == way).collect();
        let frames: Vec<GridFrame> = alike.iter().map(|it| it.frame).collect();
        // A title between two grids could be either's, so one side is chosen for them all.
        let mut best = (0.0, LabelSide::Above, Vec::new());
        for side in [LabelSide::Above, LabelSide::Below, LabelSide::Left] {
            let chosen = choose(&frames, lines, &titles, side);
            let total: f64 = chosen.iter().map(|it| it.0).sum();
            if total > best.0 {
                best = (total, side, chosen);
            }
        }
        let mut labels = vec![None; frames.len()];
        best.2.iter().for_each(|&(_, grid, line)| labels[grid] = Some(line));
        let captions = captions(&frames, lines, &labels, best.1);
        for ((grid, label), caption) in alike.iter_mut().zip(labels).zip(captions) {
            grid.label = label.map(|it| lines[it].text.clone());
            grid.caption = paragraphs(caption.into_iter().map(|it| &lines[it]));
        }
    }
    Ok(())
}

/// The worth, grid and line of each match. No grid or line is used twice.
fn choose(
    frames: &[GridFrame],
    lines: &[GlyphRun],
    titles: &[Title],
    side: LabelSide,
) -> Vec<(f64, usize, usize)> {
    let mut options = Vec::new();
    for (index, frame) in frames.iter().enumerate() {
        let rate = |at: usize| Some((worth(frame, &lines[at], &titles[at], side)?, index, at));
        options.extend((0..lines.len()).filter_map(rate));
    }
    options.sort_by(|a, b| b.0.total_cmp(&a.0));
    let mut chosen: Vec<(f64, usize, usize)> = Vec::new();
    for option in options {
        if chosen.iter().all(|it| it.1 != option.1 && it.2 != option.2) {
            chosen.push(option);
        }
    }
    chosen
}

fn runs_along(line: &GlyphRun, frame: &GridFrame) -> bool {
    (line.direction.x * frame.across.x + line.direction.y * frame.across.y) / frame.side() > 0.9
}

/// How likely a line is to be a grid's title. Near lines that name a number are best.
fn worth(frame: &GridFrame, line: &GlyphRun, title: &Title, side: LabelSide) -> Option<f64> {
    let PagePlace { x, y } = frame.within(place(line.middle()));
    let (distance, across) = match side {
        LabelSide::Above => (-y, x),
        LabelSide::Below => (y - 1.0, x),
        LabelSide::Left => (-frame.within(place(line.last)).x, y),
    };
    let reach_across = if title.names_a_grid { -0.6..1.6 } else { -0.15..1.15 };
    if !runs_along(line, frame)
        || distance < 0.0
        || !reach_across.contains(&across)
        || line.text.chars().count() > LONGEST
        // The end of a sentence.
        || line.text.starts_with(char::is_lowercase) && line.text.ends_with('.')
    {
        return None;
    }
    let (worth, reach) = match (title.numbers.is_empty(), title.names_a_grid, title.words.len()) {
        (_, _, 7..) => return None,
        (false, true, _) => (2.0, 0.7),
        // A bare number that is far away is the page's.
        (false, false, 0) => (1.3, 0.2),
        (false, false, _) => (1.5, 0.4),
        (true, true, _) => (0.9, 0.6),
        (true, ..) => (0.35, 0.25),
    };
    let is_usual = if side == LabelSide::Above { 0.05 } else { 0.0 };
    let aside = ((across - 0.5).abs() - 0.65).max(0.0);
    (distance < reach).then_some(worth + is_usual - distance - 2.0 * aside)
}

/// For each grid, the lines that are about it. A heading or a footer is about all of them.
fn captions(
    frames: &[GridFrame],
    lines: &[GlyphRun],
    labels: &[Option<usize>],
    side: LabelSide,
) -> Vec<Vec<usize>> {
    let (mut own, mut shared) = (vec![Vec::new(); frames.len()], Vec::new());
    for (at, line) in lines.iter().enumerate() {
        let place_in = |grid: usize, line: &GlyphRun| frames[grid].within(place(line.middle()));
        let distance = |grid: usize| {
            let PagePlace { x, y } = place_in(grid, line);
            let is_past = if side == LabelSide::Below { y < 0.0 } else { y > 1.0 };
            // Text under a grid and above the next one's title is still the first one's.
            let is_before_title = side != LabelSide::Below
                && labels[grid].is_some_and(|it| y < place_in(grid, &lines[it]).y - 0.02);
            let outside = |at: f64| ((at - 0.5).abs() - 0.5).max(0.0) * frames[grid].side();
            let further = f64::from(u8::from(is_past) + 2 * u8::from(is_before_title));
            (
                3.0 * outside(x) + outside(y) + further * frames[grid].side(),
                is_past,
                is_before_title,
            )
        };
        let near = (0..frames.len()).filter(|&it| runs_along(line, &frames[it]));
        let Some(grid) = near.min_by(|&a, &b| distance(a).0.total_cmp(&distance(b).0)) else {
            continue;
        };
        let is_beyond =
            |is_on: &dyn Fn(f64) -> bool| (0..frames.len()).all(|it| is_on(place_in(it, line).y));
        let (_, is_past, is_before_title) = distance(grid);
        let is_heading = is_beyond(&|y| y < 0.0) && (is_before_title || side == LabelSide::Below);
        match labels.iter().position(|&it| it == Some(at)) {
            Some(labelled) => own[labelled].push(at),
            None if is_heading || is_past && is_beyond(&|y| y > 1.0) => shared.push(at),
            None => own[grid].push(at),
        }
    }
    // Where only one grid of several has any text, that is the page's.
    if own.iter().filter(|it| !it.is_empty()).count() == 1 {
        own.iter_mut().for_each(|it| shared.append(it));
        shared.sort_unstable();
    }
    own.into_iter().map(|own| [shared.clone(), own].concat()).collect()
}

/// Joins each line to the one before, if that was broken off in a sentence.
pub(super) fn paragraphs<'a>(lines: impl Iterator<Item = &'a GlyphRun>) -> Vec<String> {
    let (mut paragraphs, mut last): (Vec<String>, Option<&GlyphRun>) = (Vec::new(), None);
    for line in lines {
        let goes_on = last.is_some_and(|last| {
            let drop = last.direction.cross(line.first - last.first) / line.em;
            let is_prose = last.text.split(' ').count() > Title::MOST_WORDS
                || line.text.starts_with(char::is_lowercase);
            is_prose && (0.5..2.0).contains(&drop) && (last.em / line.em - 1.0).abs() < 0.05
        });
        match paragraphs.last_mut().filter(|_| goes_on) {
            Some(paragraph) => *paragraph += &format!(" {}", line.text),
            None => paragraphs.push(line.text.clone()),
        }
        last = Some(line);
    }
    paragraphs
}
