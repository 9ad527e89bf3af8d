//! A grid as it was seen on a page, before it becomes a record.

use super::regions::PrintedRegions;
use crate::model::{BoxShape, Mark, Point};

#[derive(Clone, Debug, Default, PartialEq)]
pub(super) struct CellReading {
    /// As printed, or empty for a blank.
    pub symbol: String,
    pub is_unsure: bool,
    /// A cage starts here whose total could not be read for sure, so that it was left out.
    pub has_unsure_total: bool,
    pub writer: Writer,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) enum Writer {
    #[default]
    Printer,
    Player,
    Unknown,
}

/// Why something that may be a puzzle was not read.
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(not(feature = "pdf"), expect(dead_code, reason = "most are causes on a page"))]
pub(super) enum Missed {
    Unclear,
    /// It is small or cut off, beside the grid that a photo was taken of.
    Aside,
    /// A square picture on a page. Equal pictures have the same key.
    Picture(u128),
    CutOff,
    Covered,
    Empty,
    NoLines,
    /// What an SVG uses that is not supported.
    Styling(String),
}

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct PagePlace {
    pub x: f64,
    pub y: f64,
}

/// Where a grid lies on its page, going by the way up of its digits.
#[derive(Clone, Copy, Debug)]
pub(super) struct GridFrame {
    /// The top left.
    pub corner: PagePlace,
    pub across: PagePlace,
    pub down: PagePlace,
}

impl GridFrame {
    pub(super) fn side(&self) -> f64 {
        self.across.x.hypot(self.across.y)
    }

    pub(super) fn centre(&self) -> PagePlace {
        let Self { corner, across, down } = self;
        PagePlace {
            x: corner.x + (across.x + down.x) / 2.0,
            y: corner.y + (across.y + down.y) / 2.0,
        }
    }

    /// A place on the page, measured so that the grid runs from 0 to 1 each way.
    pub(super) fn within(&self, place: PagePlace) -> PagePlace {
        let Self { corner, across, down } = self;
        let (x, y, area) =
            (place.x - corner.x, place.y - corner.y, across.x * down.y - across.y * down.x);
        PagePlace { x: (x * down.y - y * down.x) / area, y: (y * across.x - x * across.y) / area }
    }

    pub(super) fn contains(&self, place: PagePlace) -> bool {
        let PagePlace { x, y } = self.within(place);
        (0.0..1.0).contains(&x) && (0.0..1.0).contains(&y)
    }
}

#[derive(Clone, Debug)]
pub(super) struct PrintedGrid {
    /// Cells along a side.
    pub size: usize,
    pub cells: Vec<CellReading>,
    pub regions: PrintedRegions,
    pub frame: GridFrame,
    /// What is drawn on it, for the recogniser.
    pub marks: Vec<Mark>,
    /// The rules that such marks stand for, where no text says otherwise.
    pub usual_rules: Vec<&'static str>,
    /// What else is drawn on it that may stand for a rule: "cages".
    pub markings: Vec<&'static str>,
    /// Its digits were recognised in a picture, not read from text.
    pub is_recognised: bool,
    pub missed: Option<Missed>,
    pub page: Option<u32>,
    pub label: Option<String>,
    /// The titles and paragraphs that are about it.
    pub caption: Vec<String>,
    /// A JPEG.
    pub crop: Option<Vec<u8>>,
}

impl PrintedGrid {
    pub(super) fn new(
        size: usize,
        cells: Vec<CellReading>,
        regions: PrintedRegions,
        frame: GridFrame,
    ) -> Self {
        Self {
            size,
            cells,
            regions,
            frame,
            marks: Vec::new(),
            usual_rules: Vec::new(),
            markings: Vec::new(),
            is_recognised: false,
            missed: None,
            page: None,
            label: None,
            caption: Vec::new(),
            crop: None,
        }
    }

    pub(super) fn missed(frame: GridFrame, cause: Missed) -> Self {
        Self { missed: Some(cause), ..Self::new(0, Vec::new(), PrintedRegions::Unmarked, frame) }
    }

    /// How many different digits it has.
    pub(super) fn digits(&self) -> usize {
        if self.regions == PrintedRegions::Samurai { BoxShape::CLASSIC.size() } else { self.size }
    }

    /// Whether it shows nothing but its lines.
    pub(super) fn is_empty(&self) -> bool {
        self.cells.iter().all(|it| it.symbol.is_empty() && !it.is_unsure && !it.has_unsure_total)
            && self.marks.is_empty()
            && self.markings.is_empty()
    }

