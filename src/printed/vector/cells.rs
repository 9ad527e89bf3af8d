//! Reads the text that stands in a grid's cells.

use hayro_interpret::kurbo::{Point, Vec2};

use super::super::grid::{Frame, Place, Reading, hues_apart};
use super::drawing::{Colour, Glyph};

pub(super) type Shown<'a> = (&'a Glyph, Colour);

pub(super) fn place(point: Point) -> Place {
    Place { x: point.x, y: point.y }
}

/// What the text says.
pub(super) struct Text {
    pub cells: Vec<Reading>,
    /// Which digits have another colour than the givens, if that can be told.
    pub coloured: Option<Vec<bool>>,
    pub markings: Vec<&'static str>,
}

/// The frame turned so that most of the text in it is upright.
pub(super) fn upright(frame: Frame, glyphs: &[Shown]) -> Frame {
    let inside = glyphs.iter().filter(|it| frame.contains(place(it.0.centre())));
    let direction: Vec2 = inside.map(|it| it.0.direction()).fold(Vec2::new(0.1, 0.0), |a, b| a + b);
    let turn = |&Frame { corner, across, down }: &Frame| {
        let corner = Place { x: corner.x + across.x, y: corner.y + across.y };
        Some(Frame { corner, across: down, down: Place { x: -across.x, y: -across.y } })
    };
    let along = |it: &Frame| it.across.x * direction.x + it.across.y * direction.y;
    let turns = std::iter::successors(Some(frame), turn).take(4);
    turns.max_by(|a, b| along(a).total_cmp(&along(b))).unwrap_or(frame)
}

/// A glyph's place in a grid, measured in cells.
struct Placed<'a> {
    text: Option<&'a str>,
    colour: Colour,
    column: isize,
    row: isize,
    /// From the middle of its cell.
    x: f64,
    y: f64,
    em: f64,
}

/// `None` if a cell holds a glyph that does not say which character it is.
pub(super) fn read(frame: Frame, size: usize, glyphs: &[Shown]) -> Option<Text> {
    let locate = |&(glyph, colour): &Shown<'_>| {
        let Place { x, y } = frame.within(place(glyph.centre()));
        let (x, y, em) =
            (x * size as f64, y * size as f64, glyph.em() * size as f64 / frame.side());
        (
            colour,
            x.floor() as isize,
            y.floor() as isize,
            x - x.floor() - 0.5,
            y - y.floor() - 0.5,
            em,
        )
    };
    let placed = glyphs.iter().map(|it| {
        let (colour, column, row, x, y, em) = locate(it);
        Placed { text: it.0.text.as_deref(), colour, column, row, x, y, em }
    });
    let within = 0..size as isize;
    // Much larger text is a watermark.
    let (mut inside, outside): (Vec<Placed>, Vec<Placed>) = placed
        .filter(|it| it.em < 1.6)
        .partition(|it| within.contains(&it.column) && within.contains(&it.row));
    inside.sort_by(|a, b| (a.row, a.column).cmp(&(b.row, b.column)).then(a.x.total_cmp(&b.x)));
    // Text is made bold by printing it twice.
    inside.dedup_by(|a, b| {
        (a.text, a.row, a.column) == (b.text, b.row, b.column)
            && (a.x - b.x).hypot(a.y - b.y) < 0.15 * a.em
    });
    let is_central = |it: &Placed| {
        it.x.abs() < 0.36 && it.y.abs() < 0.36 && (it.em > 0.4 || it.x.abs().max(it.y.abs()) < 0.22)
    };
    let largest = inside.iter().filter(|it| is_central(it)).map(|it| it.em).fold(0.25, f64::max);
    let (digits, small): (Vec<Placed>, Vec<Placed>) =
        inside.into_iter().partition(|it| is_central(it) && it.em > 0.6 * largest);
    let mut cells = vec![Reading::default(); size * size];
    let mut hues = vec![None; size * size];
    for digit in digits {
        let cell = digit.row as usize * size + digit.column as usize;
        let text = digit.text.filter(|it| !it.chars().any(is_unnamed))?;
        cells[cell]
            .symbol
            .extend(text.chars().filter(|it| !"._-–·".contains(*it)).map(plain_width));
        hues[cell] =
            Some([0, 2].map(|at| f32::from(digit.colour[at]) - f32::from(digit.colour[1])));
    }
    let mut markings = Vec::new();
    // Small digits all over their cells are pencil marks.
    if small.iter().any(|it| {
        !is_number(it) || it.x.abs().max(it.y.abs()) > 0.44 || it.em > 0.6 * largest.max(0.7)
    }) {
        markings.push("marks between cells");
    } else if !small.is_empty() && small.iter().all(|it| it.x < 0.1 && it.y < -0.15) {
        markings.push("cages");
    }
    if has_outside_clues(&outside, size as isize) {
        markings.push("numbers outside the grid");
    }
    Some(Text { cells, coloured: hues_apart(&hues), markings })
}

fn is_number(glyph: &Placed) -> bool {
    glyph.text.is_some_and(|it| it.chars().all(|it| it.is_ascii_digit()))
}

fn is_unnamed(character: char) -> bool {
    character.is_control() || matches!(character, '\u{e000}'..='\u{f8ff}' | '\u{fffd}')
}

/// East Asian fonts have wide copies of the digits.
pub(super) fn plain_width(character: char) -> char {
    match character {
        '！'..='～' => char::from_u32(character as u32 - 0xfee0).unwrap_or(character),
        _ => character,
    }
}

/// Whether one side has numbers in line with several rows or columns, which do not just count them.
fn has_outside_clues(outside: &[Placed], size: isize) -> bool {
    let has_clues = |is_level: bool, ring: isize| {
        let along = |it: &Placed| {
            if is_level { (it.column, it.x, it.row) } else { (it.row, it.y, it.column) }
        };
        let side: Vec<&Placed> = outside
            .iter()
            .filter(|it| along(it).2 == ring && (0..size).contains(&along(it).0))
            .collect();
        let number = |at: isize| {
            let own: Vec<&&Placed> = side.iter().filter(|it| along(it).0 == at).collect();
            let is_in_line = own.iter().map(|it| along(it).1).sum::<f64>().abs() < 0.15;
            let text: String = own.iter().filter_map(|it| it.text).collect();
            text.parse::<isize>().ok().filter(|&it| is_in_line && it < 100).map(|it| (at, it))
        };
        let numbers: Vec<(isize, isize)> = (0..size).filter_map(number).collect();
        let counts = numbers.iter().all(|&(at, it)| it == at + 1 || it == size - at);
        side.iter().all(|it| is_number(it)) && numbers.len() >= 3 && !counts
    };
    [true, false].into_iter().any(|is_level| has_clues(is_level, -1) || has_clues(is_level, size))
}
