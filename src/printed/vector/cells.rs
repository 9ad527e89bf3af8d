//! Reads the text that stands in a grid's cells.

use hayro::kurbo::{Point, Rect, Vec2};

use super::super::grid::{CellReading, GridFrame, PagePlace, Writer};
use super::drawing::Rgba;
use super::visible::VisibleGlyph;
use super::words::{self, IN_WORD};
use crate::model;

pub(super) fn place(point: Point) -> PagePlace {
    PagePlace { x: point.x, y: point.y }
}

pub(super) fn frame(bounds: Rect) -> GridFrame {
    GridFrame {
        corner: place(bounds.origin()),
        across: PagePlace { x: bounds.width(), y: 0.0 },
        down: PagePlace { x: 0.0, y: bounds.height() },
    }
}

pub(super) fn bounds(frame: &GridFrame) -> Rect {
    let (GridFrame { across, down, .. }, centre) = (frame, frame.centre());
    let size = (across.x.abs() + down.x.abs(), across.y.abs() + down.y.abs());
    Rect::from_center_size((centre.x, centre.y), size)
}

/// What the text says.
pub(super) struct GridText {
    pub cells: Vec<CellReading>,
    /// The colour of each cell's digit.
    pub inks: Vec<Rgba>,
    /// The other writing in the grid.
    pub small: Vec<PageWord>,
    /// That writing is small digits all over their cells.
    pub has_pencil_marks: bool,
    outside: Vec<PageWord>,
}

/// Its place is in cells from the grid's corner.
pub(super) struct PageWord {
    pub text: String,
    pub centre: model::Point,
}