    /// Whether any of it could not be made out.
    #[cfg(feature = "pdf")]
    pub(super) fn is_spoiled(&self) -> bool {
        self.missed.is_some()
            || !self.markings.is_empty()
            || self.cells.iter().any(|it| it.is_unsure)
    }

    /// Lines from corner to corner both ways make a Sudoku X.
    pub(super) fn note_diagonals(&mut self) {
        let side = self.size as f64;
        let joins = |from: Point, to: Point| {
            let is_at =
                |points: &[Point], end: Point| points.iter().any(|it| it.distance(end) < 0.3);
            self.marks.iter().any(|mark| {
                matches!(mark, Mark::Line(line) if is_at(&line.points, from) && is_at(&line.points, to))
            })
        };
        if joins(Point::new(0.0, 0.0), Point::new(side, side))
            && joins(Point::new(0.0, side), Point::new(side, 0.0))
        {
            self.usual_rules.push("Digits do not repeat on a marked diagonal.");
        }
    }

    /// The grid, or a stand-in for it if it is unclear, or nothing if it is plainly no Sudoku.
    pub(super) fn kept(self) -> Option<Self> {
        let has_doubt = self.cells.iter().any(|it| it.is_unsure);
        let has_boxes = matches!(self.regions, PrintedRegions::Boxes(_));
        match self.missed.is_some() || self.is_sudoku() {
            true => Some(self),
            false if has_doubt && (has_boxes || self.size == 9) => {
                Some(Self::missed(self.frame, Missed::Unclear))
            }
            false => None,
        }
    }

    fn is_word_search(&self) -> bool {
        self.cells.iter().all(|it| it.symbol.chars().all(char::is_alphabetic))
    }

    /// Tables, calendars and crosswords are squares of cells too.
    fn is_sudoku(&self) -> bool {
        let filled = || self.cells.iter().filter(|it| !it.symbol.is_empty());
        let sure = || filled().filter(|it| !it.is_unsure);
        let fits = |it: &&CellReading| match it.symbol.parse::<usize>() {
            Ok(number) => number <= self.size,
            Err(_) => self.size > 9,
        };
        let share = sure().filter(fits).count() as f32 / filled().count().max(1) as f32;
        let has_cages = self.marks.iter().any(|it| matches!(it, Mark::Cage { .. }));
        match self.regions {
            _ if has_cages => true,
            PrintedRegions::Unmarked if self.size == 9 => share > 0.33 || filled().next().is_none(),
            PrintedRegions::Unmarked => {
                BoxShape::usual(self.size).is_some() && share > 0.66 && !self.is_word_search()
            }
            _ if self.size < 9 && self.is_recognised && filled().next().is_some() => share > 0.5,
            PrintedRegions::Odd => sure().next().is_some() || !self.markings.is_empty(),
            _ => sure().next().is_some() || filled().next().is_none(),
        }
    }
}

/// Puts a page's grids in rows from the top, with those in small print last.
pub(super) fn sort_for_reading(grids: &mut [PrintedGrid]) {
    let widest = grids.iter().map(|it| it.frame.side()).fold(0.0, f64::max);
    let is_small = |it: &PrintedGrid| it.frame.side() < 0.7 * widest;
    // A scanned page may lie on its side, so up is where the first grid has it.
    let Some(first) = grids.iter().find(|it| !is_small(it)).map(|it| it.frame) else { return };
    let is_turned_alike = grids
        .iter()
        .all(|it| it.frame.across.x * first.across.x + it.frame.across.y * first.across.y > 0.0);
    let place = |it: &PrintedGrid| {
        let centre = it.frame.centre();
        let turned = first.within(centre);
        if is_turned_alike {
            PagePlace { x: turned.x * first.side(), y: turned.y * first.side() }
        } else {
            centre
        }
    };
    grids.sort_by(|a, b| is_small(a).cmp(&is_small(b)).then(place(a).y.total_cmp(&place(b).y)));
    let is_level = |a: &PrintedGrid, b: &PrintedGrid| {
        is_small(a) == is_small(b) && place(b).y - place(a).y < 0.5 * a.frame.side()
    };
    for row in grids.chunk_by_mut(is_level) {
        row.sort_by(|a, b| place(a).x.total_cmp(&place(b).x));
    }
}
