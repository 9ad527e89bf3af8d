//! Reads PDF and SVG: exactly where the grid is lines and text, and otherwise as a picture.

mod artwork;
mod cells;
mod drawing;
mod exact;
mod labels;
mod marks;
mod page;
mod patches;
pub(super) mod pdf;
mod rulings;
pub(super) mod svg;
mod visible;
mod words;

use std::collections::HashSet;

use hayro::kurbo::Rect;

use super::book::Title;
use super::grid::{GridFrame, Missed, PagePlace, PrintedGrid, sort_for_reading};
use super::picture;
use page::{Purpose, SCALE, VectorPage};

/// A page with no grid and no more words than this is the heading of a section.
const MOST_WORDS_IN_HEADING: usize = 12;

/// Reads the pages of one file.
struct PageReader {
    wants_crops: bool,
    /// Digits in another colour are a player's. In a book they are decoration.
    has_players: bool,
    /// Hashes of artwork that held no grid, as a book repeats its ornaments on every page.
    ornaments: HashSet<u64>,
    /// The heading of the present section, which is about each of its grids.
    section: Vec<String>,
}

impl PageReader {
    fn new(wants_crops: bool, has_players: bool) -> Self {
        Self { wants_crops, has_players, ornaments: HashSet::new(), section: Vec::new() }
    }

    /// The error completes "page 3 of the PDF".
    fn page(&mut self, page: &VectorPage) -> Result<Vec<PrintedGrid>, String> {
        let mut grids = self.grids(page)?;
        grids.extend(artwork::missed(page.drawing, &page.patches, &grids));
        let lines = labels::lines(page.drawing, &grids);
        labels::attach(&lines, &mut grids)?;
        let words: usize = lines.iter().map(|it| it.text.split(' ').count()).sum();
        if grids.is_empty() && words > 0 {
            self.section =
                labels::paragraphs(lines.iter().filter(|_| words <= MOST_WORDS_IN_HEADING));
        }
        for grid in &mut grids {
            let is_classic = |line: &String| Title::of(line).is_heading_with(&["classic"]);
            if !grid.caption.iter().any(is_classic) {
                grid.caption.splice(..0, self.section.iter().cloned());
            }
        }
        sort_for_reading(&mut grids);
        Ok(grids)
    }

    fn grids(&mut self, page: &VectorPage) -> Result<Vec<PrintedGrid>, String> {
        let rulings = rulings::rulings(&page.patches, page.drawing.size.to_rect());
        let areas: Vec<Rect> = rulings.iter().map(|it| it.bounds()).collect();
        let (mut grids, mut done, mut needs_picture) = (Vec::new(), Vec::new(), Vec::new());
        for ruling in &rulings {
            match exact::read(page, ruling, &areas, self.has_players)? {
                Some(grid) => {
                    done.push(ruling.bounds().inset(8.0));
                    grids.extend(grid.kept());
                }
                None => needs_picture.push(ruling),
            }
        }
        let artwork = artwork::hash(&page.patches, &done).filter(|it| !self.ornaments.contains(it));
        if artwork.is_some() || !needs_picture.is_empty() {
            let mut more = self.as_picture(page, &done)?;
            if more.is_empty() {
                self.ornaments.extend(artwork);
            }
            // Other sizes that show no digit are likelier to be crosswords.
            for ruling in needs_picture.iter().filter(|it| [9, 16, 21, 25].contains(&it.size())) {
                if !more
                    .iter()
                    .any(|it| ruling.bounds().contains(cells::bounds(&it.frame).center()))
                {
                    more.push(PrintedGrid::missed(cells::frame(ruling.bounds()), Missed::Unclear));
                }
            }
            grids.extend(more);
        }
        for grid in grids.iter_mut().filter(|it| it.is_empty()) {
            grid.missed.get_or_insert(Missed::Empty);
        }
        Ok(grids)
    }

    /// The grids that show when the page is painted, other than those that are `done`.
    fn as_picture(&self, page: &VectorPage, done: &[Rect]) -> Result<Vec<PrintedGrid>, String> {
        let mut painted = page.paint(Purpose::FindGrids)?;
        for area in done.iter().map(|it| it.inset(-4.0).scale_from_origin(SCALE)) {
            for y in area.y0 as u32..(area.y1 as u32).min(painted.height()) {
                (area.x0 as u32..(area.x1 as u32).min(painted.width()))
                    .for_each(|x| painted.put_pixel(x, y, [255; 3].into()));
            }
        }
        let mut grids = picture::read(&painted, self.wants_crops, false);
        for grid in &mut grids {
            let GridFrame { corner, across, down } = grid.frame;
            let [corner, across, down] =
                [corner, across, down].map(|it| PagePlace { x: it.x / SCALE, y: it.y / SCALE });
            grid.frame = GridFrame { corner, across, down };
            if grid.missed.is_none() {
                prefer_text(grid, &visible::glyphs(page, cells::bounds(&grid.frame))?);
            }
        }
        Ok(grids)
    }
}

/// Where only the lines were odd, the digits are still text and need no guessing.
fn prefer_text(grid: &mut PrintedGrid, glyphs: &[visible::VisibleGlyph]) {
    let Some(text) = cells::read(grid.frame, grid.size, glyphs) else { return };
    let mut pairs = grid.cells.iter().zip(&text.cells);
    let has_text = text.cells.iter().any(|it| !it.symbol.is_empty());
    if has_text
        && pairs
            .all(|(seen, text)| seen.symbol.is_empty() || seen.is_unsure || !text.symbol.is_empty())
    {
        for (seen, text) in grid.cells.iter_mut().zip(text.cells) {
            (seen.symbol, seen.is_unsure, seen.writer) = (text.symbol, text.is_unsure, text.writer);
        }
        grid.is_recognised = false;
        if grid.marks.is_empty() && !text.small.is_empty() && !text.has_pencil_marks {
            grid.markings.push("small writing");
        }
    }
}
