//! Reads the text that stands in a grid's cells.

use hayro::kurbo::{Point, Rect, Vec2};

use super::super::grid::{Frame, Place, Reading, Writer};
use super::drawing::Colour;
use super::visible::Shown;
use super::words::{self, IN_WORD};
use crate::model;

pub(super) fn place(point: Point) -> Place {
    Place { x: point.x, y: point.y }
}

pub(super) fn frame(bounds: Rect) -> Frame {
    Frame {
        corner: place(bounds.origin()),
        across: Place { x: bounds.width(), y: 0.0 },
        down: Place { x: 0.0, y: bounds.height() },
    }
}

pub(super) fn bounds(frame: &Frame) -> Rect {
    let (Frame { across, down, .. }, centre) = (frame, frame.centre());
    let size = (across.x.abs() + down.x.abs(), across.y.abs() + down.y.abs());
    Rect::from_center_size((centre.x, centre.y), size)
}

/// What the text says.
pub(super) struct Text {
    pub cells: Vec<Reading>,
    /// The colour of each cell's digit.
    pub inks: Vec<Colour>,
    /// The other writing in the grid.
    pub small: Vec<Word>,
    /// That writing is small digits all over their cells.
    pub has_pencil_marks: bool,
    outside: Vec<Word>,
}

/// Its place is in cells from the grid's corner.
pub(super) struct Word {
    pub text: String,
    pub centre: model::Point,
}

impl Word {
    fn is_number(&self) -> bool {
        self.text.bytes().all(|it| it.is_ascii_digit())
    }

    /// Whether it stands where a cage's total does.
    pub(super) fn is_in_corner(&self) -> bool {
        self.centre.row.fract() < 0.36 && self.centre.column.fract() < 0.5
    }

    pub(super) fn is_pencil_mark(&self) -> bool {
        let is_within = |at: f64| (0.06..0.94).contains(&at.fract());
        self.is_number() && is_within(self.centre.row) && is_within(self.centre.column)
    }
}

/// The frame turned so that most of the text in it is upright.
pub(super) fn upright(frame: Frame, glyphs: &[Shown]) -> Frame {
    let inside = glyphs.iter().filter(|it| frame.contains(place(it.glyph.centre())));
    let direction: Vec2 =
        inside.map(|it| it.glyph.direction()).fold(Vec2::new(0.1, 0.0), |a, b| a + b);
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
    shown: Shown<'a>,
    /// `None` outside the grid.
    cell: Option<usize>,
    /// From the middle of its cell.
    x: f64,
    y: f64,
    em: f64,
}

/// Larger text than this, in cells, is a watermark.
const LARGEST_EM: f64 = 1.6;
/// Smaller text than this is never a cell's digit.
const SMALLEST_EM: f64 = 0.15;

