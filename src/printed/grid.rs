//! A grid as it was seen on a page, before it becomes a record.

use super::regions::Regions;
use super::statistics::quantile;
use crate::model::BoxShape;

/// What one picture or page holds.
#[derive(Default)]
pub(super) struct Seen {
    pub grids: Vec<PrintedGrid>,
    /// How many things look like a grid but could not be read.
    pub unread: usize,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub(super) struct Reading {
    /// As printed, or empty for a blank.
    pub symbol: String,
    pub is_unsure: bool,
    pub by_player: bool,
}

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Place {
    pub x: f64,
    pub y: f64,
}

/// Where a grid lies on its page, going by the way up of its digits.
#[derive(Clone, Copy, Debug)]
pub(super) struct Frame {
    /// The top left.
    pub corner: Place,
    pub across: Place,
    pub down: Place,
}

impl Frame {
    pub(super) fn side(&self) -> f64 {
        self.across.x.hypot(self.across.y)
    }

    pub(super) fn centre(&self) -> Place {
        let Self { corner, across, down } = self;
        Place { x: corner.x + (across.x + down.x) / 2.0, y: corner.y + (across.y + down.y) / 2.0 }
    }

    /// A place on the page, measured so that the grid runs from 0 to 1 each way.
    pub(super) fn within(&self, place: Place) -> Place {
        let Self { corner, across, down } = self;
        let (x, y, area) =
            (place.x - corner.x, place.y - corner.y, across.x * down.y - across.y * down.x);
        Place { x: (x * down.y - y * down.x) / area, y: (y * across.x - x * across.y) / area }
    }

    pub(super) fn contains(&self, place: Place) -> bool {
        let Place { x, y } = self.within(place);
        (0.0..1.0).contains(&x) && (0.0..1.0).contains(&y)
    }
}

#[derive(Clone, Debug)]
pub(super) struct PrintedGrid {
    pub size: usize,
    pub cells: Vec<Reading>,
    pub regions: Regions,
    pub frame: Frame,
    /// What is drawn on it that may stand for a rule: "cages".
    pub markings: Vec<&'static str>,
    /// Its digits were recognised in a picture, not read from text.
    pub is_recognised: bool,
    /// Givens and a player's digits could not be told apart.
    pub writers_unknown: bool,
    pub page: Option<u32>,
    pub label: Option<String>,
    /// A JPEG.
    pub crop: Option<Vec<u8>>,
}

impl PrintedGrid {
    pub(super) fn new(size: usize, cells: Vec<Reading>, regions: Regions, frame: Frame) -> Self {
        Self {
            size,
            cells,
            regions,
            frame,
            markings: Vec::new(),
            is_recognised: false,
            writers_unknown: false,
            page: None,
            label: None,
            crop: None,
        }
    }

    fn is_word_search(&self) -> bool {
        self.cells.iter().all(|it| it.symbol.chars().all(char::is_alphabetic))
    }

    /// Tables, calendars, crosswords and spare empty grids are squares of cells too.
    pub(super) fn is_sudoku(&self) -> bool {
        let filled = || self.cells.iter().filter(|it| !it.symbol.is_empty());
        let sure = || filled().filter(|it| !it.is_unsure);
        let fits = |it: &&Reading| match it.symbol.parse::<usize>() {
            Ok(number) => number <= self.size,
            Err(_) => self.size > 9,
        };
        let share = sure().filter(fits).count() as f32 / filled().count().max(1) as f32;
        match self.regions {
            Regions::Unmarked if self.size == 9 => share > 0.33,
            Regions::Unmarked => {
                BoxShape::usual(self.size).is_some() && share > 0.66 && !self.is_word_search()
            }
            _ if self.size < 9 && self.is_recognised && filled().next().is_some() => share > 0.5,
            _ => sure().next().is_some() || !self.markings.is_empty(),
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
            Place { x: turned.x * first.side(), y: turned.y * first.side() }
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

/// Which digits are in another colour than the givens, which are the ones nearest to grey.
/// A hue is red less green, and blue less green. `None` if there is no clear gap between colours.
pub(super) fn hues_apart(hues: &[Option<[f32; 2]>]) -> Option<Vec<bool>> {
    let mut inks: Vec<[f32; 2]> = hues.iter().flatten().copied().collect();
    inks.sort_by(|a, b| a[0].hypot(a[1]).total_cmp(&b[0].hypot(b[1])));
    inks.truncate(inks.len().div_ceil(4));
    let given = [0, 1].map(|at| quantile(inks.iter().map(|it| it[at]), 0.5));
    let distance =
        |hue: &Option<[f32; 2]>| hue.map_or(0.0, |it| (it[0] - given[0]).hypot(it[1] - given[1]));
    let farthest = hues.iter().map(distance).fold(0.0, f32::max);
    if farthest < 50.0 {
        return Some(vec![false; hues.len()]);
    }
    // The widest gap, by ratio, parts the givens from the rest.
    let mut distances: Vec<f32> = hues.iter().map(|it| distance(it).max(15.0)).collect();
    distances.sort_by(f32::total_cmp);
    let gaps = distances.windows(2).filter(|it| it[0] < 60.0 && it[1] > 35.0);
    let gap = gaps.max_by(|a, b| (a[1] / a[0]).total_cmp(&(b[1] / b[0])))?;
    (gap[1] > 1.3 * gap[0]).then(|| hues.iter().map(|it| distance(it) >= gap[1]).collect())
}