impl PageWord {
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
pub(super) fn upright(frame: GridFrame, glyphs: &[VisibleGlyph]) -> GridFrame {
    let inside = glyphs.iter().filter(|it| frame.contains(place(it.glyph.centre())));
    let direction: Vec2 =
        inside.map(|it| it.glyph.direction()).fold(Vec2::new(0.1, 0.0), |a, b| a + b);
    let turn = |&GridFrame { corner, across, down }: &GridFrame| {
        let corner = PagePlace { x: corner.x + across.x, y: corner.y + across.y };
        Some(GridFrame { corner, across: down, down: PagePlace { x: -across.x, y: -across.y } })
    };
    let along = |it: &GridFrame| it.across.x * direction.x + it.across.y * direction.y;
    let turns = std::iter::successors(Some(frame), turn).take(4);
    turns.max_by(|a, b| along(a).total_cmp(&along(b))).unwrap_or(frame)
}

/// A glyph's place in a grid, measured in cells.
struct PlacedGlyph<'a> {
    shown: VisibleGlyph<'a>,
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
pub(super) fn read(frame: GridFrame, size: usize, glyphs: &[VisibleGlyph]) -> Option<GridText> {
    let in_cells = |point: Point| {
        let PagePlace { x, y } = frame.within(place(point));
        model::Point::new(y * size as f64, x * size as f64)
    };
    let placed = glyphs.iter().map(|&shown| {
        let model::Point { row, column } = in_cells(shown.glyph.centre());
        let is_inside = [row, column].iter().all(|it| (0.0..size as f64).contains(it));
        PlacedGlyph {
            shown,
            cell: is_inside.then(|| row as usize * size + column as usize),
            x: column - column.floor() - 0.5,
            y: row - row.floor() - 0.5,
            em: shown.glyph.em() * size as f64 / frame.side(),
        }
    });
    let (inside, outside): (Vec<PlacedGlyph>, Vec<PlacedGlyph>) =
        placed.filter(|it| it.em < LARGEST_EM).partition(|it| it.cell.is_some());
    // A cage's total may be large, but stands higher than any digit.
    let is_central = |it: &PlacedGlyph| {
        let is_large = it.em > 0.4 && it.x.abs() < 0.36 && (-0.25..0.36).contains(&it.y);
        is_large || it.x.abs().max(it.y.abs()) < 0.22
    };
    // The second figure of such a total may reach the middle.
    let firsts: Vec<_> =
        inside.iter().filter(|it| !is_central(it)).map(|it| (it.cell, it.x, it.y)).collect();
    let is_central = |it: &PlacedGlyph| {
        let leads_to_it = |&(cell, x, y): &(Option<usize>, f64, f64)| {
            cell == it.cell
                && (y - it.y).abs() < 0.1 * it.em
                && (0.0..0.8 * it.em).contains(&(it.x - x))
        };
        is_central(it) && (it.em > 0.4 || !firsts.iter().any(leads_to_it))
    };
    let ems = inside.iter().filter(|it| is_central(it)).map(|it| it.em);
    let smallest = (0.6 * ems.fold(0.0, f64::max)).max(SMALLEST_EM);
    let (mut digits, small): (Vec<PlacedGlyph>, Vec<PlacedGlyph>) =
        inside.into_iter().partition(|it| is_central(it) && it.em > smallest);
    digits.sort_by(|a, b| a.cell.cmp(&b.cell).then(a.x.total_cmp(&b.x)));
    // Text is made bold by printing it twice.
    digits.dedup_by(|a, b| {
        (&a.shown.glyph.text, a.cell) == (&b.shown.glyph.text, b.cell)
            && (a.x - b.x).hypot(a.y - b.y) < 0.15 * a.em
    });
    // Where all the digits stand in a form's fields, they are its givens.
    let has_print = digits.iter().any(|it| !it.shown.glyph.is_typed);
    let (mut cells, mut inks) =
        (vec![CellReading::default(); size * size], vec![[0; 4]; size * size]);
    for PlacedGlyph { shown, cell, .. } in digits {
        let (cell, ink) = (&mut cells[cell?], &mut inks[cell?]);
        let text = shown.glyph.text.as_ref().filter(|it| !it.chars().any(is_unnamed))?;
        cell.symbol.extend(text.chars().filter(|it| !"._-–·".contains(*it)).map(plain_width));
        cell.is_unsure |= shown.is_obscured;
        cell.writer =
            if shown.glyph.is_typed && has_print { Writer::Player } else { Writer::Printer };
        *ink = shown.colour;
    }
    let words = |glyphs: Vec<PlacedGlyph>| {
        let runs = words::runs(glyphs.iter().map(|it| it.shown.glyph), IN_WORD).into_iter();
        let mut words: Vec<PageWord> =
            runs.map(|it| PageWord { centre: in_cells(it.middle()), text: it.text }).collect();
        words.dedup_by(|a, b| a.text == b.text && a.centre.distance(b.centre) < 0.05);
        words
    };
    let small = words(small);
    let in_corners = small.iter().filter(|it| it.is_in_corner()).count();
    let has_pencil_marks =
        small.iter().all(PageWord::is_pencil_mark) && 2 * in_corners <= small.len();
    Some(GridText { cells, inks, small, has_pencil_marks, outside: words(outside) })
}

impl GridText {
    /// The writing round the grid, if it is clues and neither a title nor the numbers of the rows.
    /// Clues stand in line with their cells, unless they `have_arrows`.
    pub(super) fn outside_clues(&self, size: usize, have_arrows: bool) -> Vec<&PageWord> {
        let side_of = |word: &PageWord| match word.centre {
            model::Point { row: ..0.0, column } => (0, column),
            model::Point { row, column } if row >= size as f64 => (1, column),
            model::Point { row, column } => (2 + usize::from(column > 0.0), row),
        };
        let sides = [0, 1, 2, 3].map(|side| {
            let words: Vec<&PageWord> =
                self.outside.iter().filter(|it| side_of(it).0 == side).collect();
            let counts = |it: &&PageWord| {
                let at = side_of(it).1 as usize;
                !it.is_number()
                    || [at + 1, size.saturating_sub(at)]
                        .iter()
                        .any(|number| number.to_string() == it.text)
            };
            if words.len() == size && words.iter().all(counts) { Vec::new() } else { words }
        });
        let is_clue = |word: &&PageWord| {
            word.is_number()
                && word.text.len() < 4
                && (have_arrows || (side_of(word).1.fract() - 0.5).abs() < 0.15)
        };
        let plain = || sides.iter().filter(|it| it.iter().all(is_clue)).map(Vec::len);
        let has_clues = plain().any(|it| it > 1) || plain().sum::<usize>() > 2;
        let has_no_title =
            |side: &&Vec<&PageWord>| side.iter().all(|it| it.text.chars().count() < 4);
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
