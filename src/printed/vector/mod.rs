//! Reads PDF and SVG: exactly where the grid is lines and text, and otherwise as a picture.

mod cells;
mod drawing;
mod exact;
mod labels;
mod patches;
pub(super) mod pdf;
mod render;
mod rulings;
pub(super) mod svg;

use std::collections::HashSet;
use std::hash::{DefaultHasher, Hash, Hasher};

use hayro_interpret::kurbo::{Point, Rect};

use super::grid::{Frame, Place, PrintedGrid, Seen, sort_for_reading};
use super::picture;
use drawing::Drawing;
use patches::{Form, Patch};
use rulings::Ruling;

/// Reads the pages of one file.
struct Reader {
    wants_crops: bool,
    /// Digits in another colour are a player's. In a book they are decoration.
    has_players: bool,
    /// Hashes of artwork that held no grid, as a book repeats its ornaments on every page.
    ornaments: HashSet<u64>,
}

impl Reader {
    fn new(wants_crops: bool, has_players: bool) -> Self {
        Self { wants_crops, has_players, ornaments: HashSet::new() }
    }

    /// `in_full` draws the page again with its pictures and outlines, which take long to unpack.
    fn page(
        &mut self,
        drawing: &Drawing,
        in_full: impl FnOnce() -> Result<Drawing, String>,
    ) -> Result<Seen, String> {
        let patches = patches::patches(drawing);
        let (mut seen, mut done, mut needs_picture) = (Seen::default(), Vec::new(), Vec::new());
        for ruling in rulings::rulings(&patches) {
            match exact::read(drawing, &patches, &ruling, self.has_players) {
                Some(grid) => {
                    done.push(ruling.bounds().inset(8.0));
                    seen.grids.extend(grid.is_sudoku().then_some(grid));
                }
                None => needs_picture.push(ruling),
            }
        }
        let artwork = artwork(&patches, &done).filter(|it| !self.ornaments.contains(it));
        if artwork.is_some() || !needs_picture.is_empty() {
            let more = self.as_picture(drawing, &in_full()?, &patches, &done)?;
            if more.grids.is_empty() && more.unread == 0 {
                self.ornaments.extend(artwork);
            }
            // Other sizes that show no digit are likelier to be crosswords.
            let is_missed = |ruling: &&Ruling| {
                let centre = cells::place(ruling.bounds().center());
                [9, 16, 25].contains(&ruling.size())
                    && !more.grids.iter().any(|it| it.frame.contains(centre))
            };
            seen.unread = more.unread.max(needs_picture.iter().filter(is_missed).count());
            seen.grids.extend(more.grids);
        }
        labels::attach(drawing, &mut seen.grids);
        sort_for_reading(&mut seen.grids);
        Ok(seen)
    }

    /// The grids that show when the page is painted, other than those that are `done`.
    fn as_picture(
        &self,
        drawing: &Drawing,
        in_full: &Drawing,
        patches: &[Patch],
        done: &[Rect],
    ) -> Result<Seen, String> {
        let mut painted = render::render(in_full).ok_or("has too much on it to be painted")?;
        for area in done.iter().map(|it| it.inset(-4.0).scale_from_origin(render::SCALE)) {
            for y in area.y0 as u32..(area.y1 as u32).min(painted.height()) {
                (area.x0 as u32..(area.x1 as u32).min(painted.width()))
                    .for_each(|x| painted.put_pixel(x, y, [255; 3].into()));
            }
        }
        let mut seen = picture::read(&painted, self.wants_crops, false);
        for grid in &mut seen.grids {
            let Frame { corner, across, down } = grid.frame;
            let [corner, across, down] = [corner, across, down]
                .map(|it| Place { x: it.x / render::SCALE, y: it.y / render::SCALE });
            grid.frame = Frame { corner, across, down };
            let (centre, side) = (grid.frame.centre(), 1.4 * grid.frame.side());
            let area = Rect::from_center_size(Point::new(centre.x, centre.y), (side, side));
            prefer_text(grid, &exact::shown(drawing, patches, area));
        }
        Ok(seen)
    }
}

/// Where only the lines were odd, the digits are still text and need no guessing.
fn prefer_text(grid: &mut PrintedGrid, glyphs: &[cells::Shown]) {
    let Some(text) = cells::read(grid.frame, grid.size, glyphs) else { return };
    let mut pairs = grid.cells.iter().zip(&text.cells);
    let has_text = text.cells.iter().any(|it| !it.symbol.is_empty());
    if has_text
        && pairs
            .all(|(seen, text)| seen.symbol.is_empty() || seen.is_unsure || !text.symbol.is_empty())
    {
        (grid.cells, grid.is_recognised, grid.writers_unknown) = (text.cells, false, false);
        if grid.markings.is_empty() {
            grid.markings = text.markings;
        }
    }
}

/// A hash of what is drawn outside the grids, if that is enough to hold another.
fn artwork(patches: &[Patch], done: &[Rect]) -> Option<u64> {
    let (mut hasher, mut count) = (DefaultHasher::new(), 0);
    for patch in patches.iter().filter(|it| !done.iter().any(|area| area.contains_rect(it.bounds)))
    {
        let Rect { x0, y0, x1, y1 } = patch.bounds;
        ([x0, y0, x1, y1].map(|it| it as i32), patch.form).hash(&mut hasher);
        let is_large =
            matches!(patch.form, Form::Picture(_)) && patch.bounds.size().max_side() > 40.0;
        count += if is_large { 10 } else { 1 };
    }
    (count >= 10).then(|| hasher.finish())
}