/// `None` if a cell holds a glyph that does not say which character it is.
pub(super) fn read(frame: Frame, size: usize, glyphs: &[Shown]) -> Option<Text> {
    let in_cells = |point: Point| {
        let Place { x, y } = frame.within(place(point));
        model::Point::new(y * size as f64, x * size as f64)
    };
    let placed = glyphs.iter().map(|&shown| {
        let model::Point { row, column } = in_cells(shown.glyph.centre());
        let is_inside = [row, column].iter().all(|it| (0.0..size as f64).contains(it));
        Placed {
            shown,
            cell: is_inside.then(|| row as usize * size + column as usize),
            x: column - column.floor() - 0.5,
            y: row - row.floor() - 0.5,
            em: shown.glyph.em() * size as f64 / frame.side(),
        }
    });
    let (inside, outside): (Vec<Placed>, Vec<Placed>) =
        placed.filter(|it| it.em < LARGEST_EM).partition(|it| it.cell.is_some());
    // A cage's total may be large, but stands higher than any digit.
    let is_central = |it: &Placed| {
        let is_large = it.em > 0.4 && it.x.abs() < 0.36 && (-0.25..0.36).contains(&it.y);
        is_large || it.x.abs().max(it.y.abs()) < 0.22
    };
    let ems = inside.iter().filter(|it| is_central(it)).map(|it| it.em);
    let smallest = (0.6 * ems.fold(0.0, f64::max)).max(SMALLEST_EM);
    let (mut digits, small): (Vec<Placed>, Vec<Placed>) =
        inside.into_iter().partition(|it| is_central(it) && it.em > smallest);
    digits.sort_by(|a, b| a.cell.cmp(&b.cell).then(a.x.total_cmp(&b.x)));
    // Text is made bold by printing it twice.
    digits.dedup_by(|a, b| {
        (&a.shown.glyph.text, a.cell) == (&b.shown.glyph.text, b.cell)
            && (a.x - b.x).hypot(a.y - b.y) < 0.15 * a.em
    });
    // Where all the digits stand in a form's fields, they are its givens.
    let has_print = digits.iter().any(|it| !it.shown.glyph.is_typed);
    let (mut cells, mut inks) = (vec![Reading::default(); size * size], vec![[0; 4]; size * size]);
    for Placed { shown, cell, .. } in digits {
        let (cell, ink) = (&mut cells[cell?], &mut inks[cell?]);
        let text = shown.glyph.text.as_ref().filter(|it| !it.chars().any(is_unnamed))?;
        cell.symbol.extend(text.chars().filter(|it| !"._-–·".contains(*it)).map(plain_width));
        cell.is_unsure |= shown.is_obscured;
        cell.writer =
            if shown.glyph.is_typed && has_print { Writer::Player } else { Writer::Printer };
        *ink = shown.colour;
    }
    let words = |glyphs: Vec<Placed>| {
        let runs = words::runs(glyphs.iter().map(|it| it.shown.glyph), IN_WORD).into_iter();
        let mut words: Vec<Word> =
            runs.map(|it| Word { centre: in_cells(it.middle()), text: it.text }).collect();
        words.dedup_by(|a, b| a.text == b.text && a.centre.distance(b.centre) < 0.05);
        words
    };
    let small = words(small);
    let in_corners = small.iter().filter(|it| it.is_in_corner()).count();
    let has_pencil_marks = small.iter().all(Word::is_pencil_mark) && 2 * in_corners <= small.len();
    Some(Text { cells, inks, small, has_pencil_marks, outside: words(outside) })
}

impl Text {
    /// The writing round the grid, if it is clues and neither a title nor the numbers of the rows.
    /// Clues stand in line with their cells, unless they `have_arrows`.
    pub(super) fn outside_clues(&self, size: usize, have_arrows: bool) -> Vec<&Word> {
        let side_of = |word: &Word| match word.centre {
            model::Point { row: ..0.0, column } => (0, column),
            model::Point { row, column } if row >= size as f64 => (1, column),
            model::Point { row, column } => (2 + usize::from(column > 0.0), row),
        };
        let sides = [0, 1, 2, 3].map(|side| {
            let words: Vec<&Word> =
                self.outside.iter().filter(|it| side_of(it).0 == side).collect();
            let counts = |it: &&Word| {
                let at = side_of(it).1 as usize;
                !it.is_number()
                    || [at + 1, size.saturating_sub(at)]
                        .iter()
                        .any(|number| number.to_string() == it.text)
            };
            if words.len() == size && words.iter().all(counts) { Vec::new() } else { words }
        });
        let is_clue = |word: &&Word| {
            word.is_number()
                && word.text.len() < 4
                && (have_arrows || (side_of(word).1.fract() - 0.5).abs() < 0.15)
        };
        let plain = || sides.iter().filter(|it| it.iter().all(is_clue)).map(Vec::len);
        let has_clues = plain().any(|it| it > 1) || plain().sum::<usize>() > 2;
        let has_no_title = |side: &&Vec<&Word>| side.iter().all(|it| it.text.chars().count() < 4);
        let (clues, titles): (Vec<_>, Vec<_>) = sides.iter().partition(has_no_title);
        let beside_titles = titles.into_iter().flatten().copied().filter(is_clue);
        clues.into_iter().flatten().copied().chain(beside_titles).filter(|_| has_clues).collect()
    }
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
